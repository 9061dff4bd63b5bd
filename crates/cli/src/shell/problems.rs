//! Messages about single records. A few are shown, and the rest are counted.

use std::fmt::Display;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ninefold_formats::Fault;

use super::console;

/// How many errors a run shows, and how many warnings.
const SHOWN: u64 = 10;

/// Messages that wait for their turn on standard error.
#[derive(Default)]
pub(super) struct Problems {
    waiting: Vec<Problem>,
    counts: Counts,
}

/// Shows the first few messages of a run.
#[derive(Default)]
pub(super) struct Log(Counts);

#[derive(Clone, Copy)]
pub(super) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    errors: u64,
    warnings: u64,
}

struct Problem {
    severity: Severity,
    message: String,
    fault: Option<Fault>,
}

impl Counts {
    /// Counts one more, and returns whether it is among the first few.
    fn admit(&mut self, severity: Severity) -> bool {
        let count = match severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        *count <= SHOWN
    }
}

impl Problems {
    pub(super) fn unreadable(&mut self, source: &str, fault: &Fault) {
        if self.counts.admit(Severity::Error) {
            let message = format!("{source}:{}:{}: {fault}", fault.line(), fault.column());
            self.waiting.push(Problem {
                severity: Severity::Error,
                message,
                fault: Some(fault.clone()),
            });
        }
    }

    pub(super) fn add(&mut self, severity: Severity, source: &str, line: u64, text: impl Display) {
        if self.counts.admit(severity) {
            let message = format!("{source}:{line}: {text}");
            self.waiting.push(Problem { severity, message, fault: None });
        }
    }
}

impl Log {
    /// Shows the messages for which there is room, and counts them all.
    pub(super) fn show(&mut self, problems: &Problems) {
        let mut counts = self.0;
        problems
            .waiting
            .iter()
            .filter(|problem| counts.admit(problem.severity))
            .for_each(Problem::show);
        self.0.errors += problems.counts.errors;
        self.0.warnings += problems.counts.warnings;
    }

    pub(super) fn show_totals(&self) {
        let total = |count, noun| {
            format!("{} in all, of which {SHOWN} are shown", console::counted(count, noun))
        };
        if self.0.warnings > SHOWN {
            console::warning(total(self.0.warnings, "warning"));
        }
        if self.0.errors > SHOWN {
            console::error(
                total(self.0.errors, "problem") + "; `ninefold check` lists every bad puzzle",
            );
        }
    }
}

impl Problem {
    fn show(&self) {
        match (self.severity, &self.fault) {
            (Severity::Warning, _) => console::warning(&self.message),
            (_, Some(fault)) if !fault.excerpt().is_empty() => {
                let snippet = Snippet::source(fault.excerpt())
                    .line_start(fault.line() as usize)
                    .annotation(AnnotationKind::Primary.span(fault.span()));
                let report = [Level::ERROR.primary_title(&self.message).element(snippet)];
                console::print(Renderer::styled().render(&report));
            }
            _ => console::error(&self.message),
        }
    }
}
