//! What a learner types at an exercise, and what is said in return.

use std::str::FromStr;

use ninefold_core::{Digit, ParseError};
use ninefold_render::lessons::{incomplete, revealed};
use ninefold_render::steps::Text;

use crate::{Answer, Exercise, Judgement};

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

/// The reply to a [`Request`].
#[derive(Clone, Debug)]
pub struct Reply {
    /// What to show in a terminal.
    pub text: String,
    /// Whether it ends the exercise.
    pub is_last: bool,
}

impl FromStr for Request {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Request, ParseError> {
        let text = text.trim().to_lowercase();
        let digit = text.parse().ok().and_then(Digit::classic);
        Ok(match (text.as_str(), digit) {
            (_, Some(digit)) => Request::Places(digit),
            ("hint" | "h" | "?", _) => Request::Hint,
            ("show" | "s", _) => Request::Show,
            ("quit" | "q" | "exit", _) => Request::Quit,
            _ => Request::Mark(text.parse()?),
        })
    }
}

impl Request {
    /// The reply about `exercise`, with ANSI colours if `colored`.
    pub fn reply(&self, exercise: &Exercise, colored: bool) -> Reply {
        let style = Text::new().colored(colored);
        let (text, is_last) = match self {
            Request::Quit => (String::new(), true),
            Request::Hint => (style.paragraph(&exercise.hint()), false),
            Request::Places(digit) => (exercise.task().digit_text(*digit, colored), false),
            Request::Show => (revealed(exercise.instances(), style), true),
            Request::Mark(answer) => match exercise.judge(answer) {
                Judgement::Right(step) => (format!("Right.\n\n{}", style.step(step, None)), true),
                Judgement::Incomplete(more) => (incomplete(more), false),
                Judgement::Wrong(reason) => (style.paragraph(&format!("No. {reason}")), false),
            },
        };
        Reply { text, is_last }
    }
}
