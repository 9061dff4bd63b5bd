//! Tells whether the text between two puzzles goes with the one above or the one below.

use super::Habit;
use crate::parse::punctuation::is_comment;

/// Where the text of a record stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Side {
    #[default]
    Above,
    /// Below it as far as a blank line, and above it from there.
    Touching,
    Below,
    /// It is the only record, and has all.
    Around,
}

impl Habit {
    /// Goes by the `gaps` around the first few puzzles. The last is the source's foot, if `is_whole`.
    pub(super) fn choose_side(&mut self, gaps: &[Gap<'_>], is_whole: bool) {
        let [head, between @ .., foot] = gaps else { return };
        let count = |test: fn(&Gap) -> bool| between.iter().filter(|gap| test(gap)).count();
        let (first, touching) = (&between[0], count(|it| it.touches[0]));
        let are_split = 2 * count(|it| it.touches[0] && it.is_split) > touching;
        if are_split && (!head.is_like(first) || (is_whole && foot.touches[0])) {
            self.has_no_head = head.touches[1] || count(|it| it.goes_on) > 0;
            return self.side = Side::Touching;
        }
        let is_plain = |gap: &Gap| gap.lines.is_empty() || gap.touches == [false, true];
        if head.is_like(first) || between.iter().any(is_plain) {
            return;
        }
        // Only the ends can tell now. Text there is a puzzle's if it stands as it does elsewhere.
        let is_spaced = !first.touches[0];
        let has_text =
            |gap: &Gap, end: usize| gap.touches[end] || (is_spaced && !gap.lines.is_empty());
        // What we write has a comment's sign, and always stands above its puzzle.
        let is_prose = (between.len() > 1 || !is_whole) && !is_comment(first.lines[0]);
        let ends_in_text = is_prose || (is_whole && has_text(foot, 0));
        let is_title = gaps[2].is_like(first) && !first.is_like(head);
        if ends_in_text && (is_title || !has_text(head, 1)) {
            self.side = if is_spaced { Side::Below } else { Side::Touching };
            self.has_no_head = false;
        }
        // One comment between two puzzles is no habit.
        (self.is_guess, self.is_spaced) = (between.len() > 1, is_spaced);
    }
}

/// The text between two puzzles.
pub(crate) struct Gap<'a> {
    lines: Vec<&'a str>,
    /// Whether it comes straight after the one above, and straight before the one below.
    touches: [bool; 2],
    /// Whether there is a blank line, and whether there is text after that.
    is_split: bool,
    goes_on: bool,
}

impl<'a> Gap<'a> {
    pub(crate) fn of(lines: impl Iterator<Item = &'a str>) -> Gap<'a> {
        let mut lines =
            Vec::from_iter(lines.filter(|it| it.is_empty() || it.contains(char::is_alphanumeric)));
        let touches = [lines.first(), lines.last()].map(|it| it.is_some_and(|it| !it.is_empty()));
        let goes_on = lines.iter().skip_while(|it| !it.is_empty()).any(|it| !it.is_empty());
        let is_split = lines.extract_if(.., |line| line.is_empty()).count() > 0;
        Gap { lines, touches, is_split, goes_on }
    }

    /// Whether a line starts with the first word of `other`, as `Grid 1` does with that of `Grid 2`.
    pub(crate) fn is_like(&self, other: &Gap<'a>) -> bool {
        let word =
            |line: &&'a str| line.split(|it: char| !it.is_alphabetic()).find(|it| !it.is_empty());
        self.lines.iter().any(|line| Some(word(line)) == other.lines.first().map(word))
    }
}
