//! Between transcripts and puzzles, where nothing has to be worked out.

use super::{Rulebook, Settings, confidence, entries, in_words, kinds, settle, verdict};
use crate::Error;
use crate::puzzle::report::{PuzzleReport, Status};
use crate::puzzle::transcript::Transcript;
use crate::puzzle::{Constraint, Doubt, DoubtCode, Puzzle};

/// The puzzle under the rules that its file declares. Every other figure stays a figure.
pub(crate) fn as_declared(Transcript { mut printed, declared, .. }: Transcript) -> Puzzle {
    let figures = std::mem::take(&mut printed.figures).into_iter().enumerate();
    printed.figures =
        figures.filter(|(place, _)| !declared.explained.contains(place)).map(|(_, figure)| figure).collect();
    printed.constraints = declared.constraints;
    printed
}

/// The transcript with the user's rules in place of the declared ones of the same name.
pub(crate) fn under_rulebook(mut transcript: Transcript, rulebook: &Rulebook) -> Result<Transcript, Error> {
    if !rulebook.own().is_empty() {
        let mut puzzle = as_declared(transcript.clone());
        rulebook.apply(&mut puzzle)?;
        transcript.declared.constraints = puzzle.constraints;
    }
    Ok(transcript)
}

/// The other way: a puzzle as its kinds would print it.
pub(crate) fn transcript_of(mut puzzle: Puzzle) -> Transcript {
    let (drawn, constraints) = (kinds::draw(&puzzle), std::mem::take(&mut puzzle.constraints));
    let mut transcript = Transcript { doubts: settle::open_doubts(&puzzle, None), ..Transcript::exact(puzzle) };
    transcript.add_explained(drawn);
    transcript.declared.constraints = constraints;
    transcript
}

/// The report that applies no rule and repairs nothing.
pub(crate) fn transcribed(transcript: &Transcript, settings: Settings<'_>) -> PuzzleReport {
    let Transcript { printed, declared, doubts, evidence, .. } = transcript;
    let mut report = PuzzleReport::new(printed.clone(), Status::Transcribed);
    verdict::choose_answer_lines(&mut report.puzzle, settings);
    report.rules_reason = "it was only transcribed".into();
    report.doubts.clone_from(doubts);
    if let Some(evidence) = evidence {
        let message = "no boxes show, so the usual ones were assumed";
        report.doubts.extend((!evidence.frame.is_printed).then(|| Doubt::new(DoubtCode::UnclearRegions, message)));
        confidence::weigh(&mut report, evidence, evidence.unchecked(&printed.figures));
        // No status is at stake, and whoever proofreads a transcript wants every close call.
        evidence.close_rivals(&printed.figures).for_each(|doubt| report.add_doubt(doubt));
        entries::check_as_read(&mut report, evidence);
    }
    let is_unmarked =
        |rule: &&Constraint| !rule.is_supported() || rule.cells(printed).is_empty() || rule.is_exhaustive();
    for rule in declared.constraints.iter().filter(is_unmarked) {
        report.add_doubt(Doubt::new(DoubtCode::RuleLeftOut, format!("no figure stands for {rule}")));
    }
    // What a file says only by its fields would be lost to a player, unless it is put in words.
    if printed.rules_text.is_none() && declared.constraints.iter().any(Constraint::is_supported) {
        report.puzzle.rules_text = Some(in_words(&as_declared(transcript.clone())));
    }
    report
}
