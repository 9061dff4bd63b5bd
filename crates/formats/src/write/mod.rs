//! From records and their results to bytes.
//!
//! Any thread turns [`Row`]s into bytes with its own [`Encoder`], and one [`Writer`] joins those.
//! What depends on the rows before, such as a header, is the writer's business. So the output does
//! not depend on where one thread's rows end and the next one's begin.

mod carry;
pub(crate) mod csv;
mod encoder;
mod format;
mod grids;
mod heading;
mod jsonl;
mod loss;
mod marks;
mod notes;
mod picture;
mod places;
mod row;
mod stale;
mod table;
mod writer;

pub use self::carry::{Carry, Change, Notes};
pub use self::csv::guarded;
pub(crate) use self::csv::unguarded;
pub use self::encoder::{Encoder, inert};
pub use self::format::Format;
pub(crate) use self::grids::Grids;
pub use self::loss::Loss;
pub use self::places::Places;
pub use self::row::{Row, Spelling, Value};
pub(crate) use self::stale::Search;
#[cfg(feature = "parquet")]
pub(crate) use self::table::Cell;
pub use self::writer::{Stream, Writer};
