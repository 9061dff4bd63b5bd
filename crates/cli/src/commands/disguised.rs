//! Writes a record whose puzzle has changed, for `canon`, `shuffle` and `minimize`.

use std::sync::OnceLock;

use ninefold_core::AnyGrid;
use ninefold_formats::{Options, Row, Value, read_puzzle};
use ninefold_operations::{Answer, Disguised};

use crate::shell::Reply;

/// Our own fields that depend on where the clues are.
const BY_PLACES: &[&str] = &["nodes", "finding"];

/// The stored answer, if it is to be written. One that cannot be disguised costs the record.
pub(super) fn answer(reply: &mut Reply) -> Option<Answer> {
    match if reply.format().has_fields() { Answer::of(reply.record()) } else { Answer::NotAsked } {
        // Written as it is, it would pass for the answer to a puzzle that it does not belong to.
        Answer::Unreadable(fault) => {
            reply.fail(format_args!("the stored solution is unreadable: {fault}"));
            None
        }
        answer => Some(answer),
    }
}

pub(super) fn write(reply: &mut Reply, new: &Disguised, values: &[Value]) {
    warn_of_outdated(reply, BY_PLACES, true);
    let (puzzle, answer) = (Some(new.puzzle.as_ref()), new.answer.as_ref().map(AnyGrid::as_ref));
    reply.write(Row { puzzle, answer, values, ..reply.row() });
}

/// Names the columns that are no longer true: `ours`, and any other grid if cells `are_moved`.
pub(super) fn warn_of_outdated(reply: &mut Reply, ours: &[&str], are_moved: bool) {
    static WARNED: OnceLock<()> = OnceLock::new();
    if reply.ordinal() > 0 || !reply.format().has_fields() || WARNED.set(()).is_err() {
        return;
    }
    let options = Options::new().shape(reply.puzzle().shape());
    let outdated = reply.record().other_fields().filter(|(name, text)| {
        ours.contains(&name.to_ascii_lowercase().trim_start_matches("ninefold_"))
            || (are_moved && read_puzzle(text, &options).is_ok())
    });
    let subject = match &Vec::from_iter(outdated.map(|(name, _)| format!("{name:.60?}")))[..] {
        [] => return,
        [name] => format!("the column {name} was left as it was"),
        names => format!("the columns {} were left as they were", names.join(", ")),
    };
    reply.warn(format_args!("{subject}, and may be false of the new puzzles"));
}
