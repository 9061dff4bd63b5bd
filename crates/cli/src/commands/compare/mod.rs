//! `ninefold compare`

mod args;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, absolute};

use anyhow::ensure;
use ninefold_formats::{self as formats, Encoder, Field, Kind, Writer};
use ninefold_operations::Outcome as _;
use ninefold_render::comparison;
use ninefold_render::numbers::{counted, grouped};
use ninefold_runner::compare::{Comparison, Leash, Outcome, Row, Ruling, Sample, Step};
use serde_json::{Map, Value};

pub(crate) use self::args::Args;
use crate::shell::{Destination, Exit, InputArgs, Output, Progress, Run, console, interrupt};

/// The steps of the progress bar. There are enough for every lap to move it.
const PROGRESS_STEPS: u64 = 1 << 40;

/// A page or a chart: its file, and what draws it.
type Drawing = (Output, fn(&[Row]) -> String);

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let leash = Leash::default();
    let comparison = args.comparison(&leash);
    comparison.check_names()?;
    let has_strategies = comparison.strategies.as_ref().is_none_or(|named| !named.is_empty());
    ensure!(has_strategies || !comparison.rivals.is_empty(), "--strategies none needs --external");
    let format = args.output.format(args.format);
    let (mut output, drawings, verdicts) = open_outputs(&args)?;

    let (samples, exit) = read(&args, &comparison)?;
    if samples.iter().all(|sample| sample.offered == 0) {
        output.stream.write_all(&format.bytes(&[])?)?;
        output.stream.flush()?;
        if exit == Exit::Success {
            drawings.into_iter().try_for_each(|(file, _)| file.finish())?;
            Destination::finish_all(verdicts)?;
        }
        return output.finish_empty(exit);
    }
    for empty in samples.iter().filter(|sample| sample.offered == 0) {
        console::warning(format_args!("{} has no puzzles to compare on", empty.name));
    }

    let outcomes = {
        let _guard = interrupt::on_interrupt(move || leash.pull());
        let progress = Progress::new(Some(PROGRESS_STEPS), "lap");
        comparison.run(samples, |step| show(step, &progress))?
    };
    let rows: Vec<Row> = outcomes.iter().flat_map(Outcome::rows).collect();

    // The files go first, since a reader that closes the pipe ends the run.
    drawings.into_iter().try_for_each(|(file, draw)| file.finish_with(draw(&rows)))?;
    if let Some(mut verdicts) = verdicts {
        let rulings = || outcomes.iter().flat_map(Outcome::rulings);
        let row = |puzzle| formats::Row { puzzle: Some(puzzle), ..Default::default() };
        rulings().try_for_each(|ruling| verdicts.writer.foresee(&row(ruling.puzzle)))?;
        for ruling in rulings() {
            let (values, row) = (ruling.values(ruling.line), row(ruling.puzzle));
            verdicts.writer.write(&formats::Row { values: values.as_ref(), ..row })?;
        }
        Destination::finish_all([verdicts])?;
    }
    let exit = exit.max(report_faults(&rows, args.each_file));
    output.finish_with(format.bytes(&rows)?).map(|()| exit)
}

/// Opens them all before the work, so that a wrong path costs no waiting.
fn open_outputs(args: &Args) -> anyhow::Result<(Output, Vec<Drawing>, Option<Destination>)> {
    let inputs = args.input.paths();
    let figures = args.output.path.as_deref().unwrap_or(Path::new("-"));
    let [page, chart, verdicts] = [&args.html, &args.chart, &args.verdicts].map(Option::as_deref);
    let mut taken = HashSet::new();
    for path in [page, chart, verdicts, Some(figures)].into_iter().flatten() {
        ensure!(
            taken.insert(absolute(path).ok()),
            "--html, --chart, --verdicts and -o need a file each"
        );
    }
    let mut drawings: Vec<Drawing> = Vec::new();
    if let Some(path) = page {
        drawings.push((Output::open(Some(path), &inputs)?, comparison::page));
    }
    if let Some(path) = chart {
        drawings.push((Output::open(Some(path), &inputs)?, comparison::svg));
    }
    let verdicts = verdicts.map(|path| Destination::plain(path, Ruling::FIELDS, &inputs));
    Ok((args.output.open(&inputs)?, drawings, verdicts.transpose()?))
}

/// One sample of all the inputs, or one of each.
fn read(args: &Args, comparison: &Comparison) -> anyhow::Result<(Vec<Sample>, Exit)> {
    let inputs = if args.each_file { args.input.one_by_one() } else { vec![args.input.clone()] };
    let (mut samples, mut exit) = (Vec::new(), Exit::Success);
    let mut names = HashSet::new();
    for (number, input) in (1..).zip(&inputs) {
        let name = input_name(input);
        let is_new = names.insert(name.clone());
        let mut sample =
            comparison.sample(if is_new { name } else { format!("{name} ({number})") });
        let ending = Run::reading(input).in_turn(|reply| {
            sample.offer(reply.puzzle(), reply.work.source, reply.record.line());
        });
        exit = exit.max(ending?.exit());
        samples.push(sample);
    }
    Ok((samples, exit))
}

fn input_name(input: &InputArgs) -> String {
    match input.paths().as_slice() {
        [] => "arguments".to_owned(),
        [only] if only.as_os_str() == "-" => "standard input".to_owned(),
        [only] => console::name_of(only),
        [first, rest @ ..] => format!("{} and {} more", console::name_of(first), rest.len()),
    }
}

fn show(step: Step, progress: &Progress) {
    match step {
        Step::LeavingOut(Sample { name, .. }, strategy, why) => {
            console::warning(format_args!("{name}: {strategy} is left out, as {why}"))
        }
        Step::Sampling(sample @ Sample { name, .. }, chosen) => console::note(format_args!(
            "{name}: comparing a sample of {} from {}; --sample sets the size",
            grouped(chosen),
            counted(sample.offered, "puzzle")
        )),
        Step::Lap(share) => progress.advance((share * PROGRESS_STEPS as f64) as u64, 1),
    }
}

fn report_faults(rows: &[Row], names_inputs: bool) -> Exit {
    let mut exit = Exit::Success;
    for row @ Row { strategy, input, wrong, error, .. } in rows.iter().filter(|it| it.is_faulty()) {
        let fault = error.clone().unwrap_or_else(|| counted(*wrong, "wrong answer"));
        let advice = comparison::advice(row).map_or(String::new(), |it| format!("; {it}"));
        let place = if names_inputs { format!("{input}: ") } else { String::new() };
        console::error(format_args!("{place}{strategy}: {fault}{advice}"));
        exit = Exit::Failure;
    }
    exit
}

/// The ways to write a comparison.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

impl Format {
    fn bytes(self, rows: &[Row]) -> anyhow::Result<Vec<u8>> {
        match self {
            Format::Table => Ok(comparison::table(rows, &[]).into()),
            Format::Csv => csv(rows),
            Format::Json => Ok((serde_json::to_string_pretty(rows)? + "\n").into()),
        }
    }
}

fn csv(rows: &[Row]) -> anyhow::Result<Vec<u8>> {
    let names = columns(&Row::default())?.into_iter().map(|(name, _)| name.leak());
    let fields = Vec::from_iter(names.map(|name| Field::new(name, Kind::Text)));
    let mut encoder = Encoder::new(formats::Format::Csv, &fields);
    encoder.carry.omits_input = true;
    let mut writer = Writer::new(Vec::new(), encoder);
    for row in rows {
        let columns = columns(row)?;
        let values: Vec<formats::Value> = columns.values().map(cell).collect();
        writer.write(&formats::Row { values: &values, ..Default::default() })?;
    }
    writer.finish()?;
    Ok(writer.stream)
}

/// The fields of the JSON object, but for the lists, which are no single values.
fn columns(row: &Row) -> serde_json::Result<Map<String, Value>> {
    let mut fields: Map<_, _> = serde_json::from_value(serde_json::to_value(row)?)?;
    fields.retain(|_, value| !value.is_array());
    Ok(fields)
}

fn cell(value: &Value) -> formats::Value<'_> {
    match value {
        Value::String(text) => text.as_str().into(),
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => number.as_u64().map_or(number.as_f64().into(), Into::into),
        _ => formats::Value::Missing,
    }
}
