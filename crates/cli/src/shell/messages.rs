//! Puts what a run has to say on standard error.

use std::fmt::Display;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ninefold_formats::{Advice, Fault};
use ninefold_operations::listed;
use ninefold_operations::records::{Remark, Severity, Totals};
use ninefold_render::numbers::grouped;

use super::console;
use super::exit::Exit;

/// Such as `3 puzzles: 2 unique, 1 invalid`.
pub(crate) fn by_label(totals: &Totals) -> String {
    let mut tallies = totals.tallies.clone();
    tallies.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let counts =
        listed(tallies.iter().map(|&(label, count)| format!("{} {label}", grouped(count))));
    let colon = if counts.is_empty() { "" } else { ": " };
    format!("{}{colon}{counts}", console::counted(totals.records, "puzzle"))
}

/// Sums up in one line, if someone is watching and there is more than one puzzle to sum up.
/// A failure gets that line in any case, unless a message has said why.
pub(super) fn summarize(totals: &Totals) {
    if totals.records > 1 && console::is_watched() {
        let seconds = totals.elapsed.as_secs_f64();
        let rate = grouped((totals.records as f64 / seconds).round() as u64);
        console::summary(format_args!("{} ({seconds:.3} s, {rate} a second)", by_label(totals)));
    } else if Exit::of(totals) == Exit::Failure && totals.remarks(Severity::Error) == 0 {
        console::error(format_args!("not every puzzle got its answer; {}", by_label(totals)));
    }
}

/// The message `text`, and then the flag that might help.
pub(super) fn advised(text: &dyn Display, advice: Option<Advice>) -> String {
    let flag = match advice {
        Some(Advice::Blank(' ')) => "; if it stands for a blank, say so with --blank ' '",
        Some(Advice::Blank(_)) => "; if it stands for a blank, say so with --blank",
        Some(Advice::PuzzlePath) => "; name one with --puzzle-column, as in meta.grid",
        Some(Advice::ChoosePuzzles) => "; choose with --puzzle-column",
        Some(Advice::ChooseAnswers) => "; choose with --solution-column",
        Some(Advice::SolutionsAsPuzzles) => {
            "; to read solutions as puzzles, name their column with --puzzle-column"
        }
        Some(Advice::LeadingZeros) => {
            ", so leading zeros were probably stripped; import the column as text"
        }
        Some(Advice::NoNotes) => "; --no-notes drops it",
        Some(Advice::Apart) => ", or say --no-notes to change each grid by itself",
        Some(Advice::Notes) => ", or say --notes or --no-notes",
        Some(Advice::Encoding) => "; name the encoding, as in --encoding windows-1252",
        Some(Advice::Size(size)) => &format!("; --size {size} reads that size instead"),
        _ => "",
    };
    format!("{text}{flag}")
}

/// Says how many remarks there were, if more than were `shown`.
pub(super) fn show_counts(totals: &Totals, shown: u64) {
    if totals.ignores_marks {
        console::warning("pencil marks were ignored; with --marks they are givens");
    }
    let total = |count, noun| {
        format!("{} in all, of which {shown} are shown", console::counted(count, noun))
    };
    let [warnings, errors] = [Severity::Warning, Severity::Error].map(|it| totals.remarks(it));
    if warnings > shown {
        console::warning(total(warnings, "warning"));
    }
    if errors > shown {
        console::error(total(errors, "problem") + "; `ninefold check` lists every bad puzzle");
    }
}

pub(super) fn show(Remark { severity, source, line, text, fault }: &Remark) {
    let place = [*line, fault.as_ref().map(|fault| fault.column as u64)].into_iter().flatten();
    let message = place.fold(source.to_string(), |all, at| format!("{all}:{at}")) + ": " + text;
    match (severity, fault) {
        (Severity::Warning, _) => console::warning(message),
        (Severity::Error, Some(fault)) => show_fault(&message, fault),
        _ => console::error(message),
    }
}

fn show_fault(message: &str, fault: &Fault) {
    let (excerpt, span) = (&fault.excerpt, &fault.span);
    if excerpt.is_empty() {
        return console::error(message);
    }
    let [to_start, to_end, whole] =
        [..span.start, ..span.end, ..excerpt.len()].map(|part| console::inert(&excerpt[part]));
    let snippet = Snippet::source(whole)
        .line_start(fault.line as usize)
        .annotation(AnnotationKind::Primary.span(to_start.len()..to_end.len()));
    let report = [Level::ERROR.primary_title(console::inert(message)).element(snippet)];
    console::print(Renderer::styled().render(&report));
}
