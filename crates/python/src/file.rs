//! Any file that the command reads, as columns.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ninefold::{AnyGrid, Runner};
use ninefold_formats::container::{files_in, open_file};
use ninefold_formats::{Field, Kind, Loss, Options, Record, Spelling, Value};
use ninefold_operations::records::{Ledger, Policy, Remark, Severity, Work};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::arguments::{Keywords, refusal};
use crate::layout::{advised, blank_like, finding};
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
pub(crate) fn read(path: PathBuf, keywords: Keywords, take: Py<PyAny>) -> PyResult<()> {
    let (py, columns) = (keywords.0.py(), keywords.get::<Vec<String>>("columns")?);
    if let Some(name) = columns.iter().find(|&name| COLUMNS.iter().any(|own| own.name == name)) {
        return Err(refusal(format!("columns: the result has a {name:?} of its own")));
    }
    let options = Options {
        puzzle_column: keywords.get("puzzle_column")?,
        solution_column: keywords.get("solution_column")?,
        encoding: keywords.text("encoding", str::parse)?.unwrap_or_default(),
        ..keywords.layout()?
    };
    let spelling = Spelling { blank: blank_like(&options, ""), ..Spelling::USUAL };
    let new_table = || {
        let others = columns.iter().map(|name| (name.as_str(), Field::new("", Kind::Text)));
        let fields = COLUMNS.into_iter().map(|field| (field.name, field)).chain(others);
        Table(fields.map(|(name, field)| (Some(name), Column::new(&field, 0, spelling))).collect())
    };
    new_table().hand(take.bind(py))?;

    let alone = || File::open(&path).map(|_| vec![(path.clone(), Vec::new())]);
    let files = if path.is_dir() { files_in(&path) } else { alone() };
    let open = |path: &Path, labels| {
        Ok(open_file(File::open(path)?, Options { labels, ..options.clone() })?)
    };
    let inputs = files.map_err(|error| failure(&error, &path))?.into_iter();
    let inputs = inputs.map(|(path, labels)| (path.to_string_lossy().into(), open(&path, labels)));
    let unseen = Mutex::new(Vec::from_iter(&columns));
    let work = |cancel, send: &(dyn Fn(Result<_, String>) + Sync)| {
        let answer = |work: &mut Work, _: &mut _| {
            let (batch, mut table) = (work.batch, new_table());
            let mut unseen = unseen.lock().expect("a panic ends the run");
            unseen.retain(|name| batch.records().all(|it| text(it, name).is_none()));
            let mut texts =
                batch.records().flat_map(|it| columns.iter().flat_map(move |name| text(it, name)));
            if work.batch.has_replacements && texts.any(|text| text.contains('\u{fffd}')) {
                let cause = advised(&Loss::Undecoded, Loss::Undecoded.advice());
                return send(Err(format!("{}: {cause}", work.source)));
            }
            batch.records().for_each(|record| add(&mut table, record, &columns));
            send(Ok(table));
            work.each(|_| ());
        };
        // What is wrong with a single record is its `finding`.
        let hear = |Remark { severity, source, line, text, .. }| {
            if severity == Severity::Fatal {
                let line = line.map_or_else(String::new, |line| format!("line {line}: "));
                send(Err(format!("{source}: {line}{text}")));
            }
        };
        let policy = Policy { is_quick: true, advised, ..Policy::PUZZLES };
        let mut ledger = Ledger::<Vec<u8>>::new(policy, Vec::new());
        let runner = Runner::new().with_threads(1).cancelled_by(cancel);
        runner.stream(inputs, &mut ledger, answer, hear).map_err(refusal)?;
        Ok(ledger.totals.records > 0)
    };
    let has_records = watch(py, work, |py, table| table.map_err(refusal)?.hand(take.bind(py)))?;
    match unseen.into_inner().unwrap_or_default().first().filter(|_| has_records) {
        Some(name) => Err(refusal(format!("{}: no column is called {name:?}", path.display()))),
        None => Ok(()),
    }
}

/// The text around a puzzle on its line is its `note`, as in the command's tables.
fn text(record: Record<'_>, name: &str) -> Option<String> {
    record.column(name).or_else(|| record.note().filter(|_| name == "note"))
}

fn add(table: &mut Table, record: Record<'_>, columns: &[String]) {
    let (puzzle, answer) = (record.puzzle(), record.answer());
    let finding = match (puzzle, &answer) {
        (Err(fault), _) => finding(fault),
        (_, Some(Err(fault))) => format!("the solution is unreadable: {}", finding(fault)),
        _ => String::new(),
    };
    let answer = answer.as_ref().and_then(|answer| answer.as_ref().ok()).map(AnyGrid::as_ref);
    let others = Vec::from_iter(columns.iter().map(|name| text(record, name)));
    let own = [puzzle.ok().into(), answer.into(), record.line().into(), Value::Text(&finding)];
    let values = own.into_iter().chain(others.iter().map(|text| text.as_deref().into()));
    for ((_, column), value) in table.0.iter_mut().zip(values) {
        if let Column::Lines { spelling, .. } = column {
            spelling.symbols = *record.symbols();
        }
        column.push(value);
    }
}

fn failure(error: &io::Error, path: &Path) -> PyErr {
    match error.raw_os_error() {
        Some(code) => {
            PyOSError::new_err((code, error.kind().to_string(), path.as_os_str().to_owned()))
        }
        None => refusal(format!("{}: {error}", path.display())),
    }
}
