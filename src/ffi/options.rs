//! The options of an analysis, behind a handle so that there can be more of them later.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::time::Duration;

use demine_core::Sides;
use demine_core::solver::{Budget, Density, Options};

use super::boundary::{answer, construct, given, read_text};
use super::error::{CallError, CallResult, DEMINE_ERROR_BAD_ARGUMENT, bad_argument};
use super::game::rules_from;
use super::player::level_from;

/// How to analyse. Wherever options are taken, NULL stands for the defaults.
#[derive(Clone, Copy, Default)]
pub struct OptionsHandle {
    pub(super) options: Options,
    /// These two say more of a position from elsewhere.
    pub(super) cut: Sides,
    pub(super) mines_left: Option<i32>,
}

/// Makes the default options.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_new(
    out: Option<&mut MaybeUninit<Option<Box<OptionsHandle>>>>,
) -> i32 {
    construct(out, || Ok(OptionsHandle::default()))
}

/// Frees options. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_free(options: Option<Box<OptionsHandle>>) {
    drop(options);
}

/// Sets the `DEMINE_LEVEL_*` of the player who picks the best step where the endgame is not searched
/// to its end; strong by default. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_level(options: Option<&mut OptionsHandle>, level: u32) -> i32 {
    change(options, |options| Ok(options.level(level_from(level)?)))
}

/// Sets the `DEMINE_RULES_*` for `demine_analyze_position`, for what they promise of a first step
/// and of a guess; kata by default. A game brings its own. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_rules(options: Option<&mut OptionsHandle>, rules: u32) -> i32 {
    change(options, |options| Ok(options.rules(rules_from(rules)?)))
}

/// With 1, flags are taken for mines. With 0, the default, they count as hidden cells. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_trust_flags(
    options: Option<&mut OptionsHandle>,
    trust: u32,
) -> i32 {
    change(options, |options| {
        Ok(options.trust_flags(truth_of("trust", trust)?))
    })
}

/// Says that the board goes on beyond some `sides` of a position from elsewhere, such as "top,left" or "all";
/// "" is none, as by default. Such a position has no number of mines. Returns 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_options_set_cut(
    options: Option<&mut OptionsHandle>,
    sides: *const c_char,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for text.
        let sides = unsafe { read_text(sides, "sides") }?;
        let cut = if sides.is_empty() {
            Ok(Sides::NONE)
        } else {
            sides.parse()
        };
        given(options, "options")?.cut =
            cut.map_err(|fault| CallError::new(DEMINE_ERROR_BAD_ARGUMENT, fault))?;
        Ok(0)
    })
}

/// Puts the chance with which each cell was a mine, such as 0.206, in place of the number of mines; 0 is none, as by
/// default. An analysis then has the chances and the safest step, but no chance of winning. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_density(
    options: Option<&mut OptionsHandle>,
    chance: f64,
) -> i32 {
    change(options, |options| {
        let density = (chance != 0.0).then(|| Density::new(chance)).transpose();
        Ok(options
            .density(density.map_err(|fault| CallError::new(DEMINE_ERROR_BAD_ARGUMENT, fault))?))
    })
}

/// Gives a position from elsewhere that comes with `DEMINE_MINES_UNKNOWN` its number of mines as a game's counter
/// shows it: less the flags. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_mines_left(
    options: Option<&mut OptionsHandle>,
    mines_left: i32,
) -> i32 {
    answer(|| {
        given(options, "options")?.mines_left = Some(mines_left);
        Ok(0)
    })
}

/// With 0, the best step is left out, which is often most of the work. 1 by default. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_best_step(
    options: Option<&mut OptionsHandle>,
    wanted: u32,
) -> i32 {
    change(options, |options| {
        Ok(options.best_step(truth_of("wanted", wanted)?))
    })
}

/// Sets how many of the best steps are listed as candidates; none by default. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_candidates(
    options: Option<&mut OptionsHandle>,
    count: u32,
) -> i32 {
    change(options, |options| Ok(options.candidates(count)))
}

/// Allows `factor` times the default work and memory before an analysis settles for an estimate.
/// With 0 the chances are always estimates, and the lists of cells may miss some certain ones.
/// The player who picks the best step keeps the limits of its level. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_budget(
    options: Option<&mut OptionsHandle>,
    factor: u32,
) -> i32 {
    change(options, |options| Ok(options.budget(Budget::times(factor))))
}

/// Cuts the counting and the search short after so many `milliseconds`, as if the budget had run out.
/// With 0, the default, there is no limit. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_time_limit(
    options: Option<&mut OptionsHandle>,
    milliseconds: u32,
) -> i32 {
    let limit = (milliseconds > 0).then(|| Duration::from_millis(milliseconds.into()));
    change(options, |options| Ok(options.time_limit(limit)))
}

/// Sets the most layouts with which an endgame is searched for its exact chance of winning; 20,000
/// by default, and more than 2^26 count as that many. Returns 0.
///
/// Where more fit, and so always with 0, there is no chance of winning to read, and the level's
/// player picks the best step. That player still searches the small endgames that it would in a game.
#[unsafe(no_mangle)]
pub extern "C" fn demine_options_set_endgame_layouts(
    options: Option<&mut OptionsHandle>,
    layouts: u32,
) -> i32 {
    change(options, |options| Ok(options.endgame_layouts(layouts)))
}

fn change(
    options: Option<&mut OptionsHandle>,
    changed: impl FnOnce(Options) -> CallResult<Options>,
) -> i32 {
    answer(|| {
        let OptionsHandle { options, .. } = given(options, "options")?;
        *options = changed(*options)?;
        Ok(0)
    })
}

fn truth_of(name: &str, value: u32) -> CallResult<bool> {
    match value {
        0 | 1 => Ok(value == 1),
        _ => Err(bad_argument(name, value, "0 or 1")),
    }
}

pub(super) fn or_default(options: Option<&OptionsHandle>) -> OptionsHandle {
    options.copied().unwrap_or_default()
}
