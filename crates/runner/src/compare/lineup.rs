//! Which strategies take part.

use std::collections::HashSet;

use ninefold_operations::Strategy;

use super::{CompareError, Comparison, Sample};

/// On classic grids it is `simd` by another name.
const AUTO: &str = "auto";

impl Comparison {
    /// Checks that the contenders can be told apart, which needs no puzzles.
    ///
    /// # Errors
    ///
    /// Two have the same name.
    pub fn check_names(&self) -> Result<(), CompareError> {
        let strategies = self.candidates().into_iter().map(|strategy| strategy.name());
        let mut names = strategies.chain(self.rivals.iter().map(|rival| rival.name()));
        let mut seen = HashSet::new();
        match names.find(|&name| !seen.insert(name)) {
            Some(name) => Err(CompareError::SameName(name.to_owned())),
            None => Ok(()),
        }
    }

    /// The strategies for a series of samples. By default all the samples get the same, so that
    /// each has a whole curve.
    pub(super) fn lineup(&self, samples: &[Sample]) -> Result<Vec<Strategy>, CompareError> {
        self.check_names()?;
        let suited = |strategy| samples.iter().filter(|it| it.obstacle(strategy).is_none()).count();
        let mut strategies = self.candidates();
        if self.strategies.is_empty() {
            let are_classic = samples.iter().all(Sample::is_classic);
            strategies.retain(|&strategy| {
                suited(strategy) == samples.len() && !(are_classic && strategy.name() == AUTO)
            });
        }
        let mut useless = strategies.iter().filter(|&&strategy| suited(strategy) == 0);
        match useless.find_map(|&strategy| samples.first()?.obstacle(strategy)) {
            Some(why) => Err(CompareError::Unfit(why)),
            None => Ok(strategies),
        }
    }

    /// Those that were named, or else all whose names no rival has taken.
    fn candidates(&self) -> Vec<Strategy> {
        let yields = |name| self.rivals.iter().any(|rival| rival.name() == name);
        let all = Strategy::ALL.iter().copied().filter(|strategy| !yields(strategy.name()));
        if self.strategies.is_empty() { all.collect() } else { self.strategies.clone() }
    }
}
