//! Lists the functions that solve one puzzle, for the linker to put side by side.
//!
//! Linux maps a program's code 64 KB at a time, as it is first used. Spread as the compiler leaves
//! them, those functions touch about ninety such stretches, which is a fifth of a short run. A list
//! that is out of date only gives some of that back.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::workspace;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

const HEAD: &str = "\
/* The code that a short run uses, side by side. `cargo xtask start` writes this file. */
SECTIONS { .text.start : {
";
const TAIL: &str = "} } INSERT BEFORE .text;\n";

pub(crate) fn run() -> Result<()> {
    let sh = workspace::shell()?;
    let folder = sh.create_temp_dir()?;
    let [map, calls, file] = ["map", "calls", "puzzle.txt"].map(|name| folder.path().join(name));
    let with_map = format!("-Clink-arg=-Wl,--no-demangle,-Map={}", map.display());
    cmd!(sh, "cargo rustc --release --package ninefold --bin ninefold -- -Cstrip=none {with_map}")
        .quiet()
        .run()?;
    let ninefold = workspace::target().join("release/ninefold");

    sh.write_file(&file, format!("{PUZZLE}\n"))?;
    let mut profiles = String::new();
    for input in [PUZZLE.as_ref(), file.as_os_str(), "-".as_ref()] {
        cmd!(sh, "valgrind --quiet --tool=callgrind --demangle=no --callgrind-out-file={calls}")
            .args([ninefold.as_os_str(), "solve".as_ref(), input])
            .stdin(PUZZLE)
            .read()?;
        profiles += &sh.read_file(&calls)?;
    }
    let rules = rules(&sh.read_file(&map)?, &called(&profiles));
    ensure!(!rules.is_empty(), "no function was found in the map, which must be LLD's");
    println!("Listed {} sections", rules.len());
    Ok(sh.write_file("crates/cli/start.ld", [HEAD, &String::from_iter(rules), TAIL].concat())?)
}

/// The functions in Callgrind's `profiles`, which name each once, as `fn=(7) NAME` or `cfn=(7) NAME`.
fn called(profiles: &str) -> HashSet<&str> {
    let functions = profiles.lines().filter(|line| line.trim_start_matches('c').starts_with("fn="));
    // A recursive call has its depth after a quote.
    functions.filter_map(|line| line.split([' ', '\'']).nth(1)).collect()
}

/// A line of the script for each section that has a `called` function. In the `map`, a section is
/// `ARCHIVE(OBJECT):(SECTION)`, and its symbols are on the lines below.
fn rules(map: &str, called: &HashSet<&str>) -> BTreeSet<String> {
    let (mut rules, mut current) = (BTreeSet::new(), None);
    for last_word in map.lines().filter_map(|line| line.split_whitespace().next_back()) {
        if let Some((file, section)) = last_word.split_once(":(") {
            let object = file.trim_end_matches(')').rsplit(['(', '/']).next();
            current = object.zip(section.strip_suffix(')').filter(|it| it.starts_with(".text")));
        } else if let Some((object, section)) = current.filter(|_| called.contains(last_word)) {
            let of_crate = object.split_once('-').filter(|_| object.ends_with(".rcgu.o"));
            let object = of_crate.map_or(object.to_owned(), |(name, _)| format!("{name}-*"));
            rules.insert(format!("*{object}({})\n", without_hashes(section)));
        }
    }
    rules
}

/// The hashes in a symbol differ between builds. It ends in `17hHASH`, or has `CsHASH_` for each crate.
fn without_hashes(symbol: &str) -> String {
    if let Some((path, _)) = symbol.rsplit_once("17h").filter(|_| symbol.contains("._ZN")) {
        return format!("{path}17h*");
    }
    let mut parts = symbol.split("Cs");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| all + "Cs*" + part.find('_').map_or("", |end| &part[end..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn called_functions_become_rules_that_outlast_their_hashes() {
        let map = "\
            10 10 4 16  /t/libcli-12.rlib(cli-12.cli.34-cgu.0.rcgu.o):(.text._ZN3cli3run17h56E)
            10 10 4  1          _ZN3cli3run17h56E
            20 20 4 16  /t/libcli-12.rlib(cli-12.cli.34-cgu.0.rcgu.o):(.text._ZN3cli4idle17h78E)
            20 20 4  1          _ZN3cli4idle17h78E
            30 30 4 16  /t/libstd-9.rlib(std-9.std.0-cgu.0.rcgu.o):(.text._RNvCsab1_3std4exit)
            30 30 4  1          _RNvCsab1_3std4exit
            40 40 4 16  /usr/lib/libc.a(malloc.o):(.text)
            40 40 4  1          free";
        let profile =
            "fn=(1) _ZN3cli3run17h56E'2\ncfn=(2) free\nfn=(2)\nfn=(3) _RNvCsab1_3std4exit";
        assert_eq!(
            String::from_iter(rules(map, &called(profile))),
            "*cli-*(.text._ZN3cli3run17h*)\n*malloc.o(.text)\n*std-*(.text._RNvCs*_3std4exit)\n"
        );
    }
}
