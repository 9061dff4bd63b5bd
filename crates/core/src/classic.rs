//! The geometry of the classic 9×9 grid as constants, for code that works on a [`Grid`](crate::Grid).
//!
//! Any other board asks its [`Rules`](crate::Rules).

use crate::{Candidates, Cell, Digit, ParseError, Unit, UnitKind};

impl Digit {
    /// The nine digits of the classic grid, in ascending order.
    pub const ALL: [Digit; 9] = table!(9, |index| Digit::new(index as u8 + 1).unwrap());

    /// The digit with this value, if it is from 1 to 9.
    #[inline]
    pub const fn classic(value: u8) -> Option<Digit> {
        if value <= 9 { Digit::new(value) } else { None }
    }
}

impl Candidates {
    /// All nine digits of the classic grid.
    pub const ALL: Candidates = Candidates::up_to(9);

    /// The set in which bit `d - 1` stands for digit `d`, up to 9. Higher bits are ignored.
    #[inline]
    pub const fn classic(bits: u16) -> Candidates {
        Candidates::from_bits(bits as u32 & Candidates::ALL.bits())
    }
}

/// On the classic grid.
impl Cell {
    /// Its 81 cells in reading order.
    pub const ALL: [Cell; 81] = table!(81, |index| Cell::on(9, index));

    /// The cell at this position in reading order, if it is below 81.
    #[inline]
    pub const fn new(index: usize) -> Option<Cell> {
        if index < 81 { Some(Cell::on(9, index)) } else { None }
    }

    /// The cell in this row and column, if both are below 9.
    #[inline]
    pub const fn at(row: usize, column: usize) -> Option<Cell> {
        if row < 9 && column < 9 { Cell::new(row * 9 + column) } else { None }
    }

    /// The cell's row, column and box, in that order.
    #[inline]
    pub const fn units(self) -> [Unit; 3] {
        UNITS[self.index()]
    }

    /// The 20 other cells that share a unit with this one, in reading order.
    #[inline]
    pub const fn peers(self) -> &'static [Cell; 20] {
        &PEERS[self.index()]
    }

    /// Whether `other` is a peer. A cell does not see itself.
    #[inline]
    pub const fn sees(self, other: Cell) -> bool {
        let (a, b) = (self.index(), other.index());
        a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3))
    }
}

/// On the classic grid.
impl Unit {
    /// The rows, then the columns, then the boxes.
    pub const ALL: [Unit; 27] = table!(27, |at| Unit::new(at, UnitKind::ALL[at / 9], at % 9));
    /// The boxes, in reading order.
    pub const BOXES: [Unit; 9] = table!(9, |at| Unit::ALL[18 + at]);

    /// The unit's cells in reading order.
    #[inline]
    pub const fn cells(self) -> &'static [Cell; 9] {
        &CELLS[self.index()]
    }
}

static UNITS: [[Unit; 3]; 81] = table!(81, |cell| {
    [Unit::ALL[cell / 9], Unit::ALL[9 + cell % 9], Unit::BOXES[cell / 27 * 3 + cell % 9 / 3]]
});

static CELLS: [[Cell; 9]; 27] = table!(27, |unit| table!(9, |place| match (unit / 9, unit % 9) {
    (0, row) => Cell::ALL[row * 9 + place],
    (1, column) => Cell::ALL[place * 9 + column],
    (_, square) => Cell::ALL[square / 3 * 27 + square % 3 * 3 + place / 3 * 9 + place % 3],
}));

static PEERS: [[Cell; 20]; 81] = table!(81, |cell| {
    let (mut peers, mut other, mut found) = ([Cell::ALL[0]; 20], 0, 0);
    while found < 20 {
        peers[found] = Cell::ALL[other];
        found += Cell::ALL[cell].sees(Cell::ALL[other]) as usize;
        other += 1;
    }
    peers
});

impl_from_str!(Cell, ParseError, |text| match *text.as_bytes() {
    [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
        Ok(Cell::ALL[usize::from((row - b'1') * 9 + (column - b'1'))])
    }
    _ => Err(ParseError("a cell is written r1c1 to r9c9")),
});
