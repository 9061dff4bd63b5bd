//! Checks on arguments, with messages that name them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ninefold::{Limits, RunError, Runner, Symmetry};
use ninefold_formats::Options;
use ninefold_operations::{
    GenerateError, Keys, Mark, Rate, Sameness, Select, named, parse_clues, parse_ratings,
};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::layout::layout;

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

/// `limits` with the budget, if there is one.
pub(crate) fn budget(limits: Limits, max_nodes: Option<i128>) -> PyResult<Limits> {
    max_nodes.map_or(Ok(limits), |nodes| Ok(limits.with_max_nodes(whole("max_nodes", nodes)?)))
}

pub(crate) fn rate(nested: bool, max_work: Option<i128>) -> PyResult<Rate> {
    match (nested, max_work) {
        (false, None) => Ok(Rate::new().with_max_work(0)),
        (false, _) => Err(refusal("max_work is for nested chains, which nested=False turns off")),
        (true, None) => Ok(Rate::new()),
        (true, Some(work)) => Ok(Rate::new().with_max_work(whole("max_work", work)?)),
    }
}

/// A function's keyword arguments, each of which is checked under its name.
#[derive(FromPyObject)]
pub(crate) struct Keywords<'py>(pub(crate) Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    /// One that is left out is None.
    pub(crate) fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        let py = self.0.py();
        let value = self.0.get_item(name)?.unwrap_or_else(|| py.None().into_bound(py));
        let value = value.extract().map_err(Into::<PyErr>::into);
        value.map_err(|error| PyTypeError::new_err(format!("{name}: {}", error.value(py))))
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

    pub(crate) fn layout(&self) -> PyResult<Options> {
        layout(&self.get("layout")?)
    }

    /// A runner with so many `threads`, where 0 is one for each core.
    pub(crate) fn runner(&self) -> PyResult<Runner<'static>> {
        let threads = self.get::<Option<_>>("threads")?.unwrap_or(0);
        Ok(Runner::new().with_threads(within("threads", threads, 0..=MOST_THREADS)? as usize))
    }

    pub(crate) fn keys(&self) -> PyResult<Keys> {
        let by = self.text("by", |name| named(Sameness::CHOICES, name))?.unwrap_or_default();
        Ok(Keys { by, max_nodes: self.whole("max_nodes")? })
    }

    /// The tests among the arguments of `select` or `vary`.
    pub(crate) fn tests(&self) -> PyResult<Select> {
        Ok(Select {
            rate: rate(self.get("nested")?, self.get("max_work")?)?,
            limits: budget(Limits::UNIQUE, self.get("max_nodes")?)?,
            statuses: self.list("status", |name| named(Select::STATUSES, name))?,
            clues: self.text("clues", parse_clues)?,
            symmetry: self.text("symmetry", |name| named(Symmetry::ALL, name))?,
            ratings: self.text("rating", parse_ratings)?,
            ep: self.text("ep", parse_ratings)?,
            ed: self.text("ed", parse_ratings)?,
            levels: self.list("level", str::parse)?,
            technique: self.text("technique", str::parse)?,
            marks: self.list("answer", |name| named(Mark::ALL, name))?,
            is_minimal: self.get("minimal")?,
            is_inverted: self.get("invert")?,
            order: None,
        })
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
