use std::ops::RangeInclusive;

use ninefold_core::ParseError;

use crate::Technique;

/// A value on the Sudoku Explainer scale, such as 7.2. It is held exactly, in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u8);

impl Score {
    /// A value above every step's.
    pub const MAX: Score = Score(u8::MAX);

    /// The score of this many tenths: 72 is 7.2.
    pub const fn from_tenths(tenths: u8) -> Score {
        Score(tenths)
    }

    /// The score in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }
}

ninefold_core::conversions! { score: Score => f64 = f64::from(score.0) / 10.0; }
ninefold_core::impl_display!(Score, |score, f| write!(f, "{}.{}", score.0 / 10, score.0 % 10));

const NOT_A_SCORE: ParseError =
    ParseError("a rating is a number from 0 to 25 with at most one decimal, such as 7.2");

ninefold_core::impl_from_str!(Score, ParseError, |text| {
    let tenths = text.parse::<f64>().map_err(|_| NOT_A_SCORE)? * 10.0;
    let is_whole = (tenths - tenths.round()).abs() < 1e-9;
    let is_valid = is_whole && (0.0..=250.0).contains(&tenths);
    is_valid.then_some(Score(tenths.round() as u8)).ok_or(NOT_A_SCORE)
});

ninefold_core::named_enum! {
    /// A band of ratings, as in the Sudoku Exchange puzzle bank.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Level {
        /// Below 1.5.
        Easy = "easy",
        /// From 1.5, and below 2.5.
        Medium = "medium",
        /// From 2.5, and below 5.0.
        Hard = "hard",
        /// From 5.0.
        Diabolical = "diabolical",
    }
}

impl Level {
    /// The scores that it covers.
    pub const fn scores(self) -> RangeInclusive<Score> {
        match self {
            Level::Easy => Score(0)..=Score(14),
            Level::Medium => Score(15)..=Score(24),
            Level::Hard => Score(25)..=Score(49),
            Level::Diabolical => Score(50)..=Score::MAX,
        }
    }
}

impl From<Score> for Level {
    fn from(score: Score) -> Level {
        let covering = Level::ALL.iter().copied().find(|level| level.scores().contains(&score));
        covering.unwrap_or(Level::Diabolical)
    }
}

ninefold_core::impl_from_str!(Level, ParseError, |text| {
    let named = Level::ALL.iter().copied().find(|level| level.name().eq_ignore_ascii_case(text));
    named.ok_or(ParseError("the levels are easy, medium, hard and diabolical"))
});

/// How hard a puzzle is, on the scale of Sudoku Explainer 1.2.1.
///
/// It displays as ER/EP/ED, such as `7.2/1.2/1.2`. If the solve was cut short, the values that it
/// had not settled are lower bounds, and are written like `9.5+`. A full grid rates 0.0.
///
/// The numbers are meant for [the 9×9 grid](Rating::is_classic). Any other board is rated by the
/// same steps for the sake of its level and technique, and its rating displays as its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rating {
    er: Score,
    ep: Option<Score>,
    ed: Option<Score>,
    technique: Option<Technique>,
    is_cut_short: bool,
    is_other_board: bool,
}

impl Rating {
    pub(crate) fn new(is_classic: bool) -> Rating {
        Rating { is_other_board: !is_classic, ..Rating::default() }
    }

    /// Whether it is of a 9×9 puzzle with the plain rules, so that ER, EP and ED may be quoted.
    pub fn is_classic(&self) -> bool {
        !self.is_other_board
    }

    /// ER, the rating proper: the value of the hardest step.
    pub fn er(&self) -> Score {
        self.er
    }

    /// EP, the pearl rating: the value of the hardest step up to the first placement.
    pub fn ep(&self) -> Score {
        self.ep.unwrap_or(self.er)
    }

    /// ED, the diamond rating: the value of the first step.
    pub fn ed(&self) -> Score {
        self.ed.unwrap_or(self.er)
    }

    /// Whether the solve reached the end. If not, [`Rating::er`] is a lower bound.
    pub fn is_exact(&self) -> bool {
        !self.is_cut_short
    }

    /// The level of [`Rating::er`].
    pub fn level(&self) -> Level {
        self.er.into()
    }

    /// The technique of the hardest step, unless the solve was cut short or had no steps.
    pub fn technique(&self) -> Option<Technique> {
        self.technique
    }

    pub(crate) fn has_placed(&self) -> bool {
        self.ep.is_some()
    }

    pub(crate) fn record(&mut self, technique: Technique, score: Score, places: bool) {
        if score > self.er {
            (self.er, self.technique) = (score, Some(technique));
        }
        self.ed.get_or_insert(score);
        if places {
            self.ep.get_or_insert(self.er);
        }
    }

    /// Ends the solve, knowing that it would take a step worth `least` or more.
    pub(crate) fn cut_short(self, least: Score) -> Rating {
        Rating { er: self.er.max(least), technique: None, is_cut_short: true, ..self }
    }
}

ninefold_core::impl_display!(Rating, |it, f| {
    let mark = |is_open: bool| if it.is_cut_short && is_open { "+" } else { "" };
    if it.is_other_board {
        return write!(f, "{}{}", it.level(), mark(it.level() < Level::Diabolical));
    }
    let (er, ep, ed) = (it.er(), it.ep(), it.ed());
    write!(f, "{er}{}/{ep}{}/{ed}{}", mark(true), mark(it.ep.is_none()), mark(it.ed.is_none()))
});

/// One tenth for each of 4, 6, 8, 12, 16, 24, 32, ... that the nodes, less two, exceed.
pub(crate) fn length_bonus(nodes: usize) -> u8 {
    if nodes <= 6 {
        return 0;
    }
    let reached = nodes - 3;
    let doublings = reached.ilog2();
    let is_past_halfway = reached >> (doublings - 1) == 0b11;
    (2 * doublings - 3) as u8 + u8::from(is_past_halfway)
}

#[cfg(test)]
mod tests {
    use super::length_bonus;

    #[test]
    fn the_length_bonus_rises_at_the_published_sizes() {
        let largest = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386];
        for (bonus, nodes) in (0..).zip(largest) {
            assert_eq!(length_bonus(nodes), bonus);
            assert_eq!(length_bonus(nodes + 1), bonus + 1);
        }
    }
}
