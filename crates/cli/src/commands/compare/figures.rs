//! From laps and node counts to the figures that are shown.

use ninefold_render::comparison::Row;
use ninefold_runner::compare::Measurement;
use sysinfo::{CpuRefreshKind, System};

use super::Args;
use crate::shell::console;

/// What all the rows of a comparison share.
pub(super) fn conditions(args: &Args, puzzles: usize, offered: u64) -> Row {
    let mut row = Row::default();
    row.puzzles = puzzles as u64;
    row.input = input_name(args);
    row.input_puzzles = offered;
    row.shuffle = args.shuffle;
    row.first = args.first;
    row.max_nodes = args.max_nodes;
    row.threads = args.threads.get().get() as u64;
    row.cpu = cpu_name();
    row.simd = ninefold_simd::Level::detect().to_string();
    row.version = env!("CARGO_PKG_VERSION").to_owned();
    row
}

fn input_name(args: &Args) -> String {
    match args.input.paths().as_slice() {
        [] => "arguments".to_owned(),
        [only] if only.as_os_str() == "-" => "standard input".to_owned(),
        [only] => console::printable(&only.to_string_lossy()),
        [first, rest @ ..] => {
            format!("{} and {} more", console::printable(&first.to_string_lossy()), rest.len())
        }
    }
}

fn cpu_name() -> String {
    let mut system = System::new();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    brand.filter(|brand| !brand.is_empty()).unwrap_or(std::env::consts::ARCH).to_owned()
}

pub(super) fn rows(conditions: &Row, measurements: &[Measurement]) -> Vec<Row> {
    let mut rows: Vec<Row> =
        measurements.iter().map(|measurement| row(conditions.clone(), measurement)).collect();
    // Being wrong and giving up are both quick, so neither may set the pace.
    let faultless = rows.iter().filter(|row| row.wrong == 0 && row.gave_up == 0);
    let best = faultless.filter_map(|row| row.microseconds_per_puzzle).reduce(f64::min);
    for row in rows.iter_mut().filter(|row| row.wrong == 0) {
        row.ratio = row.microseconds_per_puzzle.zip(best).map(|(time, best)| time / best);
    }
    rows
}

fn row(mut row: Row, measurement: &Measurement) -> Row {
    row.strategy = measurement.name().to_owned();
    row.gave_up = measurement.gave_up() as u64;
    row.wrong = measurement.wrong() as u64;
    row.repeats = measurement.laps().len() as u64;
    row.error = measurement.failure().map(ToString::to_string);

    // A lap too quick for the clock still took some time.
    let microseconds = |share| {
        let lap = percentile(measurement.laps(), share)?;
        Some(lap.as_nanos().max(1) as f64 / 1e3 / row.puzzles as f64)
    };
    let [fastest, lower, median, upper] = [0, 25, 50, 75].map(microseconds);
    row.microseconds_per_puzzle = fastest;
    row.median_microseconds_per_puzzle = median;
    let quartiles = lower.zip(upper).filter(|_| row.repeats > 1);
    row.spread = quartiles.map(|(lower, upper)| upper / lower - 1.0);
    row.puzzles_per_second = fastest.map(|fastest| 1e6 / fastest);

    let nodes = measurement.nodes();
    [row.nodes_median, row.nodes_p99, row.nodes_max] =
        [50, 99, 100].map(|share| percentile(nodes, share));
    row.nodes_histogram = histogram(nodes);
    row.external = nodes.is_empty();
    row
}

/// The smallest value that at least `percent` percent of `sorted` do not exceed.
fn percentile<T: Copy>(sorted: &[T], percent: usize) -> Option<T> {
    sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied()
}

/// How many of `sorted` have no binary digits, one, two, and so on.
fn histogram(sorted: &[u64]) -> Vec<u64> {
    let bin = |nodes: &u64| (u64::BITS - nodes.leading_zeros()) as usize;
    let mut counts = vec![0; sorted.last().map_or(0, |most| bin(most) + 1)];
    sorted.iter().for_each(|nodes| counts[bin(nodes)] += 1);
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let values: Vec<u32> = (1..=200).collect();
        let found = [0, 50, 99, 100].map(|percent| percentile(&values, percent).unwrap());
        assert_eq!(found, [1, 100, 198, 200]);
        assert_eq!(percentile(&[1, 2, 9], 50), Some(2));
    }

    #[test]
    fn bins_double_in_width() {
        assert_eq!(histogram(&[0, 0, 1, 2, 3, 8, 15]), [2, 1, 2, 0, 2]);
    }
}
