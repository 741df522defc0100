//! What the game, the viewer and the analysis board have in common.

use demine_core::{Cell, Size};

use super::keys::{Binding, Intent};
use super::scene::Scene;

pub trait Activity {
    fn size(&self) -> Size;

    fn bindings(&self) -> &'static [Binding];

    /// Does what was asked at `cursor`, which it may move.
    fn react(&mut self, intent: Intent, cursor: &mut Cell);

    /// Follows the time and the work in the background, and tells whether the scene has changed.
    fn update(&mut self, cursor: &mut Cell) -> bool;

    /// Another activity, if one is now to run over this one.
    fn opens(&mut self) -> Option<Box<dyn Activity>> {
        None
    }

    fn scene(&self, cursor: Cell) -> Scene<'_>;

    /// Time stands still while the person cannot see the board.
    fn set_covered(&mut self, _is_covered: bool) {}

    /// Keeps what would be lost, and gives any last words for standard output.
    fn close(&mut self) -> anyhow::Result<String> {
        Ok(String::new())
    }
}
