//! The requests that have one answer, and the operation behind each.

use std::num::NonZeroU64;

use ninefold_core::Shape;
use ninefold_course::{Topic, data};
use ninefold_logic::Technique;
use ninefold_operations::trace::Trace;
use ninefold_operations::{Rate, Strategy};
use ninefold_render::trace::Recording;
use ninefold_render::walkthrough::Walkthrough;
use ninefold_render::{arguments, figure, geometry};
use serde::Deserialize;
use serde_json::{Value, json, to_string};

use crate::Result;
use crate::play::Game;
use crate::puzzle::Puzzle;
use crate::wish::Wish;

#[derive(Debug, Deserialize)]
#[serde(tag = "call", rename_all = "lowercase")]
pub(crate) enum Call {
    Catalogue,
    Read { text: String },
    Geometry { puzzle: Puzzle },
    Arguments { puzzle: Puzzle },
    Picture { puzzle: Puzzle },
    Judge { puzzle: Puzzle },
    Rate { puzzle: Puzzle, nested: bool },
    Hardest { puzzle: Puzzle },
    Suspects { puzzle: Puzzle },
    Offers(Wish),
    Generate(Wish),
    Clashes { puzzle: Puzzle },
    Candidates { puzzle: Puzzle },
    Review(Game),
    Explain { puzzle: Puzzle },
    Trace { puzzle: Puzzle, strategies: Vec<String>, limit: NonZeroU64 },
    Contents,
    Lesson { topic: String },
    Practice { topic: String, seed: u64 },
}

impl Call {
    /// The answer as JSON.
    pub(crate) fn answer(self) -> Result<String> {
        Ok(match self {
            Call::Catalogue => to_string(&catalogue()),
            Call::Read { text } => to_string(&Puzzle::read(&text)?),
            Call::Geometry { puzzle } => {
                to_string(&geometry(puzzle.board()?.rules(), &puzzle.symbols()?))
            }
            Call::Arguments { puzzle } => {
                to_string(&arguments(&puzzle.board()?, &puzzle.symbols()?))
            }
            Call::Picture { puzzle } => {
                to_string(&figure::svg(puzzle.grid()?.as_ref(), &puzzle.symbols()?))
            }
            Call::Judge { puzzle } => to_string(&puzzle.judge()?),
            Call::Rate { puzzle, nested } => to_string(&puzzle.rate(rate(nested))?),
            Call::Hardest { puzzle } => {
                to_string(&puzzle.position()?.hardest_step(Technique::Contradiction).map(named))
            }
            Call::Suspects { puzzle } => to_string(&puzzle.suspects()?),
            Call::Offers(wish) => to_string(&wish.offers()?),
            Call::Generate(wish) => to_string(&wish.generate()?),
            Call::Clashes { puzzle } => to_string(&puzzle.clashes()?),
            Call::Candidates { puzzle } => to_string(&puzzle.candidates()?),
            Call::Review(game) => to_string(&game.review()?),
            Call::Explain { puzzle } => {
                let position = puzzle.position()?;
                let steps: Vec<_> = position.explain().collect();
                to_string(&Walkthrough::new("", &position, &steps))
            }
            Call::Trace { puzzle, strategies, limit } => {
                let record = |name: &String| {
                    let mut trace = Trace::new(name.parse::<Strategy>()?, &puzzle.grid()?)?;
                    (trace.symbols, trace.max_solutions) = (puzzle.symbols()?, limit);
                    Ok(Recording::new(&trace))
                };
                to_string(&strategies.iter().map(record).collect::<Result<Vec<_>>>()?)
            }
            Call::Contents => to_string(&data::contents()),
            Call::Lesson { topic } => to_string(&topic.parse().ok().as_ref().map(data::lesson)),
            Call::Practice { topic, seed } => {
                to_string(&topic.parse().ok().map(|topic: Topic| data::practice(&topic, seed)))
            }
        }?)
    }
}

pub(crate) fn rate(nested: bool) -> Rate {
    if nested { Rate::new() } else { Rate::new().with_max_work(0) }
}

pub(crate) fn named(technique: Technique) -> Value {
    json!({ "name": technique.name(), "title": technique.title() })
}

fn catalogue() -> Value {
    let shapes = Shape::SIZES.iter().flat_map(|&size| Shape::of_size(size));
    let strategy = |it: Strategy| json!({ "name": it.name(), "title": it.about().title, "aliases": it.about().aliases });
    json!({
        "boxes": Vec::from_iter(shapes.map(|shape| [shape.box_rows(), shape.box_columns()])),
        "rules": ["killer", "jigsaw", "diagonal", "windoku", "anti-knight", "anti-king"],
        "strategies": Vec::from_iter(Strategy::traceable().map(strategy)),
    })
}
