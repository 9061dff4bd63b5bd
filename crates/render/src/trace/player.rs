//! Traces as a page: a player for one, and a race for several.

use super::Recording;
use crate::page::Page;

/// The page that plays back the recordings of some named puzzles: one file that works offline, and
/// never solves.
pub fn html(puzzles: &[(String, Vec<Recording>)]) -> String {
    let title = match puzzles.first().map(|(_, recordings)| &recordings[..]) {
        Some([only]) => only.title,
        _ => "The race",
    };
    Page::new(title)
        .data(&puzzles)
        .start("#pages/trace/page.js")
        .render("<noscript>The player needs JavaScript.</noscript>")
}
