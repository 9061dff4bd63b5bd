//! Finding every last clue that gives a puzzle exactly one solution.
//!
//! A clue does so if exactly one solution has it. So each solution that turns up speaks of all its
//! cells at once: where two agree, that clue need not be tried. The simplest techniques rule out
//! many of the rest. As in digging, many puzzles ask side by side, to fill the solver's lanes.

use std::iter;
use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ninefold_core::{AnyGrid, Digit, GridRef, Limits, Report, Shape};

use super::moves::{candidates, with};
use crate::Puzzle;
use crate::classic::narrowed;
use crate::dig::solve;

/// The questions of one round on classic grids: enough for the lanes. With more, fewer are spared.
const ROUND: usize = 2048;

/// A puzzle that lacks only the last clue of a [`Move`](super::Move).
#[derive(Clone, Debug)]
pub struct Stem {
    pub(super) tag: u64,
    pub(super) puzzle: AnyGrid,
    /// Where that clue may go. There is no cell if the move adds no clue.
    pub(super) cells: Option<Range<usize>>,
    /// A clue that it may not be.
    pub(super) barred: Option<Clue>,
    /// The clue before it, if the move adds several.
    pub(super) added: Option<Clue>,
}

/// A cell's index, and a value.
type Clue = (usize, u8);

/// Where a clue stands among all that the board can have.
fn rank(shape: Shape, (cell, value): Clue) -> usize {
    cell * shape.size() + usize::from(value) - 1
}

impl Stem {
    /// Whether it is of a classic grid, which shares the solver's lanes with many others.
    pub const fn is_classic(&self) -> bool {
        matches!(self.puzzle, AnyGrid::Classic(_))
    }

    fn width(&self) -> usize {
        self.cells.as_ref().map_or(0, Range::len)
    }

    /// Whether they differ only in the clue that was added last.
    fn is_sibling_of(&self, other: &Stem) -> bool {
        let trunk = |Stem { puzzle, added, .. }: &Stem| {
            added.map(|(at, _)| with(puzzle.as_ref(), puzzle.as_ref().shape().cell(at), None))
        };
        self.added.is_some() && trunk(self) == trunk(other)
    }
}

/// The puzzles with exactly one solution that `stems` lead to, in their order and with their tags.
///
/// One that is not proved unique within `max_nodes` is left out.
pub fn neighbours(
    stems: &[Stem],
    max_nodes: Option<u64>,
    cancel: &AtomicBool,
) -> Vec<(u64, Puzzle)> {
    let limits = max_nodes.into_iter().fold(Limits::UNIQUE, Limits::with_max_nodes);
    let mut found = Vec::new();
    complete(stems, limits, cancel, |at, givens, report| {
        found.extend(report.into_only_solution().map(|only| (at, Puzzle::new(givens, only))));
    });
    found.sort_by_key(|&(at, _)| at);
    found.into_iter().map(|(at, puzzle)| (stems[at].tag, puzzle)).collect()
}

/// Tells `each` of the neighbours that have a solution, with the index of their stem. Unless that
/// has just one cell, some that have several solutions are passed over.
pub(super) fn complete(
    stems: &[Stem],
    limits: Limits,
    cancel: &AtomicBool,
    mut each: impl FnMut(usize, AnyGrid, Report<AnyGrid>),
) {
    let mut trials = Trials::new(stems);
    // A stem that has no solution itself is spared all its questions.
    let wide = Vec::from_iter((0..stems.len()).filter(|&at| stems[at].width() != 1));
    let reports = solve(wide.iter().map(|&at| stems[at].puzzle.as_ref()), limits, cancel);
    for (at, report) in wide.into_iter().zip(reports) {
        match report.solution() {
            Some(_) if stems[at].cells.is_none() => each(at, stems[at].puzzle.clone(), report),
            None if report.is_exact() => trials.all[at].words.clear(),
            _ => {}
        }
    }
    let mut open = Vec::from_iter(0..stems.len());
    while !open.is_empty() && !cancel.load(Relaxed) {
        let (mut askers, mut questions, count) = (Vec::new(), Vec::new(), open.len());
        open.retain(|&at| {
            let share = if stems[at].is_classic() { ROUND.div_ceil(count) } else { 1 };
            let next = || trials.all[at].next_question(stems[at].puzzle.as_ref());
            questions.extend(iter::from_fn(next).take(share));
            askers.resize(questions.len(), at);
            askers.last() == Some(&at)
        });
        let reports = solve(questions.iter().map(AnyGrid::as_ref), limits, cancel);
        for ((at, question), report) in askers.into_iter().zip(questions).zip(reports) {
            let Some(solution) = report.solution() else { continue };
            if stems[at].width() > 1 {
                trials.hear(at, solution.as_ref());
            }
            each(at, question, report);
        }
    }
}

struct Trials {
    all: Vec<Trial>,
    /// For each stem that has siblings, the one that has added each clue.
    siblings: Vec<Option<Rc<[Option<usize>]>>>,
    solution: Vec<u64>,
}

impl Trials {
    fn new(stems: &[Stem]) -> Trials {
        let mut siblings = Vec::new();
        for group in stems.chunk_by(Stem::is_sibling_of) {
            let table = (group.len() > 1).then(|| {
                let shape = group[0].puzzle.as_ref().shape();
                let mut table = vec![None; shape.cells() * shape.size()];
                let clues = group.iter().flat_map(|stem| stem.added).zip(siblings.len()..);
                clues.for_each(|(clue, at)| table[rank(shape, clue)] = Some(at));
                Rc::from(table)
            });
            siblings.resize(siblings.len() + group.len(), table);
        }
        Trials { all: stems.iter().map(Trial::new).collect(), siblings, solution: Vec::new() }
    }

    /// Takes note of a solution of the stem `at`. It is also one of each sibling whose clue it has.
    fn hear(&mut self, at: usize, solution: GridRef<'_>) {
        let shape = solution.shape();
        let ranks =
            solution.values().iter().enumerate().map(|(cell, &value)| rank(shape, (cell, value)));
        self.solution.clear();
        self.solution.resize((shape.cells() * shape.size()).div_ceil(64), 0);
        ranks.clone().for_each(|rank| self.solution[rank / 64] |= 1 << (rank % 64));
        if self.all[at].hear(&self.solution)
            && let Some(table) = &self.siblings[at]
        {
            ranks
                .filter_map(|rank| table[rank])
                .for_each(|it| _ = self.all[it].hear(&self.solution));
        }
    }
}

/// What is known of the last clues of one stem, as a bit for each by its [`rank`].
struct Trial {
    /// How many words before these have no clue to try.
    skipped: usize,
    words: Vec<Word>,
}

#[derive(Clone, Copy, Default)]
struct Word {
    untried: u64,
    /// The clues that some solution has.
    seen: u64,
}

impl Trial {
    fn new(stem: &Stem) -> Trial {
        let (puzzle, cells) = (stem.puzzle.as_ref(), stem.cells.clone().unwrap_or_default());
        let (shape, skipped) = (puzzle.shape(), cells.start * puzzle.shape().size() / 64);
        let mut words = vec![Word::default(); (cells.end * shape.size()).div_ceil(64) - skipped];
        let narrowed =
            (cells.len() > 1).then(|| puzzle.classic()).flatten().map(|it| narrowed(&it));
        for at in cells.filter(|&at| puzzle.values()[at] == 0) {
            let digits =
                narrowed.as_ref().map_or_else(|| candidates(puzzle, shape.cell(at)), |it| it[at]);
            let clues = digits.iter().map(|digit| (at, digit.get()));
            for rank in clues.filter(|&it| Some(it) != stem.barred).map(|it| rank(shape, it)) {
                words[rank / 64 - skipped].untried |= 1 << (rank % 64);
            }
        }
        Trial { skipped, words }
    }

    /// The stem with another clue. One that no solution has yet is sure to teach something new.
    fn next_question(&mut self, stem: GridRef<'_>) -> Option<AnyGrid> {
        let unseen = self.words.iter().map(|word| word.untried & !word.seen).enumerate();
        let mut words = unseen.chain(self.words.iter().map(|word| word.untried).enumerate());
        let (at, bits) = words.find(|&(_, bits)| bits != 0)?;
        self.words[at].untried ^= 1 << bits.trailing_zeros();
        let rank = 64 * (self.skipped + at) + bits.trailing_zeros() as usize;
        let (shape, size) = (stem.shape(), stem.shape().size());
        Some(with(stem, shape.cell(rank / size), Digit::new((rank % size) as u8 + 1)))
    }

    /// Says whether the solution has a clue that is new. If not, it may be an earlier one again.
    fn hear(&mut self, solution: &[u64]) -> bool {
        let solution = &solution[self.skipped..];
        let new =
            self.words.iter().zip(solution).fold(0, |new, (word, clues)| new | clues & !word.seen);
        if new != 0 {
            for (word, clues) in self.words.iter_mut().zip(solution) {
                *word =
                    Word { untried: word.untried & !(word.seen & clues), seen: word.seen | clues };
            }
        }
        new != 0
    }
}
