//! A workbook of Excel or of `LibreOffice`. Each sheet is read as the CSV that it would be saved as.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Cursor};

use calamine::{Data, Ods, Range, SheetType, Xlsx};

use crate::source::Source;
use crate::{Chunk, Options, ReadError, Reader};

/// A spreadsheet keeps 15 digits of a number, so one of more is no longer a puzzle.
const ROUNDED: f64 = 1e15;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Xlsx,
    Ods,
}

type Sheets = Vec<(String, Vec<u8>)>;

pub(super) fn open(file: File, kind: Kind, options: &Options) -> io::Result<Box<dyn Source>> {
    let file_bytes = file.metadata()?.len();
    let sheets = match kind {
        Kind::Xlsx => sheets::<Xlsx<_>>(file),
        Kind::Ods => sheets::<Ods<_>>(file),
    };
    let sheets = sheets
        .map_err(|cause| io::Error::other(format!("this workbook cannot be read ({cause})")))?;
    let (count, text_bytes) = (sheets.len(), sheets.iter().map(|(_, csv)| csv.len() as u64).sum());
    let source = |(name, csv): (String, Vec<u8>)| {
        let (mut options, json) = (options.decoded(), serde_json::json!(name).to_string());
        options.labels.extend((count > 1).then(|| ("sheet".to_owned(), json.into())));
        (name, Reader::new(Cursor::new(csv), options))
    };
    let sheets = sheets.into_iter().map(source).collect();
    Ok(Box::new(Workbook { sheets, has_puzzles: count == 0, done: 0, text_bytes, file_bytes }))
}

/// The name and the text of each sheet that has any cell.
fn sheets<Book: calamine::Reader<BufReader<File>, Error: ToString>>(
    file: File,
) -> Result<Sheets, String> {
    let mut book = Book::new(BufReader::new(file)).map_err(|error| error.to_string())?;
    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet {
            let cells = book.worksheet_range(&sheet.name).map_err(|error| error.to_string())?;
            sheets.extend(cells.start().map(|(row, _)| (sheet.name, as_csv(&cells, row))));
        }
    }
    Ok(sheets)
}

fn as_csv(cells: &Range<Data>, rows_above: u32) -> Vec<u8> {
    let mut csv = vec![b'\n'; rows_above as usize];
    for row in cells.rows() {
        crate::write::csv::write_row(&mut csv, row.iter().map(text));
    }
    csv
}

fn text(cell: &Data) -> String {
    match cell {
        Data::Float(number) if number.abs() >= ROUNDED => format!("{number:e}"),
        Data::DateTime(span) if span.is_duration() => {
            format!("PT{}S", (span.as_f64() * 864e5).round() / 1e3)
        }
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            let time = format!("{hour:02}:{minute:02}:{second:02}.{milli:03}");
            match time.trim_end_matches(".000") {
                time if moment.as_f64() < 1.0 => time.to_owned(),
                "00:00:00" => date,
                time => format!("{date}T{time}"),
            }
        }
        other => other.to_string(),
    }
}

struct Workbook {
    /// Those that are left, with their names.
    sheets: VecDeque<(String, Reader<Cursor<Vec<u8>>>)>,
    has_puzzles: bool,
    /// How much text the finished sheets had, and all of them.
    done: u64,
    text_bytes: u64,
    file_bytes: u64,
}

impl Source for Workbook {
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        while let Some((name, sheet)) = self.sheets.front_mut() {
            match sheet.read(chunk, bytes) {
                Ok(true) => return Ok(true),
                Ok(false) => self.has_puzzles = true,
                // A sheet of notes is no fault, if another has puzzles.
                Err(ReadError::NoPuzzle) => {}
                Err(ReadError::Column(text, advice)) => {
                    return Err(ReadError::Column(
                        format!("in the sheet {name:?}, {text}"),
                        advice,
                    ));
                }
                Err(error) => return Err(error),
            }
            self.done += self.sheets.pop_front().map_or(0, |(_, sheet)| sheet.position());
        }
        if std::mem::replace(&mut self.has_puzzles, true) {
            Ok(false)
        } else {
            Err(ReadError::NoPuzzle)
        }
    }

    fn position(&self) -> u64 {
        self.done + self.sheets.front().map_or(0, |(_, sheet)| sheet.position())
    }

    fn stored_position(&self) -> u64 {
        (self.file_bytes as f64 * self.position() as f64 / self.text_bytes.max(1) as f64) as u64
    }
}
