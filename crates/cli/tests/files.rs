//! What becomes of output files, logs and terminals, and of a run that gets a signal.

use crate::common::{Folder, PUZZLE, SOLUTION, TWO_SOLUTIONS, ninefold};

#[test]
fn a_missing_input_is_found_before_any_work_only_if_there_is_an_output_file() {
    let folder = Folder::new();
    folder.write("good", format!("{PUZZLE}\n{}\n", &PUZZLE[1..])).write("old", "old");
    let refused = folder.run(&["solve", "good", "typo", "-o", "old"], "").fails(2, "typo: ");
    assert_eq!((refused.stderr.lines().count(), folder.read("old").as_str()), (1, "old"));
    assert_eq!(folder.files(), ["good", "old"]);
    assert!(
        folder.run(&["solve", "typo", "good"], "").fails(2, "typo: ").stdout.starts_with(SOLUTION)
    );
}

#[test]
fn after_a_later_failure_the_results_are_kept_under_another_name() {
    let folder = Folder::new();
    folder.write("cut.json", format!("[\"{PUZZLE}\", \"53")).write("old", "old");
    for kept in ["old.partial", "old.partial-2"] {
        folder.run(&["solve", "cut.json", "-o", "old"], "").fails(2, &format!("are in {kept}\n"));
        assert_eq!(folder.read(kept).trim_end(), SOLUTION);
    }
    for command in ["print", "stats", "explain", "dedupe"] {
        folder.run(&[command, "cut.json", "-o", "old"], "").fails(2, "cut.json");
        assert_eq!(folder.read("old"), "old", "{command}");
    }
}

#[test]
fn a_table_has_the_columns_of_all_its_inputs() {
    let folder = Folder::new();
    folder.write("a", PUZZLE).write("b", format!("id,quiz\n7,{TWO_SOLUTIONS}\n"));
    let piped = format!("{{\"ID\":8,\"puzzle\":\"{SOLUTION}\",\"by\":\"Ada\"}}\n");
    assert_eq!(
        folder.run(&["dedupe", "a", "b", "-", "-f", "csv"], piped).success(),
        format!("puzzle,id,by\n{PUZZLE},,\n{TWO_SOLUTIONS},7,\n{SOLUTION},8,Ada\n")
    );
}

#[test]
fn messages_cannot_steer_the_terminal() {
    let line = format!("{PUZZLE}\n{}\u{9b}{}\n", &PUZZLE[..40], &PUZZLE[41..]);
    let message = ninefold(&["solve"], line).fails(1, "\\u{9b}").stderr;
    assert!(!message.contains('\u{9b}'), "{message:?}");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::fs::{MetadataExt, chown, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};

    use super::*;

    /// A shell in `folder`, where `$0` is the program.
    fn shell(folder: &Folder, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.current_dir(folder.path()).args(["-c", script, env!("CARGO_BIN_EXE_ninefold")]);
        shell
    }

    /// Starts `solve -o out` after `prelude`, and waits until it is under way.
    fn solving(folder: &Folder, prelude: &str) -> Child {
        let mut solve = shell(folder, &format!("{prelude}; exec \"$0\" solve -o out"));
        let mut child = solve.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{PUZZLE}\n{}", crate::common::INVALID).unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        child
    }

    fn signal(folder: &Folder, child: &Child, number: i32) {
        assert!(
            shell(folder, &format!("kill -{number} {}", child.id())).status().unwrap().success()
        );
    }

    #[test]
    fn a_descriptor_is_appended_to() {
        for redirection in ["/dev/fd/3 3>>log", "/dev/stderr 2>>log", "/dev/stdout >>log"] {
            let folder = Folder::new();
            let script = format!("\"$0\" solve {PUZZLE} -o {redirection}");
            assert!(shell(folder.write("log", "old\n"), &script).status().unwrap().success());
            assert_eq!(folder.read("log"), format!("old\n{SOLUTION}\n"));
        }
    }

    #[test]
    fn a_file_is_left_as_writing_to_it_would_leave_it() {
        let folder = Folder::new();
        let path = |name| folder.path().join(name);
        symlink("new", path("dangling")).unwrap();
        folder.write("linked", "old ".repeat(100)).write("owned", "old");
        fs::hard_link(path("linked"), path("twin")).unwrap();
        // Only root can give a file away. For anyone else, it stays their own.
        let _ = chown(path("owned"), Some(1234), Some(1234));
        let owner = || fs::metadata(path("owned")).map(|about| (about.uid(), about.gid())).unwrap();
        let before = owner();
        for (name, same) in [("dangling", "new"), ("linked", "twin"), ("owned", "owned")] {
            folder.run(&["solve", PUZZLE, "-o", name], "").success();
            assert_eq!(folder.read(same), format!("{SOLUTION}\n"));
        }
        assert!(path("dangling").is_symlink() && owner() == before);
    }

    #[test]
    fn a_signal_leaves_the_old_file_and_no_other() {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
        let ignored = u64::from_str_radix(ignored.trim(), 16).unwrap();
        // HUP, INT, QUIT, KILL and TERM, but for those that the tests' own parent has ignored.
        for number in [1, 2, 3, 9, 15].into_iter().filter(|number| ignored >> (number - 1) & 1 == 0)
        {
            let folder = Folder::new();
            let mut child = solving(folder.write("out", "old"), "ulimit -c 0");
            let _still_open = child.stdin.take();
            signal(&folder, &child, number);
            assert_eq!(child.wait().unwrap().signal(), Some(number));
            assert_eq!(folder.read("out"), "old");
            assert!(number == 9 || folder.files() == ["out"], "{number}");
        }
    }

    #[test]
    fn an_ignored_signal_stays_ignored() {
        let folder = Folder::new();
        let mut child = solving(&folder, "trap '' HUP INT QUIT");
        [1, 2, 3].into_iter().for_each(|number| signal(&folder, &child, number));
        writeln!(child.stdin.take().unwrap(), "{PUZZLE}").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert_eq!(folder.read("out").lines().count(), 3);
    }

    #[test]
    fn a_program_can_wait_for_each_answer() {
        let mut solve = crate::common::command();
        let solve = solve.args(["solve", "-j", "2"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = solve.spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            writeln!(child.stdin.as_mut().unwrap(), "{PUZZLE}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
        }
        assert!(child.wait().unwrap().success());
    }
}
