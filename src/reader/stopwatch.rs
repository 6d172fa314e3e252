//! Adds up the time that each stage takes, on a clock that the caller supplies.

use std::time::Duration;

pub(crate) struct Stopwatch {
    clock: Option<fn() -> Duration>,
    last: Duration,
    totals: Vec<(&'static str, Duration)>,
}

impl Stopwatch {
    /// Without a clock it measures nothing.
    pub fn start(clock: Option<fn() -> Duration>) -> Self {
        Self { clock, last: clock.map(|now| now()).unwrap_or_default(), totals: Vec::new() }
    }

    /// Counts the time since the last lap towards `stage`.
    pub fn lap(&mut self, stage: &'static str) {
        let Some(now) = self.clock.map(|now| now()) else { return };
        let spent = now.saturating_sub(std::mem::replace(&mut self.last, now));
        match self.totals.iter_mut().find(|(name, _)| *name == stage) {
            Some((_, total)) => *total += spent,
            None => self.totals.push((stage, spent)),
        }
    }

    pub fn totals(self) -> Vec<(&'static str, Duration)> {
        self.totals
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;

    #[test]
    fn laps_of_one_stage_add_up() {
        static TICKS: AtomicU64 = AtomicU64::new(0);
        let mut watch = Stopwatch::start(Some(|| Duration::from_secs(TICKS.fetch_add(1, Ordering::Relaxed).pow(2))));
        ["marks", "rules", "marks"].into_iter().for_each(|stage| watch.lap(stage));
        assert_eq!(watch.totals(), [("marks", Duration::from_secs(1 + 5)), ("rules", Duration::from_secs(3))]);
    }
}
