//! Analysing a position, and reading the analysis.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use demine_core::solver::{Analysis, Best, analyze};
use demine_core::{Cell, Position, Setup};

use super::boundary::{
    Buffer, answer, construct, given, list_cells, point_out, provide, read_cells, read_text,
};
use super::error::{CallResult, available, element};
use super::files::position_of;
use super::game::GameHandle;
use super::options::{OptionsHandle, or_default};

/// For `demine_analyze_position`: the number of mines is not known.
pub const DEMINE_MINES_UNKNOWN: u32 = 0xFFFF_FFFF;

/// What a position implies: its certain cells, every cell's chance of a mine, and the best step.
pub struct AnalysisHandle(Analysis);

/// Analyses what the player of a game sees; the hidden mines play no part. `options` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analyze(
    game: Option<&GameHandle>,
    options: Option<&OptionsHandle>,
    out: Option<&mut MaybeUninit<Option<Box<AnalysisHandle>>>>,
) -> i32 {
    construct(out, || {
        let setup = Setup::from(given(game, "game")?.0.view());
        Ok(AnalysisHandle(setup.analyze(or_default(options).options)?))
    })
}

/// Analyses a position from elsewhere: `.`, `-`, `?` or `#` hidden, `F` a flag, `0` to `8` open, and the rows
/// joined by `/` or by line ends. The `x` of a lost board counts as hidden. It may also be in any
/// format that `demine_read_position` reads, or end in ` cut=SIDES`. `options` may be NULL.
///
/// `mines` counts all of them, flagged or not. With `DEMINE_MINES_UNKNOWN` and no total in the
/// text or density in the options, only the lists of cells are filled. If no layout fits, this is `DEMINE_ERROR_IMPOSSIBLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_analyze_position(
    position: *const c_char,
    mines: u32,
    options: Option<&OptionsHandle>,
    out: Option<&mut MaybeUninit<Option<Box<AnalysisHandle>>>>,
) -> i32 {
    construct(out, || {
        // SAFETY: the header's rule for text.
        let text = unsafe { read_text(position, "position") }?;
        let (position, own) = position_of(&text, or_default(options).cut)?;
        analysis_of(&position, mines, own, options)
    })
}

/// Like `demine_analyze_position`, for `rows * cols` bytes in reading order, as `demine_cells` writes
/// them: an open cell's number, or one of the `DEMINE_CELL_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_analyze_cells(
    cells: *const u8,
    rows: u32,
    cols: u32,
    mines: u32,
    options: Option<&OptionsHandle>,
    out: Option<&mut MaybeUninit<Option<Box<AnalysisHandle>>>>,
) -> i32 {
    construct(out, || {
        // SAFETY: the header's rule for pointers.
        let position = unsafe { read_cells(cells, rows, cols) }?;
        analysis_of(
            &position.with_cut(or_default(options).cut)?,
            mines,
            None,
            options,
        )
    })
}

/// Frees an analysis. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_free(analysis: Option<Box<AnalysisHandle>>) {
    drop(analysis);
}

/// Returns the position's number of rows.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_rows(analysis: Option<&AnalysisHandle>) -> i32 {
    answer(|| Ok(inside(analysis)?.size().rows().cast_signed()))
}

/// Returns the position's number of columns.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_cols(analysis: Option<&AnalysisHandle>) -> i32 {
    answer(|| Ok(inside(analysis)?.size().cols().cast_signed()))
}

/// Returns 1 if the analysis is exact, or 0 if the budget ran out. Then the chances are estimates,
/// and the lists of cells may be incomplete, but what they hold is still proved.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_is_exact(analysis: Option<&AnalysisHandle>) -> i32 {
    answer(|| Ok(inside(analysis)?.is_exact().into()))
}

/// Sets `*out` to the decimal logarithm of the number of layouts that fit. Returns 0, or
/// `DEMINE_ERROR_UNAVAILABLE` if they were not counted.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_layouts_log10(
    analysis: Option<&AnalysisHandle>,
    out: Option<&mut MaybeUninit<f64>>,
) -> i32 {
    provide(out, || {
        let why_not = "layouts are counted only with a number of mines, and within the budget";
        available(inside(analysis)?.layouts_log10(), why_not)
    })
}

/// Sets `*out` to a cell's chance of holding a mine, from 0 to 1. Returns 0, or
/// `DEMINE_ERROR_UNAVAILABLE` if the cell is open or the number of mines is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_probability(
    analysis: Option<&AnalysisHandle>,
    row: u32,
    col: u32,
    out: Option<&mut MaybeUninit<f64>>,
) -> i32 {
    provide(out, || {
        let analysis = with_chances(analysis)?;
        let cell = analysis.size().check(Cell::new(row, col))?;
        available(analysis.probability(cell), "that cell is open")
    })
}

/// Writes every cell's chance of holding a mine, in reading order, with -1 for an open cell.
/// Returns `rows * cols`, or `DEMINE_ERROR_UNAVAILABLE` if the number of mines is unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_analysis_probabilities(
    analysis: Option<&AnalysisHandle>,
    buf: *mut f64,
    cap: usize,
) -> i32 {
    answer(|| {
        // SAFETY: the header's rule for arrays.
        let mut buf = unsafe { Buffer::new(buf, cap, "buf") }?;
        let analysis = with_chances(analysis)?;
        let chance = |cell| analysis.probability(cell).unwrap_or(-1.0);
        Ok(buf.fill(analysis.size().cells().map(chance)))
    })
}

/// Lists the hidden or flagged cells that are proved to be safe. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_analysis_safe(
    analysis: Option<&AnalysisHandle>,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, || Ok(inside(analysis)?.safe())) }
}

/// Lists the cells that are proved to hold a mine. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_analysis_certain_mines(
    analysis: Option<&AnalysisHandle>,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, || Ok(inside(analysis)?.certain_mines())) }
}

/// Lists the flags on cells that are proved to be safe. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_analysis_wrong_flags(
    analysis: Option<&AnalysisHandle>,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    // SAFETY: the header's rule for arrays.
    unsafe { list_cells(rows, cols, cap, || Ok(inside(analysis)?.wrong_flags())) }
}

/// Sets `*row` and `*col` to the best step. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if only mines
/// are left, their number is unknown, or the options left it out.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_best(
    analysis: Option<&AnalysisHandle>,
    row: Option<&mut MaybeUninit<u32>>,
    col: Option<&mut MaybeUninit<u32>>,
) -> i32 {
    point_out(row, col, || Ok((0, best_of(analysis)?.cell)))
}

/// Sets `*out` to the chance that the best step is safe. Returns as `demine_analysis_best` does.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_safety(
    analysis: Option<&AnalysisHandle>,
    out: Option<&mut MaybeUninit<f64>>,
) -> i32 {
    provide(out, || Ok(best_of(analysis)?.safety))
}

/// Sets `*out` to the chance of winning with the best step and perfect play after it. Returns 0, or
/// `DEMINE_ERROR_UNAVAILABLE` unless the game was searched to its end.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_win_chance(
    analysis: Option<&AnalysisHandle>,
    out: Option<&mut MaybeUninit<f64>>,
) -> i32 {
    provide(out, || {
        let why_not = "the game was not searched to its end: too many layouts or cells for the \
                       options, or a first step that opens a zero";
        available(best_of(analysis)?.win_chance, why_not)
    })
}

/// Sets `*out` to the chance that the strong player wins from here. That is an estimate, unless
/// `demine_analysis_win_chance` has it too. Returns 0, or `DEMINE_ERROR_UNAVAILABLE` if the number of
/// mines is unknown or the options left the best step out.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_win_estimate(
    analysis: Option<&AnalysisHandle>,
    out: Option<&mut MaybeUninit<f64>>,
) -> i32 {
    provide(out, || {
        available(
            with_chances(analysis)?.win_estimate(),
            "the options left the best step out, or have a density",
        )
    })
}

/// Lists as many of the best steps as the options asked for, best first. Returns their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn demine_analysis_candidates(
    analysis: Option<&AnalysisHandle>,
    rows: *mut u32,
    cols: *mut u32,
    cap: usize,
) -> i32 {
    // SAFETY: the header's rule for arrays.
    unsafe {
        list_cells(rows, cols, cap, || {
            Ok(inside(analysis)?.candidates().iter().map(|step| step.cell))
        })
    }
}

/// Sets `*safety` and `*win_estimate` to the chances that the candidate at `index`, which counts from 0,
/// is safe and wins. Returns 1 if the second is that of perfect play, or 0 if it is an estimate.
#[unsafe(no_mangle)]
pub extern "C" fn demine_analysis_candidate(
    analysis: Option<&AnalysisHandle>,
    index: u32,
    safety: Option<&mut MaybeUninit<f64>>,
    win_estimate: Option<&mut MaybeUninit<f64>>,
) -> i32 {
    answer(|| {
        let (safety, win_estimate) = (
            given(safety, "safety")?,
            given(win_estimate, "win_estimate")?,
        );
        let analysis = inside(analysis)?;
        let step = element(analysis.candidates(), index, "the number of candidates")?;
        safety.write(step.safety);
        win_estimate.write(step.win_estimate);
        Ok(analysis.are_candidates_exact().into())
    })
}

fn analysis_of(
    position: &Position,
    mines: u32,
    own: Option<u32>,
    options: Option<&OptionsHandle>,
) -> CallResult<AnalysisHandle> {
    let OptionsHandle {
        options,
        mines_left,
        ..
    } = or_default(options);
    let by_counter = mines_left
        .map(|left| position.total_with(left))
        .transpose()?;
    Ok(AnalysisHandle(analyze(
        position,
        mine_total(mines).or(by_counter).or(own),
        &options,
    )?))
}

pub(super) fn mine_total(mines: u32) -> Option<u32> {
    (mines != DEMINE_MINES_UNKNOWN).then_some(mines)
}

fn inside(analysis: Option<&AnalysisHandle>) -> CallResult<&Analysis> {
    Ok(&given(analysis, "analysis")?.0)
}

fn with_chances(analysis: Option<&AnalysisHandle>) -> CallResult<&Analysis> {
    let analysis = inside(analysis)?;
    available(
        analysis.probabilities(),
        "chances need the number of mines, or a density",
    )?;
    Ok(analysis)
}

fn best_of(analysis: Option<&AnalysisHandle>) -> CallResult<Best> {
    let why_not = "only mines are left, or the options left the best step out";
    available(with_chances(analysis)?.best(), why_not)
}
