//! A course on solving Sudoku, by hand and by program, as terminal text and as pages.
//!
//! ```
//! use ninefold_logic::Technique;
//! use ninefold_render::lessons::{Exercise, Topic, Verdict};
//!
//! let topic: Topic = "jellyfish".parse()?;
//! assert_eq!(topic.lesson().title(), "Swordfish and jellyfish");
//! assert!(topic.lesson().text(false).contains("Why it is sound"));
//!
//! let exercise = Exercise::new(Technique::XWing, 7);
//! let answer = ninefold_render::steps::notation(&exercise.instances()[0]);
//! assert!(matches!(exercise.judge(&answer.parse()?), Verdict::Right(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The wording, the examples and what a seed gives may change between versions.
//!
//! # Reading the source
//!
//! A lesson is a Markdown file in this crate's `lessons` folder, listed in `course`. Where it has an
//! image, `figure` has the engine produce one. `terminal` and `pages` then lay both out.

mod answer;
mod costs;
mod course;
mod dance;
mod exercise;
mod figure;
mod pages;
mod planes;
mod positions;
mod replay;
mod terminal;
mod topic;

pub use answer::{Answer, ParseAnswerError};
pub use course::Lesson;
pub use exercise::{Exercise, Verdict};
pub use pages::{course_html, practice_html};
pub use terminal::contents;
pub use topic::{ParseTopicError, Topic};
