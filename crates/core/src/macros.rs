//! Patterns that every crate would otherwise write out for itself.

/// An array whose items are worked out from their indices while compiling.
#[macro_export]
macro_rules! table {
    ($length:expr, |$index:ident| $item:expr) => {{
        let mut $index = 0;
        let mut items = [$item; $length];
        while $index < $length {
            items[$index] = $item;
            $index += 1;
        }
        items
    }};
}
