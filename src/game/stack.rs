/// A stack of small indices that has all its room from the start. Unlike a `Vec` it keeps that
/// room when cloned, so that a move in a cloned game does not allocate either.
#[derive(Clone)]
pub(super) struct Stack {
    room: Box<[u16]>,
    len: usize,
}

impl Stack {
    pub(super) fn with_room_for(count: usize) -> Self {
        Self {
            room: vec![0; count].into(),
            len: 0,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, index: usize) {
        self.room[self.len] = index as u16;
        self.len += 1;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(usize::from(self.room[self.len]))
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.room[..self.len].iter().copied().map(usize::from)
    }
}
