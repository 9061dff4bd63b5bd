//! Any file that the command reads, as columns.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ninefold::AnyGrid;
use ninefold::Runner;
use ninefold_formats::container::{files_in, open_file};
use ninefold_formats::{Batch, Field, Kind, Loss, Options, Record, Spelling, Value};
use ninefold_operations::records::{Ledger, Policy, Remark, Severity, Work};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Keywords, refusal};
use crate::layout::{Layout, advised, finding};
use crate::table::{Column, Table};
use crate::watch::watch;

const COLUMNS: [Field; 4] = [
    Field::new("puzzle", Kind::Grid),
    Field::new("solution", Kind::Grid),
    Field::LINE,
    Field::new("finding", Kind::Text),
];

/// Calls `take` with the columns of piece after piece, and at least once.
#[pyfunction]
pub(crate) fn read(
    path: PathBuf,
    choices: &Bound<'_, PyDict>,
    layout: &Bound<'_, PyDict>,
    take: Py<PyAny>,
) -> PyResult<()> {
    let (py, choices, layout) = (layout.py(), Keywords(choices), Layout::of(layout)?);
    let (columns, blank) = (choices.get::<Vec<String>>("columns")?, layout.blank_like(""));
    let own = |name: &&String| COLUMNS.iter().any(|column| column.name == *name);
    if let Some(name) = columns.iter().find(own) {
        return Err(refusal(format!("columns: the result has a {name:?} of its own")));
    }
    let options = Options {
        puzzle_column: choices.get("puzzle_column")?,
        solution_column: choices.get("solution_column")?,
        encoding: choices.text("encoding", str::parse)?.unwrap_or_default(),
        ..layout.options
    };

    let names =
        || COLUMNS.iter().map(|column| column.name).chain(columns.iter().map(String::as_str));
    let new_table = || {
        let fields = COLUMNS.into_iter().chain(columns.iter().map(|_| Field::new("", Kind::Text)));
        Table(
            fields
                .map(|field| Column::new(&field, 0, Spelling { blank, ..Spelling::USUAL }))
                .collect(),
        )
    };
    new_table().hand(names(), take.bind(py))?;
    let files = if path.is_dir() {
        files_in(&path)
    } else {
        File::open(&path).map(|_| vec![(path.clone(), Vec::new())])
    };
    let files = files.map_err(|error| failure(&error, &path))?;
    let open = |path: &Path, labels| {
        Ok(open_file(File::open(path)?, Options { labels, ..options.clone() })?)
    };
    let work = |cancel, send: &(dyn Fn(Table) + Sync)| {
        let (unseen, mut remarks) = (Mutex::new(Vec::from_iter(&columns)), Vec::new());
        let is_undecoded = AtomicBool::new(false);
        let policy = Policy { is_quick: true, advised, ..Policy::PUZZLES };
        let answer = |work: &mut Work, _: &mut _| {
            let mut unseen = unseen.lock().expect("a panic ends the run");
            unseen.retain(|name| work.batch.records().all(|it| text(it, name).is_none()));
            let is_damaged = |it| {
                columns.iter().any(|name| text(it, name).is_some_and(|it| it.contains('\u{fffd}')))
            };
            is_undecoded.fetch_or(
                work.batch.has_replacements && work.batch.records().any(is_damaged),
                Relaxed,
            );
            work.each(|_| ());
            send(fill(new_table(), work.batch, &columns));
        };
        let inputs = files
            .into_iter()
            .map(|(path, labels)| (path.to_string_lossy().into(), open(&path, labels)));
        let mut ledger = Ledger::<Vec<u8>>::new(policy, Vec::new());
        let runner = Runner::new().with_threads(1).cancelled_by(cancel);
        runner.stream(inputs, &mut ledger, answer, |it| remarks.push(it)).map_err(refusal)?;
        let has_records = ledger.totals.records > 0;
        if let Some(name) =
            unseen.lock().ok().and_then(|it| it.first().copied()).filter(|_| has_records)
        {
            return Err(refusal(format!("{}: no column is called {name:?}", path.display())));
        }
        // What is wrong with a single record is its `finding`.
        if let Some(Remark { source, line, text, .. }) =
            remarks.iter().find(|it| it.severity == Severity::Fatal)
        {
            let line = line.map_or_else(String::new, |line| format!("line {line}: "));
            return Err(refusal(format!("{source}: {line}{text}")));
        }
        if is_undecoded.into_inner() {
            let cause = advised(&Loss::Undecoded, Loss::Undecoded.advice());
            return Err(refusal(format!("{}: {cause}", path.display())));
        }
        Ok(())
    };
    watch(py, work, |py, table: Table| table.hand(names(), take.bind(py)))
}

/// The text around a puzzle on its line is its `note`, as in the command's tables.
fn text(record: Record<'_>, name: &str) -> Option<String> {
    record.column(name).or_else(|| record.note().filter(|_| name == "note"))
}

fn fill(mut table: Table, batch: &Batch, columns: &[String]) -> Table {
    for record in batch.records() {
        let (puzzle, answer) = (record.puzzle(), record.answer());
        let finding = match (puzzle, &answer) {
            (Err(fault), _) => finding(fault),
            (_, Some(Err(fault))) => format!("the solution is unreadable: {}", finding(fault)),
            _ => String::new(),
        };
        let answer = answer.and_then(Result::ok);
        let answer = answer.as_ref().map(AnyGrid::as_ref);
        let others = Vec::from_iter(columns.iter().map(|name| text(record, name)));
        for column in &mut table.0 {
            if let Column::Lines { spelling, .. } = column {
                spelling.symbols = *record.symbols();
            }
        }
        let own = [puzzle.ok().into(), answer.into(), record.line().into(), Value::Text(&finding)];
        let values = own.into_iter().chain(others.iter().map(|text| text.as_deref().into()));
        table.0.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
    }
    table
}

fn failure(error: &io::Error, path: &Path) -> PyErr {
    match error.raw_os_error() {
        Some(code) => {
            PyOSError::new_err((code, error.kind().to_string(), path.as_os_str().to_owned()))
        }
        None => refusal(format!("{}: {error}", path.display())),
    }
}
