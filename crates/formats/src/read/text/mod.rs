//! Free text: a puzzle a line, and grids drawn over several, among titles and comments.

mod line;
mod record;
mod row;
mod stack;

use ninefold_core::Grid;

use self::line::Line;
use self::stack::Stack;
use super::cells::{SHORTEST_RUN, Symbols};
use crate::Batch;

/// Sections of a saved game that are known not to be the puzzle, wherever they come.
const OTHER_SECTIONS: [&str; 4] = ["state", "solution", "pencilmarks", "colours"];

#[derive(Clone, Debug, Default)]
pub(super) struct Parser {
    symbols: Symbols,
    stack: Stack,
    /// Whether a puzzle has been read. What the source is like is known from then on.
    pub(super) is_settled: bool,
    /// Whether the first puzzle had its solution beside it.
    has_solutions: bool,
    section: Section,
    pub(super) has_content: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Section {
    /// The source has none, so a heading such as `[code]` or `[Easy]` is only a title.
    #[default]
    None,
    Puzzle,
    Other,
}

impl Parser {
    pub(super) fn new(symbols: Symbols) -> Parser {
        Parser { symbols, ..Parser::default() }
    }

    /// Parses whole lines, of which the first has the number `first`.
    pub(super) fn parse(&mut self, text: &str, first: u64, batch: &mut Batch) {
        let (mut rest, mut number) = (text, first);
        while !rest.is_empty() {
            let length = match self.plain_line(rest.as_bytes()) {
                Some((grid, length)) => {
                    batch.push(number, Ok(grid));
                    length
                }
                None => {
                    let length = line_length(rest.as_bytes());
                    self.parse_line(&rest[..length], number, batch);
                    length
                }
            };
            (rest, number) = (&rest[length..], number + 1);
        }
    }

    /// Ends any grid that is still open.
    pub(super) fn finish(&mut self, batch: &mut Batch) {
        self.stack.end(batch);
    }

    /// Whether no later line can depend on an earlier one, apart from what the first puzzle settled.
    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.is_settled && self.section == Section::None && self.stack.is_empty()
    }

    pub(super) fn has_open_grid(&self) -> bool {
        self.stack.has_rows()
    }

    /// Whether a parser that was at rest before some lines is at rest again after this one.
    pub(super) fn rests_after(&self, line: &str) -> bool {
        let line = line::clean(line);
        matches!(
            line::classify(&line, self.symbols),
            Line::Puzzles | Line::Spread(_) | Line::Title | Line::Bad(_)
        )
    }

    /// The fast path: a line that starts with a plain puzzle, and its length.
    #[inline]
    fn plain_line(&self, rest: &[u8]) -> Option<(Grid, usize)> {
        let (cells, after) = rest.split_at_checked(81).filter(|_| self.is_at_rest())?;
        let length = match after {
            [b'\n', ..] => 82,
            [b'\r', b'\n', ..] => 83,
            [b' ' | b'\t' | b':', ..] => 81 + line_length(after),
            _ => return None,
        };
        if length > 81 * record::TOO_MANY_PUZZLES {
            return None;
        }
        // After a full grid there may be the puzzle that it solves.
        let grid = self.symbols.plain(cells).filter(|grid| length < 120 || !grid.is_full())?;
        Some((grid, length))
    }

    fn parse_line(&mut self, text: &str, number: u64, batch: &mut Batch) {
        let text = line::clean(text);
        let line = line::classify(&text, self.symbols);
        self.has_content |= !matches!(line, Line::Blank | Line::Comment);
        let puzzles = batch.puzzles().len();
        match line {
            Line::Section(name) => {
                self.stack.end(batch);
                self.enter(&name.to_ascii_lowercase());
            }
            _ if self.section == Section::Other => {}
            Line::Bad(_) | Line::BadRow(_) if self.is_count(&text) => {}
            Line::Blank => self.stack.gap().add_blank(),
            Line::Comment => self.stack.gap().add_comment(),
            Line::Rule => self.stack.gap().add_rule(),
            Line::Hollow(symbol) => self.stack.gap().add_hollow(symbol),
            Line::Row(row) => self.stack.push(number, Ok(row), batch),
            Line::BadRow(flaw) => self.stack.push(number, Err(flaw.locate(number, &text)), batch),
            Line::Title => self.stack.end(batch),
            Line::Bad(flaw) => {
                self.stack.end(batch);
                batch.push(number, Err(flaw.locate(number, &text)));
            }
            Line::Spread(grid) => {
                self.stack.end(batch);
                batch.push(number, Ok(grid));
            }
            Line::Puzzles => {
                self.stack.end(batch);
                self.parse_puzzles(&text, number, batch);
            }
        }
        self.is_settled |= batch.puzzles().len() > puzzles;
    }

    fn parse_puzzles(&mut self, text: &str, number: u64, batch: &mut Batch) {
        for position in record::puzzles(text, self.symbols, self.has_solutions) {
            batch.push_position(number, position.map_err(|flaw| flaw.locate(number, text)));
        }
        if !self.is_settled {
            self.has_solutions |= record::has_solution(text, self.symbols);
        }
    }

    fn enter(&mut self, name: &str) {
        let has_sections = self.section != Section::None;
        if name.starts_with("puzzle") && (has_sections || (!self.is_settled && name == "puzzle")) {
            self.section = Section::Puzzle;
        } else if has_sections || (!self.is_settled && OTHER_SECTIONS.contains(&name)) {
            self.section = Section::Other;
        }
    }

    /// Whether the line is the number of puzzles, which some files start with.
    fn is_count(&self, text: &str) -> bool {
        let text = text.trim_matches([' ', '\t', ',', ';']);
        !self.is_settled
            && !self.stack.has_rows()
            && text.len() <= 8
            && text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

#[inline]
pub(super) fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr(b'\n', bytes).map_or(bytes.len(), |index| index + 1)
}

/// Whether `line` is one row of a drawn grid.
pub(super) fn is_row(line: &str, symbols: Symbols) -> bool {
    matches!(line::classify(&line::clean(line), symbols), Line::Row(_) | Line::Hollow(_))
}

/// Whether `line` is a comment, or the fence around a block of Markdown.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '%']) || (line.starts_with("```") && line.len() < SHORTEST_RUN)
}
