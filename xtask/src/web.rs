//! Builds the app: the engine as WebAssembly, with the scripts of `web/`, in one HTML file.

mod compiler;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use ninefold_core::{Rules, Shape, Symbols};
use ninefold_render::card::Card;
use ninefold_render::geometry;
use ninefold_render::page::{Module, Page};
use serde_json::json;
use xshell::{Shell, cmd};

use self::compiler::TARGET;
use crate::workspace;

const MOST_BYTES: usize = 4_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// First fetch Rust's WebAssembly library, if it is missing
    #[arg(long)]
    install: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    build(args.install).map(drop)
}

/// Writes the app, and says where it is.
pub(crate) fn build(may_install: bool) -> Result<PathBuf> {
    let sh = workspace::shell()?;
    let html = page(&sh, &bind(&sh, &compile(may_install)?)?)?;
    ensure!(html.len() < MOST_BYTES, "the app has grown to {} bytes", html.len());
    let file = workspace::target().join("web/index.html");
    sh.write_file(&file, &html)?;
    println!("Wrote {} ({:.1} MB)", file.display(), html.len() as f64 / 1e6);
    Ok(file)
}

/// Builds `ninefold-wasm`, and says where the module is.
fn compile(may_install: bool) -> Result<PathBuf> {
    // Apart from everyday builds, as the compiler may be another one.
    let build = workspace::target().join("wasm");
    let sh = compiler::shell(&build.join("rust"), may_install)?;
    cmd!(sh, "cargo rustc --locked --package ninefold-wasm --crate-type cdylib")
        .args(["--profile", "web", "--target", TARGET])
        .env("CARGO_TARGET_DIR", &build)
        .env("RUSTFLAGS", "-C target-feature=+simd128")
        .run()?;
    Ok(build.join(TARGET).join("web/ninefold_wasm.wasm"))
}

/// Makes the module's JavaScript bindings, and says in which folder they are.
fn bind(sh: &Shell, module: &Path) -> Result<PathBuf> {
    let bindings = workspace::target().join("wasm/bindings");
    // The tool runs for seconds, so optimising it would take longer than it saved.
    cmd!(sh, "cargo run --locked --package xtask-bindgen --features tool --profile tool")
        .args([Path::new("--"), module, &bindings])
        .quiet()
        .run()?;
    Ok(bindings)
}

fn page(sh: &Shell, bindings: &Path) -> Result<String> {
    let mut engine = GzEncoder::new(Vec::new(), Compression::default());
    engine.write_all(&sh.read_binary_file(bindings.join("engine_bg.wasm"))?)?;
    let data = json!({
        "worker": sh.read_file(bindings.join("engine.js"))? + &sh.read_file("web/worker.js")?,
        "engine": BASE64_STANDARD.encode(engine.finish()?),
        "geometries": plain_geometries(),
    });
    let sources = sources(sh, &workspace::root().join("web/src"), "#app")?;
    let modules =
        sources.iter().map(|[specifier, script, style]| Module { specifier, script, style });
    let (modules, page) =
        (&Vec::from_iter(modules), Page::running("Ninefold", "#app/main.js", &data));
    let page = Page { modules, styles: &[Card::STYLE], has_worker: true, ..page };
    Ok(page.render("<noscript>The app needs JavaScript.</noscript>"))
}

/// That of each plain shape, by its box, so that a plain puzzle is drawn before the engine has started.
fn plain_geometries() -> BTreeMap<String, serde_json::Value> {
    let shapes =
        Shape::SIZES.iter().flat_map(|&size| Shape::of_size(size)).flat_map(Shape::boxings);
    let entry = |shape: Shape| {
        let name = format!("{}x{}", shape.box_rows(), shape.box_columns());
        (name, geometry(Rules::of(shape), &Symbols::USUAL))
    };
    shapes.map(entry).collect()
}

/// The specifier and the text of each script under `folder`, with the styles of the same name.
fn sources(sh: &Shell, folder: &Path, prefix: &str) -> Result<Vec<[String; 3]>> {
    let mut found = Vec::new();
    for path in sh.read_dir(folder)? {
        let specifier = format!("{prefix}/{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            found.extend(sources(sh, &path, &specifier)?);
        } else if specifier.ends_with(".js") {
            let styles = path.with_extension("css");
            let style = if styles.exists() { sh.read_file(styles)? } else { String::new() };
            found.push([specifier, sh.read_file(path)?, style]);
        }
    }
    Ok(found)
}
