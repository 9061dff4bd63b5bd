//! Looks for the expected step in each case of `HoDoKu`'s regression library, `rating/reglib.txt`.
//!
//! The two programs draw the edges of a step differently, so a case passes in one of four ways,
//! which are counted apart: see [`Outcome`].

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ninefold_core::{Candidates, Cell, Digit, Grid};
use ninefold_logic::{Candidate, Escape, Pattern, Position, Step, Technique, only_solution};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// One step has exactly the expected effect; in a negative case, there is no step.
    Exact,
    /// One step removes all that is expected, and more.
    Wider,
    /// The same set of cells, taken in its line and in its box, removes exactly what is expected.
    Split,
    /// Several steps, or a shorter chain of a plainer kind, remove all that is expected.
    Otherwise,
    /// We find only part of a chain's effect, or none, as we follow one path between two groups.
    Unfound,
    Failed,
    /// We have no such technique or variant.
    Missing,
}

const HEADINGS: [&str; 7] =
    ["exact", "wider", "split", "otherwise", "unfound", "FAILED", "missing"];

/// The chains that are known to escape us. Any more would be a regression.
const MOST_UNFOUND: usize = 5;

/// The techniques that cover a code.
fn techniques(code: &str) -> &'static [Technique] {
    use Technique::*;
    match code {
        "0000" => &[LastValue],
        "0002" => &[HiddenSingle],
        "0003" => &[NakedSingle],
        "0100" => &[Pointing],
        "0101" => &[Claiming],
        "0110-1" | "0200" => &[NakedPair],
        "0111-1" | "0201" => &[NakedTriple],
        "0202" => &[NakedQuad],
        "0210" => &[HiddenPair],
        "0211" => &[HiddenTriple],
        "0212" => &[HiddenQuad],
        "0300" => &[XWing],
        "0301" => &[Swordfish],
        "0302" => &[Jellyfish],
        "0310" => &[FinnedXWing],
        "0311" => &[FinnedSwordfish],
        "0312" => &[FinnedJellyfish],
        "0320" => &[SashimiXWing],
        "0321" => &[SashimiSwordfish],
        "0322" => &[SashimiJellyfish],
        "0331" | "0332" | "0340" | "0341" | "0342" => &[FrankenFish],
        "0400" => &[Skyscraper],
        "0401" => &[TwoStringKite],
        "0402" | "0402-1" => &[EmptyRectangle],
        "0403" => &[TurbotFish, Skyscraper, TwoStringKite],
        "0500" | "0501" => &[SimpleColouring],
        "0502" | "0503" => &[MultiColouring],
        _ if ("0600".."0606").contains(&code) => &[UniqueRectangle],
        "0606-1" | "0606-2" | "0606-x" => &[HiddenRectangle],
        "0607-1" | "0608-1" => &[AvoidableRectangle],
        "0610" | "0610-x" => &[Bug],
        "0701" => &[XChain],
        "0702" => &[XyChain],
        "0703" => &[RemotePair],
        "0706" => &[ContinuousLoop],
        "0707-1" | "0707-2" | "0708-1" | "0708-2" => &[Aic],
        "0709-1" => &[GroupedLoop, GroupedXChain],
        "0710-1" | "0710-2" | "0711-1" | "0711-2" => &[GroupedAic, GroupedXChain, GroupedLoop],
        "0709-2" | "0710-3" | "0710-4" | "0711-3" | "0711-4" => &[AlsAic, AlsXyWing, AlsChain],
        "0800" => &[XyWing],
        "0801" => &[XyzWing],
        "0803" => &[WWing],
        "0901-1" | "0901-2" => &[AlsXz],
        "0902-1" | "0902-2" => &[AlsXyWing],
        "0903" | "0903-1" => &[AlsChain],
        "1101" => &[SueDeCoq],
        _ => &[],
    }
}

pub(super) fn check(data: &Path) -> Result<()> {
    let path = data.join("rating/reglib.txt");
    let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
    let mut table: BTreeMap<String, [usize; HEADINGS.len()]> = BTreeMap::new();
    let mut totals = [0; HEADINGS.len()];
    for line in String::from_utf8_lossy(&bytes).lines().filter(|line| line.starts_with(':')) {
        let case = Case::parse(line).with_context(|| format!("a bad case: {line}"))?;
        let outcome = case.outcome();
        if outcome == Outcome::Failed {
            println!("not as expected: {line}");
        }
        table.entry(case.code).or_default()[outcome as usize] += 1;
        totals[outcome as usize] += 1;
    }
    for (code, counts) in &table {
        let name = techniques(code).first().map_or("", |technique| technique.name());
        println!("{code:8}{name:20}{}", summary(counts));
    }
    println!("reglib.txt: {}", summary(&totals));
    ensure!(!table.is_empty(), "{} has no cases", path.display());
    ensure!(totals[Outcome::Failed as usize] == 0, "some cases failed");
    ensure!(totals[Outcome::Unfound as usize] <= MOST_UNFOUND, "fewer chains are found than were");
    Ok(())
}

fn summary(counts: &[usize; HEADINGS.len()]) -> String {
    let parts = counts.iter().zip(HEADINGS).filter(|&(&count, _)| count > 0);
    parts.map(|(count, heading)| format!("{count} {heading}")).collect::<Vec<_>>().join(", ")
}

struct Case {
    code: String,
    position: Position,
    removals: BTreeSet<Candidate>,
    placements: BTreeSet<Candidate>,
}

impl Case {
    fn parse(line: &str) -> Result<Case> {
        let field = |index| line.split(':').nth(index).unwrap_or_default();
        let grid: Grid = field(3).replace('+', "").parse()?;
        // A `+` stands before each digit that is not a clue.
        let mut parts = field(3).split('+');
        let clues = parts.next().unwrap_or_default().to_owned();
        let puzzle: Grid = parts.fold(clues, |clues, part| clues + "." + &part[1..]).parse()?;
        let mut marks = [Candidates::ALL; 81];
        for deleted in candidates(field(4))? {
            marks[deleted.cell.index()].remove(deleted.digit);
        }
        let position = Position::new(&grid)?.narrowed_to(&marks);
        Ok(Case {
            code: field(1).to_owned(),
            // Some cases mark too few digits as clues for these to have one solution.
            position: if only_solution(&puzzle).is_ok() {
                position.reached_from(&puzzle)
            } else {
                position
            },
            removals: candidates(field(5))?,
            placements: candidates(field(6))?,
        })
    }

    fn outcome(&self) -> Outcome {
        let techniques = techniques(&self.code);
        let mut steps: Vec<Step> =
            techniques.iter().flat_map(|&t| self.position.find_all(t)).collect();
        if self.code.starts_with("0610") {
            // HoDoKu has only BUG+1.
            steps
                .retain(|s| matches!(s.pattern(), Pattern::Bug { escape: Escape::OneCell(_), .. }));
        }
        let passed = |is_right, outcome| if is_right { outcome } else { Outcome::Failed };
        if techniques.is_empty() {
            Outcome::Missing
        } else if self.code.ends_with("-x") {
            passed(steps.is_empty(), Outcome::Exact)
        } else if let Some(&expected) = self.placements.first() {
            passed(steps.iter().any(|step| step.placement() == Some(expected)), Outcome::Exact)
        } else if steps.iter().any(|step| removals(step) == self.removals) {
            Outcome::Exact
        } else if steps.iter().any(|step| removals(step).is_superset(&self.removals)) {
            Outcome::Wider
        } else if self.is_split(&steps) {
            Outcome::Split
        } else if self.is_covered(techniques[0], steps) {
            Outcome::Otherwise
        } else {
            passed(techniques[0] >= Technique::GroupedLoop, Outcome::Unfound)
        }
    }

    /// `HoDoKu` joins the eliminations of several pairs of colours, and lists every chain, where we
    /// keep the shortest between two ends.
    fn is_covered(&self, technique: Technique, mut steps: Vec<Step>) -> bool {
        use Technique::*;
        let plainer: &[Technique] = match technique {
            MultiColouring => &[],
            GroupedLoop | GroupedAic => &[XChain, Aic],
            AlsChain => &[AlsXz, AlsXyWing],
            AlsAic => &[Aic, GroupedAic, AlsXz],
            _ => return false,
        };
        steps.extend(plainer.iter().flat_map(|&plain| self.position.find_all(plain)));
        steps.iter().flat_map(removals).collect::<BTreeSet<_>>().is_superset(&self.removals)
    }

    fn is_split(&self, steps: &[Step]) -> bool {
        let mut by_set: BTreeMap<Vec<Cell>, BTreeSet<Candidate>> = BTreeMap::new();
        for step in steps {
            if let Pattern::NakedSet(set) = step.pattern() {
                by_set.entry(set.cells.iter().collect()).or_default().extend(step.eliminations());
            }
        }
        by_set.values().any(|removed| *removed == self.removals)
    }
}

/// The library writes a chain's placement as the removal of the cell's other candidates.
fn removals(step: &Step) -> BTreeSet<Candidate> {
    let displaced = step.placement().into_iter().flat_map(|Candidate { cell, digit }| {
        let others = step.position().candidates(cell) - digit.into();
        others.iter().map(move |other| Candidate::new(cell, other))
    });
    step.eliminations().chain(displaced).collect()
}

/// A list of candidates, each written as its digit, row and column.
fn candidates(list: &str) -> Result<BTreeSet<Candidate>> {
    let candidate = |text: &str| {
        let [digit, row, column] = <[u8; 3]>::try_from(text.as_bytes()).ok()?;
        let [row, column] = [row, column].map(|byte| usize::from(byte.wrapping_sub(b'1')));
        Some(Candidate::new(Cell::at(row, column)?, Digit::classic(digit.wrapping_sub(b'0'))?))
    };
    list.split_whitespace().map(|text| candidate(text).context("a bad candidate")).collect()
}
