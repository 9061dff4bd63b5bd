/// A queue that takes or leaves an item without a branch, as that choice cannot be predicted.
///
/// It needs room for all the items that it takes between two clears, and for one more offer.
#[derive(Debug)]
pub(super) struct Queue<T> {
    items: Vec<T>,
    head: usize,
    tail: usize,
}

impl<T: Copy> Queue<T> {
    pub(super) fn new(filler: T, room: usize) -> Queue<T> {
        Queue { items: vec![filler; room], head: 0, tail: 0 }
    }

    #[inline]
    pub(super) fn push_if(&mut self, item: T, is_wanted: bool) {
        self.items[self.tail] = item;
        self.tail += usize::from(is_wanted);
    }

    /// Offers an item for each of the `sources`.
    #[inline(always)]
    pub(super) fn extend_if<S, const N: usize>(
        &mut self,
        sources: &[S; N],
        mut offer: impl FnMut(&S) -> (T, bool),
    ) {
        let (room, mut taken) = (&mut self.items[self.tail..][..N], 0);
        for source in sources {
            let (item, is_wanted) = offer(source);
            room[taken] = item;
            taken += usize::from(is_wanted);
        }
        self.tail += taken;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<T> {
        let item = *self.items[..self.tail].get(self.head)?;
        self.head += 1;
        Some(item)
    }

    pub(super) fn clear(&mut self) {
        (self.head, self.tail) = (0, 0);
    }
}
