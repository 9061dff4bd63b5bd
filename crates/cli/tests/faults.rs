//! What every command does when its input, its output or its flags go wrong.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Folder, PUZZLE, SOLUTION, TWO_SOLUTIONS, command, ninefold};

/// The commands that read puzzles, whether one or many.
const READERS: &[&str] = &[
    "solve", "count", "check", "convert", "compare", "rate", "explain", "hint", "trace",
    "minimize", "shuffle", "canon", "dedupe", "print",
];

#[test]
fn with_no_arguments_it_says_how_to_begin() {
    ninefold(&[], "").fails(2, "To begin:");
}

#[test]
fn after_status_0_on_empty_input_no_old_output_is_left() {
    let pages = ["explain", "trace", "compare"].map(|name| vec![name, "--html", "out"]);
    let others =
        [vec!["convert", "-f", "cover", "-o", "out"], vec!["compare", "--verdicts", "out"]];
    let readers = READERS.iter().map(|&name| vec![name, "-o", "out"]);
    for call in readers.chain(pages).chain(others) {
        let folder = Folder::new();
        folder.write("out", "stale").run(&call, "").fails(0, "");
        assert!(!folder.read("out").contains("stale"), "{call:?}");
    }
}

#[test]
fn input_that_cannot_be_read_leaves_the_output_file_alone() {
    let folder = Folder::new();
    folder.write("out", "old").write("words", "hello").write("packed", b"\x1f\x8b\x08\0");
    std::fs::create_dir(folder.path().join("empty")).unwrap();
    let inputs = [
        ("missing", "missing: "),
        ("empty", "no file"),
        ("words", "no puzzle"),
        ("packed", "gzip"),
    ];
    for name in READERS {
        for (input, cause) in inputs {
            folder.run(&[name, input, "-o", "out"], "").fails(2, cause);
        }
        folder.run(&[name, "-o", "out"], "# nothing\n");
        assert_eq!(folder.read("out"), "old", "{name}");
        assert_eq!(folder.files(), ["empty", "out", "packed", "words"], "{name}");
    }
}

#[test]
fn empty_input_is_no_error() {
    assert_eq!(ninefold(&["solve"], "\n").success(), "");
    assert_eq!(ninefold(&["count", "-f", "csv"], "").success(), "puzzle,count,exact,line,status\n");
}

#[test]
fn output_never_replaces_an_input() {
    let folder = Folder::new();
    folder.write("in", PUZZLE);
    std::fs::hard_link(folder.path().join("in"), folder.path().join("link")).unwrap();
    for name in READERS {
        folder.run(&[name, "in", "-o", "./link"], "").fails(2, "is also an input");
    }
    let path = folder.path().join("in");
    let stdin = std::fs::File::open(&path).unwrap();
    let output = command().args(["solve", "-o"]).arg(&path).stdin(stdin).output().unwrap();
    assert_eq!((output.status.code(), folder.read("in").as_str()), (Some(2), PUZZLE));
}

#[test]
fn a_finished_run_replaces_the_file() {
    let folder = Folder::new();
    folder.write("out", "old").run(&["solve", PUZZLE, "-o", "out"], "").success();
    assert_eq!((folder.read("out"), folder.files()), (format!("{SOLUTION}\n"), vec!["out".into()]));
    folder.run(&["solve", PUZZLE, "-o", "nowhere/out"], "").fails(2, "cannot write nowhere/out");
    folder.run(&["solve", PUZZLE, "-o", "."], "").fails(2, "cannot write .");
}

#[test]
fn a_closed_pipe_ends_even_an_endless_run_silently() {
    let (empty, limit) = (".".repeat(81), u64::MAX.to_string());
    let args = ["count", "--list", "--limit", &limit, &empty, &empty];
    let mut child =
        command().args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}

#[test]
fn zero_and_huge_numbers_work_or_are_refused() {
    for flags in [["-j", "0"], ["-j", "64"], ["--max-nodes", "18446744073709551615"]] {
        assert_eq!(ninefold(&["count", PUZZLE, flags[0], flags[1]], "").success(), "1\n");
    }
    let refused = [
        ["--threads", "99999"],
        ["--limit", "0"],
        ["--limit", "99999999999999999999"],
        ["--blank", "7"],
    ];
    for [flag, value] in refused {
        ninefold(&["count", PUZZLE, flag, value], "").fails(2, flag);
    }
}

#[test]
fn completions_and_manual_pages_cover_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(ninefold(&["completions", shell], "").success().contains("solution-column"));
    }
    assert!(ninefold(&["man", "count"], "").success().contains(r"\-\-limit"));
    ninefold(&["man", "nothing"], "").fails(2, "there is no command");
    let folder = Folder::new();
    folder.run(&["man", "--dir", "."], "").success();
    assert!(READERS.iter().all(|name| folder.files().contains(&format!("ninefold-{name}.1"))));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::OsStr;
    use std::fs::{self, File, Permissions};
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_full_disk_is_named() {
        // This puzzle's audit has a finding, so that `check` has something to write.
        let calls = READERS
            .iter()
            .map(|&name| vec![name, if name == "check" { crate::common::INVALID } else { PUZZLE }]);
        for args in calls.chain([
            vec!["generate"],
            vec!["man"],
            vec!["completions", "bash"],
            vec!["--help"],
        ]) {
            let output =
                command().args(&args).stdout(File::create("/dev/full").unwrap()).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code() == Some(2) && message.contains("No space"),
                "{args:?}: {message}"
            );
        }
    }

    #[test]
    fn a_path_need_not_be_unicode() {
        let (folder, name) = (Folder::new(), OsStr::from_bytes(b"caf\xe9\x1b"));
        folder.run(&["solve".as_ref(), name], "").fails(2, "caf\u{fffd}\\u001b: ");
        folder.run(&["convert".as_ref(), "-o".as_ref(), name], PUZZLE).success();
        assert_eq!(folder.run(&["solve".as_ref(), name], "").success().trim_end(), SOLUTION);
    }

    #[test]
    fn a_replaced_file_keeps_its_links_and_permissions() {
        let folder = Folder::new();
        let path = folder.write("out", "old").path().join("out");
        fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        symlink("out", folder.path().join("link")).unwrap();
        folder.run(&["solve", PUZZLE, "-o", "link"], "").success();
        assert_eq!(folder.read("out").trim_end(), SOLUTION);
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn input_with_only_comments_has_no_puzzle() {
    for name in READERS {
        ninefold(&[name], "# nothing yet\n\n").fails(2, "no puzzle found");
    }
    ninefold(&["explain", "--html", "page.html"], "").success();
}

#[test]
fn a_run_that_refuses_everything_leaves_the_output_file_alone() {
    let folder = Folder::new();
    let calls: [&[&str]; 4] = [
        &["minimize", TWO_SOLUTIONS],
        &["minimize", TWO_SOLUTIONS, "-f", "csv"],
        &["explain", TWO_SOLUTIONS],
        &["hint", PUZZLE, "--technique", "bug"],
    ];
    for call in calls {
        folder.write("out", "old").run(&[call, &["-o", "out"]].concat(), "").fails(1, "error");
        assert_eq!(folder.read("out"), "old", "{call:?}");
    }
}

#[test]
fn a_page_and_figures_cannot_share_a_file() {
    ninefold(&["compare", PUZZLE, "--html", "a", "-o", "./a"], "").fails(2, "a file each");
}
