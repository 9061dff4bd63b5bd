//! `_ninefold.native`: moves data between Python and the library, and holds no Sudoku logic.
//!
//! The package in `python/ninefold` is the only caller. `python/_ninefold/native.pyi` has the types.

#![cfg(feature = "extension")]

mod arguments;
mod book;
mod collection;
mod file;
mod generate;
mod item;
mod job;
mod jobs;
mod layout;
mod puzzles;
mod rows;
mod steps;
mod table;
mod trace;
mod watch;

use std::ffi::OsString;

use pyo3::prelude::*;

#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| ninefold::command(arguments))
}

#[pymodule(module = "_ninefold")]
mod native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        book::print,
        collection::{dedupe, stats},
        command,
        file::read,
        generate::{generate, vary},
        job::{Job, many, one},
        steps::{Steps, svg},
        table::Lines,
        trace::Traces,
    };
}
