//! The size of a batch, in nodes of each type.

use std::ops::Add;

/// A number of nodes for each table of a packed graph: cells, clues, regions and boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Room(pub [usize; 4]);

impl Room {
    /// Room for so many `cells`, and for the clues, regions and boards that usually come with them.
    pub fn for_cells(cells: usize) -> Self {
        Self([16, 12, 2, 1].map(|share| cells.div_ceil(16) * share))
    }

    pub fn holds(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&own, other)| own >= other)
    }

    /// Cuts `items` into batches that fit. One that is too large has a batch to itself.
    pub fn batches<T>(
        self,
        mut items: &[T],
        room_of: impl Fn(&T) -> Self,
    ) -> impl Iterator<Item = &[T]> {
        std::iter::from_fn(move || {
            let mut taken = Self::default();
            let fits = |item: &&T| {
                taken = taken + room_of(item);
                self.holds(taken)
            };
            let length = items.iter().take_while(fits).count().max(1);
            items.split_off(..length)
        })
    }
}

impl Add for Room {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|table| self.0[table] + other.0[table]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_in_one_batch_however_large_it_is() {
        let room_of = |&cells: &usize| Room([cells, 0, 0, 0]);
        let batches: Vec<_> = Room::for_cells(16)
            .batches(&[9, 7, 1, 40, 2], room_of)
            .collect();
        assert_eq!(batches, [&[9, 7][..], &[1], &[40], &[2]]);
    }
}
