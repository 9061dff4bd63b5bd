//! Forcing chains, and their proofs.

use ninefold_core::search::Need;
use ninefold_logic::{Candidate, Cases, Inference, Pattern, Reason};
use serde::Serialize;

use super::Account;
use super::words::{and, or, units};
use crate::picture::Tone::{Accent, Bad, Primary, Secondary};
use crate::picture::{Picture, Tone};

/// One sentence of a proof, as `proof.js` plays it.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// It is numbered, as in `[3]`, and cites those that it rests on.
    pub text: String,
    /// What it adds to the board.
    #[serde(flatten)]
    picture: Picture,
}

impl Account<'_> {
    pub(super) fn forcing(&mut self, cases: Cases, branches: &[Vec<Inference>]) -> String {
        for branch in branches {
            let lines = self.lines(cases, branch, 1 + self.proof.iter().flatten().count());
            for Line { picture, .. } in &lines {
                self.picture.marks.extend(&picture.marks);
                picture.links.iter().for_each(|link| self.picture.link(link.ends, link.is_strong));
            }
            self.proof.push(lines);
        }
        self.cells = self.picture.marks.keys().map(|mark| mark.cell).collect();
        self.legend.extend([(Primary, "taken as true"), (Secondary, "taken as false")]);
        let supposed = || branches.iter().map(|branch| branch[0].candidate);
        supposed().for_each(|it| _ = self.mark(it.cell, it.digit, Accent, "supposed"));
        if let Cases::Each(Need::Unit(unit, _)) = cases {
            self.picture.outline(&[unit], Primary);
        } else {
            self.look_at(branches[0][0].candidate.cell);
        }
        let paths: Option<Vec<_>> =
            branches.iter().map(|branch| self.single_path(branch)).collect();
        self.eureka = paths.filter(|_| branches.len() > 1).map(|paths| paths.join(" || "));

        let so = self.conclusion();
        let whether = match cases {
            Cases::Both(tried) => format!("or not {}", self.is(tried, true)),
            Cases::Each(Need::Cell(cell)) => {
                format!("{cell} is {}", or(supposed().map(|it| self.symbol(it.digit))))
            }
            Cases::Each(Need::Unit(unit, digit)) => {
                let (digit, cells) = (self.symbol(digit), or(supposed().map(|it| it.cell)));
                format!("the {digit} of {unit} is in {cells}")
            }
            Cases::Clash(Candidate { cell, digit }) => {
                let (start, digit) = (self.statement(&branches[0][0]), self.symbol(digit));
                return format!(
                    "If {start}, it follows that {cell} both is and is not {digit}. So {so}."
                );
            }
        };
        format!("Whether {whether}, it follows that {so}.")
    }

    /// A branch that needs several earlier results at once is a net, which Eureka cannot write.
    fn single_path(&self, branch: &[Inference]) -> Option<String> {
        let is_plain = |(previous, inference): (usize, &Inference)| {
            inference.parents == [previous] && !matches!(inference.reason, Reason::Pattern(_))
        };
        let nodes = branch.iter().map(|it| (it.candidate.cell, it.candidate.digit));
        branch[1..].iter().enumerate().all(is_plain).then(|| self.path(nodes, branch[0].holds))
    }

    /// The lines of `branch`, numbered from `first`.
    fn lines(&self, cases: Cases, branch: &[Inference], first: usize) -> Vec<Line> {
        // What each line finds. Only a pattern finds several things, and all for one reason.
        let mut groups: Vec<Vec<&Inference>> = Vec::new();
        // For each inference, the number of the line that tells or implies it.
        let mut numbers: Vec<usize> = Vec::new();
        let mut clash = Vec::new();
        for (place, inference) in branch.iter().enumerate() {
            let clashes = cases == Cases::Clash(inference.candidate);
            let has_same_cause = |group: &Vec<&Inference>| {
                group[0].reason == inference.reason && group[0].parents == inference.parents
            };
            let earlier = match inference.reason {
                // What a digit plainly rules out goes without saying, unless it is the point.
                Reason::Excluded if !clashes && place + 1 < branch.len() => {
                    Some(numbers[inference.parents[0]] - first)
                }
                Reason::Pattern(_) => {
                    groups.iter().position(has_same_cause).inspect(|&at| groups[at].push(inference))
                }
                _ => None,
            };
            numbers.push(first + earlier.unwrap_or(groups.len()));
            groups.extend(earlier.is_none().then(|| vec![inference]));
            clash.extend(clashes.then_some(numbers[place]));
        }
        clash.sort_unstable();
        let line = |(number, found): (usize, Vec<_>)| {
            let Line { text, mut picture } = self.line(&found, branch, &numbers);
            let mut text = format!("[{number}] {text}");
            if let (Cases::Clash(at), true) = (cases, clash.last() == Some(&number)) {
                text += &format!(" That contradicts [{}].", clash[0]);
                picture.shade([at.cell], Bad);
            }
            Line { text, picture }
        };
        (first..).zip(groups).map(line).collect()
    }

    fn line(&self, found: &[&Inference], branch: &[Inference], numbers: &[usize]) -> Line {
        let Inference { candidate: Candidate { cell, digit }, reason, parents, .. } = found[0];
        let mut picture = Picture::default();
        // These have no sentence of their own.
        let implied =
            parents.iter().map(|&at| &branch[at]).filter(|it| it.reason == Reason::Excluded);
        for inference in implied.chain(found.iter().copied()) {
            picture.marks.insert(inference.candidate, tone(inference));
            // A pattern's victims follow from its shape, and not from any one candidate.
            let is_linked = !matches!(inference.reason, Reason::Pattern(_));
            for &parent in inference.parents.iter().filter(|_| is_linked) {
                picture.link([branch[parent].candidate, inference.candidate], inference.holds);
            }
        }
        let cited = |words: &dyn Fn(Candidate) -> String| {
            let cite = |&at: &usize| format!("{} [{}]", words(branch[at].candidate), numbers[at]);
            Vec::from_iter(parents.iter().map(cite))
        };
        let (so, digit) = (self.statement(found[0]), self.symbol(*digit));
        let text = match reason {
            Reason::Assumed if numbers[0] == 1 => format!("Suppose that {so}."),
            Reason::Assumed => format!("Suppose instead that {so}."),
            Reason::Excluded => format!("{}, so {so}.", and(cited(&|it| self.is(it, true)))),
            Reason::Only(Need::Cell(_)) => {
                let digits = or(cited(&|gone| self.symbol(gone.digit).to_string()));
                format!("{cell} is not {digits}, so it is {digit}.")
            }
            Reason::Only(Need::Unit(unit, _)) => {
                picture.outline(&[*unit], Primary);
                let cells = or(cited(&|gone| gone.cell.to_string()));
                format!("The {digit} of {unit} is not in {cells}, so {so}.")
            }
            Reason::Pattern(pattern) => {
                let gone =
                    and(cited(&|gone| format!("{} in {}", self.symbol(gone.digit), gone.cell)));
                let so = self.cannot_be(found.iter().map(|it| it.candidate));
                format!("Without {gone}, {}. So {so}.", self.lemma(pattern, &mut picture))
            }
        };
        found.iter().for_each(|it| picture.shade([it.candidate.cell], tone(it)));
        Line { text, picture }
    }

    fn statement(&self, inference: &Inference) -> String {
        self.is(inference.candidate, inference.holds)
    }

    /// A pattern that has appeared within a branch, in a clause.
    fn lemma(&self, pattern: &Pattern, picture: &mut Picture) -> String {
        match *pattern {
            Pattern::Intersection { digit, source, crossing } => {
                picture.units.extend([(source, Primary), (crossing, Secondary)]);
                format!("the {} of {source} must be in {crossing}", self.symbol(digit))
            }
            Pattern::NakedSet(set) | Pattern::HiddenSet(set) => {
                picture.outline(&[set.unit], Primary);
                picture.shade(set.cells, Primary);
                let (cells, digits) = (and(set.cells), self.each_of(set.digits));
                match pattern {
                    Pattern::NakedSet(_) => format!("{cells} are a naked pair of {digits}"),
                    _ => format!("the {digits} of {} fit only in {cells}", set.unit),
                }
            }
            Pattern::Fish { digit, ref base, ref cover, .. } => {
                picture.outline(base, Primary);
                picture.outline(cover, Secondary);
                let digit = self.symbol(digit);
                format!("the {digit}s of {} make an X-wing in {}", units(base), units(cover))
            }
            Pattern::Rule { index, .. } => {
                format!("{} has fewer ways left", self.position.rules().origin(index))
            }
            _ => "a pattern appears".to_owned(),
        }
    }
}

fn tone(inference: &Inference) -> Tone {
    match inference.reason {
        Reason::Assumed => Accent,
        _ if inference.holds => Primary,
        _ => Secondary,
    }
}
