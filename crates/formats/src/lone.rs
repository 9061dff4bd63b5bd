//! One puzzle, or one answer, from a string.

use ninefold_core::{AnyGrid, GridRef, Shape, Symbols};

use crate::fault::Fault;
use crate::options::Options;
use crate::parse::notation::Notation;
use crate::parse::position::Marks;
use crate::parse::{reply, sized, survey};
use crate::read::{Chunk, Reader};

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

impl Parsed {
    /// The puzzle in `text`, in `notation` or else at a size of its own.
    #[inline]
    pub(crate) fn of(text: &str, notation: &Notation) -> Result<Parsed, Fault> {
        let mut position = match notation.plain(text.as_bytes()) {
            Some(position) => position,
            None => {
                let (stated, text) = sized::on_line(text, notation);
                let notation = stated.as_deref().unwrap_or(notation);
                let position = sized::read(&text, None, false, notation);
                position.map_err(|flaw| flaw.locate(1, &text))?.read_in(notation)
            }
        };
        if notation.rules != 0 {
            position = position.ruled(notation, None)?;
        }
        let symbols = position.own.as_deref().unwrap_or(notation).symbols;
        Ok(Parsed { grid: position.grid, marks: position.marks, symbols })
    }
}

/// Reads one puzzle in any layout, and of any size unless the options give one.
///
/// ```
/// use ninefold_formats::{Options, read_puzzle};
///
/// let puzzle = read_puzzle("[[0,3,0,2], [0,0,4,0], [0,1,0,0], [3,0,2,0]]", &Options::new())?;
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
        return Parsed::of(text, &asked);
    }
    let record = || only_record(text, options);
    // A field may state the shape of the boxes.
    if let Some(parsed) = text.contains("box").then(record).flatten() {
        return Ok(parsed);
    }
    Parsed::of(text, &survey::of_fields(&asked, &[text], false).fixed())
        .or_else(|it| record().ok_or(it))
}

/// The puzzle of a JSON object, a table or a saved game, if there is just one.
fn only_record(text: &str, options: &Options) -> Option<Parsed> {
    let source = Some(text.as_bytes()).filter(|_| text.contains(['{', '\n', '|']))?;
    let mut reader = Reader::new(source, options.decoded());
    let (mut chunk, mut only) = (Chunk::new(), None);
    while reader.read(&mut chunk, text.len()).ok()? {
        for record in chunk.parse().records() {
            let (grid, marks) =
                (record.puzzle().ok()?.into(), record.marks().copied().map(Box::new));
            only.replace(Parsed { grid, marks, symbols: *record.symbols() })
                .is_none()
                .then_some(())?;
        }
    }
    only
}

/// Reads the answer to `puzzle` in a reply: what the last `<answer>` tags hold, or else the last
/// grid that it offers, but nothing in `<think>`. It may be wrong or partial.
///
/// Of the options, it heeds the blank, the symbols and those for marking.
///
/// # Errors
///
/// There is no such grid.
pub fn read_answer(reply: &str, puzzle: GridRef<'_>, options: &Options) -> Result<AnyGrid, Fault> {
    let notation = Notation::of(options)?;
    let notation = notation.with(puzzle.shape(), notation.symbols);
    Ok(reply::answer(reply, false, Some(puzzle), &notation)?.into_digits())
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
