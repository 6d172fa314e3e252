//! Adds up the time that each stage takes, on a clock that the caller supplies.

use std::time::Duration;

pub(crate) struct Stopwatch {
    clock: Option<fn() -> Duration>,
    totals: Vec<(&'static str, Duration)>,
}

impl Stopwatch {
    /// Without a clock it measures nothing.
    pub fn start(clock: Option<fn() -> Duration>) -> Self {
        Self { clock, totals: Vec::new() }
    }

    /// Runs `work`, and counts its time towards `stage`.
    pub fn time<T>(&mut self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        let Some(clock) = self.clock else { return work() };
        let (start, result) = (clock(), work());
        let spent = clock().saturating_sub(start);
        match self.totals.iter_mut().find(|(name, _)| *name == stage) {
            Some((_, total)) => *total += spent,
            None => self.totals.push((stage, spent)),
        }
        result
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
    fn times_of_one_stage_add_up() {
        static TICKS: AtomicU64 = AtomicU64::new(0);
        let mut watch = Stopwatch::start(Some(|| Duration::from_secs(TICKS.fetch_add(1, Ordering::Relaxed).pow(2))));
        ["marks", "rules", "marks"].into_iter().for_each(|stage| watch.time(stage, || ()));
        assert_eq!(watch.totals(), [("marks", Duration::from_secs(1 + 9)), ("rules", Duration::from_secs(5))]);
    }
}
