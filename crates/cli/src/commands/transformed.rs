//! Writes a record in disguise, for `canon` and `shuffle`.

use ninefold_symmetry::Transform;

use crate::shell::Reply;

/// Writes the record once for each transform, applied to its puzzle and to any stored solution.
pub(super) fn write(reply: &mut Reply, transforms: impl IntoIterator<Item = Transform>) {
    let stored = if reply.has_fields() { reply.record().answer() } else { None };
    let stored = match stored.transpose() {
        Ok(stored) => stored,
        // Written as it is, it would pass for the answer to a puzzle that it does not belong to.
        Err(fault) => {
            return reply.fail(format_args!("the stored solution is unreadable: {fault}"));
        }
    };
    for transform in transforms {
        let puzzle = transform.apply(reply.puzzle());
        let answer = stored.as_ref().map(|stored| transform.apply(stored));
        reply.write(reply.row().puzzle(&puzzle).answer(answer.as_ref()));
    }
}
