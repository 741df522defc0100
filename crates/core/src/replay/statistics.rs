//! The figures by which ranked players compare their games.

use std::time::Duration;

use super::recorded::Replay;
use crate::formats::recording::{Point, RankedLevel, Recording};
use crate::{Stats, Tile};

/// How much more the time weighs than the 3BV, in QG and STNB.
const TIME_EXPONENT: f64 = 1.7;

/// The counts of a replay. A ratio of them is `None` where it would divide by zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReplayStatistics {
    /// From the first step to the last move.
    pub time: Duration,
    /// The layout's [3BV](crate::Layout::bbbv).
    pub bbbv: u32,
    /// The part of it that was opened. An opening counts once all its zeros are open.
    pub bbbv_solved: u32,
    /// The layout's [openings](crate::Layout::openings).
    pub openings: u32,
    /// The layout's [islands](crate::Layout::islands).
    pub islands: u32,
    /// Left clicks, whether or not they did anything.
    pub left: u32,
    /// Right clicks, but for those that did nothing and went on to chord.
    pub right: u32,
    /// Chords on the board, whether or not they did anything.
    pub chord: u32,
    /// Steps on safe cells, chords that stepped on something, and the first flag on each mine.
    pub effective_clicks: u32,
    /// How far the pointer went over the board from the first step on, in pixels of 16 to a cell.
    pub path: f64,
    level: Option<RankedLevel>,
}

impl Replay {
    /// The statistics that the events give, whatever the file's header says.
    pub fn statistics(&self) -> ReplayStatistics {
        let (layout, clicks) = (self.layout(), self.course.clicks);
        let is_open = |cell| matches!(self.course.end.tile(cell), Some(Tile::Open(_)));
        let (whole, solved) = (layout.solved(|_| true), layout.solved(is_open));
        ReplayStatistics {
            time: self.course.time(),
            bbbv: whole.bbbv,
            bbbv_solved: solved.bbbv,
            openings: whole.openings,
            islands: whole.islands,
            left: clicks.left,
            right: clicks.right,
            chord: clicks.chord,
            effective_clicks: clicks.effective,
            path: self.path(),
            level: RankedLevel::of(layout),
        }
    }

    fn path(&self) -> f64 {
        let Some((first, _)) = self.course.first_step else {
            return 0.0;
        };
        let (size, square) = (self.layout().size(), self.recording.square);
        let points = self.recording.events[first..].iter().map(|event| event.at);
        let mut from = self.recording.events[first].at;
        let leg = |to: Point| {
            let (across, down) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
            from = to;
            (across * across + down * down).sqrt()
        };
        let pixels: f64 = points.filter(|at| at.is_on(size, square)).map(leg).sum();
        pixels * f64::from(Recording::USUAL_SQUARE) / f64::from(square)
    }
}

impl From<ReplayStatistics> for Stats {
    fn from(replay: ReplayStatistics) -> Self {
        Self {
            bbbv: replay.bbbv,
            bbbv_solved: replay.bbbv_solved,
            openings: replay.openings,
            clicks: replay.clicks().into(),
            undos: 0,
        }
    }
}

fn ratio(above: impl Into<f64>, below: impl Into<f64>) -> Option<f64> {
    let below = below.into();
    (below > 0.0).then(|| above.into() / below)
}

impl ReplayStatistics {
    /// Left clicks, right clicks and chords together.
    pub fn clicks(&self) -> u32 {
        self.left + self.right + self.chord
    }

    /// 3BV/s: the solved 3BV for each second.
    pub fn bbbv_per_second(&self) -> Option<f64> {
        Stats::from(*self).bbbv_per_second(self.time)
    }

    /// The index of efficiency: the solved 3BV for each click. Chords can take it above 1.
    pub fn ioe(&self) -> Option<f64> {
        Stats::from(*self).efficiency()
    }

    /// The share of the clicks that were effective.
    pub fn correctness(&self) -> Option<f64> {
        ratio(self.effective_clicks, self.clicks())
    }

    /// The solved 3BV for each effective click.
    pub fn throughput(&self) -> Option<f64> {
        ratio(self.bbbv_solved, self.effective_clicks)
    }

    /// The quality grade: the seconds to the power of 1.7, over the solved 3BV. Less is better.
    pub fn qg(&self) -> Option<f64> {
        ratio(
            self.time.as_secs_f64().powf(TIME_EXPONENT),
            self.bbbv_solved,
        )
    }

    /// STNB, as `ms_toollib` has it: a constant of the level over [QG](Self::qg), times the root of the
    /// share of the 3BV that was solved. Only the three ranked boards have one.
    pub fn stnb(&self) -> Option<f64> {
        let constant = match self.level? {
            RankedLevel::Beginner => 36,
            RankedLevel::Intermediate => 162,
            RankedLevel::Expert => 435,
        };
        Some(ratio(constant, self.qg()?)? * ratio(self.bbbv_solved, self.bbbv)?.sqrt())
    }

    /// RQP, as `ms_toollib` has it: the seconds squared, over the solved 3BV. Less is better.
    pub fn rqp(&self) -> Option<f64> {
        ratio(self.time.as_secs_f64().powi(2), self.bbbv_solved)
    }
}
