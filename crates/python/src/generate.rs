//! New puzzles.

use ninefold::{Difficulty, Shape, Symmetry};
use ninefold_formats::Spelling;
use ninefold_operations::{Generate, Generated, named, parse_clues, parse_ratings};
use pyo3::prelude::*;

use crate::arguments::{Threads, failure, parsed, refusal, whole, wrong};
use crate::layout::shape;
use crate::watch::watch;

/// The arguments of `generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Wishes {
    count: i128,
    seed: i128,
    size: Option<i64>,
    #[pyo3(item("box"))]
    boxes: Option<[i64; 2]>,
    rules: Option<String>,
    symmetry: String,
    clues: Option<String>,
    level: Option<String>,
    rating: Option<String>,
    technique: Option<String>,
    max_attempts: Option<i128>,
}

impl Wishes {
    fn generate(self) -> PyResult<Generate> {
        let level = self.level.map(|name| parsed("level", &name)).transpose()?;
        let rating = self.rating.map(|text| parse_ratings(&text).map_err(wrong("rating")));
        let technique = self.technique.map(|name| parsed("technique", &name)).transpose()?;
        let wanted = Difficulty::new(level, rating.transpose()?, technique).map_err(refusal)?;
        // A variant may have a size that no plain board has.
        let size = self.size.filter(|_| self.rules.is_some() && self.boxes.is_none());
        let own = size.and_then(|size| Shape::of_variant(size.try_into().ok()?).ok());
        let shape = if own.is_some() { own } else { shape(self.size, self.boxes)? };
        let clues = |text: String| parse_clues(&text).map_err(wrong("clues"));
        let attempts = |most| whole("max_attempts", most);
        Ok(Generate {
            count: whole("count", self.count)?,
            seed: whole("seed", self.seed)?,
            shape: shape.unwrap_or(Shape::CLASSIC),
            symmetry: named(Symmetry::ALL, &self.symmetry).map_err(wrong("symmetry"))?,
            variety: self.rules.map(|list| parsed("rules", &list)).transpose()?.unwrap_or_default(),
            clues: self.clues.map(clues).transpose()?,
            max_attempts: self.max_attempts.map(attempts).transpose()?,
            difficulty: wanted,
            is_rated: false,
        })
    }
}

/// Calls `take` with list after list of lines. It returns how many may have a clue to spare.
#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    wishes: Wishes,
    threads: Option<i128>,
    take: Py<PyAny>,
) -> PyResult<usize> {
    let (generate, threads) = (wishes.generate()?, Threads::new(threads)?);
    let work = |cancel, send: &(dyn Fn(Vec<String>) + Sync)| {
        let mut unproven = 0;
        let spell = |new: &mut Vec<Generated>, _| {
            unproven += new.iter().filter(|new| new.has_unproven_clues()).count();
            if !new.is_empty() {
                send(new.iter().map(|new| Spelling::USUAL.whole_line(new.puzzle())).collect());
            }
        };
        threads.runner(cancel).generate_each(&generate, spell).map_err(failure)?;
        Ok(unproven)
    };
    watch(py, work, |py, lines| take.call1(py, (lines,)).map(drop))
}
