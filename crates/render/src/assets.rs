//! The scripts of the pages, each with the styles of what it draws.

/// A JavaScript module.
#[derive(Clone, Copy, Debug)]
pub struct Module<'a> {
    /// What other modules import it as, such as `#pages/board.js`.
    pub specifier: &'a str,
    /// Its source.
    pub script: &'a str,
    /// The CSS that a page with this module needs.
    pub style: &'a str,
}

macro_rules! modules {
    ($($script:literal $(+ $style:literal)*,)*) => {
        &[$(Module {
            specifier: concat!("#pages/", $script),
            script: include_str!(concat!("../assets/", $script)),
            style: concat!($(include_str!(concat!("../assets/", $style))),*),
        }),*]
    };
}

/// Every module in `assets`. Styles apply in this order.
pub(crate) const MODULES: &[Module] = modules![
    "dom.js",
    "keys.js",
    "storage.js",
    "grid.js",
    "sketch.js",
    "board-shapes.js",
    "board-cursor.js",
    "board-picker.js",
    "board.js" + "board.css",
    "transport.js" + "transport.css",
    "story.js" + "story.css",
    "proof.js" + "proof.css",
    "drawing.js" + "drawing.css",
    "copyable.js" + "copyable.css",
    "walkthrough.js" + "walkthrough.css",
    "walkthrough-page.js",
    "trace/recording.js",
    "trace/scene.js",
    "trace/caption.js" + "trace/shared.css",
    "trace/tree.js",
    "trace/pseudocode.js",
    "trace/choices.js",
    "trace/constraints.js",
    "trace/jumps.js",
    "trace/needs.js",
    "trace/player.js" + "trace/player.css",
    "trace/race.js" + "trace/race.css",
    "trace/page.js",
    "lesson-parts.js" + "lesson.css",
    "lesson-dance.js" + "lesson-dance.css",
    "lesson-answers.js",
    "lesson-progress.js",
    "lesson-exercise.js",
    "lesson-practice.js",
    "lesson-practice-page.js",
    "lesson.js",
    "lesson-page.js",
    "course-contents.js",
    "course.js" + "course.css",
    "course-page.js",
];
