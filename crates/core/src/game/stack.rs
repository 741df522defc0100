/// A stack that has all its room from the start. Unlike a `Vec` it keeps that
/// room when cloned, so that a move in a cloned game does not allocate either.
#[derive(Clone)]
pub(super) struct Stack<T> {
    room: Box<[T]>,
    len: usize,
}

impl<T: Copy + Default> Stack<T> {
    pub(super) fn with_room_for(count: usize) -> Self {
        Self {
            room: vec![T::default(); count].into(),
            len: 0,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, item: T) {
        self.room[self.len] = item;
        self.len += 1;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.room[self.len])
    }
}
