use crate::common::{demine, stdout};

/// A change that is meant to alter the player's decisions changes this line too, and no other change may.
#[test]
fn the_player_decides_as_it_did() {
    let output = stdout(demine("bench --quick").assert().success());
    assert_eq!(output.lines().last(), Some("fingerprint 3ee70337dcbb61e5"));
}
