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

/// Implements `Display` by one expression, from the value and the formatter.
#[macro_export]
macro_rules! impl_display {
    ($type:ty, |$it:pat_param, $f:ident| $write:expr) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, $f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $it = self;
                $write
            }
        }
    };
}

/// The same for `Debug`. With no expression, the value is shown as it displays.
#[macro_export]
macro_rules! impl_debug {
    ($type:ty) => {
        $crate::impl_debug!($type, |it, f| std::fmt::Display::fmt(it, f));
    };
    ($type:ty, |$it:pat_param, $f:ident| $write:expr) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, $f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $it = self;
                $write
            }
        }
    };
}

/// Implements `FromStr` with this type of error, by one expression from the text.
#[macro_export]
macro_rules! impl_from_str {
    ($type:ty, $error:ty, |$text:ident| $parse:expr) => {
        impl std::str::FromStr for $type {
            type Err = $error;

            fn from_str($text: &str) -> Result<$type, $error> {
                $parse
            }
        }
    };
}

/// Implements `Eq` and `Hash` by one key, so that they agree. Any generics come first, in brackets.
#[macro_export]
macro_rules! impl_eq {
    ([$($generics:tt)*] $type:ty, |$it:ident| $key:expr) => {
        impl<$($generics)*> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                ({ let $it = self; $key }) == ({ let $it = other; $key })
            }
        }

        impl<$($generics)*> Eq for $type {}

        impl<$($generics)*> std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                let $it = self;
                std::hash::Hash::hash(&$key, state);
            }
        }
    };
}

/// Implements `Default` as this value.
#[macro_export]
macro_rules! impl_default {
    ($type:ty, $value:expr) => {
        impl Default for $type {
            fn default() -> $type {
                $value
            }
        }
    };
}

/// Declares an enum in which each variant has a word, which is its `name` and what it displays as.
#[macro_export]
macro_rules! named_enum {
    ($(#[$about:meta])* pub enum $Type:ident { $($(#[$doc:meta])* $Variant:ident = $name:literal,)* }) => {
        $(#[$about])*
        pub enum $Type { $($(#[$doc])* $Variant,)* }

        impl $Type {
            /// Each of them, in order.
            pub const ALL: &[$Type] = &[$($Type::$Variant),*];

            /// The word for it, which it displays as.
            #[inline]
            pub const fn name(self) -> &'static str {
                match self { $($Type::$Variant => $name,)* }
            }
        }

        $crate::impl_display!($Type, |it, f| f.pad(it.name()));
    };
}

/// Implements `From` for each row: any generics in brackets, then `value: From => To = result;`.
#[macro_export]
macro_rules! conversions {
    ($($([$($generics:tt)*])? $name:ident: $from:ty => $to:ty = $value:expr;)*) => {$(
        impl<'a, $($($generics)*)?> From<$from> for $to {
            #[inline]
            fn from($name: $from) -> $to {
                $value
            }
        }
    )*};
}
