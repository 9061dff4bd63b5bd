//! `ninefold print`

use std::path::{Path, PathBuf};

use anyhow::ensure;
use ninefold_core::Limits;
use ninefold_operations::{Grade, named};
use ninefold_render::book::{
    Book, Chapter, Exercise, Format, Length, Paper, PerPage, font_licence,
};

use super::flags::Budget;
use crate::shell::{Exit, InputArgs, Output, OutputArgs, Run, console, exit, one_of};

/// Stands for a puzzle's number in the name of its file.
const PLACEHOLDER: &str = "{}";

/// The columns that may name a puzzle, the best first.
const NAME_COLUMNS: [&str; 3] = ["name", "title", "id"];

/// Make a book or a worksheet with an answer key, or a picture of each puzzle
///
/// A name that ends in .pdf or .html gets them all, each with its number, its level, and the text of
/// any column called name, title or id. A name with {} gets an SVG or PDF for each. A puzzle that
/// does not have exactly one solution is reported and left out, and gives exit status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold generate -n 12 --technique x-wing | ninefold print -o sheet.html
  ninefold print class.csv --per-page 2 --title 'Friday club' -o sheet.pdf
  ninefold print easy.txt hard.txt --chapters --title-page --paper 6x9in -o book.pdf
  ninefold print week.txt -o 'day-{}.svg'                 A picture of each puzzle
  ninefold print week.txt --answers -o 'answer-{}.pdf'    And of each solution")]
pub(crate) struct Args {
    /// The heading of each page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,

    /// Open with a title page, and with the contents if there are chapters
    #[arg(long)]
    title_page: bool,

    /// A line for the title page, such as the author's name; it implies --title-page
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,

    /// Start a page for each input, under its name
    #[arg(long)]
    chapters: bool,

    /// A chapter's heading, in place of its input's name; give one for each input, in order
    #[arg(long, value_name = "TEXT")]
    chapter_title: Vec<String>,

    /// a4, a5, letter, or such as 6x9in and 148x210mm [default: a4; HTML also fits letter, and a
    /// picture has cells of 10 mm]
    #[arg(long, value_name = "SIZE")]
    paper: Option<Paper>,

    /// Add this to the margin at the binding, such as 8mm or 0.375in [default: 0.25in in a PDF]
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,

    /// How many puzzles share a page: 1, 2, 4 or 6 [default: as many as leave room to write]
    #[arg(long, value_name = "N")]
    per_page: Option<PerPage>,

    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    start: u32,

    /// Your own names for easy, medium, hard and diabolical, with commas between, or none
    #[arg(long, value_name = "LIST", value_parser = parse_level_names)]
    level_names: Option<LevelNames>,

    /// Draw the solutions in pictures; a book has them anyway
    #[arg(long, overrides_with = "no_answers")]
    answers: bool,

    /// Leave the answer key out of a book
    #[arg(long)]
    no_answers: bool,

    /// Show the licence of the font that is built in, and do nothing else
    #[arg(long, exclusive = true)]
    font_licence: bool,

    /// The output format [default: by the ending of -o, else html]
    #[arg(short, long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,
}

/// With none, no level is shown.
type LevelNames = Option<[String; 4]>;

fn parse_level_names(list: &str) -> Result<LevelNames, &'static str> {
    let names = Vec::from_iter(list.split(',').map(|name| name.trim().to_owned()));
    let four = || names.try_into().map_err(|_| "give four names, with commas between, or none");
    (list != "none").then(four).transpose()
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    if args.font_licence {
        return Output::stdout().finish_with(font_licence()).map(|()| Exit::Success);
    }
    let implied = || args.output.implied(|name| named(Format::ALL, name).ok());
    let format = args.format.or_else(implied).unwrap_or(Format::Html);
    let name = args.output.path.as_deref().and_then(Path::to_str);
    if let Some(pattern) = name.filter(|name| name.contains(PLACEHOLDER)) {
        return write_pictures(&args, pattern, format);
    }
    let output = args.output.open(&args.input.paths())?;
    ensure!(!output.is_terminal, "a terminal cannot show this; name a file: -o sheet.{format}");

    let (book, exit) = read(&args, format, args.level_names != Some(None))?;
    if book.chapters.is_empty() {
        return output.finish_empty(exit);
    }
    let (file, warnings) = book.print(format)?;
    warnings.into_iter().for_each(console::warning);
    output.finish_with(file)?;
    let puzzles = console::counted(book.numbered().count() as u64, "puzzle");
    let next = if format == Format::Html { " Open the file in a browser to print it." } else { "" };
    console::summary(format_args!("Wrote {puzzles}.{next}"));
    Ok(exit)
}

/// No file is replaced until all are drawn, and all can be written.
fn write_pictures(args: &Args, pattern: &str, format: Format) -> anyhow::Result<Exit> {
    let (book, exit) = read(args, format, false)?;
    ensure!(exit != Exit::Trouble, "an input failed, so no picture was written");
    let (pictures, inputs) = (book.pictures(format)?, args.input.paths());
    let path = |index: usize| {
        PathBuf::from(pattern.replace(PLACEHOLDER, &(args.start as usize + index).to_string()))
    };
    // They may be more than can be open at once.
    let open = |index| Output::open(Some(&path(index)), &inputs);
    (0..pictures.len()).try_for_each(|index| open(index).map(drop))?;
    (0..).zip(&pictures).try_for_each(|(index, picture)| open(index)?.finish_with(picture))?;

    let next = path(pictures.len());
    if next.exists() {
        console::warning(format_args!("{} is left from an earlier run", next.display()));
    }
    console::summary(format_args!("Wrote {}.", console::counted(pictures.len() as u64, "picture")));
    Ok(exit)
}

fn read(args: &Args, format: Format, is_rated: bool) -> anyhow::Result<(Book, Exit)> {
    let mut book = Book {
        title: args.title.clone(),
        subtitle: args.subtitle.clone().unwrap_or_default(),
        chapters: Vec::new(),
        paper: args.paper,
        gutter: args.gutter,
        per_page: args.per_page,
        start: args.start,
        level_names: args.level_names.clone().flatten(),
        answers: (args.answers || args.no_answers).then_some(args.answers),
        has_title_page: args.title_page,
    };
    let (grade, mut exit) =
        (Grade { limits: args.budget.on(Limits::UNIQUE), is_rated }, Exit::Success);
    for (title, input) in chapters(args)? {
        let (before, mut exercises) = (book.numbered().count(), Vec::new());
        let ending = Run::reading(&input).operate_in_order(&grade, |reply, graded| {
            let Some((solution, level)) = reply.accept(graded) else { return };
            format.takes(before + exercises.len() + 1).unwrap_or_else(|it| exit::abort(it));
            let (puzzle, record) = (reply.puzzle().to_board().into_owned(), reply.record);
            let name = NAME_COLUMNS.iter().find_map(|column| record.column(column));
            let (symbols, name) = (*record.symbols(), name.unwrap_or_default());
            exercises.push(Exercise { puzzle, symbols, solution: Some(solution), name, level });
        });
        exit = exit.max(ending?.exit());
        if !exercises.is_empty() {
            book.chapters.push(Chapter { title, exercises });
        } else if !title.is_empty() {
            console::warning(format_args!("the chapter {title:?} has no puzzle, and is left out"));
        }
    }
    Ok((book, exit))
}

/// The title and the input of each.
fn chapters(args: &Args) -> anyhow::Result<Vec<(String, InputArgs)>> {
    let (inputs, mut titles) = (args.input.one_by_one(), args.chapter_title.clone());
    if titles.is_empty() && !args.chapters {
        return Ok(vec![(String::new(), args.input.clone())]);
    } else if titles.is_empty() {
        titles.extend((1..).zip(&inputs).map(|(number, input)| {
            let file = input.paths().pop().filter(|path| path.is_file());
            file.as_deref().and_then(bare_name).unwrap_or(format!("Chapter {number}"))
        }));
    }
    let count = inputs.len();
    ensure!(titles.len() == count, "give a --chapter-title for each input; there are {count}");
    Ok(titles.into_iter().zip(inputs).collect())
}

/// `Vol. 2` for `books/Vol. 2.csv.gz`.
fn bare_name(path: &Path) -> Option<String> {
    let is_packed = ["gz", "xz", "zst"].iter().any(|it| path.extension() == Some(it.as_ref()));
    let inner = if is_packed { path.file_stem()?.as_ref() } else { path };
    Some(inner.file_stem()?.to_string_lossy().into())
}
