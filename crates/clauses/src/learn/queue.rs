/// Above the number of literals that can be false on the largest board.
const ROOM: usize = 1 << 14;

/// A list that takes or leaves an item without a branch, as that choice cannot be predicted. Each
/// of its readers keeps its own place.
#[derive(Debug)]
pub(super) struct Queue<T> {
    items: [T; ROOM],
    len: usize,
}

impl<T: Copy + Default> Queue<T> {
    pub(super) fn new() -> Queue<T> {
        Queue { items: [T::default(); ROOM], len: 0 }
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, item: T, is_wanted: bool) {
        self.items[self.len % ROOM] = item;
        self.len += usize::from(is_wanted);
    }

    /// The item at `place`, which then moves on.
    #[inline(always)]
    pub(super) fn read(&self, place: &mut usize) -> Option<T> {
        let item = (*place < self.len).then(|| self.items[*place % ROOM])?;
        *place += 1;
        Some(item)
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}
