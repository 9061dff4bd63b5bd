//! `print`, end to end.

use std::fs;

use crate::common::{Folder, INVALID, PUZZLE, SOLUTION, TWO_SOLUTIONS, ninefold};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// The first puzzles of a collection in `puzzles/`.
fn first(count: usize, name: &str) -> String {
    let path = format!("{}/../../puzzles/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#')).take(count);
    lines.map(|line| format!("{line}\n")).collect()
}

/// The first text of each layer of this name.
fn texts<'a>(svg: &'a str, layer: &str) -> Vec<&'a str> {
    let text = |rest: &'a str| rest.split_once("</text>").unwrap().0.rsplit_once('>').unwrap().1;
    svg.split(&format!("<g class=\"{layer}\"")).skip(1).map(text).collect()
}

#[test]
fn print_leaves_out_what_has_no_single_answer() {
    let outcome = ninefold(&["print"], [PUZZLE, TWO_SOLUTIONS, PUZZLE].join("\n"));
    let html = outcome.fails(1, "<stdin>:2: the puzzle has more than one solution").stdout;
    assert!(html.contains("Puzzle 2") && html.contains("Answer 2") && !html.contains("Puzzle 3"));
}

#[test]
fn print_keeps_names_and_the_title_as_text() {
    let input = format!("name,puzzle\n<i>Tom & Jo</i>,{PUZZLE}\n");
    let html = ninefold(&["print", "--title", "<u>5b</u>"], input).success();
    assert!(html.contains("&lt;i&gt;Tom &amp; Jo&lt;/i&gt;") && html.contains("&lt;u&gt;5b"));
    assert!(!html.contains("<i>") && !html.contains("<u>"));
}

#[test]
fn print_refuses_what_it_cannot_make_and_writes_nothing() {
    let folder = Folder::new();
    let many = |count| format!("{SOLUTION}\n").repeat(count);
    folder.run(&["print", "-o", "sheet.html"], many(2001)).fails(2, "at most 2,000 puzzles");
    folder.run(&["print", "-o", "sheet.html"], INVALID).fails(1, "appears twice");
    for (flags, cause) in [
        ("-o sheet.png", "cannot write a .png file"),
        ("-o day-{}.html", "SVG or PDF"),
        ("-o two.svg", "day-{}.svg"),
        ("--paper 6x9", "6x9in"),
        ("--paper 0x9in", "6x9in"),
        ("--paper NaNxinfmm", "6x9in"),
        ("--gutter=-1mm", "0.25in"),
        ("--level-names a,b,c", "four names"),
        ("--chapter-title a --chapter-title b", "for each input"),
        ("--paper 4x6in --per-page 6 -o b.pdf", "puzzle 1 does not fit"),
        ("--gutter 30cm --title-page -o b.pdf", "puzzle 1 does not fit"),
        ("--paper 30x30mm -o day-{}.svg", "needs 35 mm"),
        ("--title 数独 -o b.pdf", "\"数\" (U+6570)"),
        ("--title סודוקו -o b.pdf", "right to left"),
    ] {
        folder.run(&words(&format!("print {flags}")), many(2)).fails(2, cause);
    }
    folder.run(&["print", "--per-page", "3"], PUZZLE).fails(2, "1, 2, 4 or 6");
    assert_eq!(folder.files(), [""; 0]);
    assert!(ninefold(&["print"], many(2000)).success().contains("Answer 2000"));
}

#[test]
fn chapters_start_pages_and_the_key_says_where_each_puzzle_is() {
    let folder = Folder::new();
    fs::create_dir(folder.path().join("parts")).unwrap();
    folder.write("parts/Vol. 1.txt", first(3, "levels/easy")).write("parts/none.txt", "");
    folder.write("parts/zwölf.txt", first(2, "levels/hard"));
    let flags = "print parts --chapters --title-page --per-page 2 --start 99 --level-names a,b,c,d";
    let html = folder.run(&words(flags), "").fails(0, "\"none\" has no puzzle").stdout;
    assert_eq!(texts(&html, "entry"), ["Vol. 1", "3", "zwölf", "5", "Answers", "6"]);
    assert_eq!(texts(&html, "folio"), ["2", "3", "4", "5", "6"]);
    assert_eq!(texts(&html, "number"), ["99", "100", "101", "102", "103"].repeat(2));
    let remarks = texts(&html, "remark").join(",");
    assert_eq!(remarks, "a,a,a,c,c,page 3,page 3,page 4,page 5,page 5");

    let bare = ninefold(&words("print --level-names none --no-answers"), PUZZLE).success();
    assert!(texts(&bare, "remark").is_empty() && !bare.contains("Answer"));
}

#[test]
fn a_shared_solution_is_reported_above_six_by_six() {
    let twins = format!("{PUZZLE}\n{}{SOLUTION}\n", first(1, "easy"));
    let html = ninefold(&["print"], twins).fails(0, "puzzles 1 and 3 have the same").stdout;
    assert!(html.contains("Answer 3"));
    assert_eq!(ninefold(&["print"], first(1, "sizes/6x6").repeat(2)).stderr, "");
}

#[test]
fn a_pdf_has_the_same_bytes_on_any_threads_and_however_its_accents_are_typed() {
    let folder = Folder::new();
    let pdf = |flags: &str| {
        folder.run(&words(&format!("print -o b.pdf {flags}")), first(30, "easy")).success();
        fs::read(folder.path().join("b.pdf")).unwrap()
    };
    assert!(pdf("-j1").starts_with(b"%PDF") && pdf("-j1") == pdf("-j3"));
    assert!(pdf("--subtitle Été") == pdf("--subtitle E\u{301}te\u{301}"));
    assert!(pdf("--subtitle Été") != pdf("--subtitle Ete"));
}

#[test]
fn a_text_is_cut_short_only_with_a_warning() {
    let run = |length, file| {
        let title = "long ".repeat(length);
        ninefold(&["print", "--paper=a5", "--title", &title, "-o", file], PUZZLE)
    };
    for file in ["b.pdf", "b.html"] {
        assert_eq!(run(16, file).stderr, "");
        run(200, file).fails(0, "1 long text had to end in");
    }
}

#[test]
fn each_picture_has_its_number_and_none_is_replaced_unless_all_can_be() {
    let (folder, three) = (Folder::new(), format!("{PUZZLE}\n{INVALID}\n{}", first(1, "easy")));
    folder.write("day-7.svg", "old").write("day-9.svg", "old");
    let flags = words("print --start 7 -o day-{}.svg");
    fs::create_dir(folder.path().join("day-8.svg")).unwrap();
    folder.run(&flags, &three).fails(2, "cannot write day-8.svg");
    fs::remove_dir(folder.path().join("day-8.svg")).unwrap();
    folder.run(&[&flags[..], &["-", "gone.txt"]].concat(), &three).fails(2, "gone.txt");
    assert_eq!(folder.read("day-7.svg"), "old");

    folder.run(&flags, &three).fails(1, "appears twice").fails(1, "day-9.svg is left from");
    assert_eq!(folder.files(), ["day-7.svg", "day-8.svg", "day-9.svg"]);
    assert_eq!(folder.read("day-7.svg").matches("<text").count(), 30);
    let answer = ninefold(&words("print --answers -f svg"), PUZZLE).success();
    assert_eq!(answer.matches("<text").count(), 81);
}

#[test]
fn the_font_s_licence_can_be_read() {
    assert!(ninefold(&["print", "--font-licence"], "").success().contains("Bitstream Vera"));
}

/// What other programs make of our files. `.ci/run` installs them.
mod as_others_read_it {
    use std::process::Command;

    use super::*;

    /// What a tool prints. It must have no complaint.
    fn output(folder: &Folder, line: &str) -> Vec<u8> {
        let line = words(line);
        let run =
            Command::new(line[0]).args(&line[1..]).current_dir(folder.path()).output().unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{line:?}: {run:?}");
        run.stdout
    }

    fn tool(folder: &Folder, line: &str) -> String {
        String::from_utf8(output(folder, line)).unwrap()
    }

    /// For each page, the text of each word and its left, top, right and bottom in points.
    fn boxes(folder: &Folder) -> Vec<Vec<(String, [f64; 4])>> {
        let word = |line: &str| {
            let parts = Vec::from_iter(line.split('"'));
            let text = parts[8][1..].split_once('<').unwrap().0;
            (text.to_owned(), [1, 3, 5, 7].map(|index| parts[index].parse().unwrap()))
        };
        let page = |page: &str| page.split("<word").skip(1).map(word).collect();
        tool(folder, "pdftotext -raw -bbox b.pdf -").split("<page").skip(1).map(page).collect()
    }

    #[test]
    #[ignore = "needs qpdf and poppler"]
    fn a_book_is_fit_for_a_printer() {
        let folder = Folder::new();
        folder
            .write("Été.txt", first(60, "levels/easy"))
            .write("Трудно.txt", first(60, "levels/hard"));
        let flags = "--chapters --title Tōkyō(1)\\ --paper 6x9in --gutter 0.5in -o b.pdf";
        folder.run(&words(&format!("print Été.txt Трудно.txt {flags}")), "").success();
        tool(&folder, "qpdf --check b.pdf");
        assert!(tool(&folder, "pdfinfo b.pdf").contains("432 x 648 pts"));
        let fonts = tool(&folder, "pdffonts b.pdf");
        assert!(fonts.lines().count() == 4 && fonts.matches("yes yes yes").count() == 2, "{fonts}");

        let outlines = tool(&folder, "qpdf --json --json-key=outlines b.pdf");
        let outlines: serde_json::Value = serde_json::from_str(&outlines).unwrap();
        let marks = outlines["outlines"].as_array().unwrap().iter();
        let marks = marks.map(|mark| format!("{} {}", mark["title"], mark["destpageposfrom1"]));
        assert_eq!(Vec::from_iter(marks), [r#""Été" 1"#, r#""Трудно" 31"#, r#""Answers" 61"#]);

        for (number, page) in (1..).zip(boxes(&folder)) {
            let place = |text: &str| page.iter().rfind(|word| word.0 == text).unwrap().1;
            let left = page.iter().map(|word| word.1[0]).fold(f64::MAX, f64::min);
            let right = page.iter().map(|word| word.1[2]).fold(0.0, f64::max);
            let margins = [left, 432.0 - right].map(f64::round);
            assert_eq!(margins, if number % 2 == 1 { [72.0, 36.0] } else { [36.0, 72.0] });
            assert!(place("Tōkyō(1)\\")[1] < 60.0);
            assert!(page.iter().any(|(text, at)| *text == number.to_string() && at[1] > 600.0));
        }
        let key = tool(&folder, "pdftotext -raw -f 61 b.pdf -");
        assert!((1..=120u32).all(|it| key.contains(&format!("{it} page {}", it.div_ceil(2)))));
    }

    #[test]
    #[ignore = "needs poppler"]
    fn on_any_paper_type_is_legible_and_within_the_margins_or_the_book_is_refused() {
        let (folder, mut printed) = (Folder::new(), 0);
        let kinds = ["easy", "sizes/16x16", "sizes/25x25", "sizes/pencil-marks", "variants/killer"];
        for (name, least) in kinds.into_iter().zip([8.0, 8.0, 8.0, 5.0, 5.0]) {
            for [width, height] in [[200, 300], [288, 432], [432, 648], [842, 595], [300, 900]] {
                let flags = format!("print --level-names none --paper {width}x{height}pt -o b.pdf");
                let outcome = folder.run(&words(&flags), first(7, name));
                if outcome.status != 0 {
                    outcome.fails(2, "does not fit");
                    continue;
                }
                printed += 1;
                for (text, [left, top, right, bottom]) in boxes(&folder).concat() {
                    // The font's line is 1.164 times its size.
                    let size = (bottom - top) / 1.164;
                    let may_be_caption = text == "page" || text.parse().is_ok_and(|it: u8| it <= 7);
                    let least = if may_be_caption { 5.0 } else { least };
                    assert!(size > least - 0.01, "{flags}: {text} of {name} has {size} pt");
                    let margins = [left, top, width as f64 - right, height as f64 - bottom];
                    assert!(margins.iter().all(|&margin| margin > 16.0), "{flags}: {text}");
                }
            }
        }
        assert!((15..25).contains(&printed), "{printed} of 25 were printed");
    }

    #[test]
    #[ignore = "needs poppler and rsvg-convert"]
    fn a_picture_is_the_same_as_svg_and_as_pdf() {
        let folder = Folder::new();
        let all = ".Shape~4x4.AntiKnight.Cage~3~R1C1~R1C2.Thermo~R1C2~R1C3.WhiteDot~R1C3~R1C4.\
                   V~R1C2~R1C3.~R1C1_1~R1C3_3~R2C1_4";
        for puzzle in [all.into(), first(1, "variants/killer"), first(1, "sizes/pencil-marks")] {
            for name in ["p.svg", "p{}.pdf"] {
                folder.run(&["print", "--paper=4x4in", "-o", name], &puzzle).success();
            }
            tool(&folder, "qpdf --check p1.pdf");
            tool(&folder, "rsvg-convert -f pdf -o svg.pdf p.svg");
            let [ours, theirs] = ["p1", "svg"]
                .map(|name| output(&folder, &format!("pdftoppm -gray -scale-to 1200 {name}.pdf")));
            let inked = ours.iter().filter(|&&grey| grey < 128).count();
            let differing = ours.iter().zip(&theirs).filter(|(a, b)| a.abs_diff(**b) > 200).count();
            assert!(inked > 50_000 && differing < inked / 20, "{differing} of {inked}: {puzzle}");
        }
    }
}
