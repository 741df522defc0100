use super::Z_95;

/// How many boards two bots, A and B, played, and how many only one of them won. Once luck is taken
/// out, these need not be whole numbers.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    pub(super) games: f64,
    pub(super) only_a: f64,
    pub(super) only_b: f64,
}

impl Split {
    /// The same games with A and B exchanged.
    pub(super) fn swapped(self) -> Self {
        Self {
            games: self.games,
            only_a: self.only_b,
            only_b: self.only_a,
        }
    }

    /// A's win rate less B's; 0 before the first game.
    pub fn difference(self) -> f64 {
        (self.only_a - self.only_b) / self.games.max(1.0)
    }

    /// The Bonett-Price 95% interval for the difference, which has a width even if the bots agree.
    pub fn interval(self) -> [f64; 2] {
        let games = self.games + 2.0;
        let share = |only: f64| (only + 1.0) / games;
        let (share_a, share_b) = (share(self.only_a), share(self.only_b));
        let centre = share_a - share_b;
        let spread = Z_95 * ((share_a + share_b - centre * centre) / games).sqrt();
        [(centre - spread).max(-1.0), (centre + spread).min(1.0)]
    }
}
