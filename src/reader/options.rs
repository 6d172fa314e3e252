//! The choices that a caller has.

use std::num::NonZero;
use std::time::Duration;

use crate::input::PageSet;
use crate::puzzle::AnswerLine;
use crate::rules::Kind;
use crate::vision::lattice::Outline;

/// How to read and solve. Start from [`Options::default`] and change the fields that matter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Bounds the search for each puzzle: 10 seconds by default. With `None` the clock is never read.
    pub timeout: Option<Duration>,
    /// The kinds that a picture's puzzles are of. By default they are worked out from the marks.
    pub rules: Option<Vec<&'static Kind>>,
    /// Whether an unsure mark may be read another way when the first reading does not solve. On by default.
    pub repair: bool,
    /// If any are given, they replace each puzzle's own answer lines.
    pub answer_lines: Vec<AnswerLine>,
    /// Whether to keep a picture of what each stage saw, in [`ReadPage::stages`](crate::ReadPage::stages).
    pub debug: bool,
    /// The pages to read. By default, all.
    pub pages: Option<PageSet>,
    /// Read only this puzzle, counted from 1 in reading order over the pages that are read.
    pub puzzle: Option<NonZero<usize>>,
    /// Where the board is on each page that is read. By default boards are searched for.
    pub outline: Option<Outline>,
    /// Opens a locked PDF.
    pub password: Option<String>,
    /// How much of each solution reports and overlays give away. By default, all of it.
    pub reveal: Reveal,
    /// A clock with which to time each stage, for [`ReadPage::timings`](crate::ReadPage::timings).
    pub stage_clock: Option<fn() -> Duration>,
}

/// How much of a solution to give away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reveal {
    /// The solution and the answer key.
    #[default]
    Solution,
    /// Only which written digits are wrong.
    Mistakes,
    /// Which written digits are wrong, and [one more cell](crate::Hint).
    Hint,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            timeout: Some(Duration::from_secs(10)),
            rules: None,
            repair: true,
            answer_lines: Vec::new(),
            debug: false,
            pages: None,
            puzzle: None,
            outline: None,
            password: None,
            reveal: Reveal::Solution,
            stage_clock: None,
        }
    }
}
