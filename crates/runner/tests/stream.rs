//! Streams of records, with no files or terminal: order, stopping, holding and cancelling.

use std::io::Cursor;
use std::sync::Mutex;

use ninefold_formats::{Carry, Chunk, Encoder, Format, Options, Reader, Row, Source, Writer};
use ninefold_operations::Cancel;
use ninefold_operations::records::{Ledger, Policy, Reply};
use ninefold_runner::{Opened, RunError, Runner};

fn input(text: String) -> Opened {
    (
        "text".into(),
        Ok(Box::new(Reader::new(Cursor::new(text), Options::default())) as Box<dyn Source>),
    )
}

fn ledger(formats: &[Format]) -> Ledger<Vec<u8>> {
    let writer = |&format| Writer::new(Vec::new(), Encoder::new(format, &[]));
    Ledger::new(Policy::PUZZLES, formats.iter().map(writer).collect())
}

/// A table whose rows have these numbers, each with a grid of its own.
fn table(numbers: impl Iterator<Item = u64>) -> String {
    let rows = numbers.map(|number| format!("{number},{number:081}\n"));
    "id,puzzle\n".to_owned() + &rows.collect::<String>()
}

/// What one writer makes of `text`, with no runner.
fn written(format: Format, text: &str) -> Vec<u8> {
    let (mut reader, mut chunk) =
        (Reader::new(text.as_bytes(), Options::default()), Chunk::default());
    let mut writer = Writer::new(Vec::new(), Encoder::new(format, &[]));
    while reader.read(&mut chunk, 1000).unwrap() {
        chunk.parse().records().for_each(|record| writer.write(&Row::of(record)).unwrap());
    }
    writer.stream
}

/// Runs over the numbers below 3,000, which come from two inputs.
fn run(
    runner: Runner,
    ledger: &mut Ledger<Vec<u8>>,
    answer: impl Fn(&mut Reply) + Sync,
) -> Result<(), RunError> {
    let inputs = [table(0..1000), table(1000..3000)].into_iter().map(input);
    runner.with_threads(3).stream(
        inputs,
        ledger,
        |work, _| work.each(&answer),
        |it| panic!("{it:?}"),
    )
}

#[test]
fn each_output_gets_what_one_writer_would_write() {
    for format in [Format::Line, Format::Grid, Format::Csv, Format::Jsonl] {
        let mut ledger = ledger(&[format; 2]);
        let answer =
            |reply: &mut Reply| reply.write_to(reply.work.ordinal as usize % 2, reply.row());
        run(Runner::new(), &mut ledger, answer).unwrap();
        for (writer, first) in ledger.writers.iter().zip(0..) {
            assert!(
                writer.stream == written(format, &table((first..3000).step_by(2))),
                "{format:?}"
            );
        }
        assert_eq!(ledger.totals.records, 3000);
    }
}

#[test]
fn nothing_after_a_stop_is_written_or_counted() {
    let mut ledger = ledger(&[Format::Csv]);
    let answer = |reply: &mut Reply| {
        reply.write(reply.row());
        if reply.work.ordinal == 1234 {
            reply.stop();
        }
    };
    run(Runner::new(), &mut ledger, answer).unwrap();
    assert_eq!(ledger.totals.records, 1235);
    assert!(ledger.writers[0].stream == table(0..1235).as_bytes());
}

#[test]
fn held_rows_can_be_written_in_another_order() {
    for format in [Format::Grid, Format::Csv] {
        let (mut ledger, held) = (ledger(&[format]), Mutex::new(Vec::new()));
        let hold = |reply: &mut Reply| {
            held.lock().unwrap().push((reply.work.ordinal, reply.hold(reply.row(), <[u8]>::to_vec)))
        };
        run(Runner::new(), &mut ledger, hold).unwrap();
        let mut held = held.into_inner().unwrap();
        held.sort_by_key(|&(ordinal, _)| std::cmp::Reverse(ordinal));
        held.iter().for_each(|(_, row)| ledger.writers[0].append(row).unwrap());
        assert!(ledger.writers[0].stream == written(format, &table((0..3000).rev())), "{format:?}");
    }
}

#[test]
fn a_cancelled_run_ends_early_and_says_so() {
    let (cancel, mut ledger) = (Cancel::default(), ledger(&[]));
    let outcome = run(Runner::new().cancelled_by(cancel.clone()), &mut ledger, |_| cancel.cancel());
    assert!(outcome == Err(RunError::Cancelled) && ledger.totals.records < 3000);
}

#[test]
fn a_terminal_gets_control_characters_as_text() {
    for format in [Format::Csv, Format::Jsonl, Format::Line] {
        let inputs = [input(format!("na\x1bme,puzzle\n\x1b[2J\u{9b},{:081}\n", 1))].into_iter();
        let writer = Writer::new(
            Vec::new(),
            Encoder::new(format, &[]).carrying(Carry { is_terminal: true, ..Carry::default() }),
        );
        let mut ledger = Ledger::new(Policy::PUZZLES, vec![writer]);
        let answer = |reply: &mut Reply| reply.write(Row { note: "\x1b[2J\u{9b}", ..reply.row() });
        Runner::new().stream(inputs, &mut ledger, |work, _| work.each(answer), |_| ()).unwrap();
        let text = String::from_utf8_lossy(&ledger.writers[0].stream);
        assert!(text.contains(r"\u001b[2J\u009b") && !text.contains('\x1b'), "{text:?}");
    }
}
