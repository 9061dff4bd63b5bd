//! From records and their results to bytes.
//!
//! Any thread turns [`Row`]s into bytes with its own [`Encoder`], and one [`Writer`] joins those.
//! What depends on the rows before, such as a header, is the writer's business. So the output does
//! not depend on where one thread's rows end and the next one's begin.

mod cell;
pub(crate) mod csv;
mod encoder;
mod heading;
mod jsonl;
mod picture;
mod row;
mod writer;

#[cfg(feature = "parquet")]
pub(crate) use self::cell::Cell;
pub use self::csv::guarded;
pub use self::encoder::{Encoder, Format, Loss, inert};
pub use self::row::{Row, Spelling, Value};
pub use self::writer::{Stream, Writer};
