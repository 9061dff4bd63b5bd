//! The JSON of f-puzzles. Tools add keys to it, so one that is not known here is taken for a rule.

use ninefold_core::{Board, Candidates, Cell, Digit, Rule, RuleKind, Rules, RulesError, Shape};
use serde_json::{Map, Value};

use super::{Reading, Unreadable};
use crate::json::{member, value_length};

/// Keys that say nothing of the solution: of the puzzle, and of a cell.
const NO_RULES: &str = "size grid title author ruleset solution highlightConflicts disabledlogic \
                        truecandidatesoptions line circle rectangle text cage";
const NO_GIVENS: &str = "value given givenPencilMarks region c cArray highlight centerPencilMarks \
                         cornerPencilMarks candidates";

/// Whether `json` is an object with a size, and a grid whose cells are objects.
pub(crate) fn is_object(json: &str) -> bool {
    let has_cells =
        |grid: &str| grid.chars().filter(|it| !it.is_whitespace()).take(3).eq("[[{".chars());
    json.contains("\"size\"")
        && member(json, "size").and(member(json, "grid")).is_some_and(has_cells)
}

/// Such an object at the start of `text`.
pub(crate) fn object_in(text: &str) -> Option<&str> {
    let text = Some(text.trim_start()).filter(|text| text.starts_with('{'))?;
    Some(&text[..value_length(text.as_bytes(), true)?.ok()?]).filter(|json| is_object(json))
}

fn is_unset(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => value.is_null() || *value == false || *value == "",
    }
}

fn has_word(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

/// A whole number, which may be in a string.
fn number(value: &Value) -> Option<usize> {
    value.as_u64().or_else(|| value.as_str()?.trim().parse().ok())?.try_into().ok()
}

pub(super) fn read(json: &str) -> Reading {
    let puzzle: Map<String, Value> = serde_json::from_str(json).or(Err(NO_GRID))?;
    let usual = Shape::of_variant(puzzle.get("size").and_then(number).ok_or(NO_GRID)?)?;
    let side = |value| Value::as_array(value).filter(|items| items.len() == usual.size());
    let rows = puzzle.get("grid").and_then(side).ok_or(NO_GRID)?.iter().map(side);
    let cells =
        Vec::from_iter(rows.collect::<Option<Vec<_>>>().ok_or(NO_GRID)?.into_iter().flatten());

    let (mut shape, mut rules) = (usual, Vec::new());
    if cells.iter().any(|cell| cell.get("region").is_some()) {
        let (height, width) = (usual.box_rows(), usual.box_columns());
        let label = |cell: Cell| match cells[cell.index()].get("region") {
            Some(region) => number(region),
            None => Some(cell.row() / height * height + cell.column() / width),
        };
        let labels = Vec::from_iter(usual.all_cells().map(label));
        (shape, rules) = (usual.without_boxes(), Rule::regions(usual, &labels)?);
        rules.retain(|region| labels[region.cells[0].index()].is_some());
        // Cells in a region that is too small still differ, which a region here cannot say.
        if rules.len() * usual.size() != labels.iter().flatten().count() {
            return Err("a region of this puzzle has too few cells or too many".into());
        }
    }
    for (key, value) in puzzle.iter().filter(|it| !is_unset(it.1) && !has_word(NO_RULES, it.0)) {
        rules.extend(Key { name: key, shape }.rules(value)?);
    }
    let allowed = cells.iter().map(|cell| allowed(cell, shape)).collect::<Result<Vec<_>, _>>()?;
    Ok(Board::given(Rules::new(shape, rules)?, &allowed))
}

const NO_GRID: &str = "this is not an f-puzzles grid with a cell for each place";

/// The digits that the givens of a cell allow. What a player has entered is none.
fn allowed(cell: &Value, shape: Shape) -> Result<Candidates, Unreadable> {
    let mut members = cell.as_object().ok_or(NO_GRID)?.iter();
    if let Some((key, _)) = members.find(|it| !is_unset(it.1) && !has_word(NO_GIVENS, it.0)) {
        return Err(RulesError::unknown(key).into());
    }
    let (all, marks) = (Candidates::up_to(shape.size()), &cell["givenPencilMarks"]);
    let digit = |value| Digit::new(number(value)?.try_into().ok()?).filter(|&it| all.contains(it));
    let digits = match marks.as_array() {
        _ if cell["given"] == true && !is_unset(&cell["value"]) => {
            digit(&cell["value"]).map(Into::into)
        }
        _ if is_unset(marks) => Some(all),
        marks => marks.and_then(|marks| marks.iter().map(digit).collect()),
    };
    Ok(digits.ok_or("a given of this puzzle is not one of its digits")?)
}

/// A key of the puzzle, whose value is a flag or a list of entries.
struct Key<'a> {
    name: &'a str,
    shape: Shape,
}

impl Key<'_> {
    fn rules(&self, value: &Value) -> Result<Vec<Rule>, RulesError> {
        let entries = || value.as_array().ok_or_else(|| self.fault("is not a list"));
        let flag = |kind: RuleKind| match value.as_bool() {
            Some(_) => Ok(vec![kind.into()]),
            None => Err(self.fault("is neither true nor false")),
        };
        let each = |entry: &dyn Fn(&Value) -> Result<Vec<Rule>, RulesError>| {
            Ok(entries()?.iter().map(entry).collect::<Result<Vec<_>, _>>()?.concat())
        };
        match self.name {
            "diagonal+" => flag(RuleKind::RisingDiagonal),
            "diagonal-" => flag(RuleKind::FallingDiagonal),
            "antiknight" => flag(RuleKind::AntiKnight),
            "antiking" => flag(RuleKind::AntiKing),
            "extraregion" => self.extra_regions(entries()?),
            "killercage" => each(&|entry| self.cage(entry)),
            "thermometer" => each(&|entry| self.lines(RuleKind::Thermo, entry)),
            "arrow" => each(&|entry| self.arrows(entry)),
            "difference" | "ratio" | "xv" => each(&|entry| self.edge(entry)),
            _ => Err(RulesError::unknown(self.name)),
        }
    }

    fn fault(&self, why: &'static str) -> RulesError {
        RulesError::malformed(self.name, why)
    }

    /// The rule that differs from this key's by `what`.
    fn other(&self, what: impl std::fmt::Display) -> RulesError {
        RulesError::unknown(&format!("{} with {what}", self.name))
    }

    /// Unlike those of Interactive Sudoku Solver, these count in decimal: `R10C16`.
    fn cells(&self, list: &Value) -> Result<Vec<Cell>, RulesError> {
        let cell = |name: &Value| {
            let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
            let place = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
            self.shape.at(place(row)?, place(column)?)
        };
        let cells = list.as_array().and_then(|names| names.iter().map(cell).collect());
        cells.ok_or_else(|| self.fault("lists something that is not a cell of this board"))
    }

    /// A line of one cell is only a bulb or a circle.
    fn lines(&self, kind: RuleKind, entry: &Value) -> Result<Vec<Rule>, RulesError> {
        let lines = entry["lines"].as_array().ok_or_else(|| self.fault("has no lines"))?;
        let rules = lines.iter().map(|line| Ok(Rule::new(kind, self.cells(line)?)));
        rules.filter(|rule| !rule.as_ref().is_ok_and(|rule| rule.cells.len() < 2)).collect()
    }

    /// Windoku has no key of its own, and is drawn as these.
    fn extra_regions(&self, entries: &[Value]) -> Result<Vec<Rule>, RulesError> {
        let areas =
            entries.iter().map(|it| self.cells(&it["cells"])).collect::<Result<Vec<_>, _>>()?;
        let (houses, others): (_, Vec<_>) =
            areas.into_iter().partition(|it| it.len() == self.shape.size());
        let cages = others.into_iter().map(|cells| Rule::cage(0, cells));
        Ok(Rule::of_houses(self.shape, houses).into_iter().chain(cages).collect())
    }

    fn cage(&self, entry: &Value) -> Result<Vec<Rule>, RulesError> {
        let sum = if is_unset(&entry["value"]) { Some(0) } else { number(&entry["value"]) };
        let sum = sum.and_then(|sum| sum.try_into().ok());
        let sum = sum.ok_or_else(|| self.fault("has a value that is not a sum"))?;
        Ok(vec![Rule::cage(sum, self.cells(&entry["cells"])?)])
    }

    fn arrows(&self, entry: &Value) -> Result<Vec<Rule>, RulesError> {
        let (circle, arrows) = (self.cells(&entry["cells"])?, self.lines(RuleKind::Arrow, entry)?);
        if circle.len() > 1 {
            return Err(self.other("a circle of several cells"));
        } else if arrows.iter().any(|arrow| arrow.cells[..1] != circle) {
            return Err(self.fault("has a line that does not start at its circle"));
        }
        Ok(arrows)
    }

    fn edge(&self, entry: &Value) -> Result<Vec<Rule>, RulesError> {
        let value = Some(&entry["value"]).filter(|value| !is_unset(value));
        let text = value.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_uppercase));
        let kind = match (self.name, text.as_deref()) {
            ("difference", None | Some("1")) => RuleKind::WhiteDot,
            ("ratio", None | Some("2")) => RuleKind::BlackDot,
            ("xv", Some("X")) => RuleKind::X,
            ("xv", Some("V")) => RuleKind::V,
            (_, None) => return Ok(Vec::new()),
            (_, Some(other)) => return Err(self.other(format_args!("the value {other}"))),
        };
        Ok(vec![Rule::new(kind, self.cells(&entry["cells"])?)])
    }
}
