//! A comparison of strategies, as a Markdown table and as a page of charts.
//!
//! ```
//! use ninefold_render::comparison::table;
//! use ninefold_operations::scores::Row;
//!
//! let row = Row { strategy: "mine".into(), microseconds_per_puzzle: Some(12.34), ..Row::default() };
//! assert!(table(&[row], &[]).contains("| mine     |      12.3 |"));
//! ```

mod chart;
mod columns;
mod growth;
mod lanes;
mod markdown;
mod notes;

pub use markdown::table;
use ninefold_operations::scores::Row;
pub use notes::advice;

use crate::page::{Page, escape};

/// One page that works offline, with charts of throughput and of nodes for each input, and
/// of growth if there are several.
pub fn page(rows: &[Row]) -> String {
    let conditions = |row| [notes::workload(row)].into_iter().chain(notes::machine(row));
    let body = format!(
        include_str!("../assets/comparison.html"),
        conditions = items(rows.iter().take(1).flat_map(conditions)),
        noise = items(notes::noise(rows)),
        growth = growth_section(rows),
        inputs = by_input(rows).map(|some| section(some, rows)).collect::<String>(),
        method = items(notes::method(rows)),
    );
    let styles = &[chart::STYLE, include_str!("../assets/comparison.css")];
    Page { title: "Strategies compared", styles, ..Page::default() }.render(&body)
}

/// The page's charts, one under another, as a file of their own.
pub fn svg(rows: &[Row]) -> String {
    let growth = growth::charts(rows).map(|chart| ("from input to input".to_owned(), chart));
    let each = by_input(rows)
        .flat_map(|some| lanes::charts(some, rows).map(|chart| (some[0].input.clone(), chart)));
    chart::stack(growth.chain(each))
}

fn growth_section(rows: &[Row]) -> String {
    const HEADING: &str =
        r#"<h2>How the cost grows <small class="muted">from input to input</small></h2>"#;
    match String::from_iter(growth::charts(rows).map(|chart| chart.figure())) {
        none if none.is_empty() => none,
        figures => format!("<section class=\"overview\">{HEADING}\n{figures}</section>"),
    }
}

fn section(rows: &[Row], all: &[Row]) -> String {
    let bold = |name: &str| format!("<b>{}</b>", escape(name));
    format!(
        include_str!("../assets/comparison-input.html"),
        input = escape(&rows[0].input),
        puzzles = escape(&notes::puzzles(&rows[0])),
        verdict = notes::headline(rows, bold),
        faults = rows.iter().filter_map(fault_item).collect::<String>(),
        charts = lanes::charts(rows, all).map(|chart| chart.figure()).collect::<String>(),
        headings = columns::headings().map(|heading| format!("<th>{heading}</th>")).concat(),
        rows = rows.iter().map(table_row).collect::<String>(),
    )
}

fn items(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().map(|text| format!("<li>{}</li>", escape(&text))).collect()
}

fn fault_item(row: &Row) -> Option<String> {
    let examples = items(notes::examples(row));
    Some(format!("<li>{}<ul>{examples}</ul></li>", escape(&notes::fault(row)?)))
}

fn table_row(row: &Row) -> String {
    let class = if row.is_faulty() { " class=\"wrong\"" } else { "" };
    let cells = columns::cells(row).map(|text| format!("<td>{text}</td>")).concat();
    format!("<tr{class}><th scope=\"row\">{}</th>{cells}</tr>\n", escape(&row.strategy))
}

/// The runs of rows that share an input.
fn by_input(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.input == b.input)
}
