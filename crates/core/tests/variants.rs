//! Named rules, and the notation of Interactive Sudoku Solver.

use ninefold_core::{Board, Rule, RuleKind, Rules, Shape};

fn read(text: &str) -> Board {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn one_meaning_has_one_line() {
    for (typed, line) in [
        (".~r1c1_5 .Cage~~R1C3~R1C2..AntiKing.AntiKing.", ".AntiKing.Cage~0~R1C2~R1C3.~R1C1_5"),
        (".X~R5C5~R1C2~R6C5~R1C1", ".X~R1C1~R1C2.X~R5C5~R6C5"),
        (".Given~RaCG_12_3~RACg_3_4.Diagonal~1.Shape~16x16", ".Shape~16x16.Diagonal~1.~RaCg_3"),
        (
            ".Shape~4x4.NoBoxes.Jigsaw~4x4~bbbabaaaccddccdd",
            ".Shape~4x4.NoBoxes.Jigsaw~0001011122332233",
        ),
        (".Shape~4x4.NoBoxes.Jigsaw~0011001122332233.~R1C2_4", ".4.............."),
        (".Shape~5x5.~R1C1_1~R1C1_2", ".Shape~5x5.NoBoxes.~R1C1_1~R1C1_2"),
        (".Shape~14x14", ".Shape~14x14"),
    ] {
        assert_eq!(read(typed).to_string(), line);
        assert_eq!(read(line), read(typed));
    }
}

#[test]
fn what_is_unknown_or_malformed_is_named() {
    for (text, cause) in [
        (".~R1C1_1.Renban~R1C1~R1C2", "the rule Renban is not supported"),
        (".DisjointSets", "the rule DisjointSets is not supported"),
        (".Diagonal~2", "the rule Diagonal~2 is not supported"),
        (".Shape~9x9~0-8", "the rule Shape~9x9~0-8 is not supported"),
        (".Shape~6x8", "a variant is square, from 4×4 to 16×16"),
        (".Cage~R1C1~R1C2", "Cage~R1C1~R1C2 does not start with a sum"),
        (".Cage~5", "one cage has too few cells"),
        (".Cage~5~R1C1~R1C1", "the cage at r1c1 has a cell twice"),
        (".Shape~4x4.Thermo~R1C1~R1C5", "'R1C5' is not a cell of this board"),
        (".V~R1C1~R2C2", "V~R1C1~R2C2 has no two cells that share a side"),
        (".~R1C1_10", "R1C1_10 does not give digits of this board"),
        (".Shape~7x7.Windoku", "the windoku rule does not fit this size"),
        (".Shape~4x4.Jigsaw~0000011122223333", "the region at r1c1 does not have as many cells"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.starts_with(cause), "{text}: {error}");
    }
}

#[test]
fn a_clash_names_its_rule() {
    for (text, clash) in [
        (".Cage~9~R2C2~R2C3.~R2C3_9", "the cage at r2c2 does not add up to 9"),
        (
            ".Arrow~R1C1~R1C2~R1C3.~R1C1_2~R1C2_4",
            "the arrow at r1c1 does not add up to the digit in r1c1",
        ),
        (
            ".Thermo~R1C3~R1C2~R1C1.~R1C1_2~R1C2_4",
            "the digits in r1c2 and r1c1 break the thermometer at r1c3",
        ),
        (
            ".AntiKing.~R3C3_5~R4C4_5",
            "5 appears at both r3c3 and r4c4, which breaks the anti-king rule",
        ),
        (".Diagonal~-1.~R1C1_5~R4C4_5", "5 appears twice in diagonal 1, at r1c1 and r4c4"),
    ] {
        assert_eq!(read(text).validate().unwrap_err().to_string(), clash);
    }
}

#[test]
fn cells_that_must_differ_are_peers() {
    let (shape, list) = (Shape::CLASSIC, Rule::listed("anti-knight, anti-king").unwrap());
    let rules = Rules::new(shape, list).unwrap();
    assert_eq!(rules.peers(shape.cell(40)).len(), 20 + 8);
    let caged = rules.with(&[Rule::cage(0, [0, 40].map(|at| shape.cell(at)))]).unwrap();
    assert!(caged.peers(shape.cell(40)).contains(&shape.cell(0)) && !caged.are_about_values());
    assert!(Rule::listed("killer").is_err());
}

#[test]
fn a_turned_rule_keeps_its_name_where_it_can() {
    let kinds = |text: &str, turn| {
        Vec::from_iter(read(text).rules().turned(turn).named().iter().map(|rule| rule.kind))
    };
    assert_eq!(kinds(".Diagonal~1.Windoku", 1), [RuleKind::FallingDiagonal, RuleKind::Windoku]);
    assert_eq!(kinds(".Shape~6x6.Windoku", 1), [RuleKind::Region]);
}
