//! The puzzle that is asked of the generator, and what may be asked of it.

use ninefold_core::{Shape, Symbols};
use ninefold_generate::{Difficulty, Generator, Variety};
use ninefold_logic::Level;
use ninefold_logic::Technique::{self, *};
use ninefold_operations::{Generate, Workspace};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;
use crate::call::named;
use crate::puzzle::Puzzle;

/// Only classic puzzles are searched for a technique. Others come by chance, which soon brings these.
const COMMON: [Technique; 8] =
    [HiddenSingle, NakedSingle, Pointing, Claiming, NakedPair, HiddenPair, Skyscraper, XyWing];

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Wish {
    size: usize,
    rules: Vec<String>,
    level: Option<String>,
    technique: Option<String>,
    pattern: Option<String>,
    seed: u64,
}

impl Wish {
    pub(crate) fn generate(self) -> Result<Puzzle> {
        let Wish { size, rules, level, technique, pattern, seed } = self;
        let level = level.map(|name| name.parse()).transpose()?;
        let technique = technique.map(|name| name.parse()).transpose()?;
        let pattern = pattern.map(|line| line.parse()).transpose()?;
        let variety = if rules.is_empty() { Variety::PLAIN } else { rules.join(",").parse()? };
        let (shape, difficulty) = (Shape::of_size(size)?, Difficulty::new(level, None, technique)?);
        let generator = Generator { shape, variety, difficulty, pattern, ..Generator::new(seed) };
        let generate = Generate { generator, ..Generate::new(1, seed) };
        Ok(Puzzle::new(generate.run(&mut Workspace::default())?[0].puzzle(), &Symbols::USUAL))
    }

    /// The levels and the techniques that can be had in seconds, at its size and with its rules.
    pub(crate) fn offers(&self) -> Result<Value> {
        let shape = Shape::of_size(self.size)?;
        let is_possible = |level, technique| {
            let wished = |difficulty| Generator { shape, difficulty, ..Generator::new(0) };
            Difficulty::new(level, None, technique).is_ok_and(|it| wished(it).check().is_ok())
        };
        let is_quick = |it: &Technique| match &self.rules[..] {
            [] if shape == Shape::CLASSIC => *it < DynamicPlus,
            rules => COMMON.contains(it) && !rules.iter().any(|rule| rule == "killer"),
        };
        let levels = Level::ALL.iter().copied().filter(|&it| is_possible(Some(it), None));
        let techniques = Technique::ALL.iter().copied().filter(is_quick);
        let techniques = techniques.filter(|&it| is_possible(None, Some(it)));
        Ok(json!({
            "levels": Vec::from_iter(levels.map(Level::name)),
            "techniques": Vec::from_iter(techniques.map(named)),
        }))
    }
}
