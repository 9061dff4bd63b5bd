//! Checks on arguments, with messages that name them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ninefold::{RunError, Runner};
use ninefold_operations::{Cancel, GenerateError};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

const MOST_THREADS: u64 = 1024;

pub(crate) fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The refusal of the argument `name`.
pub(crate) fn wrong<E: Display>(name: &str) -> impl Fn(E) -> PyErr {
    move |cause| refusal(format_args!("{name}: {cause}"))
}

pub(crate) fn parsed<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(wrong(name))
}

pub(crate) fn within(name: &str, number: i128, range: RangeInclusive<u64>) -> PyResult<u64> {
    let (least, most) = (range.start(), range.end());
    let fitting = u64::try_from(number).ok().filter(|number| range.contains(number));
    fitting.ok_or_else(|| refusal(format!("{name} is from {least} to {most}, and not {number}")))
}

pub(crate) fn whole(name: &str, number: i128) -> PyResult<u64> {
    within(name, number, 0..=u64::MAX)
}

/// How many threads to use. None and 0 are one for each core.
#[derive(Clone, Copy)]
pub(crate) struct Threads(usize);

impl Threads {
    pub(crate) fn new(threads: Option<i128>) -> PyResult<Threads> {
        Ok(Threads(within("threads", threads.unwrap_or(0), 0..=MOST_THREADS)? as usize))
    }

    pub(crate) fn runner<'a>(self, cancel: Cancel) -> Runner<'a> {
        Runner::new().with_threads(self.0).cancelled_by(cancel)
    }
}

pub(crate) fn failure(error: RunError) -> PyErr {
    match error {
        RunError::Generate(GenerateError::GaveUp { .. } | GenerateError::RanOut { .. }) => {
            PyRuntimeError::new_err(format!("{error}; a larger max_attempts goes further"))
        }
        RunError::Unsupported(_) | RunError::Generate(_) => refusal(error),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
