//! Ninefold's operations for its browser app: JSON in, JSON out, and no Sudoku logic of its own.
//!
//! `web/worker.js` calls it, and `web/src/calls.js` has the types as JavaScript sees them. The two
//! are built into one file, so nothing here has to stay the same between versions.

mod call;
mod file;
mod play;
mod puzzle;
mod wish;

#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

pub use self::file::FileJob;

/// Any error, since all that the app does with one is to show its text.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Answers a request, which is an object with the name of its `call`.
///
/// # Errors
///
/// A clause that tells the user why there is no answer.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub fn answer(request: &str) -> std::result::Result<String, String> {
    let answer = || serde_json::from_str::<call::Call>(request)?.answer();
    answer().map_err(|error| error.to_string())
}
