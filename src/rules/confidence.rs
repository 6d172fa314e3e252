//! The probability that a picture's puzzle is exactly what is printed, which parts `solved` from `doubtful`.
//!
//! Each cause of suspicion is one independent chance of a misreading. `models/calibrate.py` fits how large it is.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use crate::puzzle::report::{PuzzleReport, Status};
use crate::puzzle::transcript::{Cause, Evidence, Suspicion, pooled, probability};
use crate::puzzle::{Doubt, DoubtCode};

#[derive(Deserialize)]
struct Calibration {
    trusted_from: f32,
    /// The log odds of a misreading at a strength of 0, and what each unit of strength adds.
    causes: BTreeMap<Cause, [f32; 2]>,
}

static CALIBRATION: LazyLock<Calibration> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../models/confidence.json")).expect("a test reads the calibration")
});

fn risk(cause: Cause, strength: f32) -> f32 {
    let [base, slope] = CALIBRATION.causes[&cause];
    probability(base + slope * strength)
}

/// Gives the report its confidence, from the doubts that it has, from `suspicions` and from those that the picture
/// itself raises. The suspicions that count become doubts.
pub(super) fn weigh(report: &mut PuzzleReport, evidence: &Evidence, mut suspicions: Vec<Suspicion>) {
    let haze = evidence.haze();
    let certain = certain_causes(report).map(|cause| (cause, haze.strength)).collect_vec();
    suspicions.extend(evidence.suspects());
    let by_cause = suspicions.iter().chain([&haze]).map(|own| (own.cause, own.strength)).into_group_map();
    let graded = by_cause.into_iter().map(|(cause, strengths)| (cause, pooled(strengths.into_iter())));
    report.signs = graded.chain(certain).collect();
    let confidence = report.signs.iter().map(|(&cause, &strength)| 1.0 - risk(cause, strength)).product();
    report.confidence = Some(confidence);

    let risk_of = |own: &Suspicion| risk(own.cause, own.strength);
    let mut least = 1.0 - CALIBRATION.trusted_from;
    let is_unexplained =
        |report: &PuzzleReport| report.status == Status::Solved && confidence < CALIBRATION.trusted_from;
    // Small risks may add up to too much, and the largest of them then have to explain that.
    if is_unexplained(report) {
        least = least.min(suspicions.iter().chain([&haze]).map(risk_of).fold(0.0, f32::max) / 2.0);
    }
    suspicions.into_iter().filter(|own| risk_of(own) >= least).for_each(|own| add_or_widen(report, own.doubt));
    // No one correction settles this doubt, so it is the last to be told.
    if is_unexplained(report) {
        report.add_doubt(haze.doubt);
    }
}

fn certain_causes(report: &PuzzleReport) -> impl Iterator<Item = Cause> {
    let of_status = match report.status {
        Status::Ambiguous | Status::Contradictory | Status::Timeout => Some(Cause::Unsolved),
        Status::Unsupported => Some(Cause::Unsupported),
        _ => None,
    };
    let of_doubts = report.doubts.iter().filter_map(|doubt| match doubt.code {
        DoubtCode::HiddenCells => Some(Cause::Hidden),
        DoubtCode::RulesDiffer | DoubtCode::OtherRulesFit => Some(Cause::Words),
        // The status says as much.
        DoubtCode::UnexplainedFigure | DoubtCode::UnknownRule | DoubtCode::RuleWouldFit => None,
        _ => Some(Cause::Finding),
    });
    of_status.into_iter().chain(of_doubts)
}

/// A thumb over six cells is one doubt.
fn add_or_widen(report: &mut PuzzleReport, doubt: Doubt) {
    let is_alike = |own: &&mut Doubt| own.message == doubt.message && own.alternatives.is_empty();
    match report.doubts.iter_mut().find(is_alike) {
        Some(own) => own.cells = own.cells.iter().chain(&doubt.cells).copied().sorted().dedup().collect(),
        None => report.add_doubt(doubt),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_certain_cause_alone_costs_the_trust() {
        for cause in [Cause::Hidden, Cause::Words, Cause::Finding, Cause::Unsolved, Cause::Unsupported] {
            assert!(1.0 - risk(cause, 0.0) < CALIBRATION.trusted_from, "{cause:?}");
        }
    }

    #[test]
    fn every_cause_is_fitted_and_no_risk_falls_with_its_strength() {
        assert_eq!(CALIBRATION.causes.len(), Cause::Unsupported as usize + 1);
        assert!(CALIBRATION.causes.values().all(|&[_, slope]| slope >= 0.0));
    }
}
