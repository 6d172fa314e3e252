//! Runs the stages that turn a page into puzzles.

use std::time::Duration;

use image::RgbImage;

use super::stopwatch::Stopwatch;
use super::{Options, booklet, debug};
use crate::Error;
use crate::input::Page;
use crate::puzzle::Constraint;
use crate::puzzle::report::{Placement, PuzzleReport, Status};
use crate::puzzle::transcript::{Caption, Standing, Transcript};
use crate::rules::{self, wording};
use crate::vision::marks::Marked;
use crate::vision::text::{Captions, Carried};
use crate::vision::{self, Sighting, Transcriber, Way, gaps};

/// What one page holds.
#[derive(Default)]
pub(super) struct PageReading {
    /// In reading order. The caller adds each puzzle's `page` and `source`.
    pub puzzles: Vec<(PuzzleReport, Placement)>,
    pub warnings: Vec<String>,
    /// What each stage saw, by name, if [`Options::debug`] asks for it.
    pub stages: Vec<(String, RgbImage)>,
    pub timings: Vec<(&'static str, Duration)>,
}

/// `carried` takes rules from one page of a file to the next, and is `None` if the file has no other page.
pub(super) fn read_page(
    transcriber: &Transcriber,
    page: &Page,
    carried: Option<&mut Carried>,
    options: &Options,
    watch: &mut Stopwatch,
) -> Result<PageReading, Error> {
    let findings = watch.time("lattice", || transcriber.find_boards(&page.image, options.outline.as_ref()))?;
    let mut marked = watch.time("marks", || transcriber.read_marks(&page.image, &findings.boards))?;
    let stages = if options.debug { debug::pictures(&page.image, &findings, &marked) } else { Vec::new() };
    marked.retain(|marked| gaps::may_be_puzzle(&marked.drawing));
    let is_plain = carried.is_none() && watch.time("rules", || is_plain_close_up(page, &marked, options))?;
    let captions = match is_plain {
        true => Captions::blank(marked.len()),
        false => watch.time("text", || transcriber.read_text(page, &mut marked, carried, wording::names_a_kind))?,
    };
    let may_lie_otherwise = options.repair && !options.transcribe && !is_plain;
    let sightings =
        watch.time("marks", || transcriber.transcribe(&page.image, &marked, &captions.of_boards, may_lie_otherwise))?;
    let mut reading = watch.time("rules", || interpret_all(sightings, options))?;
    reading.warnings.extend(captions.orphan_headings.iter().map(|heading| gaps::without_grid(heading)));
    Ok(PageReading { stages, ..reading })
}

/// A classic that fills its picture and solves as it stands. What text there is belongs to the newspaper around it,
/// and reading that would double the time.
fn is_plain_close_up(page: &Page, marked: &[Marked], options: &Options) -> Result<bool, Error> {
    let Some(only) = vision::close_up(page, marked).filter(|_| !options.transcribe) else { return Ok(false) };
    let transcripts = Transcript::all(&only.drawing, &Caption::default());
    transcripts.iter().try_fold(false, |is_plain, way| Ok(is_plain || rules::needs_no_text(way, options.settings())?))
}

fn interpret_all(sightings: Vec<Sighting>, options: &Options) -> Result<PageReading, Error> {
    let (mut reading, mut groups) = (PageReading::default(), Vec::new());
    let mut sightings = sightings.into_iter();
    while let Some(Sighting { ways, with_next, group, if_unread }) = sightings.next() {
        let mut found = interpret(ways, options)?;
        // A grid with many solutions may be one half of a pair whose boxes match.
        if found.as_ref().is_some_and(|(report, _)| matches!(report.status, Status::Ambiguous | Status::Unsupported))
            && let Some(pair) = interpret(with_next, options)?.filter(|(report, _)| joins_its_grids(report))
        {
            found = Some(pair);
            sightings.next();
        }
        groups.extend(found.as_ref().map(|_| group));
        reading.warnings.extend(if_unread.filter(|_| found.is_none()));
        reading.puzzles.extend(found);
    }
    reading.warnings.extend(booklet::misprinted_solutions(&reading.puzzles, &groups));
    Ok(reading)
}

fn interpret(mut ways: Vec<Way>, options: &Options) -> Result<Option<(PuzzleReport, Placement)>, Error> {
    let transcripts = ways.iter().map(|way| &way.transcript);
    let chosen = if options.transcribe {
        let is_plain = |(_, way): &(_, &Transcript)| way.standing == Standing::Plain && way.printed.validate().is_ok();
        transcripts.enumerate().find(is_plain).map(|(place, way)| (place, rules::transcribed(way, options.settings())))
    } else {
        rules::interpret(transcripts, options.settings())?
    };
    Ok(chosen.map(|(place, report)| {
        let Way { corners, placement, .. } = ways.swap_remove(place);
        (PuzzleReport { corners: Some(corners), ..report }, placement)
    }))
}

fn joins_its_grids(report: &PuzzleReport) -> bool {
    let is_link = |rule: &Constraint| matches!(rule, Constraint::MatchingBoxes { .. });
    report.solution.is_some() && report.puzzle.constraints.iter().any(is_link)
}
