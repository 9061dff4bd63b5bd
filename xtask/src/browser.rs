//! Checks the JavaScript of the pages and the app, and tests them in browsers.

use std::path::{self, PathBuf};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{web, workspace};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const PAGE_TESTS: &str = "crates/render/tests/browser";
const APP_TESTS: &str = "web/tests";
const TEST_FOLDERS: [&str; 2] = [PAGE_TESTS, APP_TESTS];
const CHROMIUMS: &[&str] = &["chromium", "chromium-browser", "google-chrome", "chrome"];
const FIREFOXES: &[&str] = &["firefox", "firefox-esr"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Check only these test files: `trace` runs trace.test.js
    names: Vec<String>,
    /// Format the JavaScript and CSS, and apply the linter's safe fixes
    #[arg(long)]
    fix: bool,
    /// The browser to drive [default: the Chromium or Chrome on PATH]
    #[arg(long, value_name = "FILE")]
    chromium: Option<PathBuf>,
    /// The browser that repeats the main tests [default: the Firefox on PATH]
    #[arg(long, value_name = "FILE")]
    firefox: Option<PathBuf>,
    /// Instead of testing, time the app against a release build, on this collection
    #[arg(long, value_name = "FILE", conflicts_with = "names")]
    #[arg(num_args = 0..=1, default_missing_value = "puzzles/minimal.txt")]
    bench: Option<PathBuf>,
    /// The program whose pages to test [default: a fresh debug build]
    #[arg(long, value_name = "FILE")]
    ninefold: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let sh = workspace::shell()?;
    let tests = match &args.bench {
        Some(collection) => {
            sh.set_var("COLLECTION", absolute(collection.clone())?);
            vec![sh.current_dir().join(APP_TESTS).join("speed.bench.js")]
        }
        None => test_files(&sh, &args.names)?,
    };
    sh.set_var("CHROMIUM", browser(args.chromium, CHROMIUMS)?);
    if tests.iter().any(|file| file.ends_with("firefox.test.js")) {
        sh.set_var("FIREFOX", browser(args.firefox, FIREFOXES)?);
    }

    install_tools(&sh)?;
    let lint = if args.fix { "fix" } else { "lint" };
    cmd!(sh, "{NPM} run --silent {lint}").run()?;
    cmd!(sh, "{NPM} run --silent types").run()?;

    if tests.iter().any(|file| file.starts_with(sh.current_dir().join(APP_TESTS))) {
        sh.set_var("APP", web::build(false)?);
    }
    let build = if args.bench.is_some() { workspace::release_binary } else { debug_binary };
    let binary = args.ninefold.map_or_else(build, absolute)?;
    let screenshots = workspace::target().join("screenshots");
    // Node would leave a core idle, which on a small machine is half of them.
    let cores = thread::available_parallelism()?.to_string();
    cmd!(sh, "node --test --test-reporter=spec --test-concurrency={cores} {tests...}")
        .env("NINEFOLD", binary)
        .env("SCREENSHOTS", &screenshots)
        .quiet()
        .run()?;
    println!("Screenshots are in {}", screenshots.display());
    Ok(())
}

fn absolute(file: PathBuf) -> Result<PathBuf> {
    ensure!(file.is_file(), "there is no {}", file.display());
    Ok(path::absolute(file)?)
}

fn debug_binary() -> Result<PathBuf> {
    let sh = workspace::shell()?;
    cmd!(sh, "cargo build --package ninefold").run()?;
    Ok(workspace::target().join("debug/ninefold").with_extension(env::consts::EXE_EXTENSION))
}

/// The browser that was named, or else the first on `PATH` that has one of `names`.
fn browser(named: Option<PathBuf>, names: &[&str]) -> Result<PathBuf> {
    if let Some(file) = named {
        return absolute(file);
    }
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path)
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)))
        .map(|file| file.with_extension(env::consts::EXE_EXTENSION))
        .find(|file| file.is_file())
        .with_context(|| format!("no {0} is on PATH: install it, or name it with --{0}", names[0]))
}

/// The test files with these names, or all of them.
fn test_files(sh: &Shell, names: &[String]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in TEST_FOLDERS {
        files.extend(sh.read_dir(folder)?);
    }
    files.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    if names.is_empty() {
        return Ok(files);
    }
    let named = |name| {
        let file = files.iter().find(|file| file.ends_with(format!("{name}.test.js")));
        file.cloned().with_context(|| format!("there is no {name}.test.js in {TEST_FOLDERS:?}"))
    };
    names.iter().map(named).collect()
}

/// Installs the locked packages, unless the last install was from this same lock file.
fn install_tools(sh: &Shell) -> Result<()> {
    const INSTALLED: &str = "node_modules/.installed-from";
    let lock = sh.read_file("package-lock.json")?;
    if !sh.read_file(INSTALLED).is_ok_and(|installed| installed == lock) {
        cmd!(sh, "{NPM} ci").run().context("the browser tests need Node 20 or later, with npm")?;
        sh.write_file(INSTALLED, lock)?;
    }
    Ok(())
}
