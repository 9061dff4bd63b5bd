//! The manual's commands run, and its links lead somewhere.

#[cfg(unix)]
mod pages {
    use std::fs;
    use std::path::{Path, PathBuf};
    use std::process::{Command, Stdio};

    use crate::common::Folder;

    /// `cargo run` stands for the binary. Cargo's other commands are for CI itself to run.
    const PRELUDE: &str = r#"
        set -e
        cargo() { if [ "$1" = run ]; then shift 3; ninefold "$@"; fi; }
    "#;

    fn root() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
    }

    fn pages() -> Vec<(PathBuf, String)> {
        let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
        let paths = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
        let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
        paths.chain([root().join("README.md")]).map(read).collect()
    }

    /// Each `sh` block runs, in order, in a folder that starts with nothing but `puzzles/`.
    #[test]
    fn every_command_shown_succeeds() {
        let binaries = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let mut blocks = 0;
        for (page, text) in pages() {
            let folder = Folder::new();
            std::os::unix::fs::symlink(root().join("puzzles"), folder.path().join("puzzles"))
                .unwrap();
            for rest in text.split("```sh\n").skip(1) {
                let (block, _) = rest.split_once("```").unwrap();
                let mut shell = Command::new("bash");
                shell.args(["-o", "pipefail", "-c", &format!("{PRELUDE}\n{block}")]);
                shell.current_dir(folder.path()).env("PATH", &path).stdin(Stdio::null());
                let output = shell.output().unwrap();
                let errors = String::from_utf8_lossy(&output.stderr);
                assert!(output.status.success(), "{}:\n{block}\n{errors}", page.display());
                blocks += 1;
            }
        }
        assert!(blocks > 10, "only {blocks} blocks were found");
    }

    #[test]
    fn every_local_link_leads_to_a_file() {
        for (page, text) in pages() {
            for rest in text.split("](").skip(1) {
                let target = rest.split([')', '#']).next().unwrap();
                let exists = target.contains(':') || page.with_file_name("").join(target).exists();
                assert!(exists, "{} links to {target}", page.display());
            }
        }
    }
}
