//! Tests of the reader and the writers, through the public interface.

mod common;
mod json;
mod limits;
mod properties;
mod samples;
mod tables;
mod text;
mod writing;
