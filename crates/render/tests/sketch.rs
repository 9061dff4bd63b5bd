//! The drawing of a board's rules.

use ninefold_core::{Board, Rule, RuleKind, Rules, Shape};
use ninefold_render::sketch::{CELL, Form, Point, Sketch};

fn sketch(iss: &str) -> Sketch {
    Sketch::of(iss.parse::<Board>().unwrap().rules())
}

fn forms<'a>(sketch: &'a Sketch, name: &'a str) -> impl Iterator<Item = &'a Form> {
    sketch.layers.iter().filter(move |layer| layer.name == name).flat_map(|layer| &layer.forms)
}

fn sums(sketch: &Sketch) -> Vec<(Point, &str)> {
    let texts = forms(sketch, "sums").filter_map(|form| match form {
        Form::Text(at, text) => Some((*at, &**text)),
        _ => None,
    });
    texts.collect()
}

/// Whether a ray to the right crosses the loops an odd number of times.
fn encloses<'a>(loops: impl Iterator<Item = &'a Form>, [x, y]: Point) -> bool {
    let crossings = |form: &Form| {
        let Form::Loop(points) = form else { panic!("{form:?} is no loop") };
        let sides = points.iter().zip(points.iter().cycle().skip(1));
        sides.filter(|(from, to)| from[0] > x && (from[1] < y) != (to[1] < y)).count()
    };
    loops.map(crossings).sum::<usize>() % 2 == 1
}

#[test]
fn the_outline_of_a_cage_encloses_its_cells_and_no_others() {
    let shape = Shape::of_size(4).unwrap();
    // Among these are rings, scattered cells, and cells that meet only at a corner.
    for set in (1..1u32 << 16).step_by(37).chain([0x0757, 0x0657]) {
        let is_in = |index: usize| set >> index & 1 == 1;
        let cage = Rule::cage(0, shape.all_cells().filter(|cell| is_in(cell.index())));
        let sketch = Sketch::of(&Rules::new(shape, [cage]).unwrap());
        for cell in shape.all_cells() {
            let centre = [cell.column(), cell.row()].map(|line| line as i32 * CELL + CELL / 2);
            assert_eq!(encloses(forms(&sketch, "cages"), centre), is_in(cell.index()), "{set:b}");
        }
    }
}

#[test]
fn no_two_kinds_of_rule_look_alike_and_none_is_left_out() {
    let (shape, mut seen) = (Shape::CLASSIC, vec![format!("{:?}", sketch(".Shape~9x9"))]);
    for &kind in RuleKind::ALL {
        let rules = [0, 2, 9].into_iter().find_map(|count| {
            Rules::new(shape, [Rule::new(kind, shape.all_cells().take(count))]).ok()
        });
        let picture = format!("{:?}", Sketch::of(&rules.unwrap()));
        assert!(!seen.contains(&picture), "{kind:?}");
        seen.push(picture);
    }
}

#[test]
fn cages_that_overlap_or_are_in_pieces_can_be_told_apart() {
    let overlapping = sketch(".Cage~3~R1C1~R1C2.Cage~12~R1C1~R2C1");
    let [([first, _], "3"), ([second, _], "12")] = sums(&overlapping)[..] else {
        panic!("no sums")
    };
    assert!(second - first > 60);
    let [Form::Loop(outer), Form::Loop(inner)] = Vec::from_iter(forms(&overlapping, "cages"))[..]
    else {
        panic!("not two loops")
    };
    assert!(outer[0][1] < inner[0][1]);

    let scattered = sketch(".Cage~7~R1C1~R5C5.Cage~0~R9C1~R9C9.Cage~0~R3C3~R3C4");
    assert_eq!(Vec::from_iter(sums(&scattered).iter().map(|it| it.1)), ["7a", "7a", "b", "b"]);
    assert_eq!(scattered.captions.len(), 1);
}

#[test]
fn regions_are_walled_in_place_of_boxes_but_dashed_beside_them() {
    let count = |iss: &str| ["thick", "cages"].map(|name| forms(&sketch(iss), name).count());
    assert_eq!(count(".Shape~4x4.NoBoxes.Jigsaw~0001011122232333"), [5, 0]);
    assert_eq!(count(".Shape~4x4.Jigsaw~0001011122232333"), [5, 4]);
    assert_eq!(count(".Shape~5x5"), [1, 0]);
}
