//! Free text: a puzzle a line, and grids drawn over several, among titles and comments.

mod plain;
pub(super) mod runs;

use std::sync::Arc;

use crate::batch::Batch;
use crate::cause::Cause;
use crate::fault::{Fault, offset};
use crate::parse::line::{self, Line};
use crate::parse::notation::Notation;
use crate::parse::punctuation::{line_length, words};
use crate::parse::stack::{Gap, Stack};
use crate::parse::{field, run, sized};
use crate::variant;

/// The sections of an `.sdk` file that are not the puzzle. Each has one grid's worth of lines.
const OTHER_SECTIONS: [&str; 6] =
    ["state", "solution", "pencilmarks", "colours", "colors", "pencilmarkcolours"];

/// Less text than this before a puzzle may start a title by chance.
const SHORTEST_LEAD: usize = 8;

/// Works out what each line is, given those before it.
#[derive(Clone, Debug, Default)]
pub(super) struct Parser {
    notation: Notation,
    stack: Stack,
    /// Whether a puzzle has been read. What the source is like is known from then on.
    is_settled: bool,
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
    /// The latest comment, which is the note of a grid that is drawn just below it.
    caption: String,
    /// The latest comments, as far as they are the rows of a grid.
    commented: Vec<String>,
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
    }

    /// Whether no later line can depend on an earlier one, apart from what the first puzzle settled.
    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.is_settled
            && !self.has_sections
            && self.caption.is_empty()
            && self.stack.is_empty()
            && self.stated_rows == 0
    }

    pub(super) fn has_open_grid(&self) -> bool {
        self.stack.has_rows()
    }

    /// Whether a parser that was at rest `before` some lines is at rest again after this one.
    pub(super) fn rests_after(&self, line: &str, before: &[u8]) -> bool {
        let may_be_row = || memchr::memmem::find(before, sized::BOX.as_bytes()).is_some();
        match line::classify(&line::clean(line), &self.notation) {
            Line::Runs => true,
            line => ends_grid(&line) && !may_be_row(),
        }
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

    fn add(&mut self, line: Line<'_>, text: &str, number: u64, batch: &mut Batch) {
        self.has_content |= !matches!(line, Line::Blank);
        if !matches!(line, Line::Comment) {
            self.commented.clear();
        }
        let caption = if matches!(line, Line::Rule) {
            String::new()
        } else {
            std::mem::take(&mut self.caption)
        };
        if self.is_in_section(&line) {
            return batch.skip();
        }
        if ends_grid(&line) {
            self.finish(batch);
        }
        let readable = batch.readable();
        match line {
            Line::Blank => self.stack.pass(Gap::Blank),
            Line::Rule => self.stack.pass(Gap::Rule),
            Line::Comment => self.add_comment(text, number, batch),
            Line::Section(name) => {
                batch.skip();
                self.enter(&name.to_ascii_lowercase());
            }
            Line::Title
                if self.lead.as_deref().is_some_and(|it| text.trim_start().starts_with(it)) =>
            {
                batch.refuse(Cause::Missing.in_part(text, text.trim()).locate(number, text));
            }
            Line::Title => batch.skip(),
            Line::Bad(_) | Line::Row(_, Some(_)) if self.is_count(text) => {
                self.has_numbers |= !self.is_settled;
                batch.skip();
            }
            Line::Row(cells, flaw) => {
                self.stack.push(number, cells, flaw.map(|it| it.locate(number, text)), caption);
                self.deliver(batch);
            }
            Line::Bad(flaw) => batch.refuse(flaw.locate(number, text)),
            Line::Spread(cells) => {
                self.has_numbers &= self.is_settled;
                let position = cells.position(&self.stack.notation);
                batch.record(number..=number, position.map_err(|it| Fault::of_record(it, number)));
                batch.set_notation(self.stack.notation.own());
            }
            Line::Variant(found) => {
                runs::read_variant((number, text), found, &self.notation, batch)
            }
            Line::Runs => {
                let has_answer =
                    runs::read((number, text), &self.stack.notation, self.has_solutions, batch);
                if !self.is_settled {
                    self.learn_from(text, has_answer);
                }
            }
        }
        self.is_settled |= batch.readable() > readable;
    }

    /// Adds the grids that the stack has finished.
    fn deliver(&mut self, batch: &mut Batch) {
        for drawn in self.stack.drawn.drain(..) {
            self.is_settled |= drawn.position.is_ok();
            batch.record(drawn.lines(), drawn.position);
            batch.set_notation(self.stack.notation.own());
            let caption = drawn.rows[0].caption.as_str();
            batch.note(["", line::uncommented(caption)]);
        }
    }

    fn add_comment(&mut self, text: &str, number: u64, batch: &mut Batch) {
        text.clone_into(&mut self.caption);
        self.stack.pass(Gap::Comment);
        if let Line::Row(_, None) = line::classify(line::uncommented(text), &self.notation) {
            self.commented.push(line::uncommented(text).to_owned());
        }
        let rows =
            (self.commented.len() == self.notation.size()).then(|| self.commented.split_off(0));
        let is_drawn = rows.is_some_and(|rows| has_puzzle(&rows.join("\n"), &self.notation));
        if is_drawn || has_puzzle(line::uncommented(text), &self.notation) {
            self.finish(batch);
            batch.refuse(Cause::Commented.in_part(text, text.trim()).locate(number, text));
        } else {
            batch.skip();
        }
    }

    /// Takes the first line with a puzzle as a pattern for the others.
    fn learn_from(&mut self, line: &str, has_answer: bool) {
        let line = line.trim_start();
        let lead = run::find(line, &self.notation).next().map(|run| &line[..offset(line, run)]);
        let is_telling = |lead: &&str| lead.len() >= SHORTEST_LEAD && lead.contains([':', '=']);
        self.lead = lead.filter(is_telling).map(Arc::from);
        self.has_solutions |= has_answer;
        self.has_numbers = false;
    }

    fn enter(&mut self, name: &str) {
        let is_other = OTHER_SECTIONS.contains(&name);
        self.has_sections |= !self.is_settled && (is_other || name == "puzzle");
        self.section_lines = if self.has_sections && is_other { self.notation.size() } else { 0 };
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

/// Whether a comment holds a grid with blanks. A solution there is only a remark.
fn has_puzzle(comment: &str, notation: &Notation) -> bool {
    variant::find(comment, notation).is_some_and(|found| found.read(comment).is_ok())
        || comment.len() >= notation.cells()
            && field::parse_text(comment, notation)
                .map_or_else(|it| it == Cause::SeveralGrids, |it| !it.is_full())
}

/// Skips a comment among the records of a table or of JSON, unless it holds a puzzle.
pub(super) fn skip_comment((number, text): (u64, &str), notation: &Notation, batch: &mut Batch) {
    if has_puzzle(line::uncommented(text), notation) {
        batch.refuse(Cause::Commented.in_part(text, text.trim()).locate(number, text));
    } else {
        batch.skip();
    }
}
