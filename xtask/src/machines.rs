//! Checks on the machines that we do not have, by emulating them or by compiling for them.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::workspace;

const MINIMUM_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Which to check [default: all]
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
    /// A Rust installation with the arm64, wasm32 and Windows libraries [default: the current one]
    #[arg(long, value_name = "DIR")]
    cross: Option<PathBuf>,
    /// An installation of the minimum Rust version [default: rustup's]
    #[arg(long, value_name = "DIR")]
    minimum: Option<PathBuf>,
    /// The program for the recipes [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    ninefold: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// One binary gives the same output on three older processors (needs qemu-user-static)
    X86,
    /// The solver tests pass with NEON (needs qemu-user-static and gcc-aarch64-linux-gnu)
    Arm64,
    /// The crates that do no I/O compile for wasm32-unknown-unknown
    Wasm,
    /// The command line compiles for Windows
    Windows,
    /// The command line builds with the minimum Rust version
    Minimum,
    /// The recipes in docs/scaling.md work with local workers (needs GNU parallel)
    Parallel,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let cross = || toolchain(args.cross.as_deref(), "cross");
    crate::parts::check_each(&args.parts, |part| match part {
        Part::X86 => older_x86(),
        Part::Arm64 => arm64(&cross()?),
        Part::Wasm => wasm(&cross()?),
        Part::Windows => windows(&cross()?),
        Part::Minimum => minimum_rust(args.minimum.as_deref()),
        Part::Parallel => parallel_recipes(args.ninefold.as_deref()),
    })
}

/// A shell that prefers the Rust installed in `prefix`, and builds apart from everyday builds.
fn toolchain(prefix: Option<&Path>, name: &str) -> Result<Shell> {
    let sh = workspace::shell()?;
    sh.set_var("CARGO_TARGET_DIR", workspace::target().join(name));
    if let Some(prefix) = prefix {
        let bin = std::path::absolute(prefix.join("bin"))?;
        ensure!(bin.is_dir(), "there is no {}", bin.display());
        workspace::prefer(&sh, &bin)?;
    }
    Ok(sh)
}

fn older_x86() -> Result<()> {
    const COLLECTIONS: &str =
        "puzzles/easy.txt puzzles/minimal.txt puzzles/hard.txt puzzles/multiple.txt";
    let jobs = [
        format!("solve --format=csv {COLLECTIONS} puzzles/examples/unsolvable.txt"),
        format!("solve --first {COLLECTIONS}"),
        format!("count --limit=100 {COLLECTIONS}"),
        "generate -n 20 --seed 1".to_owned(),
        "canon puzzles/minimal.txt".to_owned(),
        "rate puzzles/easy.txt".to_owned(),
    ];
    let (sh, ninefold) = (workspace::shell()?, workspace::release_binary()?);
    for (cpu, level) in [("qemu64", "SSE2"), ("Nehalem", "SSE4.2"), ("Haswell", "AVX2")] {
        let emulated = || cmd!(sh, "qemu-x86_64-static -cpu {cpu} {ninefold}").ignore_stderr();
        let version = emulated().arg("--version").read()?;
        ensure!(version.contains(level), "on {cpu} it should choose {level}, but says {version}");
        for job in &jobs {
            let here = cmd!(sh, "{ninefold}").args(job.split(' ')).ignore_status().output()?;
            ensure!(!here.stdout.is_empty(), "`ninefold {job}` writes nothing");
            let there = emulated().args(job.split(' ')).ignore_status().output()?;
            let same = (here.status, here.stdout) == (there.status, there.stdout);
            ensure!(same, "`ninefold {job}` gives something else on {cpu}");
        }
        println!("{cpu}: {level}, with the same output from {} commands", jobs.len());
    }
    Ok(())
}

fn arm64(sh: &Shell) -> Result<()> {
    let packages = ["core", "backtrack", "propagate", "dlx", "simd", "runner"];
    cmd!(sh, "cargo test --tests --target aarch64-unknown-linux-gnu")
        .args(packages.map(|name| format!("--package=ninefold-{name}")))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            "qemu-aarch64-static -L /usr/aarch64-linux-gnu",
        )
        .run()?;
    Ok(())
}

fn wasm(sh: &Shell) -> Result<()> {
    let packages = workspace::published_packages()?;
    cmd!(sh, "cargo check --lib --no-default-features --target wasm32-unknown-unknown")
        .args(packages.iter().flat_map(|package| ["--package", package]))
        .run()?;
    Ok(())
}

fn windows(sh: &Shell) -> Result<()> {
    let target = "x86_64-pc-windows-msvc";
    // These settings stand in for the scripts that build C libraries, which would need MSVC.
    let unbuilt =
        ["zstd", "lzma"].map(|name| format!("--config=target.{target}.{name}.rustc-link-lib=[]"));
    Ok(cmd!(sh, "cargo check --package ninefold --target {target} {unbuilt...}").run()?)
}

fn minimum_rust(prefix: Option<&Path>) -> Result<()> {
    let sh = toolchain(prefix, "minimum")?;
    if prefix.is_none() {
        sh.set_var("RUSTUP_TOOLCHAIN", MINIMUM_RUST);
    }
    let version = cmd!(sh, "rustc --version").read()?;
    ensure!(
        version.starts_with(&format!("rustc {MINIMUM_RUST}.")),
        "{version} is not {MINIMUM_RUST}"
    );
    Ok(cmd!(sh, "cargo build --package ninefold").env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").run()?)
}

/// The page's check must fail for a job that was killed, and for a `parallel` that was.
const BROKEN_RUNS: &str = r#"
parallel --joblog killed.log 'kill -9 $$ #' ::: 1 || true
echo finished >> killed.log
sed '$d' lines.log > stopped.log
if is_complete killed.log > /dev/null || is_complete stopped.log; then exit 1; fi
"#;

/// Runs the page's `bash` blocks as one script. They end by comparing with single runs.
fn parallel_recipes(ninefold: Option<&Path>) -> Result<()> {
    let sh = workspace::shell()?;
    let page = sh.read_file("docs/scaling.md")?;
    let blocks = page.split("```bash\n").skip(1).filter_map(|rest| rest.split("```").next());
    let script: String = blocks.collect();
    ensure!(script.contains("parallel") && script.contains("cmp"), "the page has lost its recipes");

    let ninefold = match ninefold {
        Some(file) => std::path::absolute(file)?,
        None => workspace::release_binary()?,
    };
    workspace::prefer(&sh, ninefold.parent().context("a binary is in a folder")?)?;
    let scratch = sh.create_temp_dir()?;
    sh.change_dir(scratch.path());
    sh.write_file("recipes.sh", script + BROKEN_RUNS)?;
    cmd!(sh, "bash -euo pipefail recipes.sh").quiet().run().context("a recipe failed")?;
    println!("The recipes give what a single run gives");
    Ok(())
}
