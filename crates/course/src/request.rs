//! What a learner types at an exercise, and what is said in return.

use ninefold_core::{Digit, ParseError};
use ninefold_logic::Step;

use ninefold_render::steps::notation;
use ninefold_render::terminal::{Pen, View, paragraph};

use crate::{Answer, Exercise};

/// What the learner asks for.
#[derive(Clone, Debug)]
pub enum Request {
    /// To have an answer marked.
    Mark(Answer),
    /// To see only the places for one digit.
    Places(Digit),
    /// To be told where to look.
    Hint,
    /// To see the answer.
    Show,
    /// To stop.
    Quit,
}

ninefold_core::impl_from_str!(Request, ParseError, |text| {
    let text = text.trim().to_lowercase();
    let digit = text.parse().ok().and_then(Digit::classic);
    Ok(match (text.as_str(), digit) {
        (_, Some(digit)) => Request::Places(digit),
        ("hint" | "h" | "?", _) => Request::Hint,
        ("show" | "s", _) => Request::Show,
        ("quit" | "q" | "exit", _) => Request::Quit,
        _ => Request::Mark(text.parse()?),
    })
});

impl Request {
    /// What to show about `exercise`, with ANSI colours if `colored`, and whether that ends it.
    pub fn reply(&self, exercise: &Exercise, colored: bool) -> (String, bool) {
        let pen = Pen { colored };
        match self {
            Request::Quit => (String::new(), true),
            Request::Show => (revealed(exercise.instances(), pen), true),
            Request::Places(it) => (pen.plain_grid(exercise.position(), View::Places(*it)), false),
            Request::Hint => (paragraph(&exercise.hint()), false),
            Request::Mark(answer) => match exercise.judge(answer) {
                Ok(step) => (format!("Right.\n\n{}", pen.step(step, None)), true),
                Err(advice) => (paragraph(&advice), false),
            },
        }
    }
}

/// The first of `instances` in full, and what some others do.
fn revealed(instances: &[Step], pen: Pen) -> String {
    const LISTED: usize = 8;
    let (first, others) = instances.split_first().expect("an exercise has an answer");
    let mut listed: Vec<String> = others.iter().take(LISTED).map(notation).collect();
    if others.len() > LISTED {
        listed.push(format!("and {} more", others.len() - LISTED));
    }
    let also = paragraph(&format!("Also right: {}.", listed.join("; ")));
    pen.step(first, None) + &if others.is_empty() { String::new() } else { format!("\n{also}") }
}
