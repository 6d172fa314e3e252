//! Solves the puzzles of a text file.

use std::ops::{ControlFlow, Range};

use super::{Options, cautions, help, warn};
use crate::exchange::Puzzles;
use crate::puzzle::report::{PuzzleReport, Report};
use crate::puzzle::transcript::Transcript;
use crate::rules::{self, Kind};
use crate::{Error, parallel};

/// An easy puzzle takes less time than waking a thread does, so up to so many make one job.
const MOST_IN_A_JOB: usize = 64;
/// Each thread gets about so many jobs at least, which evens out hard puzzles, and may run as far ahead.
const JOBS_A_THREAD: usize = 64;

pub(super) fn solve_all(name: &str, puzzles: &Puzzles, options: &Options) -> Result<Report, Error> {
    let (count, threads) = (puzzles.count(), options.threads.get());
    let places = match options.puzzle.map(usize::from) {
        Some(number) if number > count => return Err(Error::NoSuchPuzzle { number, found: count }),
        Some(number) => number - 1..number,
        None => 0..count,
    };
    let solve = |place: usize| {
        options.check_stop()?;
        let transcript = rules::under_rulebook(puzzles.read(place, &options.rulebook)?, &options.rulebook)?;
        Ok(PuzzleReport { place: place + 1, ..read_transcript(&transcript, options)? })
    };
    let size = (count / threads / JOBS_A_THREAD).clamp(1, MOST_IN_A_JOB);
    let job = |first: usize| (first..places.end.min(first + size), 1.0 / JOBS_A_THREAD as f32);
    let work = |places: Range<usize>| places.map(solve).collect::<Vec<Result<_, Error>>>();
    let (mut report, mut first_error) = (Report { file: name.into(), ..Report::default() }, None);
    parallel::in_order(threads.min(places.len()), places.clone().step_by(size).map(job), work, |results| {
        for result in results {
            match result {
                Ok(solved) => add(&mut report, solved, options),
                Err(error) => {
                    warn(&mut report, None, [error.to_string()]);
                    first_error.get_or_insert(error);
                }
            }
        }
        if options.check_stop().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    options.check_stop()?;
    first_error.filter(|_| report.puzzles.is_empty()).map_or(Ok(report), Err)
}

/// The report for a puzzle that came as text.
pub(super) fn read_transcript(transcript: &Transcript, options: &Options) -> Result<PuzzleReport, Error> {
    if options.transcribe {
        transcript.printed.validate()?;
        return Ok(rules::transcribed(transcript, options.settings()));
    }
    let (_, mut report) = rules::interpret([transcript], options.settings())?.ok_or(Error::Empty)?;
    help::reveal(&mut report, options);
    Ok(report)
}

fn add(report: &mut Report, solved: PuzzleReport, options: &Options) {
    warn(report, None, cautions(&solved, options));
    if options.rules.as_deref().is_some_and(|rules| !options.transcribe && !is_of_kinds(&solved, rules)) {
        let (place, kinds) = (solved.place, solved.rule_names.join(", "));
        warn(report, None, [format!("puzzle {place} states its own rules ({kinds}), not those asked for")]);
    }
    report.puzzles.push(solved);
}

fn is_of_kinds(report: &PuzzleReport, kinds: &[&Kind]) -> bool {
    let mut asked = kinds.iter().map(|kind| kind.name());
    report.kinds.iter().all(|&name| asked.clone().any(|asked| asked == name))
        && asked.all(|name| report.kinds.contains(&name))
}
