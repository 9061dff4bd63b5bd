//! Numbers as people read them.

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A count with its noun, such as `1 puzzle` or `1,000 puzzles`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Appends each number after its text. Books and steps are mostly numbers, so this spares `format!`.
#[inline(always)]
pub(crate) fn push<const N: usize>(out: &mut String, parts: [(&str, impl itoa::Integer); N]) {
    for (text, number) in parts {
        out.push_str(text);
        out.push_str(itoa::Buffer::new().format(number));
    }
}

/// A measurement to three significant figures, which is as many as can be trusted.
pub(crate) fn measured(value: f64) -> String {
    if value <= 0.0 || !value.is_finite() {
        return value.to_string();
    }
    let last_place = |value: f64| value.log10().floor() as i32 - 2;
    let unit = 10f64.powi(last_place(value));
    let rounded = (value / unit).round() * unit;
    match usize::try_from(-last_place(rounded)) {
        Ok(decimals @ 1..) => format!("{rounded:.decimals$}"),
        _ => grouped(rounded.round() as u64),
    }
}

/// A power of ten, short enough for an axis: `0.1`, `100`, `10k`, `1M`.
pub(crate) fn power_of_ten(exponent: i32) -> String {
    let suffix = usize::try_from(exponent).ok().and_then(|e| ["", "k", "M", "G", "T"].get(e / 3));
    match suffix {
        Some(suffix) => format!("{}{suffix}", 10f64.powi(exponent % 3)),
        None => 10f64.powi(exponent).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        let written = [0, 1, 999, 4_008, 69_175_316].map(|count| counted(count, "node"));
        assert_eq!(written, ["0 nodes", "1 node", "999 nodes", "4,008 nodes", "69,175,316 nodes"]);
    }

    #[test]
    fn measurements_have_three_significant_figures() {
        let shown = [0.012_34, 0.5, 1.0, 9.996, 99.96, 123.4, 1_002_345.0].map(measured);
        assert_eq!(shown, ["0.0123", "0.500", "1.00", "10.0", "100", "123", "1,000,000"]);
    }

    #[test]
    fn powers_of_ten_are_short() {
        assert_eq!([-1, 0, 2, 3, 7].map(power_of_ten), ["0.1", "1", "100", "1k", "10M"]);
    }
}
