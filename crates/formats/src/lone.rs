//! One puzzle, or one answer, from a string.

use ninefold_core::{AnyGrid, GridRef, Shape, Symbols};

use crate::fault::Fault;
use crate::options::{Encoding, Options};
use crate::parse::notation::Notation;
use crate::parse::position::{Marks, Position};
use crate::parse::survey::{self, Evidence};
use crate::parse::{field, reply};
use crate::read::{Chunk, Reader};

/// A puzzle that [`read_puzzle`] has read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    position: Position,
    symbols: Symbols,
}

impl Parsed {
    /// The puzzle. It is a board if it is not 9×9, or if its pencil marks are givens.
    pub fn grid(&self) -> GridRef<'_> {
        self.position.grid.as_ref()
    }

    /// The same, to keep.
    pub fn into_grid(self) -> AnyGrid {
        self.position.grid
    }

    /// The pencil marks of a 9×9 puzzle, whether or not they are givens.
    pub fn marks(&self) -> Option<&Marks> {
        self.position.marks.as_deref()
    }

    /// The symbols that it came in.
    pub fn symbols(&self) -> Symbols {
        self.symbols
    }
}

/// Reads one puzzle in any layout, and of any size unless the options give one.
///
/// ```
/// use ninefold_formats::{Options, read_puzzle};
///
/// let puzzle = read_puzzle("[[0,3,0,2], [0,0,4,0], [0,1,0,0], [3,0,2,0]]", &Options::new())?;
/// assert_eq!(puzzle.grid().to_string(), ".3.2..4..1..3.2.");
/// # Ok::<(), ninefold_formats::Fault>(())
/// ```
///
/// # Errors
///
/// The text does not hold just one puzzle.
pub fn read_puzzle(text: &str, options: &Options) -> Result<Parsed, Fault> {
    let mut notation = Notation::classic(options);
    let is_free = options.shape.is_none() && options.symbols.is_none();
    if let Some(grid) = notation.plain_grid(text.as_bytes()).filter(|_| is_free) {
        return Ok(Parsed { position: grid.into(), symbols: Symbols::USUAL });
    }
    let trial = |notation: &Notation, evidence: &mut Evidence| {
        let position = field::parse(text, notation);
        evidence.add(1, position.as_ref().map(|it| it.grid.as_ref()).map_err(|flaw| &flaw.cause));
    };
    notation = survey::settle(options, trial).map_err(|cause| Fault::of_record(cause, 1))?;
    match field::parse(text, &notation) {
        Ok(position) => Ok(Parsed { position, symbols: notation.symbols }),
        Err(flaw) => only_record(text, options).ok_or_else(|| flaw.locate(1, text)),
    }
}

/// The puzzle of a JSON object or a table, if there is just one.
fn only_record(text: &str, options: &Options) -> Option<Parsed> {
    let source = Some(text.as_bytes()).filter(|_| text.contains(['{', '\n']))?;
    let mut reader = Reader::new(source, options.clone().any_size().encoding(Encoding::default()));
    let (mut chunk, mut only) = (Chunk::new(), None);
    while reader.read(&mut chunk, text.len()).ok()? {
        let batch = chunk.parse();
        for record in batch.records() {
            let puzzle = record.puzzle().ok()?;
            let grid = puzzle.classic().map_or_else(|| puzzle.into(), AnyGrid::Classic);
            let position = Position { grid, marks: record.marks().copied().map(Box::new) };
            only.replace(Parsed { position, symbols: *record.symbols() }).is_none().then_some(())?;
        }
        batch.notices().iter().next().is_none().then_some(())?;
    }
    only
}

/// Reads the answer to `puzzle` in a reply: what the last `<answer>` tags hold, or else the last
/// whole grid. It is a board if the puzzle is, and may be wrong or partial.
///
/// Of the options, it heeds the blank and the symbols.
///
/// # Errors
///
/// There is no such grid.
pub fn read_answer(reply: &str, puzzle: GridRef<'_>, options: &Options) -> Result<AnyGrid, Fault> {
    let notation = Notation::new(puzzle.shape(), options.symbols.unwrap_or_default(), options);
    let answer = reply::answer(reply, Some(puzzle), &notation);
    let is_board = matches!(puzzle, GridRef::Board(_));
    answer.map(|answer| answer.into_digits(is_board)).map_err(|cause| Fault::of_record(cause, 1))
}

/// Whether `text` is meant as a puzzle, even a damaged one, rather than as the name of a file.
pub fn resembles_puzzle(text: &str, options: &Options) -> bool {
    let notation = Notation::classic(options);
    let is_line = Shape::of_cells(text.len()).is_some()
        && text.contains('.')
        && text.chars().all(|symbol| symbol == '.' || symbol.is_ascii_digit());
    is_line
        || text.chars().filter(|&symbol| notation.is_cell(symbol)).count()
            >= notation.shortest_run()
        || read_puzzle(text, options).is_ok()
}
