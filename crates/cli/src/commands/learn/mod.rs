//! `ninefold learn`

mod practice;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use ninefold_course::{Lesson, Request, Topic, data};

use super::seed::Seed;
use crate::shell::{Exit, Output, console, page_parser};

const EXAMPLES: &str = "\
Examples:
  ninefold learn                         List the lessons
  ninefold learn x-wing                  Read one
  ninefold learn --html course.html      The whole course, with pictures
  ninefold learn x-wing --practice       Find one yourself, and have it marked";

/// Learn each technique and algorithm, and practise
///
/// There is a lesson on the rules, on every technique that `explain` can name, and on each way in
/// which a program can solve.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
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
    #[arg(long, value_name = "FILE", value_parser = page_parser())]
    html: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let topic = topic(&args.words)?;
    if args.practice {
        let example = "`ninefold learn x-wing --practice`";
        return practise(args, &topic.with_context(|| format!("name a technique: {example}"))?);
    }
    let output = Output::open(args.html.as_deref(), &[])?;
    let text = match (topic, &args.html) {
        (None, None) => Lesson::list(output.is_colored()),
        (None, Some(_)) => data::course_page(),
        (Some(topic), None) => topic.lesson().text(output.is_colored()),
        (Some(topic), Some(_)) => data::lesson_page(&topic),
    };
    write(args, output, &text)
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
        topic.lesson().name()
    );
    let output = Output::open(args.html.as_deref(), &[])?;
    let seed = args.seed.choose();
    if args.html.is_some() {
        return write(args, output, &data::practice_page(topic, seed));
    }
    let exercise = topic.exercise(seed).expect("the topic has a technique");
    practice::run(&exercise, seed, args.answer.as_ref(), output)
}

fn write(args: &Args, mut output: Output, text: &str) -> anyhow::Result<Exit> {
    output.write_all(text.as_bytes())?;
    output.finish()?;
    args.html.as_deref().inspect(|page| console::wrote_page(page));
    Ok(Exit::Success)
}
