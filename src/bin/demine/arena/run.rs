//! `demine arena`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use demine::{Preset, Rules};
use demine_arena::{
    ArenaError, Boards, Games, Interrupt, KeepMoves, LogPlan, Match, Plan, Shard, Spool, Sprt,
};

use super::ending::{exit_soon_after_a_signal, exit_status, print_summary};
use super::entrants::Entrants;
use super::flags::{ProgramFlags, game_number};
use super::progress::ProgressDisplay;
use crate::boards::boards_to_play;
use crate::game_flags::{GameFlags, choice_of};
use crate::jobs::JobsFlag;
use crate::messages::complain;
use crate::problems::each_problem;

const EXAMPLES: &str = "\
Here the rules are classic and the size is expert, unless others are named.

Examples:
  demine arena --bot builtin --games 1000
  demine arena --bot ./new --name new --bot ./old --name old --sprt --review --log match.jsonl
  demine arena --bot 'python3 bot.py' --preset beginner --seed 7 --game 731 --trace
  demine arena --bot ./new --bot builtin --problems exam.txt
  demine arena --bot ./agent --log match.jsonl --resume --redo-faults";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ArenaArgs {
    #[command(flatten)]
    entrants: Entrants,

    /// Set the problems of this file in place of games, and score each answer by its cost
    #[arg(long, value_name = "FILE")]
    problems: Option<PathBuf>,

    /// The number of boards [default: 1000; with --sprt 1000000; with --board all; with --resume the log's]
    #[arg(long, value_name = "N", value_parser = game_number())]
    games: Option<u64>,

    /// Play only board number K, counted from 1
    #[arg(long, value_name = "K", value_parser = game_number(), conflicts_with_all = ["shard", "sprt"])]
    game: Option<u64>,

    /// Play only every Nth board, starting with board K
    #[arg(long, value_name = "K/N", conflicts_with = "sprt")]
    shard: Option<Shard>,

    /// Stop once one of two bots is better, or neither leads by this many percentage points
    #[arg(long, value_name = "POINTS", num_args = 0..=1, default_missing_value = "1", value_parser = margin)]
    sprt: Option<Sprt>,

    /// Review every game: count steps and losses by verdict, and take the luck out of the win rates and of --sprt
    #[arg(long)]
    review: bool,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    programs: ProgramFlags,

    /// Write every game to this new file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    /// Go on with the log if it exists, playing only the games that it lacks
    #[arg(long, requires = "log")]
    resume: bool,

    /// With --resume, play again the games that ended in a timeout, a crash or an illegal answer
    #[arg(long, requires = "resume")]
    redo_faults: bool,

    /// Which games' moves the log keeps for a replay
    #[arg(
        long,
        value_name = "WHICH",
        default_value = "all",
value_parser = choice_of(&[("all", KeepMoves::All), ("lost", KeepMoves::Lost), ("none", KeepMoves::None)]),
        requires = "log"
    )]
    keep_moves: KeepMoves,

    /// Keep the bots' info lines in the log, the last 128 KiB of each game, for replay to show
    #[arg(long, requires = "log")]
    keep_info: bool,

    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game_flags: GameFlags,
}

fn margin(text: &str) -> Result<Sprt, String> {
    text.parse::<f64>()
        .map_err(|error| error.to_string())?
        .try_into()
}

impl ArenaArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (json, has_bar) = (self.json, !self.programs.trace);
        let boards = match &self.problems {
            Some(path) => {
                ensure!(
                    self.game_flags == GameFlags::default(),
                    "--problems gives the positions, so it takes no game flags"
                );
                Boards::Problems(Spool::of_problems(each_problem(path)?)?)
            }
            None => boards(self.game_flags.clone())?,
        };
        let prepared = Match::prepare(self.plan(), boards)?;
        let interrupt = Interrupt::catch()?;
        let mut display =
            ProgressDisplay::new(has_bar, &interrupt).context("cannot start a thread")?;
        let ran = prepared.run(&interrupt, move |progress| display.show(progress));
        exit_soon_after_a_signal(&interrupt);
        let (summary, error) = match (ran, exit_status(&interrupt)) {
            (Err(_), Some(status)) => return Ok(status),
            (ran, _) => ran?,
        };
        let printed = print_summary(&summary, json);
        match error {
            Some(loss @ ArenaError::LogAbandoned(_)) => complain(loss),
            Some(error) => return Err(error.into()),
            None => printed?,
        }
        Ok(exit_status(&interrupt).unwrap_or_default())
    }

    fn plan(self) -> Plan {
        let ProgramFlags {
            movetime,
            retries,
            startup,
            trace,
        } = self.programs;
        let whole_match = Games::Match(self.games, self.shard.unwrap_or(Shard::WHOLE));
        Plan {
            bots: self.entrants.0,
            games: self.game.map_or(whole_match, Games::Only),
            jobs: self.jobs.threads().get(),
            movetime,
            retries,
            startup,
            sprt: self.sprt,
            review: self.review,
            log: self.log.map(|path| LogPlan {
                path,
                resume: self.resume,
                redo_faults: self.redo_faults,
                keep_moves: self.keep_moves,
                keep_info: self.keep_info,
            }),
            trace,
        }
    }
}

fn boards(mut flags: GameFlags) -> anyhow::Result<Boards> {
    let rules = *flags.rules.get_or_insert(Rules::Classic);
    if let Some(path) = &flags.board {
        let spool = Spool::new(boards_to_play(path, &flags)?)?;
        return Ok(Boards::Listed(spool, rules));
    }
    if flags.rows.is_none() && flags.cols.is_none() {
        flags.preset.get_or_insert(Preset::Expert);
    }
    let (settings, seed) = (flags.settings()?, flags.seed()?);
    Ok(Boards::Dealt {
        settings,
        seed,
        is_drawn: flags.seed.is_none(),
        start: flags.start,
    })
}
