//! Results as named, typed fields, which every format and front end shares.

use ninefold_formats::{Field, Value};

/// A result that is a row of a table.
pub trait Outcome {
    /// The columns, in order. More may be added.
    const FIELDS: &'static [Field];

    /// A value for each column. `line` is where the puzzle stands in its file.
    fn values(&self, line: u64) -> impl AsRef<[Value<'_>]>;
}

/// Implements [`Outcome`] from one list, so that names, types and values cannot drift apart.
///
/// `rating(..)` stands for the six fields of an `Option<Rating>`.
#[macro_export]
macro_rules! fields {
    ($type:ty, |$it:ident, $line:pat_param| [$($before:tt)*] rating($rating:expr) [$($after:tt)*]) => {
        $crate::fields!($type, |$it, $line| [
            $($before)*
            er: Number = $rating.filter(|it| it.is_classic()).map(|rating| f64::from(rating.er())),
            ep: Number = $rating.filter(|it| it.is_classic()).map(|rating| f64::from(rating.ep())),
            ed: Number = $rating.filter(|it| it.is_classic()).map(|rating| f64::from(rating.ed())),
            exact: Bool = $rating.map(|rating| rating.is_exact()),
            level: Text = $rating.map(|rating| rating.level().name()),
            technique: Text = $rating.and_then(|rating| Some(rating.technique()?.name())),
            $($after)*
        ]);
    };
    ($type:ty, |$it:ident, $line:pat_param| [$($name:ident: $kind:ident = $value:expr,)*]) => {
        impl $crate::Outcome for $type {
            const FIELDS: &'static [ninefold_formats::Field] = &[$(
                ninefold_formats::Field::new(stringify!($name), ninefold_formats::Kind::$kind)
            ),*];

            #[inline]
            fn values(&self, $line: u64) -> impl AsRef<[ninefold_formats::Value<'_>]> {
                let $it = self;
                [$(ninefold_formats::Value::from($value)),*]
            }
        }
    };
}

pub(crate) use fields;
