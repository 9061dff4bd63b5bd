//! Links the command so that it starts quickly, on Linux with glibc.
//!
//! - It is static, since loading shared libraries would be a fifth of a short run. It stays position
//!   independent, so its addresses are still random. The usual way, `-C target-feature=+crt-static`,
//!   would apply to procedural macros and Python's library too, which cannot be static. A build that
//!   sets that feature, on or off, gets what it asks for.
//! - In a release, the code that a short run uses lies together, as `start.ld` lists it.
//!
//! Each is tried on a small program first: some systems, such as Fedora, come without the archives,
//! and some linkers take no such script.

use std::process::Command;
use std::{env, fs, io};

/// The shared libraries that rustc asks the linker for.
const SHARED: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];

/// A linker script that stands in for each of them.
const ARCHIVES: &str =
    "GROUP(libgcc_eh.a libgcc.a libutil.a librt.a libpthread.a libm.a libdl.a libc.a)";

/// Threads and unwinding are what an unusual link is likeliest to break.
const TRIAL: &str = "fn main() { assert!(std::thread::spawn(|| panic!()).join().is_err()) }";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=start.ld");
    let is_native_glibc = var("TARGET") == var("HOST") && var("TARGET").ends_with("-linux-gnu");
    if !cfg!(feature = "cli") || !is_native_glibc {
        return Ok(());
    }
    let (package, folder) = (var("CARGO_MANIFEST_DIR"), var("OUT_DIR"));
    fs::write(format!("{folder}/trial.rs"), TRIAL)?;
    for library in SHARED {
        fs::write(format!("{folder}/lib{library}.so"), ARCHIVES)?;
    }
    let mut arguments = Vec::new();
    if !var("CARGO_ENCODED_RUSTFLAGS").contains("crt-static") {
        add_if_working(&mut arguments, &["-static-pie".to_owned(), format!("-L{folder}")]);
    }
    if var("PROFILE") == "release" {
        add_if_working(&mut arguments, &[format!("-T{package}/start.ld")]);
    }
    arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    Ok(())
}

/// Adds `more` to the linker's `arguments`, if the trial program runs when it is linked with both.
fn add_if_working(arguments: &mut Vec<String>, more: &[String]) {
    let folder = var("OUT_DIR");
    let mut rustc = Command::new(var("RUSTC"));
    rustc.args([&format!("{folder}/trial.rs"), "--out-dir", &folder]);
    rustc.args(var("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(arguments.iter().chain(more).map(|argument| format!("-Clink-arg={argument}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|it| it.status.success());
    if succeeds(&mut rustc)
        && succeeds(Command::new(format!("{folder}/trial")).current_dir(&folder))
    {
        arguments.extend_from_slice(more);
    }
}

fn var(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
