//! The lessons, in order.

use ninefold_logic::Technique::{self, *};
use ninefold_render::terminal::{BOLD, INDENT, Pen, paragraph, wrap};

use crate::figure::Part;
use crate::markdown::{self, CODE, HEADING};

/// One lesson of the course.
#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    /// Its name in kebab case, such as `x-wing`.
    pub name: &'static str,
    /// Markdown: a title, a one-line summary, and the body.
    source: &'static str,
    /// The techniques that it teaches. The rules and the algorithms have none to practise.
    pub techniques: &'static [Technique],
    /// Its other names. Those of single techniques are known to [`Technique`].
    pub(crate) aliases: &'static [&'static str],
}

pub(crate) struct Chapter {
    pub(crate) title: &'static str,
    pub(crate) lessons: &'static [Lesson],
}

macro_rules! course {
    ($($title:literal { $($name:literal: [$($technique:ident),*] $(/ [$($alias:literal),*])?,)* })*) => {
        &[$(Chapter {
            title: $title,
            lessons: &[$(Lesson {
                name: $name,
                source: include_str!(concat!("../lessons/", $name, ".md")),
                techniques: &[$($technique),*],
                aliases: &[$($($alias),*)?],
            }),*],
        }),*]
    };
}

pub(crate) static CHAPTERS: &[Chapter] = course! {
    "First steps" {
        "rules": [],
        "hidden-single": [HiddenSingle, LastValue] / ["singles"],
        "naked-single": [NakedSingle],
    }
    "Pencil marks" {
        "locked-candidates": [Pointing, Claiming] / ["intersections"],
        "naked-subsets": [NakedPair, NakedTriple, NakedQuad] / ["subsets", "pairs"],
        "hidden-subsets": [HiddenPair, HiddenTriple, HiddenQuad],
    }
    "Fish" {
        "x-wing": [XWing] / ["fish"],
        "swordfish": [Swordfish, Jellyfish],
        "finned-fish": [
            FinnedXWing, FinnedSwordfish, FinnedJellyfish,
            SashimiXWing, SashimiSwordfish, SashimiJellyfish
        ],
        "franken-fish": [FrankenFish],
    }
    "Links on one digit" {
        "skyscraper": [Skyscraper],
        "two-string-kite": [TwoStringKite, TurbotFish],
        "empty-rectangle": [EmptyRectangle],
        "simple-colouring": [SimpleColouring] / ["colouring", "coloring"],
        "multi-colouring": [MultiColouring],
    }
    "Wings" {
        "xy-wing": [XyWing] / ["wings"],
        "xyz-wing": [XyzWing],
        "w-wing": [WWing],
        "remote-pair": [RemotePair],
    }
    "Uniqueness" {
        "unique-rectangle": [UniqueRectangle, UniqueLoop] / ["uniqueness"],
        "hidden-rectangle": [HiddenRectangle],
        "avoidable-rectangle": [AvoidableRectangle],
        "bug": [Bug],
    }
    "Chains and sets" {
        "x-chain": [XChain, XCycle] / ["chains"],
        "xy-chain": [XyChain, YCycle],
        "aic": [Aic, ContinuousLoop],
        "grouped-chains": [GroupedXChain, GroupedAic, GroupedLoop],
        "sue-de-coq": [SueDeCoq],
        "als-xz": [AlsXz] / ["als", "almost-locked-sets"],
        "als-chains": [AlsXyWing, AlsChain, AlsAic],
        "aligned-exclusion": [AlignedPairExclusion, AlignedTripleExclusion],
    }
    "Last resorts" {
        "nishio": [Nishio],
        "forcing-chains": [CellForcingChain, RegionForcingChain],
        "dynamic-forcing-chain": [DynamicForcingChain, DynamicPlus],
        "contradiction": [Contradiction],
    }
    "Variants" {
        "killer": [CageSum, RuleOf45, CageCombination, InniesAndOuties, NoPartner],
    }
    "How programs solve" {
        "backtracking": [] / ["backtrack"],
        "propagation": [] / ["propagate", "propagate-hidden", "constraint-propagation"],
        "exact-cover": [] / ["algorithm-x"],
        "dancing-links": [] / ["dlx"],
        "new-rules": [] / ["variants", "secondary-items"],
        "simd": [] / ["auto"],
    }
    "Constraints and SAT" {
        "csp": [] / [
            "csps", "constraint-satisfaction", "constraint-satisfaction-problem",
            "constraint-satisfaction-problems", "constraints", "variables", "domains",
            "backtracking-search"
        ],
        "forward-checking": [] / ["fc", "forward-check"],
        "mrv": [] / [
            "minimum-remaining-value", "fail-first", "most-constrained-variable",
            "variable-ordering", "degree-heuristic", "least-constraining-value", "lcv",
            "minimum-remaining-values"
        ],
        "arc-consistency": [] / [
            "ac3", "ac", "arc-consistent", "mac", "maintaining-arc-consistency"
        ],
        "sat": [] / [
            "cdcl", "dpll", "cnf", "dimacs", "satisfiability", "boolean-satisfiability",
            "sat-solver", "clause-learning", "conflict-driven-clause-learning", "unit-propagation",
            "backjumping"
        ],
        "scaling": [] / [
            "size", "sizes", "growth", "cost", "complexity", "np-complete", "np-completeness"
        ],
    }
};

impl Lesson {
    /// Every lesson, in the order of the course.
    pub fn all() -> impl Iterator<Item = &'static Lesson> {
        CHAPTERS.iter().flat_map(|chapter| chapter.lessons)
    }

    /// Its heading.
    pub fn title(&self) -> &'static str {
        self.source.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// Its point, in a line of plain text.
    pub fn summary(&self) -> &'static str {
        self.source.lines().nth(2).unwrap_or_default()
    }

    /// The lesson for a terminal, with ANSI colours if `colored`.
    pub fn text(&self, colored: bool) -> String {
        let (pen, name) = (Pen { colored }, self.name);
        let mut blocks = vec![markdown::heading(self.title(), "=", pen), paragraph(self.summary())];
        for (caption, part) in self.parts() {
            blocks.extend(caption.map(|it| wrap(&pen.paint(it, BOLD), "  > ", INDENT)));
            blocks.extend(Some(part.text(pen)).filter(|text| !text.is_empty()));
        }
        let (practice, page) = (format!("{name} --practice"), format!("{name} --html lesson.html"));
        let next = Lesson::all().skip_while(|&lesson| lesson != self).nth(1);
        let mut suggestions = vec![("With pictures", page.as_str())];
        suggestions.extend(self.techniques.first().map(|_| ("Practise", &*practice)));
        suggestions.extend(next.map(|next| ("Next", next.name)));
        blocks.join("\n") + "\n" + &commands(&suggestions, pen)
    }

    /// The list of them all for a terminal, with ANSI colours if `colored`.
    pub fn list(colored: bool) -> String {
        let pen = Pen { colored };
        let width = Lesson::all().map(|lesson| lesson.name.len()).max().unwrap_or(0);
        let entry = |lesson: &Lesson| {
            let name = pen.paint(&format!("{:width$}", lesson.name), CODE);
            wrap(lesson.summary(), &format!("  {name}  "), &" ".repeat(width + 4))
        };
        let chapters = CHAPTERS.iter().map(|Chapter { title, lessons }| {
            let entries = String::from_iter(lessons.iter().map(entry));
            format!("{}\n{entries}\n", pen.paint(title, HEADING))
        });
        let suggestions = [
            ("Read one", "rules"),
            ("Or any technique", "naked-pair"),
            ("Practise", "x-wing --practice"),
            ("All, with pictures", "--html course.html"),
        ];
        String::from_iter(chapters) + &commands(&suggestions, pen)
    }

    /// The body, in which each line like `![caption](kind:argument)` has become a figure with
    /// that caption. The prose between them has none.
    pub(crate) fn parts(&self) -> Vec<(Option<&'static str>, Part)> {
        let mut parts = Vec::new();
        for line in self.source.lines().skip(3) {
            let image = line.strip_prefix("![").and_then(|rest| rest.strip_suffix(')'));
            match (image.and_then(|image| image.split_once("](")), parts.last_mut()) {
                (Some((caption, address)), _) => {
                    let figure = Part::figure(address).expect("the tests draw every figure");
                    parts.push((Some(caption), figure));
                }
                (None, Some((None, Part::Markdown(text)))) => text.extend([line, "\n"]),
                (None, _) => parts.push((None, Part::Markdown(format!("{line}\n")))),
            }
        }
        parts
    }
}

/// Suggestions of what to run next, each with the arguments for `ninefold learn`.
fn commands(suggestions: &[(&str, &str)], pen: Pen) -> String {
    let width = suggestions.iter().map(|(label, _)| label.len() + 1).max().unwrap_or(0);
    let line = |(label, arguments): &(&str, &str)| {
        let command = pen.paint(&format!("ninefold learn {arguments}"), CODE);
        format!("{:width$} {command}\n", format!("{label}:"))
    };
    suggestions.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Lesson {
        pub(crate) fn figures(&self) -> impl Iterator<Item = Part> + use<> {
            self.parts().into_iter().filter_map(|(caption, part)| caption.and(Some(part)))
        }
    }

    #[test]
    fn every_technique_has_a_worked_example_in_its_lesson() {
        for lesson in Lesson::all().filter(|lesson| !lesson.techniques.is_empty()) {
            let shown = lesson.figures().filter_map(|figure| match figure {
                Part::Example(_, step) => Some(step.technique()),
                _ => None,
            });
            let mut shown: Vec<Technique> = shown.collect();
            shown.dedup();
            assert_eq!(shown, lesson.techniques, "{}", lesson.name);
        }
    }

    #[test]
    fn the_rules_write_steps_about_candidates_that_their_figure_shows() {
        let rules = Lesson::all().next().unwrap();
        let Some(Part::Film(film)) = rules.figures().next() else { panic!("no figure") };
        let (puzzle, cell) = (film.puzzle, film.about.unwrap());
        let steps = rules.source.split('`').skip(1).step_by(2);
        let answer: crate::Answer = steps.collect::<Vec<_>>().join(" ").parse().unwrap();
        for claim in answer.0 {
            let digit = claim.chars().last().unwrap();
            assert!(claim.starts_with(&cell.to_string()));
            assert!(puzzle.candidates(cell).to_string().contains(digit));
        }
    }

    #[test]
    fn every_link_leads_to_a_lesson() {
        for lesson in Lesson::all() {
            for (end, _) in lesson.source.match_indices(".md)") {
                let (_, target) = lesson.source[..end].rsplit_once('(').unwrap();
                assert!(Lesson::all().any(|other| other.name == target), "{target}");
            }
        }
    }
}
