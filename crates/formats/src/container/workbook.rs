//! A workbook of Excel or of `LibreOffice`. Each sheet is read as the CSV that it would be saved as.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Cursor};

use calamine::{Data, Ods, Range, SheetType, Xlsx};
use zip::ZipArchive;

use crate::{Chunk, Options, ReadError, Reader, Source};

/// A spreadsheet keeps 15 digits of a number, so one of more is no longer a puzzle.
const ROUNDED: f64 = 1e15;

/// The most that a workbook may unpack to, since its cells are held in memory.
const UNPACKED_GIB: u128 = 1;

/// The workbook that a zip `file` is, if it is one.
pub(super) fn open(file: &File, options: &Options) -> io::Result<Option<Box<dyn Source>>> {
    let Ok(archive) = ZipArchive::new(BufReader::new(file)) else { return Ok(None) };
    let has = |name| archive.index_for_name(name).is_some();
    let read = match has("xl/workbook.xml") {
        true => sheets::<Xlsx<_>>,
        false if has("mimetype") && has("content.xml") => sheets::<Ods<_>>,
        false => return Ok(None),
    };
    let entries = (0..archive.len()).flat_map(|index| archive.by_index_data(index));
    if entries.map(|entry| u128::from(entry.size())).sum::<u128>() > UNPACKED_GIB << 30 {
        return Err(io::Error::other(format!(
            "this workbook unpacks to more than the limit of {UNPACKED_GIB} GiB; save each sheet as CSV"
        )));
    }
    let damaged = |cause| io::Error::other(format!("this workbook cannot be read ({cause})"));
    let sheets = read(file.try_clone()?).map_err(damaged)?;
    let (count, text_bytes) = (sheets.len(), sheets.iter().map(|it| it.1.len()).sum::<usize>());
    let packing = file.metadata()?.len() as f64 / text_bytes.max(1) as f64;
    let source = |(name, csv): (String, Vec<u8>)| {
        let (mut options, json) = (options.decoded(), serde_json::json!(name).to_string());
        options.labels.extend((count > 1).then(|| ("sheet".to_owned(), json.into())));
        (name, Reader::new(Cursor::new(csv), options))
    };
    let sheets = sheets.into_iter().map(source).collect();
    Ok(Some(Box::new(Workbook { sheets, lacks_puzzles: count > 0, done: 0, packing })))
}

/// The name and the text of each sheet that has any cell.
fn sheets<Book: calamine::Reader<BufReader<File>, Error: ToString>>(
    file: File,
) -> Result<Vec<(String, Vec<u8>)>, String> {
    let mut book = Book::new(BufReader::new(file)).map_err(|error| error.to_string())?;
    let (mut sheets, all) = (Vec::new(), book.sheets_metadata().to_vec());
    for sheet in all.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let cells = book.worksheet_range(&sheet.name).map_err(|error| error.to_string())?;
        sheets.extend(cells.start().map(|(row, _)| (sheet.name, as_csv(&cells, row))));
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
    lacks_puzzles: bool,
    /// How much text the finished sheets had, and how much of the file a byte of it stands for.
    done: u64,
    packing: f64,
}

impl Source for Workbook {
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        while let Some((name, sheet)) = self.sheets.front_mut() {
            let read = sheet.read(chunk, bytes);
            chunk.position += self.done;
            chunk.stored_position = (self.packing * chunk.position as f64) as u64;
            match read {
                Ok(true) => return Ok(true),
                Ok(false) => self.lacks_puzzles = false,
                // A sheet of notes is no fault, if another has puzzles.
                Err(ReadError::NoPuzzle) => {}
                Err(ReadError::Column(text, advice)) => {
                    let text = format!("in the sheet {name:?}, {text}");
                    return Err(ReadError::Column(text, advice));
                }
                Err(error) => return Err(error),
            }
            self.sheets.pop_front();
            self.done = chunk.position;
        }
        if std::mem::take(&mut self.lacks_puzzles) { Err(ReadError::NoPuzzle) } else { Ok(false) }
    }
}
