//! Strings that are already in memory, alone or in a column, with a puzzle or an answer in each.

use ninefold_core::{AnyGrid, GridRef, Shape, Symbols};

use crate::parse::{reply, sized, survey};
use crate::write::{Grids, Search};
use crate::{Cause, Chunk, Fault, Marks, Notation, Options, Position, Reader};

/// A puzzle that [`read_puzzle`] has read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    /// It is a board if it is not 9×9, or if its pencil marks are givens.
    pub grid: AnyGrid,
    /// The pencil marks of a 9×9 puzzle, whether or not they are givens.
    pub marks: Option<Box<Marks>>,
    /// The symbols that it came in.
    pub symbols: Symbols,
}

/// Reads strings as the fields of one column: each in any layout, and likeliest at one size.
impl Notation {
    /// How many strings [`Notation::settle`] looks at, at most.
    pub const SAMPLE: usize = survey::CLASSIC_RECORDS;

    /// Works out the size and the symbols from the first strings.
    pub fn settle(sample: &[String], options: &Options) -> Result<Notation, Fault> {
        Ok(survey::of_fields(&Notation::of(options)?, sample, false))
    }

    /// The puzzle in `text`, which may have a size and boxes of its own.
    #[inline]
    pub fn read(&self, text: &str) -> Result<Parsed, Fault> {
        let mut position = match self.plain(text.as_bytes()) {
            Some(position) => position,
            None => {
                let (stated, text) = sized::on_line(text, self);
                let notation = stated.as_deref().unwrap_or(self);
                let position = sized::read(&text, None, false, notation);
                position.map_err(|flaw| flaw.locate(1, &text))?.read_in(notation)
            }
        };
        if self.rules != 0 {
            position = position.ruled(self, None)?;
        }
        let symbols = position.own.as_deref().unwrap_or(self).symbols;
        Ok(Parsed { grid: position.grid, marks: position.marks, symbols })
    }

    /// `text`, which was read as `own`, once `puzzle` has become `new`. If there is a `change` of
    /// places, the grids that belong to the puzzle follow it. It is `None` if they cannot.
    pub fn rewrite(
        &self,
        (text, own): (&str, GridRef<'_>),
        (puzzle, new): (GridRef<'_>, GridRef<'_>),
        change: Option<&dyn Fn(GridRef<'_>) -> AnyGrid>,
    ) -> Option<String> {
        let mut search = Search::new((puzzle, Some(own.into())), self, change.is_some());
        let mut grids = Grids::of("", text.into(), false, &search);
        grids.insist_on(None, own)?;
        let change = |grid: GridRef<'_>| change.map_or_else(|| new.into(), |change| change(grid));
        (!grids.is_stale("", &mut search)).then(|| grids.rewrite(("", new), change, None))?
    }

    /// The answer to `puzzle` in a reply, unless that is empty: what the last `<answer>` tags hold, or
    /// else the last grid that it offers, but nothing in `<think>`. It may be wrong or partial.
    ///
    /// Of the options, it heeds the blank, the symbols and those for marking.
    #[inline]
    pub fn answer(&self, text: &str, puzzle: GridRef<'_>) -> Option<Result<AnyGrid, Fault>> {
        match reply::answer(text, false, Some(puzzle), self) {
            Err(Cause::Empty) => None,
            answer => Some(answer.map(Position::into_digits).map_err(Fault::from)),
        }
    }
}

/// Reads one puzzle in any layout, and of any size unless the options give one.
///
/// ```
/// use ninefold_formats::{Options, read_puzzle};
///
/// let puzzle = read_puzzle("[[0,3,0,2], [0,0,4,0], [0,1,0,0], [3,0,2,0]]", &Options::default())?;
/// assert_eq!(puzzle.grid.to_string(), ".3.2..4..1..3.2.");
/// # Ok::<(), ninefold_formats::Fault>(())
/// ```
///
/// # Errors
///
/// The text does not hold just one puzzle.
pub fn read_puzzle(text: &str, options: &Options) -> Result<Parsed, Fault> {
    let asked = Notation::of(options)?;
    if asked.plain_grid(text.as_bytes()).is_some() {
        return asked.read(text);
    }
    let record = || only_record(text, options);
    // A field may state the shape of the boxes.
    if let Some(parsed) = text.contains("box").then(record).flatten() {
        return Ok(parsed);
    }
    let notation = survey::of_fields(&asked, &[text], false).fixed();
    notation.read(text).or_else(|fault| record().ok_or(fault))
}

/// The puzzle of a JSON object, a table or a saved game, if there is just one.
fn only_record(text: &str, options: &Options) -> Option<Parsed> {
    let source = Some(text.as_bytes()).filter(|_| text.contains(['{', '\n', '|']))?;
    let mut reader = Reader::new(source, options.decoded());
    let (mut chunk, mut only) = (Chunk::default(), None);
    while reader.read(&mut chunk, text.len()).ok()? {
        for record in chunk.parse().records() {
            let grid = record.puzzle().ok().filter(|_| only.is_none())?.into();
            let marks = record.marks().copied().map(Box::new);
            only = Some(Parsed { grid, marks, symbols: *record.symbols() });
        }
    }
    only
}

/// Whether `text` is meant as a puzzle, even a damaged one, rather than as the name of a file.
pub fn resembles_puzzle(text: &str, options: &Options) -> bool {
    let notation = Notation::of(options).unwrap_or_default().with(Shape::CLASSIC, Symbols::USUAL);
    let is_line = Shape::of_cells(text.len()).is_some()
        && text.contains('.')
        && text.chars().all(|symbol| symbol == '.' || symbol.is_ascii_digit());
    is_line
        || crate::variant::find(text, &notation).is_some()
        || text.chars().filter(|&symbol| notation.is_cell(symbol)).count()
            >= notation.shortest_run()
        || read_puzzle(text, options).is_ok()
}
