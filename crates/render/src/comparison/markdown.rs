//! The table for a terminal or a README.

use comfy_table::{CellAlignment, Table, presets};

use super::columns::{self, ABSENT};
use super::{Row, by_input, notes};

/// A Markdown table that also reads well in a terminal, with a list of notes under it.
///
/// Rows from several inputs get a column that says which. If there are `earlier` rows, a last
/// column has the change in time since the one for the same input, strategy and workload.
pub fn table(rows: &[Row], earlier: &[Row]) -> String {
    let has_inputs = by_input(rows).count() > 1;
    let has_change = !earlier.is_empty();

    let mut table = Table::new();
    let names = has_inputs.then_some("input").into_iter().chain(["strategy"]);
    let figures = columns::headings().into_iter().chain(has_change.then_some("change"));
    table.load_style(presets::ASCII_MARKDOWN).set_header(names.clone().chain(figures));
    for row in rows {
        let names = has_inputs.then_some(&row.input).into_iter().chain([&row.strategy]);
        let change = has_change.then(|| change(row, earlier).unwrap_or_else(|| ABSENT.to_owned()));
        table.add_row(names.map(|name| escape(name)).chain(columns::cells(row)).chain(change));
    }
    for column in table.column_iter_mut().skip(names.count()) {
        column.set_cell_alignment(CellAlignment::Right);
    }

    let headlines = by_input(rows).map(|rows| {
        let input = if has_inputs { escape(&rows[0].input) + ": " } else { String::new() };
        format!("\n- {input}{}", notes::headline(rows, escape))
    });
    let others = notes::noise(rows).into_iter().chain(notes::method(rows));
    let others = others.map(|note| format!("\n- {}", escape(&note)));
    let notes: String = headlines.chain(rows.iter().filter_map(fault_item)).chain(others).collect();
    format!("{table}\n{notes}\n")
}

fn fault_item(row: &Row) -> Option<String> {
    let examples = notes::examples(row).map(|example| format!("\n  - {}", escape(&example)));
    Some(format!("\n- {}{}", escape(&notes::fault(row)?), examples.collect::<String>()))
}

fn change(row: &Row, earlier: &[Row]) -> Option<String> {
    let work = |row: &Row| (row.puzzles, row.shuffle, row.first, row.max_nodes, row.threads);
    let before = earlier.iter().find(|before| {
        before.input == row.input && before.strategy == row.strategy && work(before) == work(row)
    })?;
    let ratio = row.microseconds_per_puzzle? / before.microseconds_per_puzzle?;
    let is_clear = row.is_clearly_ahead_of(before) || before.is_clearly_ahead_of(row);
    Some(format!("{:+.1}%{}", (ratio - 1.0) * 100.0, if is_clear { "" } else { " (noise)" }))
}

/// Keeps `text` from becoming markup, a new cell or a new line.
fn escape(text: &str) -> String {
    let sign = |symbol| r"\`*_[]<>|~&#$".contains(symbol).then_some('\\');
    let line = text.replace(char::is_control, " ");
    line.chars().flat_map(|symbol| sign(symbol).into_iter().chain([symbol])).collect()
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;

    fn row(strategy: &str, microseconds: f64) -> Row {
        let microseconds_per_puzzle = Some(microseconds);
        Row { strategy: strategy.into(), microseconds_per_puzzle, ..Row::default() }
    }

    /// The text of each cell, as a Markdown parser sees it.
    fn cells(markdown: &str) -> Vec<String> {
        let mut cells: Vec<String> = Vec::new();
        let events = Parser::new_ext(markdown, Options::all());
        for event in events.take_while(|event| *event != Event::End(TagEnd::Table)) {
            match event {
                Event::Start(Tag::TableCell) => cells.push(String::new()),
                Event::Text(text) => cells.last_mut().unwrap().push_str(&text),
                _ => {}
            }
        }
        cells
    }

    #[test]
    fn a_name_stays_text_in_one_cell() {
        for name in ["a|b", "<b>*x*</b>", "[a](b) `c` &amp; ~~d~~ $e$", r"back\|slash\"] {
            let cells = cells(&table(&[row(name, 2.0)], &[]));
            assert_eq!(cells.len(), 2 * 13);
            assert_eq!(cells[13..15], [name, "2.00"]);
        }
    }

    #[test]
    fn a_change_needs_the_same_work_before() {
        let earlier = [row("a", 2.0), Row { first: true, ..row("b", 2.0) }];
        let cells = cells(&table(&[row("a", 1.5), row("b", 1.5)], &earlier));
        assert_eq!([&cells[13], &cells[27], &cells[41]], ["change", "-25.0%", "-"]);
    }

    #[test]
    fn a_change_within_the_uncertainty_is_called_noise() {
        let now = Row { uncertainty: Some(0.4), ..row("a", 1.5) };
        assert_eq!(cells(&table(&[now], &[row("a", 2.0)]))[27], "-25.0% (noise)");
    }
}
