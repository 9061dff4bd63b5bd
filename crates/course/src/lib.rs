//! A course on solving Sudoku, by hand and by program: lessons, exercises and their marking.
//!
//! ```
//! use ninefold_course::{Exercise, Topic};
//! use ninefold_logic::Technique;
//!
//! let topic: Topic = "jellyfish".parse()?;
//! assert_eq!(topic.lesson.title(), "Swordfish and jellyfish");
//! assert!(topic.lesson.text(false).contains("Why it is sound"));
//!
//! let exercise = Exercise::new(Technique::XWing, 7);
//! let answer = ninefold_render::steps::notation(&exercise.instances()[0]);
//! assert!(exercise.judge(&answer.parse()?).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The wording, the examples and what a seed gives may change between versions.
//!
//! # Reading the source
//!
//! A lesson is a Markdown file in this crate's `lessons` folder, listed in `lesson.rs`. Where it has
//! an image, `figure.rs` has an engine work one out, and draws it as text or for a page.

mod answer;
mod arcs;
mod costs;
mod dance;
mod exercise;
mod figure;
mod film;
mod learning;
mod lesson;
mod markdown;
mod models;
mod positions;
mod request;
mod topic;

pub mod data;

pub use answer::Answer;
pub use exercise::Exercise;
pub use lesson::Lesson;
pub use request::Request;
pub use topic::Topic;
