//! As much of `FlatBuffers` as an Arrow schema needs. The format's own crate reads only through
//! generated `unsafe` code, and Arrow's crate of that code would double our first build.

/// A table that is being read. Its slots are numbered as its declaration lists them.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buffer: &'a [u8],
    at: usize,
}

impl<'a> Table<'a> {
    pub(super) fn root(buffer: &'a [u8]) -> Option<Table<'a>> {
        Table { buffer, at: 0 }.follow(0)
    }

    pub(super) fn number(self, slot: usize, bytes: usize) -> Option<usize> {
        self.read(self.place(slot)?, bytes)
    }

    pub(super) fn table(self, slot: usize) -> Option<Table<'a>> {
        self.follow(self.place(slot)?)
    }

    pub(super) fn text(self, slot: usize) -> Option<String> {
        let at = self.table(slot)?.at;
        String::from_utf8(self.buffer.get(at + 4..)?.get(..self.read(at, 4)?)?.to_vec()).ok()
    }

    pub(super) fn tables(self, slot: usize) -> Vec<Table<'a>> {
        let Some(Table { at, .. }) = self.table(slot) else { return Vec::new() };
        (1..=self.read(at, 4).unwrap_or(0)).map_while(|index| self.follow(at + 4 * index)).collect()
    }

    /// A table starts with the distance back to its index, which has the offset of each slot.
    fn place(self, slot: usize) -> Option<usize> {
        let index = self.at.checked_add_signed(-(self.read(self.at, 4)? as i32 as isize))?;
        let entry = Some(4 + 2 * slot).filter(|&entry| Some(entry) < self.read(index, 2))?;
        self.read(index + entry, 2).filter(|&offset| offset > 0).map(|offset| self.at + offset)
    }

    fn follow(self, link: usize) -> Option<Table<'a>> {
        Some(Table { at: link.checked_add(self.read(link, 4)?)?, ..self })
    }

    fn read(self, at: usize, bytes: usize) -> Option<usize> {
        let bytes = self.buffer.get(at..)?.get(..bytes)?;
        Some(bytes.iter().rfold(0, |high, &byte| high << 8 | usize::from(byte)))
    }
}

/// Something to be written.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Flat {
    Absent,
    Number(usize),
    Text(String),
    Table(Vec<Flat>),
    List(Vec<Flat>),
}

impl Flat {
    /// A buffer with this as its root.
    pub(super) fn buffer(&self) -> Vec<u8> {
        let mut buffer = vec![0; 4];
        self.fill(0, &mut buffer);
        buffer.resize(buffer.len().next_multiple_of(8), 0);
        buffer
    }

    /// Fills the slot at `slot`. Each slot of a table has eight bytes, so a number of any width can
    /// be read from it. What is not a number is appended, and the slot links to it.
    fn fill(&self, slot: usize, out: &mut Vec<u8>) {
        let index = out.len().next_multiple_of(8);
        let (head, parts, stride): (_, &[Flat], _) = match self {
            Flat::Absent => return,
            Flat::Number(number) => {
                return out[slot..slot + 8].copy_from_slice(&(*number as u64).to_le_bytes());
            }
            Flat::Text(text) => (text.len(), &[], 4),
            Flat::List(items) => (items.len(), items, 4),
            Flat::Table(slots) => {
                let offsets = (1..)
                    .zip(slots)
                    .map(|(nth, slot)| if *slot == Flat::Absent { 0 } else { 8 * nth });
                let entries = [4 + 2 * slots.len(), 8 + 8 * slots.len()].into_iter().chain(offsets);
                out.resize(index, 0);
                out.extend(entries.flat_map(|entry| (entry as u16).to_le_bytes()));
                (out.len().next_multiple_of(8) - index, slots, 8)
            }
        };
        let at = out.len().next_multiple_of(8);
        out.resize(at + stride * (1 + parts.len()), 0);
        out[slot..slot + 4].copy_from_slice(&((at - slot) as u32).to_le_bytes());
        out[at..at + 4].copy_from_slice(&(head as u32).to_le_bytes());
        if let Flat::Text(text) = self {
            out.extend(text.bytes().chain([0]));
        }
        (1..).zip(parts).for_each(|(nth, part)| part.fill(at + stride * nth, out));
    }
}
