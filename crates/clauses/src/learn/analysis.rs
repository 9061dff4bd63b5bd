//! From a conflict to the clause that would have prevented it.

use super::clauses::Clauses;
use super::groups::{Groups, Literal};
use super::trail::{Cause, Conflict, Trail};

/// The assignment, with all that is needed to say what led to each part of it.
#[derive(Clone, Copy)]
pub(super) struct History<'a> {
    pub(super) groups: &'a Groups,
    pub(super) clauses: &'a Clauses,
    pub(super) trail: &'a Trail<'a>,
}

impl History<'_> {
    /// Whether `test` passes each false literal by which `cause` forces the variable of `forced`.
    #[inline]
    fn all_behind(
        self,
        forced: Literal,
        cause: Cause,
        mut test: impl FnMut(Literal) -> bool,
    ) -> bool {
        let clause = match cause {
            Cause::Given => return false,
            Cause::Rival(rival) => return test(!rival),
            Cause::LastOf(group) => self.groups.members(group as usize),
            Cause::Clause(clause) => self.clauses.get(clause),
        };
        clause.iter().all(|&literal| literal.variable() == forced.variable() || test(literal))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// It led to the conflict, or follows from literals that did.
    Involved,
    /// It does not follow from the literals of the clause.
    Independent,
}

#[derive(Debug)]
pub(super) struct Analysis {
    /// The clause. Its first literal is its only one of the conflict's level, and its second is of
    /// the highest level among the rest.
    pub(super) clause: Vec<Literal>,
    /// The variables that the conflict involved.
    pub(super) involved: Vec<usize>,
    marks: Vec<Mark>,
    /// The other variables that have a mark.
    examined: Vec<usize>,
    /// Whether the clause has a literal of each level.
    has_level: Vec<bool>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Analysis {
        Analysis {
            clause: Vec::new(),
            involved: Vec::new(),
            marks: vec![Mark::Unseen; variables],
            examined: Vec::new(),
            has_level: Vec::new(),
        }
    }

    /// Learns from `conflict`, and returns the clause's glue: how many levels it spans.
    pub(super) fn learn(&mut self, conflict: Conflict, history: History<'_>) -> usize {
        for variable in self.involved.drain(..).chain(self.examined.drain(..)) {
            self.marks[variable] = Mark::Unseen;
        }
        let culprit = self.trace_back(conflict, history);

        let level_of = |literal| history.trail.level_of(literal);
        self.has_level.clear();
        self.has_level.resize(history.trail.level(), false);
        self.clause.iter().for_each(|&literal| self.has_level[level_of(literal)] = true);
        let mut clause = std::mem::take(&mut self.clause);
        clause.retain(|&literal| !self.follows(literal, history, 0));

        if let Some(latest) = (0..clause.len()).max_by_key(|&at| level_of(clause[at])) {
            clause.swap(0, latest);
        }
        clause.insert(0, !culprit);
        self.clause = clause;
        self.has_level.iter().filter(|&&has| has).count()
    }

    /// Replaces literals of the last level by their causes, newest first, until one is left: the
    /// *first unique implication point*. Returns it, and leaves those of earlier levels in `clause`.
    fn trace_back(&mut self, Conflict(unmet, cause): Conflict, history: History<'_>) -> Literal {
        let trail = history.trail;
        self.clause.clear();
        let mut pending = self.involve(unmet, trail);
        let (mut forced, mut cause) = (unmet, cause);
        let mut newest_first = trail.literals.iter().rev();
        loop {
            history.all_behind(forced, cause, |literal| {
                pending += self.involve(literal, trail);
                true
            });
            let is_involved = |literal: &&Literal| self.marks[literal.variable()] == Mark::Involved;
            forced = *newest_first.find(is_involved).expect("the last level led to the conflict");
            cause = trail.cause_of(forced);
            pending -= 1;
            if pending == 0 {
                return forced;
            }
        }
    }

    /// Notes a false literal, and returns 1 if it is new and of the last level.
    #[inline]
    fn involve(&mut self, literal: Literal, trail: &Trail) -> usize {
        let (variable, level) = (literal.variable(), trail.level_of(literal));
        if self.marks[variable] == Mark::Involved || level == 0 {
            return 0;
        }
        self.marks[variable] = Mark::Involved;
        self.involved.push(variable);
        if level < trail.level() {
            self.clause.push(literal);
        }
        usize::from(level == trail.level())
    }

    /// Whether the rest of the clause already makes `literal` false, so that it can be left out.
    fn follows(&mut self, literal: Literal, history: History<'_>, depth: usize) -> bool {
        /// Keeps the recursion within any stack.
        const DEEPEST: usize = 100;
        history.all_behind(literal, history.trail.cause_of(literal), |earlier| {
            let (variable, level) = (earlier.variable(), history.trail.level_of(earlier));
            if level > 0 && self.marks[variable] == Mark::Unseen {
                let follows = self.has_level[level]
                    && depth < DEEPEST
                    && self.follows(earlier, history, depth + 1);
                self.marks[variable] = if follows { Mark::Involved } else { Mark::Independent };
                self.examined.push(variable);
            }
            self.marks[variable] != Mark::Independent
        })
    }
}
