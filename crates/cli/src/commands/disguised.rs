//! Writes a record in disguise, for `canon` and `shuffle`.

use ninefold_core::AnyGrid;
use ninefold_formats::Value;
use ninefold_operations::{Answer, Disguised};

use crate::shell::Reply;

/// The stored answer, if it is to be written. One that cannot be disguised costs the record.
pub(super) fn answer(reply: &mut Reply) -> Option<Answer> {
    match if reply.has_fields() { Answer::of(reply.record()) } else { Answer::NotAsked } {
        // Written as it is, it would pass for the answer to a puzzle that it does not belong to.
        Answer::Unreadable(fault) => {
            reply.fail(format_args!("the stored solution is unreadable: {fault}"));
            None
        }
        answer => Some(answer),
    }
}

pub(super) fn write(reply: &mut Reply, disguised: &Disguised, values: &[Value]) {
    let answer = disguised.answer.as_ref().map(AnyGrid::as_ref);
    reply
        .write(reply.row().any_puzzle(disguised.puzzle.as_ref()).any_answer(answer).values(values));
}
