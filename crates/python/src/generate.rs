//! New puzzles.

use ninefold::{Difficulty, Generator, Move, Pattern, Runner, Shape, Symmetry};
use ninefold_formats::Spelling;
use ninefold_operations::{
    Crop, Generate, Generated, Keys, Sameness, Vary, named, parse_clues, parse_ratings,
};
use pyo3::prelude::*;

use crate::arguments::{Keywords, failure, refusal, whole, within};
use crate::layout::shape;
use crate::puzzles::Piece;
use crate::watch::watch;

/// Calls `take` with list after list of rows, for the puzzles that `search` finds. A row is the
/// line of one, its family, and whether it is proved to be minimal.
fn gather<T: Send>(
    keywords: &Keywords,
    take: Py<PyAny>,
    search: impl FnOnce(Runner, &(dyn Fn(Crop) + Sync)) -> PyResult<T> + Send,
) -> PyResult<T> {
    let row = |new: &Generated| {
        (Spelling::USUAL.whole_line(new.puzzle(), true), new.family, new.is_minimal == Some(true))
    };
    let runner = keywords.runner()?;
    let work = |cancel, send: &(dyn Fn(Vec<_>) + Sync)| {
        search(runner.cancelled_by(cancel), &|Crop { puzzles, .. }| {
            if !puzzles.is_empty() {
                send(puzzles.iter().map(row).collect());
            }
        })
    };
    watch(keywords.0.py(), work, |py, rows| take.call1(py, (rows,)).map(drop))
}

/// Calls `take` with list after list of rows.
#[pyfunction]
pub(crate) fn generate(wishes: Keywords, take: Py<PyAny>) -> PyResult<()> {
    let (level, technique) =
        (wishes.text("level", str::parse)?, wishes.text("technique", str::parse)?);
    let difficulty = Difficulty::new(level, wishes.text("rating", parse_ratings)?, technique);
    let (variety, pattern) =
        (wishes.text("rules", str::parse)?, wishes.text("pattern", str::parse)?);
    let shape = shape(wishes.get("size")?, wishes.get("box")?, variety.is_some())?;
    let generator = Generator {
        shape: shape.or(pattern.as_ref().map(Pattern::shape)).unwrap_or(Shape::CLASSIC),
        symmetry: wishes.text("symmetry", |name| named(Symmetry::ALL, name))?.unwrap_or_default(),
        variety: variety.unwrap_or_default(),
        pattern,
        clues: wishes.text("clues", parse_clues)?,
        difficulty: difficulty.map_err(refusal)?,
        seed: whole("seed", wishes.get("seed")?)?,
    };
    let (count, max_attempts) =
        (whole("count", wishes.get("count")?)?, wishes.whole("max_attempts")?);
    let generate = Generate { count, generator, max_attempts, is_rated: false };
    gather(&wishes, take, |runner, found| runner.generate_each(&generate, found).map_err(failure))
}

/// The same for the neighbours of `seeds`, whose family is their number. It returns how many were in doubt.
#[pyfunction]
pub(crate) fn vary(
    seeds: &Bound<'_, PyAny>,
    against: &Bound<'_, PyAny>,
    options: Keywords,
    take: Py<PyAny>,
) -> PyResult<u64> {
    let clues = |name| options.whole(name).map(|clues| clues.map(|it| it as usize));
    let step = Move::of(clues("remove")?, clues("add")?, options.get("keep_pattern")?);
    let vary = Vary {
        step: step
            .ok_or_else(|| refusal("with keep_pattern, remove and add are the same number"))?,
        rounds: within("rounds", options.get("rounds")?, 1..=u64::MAX)?,
        select: options.tests()?,
        count: options.whole("n")?,
        is_rated: false,
    };
    let seeds = Piece::whole(seeds, &options)?.readable("seeds")?;
    let against = Piece::whole(against, &options)?.readable("against")?;
    gather(&options, take, |runner, found| {
        let (mut tour, keys) = (vary.tour(), Keys::from(Sameness::Puzzle));
        for (seed, family) in seeds.pile.puzzles().iter().zip(1..) {
            tour.add_seed(seed, family).map_err(refusal)?;
        }
        let exclude = |key: Result<_, _>| key.iter().for_each(|it| tour.exclude(it));
        runner.for_each(&keys, against.input(), exclude).map_err(failure)?;
        runner.vary_each(&mut tour, found).map_err(failure)?;
        Ok(tour.in_doubt)
    })
}
