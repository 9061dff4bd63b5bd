//! The tags with which models set their thoughts and their answers apart, in any letter case.

use std::ops::Range;

/// How the tags that open and close a thought start.
const THOUGHTS: &[[&str; 2]] = &[
    ["<think", "</think"],
    ["<thought", "</thought"],
    ["<reasoning", "</reasoning"],
    ["<scratchpad", "</scratchpad"],
    ["<seed:think", "</seed:think"],
    ["[think]", "[/think]"],
    ["◁think▷", "◁/think▷"],
    ["<|begin_of_thought", "<|end_of_thought"],
    ["<|channel|>analysis", "<|channel|>final"],
];

/// The same for an answer. Of these, the first that a reply uses counts.
pub(super) const ANSWERS: &[[&str; 2]] =
    &[["<answer", "</answer"], ["<final_answer", "</final_answer"], ["<solution", "</solution"]];

/// The most that may follow a tag's name within it.
const LONGEST_TAIL: usize = 60;

/// Each tag of `pairs` in `text`: where it stands, and whether it opens.
fn find(text: &str, pairs: &[[&str; 2]]) -> impl Iterator<Item = (Range<usize>, bool)> {
    memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text.as_bytes()).filter_map(move |start| {
        let is_here = |name: &&str| {
            text[start..].get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        let name = pairs.as_flattened().iter().copied().find(is_here)?;
        let mut end = start + name.len();
        if name.starts_with('<') {
            end += 1 + text[end..].bytes().take(LONGEST_TAIL).position(|byte| byte == b'>')?;
        }
        Some((start..end, pairs.iter().any(|pair| pair[0] == name)))
    })
}

/// A prompt may have opened the first thought, and a limit on length may leave the last open.
pub(super) fn without_thoughts(reply: &str) -> String {
    let (mut said, mut from) = (String::new(), Some(0));
    for (tag, opens) in find(reply, THOUGHTS) {
        match (opens, from) {
            (true, Some(from)) => said.extend([&reply[from..tag.start], "\n"]),
            (false, Some(_)) => said.clear(),
            (_, None) => {}
        }
        from = (!opens).then_some(tag.end);
    }
    said + from.map_or("", |from| &reply[from..])
}

/// What a reply has put between the tags of one kind.
pub(super) struct Tagged<'a> {
    /// What the last that were closed on something hold.
    pub(super) held: Option<&'a str>,
    /// What follows the last that was closed, and any that was then left open.
    pub(super) rest: &'a str,
    pub(super) open: Option<&'a str>,
}

/// Tags with nothing in them, and a tag that is never closed, may be only spoken of.
pub(super) fn tagged<'a>(said: &'a str, pair: [&str; 2]) -> Tagged<'a> {
    let (mut held, mut rest, mut open) = (None, 0, None);
    for (tag, opens) in find(said, &[pair]) {
        if opens {
            open = Some(tag.end);
        } else if let Some(inside) = open.take().and_then(|start| said.get(start..tag.start)) {
            held = Some(inside).filter(|it| it.contains(char::is_alphanumeric)).or(held);
            rest = tag.end;
        }
    }
    Tagged { held, rest: &said[rest..], open: open.map(|start| &said[start..]) }
}
