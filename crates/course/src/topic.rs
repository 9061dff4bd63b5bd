//! From what a learner types to a lesson.

use std::collections::HashSet;

use ninefold_logic::{Technique, UnknownName};

use crate::{Exercise, Lesson, positions};

/// How many exercises a round has, if the topic has that many positions.
const ROUND: usize = 6;

/// Something to learn. It parses from the name of a lesson, a technique or a strategy, whatever its
/// case and punctuation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    /// The lesson that covers it.
    pub lesson: &'static Lesson,
    technique: Option<Technique>,
}

impl Topic {
    /// What there is to practise: the technique that was named, or else all those of the lesson.
    pub fn techniques(&self) -> &[Technique] {
        if self.technique.is_some() { self.technique.as_slice() } else { self.lesson.techniques }
    }

    /// The exercise for this seed, unless the topic is not a technique.
    pub fn exercise(&self, seed: u64) -> Option<Exercise> {
        self.draw(seed).map(|(technique, seed)| Exercise::new(technique, seed))
    }

    /// A name that parses back to it.
    pub(crate) fn name(&self) -> &'static str {
        self.technique.map_or(self.lesson.name, Technique::name)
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

impl From<Technique> for Topic {
    fn from(technique: Technique) -> Topic {
        let technique = technique.taught_as();
        let lesson = Lesson::all().find(|lesson| lesson.techniques.contains(&technique));
        Topic { lesson: lesson.expect("every technique has a lesson"), technique: Some(technique) }
    }
}

ninefold_core::impl_from_str!(Topic, UnknownName, |text| {
    let is_among = |names: &[&str], name| names.iter().any(|it| letters(it) == letters(name));
    let name = Lesson::all().find(|it| is_among(it.aliases, text)).map_or(text, |it| it.name);
    let lesson = Lesson::all().find(|it| is_among(&[it.name, it.title()], name));
    // `swordfish` names a lesson and one technique in it, and then means the technique.
    match (lesson, name.parse::<Technique>().ok().map(Topic::from)) {
        (Some(lesson), Some(topic)) if topic.lesson == lesson => Ok(topic),
        (Some(lesson), _) => Ok(Topic { lesson, technique: None }),
        (None, Some(topic)) => Ok(topic),
        (None, None) => Err(unknown(text)),
    }
});

fn letters(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

fn unknown(text: &str) -> UnknownName {
    let techniques = Lesson::all().flat_map(|it| it.techniques).map(|technique| technique.name());
    let names = Lesson::all().map(|it| it.name).chain(techniques);
    UnknownName::new("lesson", text, names.map(|name| [name, name]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_alias_leads_to_its_lesson() {
        for lesson in Lesson::all() {
            for alias in lesson.aliases {
                assert_eq!(alias.parse::<Topic>().unwrap().lesson, lesson);
            }
        }
    }
}
