//! Results as columns, in forms that `NumPy` and Arrow take over without a copy.

use std::sync::Arc;

use arrow_array::builder::LargeStringBuilder;
use ninefold_formats::{Field, Kind, Spelling, Value};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

/// How many different words a column looks for before it adds a word again.
const COMMON_WORDS: usize = 32;

/// The values of one field. What is missing is empty, 0, NaN or false, and null in `Lines`.
pub(crate) enum Column {
    Words { codes: Vec<u32>, words: Vec<String> },
    Integers(Vec<i64>),
    Numbers(Vec<f64>),
    Bools(Vec<bool>),
    Cells { values: Vec<u8>, width: usize },
    Lines { lines: LargeStringBuilder, spelling: Spelling, is_puzzle: bool, line: Vec<u8> },
}

impl Column {
    /// Room for `rows` values. Grids are lines in `spelling`.
    pub(crate) fn new(field: &Field, rows: usize, spelling: Spelling) -> Column {
        match field.kind {
            Kind::Integer => Column::Integers(Vec::with_capacity(rows)),
            Kind::Number => Column::Numbers(Vec::with_capacity(rows)),
            Kind::Bool => Column::Bools(Vec::with_capacity(rows)),
            Kind::Grid => {
                let lines = LargeStringBuilder::with_capacity(rows, rows * 81);
                let is_puzzle = field.name == "puzzle";
                Column::Lines { lines, spelling, is_puzzle, line: Vec::new() }
            }
            _ => Column::Words { codes: Vec::with_capacity(rows), words: Vec::new() },
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, value: Value<'_>) {
        match (self, value) {
            (Column::Words { codes, words }, _) => {
                let word = if let Value::Text(word) = value { word } else { "" };
                let known = words.iter().take(COMMON_WORDS).position(|known| known == word);
                codes.push(known.unwrap_or(words.len()) as u32);
                words.extend(known.is_none().then(|| word.to_owned()));
            }
            (Column::Integers(all), Value::Integer(number)) => all.push(number as i64),
            (Column::Integers(all), _) => all.push(0),
            (Column::Numbers(all), Value::Number(number)) => all.push(number),
            (Column::Numbers(all), _) => all.push(f64::NAN),
            (Column::Bools(all), _) => all.push(matches!(value, Value::Bool(true))),
            (Column::Cells { values, width }, _) => match value.grid() {
                Some(grid) => values.extend_from_slice(grid.values()),
                None => values.resize(values.len() + *width, 0),
            },
            (Column::Lines { lines, .. }, Value::Text(text)) => lines.append_value(text),
            (Column::Lines { lines, spelling, is_puzzle, line }, _) => {
                lines.append_option(value.grid().map(|grid| {
                    line.clear();
                    spelling.write_whole(line, grid, *is_puzzle);
                    str::from_utf8(line).expect("cells are characters")
                }));
            }
        }
    }

    /// An array, `Lines`, or a pair of an array of codes and their words.
    fn into_python(self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        match self {
            Column::Words { codes, words } => (codes.into_pyarray(py), words).into_py_any(py),
            Column::Integers(all) => all.into_pyarray(py).into_py_any(py),
            Column::Numbers(all) => all.into_pyarray(py).into_py_any(py),
            Column::Bools(all) => all.into_pyarray(py).into_py_any(py),
            Column::Cells { values, width } => {
                let shape = [values.len() / width, width];
                values.into_pyarray(py).reshape(shape)?.into_py_any(py)
            }
            Column::Lines { lines, .. } => Lines(lines).into_py_any(py),
        }
    }
}

/// Columns under their names. Python does not get those that have none.
pub(crate) struct Table<'a>(pub(crate) Vec<(Option<&'a str>, Column)>);

impl Table<'_> {
    #[inline]
    pub(crate) fn push(&mut self, values: &[Value<'_>]) {
        self.0.iter_mut().zip(values).for_each(|((_, column), &value)| column.push(value));
    }

    /// Calls `take` with a dictionary of the columns.
    pub(crate) fn hand(self, take: &Bound<'_, PyAny>) -> PyResult<()> {
        let columns = PyDict::new(take.py());
        for (name, column) in self.0.into_iter().filter(|(name, _)| name.is_some()) {
            columns.set_item(name, column.into_python(take.py())?)?;
        }
        take.call1((columns,)).map(drop)
    }
}

/// Grids as text, one after another. Each way of taking them out leaves it empty.
#[pyclass(module = "_ninefold.native")]
pub(crate) struct Lines(LargeStringBuilder);

#[pymethods]
impl Lines {
    fn extend(&mut self, other: &mut Lines) -> PyResult<()> {
        self.0.append_array(&other.0.finish()).map_err(crate::arguments::refusal)
    }

    fn take_list<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, &self.0.finish())
    }

    fn take_arrow(&mut self) -> pyo3_arrow::PyArray {
        pyo3_arrow::PyArray::from_array_ref(Arc::new(self.0.finish()))
    }
}
