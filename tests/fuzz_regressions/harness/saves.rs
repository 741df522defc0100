//! Any bytes as a save, and as the contents of a forged one whose checksum is right.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use demine_core::review::Reviewer;
use demine_core::solver::{Level, Player};
use demine_core::{ErrorKind, Face, Game, Move, Status};
use sha1::{Digest, Sha1};

/// The solver is called only on boards this small, so that the time goes into saves.
const MOST_CELLS_TO_SOLVE: u32 = 12;

/// Returns the number of games that were restored.
pub fn check(input: &[u8]) -> usize {
    let words = [String::from_utf8_lossy(input).into(), forge(input)];
    let restore = |word: &String| {
        let refused = |error: &demine_core::Error| assert_eq!(error.kind(), ErrorKind::BadSave);
        Game::restore(word).inspect_err(refused).ok()
    };
    words.iter().filter_map(restore).map(check_game).count()
}

/// The envelope as the manual defines it.
pub fn forge(contents: &[u8]) -> String {
    let sealed = [contents, &Sha1::digest(contents)[..8]].concat();
    format!("demine1.{}", URL_SAFE_NO_PAD.encode(sealed))
}

/// Whatever is restored is a game like any other.
fn check_game(mut game: Game) {
    let (saved, faces): (_, Vec<Face>) = (game.save(), game.faces().collect());
    let again = Game::restore(&saved).unwrap();
    assert!(again.faces().eq(game.faces()) && again.save() == saved);
    check_counts(&game);
    if game.size().area() <= MOST_CELLS_TO_SOLVE && game.layout().is_ok() {
        check_solver(game.clone());
    }
    let undone = std::iter::from_fn(|| game.undo().ok()).count();
    check_counts(&game);
    for _ in 0..undone {
        game.redo().unwrap();
    }
    assert!(game.faces().eq(faces));
    game.restart();
    check_counts(&game);
}

fn check_counts(game: &Game) {
    let symbols = game.position().as_bytes().iter();
    let open = symbols.clone().filter(|symbol| symbol.is_ascii_digit());
    let flags = symbols.filter(|&&symbol| symbol == b'F');
    assert_eq!(open.count(), game.open_cells() as usize);
    assert_eq!(flags.count(), game.flags() as usize);
    assert_eq!(game.exploded().count() > 0, game.status() == Status::Lost);
    assert!(
        game.stats()
            .ok()
            .is_none_or(|stats| stats.bbbv_solved <= stats.bbbv)
    );
}

fn check_solver(mut game: Game) {
    Reviewer::default().review(&game);
    let player = &mut Player::new(Level::Fast);
    if let Ok(hint) = game.hint(player)
        && !hint.reason().is_guess()
    {
        let is_mine = game.layout().unwrap().is_mine(hint.chosen().cell());
        assert_eq!(is_mine, matches!(hint.chosen(), Move::Flag(_)));
    }
    game.play_out(player).unwrap();
}
