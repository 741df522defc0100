//! Any bytes as a sequence of calls to the C library, with bad numbers, bad text and NULL among
//! their arguments. A game of the Rust API makes the same moves, and must stay the same.
#![allow(unsafe_code, reason = "this calls the C boundary")]

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use demine_core::{Cell, Game, Layout, Move, Rules, Seed, Settings, Size};

// The library exports these only to C, so the check compiles them itself.
#[path = "../../../src/ffi/mod.rs"]
mod ffi;

use ffi::analysis::*;
use ffi::clicks::*;
use ffi::error::*;
use ffi::files::*;
use ffi::game::*;
use ffi::generate::*;
use ffi::history::*;
use ffi::inspect::*;
use ffi::options::*;
use ffi::player::*;
use ffi::proof::*;
use ffi::review::*;

/// The solver is called only on boards this small, so that the time goes into calls.
const MOST_CELLS_TO_SOLVE: u32 = 12;
const MOST_CALLS: usize = 64;

/// Returns the number of calls that succeeded.
pub fn check(input: &[u8]) -> usize {
    let mut caller = Caller {
        input: Input(input.iter()),
        ..Caller::default()
    };
    let mut successes = 0;
    for _ in 0..MOST_CALLS {
        let Some(&choice) = caller.input.0.next() else {
            break;
        };
        successes += usize::from(checked(caller.call(choice)) >= 0);
        assert_eq!(caller.board(), caller.twin.as_ref().map(Game::to_string));
    }
    demine_free(caller.game);
    demine_options_free(caller.options);
    demine_player_free(caller.player);
    successes
}

#[derive(Default)]
struct Caller<'input> {
    input: Input<'input>,
    game: Option<Box<GameHandle>>,
    twin: Option<Game>,
    options: Option<Box<OptionsHandle>>,
    player: Option<Box<PlayerHandle>>,
}

impl Caller<'_> {
    fn call(&mut self, choice: u8) -> i32 {
        match choice % 20 {
            0 => self.deal(),
            1 => self.load(),
            2 | 3 => self.play(demine_step, Move::Step),
            4 => self.play(demine_flag, Move::Flag),
            5 => self.play(demine_unflag, Move::Unflag),
            6 => self.play(demine_chord, Move::Chord),
            7 => self.clone_and_deal_again(),
            8 => self.read_game(),
            9 => self.set_option(),
            10 => self.use_position(),
            11 => replace(&mut self.player, |out| {
                demine_player_new(self.input.number(), out)
            }),
            12 => replace(&mut self.options, |out| demine_options_new(out)),
            16 => self.retrace(),
            17 => self.play_many(),
            18 => self.save_and_restore(),
            19 => self.use_files(),
            _ if self
                .twin
                .as_ref()
                .is_some_and(|twin| !is_small(twin.size())) =>
            {
                0
            }
            13 => read_analysis(self.input.capacity(), |out| {
                demine_analyze(self.game.as_deref(), self.options.as_deref(), out)
            }),
            14 => self.ask_player(),
            _ => self.finish_a_clone(),
        }
    }

    fn deal(&mut self) -> i32 {
        let [rows, cols, mines, mut rules] = [(); 4].map(|()| self.input.number());
        let seed = u64::from(self.input.byte());
        // The search for a noguess layout takes seconds to give up, which it does on few boards
        // that are at least four cells wide and high and have few mines.
        let is_easy = [rows, cols].iter().all(|side| (4..9).contains(side)) && mines < 4;
        if rules == DEMINE_RULES_NOGUESS && !is_easy {
            rules = DEMINE_RULES_MODERN;
        }
        let settings = Size::new(rows, cols)
            .ok()
            .zip(Rules::ALL.get(rules as usize));
        let settings = settings.and_then(|(size, &rules)| {
            Settings::new(size, (mines > 0).then_some(mines), rules).ok()
        });
        self.twin = settings.map(|settings| Game::new(settings, Seed::new(seed)));
        let (row, col) = (self.input.number(), self.input.number());
        // SAFETY: here and below, `fill` passes an array of `cap` elements.
        fill(self.input.capacity(), |buf, cap| unsafe {
            demine_generate(rows, cols, mines, rules, seed, row, col, buf, cap)
        });
        replace(&mut self.game, |out| {
            demine_new(rows, cols, mines, rules, seed, out)
        })
    }

    fn load(&mut self) -> i32 {
        let (text, rules) = (self.input.text(), self.input.number());
        let layout = text.to_string_lossy().parse::<Layout>().ok();
        let twin = layout.zip(Rules::ALL.get(rules as usize));
        self.twin = twin.map(|(layout, &rules)| Game::load(layout, rules));
        // SAFETY: a `CString` ends with a NUL.
        replace(&mut self.game, |out| unsafe {
            demine_load(text.as_ptr(), rules, out)
        })
    }

    fn play(&mut self, in_c: MoveFunction, in_rust: fn(Cell) -> Move) -> i32 {
        let (row, col) = (self.input.number(), self.input.number());
        let before = self.cells();
        let result = in_c(self.game.as_deref_mut(), row, col);
        let status = self
            .twin
            .as_mut()
            .map(|twin| twin.play(in_rust(Cell::new(row, col))));
        match status {
            Some(Ok(status)) => assert_eq!(result, i32::from(status.code())),
            _ => assert!(result < 0),
        }
        if result >= 0 {
            let changed = self
                .cells()
                .into_iter()
                .zip(before)
                .filter(|(now, was)| now != was);
            // SAFETY: NULL is allowed with no room.
            let listed = unsafe { demine_changes(self.game.as_deref(), null_mut(), null_mut(), 0) };
            assert_eq!(listed as usize, changed.count());
        }
        result
    }

    fn retrace(&mut self) -> i32 {
        let (game, twin) = (self.game.as_deref_mut(), self.twin.as_mut());
        match self.input.byte() % 4 {
            0 => twin.map(Game::restart).map_or(0, |()| demine_restart(game)),
            1 => twin.map(Game::redo).map_or(0, |_| demine_redo(game)),
            _ => twin.map(Game::undo).map_or(0, |_| demine_undo(game)),
        }
    }

    fn play_many(&mut self) -> i32 {
        let [kinds, rows, cols] = [(); 3].map(|()| [(); 3].map(|()| self.input.number()));
        let verbs = [Move::Step, Move::Flag, Move::Unflag, Move::Chord];
        let chosen = |at: usize| {
            Some(verbs.get(kinds[at] as usize)?(Cell::new(
                rows[at], cols[at],
            )))
        };
        let moves: Option<Vec<Move>> = (0..3).map(chosen).collect();
        let is_played = moves
            .zip(self.twin.as_mut())
            .map(|(moves, twin)| twin.play_all(&moves).is_ok());
        let game = self.game.as_deref_mut();
        // SAFETY: each array has three elements.
        let result =
            unsafe { demine_play_moves(game, kinds.as_ptr(), rows.as_ptr(), cols.as_ptr(), 3) };
        assert_eq!(result >= 0, is_played == Some(true));
        result
    }

    fn save_and_restore(&mut self) -> i32 {
        let Some(saved) = self.twin.as_ref().map(Game::save) else {
            return 0;
        };
        let (saved, game) = (CString::new(saved).unwrap(), self.game.as_deref());
        // SAFETY: `fill` passes an array of `cap` elements, and a `CString` ends with a NUL.
        unsafe {
            let length = fill(self.input.capacity(), |buf, cap| {
                demine_save(game, buf, cap)
            });
            assert_eq!(length as usize, saved.count_bytes());
            replace(&mut self.game, |out| demine_restore(saved.as_ptr(), out))
        }
    }

    fn use_files(&mut self) -> i32 {
        let (file, format, cap) = (self.input.text(), self.input.text(), self.input.capacity());
        let (bytes, length, format) = (file.as_ptr().cast(), file.count_bytes(), format.as_ptr());
        let [rows, cols, mines] = &mut [MaybeUninit::uninit(); 3];
        let (game, mut reader) = (self.game.as_deref(), None);
        // SAFETY: the lengths are those of the arrays, and a `CString` ends with a NUL.
        let result = unsafe {
            fill(cap, |buf, cap| demine_write_board(game, format, buf, cap));
            fill(cap, |buf, cap| {
                demine_write_position(bytes, 1, length as u32, 1, format, buf, cap)
            });
            fill(cap, |buf, cap| {
                demine_read_position(
                    bytes.cast(),
                    length,
                    Some(rows),
                    Some(cols),
                    Some(mines),
                    buf,
                    cap,
                )
            });
            replace(&mut reader, |out| {
                demine_reader_new(bytes.cast(), length, null_mut(), out)
            })
        };
        let mut board = MaybeUninit::new(None);
        let found = checked(demine_reader_next(
            reader.as_deref_mut(),
            0,
            Some(&mut board),
        ));
        // SAFETY: it was initialised from the start.
        assert_eq!(unsafe { board.assume_init() }.is_some(), found == 1);
        result
    }

    fn clone_and_deal_again(&mut self) -> i32 {
        let (original, seed) = (self.game.take(), u64::from(self.input.byte()));
        replace(&mut self.game, |out| demine_clone(original.as_deref(), out));
        demine_free(original);
        if let Some(settings) = self.twin.as_ref().and_then(Game::settings) {
            self.twin = Some(Game::new(settings, Seed::new(seed)));
        }
        demine_redeal(self.game.as_deref_mut(), seed)
    }

    fn read_game(&mut self) -> i32 {
        let (game, cap) = (self.game.as_deref(), self.input.capacity());
        for number in [demine_status, demine_rows, demine_cols, demine_mines] {
            checked(number(game));
        }
        for number in [demine_flags, demine_rules, demine_bbbv, demine_openings] {
            checked(number(game));
        }
        checked(demine_seed(game, Some(&mut MaybeUninit::uninit())));
        // SAFETY: `fill` and `list` pass arrays of `cap` elements.
        unsafe {
            fill(cap, |buf, cap| demine_render(game, buf, cap));
            fill(cap, |buf, cap| demine_solution(game, buf, cap));
            fill(cap, |buf, cap| demine_cells(game, buf, cap));
            list(cap, |rows, cols, cap| demine_changes(game, rows, cols, cap));
        }
        read_review(game, cap as u32);
        read_clicks(game, cap);
        demine_cell(game, self.input.number(), self.input.number())
    }

    fn set_option(&mut self) -> i32 {
        let setters = [
            demine_options_set_level,
            demine_options_set_rules,
            demine_options_set_trust_flags,
            demine_options_set_best_step,
            demine_options_set_budget,
            demine_options_set_endgame_layouts,
            demine_options_set_candidates,
        ];
        let setter = setters[usize::from(self.input.byte()) % setters.len()];
        setter(self.options.as_deref_mut(), self.input.number())
    }

    fn use_position(&mut self) -> i32 {
        let (text, mines, rules) = (self.input.text(), self.input.number(), self.input.number());
        let (position, cap) = (text.as_ptr(), self.input.capacity());
        if text.count_bytes() > MOST_CELLS_TO_SOLVE as usize + 2 {
            return 0;
        }
        let (player, options) = (self.player.as_deref_mut(), self.options.as_deref());
        // SAFETY: a `CString` ends with a NUL, and `list` passes arrays of `cap` elements.
        unsafe {
            list(cap, |rows, cols, cap| {
                demine_player_steps_in_position(player, position, mines, rules, rows, cols, cap)
            });
            read_analysis(cap, |out| {
                demine_analyze_position(position, mines, options, out)
            })
        }
    }

    fn ask_player(&mut self) -> i32 {
        let (game, cap) = (self.game.as_deref(), self.input.capacity());
        let (row, col) = (&mut MaybeUninit::uninit(), &mut MaybeUninit::uninit());
        checked(demine_best_move(
            game,
            self.input.number(),
            Some(row),
            Some(col),
        ));
        let hint = demine_player_hint(self.player.as_deref_mut(), game, Some(row), Some(col));
        assert_ne!(checked(hint), DEMINE_ERROR_IMPOSSIBLE);
        if [DEMINE_HINT_SAFE, DEMINE_HINT_MINE].contains(&hint) {
            // SAFETY: a call that succeeds has set both.
            let cell = unsafe { Cell::new(row.assume_init(), col.assume_init()) };
            let layout = self.twin.as_ref().and_then(|twin| twin.layout().ok());
            let is_mine = layout.is_some_and(|layout| layout.is_mine(cell));
            assert_eq!(is_mine, hint == DEMINE_HINT_MINE);
        }
        let player = self.player.as_deref();
        let length = checked(demine_player_proof_length(player));
        // SAFETY: `fill` and `list` pass arrays of `cap` elements.
        unsafe {
            for index in 0..=length.clamp(0, 8).cast_unsigned() {
                checked(demine_player_proof_uses_total(player, index));
                for cells in [
                    demine_player_proof_clues,
                    demine_player_proof_safe,
                    demine_player_proof_mines,
                ] {
                    list(cap, |rows, cols, cap| cells(player, index, rows, cols, cap));
                }
            }
            fill(cap, |buf, cap| {
                demine_player_reason(self.player.as_deref(), buf, cap)
            });
            list(cap, |rows, cols, cap| {
                demine_player_steps(self.player.as_deref_mut(), game, rows, cols, cap)
            })
        }
    }

    fn finish_a_clone(&mut self) -> i32 {
        let mut clone = None;
        replace(&mut clone, |out| demine_clone(self.game.as_deref(), out));
        let status = demine_player_play_out(self.player.as_deref_mut(), clone.as_deref_mut());
        assert_ne!(status, DEMINE_STATUS_PLAYING);
        status
    }

    fn board(&self) -> Option<String> {
        let mut text =
            vec![0_u8; self.twin.as_ref().map_or(0, |twin| twin.size().area()) as usize + 256];
        // SAFETY: the capacity is the vector's length.
        let length =
            unsafe { demine_render(self.game.as_deref(), text.as_mut_ptr().cast(), text.len()) };
        text.truncate(usize::try_from(length).ok()?);
        String::from_utf8(text).ok()
    }

    fn cells(&self) -> Vec<u8> {
        let mut cells = vec![0; self.twin.as_ref().map_or(0, |twin| twin.size().area()) as usize];
        // SAFETY: the capacity is the vector's length.
        unsafe { demine_cells(self.game.as_deref(), cells.as_mut_ptr(), cells.len()) };
        cells
    }
}

type MoveFunction = extern "C" fn(Option<&mut GameHandle>, u32, u32) -> i32;
type Out<'call, Handle> = Option<&'call mut MaybeUninit<Option<Box<Handle>>>>;

fn is_small(size: Size) -> bool {
    size.area() <= MOST_CELLS_TO_SOLVE
}

/// Every error has a cause, and none is a bug.
fn checked(result: i32) -> i32 {
    // SAFETY: the message is text that ends with a NUL.
    let message = unsafe { CStr::from_ptr(demine_last_error()) }
        .to_str()
        .unwrap();
    assert_ne!(result, DEMINE_ERROR_INTERNAL, "{message}");
    assert!(result >= 0 || !message.is_empty());
    result
}

/// Calls a constructor, which gives a handle exactly if it succeeds.
fn replace<T>(handle: &mut Option<Box<T>>, construct: impl FnOnce(Out<'_, T>) -> i32) -> i32 {
    let mut out = MaybeUninit::new(None);
    let result = checked(construct(Some(&mut out)));
    // SAFETY: it was initialised from the start.
    *handle = unsafe { out.assume_init() };
    assert_eq!(handle.is_some(), result == 0);
    result
}

/// Lets `write` fill an array of `cap` elements, beyond which it must leave everything alone.
fn fill<T: From<bool> + PartialEq>(cap: usize, write: impl FnOnce(*mut T, usize) -> i32) -> i32 {
    let mut array: Vec<T> = (0..cap + 4).map(|_| T::from(true)).collect();
    let result = checked(write(array.as_mut_ptr(), cap));
    assert!(array[cap..].iter().all(|guard| *guard == T::from(true)));
    result
}

fn list(cap: usize, write: impl FnOnce(*mut u32, *mut u32, usize) -> i32) -> i32 {
    fill(cap, |rows, _| fill(cap, |cols, _| write(rows, cols, cap)))
}

/// Counts a game's clicks, with a budget only on a small board, as a large one takes seconds.
fn read_clicks(game: Option<&GameHandle>, cap: usize) {
    for estimate in [demine_zini, demine_human_zini, demine_eight_way_zini] {
        checked(estimate(game));
    }
    let budget = u32::from(demine_rows(game).max(demine_cols(game)) <= 20);
    let mut handle = None;
    replace(&mut handle, |out| demine_fewest_clicks(game, budget, out));
    let fewest = handle.as_deref();
    checked(demine_fewest_is_exact(fewest));
    fill(cap, |kinds, _| {
        // SAFETY: each array has room for `cap` elements.
        list(cap, |rows, cols, cap| unsafe {
            demine_fewest_moves(fewest, kinds, rows, cols, cap)
        })
    });
    demine_fewest_free(handle);
}

/// Reviews a game, with no budget if `index` is even, and reads the step at that index and the last.
fn read_review(game: Option<&GameHandle>, index: u32) {
    let mut handle = None;
    replace(&mut handle, |out| demine_review_game(game, index % 2, out));
    let review = handle.as_deref();
    let (row, col) = (&mut MaybeUninit::uninit(), &mut MaybeUninit::uninit());
    let mut value = MaybeUninit::new(0.0);
    for index in [
        index,
        (checked(demine_review_length(review)) - 1).cast_unsigned(),
    ] {
        checked(demine_review_move(review, index, Some(row), Some(col)));
        checked(demine_review_better(review, index, Some(row), Some(col)));
        checked(demine_review_verdict(review, index));
        for chance in [demine_review_risk, demine_review_cost] {
            checked(chance(review, index, Some(&mut value)));
            // SAFETY: `value` was initialised from the start.
            assert!((0.0..=1.0).contains(&unsafe { value.assume_init() }));
        }
    }
    checked(demine_review_luck(review, Some(&mut value)));
    demine_review_free(handle);
}

fn read_analysis(cap: usize, construct: impl FnOnce(Out<'_, AnalysisHandle>) -> i32) -> i32 {
    let mut handle = None;
    let result = replace(&mut handle, construct);
    let analysis = handle.as_deref();
    for number in [
        demine_analysis_rows,
        demine_analysis_cols,
        demine_analysis_is_exact,
    ] {
        checked(number(analysis));
    }
    let mut value = MaybeUninit::new(0.0);
    checked(demine_analysis_layouts_log10(analysis, Some(&mut value)));
    checked(demine_analysis_probability(
        analysis,
        1,
        cap as u32,
        Some(&mut value),
    ));
    let (row, col) = (&mut MaybeUninit::uninit(), &mut MaybeUninit::uninit());
    checked(demine_analysis_best(analysis, Some(row), Some(col)));
    checked(demine_analysis_candidate(
        analysis,
        cap as u32,
        Some(&mut MaybeUninit::uninit()),
        Some(&mut value),
    ));
    // SAFETY: `value` was initialised from the start; `fill` and `list` pass `cap` elements.
    unsafe {
        for chance in [
            demine_analysis_safety,
            demine_analysis_win_chance,
            demine_analysis_win_estimate,
        ] {
            let is_known = checked(chance(analysis, Some(&mut value))) == 0;
            assert!(!is_known || (0.0..=1.0).contains(&value.assume_init()));
        }
        fill(cap, |buf, cap| {
            demine_analysis_probabilities(analysis, buf, cap)
        });
        for cells in [
            demine_analysis_safe,
            demine_analysis_certain_mines,
            demine_analysis_wrong_flags,
            demine_analysis_candidates,
        ] {
            list(cap, |rows, cols, cap| cells(analysis, rows, cols, cap));
        }
    }
    demine_analysis_free(handle);
    result
}

/// The arguments, taken from the fuzzer's bytes.
#[derive(Default)]
struct Input<'input>(std::slice::Iter<'input, u8>);

impl Input<'_> {
    fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or_default()
    }

    /// Mostly a small number, and sometimes one at the edge of a range.
    fn number(&mut self) -> u32 {
        const EDGES: [u32; 8] = [50, 51, 64, 255, 256, 65_537, 1 << 31, u32::MAX];
        let byte = self.byte();
        let edge = byte.checked_sub(248).map(|edge| EDGES[usize::from(edge)]);
        edge.unwrap_or(u32::from(byte % 16))
    }

    fn capacity(&mut self) -> usize {
        self.byte().into()
    }

    fn text(&mut self) -> CString {
        let bytes = self.0.by_ref().copied().take_while(|&byte| byte != 0);
        CString::new(bytes.collect::<Vec<_>>()).unwrap()
    }
}
