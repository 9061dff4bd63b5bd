//! A column of puzzles or answers, read where Python keeps it, from any thread.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::DataType;
use numpy::ndarray::{ArrayView3, Axis};
use numpy::{PyArray3, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3_arrow::input::AnyArray;

use crate::item::{Item, cell};

pub(crate) trait Rows: Sync {
    fn len(&self) -> usize;

    fn each(&self, range: Range<usize>, take: &mut dyn FnMut(&Item<'_>)) -> PyResult<()>;
}

/// Lends `job` the rows of each of the `objects`, after those that are `held`. Each is an N×n×n
/// array, an Arrow column of strings, or a sequence whose slices are lists of [items](Item::of).
pub(crate) fn with_rows<T>(
    objects: &[Bound<'_, PyAny>],
    held: &[&dyn Rows],
    job: impl FnOnce(&[&dyn Rows]) -> PyResult<T>,
) -> PyResult<T> {
    let [object, others @ ..] = objects else { return job(held) };
    let job = |rows: &dyn Rows| with_rows(others, &[held, &[rows]].concat(), job);
    macro_rules! arrays_of {
        ($($type:ty),*) => {$(
            if let Ok(array) = object.cast::<PyArray3<$type>>() {
                return job(&array.try_readonly()?.as_array());
            }
        )*};
    }
    arrays_of!(u8, i8, u16, i16, u32, i32, u64, i64);
    if object.hasattr("__arrow_c_array__")? || object.hasattr("__arrow_c_stream__")? {
        return job(&Chunks(object.extract::<AnyArray>()?.into_chunked_array()?.into_inner().0));
    }
    job(&Sequence { len: object.len()?, items: object.clone().unbind() })
}

impl<T: Copy + Sync + TryInto<i16>> Rows for ArrayView3<'_, T> {
    fn len(&self) -> usize {
        self.len_of(Axis(0))
    }

    fn each(&self, range: Range<usize>, take: &mut dyn FnMut(&Item<'_>)) -> PyResult<()> {
        let narrow = |number: &T| (*number).try_into().map_or(u8::MAX, cell);
        let mut cells = Vec::new();
        for grid in self.slice_axis(Axis(0), range.into()).outer_iter() {
            cells.clear();
            match grid.as_slice() {
                Some(numbers) => cells.extend(numbers.iter().map(narrow)),
                None => grid.iter().for_each(|number| cells.push(narrow(number))),
            }
            take(&Item::Cells(Cow::Borrowed(&cells)));
        }
        Ok(())
    }
}

struct Chunks(Vec<ArrayRef>);

impl Rows for Chunks {
    fn len(&self) -> usize {
        self.0.iter().map(|chunk| chunk.len()).sum()
    }

    fn each(&self, range: Range<usize>, take: &mut dyn FnMut(&Item<'_>)) -> PyResult<()> {
        let mut take =
            |text: Option<&str>| take(&text.map_or(Item::Missing, |it| Item::Text(it.into())));
        let mut end = 0;
        for chunk in &self.0 {
            let start = end;
            end += chunk.len();
            let (from, to) = (range.start.max(start), range.end.min(end));
            if from < to {
                let part = chunk.slice(from - start, to - from);
                match part.data_type() {
                    DataType::Utf8 => part.as_string::<i32>().iter().for_each(&mut take),
                    DataType::LargeUtf8 => part.as_string::<i64>().iter().for_each(&mut take),
                    DataType::Utf8View => part.as_string_view().iter().for_each(&mut take),
                    other => {
                        return Err(PyTypeError::new_err(format!("expected strings, not {other}")));
                    }
                }
            }
        }
        Ok(())
    }
}

struct Sequence {
    items: Py<PyAny>,
    len: usize,
}

impl Rows for Sequence {
    fn len(&self) -> usize {
        self.len
    }

    fn each(&self, range: Range<usize>, take: &mut dyn FnMut(&Item<'_>)) -> PyResult<()> {
        let mut items = Python::attach(|py| {
            let slice = pyo3::types::PySlice::new(py, range.start as isize, range.end as isize, 1);
            let objects = self.items.bind(py).get_item(slice)?.try_iter()?;
            objects.map(|object| Item::of(&object?)).collect::<PyResult<Vec<_>>>()
        })?;
        // Another thread may have changed the length since it was taken.
        items.resize_with(range.len(), || Item::Missing);
        items.iter().for_each(take);
        Ok(())
    }
}
