//! Ways of writing a row that only replies have, put as a file would have it.

use crate::Notation;

/// `text` with plain digits, and with nothing in a row but its own cells.
pub(super) fn tidied(text: &str, notation: &Notation) -> String {
    let mut text = text.replace(", and ", ", ");
    if !text.is_ascii() {
        text = text.chars().filter_map(plain).collect();
    }
    // A colour in LaTeX is a word in braces, which would end the row.
    let mut parts = text.split("color{");
    let first = parts.next().into_iter();
    let text =
        String::from_iter(first.chain(parts.map(|it| it.split_once('}').unzip().1.unwrap_or(it))));

    let mut tidy = String::with_capacity(text.len());
    // Markdown needs a line under the first row of a table, even if that is a row of the grid.
    let is_under_head = |line: &str| {
        line.starts_with('|')
            && line.contains("---")
            && line.trim_matches(['|', '-', ':', ' ']).is_empty()
    };
    for line in text.lines().filter(|line| !is_under_head(line)) {
        let is_in_row = |it: char| notation.is_cell(it) || !(it.is_alphabetic() || it == ':');
        let (label, row) = line.split_at(line.trim_end_matches(is_in_row).len());
        let cells = Vec::from_iter(row.char_indices().filter(|it| notation.is_cell(it.1)));
        let (size, is_blank) = (notation.size(), |it: &(usize, char)| !notation.is_clue(it.1));
        let is_dash = |it: &(usize, char)| it.1 == '-';
        if !label.is_empty() && tidy.ends_with(' ') {
            // Words are no part of the cells that stood on lines of their own.
            tidy.push('\n');
        }
        let aside = label
            .rsplit_once(" (")
            .filter(|(_, it)| it.starts_with(char::is_numeric) && !it.contains(')'));
        if let Some((before, aside)) = aside.filter(|_| row.starts_with(')')) {
            // A remark in brackets may start with a number.
            tidy.extend([before, " :(", aside, row, "\n"]);
        } else if let Some([row, column, digit]) = triple(line, size) {
            tidy.extend(["(", row, ", ", column, ", ", digit, ")\n"]);
        } else if row.trim().len() == 1 && cells.iter().any(|it| !is_blank(it)) && label.is_empty()
        {
            // A cell on a line of its own goes on with the row.
            tidy.extend([line, " "]);
        } else if cells.len() == 2 * size - 1 && cells[1..].iter().step_by(2).all(is_dash) {
            tidy.extend([label, &row.replace('-', " "), "\n"]);
        } else if (2 * size..2 * size + 3).contains(&cells.len())
            && let (before, after) = cells.split_at(cells.len() - size)
            && before[..size].iter().any(is_blank)
            && before[size..].iter().all(is_dash)
            && !after.iter().any(is_blank)
        {
            // The puzzle's row stands beside the answer's, perhaps with an arrow.
            tidy.extend([label, " ", &row[after[0].0..], "\n"]);
        } else {
            tidy.extend([line, "\n"]);
        }
    }
    tidy
}

/// The three numbers of a line such as `| 1 | 3 | 4 |`, in a table of placements.
fn triple(line: &str, size: usize) -> Option<[&str; 3]> {
    let is_number = |it: &&str| it.parse().is_ok_and(|n: usize| n <= size && n.to_string() == *it);
    let cells = line.trim().strip_prefix('|')?.strip_suffix('|')?.split('|').map(str::trim);
    <[&str; 3]>::try_from(Vec::from_iter(cells)).ok().filter(|it| it.iter().all(is_number))
}

/// A wide digit or sign is the usual one, and so is a digit on a keycap.
fn plain(symbol: char) -> Option<char> {
    match symbol {
        '！'..='～' => char::from_u32(symbol as u32 - '！' as u32 + '!' as u32),
        '、' => Some(','),
        '\u{fe0f}' | '\u{20e3}' => None,
        _ => Some(symbol),
    }
}
