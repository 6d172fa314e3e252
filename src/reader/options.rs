//! The choices that a caller has.

use std::fmt;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Instructions;
use crate::Error;
use crate::input::PageSet;
use crate::input::geometry::Outline;
use crate::puzzle::AnswerLine;
use crate::rules::{Kind, Rulebook, Settings};

/// How to read and solve. Start from [`Options::default`] and change the fields that matter.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// Bounds the search for each puzzle: 10 seconds by default. With `None` the clock is never read.
    pub timeout: Option<Duration>,
    /// The kinds that a picture's puzzles are of. By default they are worked out from the marks.
    pub rules: Option<Vec<&'static Kind>>,
    /// The kinds that puzzles may name. By default, the built-in ones.
    pub rulebook: Rulebook,
    /// Supplies the rules, by title, of the puzzles in pictures and PDFs that are printed without them.
    pub instructions: Option<Instructions>,
    /// Whether an unsure mark may be read another way when the first reading does not solve. On by default.
    pub repair: bool,
    /// Whether only to write down what is printed: no rule is applied, nothing is repaired, and every mark is a figure.
    pub transcribe: bool,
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
    /// Another thread may set this when the result is no longer wanted. The work then soon ends, with [`Error::Stopped`].
    pub stop: Option<Arc<AtomicBool>>,
    /// How many bytes the system has to spare. A large picture that needs more is an error, and not the program's end.
    pub free_memory: Option<fn() -> u64>,
    /// How many threads may work on the pages or the puzzles of one file: 1 by default. The report is the same.
    pub threads: NonZero<usize>,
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
    /// The solution, and [every step](crate::Step) to it.
    Steps,
}

impl Options {
    /// A search that was cut short says nothing of its puzzle, so its result must not get out.
    pub(super) fn check_stop(&self) -> Result<(), Error> {
        if self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed)) { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(super) fn settings(&self) -> Settings<'_> {
        Settings {
            kinds: self.rules.as_deref(),
            own: self.rulebook.own(),
            repair: self.repair,
            timeout: self.timeout,
            stop: self.stop.as_ref(),
            answer_lines: &self.answer_lines,
        }
    }
}

/// Options end up in logs, so the password stays out.
impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            timeout,
            rules,
            rulebook,
            instructions,
            repair,
            transcribe,
            answer_lines,
            debug,
            pages,
            puzzle,
            outline,
            password,
            reveal,
            stage_clock,
            stop,
            free_memory,
            threads,
        } = self;
        f.debug_struct("Options")
            .field("timeout", timeout)
            .field("rules", rules)
            .field("rulebook", rulebook)
            .field("instructions", instructions)
            .field("repair", repair)
            .field("transcribe", transcribe)
            .field("answer_lines", answer_lines)
            .field("debug", debug)
            .field("pages", pages)
            .field("puzzle", puzzle)
            .field("outline", outline)
            .field("password", &password.as_ref().map(|_| "(hidden)"))
            .field("reveal", reveal)
            .field("stage_clock", stage_clock)
            .field("stop", stop)
            .field("free_memory", free_memory)
            .field("threads", threads)
            .finish()
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            timeout: Some(Duration::from_secs(10)),
            rules: None,
            rulebook: Rulebook::default(),
            instructions: None,
            repair: true,
            transcribe: false,
            answer_lines: Vec::new(),
            debug: false,
            pages: None,
            puzzle: None,
            outline: None,
            password: None,
            reveal: Reveal::Solution,
            stage_clock: None,
            stop: None,
            free_memory: None,
            threads: NonZero::<usize>::MIN,
        }
    }
}
