//! Parquet.
//!
//! A row is read as if it were a line of JSON Lines, so a puzzle may be a string or a list, and a
//! path reaches into a struct. The stored [`Rows`] travel beside those records. From Parquet to
//! Parquet, a value that no command touches is copied from them, and is never interpreted.
//!
//! The library finds and decodes pages, and writes the footer. We write the pages, since it can
//! give them no checksum, and no dictionary in a set order.

mod arrow;
mod decode;
mod guess;
mod leaf;
mod nested;
mod notes;
mod pages;
mod plan;
mod scalar;
mod schema;
mod source;
mod tree;
mod write;

use self::leaf::{Leaf, Span};
use self::notes::RangeIndex;
use self::scalar::{Meaning, Scalar};
use self::schema::{Metadata, Schema};
use self::tree::{Node, Shape};
pub(crate) use self::{leaf::Rows, plan::Plan, source::open, write::File};
