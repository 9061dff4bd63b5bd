//! A folder, which stands for its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::Labels;

/// How the names start of what Spark, Dask, Windows and publishers leave beside the data.
const BOOKKEEPING: &[&str] = &[
    ".",
    "_SUCCESS",
    "_metadata",
    "_common_metadata",
    "_started_",
    "_committed_",
    "README",
    "LICENSE",
    "CHANGELOG",
    "desktop.ini",
    "Thumbs.db",
    "dataset_info.json",
    "dataset_infos.json",
    "dataset-metadata.json",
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
    let (mut files, mut pending) = (Vec::new(), vec![(folder.to_owned(), Labels::new())]);
    while let Some((parent, labels)) = pending.pop() {
        for entry in fs::read_dir(&parent)? {
            let name = entry?.file_name();
            let (path, mut labels) = (parent.join(&name), labels.clone());
            if is_bookkeeping(name.as_encoded_bytes()) {
                continue;
            } else if !path.is_dir() {
                files.push((path, labels));
            } else if !leads_back(&path) {
                labels.extend(name.to_str().and_then(label));
                pending.push((path, labels));
            }
        }
    }
    files.sort_unstable();
    if files.is_empty() { Err(io::Error::other("this folder holds no file")) } else { Ok(files) }
}

pub(super) fn is_bookkeeping(name: &[u8]) -> bool {
    BOOKKEEPING.iter().any(|start| name.starts_with(start.as_bytes()))
}

/// Whether `folder` is a link to one that is on the way to it.
fn leads_back(folder: &Path) -> bool {
    let is_same = |above: &Path| above.canonicalize().ok() == folder.canonicalize().ok();
    folder.is_symlink() && folder.ancestors().skip(1).any(is_same)
}

fn label(name: &str) -> Option<(String, Arc<str>)> {
    let decoded = |text: &str| {
        percent_encoding::percent_decode_str(text).decode_utf8().map_or(text.to_owned(), Into::into)
    };
    let (key, value) = name.split_once('=').filter(|(key, _)| !key.is_empty())?;
    let value = serde_json::json!((value != NO_VALUE).then(|| decoded(value)));
    Some((decoded(key), value.to_string().into()))
}
