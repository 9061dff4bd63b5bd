//! The answer in a reply that is not just a grid. The styles and their answers are model-labelled.

use ninefold_formats::{Notation, Options};
use serde_json::json;

use crate::common::{A, A_SOLVED, answers, grid, rows};

const NO_GRID: &str = "there is no grid in this field";

fn marking() -> Options {
    Options { is_marking: true, ..Options::default() }
}

fn answer_with(reply: &str, options: &Options) -> String {
    let answer = Notation::settle(&[], options).unwrap().answer(reply, (&grid(A)).into()).unwrap();
    answer.map_or_else(|fault| fault.to_string(), |grid| grid.to_string())
}

fn answer(reply: &str) -> String {
    answer_with(reply, &marking())
}

/// Each nine cells in `form`, where `N` is their number and `@` is they, with `gap` between.
fn drawn(cells: &str, form: &str, gap: &str) -> String {
    let row = |(row, number): (&[u8], u8)| {
        let cells: Vec<_> = row.iter().map(|&cell| char::from(cell).to_string()).collect();
        form.replace('N', &number.to_string()).replace('@', &cells.join(gap))
    };
    cells.as_bytes().chunks(9).zip(1..).map(row).collect::<String>().trim_end().to_owned()
}

/// Each digit that `A` lacks in `form`, where `Y` is its row, `X` its column and `@` it.
fn placed(cells: &str, form: &str, first: usize) -> String {
    let blanks = cells.chars().enumerate().filter(|&(cell, _)| A.as_bytes()[cell] == b'.');
    let place = |(cell, digit): (usize, char)| {
        let [row, column] = [cell / 9, cell % 9].map(|index| (index + first).to_string());
        form.replace('Y', &row).replace('X', &column).replace('@', &digit.to_string())
    };
    blanks.map(place).collect()
}

fn reordered(cells: &str, source: fn(usize, usize) -> usize) -> String {
    (0..81).map(|cell| char::from(cells.as_bytes()[source(cell / 9, cell % 9)])).collect()
}

/// The solution with two of its blanks swapped.
fn wrong() -> String {
    A_SOLVED.replacen("92", "29", 1)
}

const LAYOUTS: &[fn(&str) -> String] = &[
    str::to_owned,
    |grid| format!("**{grid}**."),
    |grid| format!("$\\boxed{{{grid}}}$"),
    |grid| rows(grid).join(" "),
    |grid| drawn(grid, "@\n", ""),
    |grid| drawn(grid, "@\n", " "),
    |grid| drawn(grid, "@\n\n", ", "),
    |grid| drawn(grid, "@ ", " "),
    |grid| drawn(grid, "N. @\n", " "),
    |grid| drawn(grid, "- Row N: [@]\n", ", "),
    |grid| drawn(grid, "**Row N:** @ ✓\n", " "),
    |grid| drawn(grid, "Row N: @; ", ""),
    |grid| format!("<table>{}</table>", drawn(grid, "<tr><td>@</td></tr>\n", "</td><td>")),
    |grid| drawn(grid, "| **@** |\n", "** | **"),
    |grid| format!("| |C1|C2|C3|C4|C5|C6|C7|C8|C9|\n|:-:|---|\n{}", drawn(grid, "|RN|@|\n", "|")),
    |grid| format!("    1 2 3 4 5 6 7 8 9\n   ------\n{}", drawn(grid, "N | @\n", " ")),
    |grid| format!("[{}]", drawn(grid, "[@],\n", ", ")),
    |grid| format!("[{}]", drawn(grid, "[@]\n", " ")),
    |grid| format!("{{{}}}", drawn(grid, "\"rowN\": \"@\", ", "")),
    |grid| format!("{:#}", json!({"grid": crate::common::grid(grid).to_rows()})),
    |grid| format!("{:#}", json!(rows(grid))),
    |grid| {
        format!(
            "\\[\\begin{{array}}{{c|c}}\n{}\\end{{array}}\\]",
            drawn(grid, "@ \\\\ \\hline\n", " & ")
        )
    },
    |grid| crate::common::grid(grid).boxed('.').to_string(),
    |grid| drawn(grid, "@\n", "-"),
    |grid| drawn(grid, "@\n", "，"),
    |grid| drawn(grid, "| @ |\n", " | ").replacen('\n', &format!("\n{}|\n", "|---".repeat(9)), 1),
    |grid| drawn(grid, "@\u{fe0f}\u{20e3}\n", "\u{fe0f}\u{20e3}"),
    |grid| drawn(grid, "\\color{red}{@} \\\\\n", "} & \\textcolor{blue}{"),
];

#[test]
fn rows_may_come_apart_out_of_order_or_beside_those_of_the_puzzle() {
    for cells in [A_SOLVED, &wrong()] {
        let (ours, given) = (rows(cells), rows(A));
        let each = |form: &dyn Fn(usize) -> String| String::from_iter((0..9).map(form));
        for reply in [
            drawn(cells, "@\n", "\n"),
            drawn(cells, "Zeile N: @\n", " "),
            drawn(cells, "第N行：@\n", " ").replace('4', "４"),
            format!("{}\n{}", &cells[..40], &cells[40..]),
            each(&|row| format!("Row {}: {}\n", row * 2 % 9 + 1, ours[row * 2 % 9])),
            each(&|row| format!("Row {}: {} -> {}\n", row + 1, given[row], ours[row])),
            each(&|row| format!("{}    {}\n", given[row], ours[row])),
        ] {
            assert_eq!(answer(&reply), cells, "{reply}");
        }
        let (draft, pieces) =
            (cells.replacen("83", "38", 1), |cells| drawn(cells, "Zeile N: @\n", " "));
        assert_eq!(answer(&format!("{draft}\nNein:\n{}", pieces(cells))), cells);
        assert_eq!(answer(&format!("{cells}\nProbe:\n{}", pieces(&cells[..63]))), cells);
    }
}

#[test]
fn second_thoughts_correct_a_grid_for_better_or_worse() {
    for (first, last) in [(A_SOLVED, &*wrong()), (&wrong(), A_SOLVED)] {
        let (a, b, row) = (&last[..1], &last[1..2], drawn(&last[..9], "@", " "));
        for (more, expected) in [
            (format!("Wait: r1c1 = {a} and r1c2 = {b}."), last),
            (format!("Row 1 should be {row}."), last),
            (format!("Wait, is r1c1 = {a} possible? No."), first),
            (format!("Had r1c1 = {a} and r1c2 = {b}, it would fail."), first),
        ] {
            assert_eq!(
                answer(&format!("{}\n{more}", drawn(first, "@\n", " "))),
                expected,
                "{more}"
            );
        }
    }
}

#[test]
fn what_tags_hold_or_else_the_last_grid_is_the_answer() {
    let replies = [
        "<answer>FINAL</answer>",
        "<think>PUZZLE</think><ANSWER>\nFINAL\n</ANSWER>\nNot\nDRAFT",
        "<answer>DRAFT</answer> No: <answer>FINAL</answer> as the <answer></answer> tags ask",
        "DRAFT\nHm. <answer>FINAL",
        "I will use <answer> tags.\nFINAL",
        "I will use <answer>...</answer> tags.\nFINAL",
        "You gave\nPUZZLE\nA draft:\nDRAFT\nNo.\n\nFINAL\nRow 1 is\n9 2 8 3 1 6 4 7 5\nDone.",
        "FINAL\nsolves\nPUZZLE",
        "[Solution]\r\n```text\r\nFINAL\r\n```",
        "<think><answer>DRAFT</answer></think>FINAL",
        "FINAL<think>Or is it\nDRAFT",
        "DRAFT</think>\nThe answer is FINAL",
        "Each row has 1, 2, 3, 4, 5, 6, 7, 8, 9.\nFINAL\nI first tried r1c1 = 3, in vain.",
        "#### FINAL",
        "<solution>\nFINAL\n</solution>\nMy draft was\nDRAFT",
        "<answer format=\"grid\">FINAL</answer> and not\nDRAFT",
        "FINAL\n<reasoning>I tried\nDRAFT</reasoning>",
        "<|channel|>analysis<|message|>DRAFT<|end|><|channel|>final<|message|>FINAL",
    ];
    for (index, (layout, reply)) in
        LAYOUTS.iter().flat_map(|it| replies.map(|reply| (it, reply))).enumerate()
    {
        // A wrong answer is not saved by a right draft.
        let (last, draft) =
            if index % 3 == 0 { (wrong(), A_SOLVED.into()) } else { (A_SOLVED.into(), wrong()) };
        let reply = reply.replace("FINAL", &layout(&last)).replace("DRAFT", &layout(&draft));
        let reply = reply.replace("PUZZLE", &layout(A));
        assert_eq!(answer(&reply), last, "{reply}");
    }
}

#[test]
fn columns_boxes_and_sorted_rows_are_checks() {
    let columns = reordered(A_SOLVED, |column, row| row * 9 + column);
    let boxes = reordered(A_SOLVED, |unit, it| (unit / 3 * 3 + it / 3) * 9 + unit % 3 * 3 + it % 3);
    for check in [
        drawn(&columns, "Column N: @\n", " "),
        drawn(&columns, "- CN: @ ✓\n", ", "),
        drawn(&columns, "@\n", ""),
        drawn(&columns, "N. @\n", " "),
        drawn(&boxes, "Box N (in rows): [@]\n", ","),
        drawn(&boxes, "@\n", " "),
        drawn(&"123456789".repeat(9), "Row N: @ ✓\n", ","),
        drawn(&A_SOLVED[..60], "Row N: @\n", " "),
        placed(&A_SOLVED[..70], "rYcX = @, since nothing else fits.\n", 1),
    ] {
        let reply = format!("{}\n\nLet me check:\n{check}", drawn(A_SOLVED, "@\n", " "));
        assert_eq!(answer(&reply), A_SOLVED, "{reply}");
    }
    assert_eq!(answer(&drawn(&columns, "Column N: @\n", " ")), NO_GRID);
}

#[test]
fn a_grid_with_digits_to_spare_is_no_answer() {
    let forms = [
        ("@\n", ""),
        ("@\n", " "),
        ("@\n\n", " "),
        ("@ ", ""),
        ("N. @\n", " "),
        ("**Row N:** @\n", " "),
        ("Zeile N: @\n", " "),
        ("> @\n", " "),
        ("| @ |\n", " | "),
        ("[@],\n", ", "),
        ("@ \\\\ \\hline\n", " & "),
        ("<tr><td>@</td></tr>\n", "</td><td>"),
    ];
    for (form, gap) in forms {
        for more in ["7", "471", &A_SOLVED[..9], &A_SOLVED[72..], "918273645", &A_SOLVED[..27]] {
            let long = drawn(&format!("{A_SOLVED}{more}"), form, gap);
            for reply in ["@", "<answer>@</answer>", "So:\n@\nDone.", "DRAFT\nNo:\n@"] {
                let reply = reply.replace('@', &long).replace("DRAFT", A_SOLVED);
                assert_ne!(answer(&reply), A_SOLVED, "{reply}");
            }
        }
    }
    let grid = drawn(A_SOLVED, "@\n", " ");
    assert_eq!(
        answer(&format!("{grid}\n1 2 3 4 5 6 7 8 9")),
        "a puzzle has 81 cells, but this has 90"
    );
    assert_eq!(answer(&format!("{A_SOLVED} 47")), "a puzzle has 81 cells, but this has 83");
    assert_ne!(answer(&format!("{grid}\n9 1 8 2 7 3 6 4 5 and that is all")), A_SOLVED);
    for after in [
        "\n1, 2, 3, 4, 5, 6, 7, 8, 9 are in each row.",
        "\n\n9 2 8 3 1 6 4 7 5 is the first row.",
        " (81 digits)",
        "\n81 cells are filled.",
        "\n1. Rows are valid",
        "\nRow 1: 9 2 8 3 1 6 4 7 5 ✓",
        "\nColumn 1: 1 2 3 4 5 6 7 8 9",
        "\n9+2+8+3+1+6+4+7+5 = 45",
        "\n-----------------\n1 2 3 4 5 6 7 8 9",
        "\n(1, 1) = 9",
        &format!("\n{A_SOLVED}"),
    ] {
        assert_eq!(answer(&format!("{grid}{after}")), A_SOLVED, "{after}");
    }
}

#[test]
fn an_answer_may_be_a_list_of_placements() {
    for (form, first) in [
        ("rYcX: @\n", 1),
        ("RYCX=@, ", 1),
        ("- **rYcX** → @\n", 1),
        ("\"rYcX\": @,\n", 1),
        ("Row Y, Column X: @\n", 1),
        ("So rYcX must be @. ", 1),
        ("(Y, X) -> @\n", 0),
        ("grid[Y][X] = @\n", 0),
        ("(Y, X, @), ", 1),
        ("Put a @ in row Y, column X. We cannot put 1 in rYcX.\n", 1),
        ("| rYcX | @ |\n", 1),
        ("{\"row\": Y, \"col\": X, \"value\": @},\n", 1),
        ("{'value': @, 'row': Y, 'col': X},\n", 1),
        ("<value@><rY><cX>", 1),
        ("<sl><rY><cX><vl><value@><rY><cX><pm><+><value1><rY><cX>", 1),
        ("<rY><cX><value@>", 1),
        ("<cell row=\"Y\" col=\"X\">@</cell>\n", 1),
        ("place(row=Y, col=X, num=@)\n", 1),
        ("[Y X @]\n", 1),
        ("| Y | X | @ |\n", 1),
        ("- (RY, CX) = @\n", 1),
        ("board[Y, X] = @\n", 0),
        ("$r_{Y}c_{X} = @$, ", 1),
        ("`rYcX` = `@`, since it sees (1, 2, 3)\n", 1),
        ("@ goes in rYcX. ", 1),
        ("Fill RYCX with @, as rYcX != 1 and rYcX <> 2.\n", 1),
        ("Place the digit @ in cell (Y, X).\n", 1),
        ("Move number 3: rYcX can only be @\n", 1),
    ] {
        for cells in [A_SOLVED, &wrong()] {
            let reply =
                format!("Given {A}\nr1c1: 2, 8 or 9\n{}r1c1 ≠ 3", placed(cells, form, first));
            assert_eq!(answer(&reply), cells, "{reply}");
        }
    }
    let by_rows = drawn(A_SOLVED, "**Row N:**\n@\nThat fits the columns.\n", " ");
    assert_eq!(answer(&by_rows), A_SOLVED);
    assert_eq!(answer("r1c1 = 9"), A.replacen('.', "9", 1));
    assert_eq!(answer_with("r1c1 = 9", &Options::default()), NO_GRID);
}

#[test]
fn a_grid_that_is_cut_short_has_blanks() {
    for kept in [45, 72, 76] {
        let (cut, expected) = (&A_SOLVED[..kept], format!("{:.<81}", &A_SOLVED[..kept]));
        for cut in
            [cut.to_owned(), drawn(cut, "@\n", " "), format!("[{}", drawn(cut, "[@],\n", ", "))]
        {
            for reply in
                [format!("{A_SOLVED}\n<answer>{cut}</answer>"), format!("{}\nNo:\n{cut}", wrong())]
            {
                assert_eq!(answer(&reply), expected, "{reply}");
            }
            assert!(answer_with(&cut, &Options::default()).starts_with("a "), "{cut}");
        }
    }
    let unsure = drawn(&A_SOLVED.replace('4', "?"), "@\n", " ");
    assert_eq!(answer(&unsure), A_SOLVED.replace('4', "."));
}

#[test]
fn a_draft_or_a_thought_does_not_stand_in_for_an_answer() {
    for reply in [
        "@ <answer> </answer>",
        "<answer>@</answer> No. <answer>I cannot tell</answer>",
        "<think>@</think> I cannot solve it.",
        "<think>@ but wait",
        "[THINK]@ but wait",
        "<|channel|>analysis<|message|>@ but wait",
        "◁think▷@◁/think▷ I give up.",
        "@</think>Sorry.",
        "Use 1 2 3 4 5 6 7 8 9 once each.",
    ] {
        assert_eq!(answer(&reply.replace('@', A_SOLVED)), NO_GRID, "{reply}");
    }
    assert_eq!(
        answer(&format!("{A_SOLVED}, no: {A_SOLVED}1")),
        "a puzzle has 81 cells, but this has 82"
    );
    assert_eq!(answer(&format!("I cannot solve {A}")), A);
}

#[test]
fn tags_may_be_required() {
    let strictly = |reply: &str| {
        answer_with(&reply.replace('@', A_SOLVED), &Options { needs_tags: true, ..marking() })
    };
    assert_eq!(strictly("<answer>@</answer>"), A_SOLVED);
    for reply in ["@", "<answer>@", "<think><answer>@</answer></think>@"] {
        assert_eq!(strictly(reply), "there are no <answer> tags");
    }
}

#[test]
fn the_column_to_mark_is_the_one_with_answers_or_the_users_choice() {
    let marked = |record: serde_json::Value| answers(&format!("{record}\n"), marking()).remove(0);
    let (wrong, cut) = (wrong(), format!("<answer>{}</answer>", &A_SOLVED[..80]));
    assert_eq!(marked(json!({"meta": {"puzzle": A, "solution": wrong}})), wrong);
    let chat = json!([{"role": "user", "content": A}, {"role": "assistant", "content": format!("So {wrong}")}]);
    assert_eq!(marked(json!({"messages": chat})), wrong);
    assert_eq!(marked(json!({"puzzle": A, "truth": wrong, "text": format!("So {wrong}")})), wrong);
    for other in
        [json!({"text": cut}), json!({"response": "No idea"}), json!({"all": [wrong, A_SOLVED]})]
    {
        let found = marked(json!({"puzzle": A, "solution": A_SOLVED, "model": other}));
        assert!(found.ends_with("[ChooseAnswers]"), "{found}");
    }
    assert!(answers(&format!("{A} {wrong} {A_SOLVED}"), marking())[0].ends_with("[ChooseAnswers]"));

    let mut values = json!(grid(A_SOLVED).values().to_vec());
    values[0] = json!(10);
    assert_eq!(marked(json!({"puzzle": A, "prediction": values})), A_SOLVED.replacen('9', ".", 1));
}
