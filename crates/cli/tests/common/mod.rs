//! What the end-to-end tests share.

use std::ffi::OsStr;
use std::fs;

pub(crate) const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub(crate) const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
pub(crate) const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
/// Nothing clashes, but no digit fits in r1c9.
pub(crate) const UNSOLVABLE: &str =
    "12345678.........9...............................................................";
pub(crate) const INVALID: &str =
    "11...............................................................................";

/// How a run of the program ended.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn success(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.stdout
    }

    /// Asserts the exit status, and that standard error mentions `cause`.
    #[track_caller]
    pub(crate) fn fails(self, status: i32, cause: &str) -> Outcome {
        assert!(self.status == status && self.stderr.contains(cause), "{cause:?}: {self:#?}");
        self
    }
}

/// The program, with no colours forced on it by the environment.
pub(crate) fn command() -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.env_remove("CLICOLOR_FORCE");
    command
}

/// Runs the program with `stdin` as its standard input.
pub(crate) fn ninefold(args: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
    Folder::new().run(args, stdin)
}

/// A temporary folder to run the program in.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Folder {
        fs::write(self.path().join(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// The names of its files, in order.
    pub(crate) fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    pub(crate) fn run(&self, args: &[impl AsRef<OsStr>], stdin: impl AsRef<[u8]>) -> Outcome {
        let mut command = assert_cmd::Command::from_std(command());
        let command = command.current_dir(self.path()).args(args).write_stdin(stdin.as_ref());
        let output = command.output().unwrap();
        Outcome {
            status: output.status.code().expect("no signal ends the program"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}
