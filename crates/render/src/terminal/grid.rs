//! A position as text, with a picture on it. Signs carry the meaning, and colour only repeats it.

use anstyle::{AnsiColor, Style};
use ninefold_core::{Candidates, Cell, Digit};
use ninefold_logic::{Candidate, Cells, Position};

use super::walls::Walls;
use super::{BOLD, FAINT, Pen};
use crate::picture::{Picture, Tone};

/// How much of a position a grid shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The filled cells.
    Digits,
    /// Those, and the pencil marks.
    Marks,
    /// Only where this digit can go.
    Places(Digit),
}

impl Pen {
    /// A grid with numbered rows and columns.
    pub fn plain_grid(self, position: &Position, view: View) -> String {
        self.grid(position, view, Cells::NONE, &Picture::default())
    }

    /// The same with `*` on the cells that are `starred`, `-` before what `picture` removes, and `=`
    /// before what it places.
    pub fn grid(
        self,
        position: &Position,
        view: View,
        starred: Cells,
        picture: &Picture,
    ) -> String {
        let (rules, symbols) = (position.rules(), position.symbols());
        let shown = match view {
            View::Digits => Candidates::NONE,
            View::Marks => rules.digits(),
            View::Places(digit) => digit.into(),
        };
        let mut changes = vec![[Candidates::NONE; 2]; rules.shape().cells()];
        for (mark, &tone) in picture.marks.iter().filter(|mark| *mark.1 >= Tone::Good) {
            changes[mark.cell.index()][usize::from(tone == Tone::Good)].insert(mark.digit);
        }
        let filled = if shown.is_empty() { Style::new() } else { FAINT };
        let write = |cell: Cell, out: &mut String| {
            let [removed, placed] = changes[cell.index()];
            let kept = (position.candidates(cell) & shown) - removed;
            let style = |digit| move || style(picture.marks.get(&Candidate::new(cell, digit)));
            self.put(out, if starred.contains(cell) { '*' } else { ' ' }, || BOLD);
            match position.get(cell).filter(|_| !matches!(view, View::Places(_))) {
                Some(digit) => self.put(out, symbols.of(digit), || filled),
                None if (kept | removed | placed).is_empty() => self.put(out, '.', || FAINT),
                None => {
                    kept.iter().for_each(|digit| self.put(out, symbols.of(digit), style(digit)))
                }
            }
            for (sign, digits) in [('-', removed), ('=', placed)] {
                digits.iter().take(1).for_each(|first| self.put(out, sign, style(first)));
                digits.iter().for_each(|digit| self.put(out, symbols.of(digit), style(digit)));
            }
        };
        Walls::new(rules).around(write)
    }
}

fn style(tone: Option<&Tone>) -> Style {
    let color = match tone {
        None => return Style::new(),
        Some(Tone::Primary) => AnsiColor::Cyan,
        Some(Tone::Secondary) => AnsiColor::Yellow,
        Some(Tone::Accent) => AnsiColor::Magenta,
        Some(Tone::Good) => AnsiColor::Green,
        Some(Tone::Bad) => AnsiColor::Red,
    };
    color.on_default().bold()
}
