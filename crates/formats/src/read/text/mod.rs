//! Free text: a puzzle a line, and grids drawn over several, among titles and comments.

mod cut;
mod items;
mod plain;
mod runs;

use std::sync::Arc;

use self::items::Items;
use super::Side;
use crate::parse::line::{self, Line};
use crate::parse::punctuation::{line_length, words};
use crate::parse::stack::{Gap, Stack};
use crate::parse::{run, sized, split};
use crate::{Batch, Cause, Fault, Notation, offset, variant};

/// The sections of an `.sdk` file that are not the puzzle. Each has one grid's worth of lines.
const OTHER_SECTIONS: [&str; 6] =
    ["state", "solution", "pencilmarks", "colours", "colors", "pencilmarkcolours"];

/// Less text than this before a puzzle may start a title by chance.
const SHORTEST_LEAD: usize = 8;

/// Works out what each line is, given those before it.
#[derive(Clone, Debug, Default)]
pub(super) struct Parser {
    notation: Notation,
    pub(super) stack: Stack,
    /// Whether a puzzle has been read. What the source is like is known from then on.
    pub(super) is_settled: bool,
    /// Whether the first puzzle had its solution beside it.
    has_solutions: bool,
    /// The text before the first puzzle on its line, such as the start of a link.
    lead: Option<Arc<str>>,
    /// Whether the first puzzle was drawn below a number, as the others may be.
    has_numbers: bool,
    /// Whether it is an `.sdk` file. In any other, a heading such as `[State]` is only a title.
    has_sections: bool,
    /// How many more lines belong to a section that is not the puzzle.
    section_lines: usize,
    /// How many more rows have the shape that was stated above them, which the stack has.
    stated_rows: usize,
    items: Items,
    /// The latest line that was blank, a comment or a title.
    last_gap: u64,
    /// The latest line of text that came straight after a record.
    last_touch: u64,
    pub(super) has_content: bool,
}

impl Parser {
    pub(super) fn new(notation: &Notation) -> Parser {
        Parser { notation: *notation, stack: Stack::new(notation), ..Parser::default() }
    }

    /// Parses whole lines, of which the first has the number `first`.
    pub(super) fn parse(&mut self, text: &str, first: u64, batch: &mut Batch) {
        let (mut number, mut rest) = (first, text);
        loop {
            if self.is_at_rest() {
                (number, rest) = plain::read((number, rest), &self.notation, batch);
            }
            if rest.is_empty() {
                return;
            }
            let length = line_length(rest.as_bytes());
            self.parse_line(&line::clean(&rest[..length]), number, batch);
            (number, rest) = (number + 1, &rest[length..]);
        }
    }

    /// Ends any grid that is still open.
    pub(super) fn finish(&mut self, batch: &mut Batch) {
        self.stack.end();
        self.deliver(batch);
        self.is_settled |= !self.items.is_empty();
        std::mem::take(&mut self.items).read(&self.notation, batch);
    }

    /// Whether no later line can depend on an earlier one, apart from what the first puzzle settled.
    #[inline]
    fn is_at_rest(&self) -> bool {
        self.is_settled && !self.has_sections && self.is_between_records()
    }

    #[inline]
    fn is_between_records(&self) -> bool {
        self.items.is_empty() && self.stack.is_empty() && self.stated_rows == 0
    }

    /// Whether a line of 81 digits and dots would now be a classic puzzle, and nothing more.
    pub(super) fn takes_bare_grids(&self) -> bool {
        self.is_at_rest() && self.notation.is_classic && self.notation.rules == 0
    }

    fn parse_line(&mut self, text: &str, number: u64, batch: &mut Batch) {
        let (stated, text) = sized::on_line(text, &self.notation);
        if let Some(stated) = stated {
            self.restack(*stated, batch);
            self.stated_rows = stated.size();
        }
        let line = line::classify(&text, &self.stack.notation);
        let rows = if ends_grid(&line) { usize::MAX } else { matches!(line, Line::Row(..)).into() };
        self.add(line, &text, number, batch);
        if (1..=rows).contains(&self.stated_rows) {
            self.restack(self.notation, batch);
        }
        self.stated_rows = self.stated_rows.saturating_sub(rows);
    }

    fn restack(&mut self, notation: Notation, batch: &mut Batch) {
        self.finish(batch);
        self.stack = Stack::new(&notation);
    }

    fn add(&mut self, mut line: Line<'_>, text: &str, number: u64, batch: &mut Batch) {
        self.has_content |= !matches!(line, Line::Blank);
        if self.is_in_section(&line) {
            return batch.skipped_lines += 1;
        }
        if let Line::Variant(found) = &line
            && let Some(is_rule) = items::is_rule(found.text)
            && (is_rule || found.text == text.trim())
            && self.items.admits(found.text)
        {
            if self.items.is_empty() || !(is_rule || self.items.rules > 0) {
                self.finish(batch);
            }
            if self.items.is_empty() && self.is_settled && self.last_gap + 1 != number {
                self.items.owners += 2;
            }
            return self.items.add(found.text, (number, text));
        }
        let doubt = || Cause::LooseRule.in_part(text, text.trim());
        match line {
            Line::Comment | Line::Title if self.last_gap + 1 != number => {
                (self.last_gap, self.last_touch) = (number, number)
            }
            Line::Blank | Line::Comment | Line::Title | Line::Section(_) => self.last_gap = number,
            Line::Rule => {}
            _ if self.items.is_empty() => {}
            _ if self.items.rules < 2 => self.items.owners += 2,
            Line::Row(cells, _) => {
                (line, self.items) = (Line::Row(cells, Some(doubt())), Items::default())
            }
            _ => (line, self.items) = (Line::Bad(doubt()), Items::default()),
        }
        if ends_grid(&line)
            || (matches!(line, Line::Comment) && self.stack.has_rows() && batch.hides_puzzle(text))
            || !(self.items.is_empty() || matches!(line, Line::Comment | Line::Rule))
        {
            self.finish(batch);
        }
        let readable = batch.readable();
        match line {
            Line::Blank => {
                let ends_text = batch.habit.side == Side::Touching;
                batch.comments.extend(ends_text.then(|| (number, String::new())));
                return self.stack.pass(Gap::Blank);
            }
            Line::Rule => return self.stack.pass(Gap::Rule),
            Line::Section(name) if self.enter(&name.to_ascii_lowercase()) => {
                return batch.skipped_lines += 1;
            }
            Line::Title
                if self.lead.as_deref().is_some_and(|it| text.trim_start().starts_with(it)) =>
            {
                batch.refuse(Cause::Missing.on_line(number, text));
            }
            Line::Comment | Line::Section(_) | Line::Title => {
                self.stack.pass(Gap::Comment);
                return batch.skip((number, text));
            }
            Line::Bad(_) | Line::Row(_, Some(_)) if self.is_count(text) => {
                self.has_numbers |= !self.is_settled;
                // The number above a drawn grid is its title, and a size says nothing new.
                return batch
                    .skip((number, if text.trim().parse::<u32>().is_ok() { text } else { "" }));
            }
            Line::Row(cells, flaw) => {
                batch.comments.extend(split::remark(text).map(|it| (number, it.to_owned())));
                self.stack.push(number, cells, flaw.map(|it| it.locate(number, text)));
                return self.deliver(batch);
            }
            Line::Bad(flaw) => batch.refuse(flaw.locate(number, text)),
            Line::Spread(cells) => {
                let notation = &self.stack.notation;
                let position = cells.position(notation).map(|it| it.read_in(notation));
                batch.record(number..=number, position.map_err(|it| Fault::of_record(it, number)));
                batch.note(["", &format!(" {}", split::remark(text).unwrap_or_default())], None);
            }
            Line::Variant(found) => {
                runs::read_variant((number..=number, text), found, &self.notation, batch)
            }
            Line::Runs => {
                let has_answer =
                    runs::read((number, text), &self.stack.notation, self.has_solutions, batch);
                if !self.is_settled {
                    self.learn_from(text, has_answer);
                }
            }
        }
        if !self.is_settled && std::mem::take(&mut self.has_numbers) {
            // It was the count of the lines.
            batch.comments.retain(|comment| comment.1.parse::<u32>().is_err());
        }
        self.is_settled |= batch.readable() > readable;
    }

    /// Adds the grids that the stack has finished.
    fn deliver(&mut self, batch: &mut Batch) {
        for drawn in self.stack.drawn.drain(..) {
            let (first, last) = (drawn.rows[0].line, drawn.rows[drawn.rows.len() - 1].line);
            self.is_settled |= drawn.position.is_ok();
            batch.record(first..=last, drawn.position.map(|it| it.read_in(&self.stack.notation)));
            batch.caption(first);
        }
    }

    /// Takes the first line with a puzzle as a pattern for the others.
    fn learn_from(&mut self, line: &str, has_answer: bool) {
        let line = line.trim_start();
        let lead = run::find(line, &self.notation).next().map(|run| &line[..offset(line, run)]);
        let is_telling = |lead: &&str| lead.len() >= SHORTEST_LEAD && lead.contains([':', '=']);
        self.lead = lead.filter(is_telling).map(Arc::from);
        self.has_solutions |= has_answer;
    }

    /// Starts a section, and says whether it is one of an `.sdk` file.
    fn enter(&mut self, name: &str) -> bool {
        let is_other = OTHER_SECTIONS.contains(&name);
        self.has_sections |= !self.is_settled && (is_other || name == "puzzle");
        self.section_lines = if self.has_sections && is_other { self.notation.size() } else { 0 };
        self.has_sections
    }

    /// Whether `line` belongs to a section that is not the puzzle, which it then uses up.
    fn is_in_section(&mut self, line: &Line<'_>) -> bool {
        let used = match line {
            Line::Runs | Line::Spread(_) => self.notation.size(),
            Line::Row(..) | Line::Bad(_) => 1,
            _ => return false,
        };
        let left = self.section_lines.checked_sub(used);
        self.section_lines = left.unwrap_or(0);
        left.is_some()
    }

    /// Whether the line is the number of puzzles, which some files start with, or their size.
    fn is_count(&self, text: &str) -> bool {
        let size = self.notation.size();
        let words = words(text).flat_map(|word| word.split(['x', 'X', '×']));
        // A number with a leading zero is the start of a puzzle.
        let number = |word: &str| word.parse::<usize>().ok().filter(|it| it.to_string() == word);
        match words.take(3).map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[count]) if !self.is_settled => count < 100_000_000 && !self.stack.has_rows(),
            Some(&[count]) => self.has_numbers && count < 10_000,
            Some(&[a, b]) => (a, b) == (size, size) || a.checked_mul(b) == Some(size),
            _ => false,
        }
    }
}

fn ends_grid(line: &Line<'_>) -> bool {
    !matches!(line, Line::Blank | Line::Comment | Line::Rule | Line::Row(..))
}

/// Reads a line among the records of a table or of JSON if it is a puzzle with a note, and says so.
pub(super) fn read_noted((number, text): (u64, &str), batch: &mut Batch) -> bool {
    let notation = &{ batch.notation };
    let is_noted = text.len() > notation.cells()
        && run::find(text, notation).next().is_some_and(|run| run.len() < text.len())
        && variant::find(text, notation).is_none();
    if is_noted {
        let (stated, text) = sized::on_line(text, notation);
        runs::read((number, &text), stated.as_deref().unwrap_or(notation), false, batch);
    }
    is_noted
}
