//! When a search has to give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use web_time::Instant;

/// The default never comes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deadline {
    pub at: Option<Instant>,
    /// Another thread brings the deadline forward by setting it.
    pub stop: Option<Arc<AtomicBool>>,
}

impl Deadline {
    #[inline]
    pub fn is_past(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.at.is_some_and(|at| Instant::now() >= at)
    }
}
