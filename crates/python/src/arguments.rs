//! Checks on arguments, with messages that name them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ninefold::RunError;
use ninefold_operations::GenerateError;
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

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

/// A function's keyword arguments, each of which is checked under its name.
pub(crate) struct Keywords<'a, 'py>(pub(crate) &'a Bound<'py, PyDict>);

impl<'py> Keywords<'_, 'py> {
    pub(crate) fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        let value = self.0.as_any().get_item(name)?.extract().map_err(Into::<PyErr>::into);
        value.map_err(|error| PyTypeError::new_err(format!("{name}: {}", error.value(self.0.py()))))
    }

    pub(crate) fn whole(&self, name: &str) -> PyResult<Option<u64>> {
        self.get::<Option<i128>>(name)?.map(|number| whole(name, number)).transpose()
    }

    /// What `parse` makes of a text, unless that is None.
    pub(crate) fn text<T, E: Display>(
        &self,
        name: &str,
        parse: fn(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        self.get::<Option<String>>(name)?.map(|text| parse(&text)).transpose().map_err(wrong(name))
    }

    /// The same for each of a list.
    pub(crate) fn list<T, E: Display>(
        &self,
        name: &str,
        parse: fn(&str) -> Result<T, E>,
    ) -> PyResult<Option<Vec<T>>> {
        let parse = |texts: Vec<String>| texts.iter().map(|text| parse(text)).collect();
        self.get::<Option<_>>(name)?.map(parse).transpose().map_err(wrong::<E>(name))
    }
}

pub(crate) fn failure(error: RunError) -> PyErr {
    match error {
        RunError::Generate(GenerateError::GaveUp(_)) => {
            PyRuntimeError::new_err(format!("{error}; a larger max_attempts goes further"))
        }
        RunError::Unsolved(_) | RunError::Unsupported(_) | RunError::Generate(_) => refusal(error),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
