//! Links that hold a whole puzzle: those of f-puzzles and `SudokuPad`, and of Interactive Sudoku Solver.

use std::ops::Range;

use ninefold_core::Board;
use percent_encoding::percent_decode_str;

use super::{Reading, Unreadable, fpuzzles};
use crate::RECORD_BYTES;

/// How LZ-String's packing of any JSON object starts.
const PACKED: &str = "N4I";

/// The puzzle in a link, or in a word that is only the packed part of one.
fn payload(word: &str) -> Option<&str> {
    let after = |marker: &str| word.find(marker).map(|at| &word[at + marker.len()..]);
    let is_packed = |rest: &&str| rest.starts_with(PACKED);
    let is_iss = |rest: &&str| rest.starts_with(".%7E") || Board::looks_like_iss(rest);
    let bare = Some(word).filter(|word| word.len() > 40).filter(is_packed);
    let packed = ["?load=", "fpuzzles", "fpuz"].into_iter().filter_map(after).find(is_packed);
    let payload = bare.or(packed).or_else(|| after("?q=").filter(is_iss))?;
    payload.split(['&', '?', '#']).next()
}

pub(super) fn at<'a>(_: &str, word: &'a str) -> Option<&'a str> {
    Some(word).filter(|word| word.len() > 16 && payload(word).is_some())
}

pub(super) fn read(link: &str) -> Reading {
    let text = percent_decode_str(payload(link).unwrap_or(link)).decode_utf8().or(Err(DAMAGED))?;
    match text.starts_with(PACKED) {
        true => fpuzzles::read(&unpack(&text)?),
        false => Ok(Board::from_iss(&text)?),
    }
}

const DAMAGED: &str = "this link is damaged, or has been cut short";

/// Undoes LZ-String's `compressToBase64`, a form of LZW.
///
/// What it unpacks to can grow with the square of its length, and the libraries have no limit.
fn unpack(text: &str) -> Result<String, Unreadable> {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let sextets = text.bytes().map_while(|byte| BASE64.iter().position(|&it| it == byte));
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut read = |width: u32| {
        (0..width).try_fold(0, |number, at| Some(number | bits.next()? << at)).ok_or(DAMAGED)
    };
    // A phrase is a part of what has been unpacked. The first three codes stand for none.
    let (mut out, mut phrases) = (Vec::<u16>::new(), vec![0..0; 3]);
    let mut previous: Option<Range<usize>> = None;
    while out.len() <= RECORD_BYTES {
        let start = out.len();
        // The previous phrase and the next character make a new one, which may be used at once.
        let joined = previous.map(|it| it.start..it.end + 1);
        match read((phrases.len() - usize::from(joined.is_none())).ilog2() + 1)? {
            code @ (0 | 1) => {
                out.push(read(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(String::from_utf16_lossy(&out)),
            code => {
                let newest = joined.as_ref().filter(|_| code == phrases.len());
                let phrase = phrases.get(code).or(newest).ok_or(DAMAGED)?;
                phrase.clone().for_each(|at| out.push(out[at]));
            }
        }
        phrases.extend(joined);
        previous = Some(start..out.len());
    }
    Err(format!("this link unpacks to more than the limit of {} MiB", RECORD_BYTES >> 20).into())
}
