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

/// Gives a set `&`, `|` and `-` by way of its `zip`, which combines two sets word by word.
#[macro_export]
macro_rules! set_operators {
    ($generics:tt $Set:ty, $Other:ty) => {
        $crate::set_operators!($generics $Set, $Other, BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
        $crate::set_operators!($generics $Set, $Other, BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
        $crate::set_operators!($generics $Set, $Other, Sub sub SubAssign sub_assign |a, b| a & !b);
    };
    ([$($generics:tt)*] $Set:ty, $Other:ty, $Op:ident $op:ident $Assign:ident $assign:ident $how:expr) => {
        impl<$($generics)*> std::ops::$Op<$Other> for $Set {
            type Output = Self;

            #[inline]
            fn $op(self, other: $Other) -> Self {
                Self::zip(self, other.into(), $how)
            }
        }

        impl<$($generics)*> std::ops::$Assign<$Other> for $Set {
            #[inline]
            fn $assign(&mut self, other: $Other) {
                *self = Self::zip(*self, other.into(), $how);
            }
        }
    };
}
