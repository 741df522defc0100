use super::Z_95;

/// Wilson's 95% interval for the win rate behind `wins` out of `games`.
pub fn wilson(wins: f64, games: f64) -> [f64; 2] {
    if games == 0.0 {
        return [0.0, 1.0];
    }
    let lower_end = |successes: f64| {
        let z_squared = Z_95 * Z_95;
        let spread = Z_95 * (successes * (1.0 - successes / games) + z_squared / 4.0).sqrt();
        // The textbook form, rearranged so that no successes give exactly 0.
        successes * successes / (games * (successes + z_squared / 2.0 + spread))
    };
    [lower_end(wins), 1.0 - lower_end(games - wins)]
}

#[cfg(test)]
mod tests {
    use super::super::assert_near;
    use super::*;

    #[test]
    fn the_interval_matches_known_values() {
        assert_near(wilson(81.0, 263.0), [0.2553, 0.3662], 5e-5);
        assert_near(wilson(15.0, 148.0), [0.0624, 0.1605], 5e-5);
        assert_near(wilson(1.0, 29.0), [0.0061, 0.1718], 5e-5);
        assert_near(wilson(0.0, 20.0), [0.0, 0.1611], 5e-5);
    }

    #[test]
    fn the_interval_reaches_exactly_to_0_and_1() {
        assert_eq!(wilson(0.0, 7.0)[0], 0.0);
        assert_eq!(wilson(7.0, 7.0)[1], 1.0);
        assert_eq!(wilson(0.0, 0.0), [0.0, 1.0]);
    }
}
