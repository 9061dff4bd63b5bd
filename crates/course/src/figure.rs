//! The figures that a lesson can ask for. The engine produces each when the lesson is shown.

use std::iter;
use std::str::FromStr;

use ninefold_core::search::Need;
use ninefold_core::{Board, Digit, Limits, Shape, Symbols, UnitKind};
use ninefold_logic::{Cells, Pattern, Step, Technique};
use ninefold_render::steps::Account;
use ninefold_render::terminal::{self, FAINT, INDENT, Pen, View, wrap};
use ninefold_render::{geometry, walkthrough};
use serde_json::{Value, json};

use crate::dance::Dance;
use crate::film::Film;
use crate::positions::{self, Exhibit};
use crate::{arcs, costs, learning, markdown, models};

/// One disguise in 18 suits a fish, unless it runs both ways and is always reported in columns.
const DISGUISES_TRIED: usize = 200;

/// A stretch of a lesson's body: some prose, or a figure.
pub(crate) enum Part {
    /// A step on the way to solving a puzzle.
    Example(Board, Box<Step>),
    Film(Film),
    Dance(Dance),
    /// Prose, in which a link to `NAME.md` leads to that lesson, or a table with computed numbers.
    Markdown(String),
}

impl Part {
    /// The figure for the address of a Markdown image. `docs/teaching.md` lists the kinds.
    pub(crate) fn figure(address: &str) -> Option<Part> {
        let (kind, argument) = address.split_once(':')?;
        let (first, second) = argument.split_once('/').unwrap_or((argument, "1"));
        Some(match kind {
            "example" => example(first.parse().ok()?, second)?,
            "peers" => Part::Film(Film::peers(first.parse().ok()?)),
            "search" => Part::Film(Film::search(first.parse().ok()?, second.parse().ok()?)?),
            "learning" => Part::Film(learning::film(first.parse().ok()?, second.parse().ok()?)?),
            "marks" => Part::Film(Film::new(first.parse().ok()?, true)),
            "arcs" => Part::Film(arcs::film(first.parse().ok()?)),
            "matrix" | "links" => Part::Dance(Dance::new(kind == "links")),
            "nodes" => Part::Markdown(costs::table(&list(first)?, Limits::UNIQUE)),
            "first-nodes" => Part::Markdown(costs::table(&list(first)?, Limits::FIRST)),
            "growth" => Part::Markdown(costs::growth(&list(first)?)),
            "domains" => Part::Markdown(models::domains(&first.parse().ok()?)),
            "options" => Part::Markdown(models::options(&first.parse().ok()?)?),
            "columns" => Part::Markdown(models::columns(&list(first)?)?),
            "spaces" => Part::Markdown(models::spaces()),
            "encodings" => {
                Part::Markdown(models::encodings(list(first)?.into_iter().flat_map(Shape::of_size)))
            }
            "planes" => Part::Markdown(models::planes()),
            _ => return None,
        })
    }

    /// The part for a terminal.
    pub(crate) fn text(&self, pen: Pen) -> String {
        match self {
            Part::Example(_, step) => example_text(step, pen),
            Part::Film(film) => film.text(pen),
            Part::Dance(dance) => dance.text(pen),
            Part::Markdown(text) => markdown::blocks(text, pen).join("\n"),
        }
    }

    /// The data from which `lesson.js` draws it. Markdown needs none.
    pub(crate) fn widget(&self) -> Value {
        match self {
            Part::Example(puzzle, step) => {
                let account = Account::new(step);
                let mut widget = walkthrough::frame(puzzle, &account);
                if step.technique().is_single() {
                    // The lessons on singles teach how to find them without pencil marks.
                    widget["state"]["candidates"] = vec![0; puzzle.values().len()].into();
                }
                widget["kind"] = "example".into();
                widget["geometry"] = geometry(puzzle.rules(), &Symbols::USUAL);
                widget["digit"] = only_digit(&account).map(Digit::get).into();
                widget
            }
            Part::Film(film) => film.widget(),
            Part::Dance(dance) => {
                json!({ "kind": "dance", "dance": dance, "linked": dance.is_linked })
            }
            Part::Markdown(_) => Value::Null,
        }
    }
}

/// How to read a figure in a terminal.
pub(crate) fn key(text: &str, pen: Pen) -> String {
    wrap(&pen.paint(text, FAINT), INDENT, INDENT)
}

fn list<T: FromStr>(items: &str) -> Option<Vec<T>> {
    items.split(',').map(|item| item.parse().ok()).collect()
}

/// The first stored step of this form. The early lessons speak of 5s, and of fish in rows, so their
/// examples are disguised to agree.
fn example(technique: Technique, form: &str) -> Option<Part> {
    let stored = positions::nth(technique, positions::forms(technique).position(|it| it == form)?);
    let worked = |exhibit: Exhibit| Some((exhibit.puzzle, exhibit.position.find(technique)?));
    let agrees = |(_, step): &(Board, Step)| {
        let is_five = Account::new(step).picture.marks.keys().all(|mark| mark.digit.get() == 5);
        match step.pattern() {
            Pattern::Fish { base, .. } => is_five && base[0].kind() == UnitKind::Row,
            _ => is_five || !matches!(technique, Technique::HiddenSingle | Technique::Skyscraper),
        }
    };
    let tried = iter::once(stored.clone()).chain(stored.disguises(0)).take(DISGUISES_TRIED);
    let (puzzle, step) =
        tried.filter_map(worked).find(agrees).or_else(|| worked(stored.clone()))?;
    Some(Part::Example(puzzle, Box::new(step)))
}

/// The digit of a step that is about one digit only, and is clearest with the others out of sight.
fn only_digit(account: &Account) -> Option<Digit> {
    let (technique, mut marks) = (account.step.technique(), account.picture.marks.keys());
    let needs_all = matches!(technique, Technique::Bug | Technique::Contradiction);
    let digit = marks.next().filter(|_| !needs_all && !technique.is_single())?.digit;
    marks.all(|mark| mark.digit == digit).then_some(digit)
}

/// The plainest grid that shows `step`, and its reason.
fn example_text(step: &Step, pen: Pen) -> String {
    let (account, position) = (Account::new(step), step.position());
    let placed = |rest| (View::Digits, format!("= is the new digit{rest}."));
    let (view, words) = match (step.technique(), only_digit(&account)) {
        (Technique::NakedSingle, _) => {
            placed("; * is its row, column and box, which hold the rest")
        }
        (Technique::LastValue, _) => placed(""),
        (Technique::HiddenSingle, _) => placed("; * shuts it out of other cells"),
        (_, Some(it)) => {
            (View::Places(it), format!("Only the places for {it}. * is the pattern; - is removed."))
        }
        _ => {
            (View::Marks, "The pencil marks. * is the pattern; digits after - are removed.".into())
        }
    };
    let placed = Cells::from_iter(step.placement().map(|placed| placed.cell));
    let starred = match step.pattern() {
        &Pattern::Single(Need::Cell(cell)) => position.peers(cell),
        _ => account.cells - placed,
    };
    let words = format!("{words} {}", terminal::key(position.rules()).replace('\n', " "));
    let grid = pen.grid(position, view, starred, &account.picture);
    format!("{grid}{}\n{INDENT}{}", key(words.trim(), pen), pen.brief_step(step, None))
}
