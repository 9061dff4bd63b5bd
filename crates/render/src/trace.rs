//! A search, event by event: as a story, as JSON lines, or as a page that plays it.
//!
//! The search itself is `ninefold_operations::trace::Trace`. Text and JSON stream as it runs.

mod json;
mod narrator;
mod recording;
mod text;

pub use json::write_jsonl;
pub use narrator::sentences;
pub use recording::{Recording, html};
pub use text::write_stories;
