//! From a transcript to a puzzle: the kinds, the words that state them, and the interpreter. It sees no pixels.

mod confidence;
mod declared;
mod entries;
mod in_words;
mod interpret;
pub(crate) mod kinds;
mod rulebook;
mod settle;
mod verdict;
pub(crate) mod wording;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use web_time::Instant;

pub(crate) use self::declared::{as_declared, transcribed, transcript_of, under_rulebook};
pub(crate) use self::in_words::in_words;
pub(crate) use self::interpret::{interpret, needs_no_text};
pub use self::kinds::Kind;
pub use self::rulebook::Rulebook;
pub(crate) use self::settle::open_doubts;
pub(crate) use self::verdict::judge;
use crate::puzzle::AnswerLine;
use crate::solver::{Budget, Deadline};

/// What the user has chosen about rules and solving.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings<'a> {
    /// The kinds that a picture's puzzles are of. By default they are worked out.
    pub kinds: Option<&'a [&'static Kind]>,
    /// The kinds of the user's own rule files.
    pub own: &'a [&'static Kind],
    /// Whether an unsure mark may be read another way.
    pub repair: bool,
    pub timeout: Option<Duration>,
    /// Once it is set, every search ends as if its time were up.
    pub stop: Option<&'a Arc<AtomicBool>>,
    /// If any are given, they replace a puzzle's own.
    pub answer_lines: &'a [AnswerLine],
}

impl Settings<'_> {
    /// The budget of a search that starts now.
    pub fn budget(&self) -> Budget {
        let at = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Budget { deadline: Deadline { at, stop: self.stop.cloned() }, ..Budget::default() }
    }
}
