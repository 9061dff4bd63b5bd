//! A folder, which stands for its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::Labels;

/// How the names start of what Spark, Dask and publishers leave beside the data.
const BOOKKEEPING: &[&str] = &[
    ".",
    "_SUCCESS",
    "_metadata",
    "_common_metadata",
    "_started_",
    "_committed_",
    "README",
    "LICENSE",
];

/// What Hive calls a folder of rows that have no value.
const NO_VALUE: &str = "__HIVE_DEFAULT_PARTITION__";

/// The files in `folder` and below it, in name order. Each has a label for every folder such as
/// `split=train` on the way to it.
///
/// # Errors
///
/// A folder cannot be listed, or there is no file at all.
pub fn files_in(folder: &Path) -> io::Result<Vec<(PathBuf, Labels)>> {
    let mut files = Vec::new();
    collect(folder, &Labels::new(), &mut Vec::new(), &mut files)?;
    if files.is_empty() { Err(io::Error::other("this folder holds no file")) } else { Ok(files) }
}

fn collect(
    folder: &Path,
    labels: &Labels,
    above: &mut Vec<PathBuf>,
    files: &mut Vec<(PathBuf, Labels)>,
) -> io::Result<()> {
    let real = fs::canonicalize(folder)?;
    if above.contains(&real) {
        return Ok(());
    }
    let mut names = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.file_name()))
        .collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !BOOKKEEPING.iter().any(|start| name.to_string_lossy().starts_with(start)));
    names.sort_unstable();
    above.push(real);
    for name in names {
        let (path, mut labels) = (folder.join(&name), labels.clone());
        if path.is_dir() {
            labels.extend(name.to_str().and_then(label));
            collect(&path, &labels, above, files)?;
        } else {
            files.push((path, labels));
        }
    }
    above.pop();
    Ok(())
}

fn label(name: &str) -> Option<(String, Arc<str>)> {
    let decoded = |text: &str| {
        percent_encoding::percent_decode_str(text).decode_utf8().map_or(text.to_owned(), Into::into)
    };
    let (key, value) = name.split_once('=').filter(|(key, _)| !key.is_empty())?;
    let value = serde_json::json!((value != NO_VALUE).then(|| decoded(value)));
    Some((decoded(key), value.to_string().into()))
}
