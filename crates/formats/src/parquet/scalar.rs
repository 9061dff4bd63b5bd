//! What the bytes of a single value mean, and that value as JSON.

use std::fmt::Write;
use std::sync::Arc;

use chrono::{DateTime, SecondsFormat, TimeDelta};
use half::f16;
use num_bigint::BigInt;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type as Physical};
use parquet::schema::types::{Type, TypePtr};

use crate::json::check;
use crate::parse::punctuation::has_byte;

const DAY_SECONDS: i128 = 86_400;
const NANOS: i128 = 1_000_000_000;
const JULIAN_DAY_OF_1970: i128 = 2_440_588;

/// The type of a value that has no parts.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scalar {
    /// The type as its file declares it, under any name.
    pub(super) declared: TypePtr,
    pub(super) meaning: Meaning,
    /// How many bytes a value has, unless each begins with its own length.
    pub(super) width: Option<usize>,
}

/// The number in a kind of time is how many decimals of a second it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Null,
    Bool,
    Integer { bits: u8, is_signed: bool },
    Float,
    Decimal { precision: i32, scale: i32 },
    Text,
    Json,
    Bytes,
    Uuid,
    Date,
    Time(u32),
    Moment { decimals: u32, is_utc: bool },
    Duration(u32),
    Interval,
}

impl Meaning {
    pub(super) const INT64: Meaning = Meaning::Integer { bits: 64, is_signed: true };

    fn of(declared: &Type) -> Meaning {
        use ConvertedType as Old;
        let decimals = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 3,
            TimeUnit::MICROS => 6,
            TimeUnit::NANOS => 9,
        };
        let integer = |bits, is_signed| Meaning::Integer { bits, is_signed };
        let moment = |decimals, is_utc| Meaning::Moment { decimals, is_utc };
        let about = declared.get_basic_info();
        // The library fills in the older annotation wherever the newer has one.
        match (about.logical_type_ref(), about.converted_type(), declared.get_physical_type()) {
            (Some(LogicalType::Unknown), ..) => Meaning::Null,
            (Some(LogicalType::Uuid), ..) => Meaning::Uuid,
            (Some(LogicalType::Time(time)), ..) => Meaning::Time(decimals(&time.unit)),
            (Some(LogicalType::Timestamp(time)), ..) => {
                moment(decimals(&time.unit), time.is_adjusted_to_u_t_c)
            }
            (Some(LogicalType::Float16), ..) | (.., Physical::FLOAT | Physical::DOUBLE) => {
                Meaning::Float
            }
            (_, Old::UTF8 | Old::ENUM, _) => Meaning::Text,
            (_, Old::JSON, _) => Meaning::Json,
            (_, Old::DECIMAL, _) => Meaning::Decimal {
                precision: declared.get_precision(),
                scale: declared.get_scale(),
            },
            (_, Old::DATE, _) => Meaning::Date,
            (_, Old::TIME_MILLIS, _) => Meaning::Time(3),
            (_, Old::TIME_MICROS, _) => Meaning::Time(6),
            (_, Old::TIMESTAMP_MILLIS, _) => moment(3, true),
            (_, Old::TIMESTAMP_MICROS, _) => moment(6, true),
            (_, Old::INTERVAL, _) => Meaning::Interval,
            (_, old @ (Old::INT_8 | Old::UINT_8), _) => integer(8, old == Old::INT_8),
            (_, old @ (Old::INT_16 | Old::UINT_16), _) => integer(16, old == Old::INT_16),
            (_, old, Physical::INT32) => integer(32, old != Old::UINT_32),
            (_, old, Physical::INT64) => integer(64, old != Old::UINT_64),
            (.., Physical::INT96) => moment(9, false),
            (.., Physical::BOOLEAN) => Meaning::Bool,
            _ => Meaning::Bytes,
        }
    }
}

impl Scalar {
    pub(super) fn declared(declared: TypePtr) -> Scalar {
        let Type::PrimitiveType { physical_type, type_length, .. } = *declared else {
            unreachable!("a group is no scalar")
        };
        let width = match physical_type {
            Physical::BOOLEAN => Some(1),
            Physical::INT32 | Physical::FLOAT => Some(4),
            Physical::INT64 | Physical::DOUBLE => Some(8),
            Physical::INT96 => Some(12),
            Physical::FIXED_LEN_BYTE_ARRAY => Some(type_length.unsigned_abs() as usize),
            Physical::BYTE_ARRAY => None,
        };
        Scalar { meaning: Meaning::of(&declared), width, declared }
    }

    /// The widest type with a meaning that JSON has too.
    pub(super) fn new(meaning: Meaning) -> Scalar {
        let (physical, logical) = match meaning {
            Meaning::Null => (Physical::INT32, Some(LogicalType::Unknown)),
            Meaning::Bool => (Physical::BOOLEAN, None),
            Meaning::INT64 => (Physical::INT64, None),
            Meaning::Integer { .. } => (Physical::INT64, Some(LogicalType::integer(64, false))),
            Meaning::Float => (Physical::DOUBLE, None),
            Meaning::Json => (Physical::BYTE_ARRAY, Some(LogicalType::Json)),
            _ => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        };
        let declared = Type::primitive_type_builder("", physical).with_logical_type(logical);
        Scalar::declared(Arc::new(declared.build().expect("these go together")))
    }

    /// Whether the same bytes are the same value in both.
    pub(super) fn is_like(&self, other: &Scalar) -> bool {
        let key = |one: &Scalar| (one.meaning, one.width, one.declared.get_physical_type());
        key(self) == key(other)
    }

    /// Appends `value` as JSON, unless it is corrupt.
    pub(super) fn write_json(&self, value: &[u8], out: &mut String) -> Option<()> {
        let text = || simdutf8::basic::from_utf8(value).ok();
        match self.meaning {
            Meaning::Null => out.push_str("null"),
            Meaning::Bool => out.push_str(if value == [0] { "false" } else { "true" }),
            Meaning::Integer { is_signed, .. } => match integer(value, is_signed) {
                // Most are the cells of a list.
                digit @ 0..10 => out.push(char::from(b'0' + digit as u8)),
                number => out.push_str(itoa::Buffer::new().format(number)),
            },
            Meaning::Float => match float(value) {
                // JSON has no word for these, so they are spelled as Python does. NaN already is.
                f64::INFINITY => out.push_str("Infinity"),
                f64::NEG_INFINITY => out.push_str("-Infinity"),
                number if value.len() < 8 => write!(out, "{:?}", number as f32).ok()?,
                number => write!(out, "{number:?}").ok()?,
            },
            Meaning::Decimal { scale, .. } => {
                let number = match self.declared.get_physical_type() {
                    Physical::INT32 | Physical::INT64 => BigInt::from_signed_bytes_le(value),
                    _ => BigInt::from_signed_bytes_be(value),
                };
                let scale = usize::from(u16::try_from(scale).ok().filter(|&scale| scale < 1000)?);
                let sign = if number < BigInt::ZERO { "-" } else { "" };
                let digits = format!("{:01$}", number.magnitude(), scale + 1);
                let (whole, part) = digits.split_at(digits.len() - scale);
                out.extend([sign, whole, if scale > 0 { "." } else { "" }, part]);
            }
            Meaning::Text => write_string(text()?, out),
            Meaning::Json => match check(text()?) {
                // JSON has line ends only between its tokens.
                Ok(()) => out.push_str(&text()?.trim().replace(['\r', '\n'], " ")),
                _ => write_string(text()?, out),
            },
            // Older writers do not say which of their bytes are text.
            Meaning::Bytes => match text() {
                Some(text) => write_string(text, out),
                None => write_string(&hexadecimal(value), out),
            },
            Meaning::Uuid => {
                let parts = [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hexadecimal(&value[part]));
                write_string(&parts.join("-"), out);
            }
            Meaning::Interval => {
                let [months, days, ms] = [0, 4, 8].map(|at| integer(&value[at..at + 4], false));
                write!(out, "\"P{months}M{days}DT{}.{:03}S\"", ms / 1000, ms % 1000).ok()?;
            }
            _ => write_string(&self.time(value), out),
        }
        Some(())
    }

    /// A time in ISO 8601, or its bare count if no calendar reaches it.
    fn time(&self, value: &[u8]) -> String {
        let count = match value.split_at_checked(8) {
            Some((nanos, day @ [_, ..])) => {
                (integer(day, true) - JULIAN_DAY_OF_1970) * DAY_SECONDS * NANOS
                    + integer(nanos, true)
            }
            _ => integer(value, true),
        };
        let since_1970 = |decimals: u32, count: i128| {
            let nanos = count * 10i128.pow(9 - decimals);
            TimeDelta::new(nanos.div_euclid(NANOS).try_into().ok()?, nanos.rem_euclid(NANOS) as u32)
        };
        let moment =
            |decimals, count| DateTime::UNIX_EPOCH.checked_add_signed(since_1970(decimals, count)?);
        let text = match self.meaning {
            Meaning::Duration(decimals) => since_1970(decimals, count).map(|span| span.to_string()),
            Meaning::Time(decimals) => moment(decimals, count).map(|at| match at.timestamp() {
                86_400 => "24:00:00".to_owned(),
                _ => at.time().to_string(),
            }),
            Meaning::Moment { decimals, is_utc } => moment(decimals, count).map(|at| {
                let text = at.to_rfc3339_opts(SecondsFormat::AutoSi, true);
                text[..text.len() - usize::from(!is_utc)].to_owned()
            }),
            _ => moment(0, count * DAY_SECONDS).map(|at| at.date_naive().to_string()),
        };
        // DuckDB and PostgreSQL store an infinite time as the largest count.
        let is_infinite = count.abs() >= (1 << (8 * value.len() - 1)) - 1;
        text.unwrap_or_else(|| match count.signum() {
            1 if is_infinite => "infinity".to_owned(),
            _ if is_infinite => "-infinity".to_owned(),
            _ => count.to_string(),
        })
    }

    /// Appends the bytes of `json`, unless this type cannot hold exactly that value.
    pub(super) fn put_json(&self, json: &str, out: &mut Vec<u8>) -> Option<()> {
        match self.meaning {
            Meaning::Bool => out.push(json.parse::<bool>().ok()?.into()),
            Meaning::Integer { bits, is_signed } => {
                let (number, least) =
                    (json.parse::<i128>().ok()?, -i128::from(is_signed) << (bits - 1));
                (least..least + (1 << bits)).contains(&number).then_some(())?;
                out.extend_from_slice(&number.to_le_bytes()[..self.width?]);
            }
            Meaning::Float => {
                let number: f64 = json.parse().ok()?;
                json.parse().ok().is_none_or(|whole: i128| number as i128 == whole).then_some(())?;
                self.put_float(number, out)?;
            }
            Meaning::Json => self.put_bytes(json.as_bytes(), out)?,
            Meaning::Text | Meaning::Bytes => match json.strip_prefix('"')?.strip_suffix('"')? {
                text if !text.contains('\\') => self.put_bytes(text.as_bytes(), out)?,
                _ => self.put_bytes(serde_json::from_str::<String>(json).ok()?.as_bytes(), out)?,
            },
            _ => return None,
        }
        Some(())
    }

    /// The same for a number, which a narrow type must at least print as it was.
    pub(super) fn put_float(&self, number: f64, out: &mut Vec<u8>) -> Option<()> {
        let (single, half) = (number as f32, f16::from_f64(number));
        match self.width? {
            8 => out.extend(number.to_le_bytes()),
            4 if number.is_nan() || single.to_string().parse() == Ok(number) => {
                out.extend(single.to_le_bytes())
            }
            2 if half.to_f64() == number => out.extend(half.to_le_bytes()),
            _ => return None,
        }
        Some(())
    }

    /// The same for the bytes of a value of this type.
    pub(super) fn put_bytes(&self, value: &[u8], out: &mut Vec<u8>) -> Option<()> {
        match self.width {
            Some(width) => (width == value.len()).then_some(())?,
            None => out.extend(i32::try_from(value.len()).ok()?.to_le_bytes()),
        }
        out.extend_from_slice(value);
        Some(())
    }
}

/// The whole number in four or eight bytes.
fn integer(value: &[u8], is_signed: bool) -> i128 {
    match (<[u8; 8]>::try_from(value), value.try_into().unwrap_or_default(), is_signed) {
        (Ok(long), _, true) => i64::from_le_bytes(long).into(),
        (Ok(long), _, false) => u64::from_le_bytes(long).into(),
        (_, short, true) => i32::from_le_bytes(short).into(),
        (_, short, false) => u32::from_le_bytes(short).into(),
    }
}

pub(super) fn float(value: &[u8]) -> f64 {
    match *value {
        [low, high] => f16::from_le_bytes([low, high]).into(),
        [_, _, _, _] => f32::from_bits(integer(value, false) as u32).into(),
        _ => f64::from_bits(integer(value, false) as u64),
    }
}

fn hexadecimal(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

pub(super) fn write_string(text: &str, out: &mut String) {
    if has_byte(text.as_bytes(), |byte| (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
        out.push_str(&serde_json::to_string(text).expect("any text is a JSON string"));
    } else {
        out.extend(["\"", text, "\""]);
    }
}
