//! Where results go, and what a file's name implies of their format.

mod replacement;
mod rows;
mod stream;

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};

pub(super) use self::replacement::Replacement;
pub(crate) use self::rows::{Destination, RowArgs};
pub(crate) use self::stream::Output;
use self::stream::compression;
use crate::shell::exit;

/// The endings of files' names, and the format that each promises. A file has that, or is not
/// written, so an ending is here even if no command writes its format.
const ENDINGS: &[(&str, &[&str])] = &[
    (PLAIN, &["txt", "sdm"]),
    ("csv", &["csv"]),
    ("jsonl", &["jsonl", "ndjson"]),
    ("parquet", &["parquet", "pq"]),
    ("json", &["json"]),
    ("dimacs", &["cnf", "dimacs"]),
    ("html", &["html", "htm"]),
    ("pdf", &["pdf"]),
    ("svg", &["svg"]),
    ("other text", &["tsv", "xml", "yaml", "yml"]),
    (
        "other table",
        &["arrow", "avro", "db", "feather", "ipc", "ods", "orc", "sqlite", "xls", "xlsx"],
    ),
    ("array", &["h5", "hdf5", "npy", "npz", "pickle", "pkl", "pt", "safetensors"]),
    ("picture", &["doc", "docx", "gif", "jpeg", "jpg", "png", "webp"]),
    ("archive", &["7z", "br", "bz2", "lz4", "rar", "tar", "tgz", "xz", "zip"]),
];

/// The format of lines. A command that has none writes its own plain text under such a name.
const PLAIN: &str = "line";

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

    /// The format that the file's name promises, if any. It ends the process if `parse` does not
    /// know that format's name.
    pub(crate) fn implied<T>(&self, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (ending, format) = promise(self.path.as_deref()?)?;
        if parse(format).is_none() && format != PLAIN {
            exit::abort(anyhow!(
                "this command cannot write a .{ending} file; choose another ending, or name a \
                 format with -f; --help lists them"
            ));
        }
        parse(format)
    }

    /// The format given with `-f`, or else the one that is implied, or else the usual one.
    pub(crate) fn format<F: ValueEnum + Default>(&self, flag: Option<F>) -> F {
        flag.or_else(|| self.implied(|name| F::from_str(name, false).ok())).unwrap_or_default()
    }
}

/// Parses the name of a file that has this `format`, and refuses one that promises another.
pub(crate) fn named_as(
    noun: &'static str,
    format: &'static str,
) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| match promise(&path) {
        Some((ending, promised)) if promised != format && promised != PLAIN => {
            let name = format.to_uppercase();
            Err(format!("a {noun} is {name}, and no .{ending} file; end its name in .{format}"))
        }
        _ => Ok(path),
    })
}

/// The ending of `path`, before any that asks for compression, and the format that it promises.
fn promise(path: &Path) -> Option<(String, &'static str)> {
    let inner = if compression(path).is_some() { path.with_extension("") } else { path.to_owned() };
    let ending = inner.extension()?.to_str()?.to_ascii_lowercase();
    let (format, _) = ENDINGS.iter().find(|(_, endings)| endings.contains(&ending.as_str()))?;
    Some((ending, format))
}
