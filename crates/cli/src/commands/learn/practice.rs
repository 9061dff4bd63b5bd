//! An exercise in the terminal: at a prompt, or with `--answer`.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::str::FromStr;

use ninefold_core::Digit;
use ninefold_render::lessons::{Answer, Exercise, ParseAnswerError, Verdict};
use ninefold_render::steps::{self, Text};

use crate::shell::{Exit, Output, console};

const HOW_TO_ANSWER: &str = "\
Answer like r1c2=5 to place a digit, or r1c2,r1c3<>5 to remove one. You can also
give a digit to see only its places, or one of: hint, show, quit.";

/// What the learner asks for.
#[derive(Clone, Debug)]
pub(super) enum Request {
    Mark(Answer),
    Places(Digit),
    Hint,
    Show,
    Quit,
}

impl FromStr for Request {
    type Err = ParseAnswerError;

    fn from_str(text: &str) -> Result<Request, ParseAnswerError> {
        let text = text.trim().to_lowercase();
        let digit = text.parse().ok().and_then(Digit::new);
        Ok(match (text.as_str(), digit) {
            (_, Some(digit)) => Request::Places(digit),
            ("hint" | "h" | "?", _) => Request::Hint,
            ("show" | "s", _) => Request::Show,
            ("quit" | "q" | "exit", _) => Request::Quit,
            _ => Request::Mark(text.parse()?),
        })
    }
}

pub(super) fn run(
    exercise: &Exercise,
    seed: u64,
    answer: Option<&Request>,
    mut output: Output,
) -> anyhow::Result<Exit> {
    let mut exit = Exit::Success;
    if let Some(request) = answer {
        let is_over = respond(exercise, request, &mut output)?.is_break();
        if matches!(request, Request::Mark(_)) && !is_over {
            exit = Exit::Failure;
        }
    } else {
        write!(output, "{}", exercise.text(output.is_colored()))?;
        if output.is_terminal() && io::stdin().is_terminal() {
            converse(exercise, &mut output)?;
        } else {
            let example = if exercise.technique().is_single() { "r1c2=5" } else { "r1c2,r1c3<>5" };
            writeln!(output, "\nTo have it marked, add:  --seed {seed} --answer '{example}'")?;
            writeln!(output, "To see the answer, add:  --seed {seed} --answer show")?;
        }
    }
    output.finish()?;
    Ok(exit)
}

fn converse(exercise: &Exercise, output: &mut Output) -> io::Result<()> {
    writeln!(output, "{HOW_TO_ANSWER}")?;
    loop {
        write!(output, "\n> ")?;
        output.flush()?;
        let mut line = String::new();
        if io::stdin().read_line(&mut line)? == 0 {
            return writeln!(output);
        }
        match line.parse() {
            Ok(request) if respond(exercise, &request, output)?.is_break() => return Ok(()),
            Ok(_) => {}
            Err(_) => writeln!(output, "{HOW_TO_ANSWER}")?,
        }
    }
}

/// Writes the reply to `request`, and breaks if that ends the exercise.
fn respond(
    exercise: &Exercise,
    request: &Request,
    output: &mut Output,
) -> io::Result<ControlFlow<()>> {
    let text = Text::new().colored(output.is_colored());
    let (reply, flow) = match request {
        Request::Quit => (String::new(), Break(())),
        Request::Hint => (text.paragraph(&exercise.hint()), Continue(())),
        Request::Places(digit) => (exercise.digit_text(*digit, output.is_colored()), Continue(())),
        Request::Show => (solution(exercise, text), Break(())),
        Request::Mark(answer) => match exercise.judge(answer) {
            Verdict::Right(step) => (format!("Right.\n\n{}", text.step(step, None)), Break(())),
            Verdict::Incomplete(more) => {
                let more = console::counted(more as u64, "more candidate");
                (format!("So far so good, but it removes {more}. Give them all.\n"), Continue(()))
            }
            Verdict::Wrong(reason) => (text.paragraph(&format!("No. {reason}")), Continue(())),
            _ => ("Not quite.\n".to_owned(), Continue(())),
        },
    };
    output.write_all(reply.as_bytes())?;
    Ok(flow)
}

/// The smallest instance in full, and what some others do.
fn solution(exercise: &Exercise, text: Text) -> String {
    const LISTED: usize = 8;
    let (first, others) = exercise.instances().split_first().expect("an exercise has an answer");
    let mut listed: Vec<String> = others.iter().take(LISTED).map(steps::notation).collect();
    if others.len() > LISTED {
        listed.push(format!("and {} more", others.len() - LISTED));
    }
    let also = text.paragraph(&format!("Also right: {}.", listed.join("; ")));
    text.step(first, None) + &if others.is_empty() { String::new() } else { format!("\n{also}") }
}
