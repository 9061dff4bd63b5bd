//! Searches, event by event.

use std::io;
use std::num::NonZeroU64;

use ninefold_operations::trace::Trace;
use ninefold_render::trace::{Recording, html, write_jsonl, write_stories};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{parsed, refusal};
use crate::item;
use crate::watch::wait;

/// The searches of one puzzle. Each way of showing them runs them anew.
#[pyclass(frozen, module = "_ninefold.native")]
pub(crate) struct Traces(Vec<Trace>);

#[pymethods]
impl Traces {
    #[new]
    fn new(
        puzzle: &Bound<'_, PyAny>,
        strategies: Vec<String>,
        limit: NonZeroU64,
        max_events: u64,
        layout: &Bound<'_, PyDict>,
    ) -> PyResult<Traces> {
        let lone = item::lone(puzzle, layout)?;
        let trace = |name: &String| {
            let trace = Trace::new(parsed("strategy", name)?, &lone.grid).map_err(refusal)?;
            Ok(Trace { symbols: lone.symbols, max_solutions: limit, max_events, ..trace })
        };
        strategies.iter().map(trace).collect::<PyResult<_>>().map(Traces)
    }

    fn jsonl(&self, py: Python<'_>, line: u64) -> PyResult<String> {
        self.written(py, |traces, out| {
            traces.iter().try_for_each(|it| write_jsonl(it, line, "", &mut *out).map(drop))
        })
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.written(py, |traces, out| write_stories(traces, out, false).map(drop))
    }

    fn html(&self, py: Python<'_>) -> PyResult<String> {
        if self.0.iter().any(|trace| trace.max_events > Recording::MAX_EVENTS) {
            let most = Recording::MAX_EVENTS;
            return Err(refusal(format!("a page needs max_events of {most} or less")));
        }
        wait(py, |_| Ok(html(&[(String::new(), self.0.iter().map(Recording::new).collect())])))
    }
}

impl Traces {
    /// What `write` makes of them. An exception ends the searches.
    fn written(
        &self,
        py: Python<'_>,
        write: impl FnOnce(&[Trace], &mut Vec<u8>) -> io::Result<()> + Send,
    ) -> PyResult<String> {
        wait(py, |cancel| {
            let traces = self.0.iter().map(|it| Trace { cancel: cancel.clone(), ..it.clone() });
            let mut text = Vec::new();
            write(&Vec::from_iter(traces), &mut text)?;
            String::from_utf8(text).map_err(refusal)
        })
    }
}
