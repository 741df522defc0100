//! The game itself, from its first step to its end screen.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use demine_core::play::{Aid, NOGUESS_CHANCES, judgement, ranking};
use demine_core::replay::{Replay, ReplayError, ReplayReview};
use demine_core::review::Reviewer;
use demine_core::{Cell, Difficulty, Face, Game, Move, Preset, Rules, Settings, Size};

use super::analyst::Analyst;
use super::end_screen::{advice, drill_of};
use super::game_list::GameList;
use super::hinter::Hinter;
use super::viewer::Viewer;
use crate::activity::Activity;
use crate::background::Background;
use crate::kept_game::KeptGame;
use crate::keys::{self, Binding, Intent};
use crate::scene::{Remark, Scene, Spotlight, Square, failure};
use crate::store::Store;
use crate::{Habits, replay_files};

/// How soon the game and its time are stored, so that even a crash loses no more than this.
const AUTOSAVE_DELAY: Duration = Duration::from_secs(2);

type Reviewed = Result<(Arc<Replay>, ReplayReview), ReplayError>;

pub struct Playing {
    timed: KeptGame,
    /// The game that a restart or a new one replaced, for undo to bring back.
    replaced: Option<KeptGame>,
    /// The game that undo has put aside for that one, for redo to bring back.
    put_aside: Option<KeptGame>,
    habits: Habits,
    store: Store,
    /// While it is there, it is shown in place of the board.
    list: Option<GameList>,
    unstored_since: Option<Instant>,
    is_paused: bool,
    /// Whether the clock is to run again once the board can be seen.
    is_clock_held: bool,
    second_shown: u64,
    hinter: Hinter,
    analyst: Analyst,
    ending: Background<Reviewed>,
    /// The review or the drill, if that is to open as soon as it is ready.
    opening: Option<Intent>,
    /// It stands until the next key.
    news: Option<Remark>,
}

impl Playing {
    pub fn new(timed: KeptGame, habits: Habits) -> Self {
        let mut playing = Self {
            timed,
            replaced: None,
            put_aside: None,
            habits,
            store: Store::of_this_user(),
            list: None,
            unstored_since: None,
            is_paused: false,
            is_clock_held: false,
            second_shown: 0,
            hinter: Hinter::default(),
            analyst: Analyst::new(habits.level),
            ending: Background::Idle,
            opening: None,
            news: None,
        };
        playing.after_a_change();
        playing
    }

    /// Opens with the list of the games that were left, if there are any.
    pub fn after_the_left_games(mut self) -> Self {
        self.news = self.open_the_list().err().map(failure);
        self
    }

    /// A game that is under way joins them, and a new one waits behind the list.
    fn open_the_list(&mut self) -> anyhow::Result<()> {
        self.store_the_games()?;
        let (list, outcome) = GameList::open(&self.store, &self.timed);
        if !list.is_empty() {
            if self.timed.is_under_way() {
                self.timed = KeptGame::random(self.settings())?;
                self.after_a_change();
            }
            (self.list, self.replaced, self.put_aside) = (Some(list), None, None);
            self.analyst.is_on = false;
        }
        outcome
    }

    fn react_in_the_list(
        &mut self,
        mut list: GameList,
        intent: Intent,
        cursor: &mut Cell,
    ) -> anyhow::Result<()> {
        let outcome = list.react(intent, &self.store);
        match intent {
            Intent::Games if self.is_over() => {}
            Intent::Step | Intent::Games | Intent::Choose(_) => {
                if let Some(chosen) = list.into_selected() {
                    (*cursor, self.timed) = (chosen.game().size().centre(), chosen);
                    // The board was hidden until now, so no thinking is free.
                    self.timed.set_the_clock_going();
                    self.after_a_change();
                }
            }
            Intent::NewGame | Intent::Digit(1..=3) => self.carry_out(intent, cursor)?,
            _ => self.list = Some(list),
        }
        outcome
    }

    fn game(&self) -> &Game {
        self.timed.game()
    }

    fn is_over(&self) -> bool {
        self.game().status().is_over()
    }

    fn carry_out(&mut self, intent: Intent, cursor: &mut Cell) -> anyhow::Result<()> {
        match intent {
            Intent::Undo => self.undo()?,
            Intent::Redo => self.redo()?,
            Intent::Restart => {
                self.replace(self.timed.restarted().into());
                *cursor = self.game().first_step().unwrap_or(*cursor);
            }
            Intent::NewGame => self.deal(self.settings(), self.timed.difficulty(), cursor)?,
            Intent::Digit(number @ 1..=3) => {
                self.deal_preset(Preset::ALL[usize::from(number) - 1], cursor)?
            }
            Intent::NextDifficulty => self.deal_next_difficulty(cursor)?,
            _ if self.is_over() => return Ok(()),
            Intent::Step => self.timed.press(*cursor)?,
            Intent::Chord => self.timed.play(Move::Chord(*cursor))?,
            Intent::Flag if self.timed.mark(*cursor, self.habits.question_marks)? => {}
            _ => return Ok(()),
        }
        if !matches!(intent, Intent::Undo | Intent::Redo) {
            self.put_aside = None;
        }
        self.after_a_change();
        Ok(())
    }

    fn undo(&mut self) -> Result<(), demine_core::Error> {
        let is_untouched = !self.game().can_undo();
        match self.replaced.take_if(|_| is_untouched) {
            Some(replaced) => {
                let mut later = std::mem::replace(&mut self.timed, replaced);
                later.clock.stop();
                // Its board has been seen off the clock.
                self.timed.aid = self.timed.aid.max(Aid::KnownBoard);
                (later.aid, later.has_new_moves) = (later.aid.max(Aid::KnownBoard), true);
                self.put_aside = Some(later);
                Ok(())
            }
            None => self.timed.undo(),
        }
    }

    fn redo(&mut self) -> anyhow::Result<()> {
        let is_all_redone = !self.game().can_redo();
        match self.put_aside.take_if(|_| is_all_redone) {
            Some(later) => self.replace(later),
            None => self.timed.redo()?,
        }
        Ok(())
    }

    /// A game that cannot be kept is replaced all the same, and undo still brings it back.
    fn replace(&mut self, next: KeptGame) {
        let mut replaced = std::mem::replace(&mut self.timed, next);
        if replaced.moves().is_empty() && replaced.file.is_none() && !replaced.game().can_redo() {
            return;
        }
        replaced.clock.stop();
        self.news = match self.store.keep(&mut replaced) {
            Ok(is_kept) => is_kept.then(|| {
                Remark::Plain(
                    "u brings back the game before, and o lists all that you left.".to_owned(),
                )
            }),
            Err(error) => Some(failure(error)),
        };
        self.replaced = Some(replaced);
    }

    /// Those of another game like this one. A loaded board may be one that no rules deal.
    fn settings(&self) -> Settings {
        let game = self.game();
        let alike = || Settings::new(game.size(), Some(game.mines()), game.rules()).ok();
        let beginner = Preset::Beginner.settings(Preset::DEFAULT_RULES).ok();
        (game.settings().or_else(alike).or(beginner)).expect("a preset suits its default rules")
    }

    fn deal(
        &mut self,
        settings: Settings,
        difficulty: Option<Difficulty>,
        cursor: &mut Cell,
    ) -> anyhow::Result<()> {
        if settings.size() != self.size() {
            *cursor = settings.size().centre();
        }
        self.replace(KeptGame::random(settings.with_difficulty(difficulty)?)?);
        Ok(())
    }

    fn deal_preset(&mut self, preset: Preset, cursor: &mut Cell) -> anyhow::Result<()> {
        let settings = preset.settings(self.game().rules());
        let settings = settings.or(preset.settings(Preset::DEFAULT_RULES))?;
        self.deal(settings, self.timed.difficulty(), cursor)
    }

    /// After the hardest that needs no guess, boards are random again.
    fn deal_next_difficulty(&mut self, cursor: &mut Cell) -> anyhow::Result<()> {
        let mut harder = Difficulty::ALL.iter().copied();
        let next =
            harder.find(|&one| Some(one) > self.timed.difficulty() && one != Difficulty::Guess);
        let rules = next.map_or(Preset::DEFAULT_RULES, Difficulty::rules);
        let settings = Settings::new(self.size(), Some(self.game().mines()), rules)?;
        self.deal(settings, next, cursor)
    }

    fn after_a_change(&mut self) {
        (self.hinter, self.ending) = (Hinter::default(), Background::Idle);
        self.timed.adopt(self.habits.automatic_flags);
        self.unstored_since.get_or_insert_with(Instant::now);
        if !self.is_over() {
            return;
        }
        // Any other window that has this game must learn at once that its mines are shown.
        let _ = self.store.keep(&mut self.timed);
        let kept = self.store.keep_finished(&mut self.timed);
        let timed = self.timed.clone();
        self.ending = Background::start(move || {
            let replay = timed.to_replay()?;
            let review = replay.review(&mut Reviewer::default());
            Ok((Arc::new(replay), review))
        });
        if let Some(kind) = self.timed.ranks_as() {
            let time = self.timed.clock.elapsed();
            self.news = Some(
                self.store
                    .enter_time(kind, time)
                    .map_or_else(failure, |best| ranking(time, best)),
            );
        }
        self.news = kept.err().map(failure).or(self.news.take());
    }

    /// Tells whether any is kept.
    fn store_the_games(&mut self) -> anyhow::Result<bool> {
        self.unstored_since = None;
        let others = self.replaced.iter_mut().chain(&mut self.put_aside);
        let mut is_any_kept = false;
        for other in others {
            is_any_kept |= match other.has_new_moves {
                true => self.store.keep(other)?,
                false => other.file.as_deref().is_some_and(Path::exists),
            };
        }
        Ok(self.store.keep(&mut self.timed)? | is_any_kept)
    }

    fn save_replay(&mut self) {
        self.news = Some(match self.timed.to_replay() {
            Ok(replay) => replay_files::save(&replay),
            Err(error) => failure(error),
        });
    }

    fn square(&self, cell: Cell) -> Square {
        let Some(face) = self.timed.face(cell).filter(|_| !self.is_paused) else {
            return Face::Hidden.into();
        };
        let square = self.analyst.square(cell, face);
        let is_safe_start = self.timed.safe_start() == Some(cell);
        let spotlight = self
            .hinter
            .spotlight(cell)
            .or(is_safe_start.then_some(Spotlight::Safe));
        Square {
            spotlight: spotlight.or(square.spotlight),
            is_marked: self.timed.is_marked(cell),
            ..square
        }
    }

    fn remarks(&self, cursor: Cell) -> Vec<Remark> {
        if self.list.is_some() {
            return Vec::from_iter(self.news.clone());
        }
        if self.is_paused {
            return vec![Remark::Plain("Paused. p goes on.".to_owned())];
        }
        let mut remarks = Vec::from_iter(self.timed.scorecard().map(|score| score.remark()));
        remarks.extend(self.news.clone());
        match self.ending.answer() {
            Some(Ok((replay, review))) => remarks.extend(
                [judgement(review)]
                    .into_iter()
                    .chain(advice(replay, review)),
            ),
            Some(Err(error)) => {
                remarks.push(Remark::Plain(format!("There is no review: {error}.")))
            }
            None if self.is_over() => remarks.push(Remark::Plain("Reviewing the game.".to_owned())),
            None => match self.hinter.remark() {
                Some(hint) => remarks.push(hint),
                None => remarks.extend(self.heat_map_remarks(cursor)),
            },
        }
        if remarks.is_empty() && self.game().start_position().is_some() && !self.game().can_undo() {
            remarks.push(Remark::Plain(
                "Play on from here. r comes back to this position.".to_owned(),
            ));
        } else if remarks.is_empty() && self.game().open_cells() == 0 {
            let keys = "1, 2 and 3 choose a size, and d deals puzzles that need no guess.";
            remarks.extend([self.timed.promise(), keys].map(|line| Remark::Plain(line.to_owned())));
        }
        remarks
    }

    fn heat_map_remarks(&self, cursor: Cell) -> Vec<Remark> {
        let mut remarks = self.analyst.remarks(cursor);
        if self.analyst.is_on && self.game().rules() == Rules::NoGuess {
            remarks.push(Remark::Plain(NOGUESS_CHANCES.to_owned()));
        }
        remarks
    }
}

impl Activity for Playing {
    fn size(&self) -> Size {
        self.game().size()
    }

    fn bindings(&self) -> &'static [Binding] {
        match self.list {
            Some(_) => keys::LIST,
            None => keys::GAME,
        }
    }

    fn react(&mut self, intent: Intent, cursor: &mut Cell) {
        (self.news, self.opening) = (None, None);
        if let Some(list) = self.list.take() {
            let outcome = self.react_in_the_list(list, intent, cursor);
            return self.news = outcome.err().map(failure);
        }
        if std::mem::take(&mut self.is_paused) {
            return self.set_covered(false);
        }
        match intent {
            Intent::HeatMap => self.analyst.is_on ^= true,
            Intent::Games => {
                self.news = match self.open_the_list() {
                    Ok(()) => self
                        .list
                        .is_none()
                        .then(|| Remark::Plain("You have left no game unfinished.".to_owned())),
                    Err(error) => Some(failure(error)),
                }
            }
            Intent::Review | Intent::Train if self.is_over() => self.opening = Some(intent),
            Intent::SaveReplay if self.is_over() => self.save_replay(),
            Intent::Review | Intent::Train | Intent::SaveReplay => {
                self.news = Some(Remark::Plain(
                    "That is for when the game has ended.".to_owned(),
                ));
            }
            Intent::Pause if !self.is_over() => {
                self.is_paused = true;
                self.set_covered(true);
            }
            Intent::Hint if !self.is_over() => {
                self.timed.aid = Aid::Help;
                self.hinter
                    .ask(self.timed.game(), self.habits.level, cursor);
            }
            _ => {
                if let Err(refusal) = self.carry_out(intent, cursor) {
                    self.news = Some(failure(refusal));
                }
            }
        }
    }

    fn update(&mut self, cursor: &mut Cell) -> bool {
        let mut has_changed =
            self.hinter.poll(cursor) | self.ending.poll() | self.opening.is_some();
        if self.is_over() {
            self.analyst.rest();
        } else {
            if self.analyst.is_on && self.game().open_cells() > 0 {
                self.timed.aid = Aid::Help;
            }
            has_changed |= self.analyst.follow(&self.timed.game().view().into());
        }
        if self.timed.clock.is_running() {
            self.unstored_since.get_or_insert_with(Instant::now);
        }
        if self
            .unstored_since
            .is_some_and(|since| since.elapsed() >= AUTOSAVE_DELAY)
        {
            // If this fails, so will the last attempt, which says so.
            let _ = self.store_the_games();
        }
        let second = self.timed.clock.elapsed().as_secs();
        has_changed | (std::mem::replace(&mut self.second_shown, second) != second)
    }

    fn opens(&mut self) -> Option<Box<dyn Activity>> {
        let (replay, review) = self.ending.answer()?.as_ref().ok()?;
        let opened = match self.opening.take()? {
            Intent::Train => drill_of(replay, review, self.habits.level),
            _ => Ok(Box::new(Viewer::reviewing(
                replay.clone(),
                review.clone(),
                self.habits,
            )) as _),
        };
        opened.map_err(|why_not| self.news = Some(why_not)).ok()
    }

    fn scene(&self, cursor: Cell) -> Scene<'_> {
        use Intent::{
            Flag, HeatMap, Hint, NewGame, Restart, Review, SaveReplay, Step, Train, Undo,
        };
        let game = self.game();

        Scene {
            title: self.timed.name(),
            menu: self.list.as_ref().map(GameList::menu),
            mines_left: Some(self.timed.mines_left()),
            status: game.status(),
            time: Some(self.timed.clock.elapsed()),
            square: Box::new(|cell| self.square(cell)),
            gauge: self.analyst.gauge(),
            remarks: self.remarks(cursor),
            offers: match self.is_over() {
                _ if self.list.is_some() => &[Step, Intent::ThrowAway, Undo, NewGame],
                true => &[NewGame, Review, Train, Undo, Restart, SaveReplay],
                false => &[
                    Step,
                    Flag,
                    Hint,
                    HeatMap,
                    Undo,
                    Restart,
                    NewGame,
                    Intent::Games,
                ],
            },
        }
    }

    fn set_covered(&mut self, is_covered: bool) {
        if is_covered || self.is_paused {
            self.is_clock_held |= self.timed.clock.is_running();
            self.timed.clock.stop();
        } else if std::mem::take(&mut self.is_clock_held) {
            self.timed.clock.start();
        }
    }

    fn close(&mut self) -> anyhow::Result<String> {
        let words = self
            .store_the_games()?
            .then_some("The game is saved, and `demine play` goes on with it.\n");
        Ok(words.unwrap_or_default().to_owned())
    }
}
