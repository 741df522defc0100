//! Deduction without counting: the rules for one constraint and for two, and bounds on the mine total.

mod pairs;
mod total;

pub use pairs::{PairRule, apply_local_rules, compare_pairs, pair_rule};
pub use total::{check_total, check_total_cheaply};
