//! A job over a whole file, a step at a time, so that the worker can report between steps.

mod job;

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use ninefold_formats::{
    Advice, Carry, Change, Chunk, Encoder, Field, Format, Options, Reader, Writer,
};
use ninefold_operations::records::{Ledger, Piece, Policy, Post, Remark, Severity, Work, reading};
use ninefold_operations::{Checked, Outcome, Rated, Solved, Stats};
use serde::Deserialize;
use serde_json::json;
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

use self::job::{Job, Stage};
use crate::call::rate;

/// How many problems are told one by one.
const MOST_PROBLEMS: u64 = 20;

/// A tenth of the command's, as a browser tab has one thread.
const SAMPLE: u64 = Stats::DEFAULT_SAMPLE / 10;

/// The flags of the command. Where a column has no name, the choice is the reader's.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    job: String,
    format: String,
    nested: bool,
    encoding: Option<String>,
    puzzles: Option<String>,
    answers: Option<String>,
    reference: Option<String>,
    strict: bool,
}

/// Solving, checking, rating or describing the puzzles of a file.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub struct FileJob {
    reader: Reader<Cursor<Vec<u8>>>,
    size: usize,
    chunk: Chunk,
    job: Job,
    ledger: Ledger<Vec<u8>>,
    share: f64,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl FileJob {
    /// `request` is JSON, with the `job`, the `format` of its output, whether ratings are
    /// `nested`, and any `encoding` and names of columns.
    ///
    /// # Errors
    ///
    /// There is no such job, format or encoding, or the format cannot hold the file's columns.
    #[cfg_attr(target_family = "wasm", wasm_bindgen(constructor))]
    pub fn new(bytes: Vec<u8>, request: &str) -> Result<FileJob, String> {
        let Request { job, format, nested, encoding, puzzles, answers, reference, strict } =
            serde_json::from_str(request).map_err(|it| it.to_string())?;
        let format = Format::named(&format).filter(|format| format.has_fields());
        let format = format.ok_or("there is no such format")?;
        let stats = Stats { sample: SAMPLE, rate: rate(nested), ..Stats::new() };
        let (stage, fields) = match job.as_str() {
            "solve" => (Stage::Solving, Solved::FIELDS),
            "check" => (Stage::Checking, Checked::FIELDS),
            "rate" => (Stage::Rating, Rated::FIELDS),
            "stats" => (Stage::Surveying(stats.census().into()), &[][..]),
            _ => return Err(format!("there is no job {job:?}")),
        };
        let policy = if fields.is_empty() { Policy::PUZZLES } else { Policy::RESULTS };
        let advised = |text: &dyn fmt::Display, advice| match advice {
            Some(Advice::Encoding) => format!("{text}; choose the file's encoding"),
            Some(Advice::ChoosePuzzles | Advice::ChooseAnswers | Advice::PuzzlePath) => {
                format!("{text}; name one under Columns")
            }
            Some(Advice::LeadingZeros) => format!("{text}; a spreadsheet may have dropped zeros"),
            _ => text.to_string(),
        };
        let uses_answers = fields == Checked::FIELDS;
        let policy = Policy { remarks: MOST_PROBLEMS, uses_answers, advised, ..policy };
        let change = if fields == Rated::FIELDS { Change::Rating } else { Change::Nothing };
        let encoder = Encoder::new(format, fields).carrying(Carry { change, ..Carry::default() });
        let keeps_comments = !fields.is_empty() && encoder.keeps_comments();
        let writer = (!fields.is_empty()).then(|| Writer::new(Vec::new(), encoder));
        let mut ledger = Ledger::new(policy, Vec::from_iter(writer));
        let encoding = encoding.as_deref().unwrap_or("utf-8").parse();
        let encoding = encoding.map_err(|it: ninefold_core::ParseError| it.to_string())?;
        let options = Options {
            encoding,
            puzzle_column: puzzles,
            solution_column: answers.filter(|_| uses_answers),
            reference_column: reference.filter(|_| uses_answers),
            is_marking: uses_answers,
            needs_tags: uses_answers && strict,
            keeps_comments,
            ..reading()
        };
        let start = &mut Reader::new(&bytes[..], options.clone());
        ledger.preview(start, "", u64::MAX).map_err(|error| error.to_string())?;
        let (job, size) = (Job::new(stage, stats, fields), bytes.len());
        let reader = Reader::new(Cursor::new(bytes), options);
        Ok(FileJob { job, size, reader, chunk: Chunk::default(), ledger, share: 0.0 })
    }

    /// Works through about `effort` bytes of puzzles, and gives their output, or `None` at the end.
    ///
    /// # Errors
    ///
    /// The file is no text, has no puzzle, or has something that cannot be written as it is.
    pub fn step(&mut self, effort: usize) -> Result<Option<Vec<u8>>, String> {
        let FileJob { reader, chunk, ledger, .. } = self;
        let (source, policy, ordinal) = (Arc::from(""), ledger.policy, ledger.totals.records);
        match reader.read(chunk, effort) {
            Ok(true) => {}
            Ok(false) => {
                let (share, out) =
                    self.job.conclude(ledger.totals.count(Field::UNREADABLE)).unzip();
                self.share = share.unwrap_or(self.share);
                return Ok(out);
            }
            Err(error) if ordinal == 0 => return Err((policy.advised)(&error, error.advice())),
            Err(error) => _ = ledger.send(Piece::unread(Arc::clone(&source), &error, &policy)),
        }
        let batch = chunk.parse();
        let encoders = (!Work::is_idle(batch, &policy)).then(|| ledger.encoders(batch, ""));
        let encoders = encoders.transpose().map_err(|error| error.to_string())?.unwrap_or_default();
        let mut work = Work::new((batch, &source, ordinal), policy, encoders, ledger);
        self.job.take(&mut work);
        work.finish();
        ledger.error.take().map_or(Ok(()), |error| Err(error.to_string()))?;
        self.share = (chunk.position as f64 / self.size as f64).min(1.0);
        let out = ledger.writers.first_mut().map(|it| std::mem::take(&mut it.stream));
        Ok(Some(out.unwrap_or_default()))
    }

    /// How far it has come and what it has found, as JSON.
    pub fn findings(&self) -> String {
        let Ledger { remarks, totals, .. } = &self.ledger;
        let words = |Remark { line, text, .. }: &Remark| {
            line.map_or_else(|| text.clone(), |line| format!("Line {line}: {text}"))
        };
        let untold = totals.remarks(Severity::Error).saturating_sub(MOST_PROBLEMS);
        let first = Vec::from_iter(remarks.iter().map(words));
        let problems = json!({ "count": first.len() as u64 + untold, "first": first });
        let charts = self.job.charts(totals.count(Field::UNREADABLE));
        let (share, puzzles) = (self.share, totals.records);
        json!({ "share": share, "puzzles": puzzles, "problems": problems, "charts": charts })
            .to_string()
    }
}

ninefold_core::impl_debug!(FileJob, |_, f| f.debug_struct("FileJob").finish_non_exhaustive());
