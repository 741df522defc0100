//! Runs a match: from a plan, through workers that play boards, to a summary.

mod boards;
mod names;
mod plan;
mod schedule;
mod scorer;
mod seat;
mod worker;

use std::sync::Arc;
use std::time::Instant;

pub use boards::{Boards, Spool};
pub use plan::{Games, LogPlan, Plan};
use schedule::Schedule;
pub use scorer::MatchProgress;
use scorer::Scorer;
use seat::Seat;
use worker::{Briefing, Worker};

use super::log::{Entry, Header, Writer};
use super::platform::family_time;
use super::process::Supervisor;
use super::results::{BotResults, Cost, FigureStore, MatchResults};
use super::{ArenaError, Interrupt, Summary};

/// A match that is ready to run. No bot has been started, and no file changed.
pub struct Match {
    plan: Plan,
    boards: Boards,
    log: Option<Writer>,
    /// What the log says, if it is resumed.
    earlier: Option<Header>,
    bots: Vec<BotResults>,
    logged_figures: FigureStore,
}

impl Match {
    /// Checks `plan`, claims its log and reads what that holds.
    pub fn prepare(mut plan: Plan, mut boards: Boards) -> Result<Self, ArenaError> {
        // An exam grades every answer anyway.
        plan.review &= !matches!(boards, Boards::Problems(_));
        plan.check()?;
        if boards.count() == Some(0) {
            return Err(ArenaError::Request("there is nothing to play".to_owned()));
        }
        let log_plan = plan.log.as_ref().filter(|log| log.resume);
        let mut results =
            MatchResults::new((log_plan.is_some() && plan.review).then_some(plan.jobs))?;
        let mut first: Option<Header> = None;
        let log = plan.log.as_ref().map(|log| match log.resume {
            false => Writer::fresh(&log.path),
            true => Writer::resume(&log.path, |entry| {
                if let Entry::Header(header) = &entry {
                    let same = first
                        .get_or_insert_with(|| *header.clone())
                        .check_same_run(header);
                    same.map_err(|why| format!("a log of several runs cannot be resumed: {why}"))?;
                }
                results.enter(&entry)
            }),
        });
        let log = log.transpose()?;
        let (earlier, bots, logged_figures) =
            results.into_parts(log_plan.is_some_and(|log| log.redo_faults))?;
        boards.adopt_seed(earlier.as_ref().and_then(|header| header.seed));
        plan.check_seed(&boards)?;
        Ok(Self {
            plan,
            boards,
            log,
            earlier,
            bots,
            logged_figures,
        })
    }

    /// Plays the match, and shows `watch` its progress several times a second.
    ///
    /// Once play has begun there is a summary, along with the error that cut it short, if any.
    pub fn run(
        mut self,
        interrupt: &Interrupt,
        watch: impl FnMut(MatchProgress),
    ) -> Result<(Summary, Option<ArenaError>), ArenaError> {
        let (started, cpu_before) = (Instant::now(), family_time());
        let supervisor = Supervisor::new(interrupt);
        let mut first_seats = self.plan.seats(0, &supervisor);
        let own_names = first_seats
            .iter_mut()
            .map(Seat::introduce)
            .collect::<Result<_, _>>()?;
        let games = self.plan.games(&self.boards, self.earlier.as_ref())?;
        let header = self.plan.header(
            &self.boards,
            games,
            names::assign(&self.plan.bots, own_names),
        );
        self.begin_log(&header, interrupt)?;

        let (tallies, logged) = self
            .bots
            .into_iter()
            .map(|bot| (bot.tally, bot.tries))
            .unzip();
        let briefing = Arc::new(Briefing {
            names: header.bots.iter().map(|bot| bot.name.clone()).collect(),
            logged,
            redo_faults: self.plan.log.as_ref().is_some_and(|log| log.redo_faults),
            keep_moves: self.plan.log.as_ref().map(|log| log.keep_moves),
            keep_info: self.plan.log.as_ref().is_some_and(|log| log.keep_info),
            reviews: self.plan.review,
        });
        let jobs = self
            .plan
            .jobs
            .min(games.count.max(1).try_into().unwrap_or(usize::MAX));
        let other_seats = (1..jobs).map(|job| self.plan.seats(job, &supervisor));
        let seats = std::iter::once(first_seats).chain(other_seats);
        let workers = seats
            .map(|seats| Worker::new(seats, Arc::clone(&briefing)))
            .collect();

        let scorer = Scorer::new(
            header,
            games,
            tallies,
            self.logged_figures,
            self.plan.review,
            self.log,
        );
        let schedule = Schedule::new(self.boards, games, scorer, Arc::clone(&supervisor));
        Ok(schedule.run(workers, watch, |games| Cost {
            games,
            jobs,
            seconds: started.elapsed().as_secs_f64(),
            cpu_seconds: family_time().saturating_sub(cpu_before).as_secs_f64(),
        }))
    }

    /// Starts the log, or goes on with it if `header` is that of the same run.
    fn begin_log(&mut self, header: &Header, interrupt: &Interrupt) -> Result<(), ArenaError> {
        let Some(log) = &mut self.log else {
            return Ok(());
        };
        let Some(earlier) = &self.earlier else {
            return log.begin(Some(header), interrupt);
        };
        let refuse =
            |why| ArenaError::Request(format!("cannot resume {}: {why}", log.path().display()));
        earlier
            .check_same_run(header)
            .map_err(|why| refuse(demine_core::text::printable(why)))?;
        if header.games < earlier.games {
            let (was, is) = (earlier.games, header.games);
            return Err(refuse(format!(
                "games was {was}, and is {is}; a match can only grow"
            )));
        }
        log.begin(
            Some(header).filter(|header| header.games > earlier.games),
            interrupt,
        )
    }
}
