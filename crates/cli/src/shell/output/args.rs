//! The flags that say where output goes, and what a file's name implies.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::stream::{Output, compression};
use crate::shell::{console, exit};

/// Endings that promise a format which some command lacks. The file is written all the same.
const MISLEADING: &[&str] = &["csv", "tsv", "json", "jsonl", "html", "pdf"];

/// Endings of binary files, which no program could open if they held text.
const REFUSED: &[&str] = &["npy", "xlsx", "zip", "xz", "parquet"];

#[derive(Debug, clap::Args)]
pub(crate) struct OutputArgs {
    /// Write to this file, which is replaced only when the run is complete; .gz and .zst compress
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub(crate) path: Option<PathBuf>,
}

impl OutputArgs {
    /// Opens the file or standard output, which must not be one of `inputs`.
    pub(crate) fn open(&self, inputs: &[PathBuf]) -> anyhow::Result<Output> {
        Output::open(self.path.as_deref(), inputs)
    }

    /// Whether the file's name ends in `.extension`, in any letter case, and before any `.gz`.
    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.path.as_deref().is_some_and(|path| ends_in(path, extension))
    }

    /// For when neither `-f` nor the file's ending has chosen a format. Warns if that ending
    /// promises one that the file will not have, and ends the process if that one is binary.
    pub(crate) fn warn_if_misnamed(&self, content: &str) {
        let among = |endings: &[&'static str]| {
            endings.iter().copied().find(|ending| self.has_extension(ending))
        };
        if let Some(ending) = among(REFUSED) {
            exit::abort(anyhow!(
                "this command cannot write a .{ending} file; choose another ending, or name a \
                 format with -f; --help lists them"
            ));
        }
        if let Some(ending) = among(MISLEADING) {
            console::warning(format_args!(
                "the .{ending} file will hold {content}; --help lists this command's formats"
            ));
        }
    }
}

/// Refuses a name for a page of HTML that promises a picture, or some binary file.
pub(crate) fn check_page_name(path: &Path) -> anyhow::Result<()> {
    match ["svg", "png"].iter().chain(REFUSED).find(|ending| ends_in(path, ending)) {
        Some(ending) => bail!("a page is HTML, and no .{ending} file; end its name in .html"),
        None => Ok(()),
    }
}

/// Parses the value of `--html`.
pub(crate) fn page_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| check_page_name(&path).map(|()| path))
}

/// Whether `path` ends in `.extension`, but for an ending that asks for compression.
fn ends_in(path: &Path, extension: &str) -> bool {
    let inner = if compression(path).is_some() { path.with_extension("") } else { path.to_owned() };
    inner.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The formats of commands that write prose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TextFormat {
    Text,
    Jsonl,
}

impl TextFormat {
    /// The format given with `-f`, or else the one that the name given with `-o` implies.
    pub(crate) fn choose(flag: Option<TextFormat>, output: &OutputArgs) -> TextFormat {
        match flag {
            Some(format) => format,
            None if output.has_extension("jsonl") => TextFormat::Jsonl,
            None => {
                output.warn_if_misnamed("plain text");
                TextFormat::Text
            }
        }
    }
}
