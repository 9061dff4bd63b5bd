//! Links the command statically on Linux with glibc, where loading shared libraries would be a fifth
//! of a short run. It stays position independent, so its addresses are still random.
//!
//! The usual way, `-C target-feature=+crt-static`, would apply to procedural macros and Python's
//! library too, which cannot be static. A build that sets that feature, on or off, is left alone.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

/// The shared libraries that rustc asks the linker for.
const SHARED: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];

/// A linker script that stands in for each of them.
const ARCHIVES: &str =
    "GROUP(libgcc_eh.a libgcc.a libutil.a librt.a libpthread.a libm.a libdl.a libc.a)";

/// Threads and unwinding are what a static link is likeliest to break.
const TRIAL: &str = "fn main() { assert!(std::thread::spawn(|| panic!()).join().is_err()) }";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let is_native_glibc = var("TARGET") == var("HOST") && var("TARGET").ends_with("-linux-gnu");
    let is_settled = var("CARGO_ENCODED_RUSTFLAGS").contains("crt-static");
    if !cfg!(feature = "cli") || !is_native_glibc || is_settled {
        return Ok(());
    }
    let folder = var("OUT_DIR");
    for library in SHARED {
        fs::write(format!("{folder}/lib{library}.so"), ARCHIVES)?;
    }
    let arguments = ["-static-pie".to_owned(), format!("-L{folder}")];
    // Some systems, such as Fedora, come without the archives.
    if makes_working_programs(&arguments, folder.as_ref())? {
        arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
    Ok(())
}

/// Whether a program that is linked as ours will be, with these `arguments`, runs.
fn makes_working_programs(arguments: &[String], folder: &Path) -> io::Result<bool> {
    fs::write(folder.join("trial.rs"), TRIAL)?;
    let mut rustc = Command::new(var("RUSTC"));
    rustc.arg(folder.join("trial.rs")).arg("--out-dir").arg(folder);
    rustc.args(var("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|it| it.status.success());
    Ok(succeeds(&mut rustc) && succeeds(Command::new(folder.join("trial")).current_dir(folder)))
}

fn var(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
