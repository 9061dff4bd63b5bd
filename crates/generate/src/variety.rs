use std::sync::Arc;

use ninefold_core::{Rule, Rules, RulesError, Shape};

use crate::{WishError, jigsaw};

const NAMES: &str = "diagonal, windoku, anti-knight, anti-king, jigsaw or killer";

/// A kind of variant to make. It parses from a list like `killer,diagonal`, and displays as one.
///
/// ```
/// use ninefold_generate::Generator;
///
/// let killers = Generator { variety: "killer,diagonal".parse()?, ..Generator::new(7) };
/// assert!(killers.puzzles().take(2).all(|puzzle| puzzle.givens().clue_count() == 0));
/// # Ok::<(), ninefold_generate::WishError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variety {
    /// The rules that every puzzle shares. Regions and cages are drawn anew for each.
    pub(crate) fixed: Vec<Rule>,
    pub(crate) is_jigsaw: bool,
    pub(crate) is_killer: bool,
}

impl Variety {
    /// Rows, columns and boxes, and no more.
    pub const PLAIN: Variety = Variety::of(Vec::new());

    /// Puzzles that all keep these rules, which may be of any kind.
    pub const fn of(fixed: Vec<Rule>) -> Variety {
        Variety { fixed, is_jigsaw: false, is_killer: false }
    }

    /// The rules of the full grid from which each puzzle starts.
    pub(crate) fn first_rules(&self, shape: Shape) -> Result<Arc<Rules>, RulesError> {
        if *self != Variety::PLAIN {
            Shape::of_variant(shape.size())?;
        }
        match self.is_jigsaw {
            true => jigsaw::rules(shape, &jigsaw::first_layout(shape), &self.fixed),
            false => Rules::new(shape, self.fixed.clone()),
        }
    }
}

ninefold_core::impl_from_str!(Variety, WishError, |list| {
    let mut variety = Variety::PLAIN;
    for name in list.split(',').map(str::trim) {
        let unknown = |_| WishError::Wrong(format!("{name:?} is not {NAMES}"));
        match name {
            "jigsaw" => variety.is_jigsaw = true,
            "killer" => variety.is_killer = true,
            _ => variety.fixed.extend(Rule::listed(name).map_err(unknown)?),
        }
    }
    variety.fixed.sort();
    variety.fixed.dedup();
    Ok(variety)
});

ninefold_core::impl_display!(Variety, |variety, f| {
    let mut names = Vec::from_iter(variety.fixed.iter().map(|rule| rule.kind.name()));
    names.dedup();
    names.extend(variety.is_jigsaw.then_some("jigsaw"));
    names.extend(variety.is_killer.then_some("killer"));
    f.pad(&names.join(","))
});
