//! Tests of the reader and the writers, through the public interface.

mod common;
mod json;
mod ledger;
mod limits;
mod losses;
mod planted;
mod properties;
mod replies;
mod samples;
mod sizes;
mod tables;
mod text;
mod writing;
