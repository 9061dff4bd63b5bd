//! An exercise in the terminal: at a prompt, or with `--answer`.

use std::io::{self, IsTerminal, Write};

use ninefold_course::{Exercise, Request};

use crate::shell::{Exit, Output};

const HOW_TO_ANSWER: &str = "\
Answer like r1c2=5 to place a digit, or r1c2,r1c3<>5 to remove one. You can also
give a digit to see only its places, or one of: hint, show, quit.";

pub(super) fn run(
    exercise: &Exercise,
    seed: u64,
    answer: Option<&Request>,
    mut output: Output,
) -> anyhow::Result<Exit> {
    let mut exit = Exit::Success;
    if let Some(request) = answer {
        let is_over = respond(exercise, request, &mut output)?;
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
            Ok(request) if respond(exercise, &request, output)? => return Ok(()),
            Ok(_) => {}
            Err(_) => writeln!(output, "{HOW_TO_ANSWER}")?,
        }
    }
}

/// Writes the reply to `request`, and says whether that ends the exercise.
fn respond(exercise: &Exercise, request: &Request, output: &mut Output) -> io::Result<bool> {
    let (reply, is_last) = request.reply(exercise, output.is_colored());
    output.write_all(reply.as_bytes()).map(|()| is_last)
}
