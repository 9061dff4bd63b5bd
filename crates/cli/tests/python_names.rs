//! The words that Python's types allow are those of the library.

use std::collections::BTreeSet;
use std::fmt::Display;

use ninefold::logic::{Level, Technique};
use ninefold::operations::Mark;
use ninefold::{Strategy, Symmetry};

/// The words of the aliases with these names.
fn allowed(names: &[&str]) -> BTreeSet<String> {
    let source = include_str!("../../../python/ninefold/_names.py");
    let words = |name: &&str| {
        let (_, rest) = source.split_once(&format!("\n{name}: TypeAlias")).unwrap();
        rest[..rest.find(']').unwrap()].split('"').skip(1).step_by(2).map(str::to_owned)
    };
    names.iter().flat_map(words).collect()
}

fn names<T: Display>(all: impl IntoIterator<Item = T>) -> BTreeSet<String> {
    all.into_iter().map(|each| each.to_string()).collect()
}

#[test]
fn python_s_literals_are_the_library_s_names() {
    let spellings = |strategy: &Strategy| [&[strategy.name()], strategy.about().aliases].concat();
    let traceable = Strategy::ALL.iter().filter(|strategy| strategy.method().is_ok());
    assert_eq!(allowed(&["Traceable"]), names(traceable.flat_map(spellings)));
    assert_eq!(
        allowed(&["Traceable", "Strategy"]),
        names(Strategy::ALL.iter().flat_map(spellings))
    );
    assert_eq!(allowed(&["Mark"]), names(Mark::ALL));
    assert_eq!(allowed(&["Symmetry"]), names(Symmetry::ALL));
    assert_eq!(allowed(&["Level"]), names(Level::ALL));
    assert_eq!(allowed(&["Technique"]), names(Technique::ALL));
}
