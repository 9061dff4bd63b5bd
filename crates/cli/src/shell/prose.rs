//! What the commands share that tell of each puzzle in words, in JSON Lines or on a page.

use std::path::{Path, PathBuf};

use ninefold_formats::{Encoder, Format};
use ninefold_render::terminal::Pen;
use serde_json::Value;

use super::{Destination, Exit, InputArgs, Output, OutputArgs, Policy, Reply, Run, exit};

/// A 9×9 puzzle takes about 50 kB of a page.
pub(crate) const MOST_PUZZLES_ON_A_PAGE: usize = 200;

const POLICY: Policy = Policy { uses_marks: true, ..Policy::PUZZLES };

#[derive(Debug, clap::Args)]
pub(crate) struct ProseArgs {
    #[command(flatten)]
    pub(crate) input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// The output format [default: by the ending of -o, else text]
    #[arg(short, long)]
    format: Option<ProseFormat>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum ProseFormat {
    #[default]
    Text,
    Jsonl,
}

/// How an output is written.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) is_json: bool,
    pub(crate) pen: Pen,
    /// Whether each object says which file it is about.
    pub(crate) names_files: bool,
}

impl ProseArgs {
    /// The run whose replies print, and how they are to. The output must not be `other_input`.
    pub(crate) fn run(&self, other_input: Option<PathBuf>) -> anyhow::Result<(Run, Style)> {
        let is_json = self.output.format(self.format) == ProseFormat::Jsonl;
        let output =
            self.output.open(&[self.input.paths(), Vec::from_iter(other_input)].concat())?;
        let pen = Pen { colored: output.is_colored };
        let text = Destination::new(output, Encoder::new(Format::Line, &[]));
        let style = Style { is_json, pen, names_files: self.input.are_several() };
        Ok((Run::new(&self.input, vec![text], POLICY), style))
    }

    /// Writes the page that `draw` makes of each puzzle's `part`. An error there ends the process.
    pub(crate) fn write_page<T: Send>(
        &self,
        path: &Path,
        mut part: impl FnMut(&mut Reply) -> anyhow::Result<Option<T>> + Send,
        draw: impl FnOnce(&[T]) -> String,
    ) -> anyhow::Result<Exit> {
        let (output, mut parts) = (Output::open(Some(path), &self.input.paths())?, Vec::new());
        let add =
            |reply: &mut Reply| parts.extend(part(reply).unwrap_or_else(|it| exit::abort(it)));
        let exit = Run::new(&self.input, Vec::new(), POLICY).in_turn(add)?.exit();
        if parts.is_empty() {
            return output.finish_empty(exit);
        }
        output.finish_page(&draw(&parts)).map(|()| exit)
    }
}

impl Style {
    /// What stands over the text about a record.
    pub(crate) fn heading(self, reply: &Reply) -> String {
        let gap = if reply.work.ordinal == 0 { "" } else { "\n" };
        if self.is_json { String::new() } else { format!("{gap}# {}\n", place(reply)) }
    }

    /// The record's `id`, and perhaps its file, as members of an object, each after a comma.
    pub(crate) fn whose(self, reply: &Reply) -> String {
        let file = self.names_files.then(|| serde_json::json!(**reply.work.source).to_string());
        let members = [("id", reply.record.json("id")), ("file", file)].into_iter();
        members.filter_map(|(key, value)| Some(format!(",\"{key}\":{}", value?))).collect()
    }

    /// A line for each of the `objects`, which says whose it is.
    pub(crate) fn lines(self, reply: &Reply, objects: impl Iterator<Item = Value>) -> String {
        let (whose, texts) = (self.whose(reply), objects.flat_map(|it| serde_json::to_string(&it)));
        texts.map(|json| format!("{}{whose}}}\n", &json[..json.len() - 1])).collect()
    }
}

/// Where a record stands, as in `puzzles.txt:3`.
pub(crate) fn place(reply: &Reply) -> String {
    format!("{}:{}", reply.work.source, reply.record.line())
}
