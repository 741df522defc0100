//! Taking the luck out of results, as a control variate.
//!
//! Luck has a mean of zero, so any multiple of it may be taken from a result. All of it is right for a
//! bot that plays like `strong`, and would only add noise to one that never wins, so the multiple is
//! fitted by regression. The variance that this removes is then counted as further games, which lets
//! the intervals and the test for plain results serve for adjusted ones.

use super::{Millionths, Split, wilson};

/// Added to the luck's sum of squares. It keeps a few games from setting a large multiple, and gives
/// a fit to two bots whose luck is the same.
const RIDGE: f64 = 1.0;
/// Added to the sum of squares that luck leaves unexplained. By the rule of three, this many upsets
/// of a whole game, such as a rare crash, may be due and yet not have been seen.
const UNSEEN_UPSETS: f64 = 3.0;

/// Running sums of a lead, and of the luck of the two bots behind it.
#[derive(Clone, Debug, Default)]
pub struct LuckFit {
    games: u64,
    sums: [i128; 3],
    products: [[i128; 3]; 3],
}

/// A win rate, or a difference of two, with the luck taken out.
#[derive(Clone, Copy, Debug)]
pub struct Adjusted {
    /// The estimate.
    pub mean: f64,
    /// How many plain games each game is worth: at least 1.
    pub gain: f64,
    games: f64,
    /// That of one plain result.
    variance: f64,
}

impl LuckFit {
    /// Adds a game of one bot, as if against a rival that has neither wins nor luck.
    pub fn add_game(&mut self, won: bool, luck: Millionths) {
        self.add_board([won, false], [luck, Millionths::default()]);
    }

    pub(super) fn add_board(&mut self, won: [bool; 2], luck: [Millionths; 2]) {
        let lead = (i32::from(won[0]) - i32::from(won[1])) * Millionths::ONE.0;
        let values = [lead, luck[0].0, luck[1].0].map(i128::from);
        self.games += 1;
        for (row, value) in values.into_iter().enumerate() {
            self.sums[row] += value;
            for (product, other) in self.products[row].iter_mut().zip(values) {
                *product += value * other;
            }
        }
    }

    /// The adjusted mean of `games` games, unless the luck of some is unknown: those may be no fair sample.
    pub fn of_all(&self, games: u64) -> Option<Adjusted> {
        (games > 0 && games == self.games).then(|| self.fit())
    }

    fn fit(&self) -> Adjusted {
        let (games, one) = (self.games as f64, f64::from(Millionths::ONE.0));
        let means = self.sums.map(|sum| sum as f64 / one / games);
        let scatter = |row: usize, col: usize| {
            self.products[row][col] as f64 / (one * one) - games * means[row] * means[col]
        };
        let (total, with_a, with_b) = (scatter(0, 0).max(0.0), scatter(0, 1), scatter(0, 2));
        let (own_a, own_b, shared) = (scatter(1, 1) + RIDGE, scatter(2, 2) + RIDGE, scatter(1, 2));
        let determinant = own_a * own_b - shared * shared;
        let of_a = (with_a * own_b - with_b * shared) / determinant;
        let of_b = (with_b * own_a - with_a * shared) / determinant;
        let explained = of_a * with_a + of_b * with_b + RIDGE * (of_a * of_a + of_b * of_b);
        let gain = total / ((total - explained).max(0.0) + UNSEEN_UPSETS);
        let plain = Adjusted {
            mean: means[0],
            gain: 1.0,
            games,
            variance: total / games,
        };
        if gain > 1.0 {
            let mean = means[0] - of_a * means[1] - of_b * means[2];
            return Adjusted {
                mean: mean.clamp(-1.0, 1.0),
                gain,
                ..plain
            };
        }
        plain
    }
}

impl Adjusted {
    /// One bot's win rate, and its 95% interval.
    pub fn win_rate(self) -> (f64, [f64; 2]) {
        let (rate, games) = (self.mean.max(0.0), self.games * self.gain);
        (rate, wilson(rate * games, games))
    }

    /// The plain results of a pair that would tell as much.
    pub fn split(self) -> Split {
        let games = self.games * self.gain;
        let differing = (self.variance + self.mean * self.mean).clamp(self.mean.abs(), 1.0);
        Split {
            games,
            only_a: games * (differing + self.mean) / 2.0,
            only_b: games * (differing - self.mean) / 2.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_near;
    use super::*;

    fn adjusted(games: impl Iterator<Item = (bool, f64)>) -> Adjusted {
        let mut fit = LuckFit::default();
        games.for_each(|(won, luck)| fit.add_game(won, Millionths::nearest(luck)));
        fit.of_all(fit.games).unwrap()
    }

    #[test]
    fn a_bot_that_always_or_never_wins_keeps_wilsons_interval() {
        for (won, wins) in [(false, 0.0), (true, 50.0)] {
            let found = adjusted((0..50).map(|game| (won, f64::from(game % 7) / 9.0)));
            assert_eq!(found.win_rate(), (wins / 50.0, wilson(wins, 50.0)));
        }
    }

    #[test]
    fn a_lucky_run_of_coin_tosses_comes_to_a_half_and_leaves_room_for_an_unseen_upset() {
        let toss = |won| (won, if won { 0.5 } else { -0.5 });
        let (rate, interval) = adjusted((0..1000).map(|game| toss(game < 530))).win_rate();
        assert_near([rate], [0.5], 2e-4);
        assert_near(interval, [0.4967, 0.5035], 1e-4);
    }

    #[test]
    fn a_few_games_are_left_as_they_are() {
        let found = adjusted([(true, 0.5), (true, 0.5), (false, -0.5)].into_iter());
        assert_eq!((found.mean, found.gain), (2.0 / 3.0, 1.0));
    }

    #[test]
    fn a_part_of_the_games_gives_no_estimate() {
        let mut fit = LuckFit::default();
        assert!(fit.of_all(0).is_none());
        fit.add_game(true, Millionths(0));
        assert!(fit.of_all(2).is_none());
    }

    #[test]
    fn the_largest_luck_that_a_log_can_hold_gives_finite_figures() {
        let mut fit = LuckFit::default();
        for game in 1..=3000 {
            let luck = Millionths(if game % 3 == 0 { i32::MAX } else { i32::MIN });
            fit.add_board([game % 3 == 0, game % 5 == 0], [luck; 2]);
            let interval = fit.of_all(game).unwrap().split().interval();
            assert!(interval[0] < interval[1], "{interval:?}");
        }
    }
}
