//! From what a learner types to a lesson.

use std::collections::HashSet;
use std::str::FromStr;

use ninefold_logic::Technique;

use crate::{Exercise, Lesson, positions};

/// How many exercises a round has, if the topic has that many positions.
const ROUND: usize = 6;

/// Other names for lessons. Those of single techniques are known to [`Technique`].
const ALIASES: &[(&str, &[&str])] = &[
    ("hidden-single", &["singles"]),
    ("locked-candidates", &["intersections"]),
    ("naked-subsets", &["subsets", "pairs"]),
    ("x-wing", &["fish"]),
    ("simple-colouring", &["colouring", "coloring"]),
    ("xy-wing", &["wings"]),
    ("unique-rectangle", &["uniqueness"]),
    ("x-chain", &["chains"]),
    ("als-xz", &["als", "almost-locked-sets"]),
    ("simd", &["auto"]),
    ("backtracking", &["backtrack"]),
    ("propagation", &["propagate", "propagate-hidden", "constraint-propagation"]),
    ("exact-cover", &["algorithm-x"]),
    ("dancing-links", &["dlx"]),
    ("new-rules", &["variants", "secondary-items"]),
    (
        "csp",
        &[
            "csps",
            "constraint-satisfaction",
            "constraint-satisfaction-problem",
            "constraint-satisfaction-problems",
            "constraints",
            "variables",
            "domains",
            "backtracking-search",
        ],
    ),
    ("forward-checking", &["fc", "forward-check"]),
    (
        "mrv",
        &[
            "minimum-remaining-value",
            "fail-first",
            "most-constrained-variable",
            "variable-ordering",
            "degree-heuristic",
            "least-constraining-value",
            "lcv",
            "minimum-remaining-values",
        ],
    ),
    ("arc-consistency", &["ac3", "ac", "arc-consistent", "mac", "maintaining-arc-consistency"]),
    (
        "sat",
        &[
            "cdcl",
            "dpll",
            "cnf",
            "dimacs",
            "satisfiability",
            "boolean-satisfiability",
            "sat-solver",
            "clause-learning",
            "conflict-driven-clause-learning",
            "unit-propagation",
            "backjumping",
        ],
    ),
    (
        "scaling",
        &["size", "sizes", "growth", "cost", "complexity", "np-complete", "np-completeness"],
    ),
];

/// Something to learn. It parses from the name of a lesson, a technique or a strategy, whatever its
/// case and punctuation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    lesson: &'static Lesson,
    technique: Option<Technique>,
}

impl Topic {
    /// The lesson that covers it.
    pub fn lesson(&self) -> &'static Lesson {
        self.lesson
    }

    /// What there is to practise: the technique that was named, or else all those of the lesson.
    pub fn techniques(&self) -> &[Technique] {
        if self.technique.is_some() { self.technique.as_slice() } else { self.lesson.techniques() }
    }

    /// The exercise for this seed, unless the topic is not a technique.
    pub fn exercise(&self, seed: u64) -> Option<Exercise> {
        self.draw(seed).map(|(technique, seed)| Exercise::new(technique, seed))
    }

    /// A name that parses back to it.
    pub(crate) fn name(&self) -> &'static str {
        self.technique.map_or(self.lesson.name(), Technique::name)
    }

    /// The exercises from this seed on, without any that is an earlier one in disguise.
    pub(crate) fn round(&self, seed: u64) -> Vec<Exercise> {
        let mut met = HashSet::new();
        let seeds = (0..ROUND * self.techniques().len()).map(|n| seed.wrapping_add(n as u64));
        seeds
            .filter_map(|seed| self.draw(seed))
            .filter(|&(technique, seed)| met.insert((technique, positions::place(technique, seed))))
            .take(ROUND)
            .map(|(technique, seed)| Exercise::new(technique, seed))
            .collect()
    }

    /// The technique that `seed` picks, and what is left of the seed to pick a position.
    fn draw(&self, seed: u64) -> Option<(Technique, u64)> {
        let count = self.techniques().len() as u64;
        Some((self.techniques()[seed.checked_rem(count)? as usize], seed / count))
    }
}

impl From<&'static Lesson> for Topic {
    fn from(lesson: &'static Lesson) -> Topic {
        Topic { lesson, technique: None }
    }
}

impl From<Technique> for Topic {
    fn from(technique: Technique) -> Topic {
        let technique = Some(technique.taught_as()).filter(|it| !it.is_for_variants());
        let lesson = Lesson::all().find(|lesson| match technique {
            Some(technique) => lesson.techniques().contains(&technique),
            None => lesson.name() == "killer",
        });
        Topic { lesson: lesson.expect("every technique has a lesson"), technique }
    }
}

impl FromStr for Topic {
    type Err = ParseTopicError;

    fn from_str(text: &str) -> Result<Topic, ParseTopicError> {
        let wanted = letters(text);
        let alias =
            ALIASES.iter().find(|(_, aliases)| aliases.iter().any(|&a| letters(a) == wanted));
        let name = alias.map_or(wanted, |(name, _)| letters(name));
        let lesson = Lesson::all()
            .find(|lesson| [lesson.name(), lesson.title()].map(letters).contains(&name));
        // `swordfish` names a lesson and one technique in it, and then means the technique.
        match (lesson, name.parse::<Technique>().ok().map(Topic::from)) {
            (Some(lesson), Some(topic)) if topic.lesson == lesson => Ok(topic),
            (Some(lesson), _) => Ok(lesson.into()),
            (None, Some(topic)) => Ok(topic),
            (None, None) => Err(ParseTopicError { nearest: nearest(&name) }),
        }
    }
}

/// A name that no lesson covers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no lesson has that name; the nearest are {}", .nearest.join(", "))]
pub struct ParseTopicError {
    nearest: Vec<&'static str>,
}

fn letters(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

fn nearest(wanted: &str) -> Vec<&'static str> {
    let techniques = Lesson::all().flat_map(Lesson::techniques).map(|technique| technique.name());
    let names = Lesson::all().map(Lesson::name).chain(techniques);
    ninefold_logic::nearest(wanted, names.map(|name| (name, name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_alias_leads_to_its_lesson() {
        for (name, aliases) in ALIASES {
            for alias in *aliases {
                assert_eq!(alias.parse::<Topic>().unwrap().lesson().name(), *name);
            }
        }
    }
}
