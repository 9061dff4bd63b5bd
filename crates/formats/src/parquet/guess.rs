//! The type of a column whose values come as JSON.

use std::collections::HashMap;

use super::{Meaning, Node, Shape};
use crate::json::parts;

/// A column with more keys than this, at all depths together, is kept as JSON. Every row pays for
/// every key of a struct.
pub(super) const MOST_KEYS: usize = 1000;

/// So is what lies deeper than this, since pyarrow reads no schema of more than 100 levels.
const DEEPEST: usize = 24;

/// A double holds every whole number up to this, and as many significant digits.
const DOUBLE_WHOLE: i128 = 1 << 53;
const DOUBLE_DIGITS: usize = 17;

/// The narrowest type that holds all the values so far.
#[derive(Clone, Debug, Default)]
pub(super) enum Guess {
    #[default]
    Nothing,
    Bool,
    /// The least and the most of the whole ones, and whether any has a fraction.
    Number(i128, i128, bool),
    Text,
    List(Box<Guess>),
    /// With the place of each key.
    Struct(HashMap<String, (usize, Guess)>),
    Mixed,
}

impl Guess {
    /// Makes room for `json`, and counts the `keys` that are new.
    pub(super) fn add(&mut self, json: &str, depth: usize, keys: &mut usize) {
        if json != "null" && self.widen(json, depth, keys).is_none()
            || depth == 0 && *keys > MOST_KEYS
        {
            *self = Guess::Mixed;
        }
    }

    fn widen(&mut self, json: &str, depth: usize, keys: &mut usize) -> Option<()> {
        let first = json.bytes().next().filter(|_| depth < DEEPEST)?;
        if let Guess::Nothing = self {
            *self = match first {
                b't' | b'f' => Guess::Bool,
                b'"' => Guess::Text,
                b'[' => Guess::List(Box::default()),
                b'{' => Guess::Struct(HashMap::new()),
                _ => Guess::Number(0, 0, false),
            };
        }
        match (self, first) {
            (Guess::Bool, b't' | b'f') => {}
            // Half of a surrogate pair is JSON, but no text.
            (Guess::Text, b'"') if json.contains("\\u") => {
                drop(serde_json::from_str::<String>(json).ok()?)
            }
            (Guess::Text, b'"') => {}
            (Guess::List(item), b'[') => {
                parts(json).for_each(|(_, json)| item.add(json, depth + 1, keys));
            }
            (Guess::Struct(known), b'{') => {
                let mut places = Vec::new();
                for (key, json) in parts(json) {
                    if !known.contains_key(&*key) {
                        known.insert(key.to_string(), (known.len(), Guess::Nothing));
                        *keys += 1;
                    }
                    let (place, guess) = known.get_mut(&*key)?;
                    guess.add(json, depth + 1, keys);
                    places.push(*place);
                }
                places.sort_unstable();
                places.windows(2).all(|pair| pair[0] != pair[1]).then_some(())?;
            }
            (Guess::Number(least, most, has_fraction), _) => match json.parse::<i128>() {
                Ok(whole) => (*least, *most) = (whole.min(*least), whole.max(*most)),
                Err(_) => *has_fraction = is_double(json).then_some(true)?,
            },
            _ => return None,
        }
        Some(())
    }

    /// The type, in which what has only been null has the meaning `unseen`.
    pub(super) fn node(&self, name: &str, unseen: Meaning) -> Node {
        let meaning = match self {
            Guess::Nothing => unseen,
            Guess::Bool => Meaning::Bool,
            Guess::Text => Meaning::Text,
            &Guess::Number(least, most, has_fraction) => match has_fraction {
                true if -DOUBLE_WHOLE <= least && most <= DOUBLE_WHOLE => Meaning::Float,
                false if i64::try_from(least).and(i64::try_from(most)).is_ok() => Meaning::INT64,
                false if u64::try_from(least).and(u64::try_from(most)).is_ok() => {
                    Meaning::Integer { bits: 64, is_signed: false }
                }
                _ => Meaning::Json,
            },
            Guess::List(item) => {
                return Node::new(name, Shape::List, vec![item.node("item", unseen)]);
            }
            // Parquet has no struct without members.
            Guess::Struct(known) if !known.is_empty() => {
                let mut members: Vec<_> = known.iter().collect();
                members.sort_unstable_by_key(|(_, (place, _))| place);
                let members = members.iter().map(|(name, (_, guess))| guess.node(name, unseen));
                return Node::new(name, Shape::Struct(None), members.collect());
            }
            Guess::Struct(_) | Guess::Mixed => Meaning::Json,
        };
        Node::leaf(name, meaning)
    }
}

/// Whether `json` is a number that some program may have printed from a double.
fn is_double(json: &str) -> bool {
    let mantissa = json.split(['e', 'E']).next().unwrap_or_default();
    let digits = mantissa.trim_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let is_in_range = |number: f64| digits == 0 || (number.is_finite() && number != 0.0);
    let is_finite = json.contains(['.', 'e', 'E']) && json.parse().is_ok_and(is_in_range);
    (is_finite && digits <= DOUBLE_DIGITS) || matches!(json, "NaN" | "Infinity" | "-Infinity")
}
