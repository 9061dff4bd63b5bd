//! What is known, in what order and why; and what follows from the needs alone.
//!
//! A placement strikes out several rivals, and they get no step of their own: each only remembers the
//! step that struck it. To go back, all the words are copied, which is much quicker than undoing.

use ninefold_core::Candidates;

use super::needs::{Literal, Need, Needs};
use super::queue::Queue;

/// Two ways that stand for no candidate. They mark a need that is met, which thus never runs low.
const MET: u32 = 3 << 30;

/// A power of two above the words of the largest board, which spares the bounds checks.
const ROOM: usize = 4096;

/// Why a literal is true, or why there is a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// The search chose it, or needs no reason for it.
    Given,
    /// All the ways to meet this need are gone, but for these.
    OnlyWays(Need, u32),
    /// The other literals of this clause are false.
    Clause(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) literal: Literal,
    /// Each decision opens a level, and level 0 comes before any.
    pub(super) level: usize,
    pub(super) cause: Cause,
}

#[derive(Debug)]
pub(super) struct Trail {
    pub(super) needs: Needs,
    words: [u32; ROOM],
    /// The digit that each cell was last given, from 1.
    pub(super) digits: Vec<u8>,
    pub(super) steps: Vec<Step>,
    /// For each literal that a step has made false, the number of that step.
    falsified_by: Vec<u16>,
    /// The step of each decision, and all the words before each.
    pub(super) decisions: Vec<usize>,
    saved: Vec<u32>,
    /// Since the last choice: the needs that have run low, and the literals that have turned false.
    low: Queue<Need>,
    falsified: Queue<Literal>,
    places: Places,
}

/// How far each reader of the queues has come.
#[derive(Debug, Default)]
struct Places {
    singles: usize,
    clauses: usize,
    locks: usize,
}

/// Whether there is one way or none.
#[inline(always)]
pub(super) fn is_low(ways: u32) -> bool {
    ways & ways.wrapping_sub(1) == 0
}

impl Trail {
    pub(super) fn new(needs: Needs, candidates: &[Candidates]) -> Trail {
        let (mut words, mut low) = ([0; ROOM], Queue::new());
        for (cell, digits) in candidates.iter().enumerate() {
            words[usize::from((!Literal::holds(cell, 0)).word())] = !0;
            for digit in digits.iter() {
                let met = needs.met_by(Literal::holds(cell, digit.index()));
                met.into_iter().for_each(|(need, way)| words[usize::from(need)] |= way);
            }
        }
        (0..needs.words()).for_each(|need| low.push_if(need as Need, is_low(words[need])));
        Trail {
            needs,
            words,
            digits: vec![0; candidates.len()],
            steps: Vec::new(),
            falsified_by: vec![0; candidates.len() * Literal::PER_CELL],
            decisions: Vec::new(),
            saved: Vec::new(),
            low,
            falsified: Queue::new(),
            places: Places::default(),
        }
    }

    #[inline(always)]
    pub(super) fn word(&self, need: Need) -> u32 {
        self.words[usize::from(need) % ROOM]
    }

    #[inline(always)]
    fn word_mut(&mut self, need: Need) -> &mut u32 {
        &mut self.words[usize::from(need) % ROOM]
    }

    /// The need of each blank cell, and its candidates.
    pub(super) fn blanks(&self) -> impl Iterator<Item = (Need, u32)> {
        let cells = (0..).step_by(2).zip(self.words[..2 * self.digits.len()].as_chunks::<2>().0);
        cells.filter(|(_, words)| words[0] & MET == 0).map(|(need, words)| (need, words[0]))
    }

    /// The ways that `need` had at the end of `level`, or has now if that is the last.
    #[inline(always)]
    pub(super) fn ways_on(&self, level: usize, need: Need) -> u32 {
        let saved = self.saved.get(level * self.needs.words() + usize::from(need));
        saved.copied().unwrap_or(self.word(need)) & !MET
    }

    #[inline(always)]
    pub(super) fn is_false(&self, literal: Literal) -> bool {
        self.word(literal.word()) >> literal.digit() & 1 == 0
    }

    #[inline(always)]
    pub(super) fn is_free(&self, literal: Literal) -> bool {
        !(self.is_false(literal) | self.is_false(!literal))
    }

    pub(super) fn level(&self) -> usize {
        self.decisions.len()
    }

    /// The number of the step that made `literal` false.
    #[inline(always)]
    pub(super) fn step_against(&self, literal: Literal) -> usize {
        self.falsified_by[literal.index()].into()
    }

    /// Opens a level with a free literal.
    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.steps.len());
        self.saved.extend_from_slice(&self.words[..self.needs.words()]);
        self.clear_queues();
        self.assign(literal, Cause::Given);
    }

    /// Makes a free literal true.
    pub(super) fn assign(&mut self, literal: Literal, cause: Cause) {
        let step = self.steps.len() as u16;
        self.steps.push(Step { literal, level: self.level(), cause });
        self.note_false(!literal, step);
        let met = self.needs.met_by(literal.candidate());
        if literal.is_denial() {
            return met.into_iter().for_each(|way| self.close(way));
        }
        self.digits[literal.cell()] = literal.digit() as u8 + 1;
        *self.word_mut((!literal).word()) = !(1 << literal.digit());
        met.into_iter().for_each(|(need, _)| *self.word_mut(need) |= MET);
        self.strike_rivals::<0>(met, step);
        self.strike_rivals::<1>(met, step);
        self.strike_rivals::<2>(met, step);
        self.strike_rivals::<3>(met, step);
    }

    /// Strikes out the other ways to one of the needs that are `met`.
    #[inline(always)]
    fn strike_rivals<const WHICH: usize>(&mut self, met: [(Need, u32); 4], step: u16) {
        let (need, way) = met[WHICH];
        let mut rivals = std::mem::replace(self.word_mut(need), MET | way) & !(MET | way);
        while rivals != 0 {
            let rival = self.needs.first_way(need, rivals);
            rivals &= rivals - 1;
            self.note_false(rival, step);
            let ways = self.needs.met_by(rival);
            (0..4).filter(|&other| other != WHICH).for_each(|other| self.close(ways[other]));
        }
    }

    #[inline(always)]
    fn close(&mut self, (need, way): (Need, u32)) {
        *self.word_mut(need) &= !way;
        self.low.push_if(need, is_low(self.word(need)));
    }

    #[inline(always)]
    fn note_false(&mut self, literal: Literal, step: u16) {
        self.falsified_by[literal.index()] = step;
        self.falsified.push_if(literal, true);
    }

    /// The oldest false literal that the clauses have not heard of.
    pub(super) fn next_false(&mut self) -> Option<Literal> {
        self.falsified.read(&mut self.places.clauses)
    }

    /// Places naked and hidden singles until there are none.
    pub(super) fn place_singles(&mut self) -> Result<(), Cause> {
        while let Some(need) = self.low.read(&mut self.places.singles) {
            match self.word(need) {
                0 => return Err(Cause::OnlyWays(need, 0)),
                MET.. => {}
                way => self.assign(self.needs.first_way(need, way), Cause::OnlyWays(need, way)),
            }
        }
        Ok(())
    }

    /// Looks for *locked candidates* wherever a candidate has gone, and says if it has found some.
    pub(super) fn strike_locked(&mut self) -> bool {
        let before = self.steps.len();
        while self.steps.len() == before
            && let Some(gone) = self.falsified.read(&mut self.places.locks)
        {
            let [_, row, column, square] = self.needs.met_by(gone).map(|(need, _)| need);
            self.lock(row, 0, [2]);
            self.lock(column, 1, [2]);
            self.lock(square, 2, [0, 1]);
        }
        self.steps.len() > before
    }

    /// If the ways to `need`, which is of a unit of this `kind`, all lie in one unit of the `others`,
    /// then its digit has no further places there.
    #[inline(always)]
    fn lock<const N: usize>(&mut self, need: Need, kind: usize, others: [usize; N]) {
        let ways @ 1..MET = self.word(need) else { return };
        let first = self.needs.first_way(need, ways);
        for other in others {
            let around = &self.needs.around[first.cell()];
            let (inside, crossing) =
                (around.shared[kind][other], around.needs[other] + first.digit());
            let mut outside = self.word(crossing) & !around.shared[other][kind];
            while (ways & !inside == 0) & (outside != 0) {
                self.assign(
                    !self.needs.first_way(crossing, outside),
                    Cause::OnlyWays(need, inside),
                );
                outside &= outside - 1;
            }
        }
    }

    /// Takes back every level above `level`.
    pub(super) fn undo_to(&mut self, level: usize) {
        let (Some(&kept), words) = (self.decisions.get(level), self.needs.words()) else { return };
        self.words[..words].copy_from_slice(&self.saved[level * words..][..words]);
        self.saved.truncate(level * words);
        self.steps.truncate(kept);
        self.decisions.truncate(level);
        self.clear_queues();
    }

    fn clear_queues(&mut self) {
        self.low.clear();
        self.falsified.clear();
        self.places = Places::default();
    }
}
