//! From the leaves of a column to one JSON value, and back.

use std::collections::HashMap;

use super::leaf::{Level, Span, put_piece};
use super::scalar::{Meaning, Scalar, float, write_string};
use super::tree::{Node, Shape};
use crate::json::parts;

/// Whether `node` is a map that JSON can have as an object. Any other is a list of its entries.
fn is_object(node: &Node) -> bool {
    node.shape == Shape::Map
        && node.parts[0].parts[0].scalar().is_some_and(|key| key.meaning == Meaning::Text)
}

/// Takes a value of `node` from `spans`, which start with those of its leaves, and appends it as
/// JSON. Returns how many leaves it has, unless they contradict one another.
///
/// The level is that of the place where it stands: so many lists deep, and so far defined.
pub(super) fn assemble(
    node: &Node,
    [lists, defined]: Level,
    spans: &mut [Span],
    out: &mut String,
) -> Option<usize> {
    let defined = defined + u8::from(node.is_nullable);
    let [_, reached] = *spans.first()?.levels.first()?;
    let is_list = matches!(node.shape, Shape::List | Shape::Map);
    if let (Shape::Leaf(scalar), true) = (&node.shape, reached == defined) {
        spans[0].levels.split_off_first();
        return scalar.write_json(spans[0].value(scalar.width)?, out).map(|()| 1);
    }
    let [open, close] = if is_list && !is_object(node) { ["[", "]"] } else { ["{", "}"] };
    if reached < defined + u8::from(is_list) {
        out.extend(if reached < defined { ["null", ""] } else { [open, close] });
        let skip = |span: &mut Span| {
            span.levels.split_off_first().filter(|level| level[1] == reached).map(drop)
        };
        spans.get_mut(..node.leaf_count())?.iter_mut().try_for_each(skip)?;
        return Some(node.leaf_count());
    }
    let (mut leaves, inside) = (0, [lists + 1, defined + 1]);
    out.push_str(open);
    if is_list {
        while leaves == 0 || spans[0].levels.first().is_some_and(|level| level[0] == inside[0]) {
            if leaves > 0 {
                out.push(',');
            }
            leaves = match &node.parts[0].parts[..] {
                [key, value] if is_object(node) => {
                    assemble(key, inside, spans, out)?;
                    out.push(':');
                    1 + assemble(value, inside, &mut spans[1..], out)?
                }
                _ => assemble(&node.parts[0], inside, spans, out)?,
            };
        }
    } else {
        for member in &node.parts {
            if leaves > 0 {
                out.push(',');
            }
            write_string(&member.name, out);
            out.push(':');
            leaves += assemble(member, [lists, defined], &mut spans[leaves..], out)?;
        }
    }
    out.push_str(close);
    Some(leaves).filter(|&leaves| leaves > 0)
}

/// Cuts JSON into pieces for the leaves of a column.
pub(super) struct Shredder<'a> {
    pub(super) block: &'a mut Vec<u8>,
    /// The stored values from which the JSON was made, if any, for each leaf of the column from
    /// `first_leaf` on. JSON cannot say all that they do, so one that reads the same is copied.
    pub(super) stored: Vec<Option<(&'a Scalar, Span<'a>)>>,
    pub(super) first_leaf: usize,
}

impl Shredder<'_> {
    /// Adds `json` as a value of `node`, unless it does not fit. The first of its leaves has the
    /// number `leaf`, and it stands `lists` deep.
    pub(super) fn shred(
        &mut self,
        node: &Node,
        json: &str,
        leaf: usize,
        lists: u8,
        level: Level,
    ) -> Option<()> {
        if json == "null" {
            return node.is_nullable.then(|| self.end(node, leaf, level));
        }
        let level = [level[0], level[1] + u8::from(node.is_nullable)];
        let item_level = |index| [if index == 0 { level[0] } else { lists + 1 }, level[1] + 1];
        let is_list = node.shape == Shape::List || (node.shape == Shape::Map && !is_object(node));
        match &node.shape {
            Shape::Leaf(scalar) => return self.scalar(scalar, json, leaf, level),
            _ if !json.starts_with(if is_list { '[' } else { '{' }) => return None,
            Shape::Struct(_) => {
                let (mut left, mut leaf) = (HashMap::new(), leaf);
                parts(json).all(|(key, value)| left.insert(key, value).is_none()).then_some(())?;
                for member in &node.parts {
                    let json = left.remove(&*member.name).unwrap_or("null");
                    self.shred(member, json, leaf, lists, level)?;
                    leaf += member.leaf_count();
                }
                return left.is_empty().then_some(());
            }
            _ if parts(json).next().is_none() => self.end(node, leaf, level),
            _ => {}
        }
        parts(json).enumerate().try_for_each(|(index, (key, value))| match &node.parts[0] {
            item if is_list => self.shred(item, value, leaf, lists + 1, item_level(index)),
            Node { parts: entry, .. } => {
                let key = serde_json::to_string(&key).ok()?;
                self.shred(&entry[0], &key, leaf, lists + 1, item_level(index))?;
                self.shred(&entry[1], value, leaf + 1, lists + 1, item_level(index))
            }
        })
    }

    /// Tells each leaf of `node` that there is nothing below this level.
    fn end(&mut self, node: &Node, leaf: usize, level: Level) {
        for leaf in leaf..leaf + node.leaf_count() {
            Span { levels: &[level], bytes: &[] }.put(leaf, self.block);
        }
    }

    fn scalar(&mut self, scalar: &Scalar, json: &str, leaf: usize, level: Level) -> Option<()> {
        let stored = self.stored.get_mut(leaf - self.first_leaf).and_then(|stored| {
            let ((old, span), mut text) = (stored.as_mut()?, String::new());
            let value = span.value(old.width)?;
            old.write_json(value, &mut text).filter(|()| text == json).map(|()| (*old, value))
        });
        put_piece(leaf, &[level], self.block, |block| match stored {
            Some((old, value)) if old.is_like(scalar) => scalar.put_bytes(value, block),
            Some((old, value)) if [old.meaning, scalar.meaning] == [Meaning::Float; 2] => {
                scalar.put_float(float(value), block)
            }
            _ => scalar.put_json(json, block),
        })
    }
}

/// For each leaf of `node`, the leaf of `old` that has the same place, and its span.
pub(super) fn match_leaves<'a>(
    node: &Node,
    old: Option<(&'a Node, &[Span<'a>])>,
    found: &mut Vec<Option<(&'a Scalar, Span<'a>)>>,
) {
    if node.scalar().is_some() {
        found.push(old.and_then(|(old, spans)| Some((old.scalar()?, spans[0]))));
    }
    for part in &node.parts {
        let old = old.and_then(|(old, spans)| {
            let is_struct = matches!(node.shape, Shape::Struct(_));
            let index = old.parts.iter().position(|old| !is_struct || old.name == part.name)?;
            let before: usize = old.parts[..index].iter().map(Node::leaf_count).sum();
            Some((&old.parts[index], &spans[before..]))
        });
        match_leaves(part, old, found);
    }
}
