//! Game ids of Solo, from Simon Tatham's Portable Puzzle Collection: `PARAMS:GRID,BLOCKS,SUMS`.

use ninefold_core::{Board, Cell, Rule, RuleKind, Rules, RulesError, Shape};

use super::{Reading, Unreadable, cage_fault, first_word};

/// What the part before the colon says: the height and width of a box, or the size and 1, and
/// some letters.
fn params(text: &str) -> Option<([usize; 2], &str)> {
    let number = |text| {
        let rest = str::trim_start_matches(text, |it: char| it.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse::<u8>().ok()?.into(), rest))
    };
    let (first, rest) = number(text)?;
    let (second, letters) = match rest.strip_prefix('j') {
        Some(_) => (1, rest),
        None => number(rest.strip_prefix('x')?).filter(|it| it.0 > 1 && first > 1)?,
    };
    let is_plain = letters.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
    (is_plain && first * second <= 31).then_some(([first, second], letters))
}

/// An id, alone or at the end of a link to the game.
pub(super) fn at<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = without_link(word).split_once([':', '#'])?;
    let is_code = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_';
    let ((_, letters), is_seed) = (params(head)?, word[..word.len() - rest.len()].ends_with('#'));
    // A heading such as `3x3:easy` is none, and nor is a size before a line of digits.
    let has_cells = rest.contains(|it: char| !it.is_ascii_digit())
        && (rest.contains(char::is_numeric) || letters.contains('k') || rest.starts_with('z'));
    (rest.chars().all(is_code) && if is_seed { rest.len() >= 8 } else { has_cells })
        .then_some(())?;
    let mut length = word.len();
    for _ in 0..usize::from(letters.contains('j')) + 2 * usize::from(letters.contains('k')) {
        length += text[length..].strip_prefix(',').map_or(0, |rest| 1 + first_word(rest).len());
    }
    Some(&text[..length])
}

fn without_link(text: &str) -> &str {
    let link = Some(text).filter(|text| text.starts_with("http"));
    link.and_then(|link| link.split_once("solo.html#")).map_or(text, |(_, id)| id)
}

pub(super) fn read(text: &str) -> Reading {
    let seed = "this is one of Solo's random seeds; copy the game's id instead";
    let (head, parts) = without_link(text).split_once(':').ok_or(seed)?;
    let ([rows, columns], letters) = params(head).ok_or(seed)?;
    // The rest say how the puzzle was generated.
    if letters.contains(|it| !"jxkrmdatbieu248".contains(it)) {
        return Err(RulesError::unknown(letters).into());
    }
    let mut parts = parts.split(',');
    let mut part = || parts.next().ok_or("this Solo id lacks its blocks or its sums");
    let shape = match Shape::with_boxes(rows, columns) {
        Ok(shape) if !letters.contains('j') => shape,
        _ if letters.contains('j') => Shape::of_variant(rows * columns)?.without_boxes(),
        _ => {
            let mut shapes = Shape::of_variant(rows * columns)?.boxings();
            shapes.find(|shape| shape.box_rows() == rows).ok_or(RulesError::Size)?
        }
    };
    let (givens, mut rules) = (numbers(part()?, shape)?, Vec::new());
    if letters.contains('x') {
        rules.extend([RuleKind::FallingDiagonal, RuleKind::RisingDiagonal].map(Rule::from));
    }
    if letters.contains('j') {
        rules.extend(blocks(part()?, shape)?.into_iter().map(|it| Rule::new(RuleKind::Region, it)));
    }
    if letters.contains('k') {
        let (cages, mut sums) = (blocks(part()?, shape)?, numbers(part()?, shape)?);
        for cells in cages {
            let sum = cells.iter().map(|cell| std::mem::take(&mut sums[cell.index()]));
            let [sum] = Vec::from_iter(sum.filter(|&sum| sum > 0))[..] else {
                return Err(cage_fault(cells[0], "does not have just one sum"));
            };
            rules.push(Rule::cage(sum, cells));
        }
    }
    let values = Vec::from_iter(givens.into_iter().map(|given| given.min(255) as u8));
    let board = Board::under(Rules::new(shape, rules)?).with_values(&values);
    Ok(board.or(Err("this Solo id has a given that is too large for its board"))?)
}

/// A number for each cell, and 0 for a blank. A letter is a run of blanks.
fn numbers(mut text: &str, shape: Shape) -> Result<Vec<u16>, Unreadable> {
    let damaged = "this Solo id does not have a number or a blank for each cell";
    let mut numbers = Vec::new();
    while let (Some(first), true) = (text.bytes().next(), numbers.len() <= shape.cells()) {
        let length = text.bytes().take_while(u8::is_ascii_digit).count();
        match first {
            b'a'..=b'z' => numbers.extend((b'a'..=first).map(|_| 0)),
            b'1'..=b'9' => numbers.push(text[..length].parse().or(Err(damaged))?),
            b'_' => {}
            _ => return Err(damaged.into()),
        }
        text = &text[length.max(1)..];
    }
    if numbers.len() == shape.cells() { Ok(numbers) } else { Err(damaged.into()) }
}

/// The areas between the walls. A letter is some open edges and then a wall.
fn blocks(text: &str, shape: Shape) -> Result<Vec<Vec<Cell>>, Unreadable> {
    let size = shape.size();
    let across = shape.all_cells().filter(|cell| cell.column() + 1 < size);
    let down = across.clone().map(|cell| (cell.turned(4).index(), size));
    let edges = Vec::from_iter(across.map(|cell| (cell.index(), 1)).chain(down));
    let are_open = |z: usize| {
        let mut open = Vec::new();
        for letter in text.bytes().take(edges.len() + 2) {
            let run = match letter {
                b'_' => 0,
                b'a'..=b'y' => usize::from(letter - b'a') + 1,
                b'z' => z,
                _ => return None,
            };
            open.extend((0..run).map(|_| true).chain((letter != b'z').then_some(false)));
        }
        // One imaginary wall ends the list.
        Some(open).filter(|open| open.len() == edges.len() + 1)
    };
    // `z` has no wall after it. Solo writes it for 25 edges, and reads it as 26.
    let open = are_open(25).or_else(|| are_open(26));
    let open = open.ok_or("the blocks of this Solo id do not fit its board")?;
    let mut labels = Vec::from_iter(0..shape.cells());
    for (&(cell, step), _) in edges.iter().zip(open).filter(|it| it.1) {
        let (kept, joined) = (labels[cell], labels[cell + step]);
        labels.iter_mut().filter(|label| **label == joined).for_each(|label| *label = kept);
    }
    let mut blocks = vec![Vec::new(); shape.cells()];
    shape.all_cells().for_each(|cell| blocks[labels[cell.index()]].push(cell));
    blocks.retain(|cells| !cells.is_empty());
    Ok(blocks)
}
