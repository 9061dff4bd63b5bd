//! `ninefold learn`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use ninefold_course::{Exercise, Lesson, Request, Topic, data};

use super::flags::Seed;
use crate::shell::{Exit, Output, console, named_as};

const HOW_TO_ANSWER: &str = "\
Answer like r1c2=5 to place a digit, or r1c2,r1c3<>5 to remove one. You can also
give a digit to see only its places, or one of: hint, show, quit.";

/// Learn each technique and algorithm, and practise
///
/// There is a lesson on the rules, on every technique that `explain` can name, and on each way in
/// which a program can solve.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold learn                         List the lessons
  ninefold learn x-wing                  Read one
  ninefold learn --html course.html      The whole course, with pictures
  ninefold learn x-wing --practice       Find one yourself, and have it marked")]
pub(crate) struct Args {
    /// A lesson, a technique or a strategy [default: list the lessons]
    #[arg(value_name = "TOPIC")]
    words: Vec<String>,

    /// Get a position in which the technique is the next step, and have your answer marked
    #[arg(long, visible_alias = "practise")]
    practice: bool,

    #[command(flatten)]
    seed: Seed,

    /// Answer the exercise of this seed without a prompt: `r1c2=5`, `r1c2<>5`, `hint` or `show`
    #[arg(long, value_name = "TEXT", requires_all = ["practice", "seed"], conflicts_with = "html")]
    answer: Option<Request>,

    /// Write a page that works offline: the lesson, the exercises or, with no topic, the course
    #[arg(long, value_name = "FILE", value_parser = named_as("page", "html"))]
    html: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let topic = topic(&args.words)?;
    if args.practice {
        let example = "`ninefold learn x-wing --practice`";
        return practise(&args, &topic.with_context(|| format!("name a technique: {example}"))?);
    }
    let output = Output::open(args.html.as_deref(), &[])?;
    let is_colored = output.is_colored;
    match (topic, &args.html) {
        (None, None) => output.finish_with(Lesson::list(is_colored))?,
        (None, Some(_)) => output.finish_page(&data::course_page())?,
        (Some(topic), None) => output.finish_with(topic.lesson.text(is_colored))?,
        (Some(topic), Some(_)) => output.finish_page(&data::lesson_page(&topic))?,
    }
    Ok(Exit::Success)
}

/// The topic, which may have been typed as several words: `naked pair`.
fn topic(words: &[String]) -> anyhow::Result<Option<Topic>> {
    let name = words.join(" ");
    let unknown = |error| {
        let name = console::printable(&name);
        anyhow!("unknown topic '{name}': {error}. `ninefold learn` lists them all")
    };
    (!words.is_empty()).then(|| name.parse().map_err(unknown)).transpose()
}

fn practise(args: &Args, topic: &Topic) -> anyhow::Result<Exit> {
    ensure!(
        !topic.techniques().is_empty(),
        "only techniques have exercises, and '{}' is not one. Try `ninefold learn hidden-single \
         --practice`, or watch an algorithm with `ninefold trace`",
        topic.lesson.name
    );
    let (mut output, seed) = (Output::open(args.html.as_deref(), &[])?, args.seed.choose());
    if args.html.is_some() {
        return output.finish_page(&data::practice_page(topic, seed)).map(|()| Exit::Success);
    }
    let exercise = &topic.exercise(seed).expect("the topic has a technique");
    if let Some(request) = &args.answer {
        let (reply, is_over) = request.reply(exercise, output.is_colored);
        let is_wrong = matches!(request, Request::Mark(_)) && !is_over;
        return output
            .finish_with(reply)
            .map(|()| if is_wrong { Exit::Failure } else { Exit::Success });
    }
    output.stream.write_all(exercise.text(output.is_colored).as_bytes())?;
    if output.is_terminal && io::stdin().is_terminal() {
        converse(exercise, &mut output)?;
    } else {
        let example = if exercise.technique().is_single() { "r1c2=5" } else { "r1c2,r1c3<>5" };
        writeln!(output.stream, "\nTo have it marked, add:  --seed {seed} --answer '{example}'")?;
        writeln!(output.stream, "To see the answer, add:  --seed {seed} --answer show")?;
    }
    output.finish().map(|()| Exit::Success)
}

fn converse(exercise: &Exercise, output: &mut Output) -> io::Result<()> {
    let how = || (format!("{HOW_TO_ANSWER}\n"), false);
    let (mut reply, mut is_over) = how();
    while !is_over {
        write!(output.stream, "{reply}\n> ")?;
        output.stream.flush()?;
        let Some(line) = io::stdin().lines().next() else { return writeln!(output.stream) };
        let request = line?.parse::<Request>();
        (reply, is_over) =
            request.map_or_else(|_| how(), |it| it.reply(exercise, output.is_colored));
    }
    output.stream.write_all(reply.as_bytes())
}
