//! Boards in the notation of Interactive Sudoku Solver: `.Shape~4x4.Cage~3~R1C1~R1C2.~R4C4_2`.
//!
//! A line is a series of items. Each is a `.`, a name, and arguments that each start with `~`.

use std::fmt::{self, Write};

use crate::{Board, Candidates, Cell, Digit, Layout, Rule, RuleKind, Rules, RulesError, Shape};

impl Board {
    /// Whether `text` starts as the notation of Interactive Sudoku Solver does, and no plain line.
    pub fn looks_like_iss(text: &str) -> bool {
        let Some(items) = text.strip_prefix('.') else { return false };
        let first = items.trim_start_matches('.').as_bytes();
        let name = first.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        first.get(name) == Some(&b'~')
            || matches!(first, [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..] | [b'N', b'o', b'B', ..])
    }

    /// Reads the notation of Interactive Sudoku Solver. White space is ignored.
    ///
    /// # Errors
    ///
    /// It has a rule that we lack, or one that makes no sense.
    pub fn from_iss(text: &str) -> Result<Board, RulesError> {
        let text: String = text.split_whitespace().collect();
        let items = || text.split('.').filter(|item| !item.is_empty());
        let mut shape = shape(items().filter_map(|item| item.strip_prefix("Shape~")))?;
        let mut marks = vec![Candidates::up_to(shape.size()); shape.cells()];
        let mut rules = Vec::new();
        for item in items() {
            let (name, rest) = item.split_once('~').unwrap_or((item, ""));
            match name {
                "Shape" if !rest.is_empty() => {}
                "Shape" => return Err(RulesError::Size),
                "NoBoxes" if item == name => shape = shape.without_boxes(),
                "" | "Given" => {
                    rest.split('~').try_for_each(|one| given(one, shape, &mut marks))?
                }
                // An older form has the size first.
                "Jigsaw" if rest.matches('~').count() < 2 => {
                    let labels = rest.rsplit('~').next().unwrap_or(rest);
                    rules.extend(Rule::regions(shape, &Vec::from_iter(labels.chars()))?);
                }
                _ => read_rule(item, shape, &mut rules)?,
            }
            if rules.len() > Rules::MOST_CELLS {
                return Err(RulesError::TooMany);
            }
        }
        Ok(Board::given(Rules::new(shape, rules)?, &marks))
    }
}

fn shape<'a>(mut sizes: impl Iterator<Item = &'a str>) -> Result<Shape, RulesError> {
    let Some(size) = sizes.next() else { return Ok(Shape::CLASSIC) };
    if size.contains('~') {
        return Err(RulesError::unknown(&format!("Shape~{size}")));
    } else if sizes.any(|other| other != size) {
        return Err(RulesError::malformed("Shape", "is given twice"));
    }
    let side = size.split_once('x').filter(|(rows, columns)| rows == columns);
    Shape::of_variant(side.and_then(|(rows, _)| rows.parse().ok()).ok_or(RulesError::Size)?)
}

/// Rows and columns are one character each, so 10 is `a`.
fn cell(text: &str, shape: Shape) -> Result<Cell, RulesError> {
    let place = |byte: u8| (char::from(byte).to_digit(17)? as usize).checked_sub(1);
    let cell = match *text.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => place(row).zip(place(column)),
        _ => None,
    };
    let cell = cell.and_then(|(row, column)| shape.at(row, column));
    cell.ok_or_else(|| RulesError::malformed(&format!("'{text}'"), "is not a cell of this board"))
}

fn given(text: &str, shape: Shape, marks: &mut [Candidates]) -> Result<(), RulesError> {
    let (name, values) = text.split_once('_').unwrap_or((text, ""));
    let cell = cell(name, shape)?;
    let digit = |value: &str| Digit::new(value.parse().ok()?).filter(|d| d.index() < shape.size());
    let digits = values.split('_').map(digit).collect::<Option<Candidates>>();
    let fault = || RulesError::malformed(text, "does not give digits of this board");
    marks[cell.index()] &= digits.ok_or_else(fault)?;
    Ok(())
}

fn read_rule(item: &str, shape: Shape, rules: &mut Vec<Rule>) -> Result<(), RulesError> {
    let mut arguments = item.split('~');
    let name = arguments.next().unwrap_or(item);
    let is_it = |kind: &&RuleKind| match kind.layout() {
        Layout::Whole => kind.iss_name() == item,
        _ => kind.iss_name() == name && **kind != RuleKind::Region,
    };
    let Some(&kind) = RuleKind::ALL.iter().find(is_it) else {
        // A name that we know, with other arguments, is another rule.
        let is_known = RuleKind::ALL.iter().any(|kind| kind.iss_name().starts_with(name));
        return Err(RulesError::unknown(if is_known { item } else { name }));
    };
    if kind.layout() == Layout::Whole {
        rules.push(kind.into());
        return Ok(());
    }
    let sum =
        (kind == RuleKind::Cage).then(|| arguments.next()).flatten().filter(|s| !s.is_empty());
    let sum = sum.map_or(Ok(0), str::parse);
    let sum = sum.map_err(|_| RulesError::malformed(item, "does not start with a sum"))?;
    let mut cells = arguments.map(|text| cell(text, shape)).collect::<Result<Vec<_>, _>>()?;
    if kind.layout() != Layout::Edge {
        rules.push(Rule { kind, ..Rule::cage(sum, cells) });
        return Ok(());
    }
    // One item binds every two of its cells that share a side.
    cells.sort();
    cells.dedup();
    let before = rules.len();
    for (at, &first) in cells.iter().enumerate() {
        let neighbours = cells[at..].iter().filter(|other| first.touches(**other));
        rules.extend(neighbours.map(|&other| Rule::new(kind, [first, other])));
    }
    let fault = || RulesError::malformed(item, "has no two cells that share a side");
    if rules.len() > before { Ok(()) } else { Err(fault()) }
}

/// The notation stops at 16×16.
pub(crate) fn write(board: &Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (shape, named) = (board.shape(), board.rules().named());
    let digits = board.rules().digits();
    let mut givens = shape.all_cells().filter(|&cell| board.allowed(cell) != digits).peekable();
    if shape.size() != 9 || (board.rules().is_plain() && givens.peek().is_none()) {
        write!(f, ".Shape~{0}x{0}", shape.size())?;
    }
    let (regions, others) = named.split_at(named.partition_point(|r| r.kind == RuleKind::Region));
    if Shape::of_variant(shape.size()) != Ok(shape) || !shape.has_boxes() {
        f.write_str(".NoBoxes")?;
        let boxes = shape.boxes();
        write_jigsaws(f, shape, boxes.iter().map(Vec::as_slice).collect())?;
    }
    write_jigsaws(f, shape, regions.iter().map(|rule| &rule.cells[..]).collect())?;
    for rule in others {
        write!(f, ".{}", rule.kind.iss_name())?;
        if rule.kind == RuleKind::Cage {
            write!(f, "~{}", rule.sum.unwrap_or(0))?;
        }
        rule.cells.iter().try_for_each(|&cell| write_cell(f, cell))?;
    }
    if givens.peek().is_some() {
        f.write_char('.')?;
    }
    for cell in givens {
        // A cell that allows nothing is given two ways.
        let (allowed, two) = (board.allowed(cell), [1, 2].map(Candidates::of_value));
        for digits in if allowed.is_empty() { &two[..] } else { std::slice::from_ref(&allowed) } {
            write_cell(f, cell)?;
            digits.iter().try_for_each(|digit| write!(f, "_{digit}"))?;
        }
    }
    Ok(())
}

fn symbol(number: usize) -> char {
    char::from_digit(number as u32, 36).unwrap_or('?')
}

fn write_cell(f: &mut fmt::Formatter<'_>, cell: Cell) -> fmt::Result {
    write!(f, "~R{}C{}", symbol(cell.row() + 1), symbol(cell.column() + 1))
}

/// An item gives each cell one label, so regions that overlap take more than one.
fn write_jigsaws(f: &mut fmt::Formatter<'_>, shape: Shape, mut left: Vec<&[Cell]>) -> fmt::Result {
    while !left.is_empty() {
        let (mut owners, mut seen) = (vec![None; shape.cells()], Vec::new());
        left.retain(|cells| {
            let is_free = cells.iter().all(|cell| owners[cell.index()].is_none());
            cells.iter().filter(|_| is_free).for_each(|cell| owners[cell.index()] = Some(cells[0]));
            !is_free
        });
        f.write_str(".Jigsaw~")?;
        for owner in owners {
            seen.extend((!seen.contains(&owner)).then_some(owner));
            f.write_char(symbol(seen.iter().take_while(|&&other| other != owner).count()))?;
        }
    }
    Ok(())
}
