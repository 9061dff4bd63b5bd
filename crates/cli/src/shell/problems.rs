//! Messages about single records. A few are shown, and the rest are counted.

use std::fmt::Display;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ninefold_formats::Fault;

use super::console;

/// How many messages a run shows.
const SHOWN: u64 = 10;

/// Messages that wait for their turn on standard error.
#[derive(Default)]
pub(super) struct Problems {
    waiting: Vec<Problem>,
    count: u64,
}

struct Problem {
    message: String,
    fault: Option<Fault>,
}

impl Problems {
    pub(super) fn unreadable(&mut self, source: &str, fault: &Fault) {
        self.add(|| Problem {
            message: format!("{source}:{}:{}: {fault}", fault.line(), fault.column()),
            fault: Some(fault.clone()),
        });
    }

    pub(super) fn failed(&mut self, source: &str, line: u64, reason: impl Display) {
        self.add(|| Problem { message: format!("{source}:{line}: {reason}"), fault: None });
    }

    fn add(&mut self, describe: impl FnOnce() -> Problem) {
        if self.count < SHOWN {
            self.waiting.push(describe());
        }
        self.count += 1;
    }
}

/// Shows the first few messages of a run.
pub(super) struct Log {
    are_errors: bool,
    count: u64,
}

impl Log {
    pub(super) fn errors() -> Log {
        Log { are_errors: true, count: 0 }
    }

    pub(super) fn warnings() -> Log {
        Log { are_errors: false, count: 0 }
    }

    /// Shows the messages for which there is room, and counts them all.
    pub(super) fn show(&mut self, problems: &Problems) {
        for problem in problems.waiting.iter().take(SHOWN.saturating_sub(self.count) as usize) {
            if self.are_errors { problem.show() } else { console::warning(&problem.message) }
        }
        self.count += problems.count;
    }

    pub(super) fn show_total(&self) {
        let total = |noun| {
            format!("{} in all, of which {SHOWN} are shown", console::counted(self.count, noun))
        };
        if self.count > SHOWN && self.are_errors {
            console::error(total("problem") + "; `ninefold check` lists every bad puzzle");
        } else if self.count > SHOWN {
            console::warning(total("warning"));
        }
    }
}

impl Problem {
    fn show(&self) {
        let Some(fault) = self.fault.as_ref().filter(|fault| !fault.excerpt().is_empty()) else {
            return console::error(&self.message);
        };
        let snippet = Snippet::source(fault.excerpt())
            .line_start(fault.line() as usize)
            .annotation(AnnotationKind::Primary.span(fault.span()));
        let report = [Level::ERROR.primary_title(&self.message).element(snippet)];
        console::print(Renderer::styled().render(&report));
    }
}
