//! A column of puzzles or answers, read where Python keeps it, from any thread.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::DataType;
use numpy::ndarray::{ArrayView3, Axis};
use numpy::{PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3_arrow::input::AnyArray;

use crate::item::{Item, cell};

/// Takes the item of one row.
type Take<'a> = &'a mut dyn FnMut(&Item<'_>);

#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(crate) len: usize,
    /// Hands on the rows in a range.
    pub(crate) each: &'a (dyn Fn(Range<usize>, Take) -> PyResult<()> + Sync),
}

/// Lends `job` the rows of each of the `objects`, after those that are `held`. Each is an N×n×n
/// array, an Arrow column of strings, or a sequence whose slices are lists of [items](Item::of).
pub(crate) fn with_rows<T>(
    objects: &[Bound<'_, PyAny>],
    held: &[Rows],
    job: impl FnOnce(&[Rows]) -> PyResult<T>,
) -> PyResult<T> {
    let [object, others @ ..] = objects else { return job(held) };
    let job = |rows: Rows| with_rows(others, &[held, &[rows]].concat(), job);
    macro_rules! arrays_of {
        ($($type:ty),*) => {$(
            if let Ok(array) = object.cast::<PyArray3<$type>>() {
                let array = array.try_readonly()?;
                let (len, grids) = (array.shape()[0], array.as_array());
                return job(Rows { len, each: &|range, take| of_array(&grids, range, take) });
            }
        )*};
    }
    arrays_of!(u8, i8, u16, i16, u32, i32, u64, i64);
    if object.hasattr("__arrow_c_array__")? || object.hasattr("__arrow_c_stream__")? {
        let (chunks, _) = object.extract::<AnyArray>()?.into_chunked_array()?.into_inner();
        let len = chunks.iter().map(|chunk| chunk.len()).sum();
        return job(Rows { len, each: &|range, take| of_chunks(&chunks, range, take) });
    }
    let items = object.as_unbound();
    job(Rows { len: object.len()?, each: &|range, take| of_sequence(items, range, take) })
}

fn of_array<T: Copy + TryInto<i16>>(
    grids: &ArrayView3<T>,
    range: Range<usize>,
    take: Take,
) -> PyResult<()> {
    let narrow = |number: &T| (*number).try_into().map_or(u8::MAX, cell);
    let mut cells = Vec::new();
    for grid in grids.slice_axis(Axis(0), range.into()).outer_iter() {
        cells.clear();
        match grid.as_slice() {
            Some(numbers) => cells.extend(numbers.iter().map(narrow)),
            None => grid.iter().for_each(|number| cells.push(narrow(number))),
        }
        take(&Item::Cells(Cow::Borrowed(&cells)));
    }
    Ok(())
}

fn of_chunks(chunks: &[ArrayRef], range: Range<usize>, take: Take) -> PyResult<()> {
    let mut take =
        |text: Option<&str>| take(&text.map_or(Item::Missing, |it| Item::Text(it.into())));
    let mut end = 0;
    for chunk in chunks {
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

fn of_sequence(items: &Py<PyAny>, range: Range<usize>, take: Take) -> PyResult<()> {
    let mut items = Python::attach(|py| {
        let slice = pyo3::types::PySlice::new(py, range.start as isize, range.end as isize, 1);
        let objects = items.bind(py).get_item(slice)?.try_iter()?;
        objects.map(|object| Item::of(&object?)).collect::<PyResult<Vec<_>>>()
    })?;
    // Another thread may have changed the length since it was taken.
    items.resize_with(range.len(), || Item::Missing);
    items.iter().for_each(take);
    Ok(())
}
