//! The figures that a lesson can ask for. The engine produces each when the lesson is shown.

use std::iter;
use std::str::FromStr;

use ninefold_core::{Board, Grid, Limits, Shape, UnitKind};
use ninefold_logic::{Pattern, Position, Step, Technique};
use ninefold_render::lessons::{Figure, Replay};
use ninefold_symmetry::Transform;

use crate::positions::{self, Exhibit};
use crate::{arcs, costs, dance, growth, learning, models, planes, replay};

/// One disguise in 18 suits a fish, unless it runs both ways and is always reported in columns.
const DISGUISES_TRIED: usize = 200;

/// The figure for the address of a Markdown image. `docs/teaching.md` lists the kinds.
pub(crate) fn at(address: &str) -> Option<Figure> {
    let (kind, argument) = address.split_once(':')?;
    Some(match kind {
        "example" => {
            let (name, form) = argument.split_once('/').unwrap_or((argument, "1"));
            let technique = name.parse().ok()?;
            let (puzzle, step) = example(technique, &exhibit(technique, form.parse().ok()?)?)?;
            Figure::Example((&puzzle).into(), Box::new(step))
        }
        "killer" => {
            let puzzle: Board = include_str!("../lessons/killer.txt").trim().parse().ok()?;
            let (technique, start) = (argument.parse().ok()?, Position::assume_unique(&puzzle));
            let step = start.explain().find(|step| step.technique() == technique)?;
            Figure::Example(puzzle, Box::new(step))
        }
        "peers" => {
            Figure::Peers(exhibit(Technique::HiddenSingle, 1)?.puzzle, argument.parse().ok()?)
        }
        "search" => {
            let (strategy, puzzle) = argument.split_once('/')?;
            Figure::Search(replay::record(strategy.parse().ok()?, puzzle.parse().ok()?)?)
        }
        "marks" => Figure::Search(Replay {
            puzzle: argument.parse().ok()?,
            has_marks: true,
            frames: Vec::new(),
        }),
        "arcs" => Figure::Search(arcs::record(argument.parse().ok()?)),
        "learning" => {
            let (strategy, puzzle) = argument.split_once('/')?;
            Figure::Search(learning::record(strategy.parse().ok()?, puzzle.parse().ok()?)?)
        }
        "matrix" => Figure::Matrix(dance::until_solved()),
        "links" => Figure::Links(dance::record()),
        "nodes" => Figure::Table(costs::table(&list(argument)?, Limits::UNIQUE)),
        "first-nodes" => Figure::Table(costs::table(&list(argument)?, Limits::FIRST)),
        "growth" => Figure::Table(growth::table(&list(argument)?)?),
        "domains" => Figure::Table(models::domains(&argument.parse().ok()?)),
        "options" => Figure::Table(models::options(&argument.parse().ok()?)?),
        "columns" => Figure::Table(models::columns(&list(argument)?)?),
        "spaces" => Figure::Table(models::spaces()),
        "encodings" => {
            let shapes = list(argument)?.into_iter().map(|size| Shape::of_size(size).ok());
            Figure::Table(models::encodings(&shapes.collect::<Option<Vec<_>>>()?))
        }
        "planes" => Figure::Table(planes::table()),
        _ => return None,
    })
}

fn list<T: FromStr>(items: &str) -> Option<Vec<T>> {
    items.split(',').map(|item| item.parse().ok()).collect()
}

fn exhibit(technique: Technique, form: u8) -> Option<Exhibit> {
    positions::stored(technique).find(|stored| stored.0 == form).map(|(_, exhibit)| exhibit)
}

/// The step in `stored`. The early lessons speak of 5s, and of fish in rows, so their examples are
/// disguised to agree.
fn example(technique: Technique, stored: &Exhibit) -> Option<(Grid, Step)> {
    let worked = |exhibit: &Exhibit| Some((exhibit.puzzle, exhibit.position.find(technique)?));
    let agrees = |(_, step): &(Grid, Step)| {
        let is_five = step.figure().marks.keys().all(|mark| mark.digit.get() == 5);
        match step.pattern() {
            Pattern::Fish { base, .. } => is_five && base[0].kind() == UnitKind::Row,
            Pattern::HiddenSingle(_) => is_five,
            _ => is_five || technique != Technique::Skyscraper,
        }
    };
    let disguises = Transform::random(&stored.puzzle, 0).map(|each| stored.disguised(&each));
    let tried = iter::once(stored.clone()).chain(disguises).take(DISGUISES_TRIED);
    tried.filter_map(|exhibit| worked(&exhibit)).find(agrees).or_else(|| worked(stored))
}
