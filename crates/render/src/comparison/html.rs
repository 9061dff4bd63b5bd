use super::columns::{self, COLUMNS};
use super::{Row, by_input, charts, notes};
use crate::numbers::measured;
use crate::page::{Page, escape};

/// One page that works offline, with charts of throughput and of nodes for each input.
pub fn page(rows: &[Row]) -> String {
    let conditions = |row| [notes::workload(row)].into_iter().chain(notes::machine(row));
    let body = format!(
        include_str!("../../assets/comparison.html"),
        conditions = items(rows.iter().take(1).flat_map(conditions)),
        inputs = by_input(rows).map(section).collect::<String>(),
        method = items(notes::method(rows)),
    );
    Page::new("Strategies compared")
        .style(include_str!("../../assets/comparison.css"))
        .render(&body)
}

fn section(rows: &[Row]) -> String {
    format!(
        include_str!("../../assets/comparison-input.html"),
        input = escape(&rows[0].input),
        puzzles = escape(&notes::puzzles(&rows[0])),
        verdict = verdict(rows).unwrap_or_default(),
        faults = items(notes::faults(rows)),
        throughput = charts::throughput(rows),
        nodes = charts::nodes(rows),
        headings = COLUMNS.map(|column| format!("<th>{}</th>", column.heading)).concat(),
        rows = rows.iter().map(table_row).collect::<String>(),
    )
}

fn items(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().map(|text| format!("<li>{}</li>", escape(&text))).collect()
}

fn table_row(row: &Row) -> String {
    let class = if row.wrong > 0 { " class=\"wrong\"" } else { "" };
    let cells = COLUMNS.map(|column| format!("<td>{}</td>", column.text(row))).concat();
    format!("<tr{class}><th scope=\"row\">{}</th>{cells}</tr>\n", escape(&row.strategy))
}

/// Who won, and by how much, if anybody got every puzzle right.
fn verdict(rows: &[Row]) -> Option<String> {
    let mut ranked: Vec<(f64, &Row)> =
        rows.iter().filter_map(|row| Some((row.ratio?, row))).collect();
    ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let mut ranked = ranked.into_iter().skip_while(|(_, row)| row.gave_up > 0);
    let (_, winner) = ranked.next()?;
    let (name, rate) = (escape(&winner.strategy), columns::rate(winner)?);
    let margin = ranked.next().map(|(ratio, second)| {
        let bound = if second.gave_up > 0 { "at least " } else { "" };
        let name = escape(&second.strategy);
        format!(", {bound}{} times as many as <b>{name}</b>", measured(ratio))
    });
    Some(format!("<b>{name}</b> solves {rate} puzzles a second{}.", margin.unwrap_or_default()))
}
