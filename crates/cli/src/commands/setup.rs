//! `ninefold completions` and `ninefold man`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::Cli;
use crate::shell::{Exit, Output};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Print the script that lets a shell complete commands and flags
    #[command(after_help = "\
Examples:
  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish")]
    Completions {
        /// The shell
        shell: Shell,
    },

    /// Print a manual page, or write them all
    #[command(after_help = "\
Examples:
  ninefold man solve | man -l -                Read one page
  ninefold man --dir ~/.local/share/man/man1   Install them all")]
    Man {
        /// The command whose page to print [default: the page of ninefold itself]
        command: Option<String>,

        /// Write every page into this directory
        #[arg(long, conflicts_with = "command")]
        dir: Option<PathBuf>,
    },
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        match self {
            Command::Completions { shell } => {
                // The generator panics if it cannot write, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut root, "ninefold", &mut script);
                Output::stdout().finish_with(script)?;
            }
            Command::Man { dir: Some(dir), .. } => {
                fs::create_dir_all(&dir)
                    .with_context(|| format!("cannot create {}", dir.display()))?;
                let mut all = std::iter::once(&root).chain(root.get_subcommands());
                all.try_for_each(|command| write_page(command, Some(&dir)))?;
            }
            Command::Man { command: None, .. } => write_page(&root, None)?,
            Command::Man { command: Some(name), .. } => {
                let unknown = format!("there is no command {name:?}; `ninefold help` lists them");
                write_page(root.find_subcommand(&name).context(unknown)?, None)?;
            }
        }
        Ok(Exit::Success)
    }
}

/// Writes the page of `command` into `dir`, or else to standard output.
fn write_page(command: &clap::Command, dir: Option<&Path>) -> anyhow::Result<()> {
    let page = Man::new(command.clone()).source(concat!("ninefold ", env!("CARGO_PKG_VERSION")));
    let mut output = Output::open(dir.map(|dir| dir.join(page.get_filename())).as_deref(), &[])?;
    page.render(&mut output.stream)?;
    output.finish()
}
