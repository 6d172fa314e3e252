//! Runs the stages that turn a page into puzzles.

use image::RgbImage;
use itertools::Itertools;

use super::booklet::{Grid, Position};
use super::examples::Examples;
use super::stopwatch::Stopwatch;
use super::turns::Turn;
use super::{Options, debug};
use crate::Error;
use crate::input::Page;
use crate::puzzle::Constraint;
use crate::puzzle::report::{Placement, PuzzleReport, Status};
use crate::puzzle::transcript::{Caption, Standing, Transcript};
use crate::rules::{self, wording};
use crate::vision::lattice::Findings;
use crate::vision::marks::Marked;
use crate::vision::text::{Carried, Reach, Search};
use crate::vision::{self, Sighting, Transcriber, Way, gaps};

/// What one page holds.
#[derive(Default)]
pub(super) struct PageReading {
    /// In reading order. The caller adds each puzzle's `page` and `source`.
    pub puzzles: Vec<(PuzzleReport, Placement)>,
    pub notes: Vec<Note>,
    /// What each stage saw, by name, if [`Options::debug`] asks for it.
    pub stages: Vec<(String, RgbImage)>,
}

pub(super) enum Note {
    Warning(String),
    /// It gets a warning if it contradicts an earlier one.
    Grid(Grid),
}

/// What the earlier pages of a file leave for the later ones.
#[derive(Default)]
pub(super) struct Earlier {
    pub text: Carried,
    pub examples: Examples,
}

/// `drawn` are the boards that the page's own drawing gives outright. `turn` is `None` if the file has no other page.
pub(super) fn read_page(
    transcriber: &Transcriber,
    page: &Page,
    drawn: Option<Vec<Marked>>,
    mut turn: Option<Turn<Earlier>>,
    options: &Options,
    watch: &mut Stopwatch,
) -> Result<PageReading, Error> {
    let (is_alone, mut nothing) = (turn.is_none(), Earlier::default());
    let (findings, mut marked) = match drawn {
        Some(marked) => (Findings::of(marked.iter().map(|own| own.board.clone()).collect()), marked),
        None => {
            let findings = watch.time("lattice", || transcriber.find_boards(&page.image, options.outline.as_ref()))?;
            let marked = watch.time("marks", || transcriber.read_marks(page, &findings.boards))?;
            (findings, marked)
        }
    };
    let stages = if options.debug { debug::pictures(&page.image, &findings, &marked) } else { Vec::new() };
    marked.retain(|marked| gaps::may_be_puzzle(&marked.drawing));
    let is_plain = is_alone && watch.time("rules", || is_plain_close_up(page, &marked, options))?;
    let is_title = |title: &str| is_known_title(title, options);
    let search = Search { reach: if is_plain { Reach::CloseUp } else { Reach::Page }, is_title: &is_title };
    let survey = watch.time("text", || transcriber.read_text(page, &mut marked, search, wording::names_a_kind))?;
    let earlier = turn.as_mut().map_or(&mut nothing, Turn::value);
    let mut captions = vision::captions(&survey, &marked, (!is_alone).then_some(&mut earlier.text));
    let supply = |caption: &mut Caption| options.instructions.as_ref()?.supply(caption);
    let supplied: Vec<_> = captions.of_boards.iter_mut().map(supply).collect();
    let may_lie_otherwise = options.repair && !options.transcribe && !is_plain;
    let mut sightings =
        watch.time("marks", || transcriber.transcribe(page, &marked, &captions.of_boards, may_lie_otherwise))?;
    earlier.examples.attach(&mut sightings, &captions.of_boards, supplied);
    drop(turn);
    let mut reading = watch.time("rules", || interpret_all(sightings, page.number, options))?;
    reading.notes.extend(captions.orphan_headings.iter().map(|heading| Note::Warning(gaps::without_grid(heading))));
    Ok(PageReading { stages, ..reading })
}

/// The titles with rules on a page of instructions. Its examples go into `earlier`, and nothing is solved.
pub(super) fn read_instructions(
    transcriber: &Transcriber,
    page: &Page,
    earlier: &mut Earlier,
) -> Result<Vec<Caption>, Error> {
    let mut marked = transcriber.read_marks(page, &transcriber.find_boards(&page.image, None)?.boards)?;
    marked.retain(|marked| gaps::may_be_puzzle(&marked.drawing));
    let search = Search { reach: Reach::Everywhere, is_title: &|_| true };
    let survey = transcriber.read_text(page, &mut marked, search, wording::names_a_kind)?;
    let captions = vision::captions(&survey, &marked, Some(&mut earlier.text));
    let sightings = transcriber.transcribe(page, &marked, &captions.of_boards, false)?;
    earlier.examples.note(&sightings, &captions.of_boards);
    // A board's caption may join a title above it with rules below.
    let of_boards = captions.of_boards.into_iter().filter(|caption| caption.title.is_some() && caption.rules.is_some());
    Ok(captions.with_rules.into_iter().chain(of_boards).unique_by(|caption| caption.group).collect())
}

fn is_known_title(title: &str, options: &Options) -> bool {
    options.instructions.as_ref().is_some_and(|instructions| instructions.section(title, false).is_some())
        || wording::names_a_kind(&Caption { title: Some(title.into()), is_exact: true, ..Caption::default() })
}

/// A classic that fills its picture and solves as it stands. Most text around it belongs to the newspaper, and reading
/// all of that would double the time.
fn is_plain_close_up(page: &Page, marked: &[Marked], options: &Options) -> Result<bool, Error> {
    let Some(only) = vision::close_up(page, marked).filter(|_| !options.transcribe) else { return Ok(false) };
    let transcripts = Transcript::all(&only.drawing, &Caption::default());
    transcripts.iter().try_fold(false, |is_plain, way| Ok(is_plain || rules::needs_no_text(way, options.settings())?))
}

fn interpret_all(sightings: Vec<Sighting>, page: usize, options: &Options) -> Result<PageReading, Error> {
    let mut reading = PageReading::default();
    let mut sightings = sightings.into_iter();
    while let Some(Sighting { ways, with_next, group, if_unread }) = sightings.next() {
        let mut found = interpret(ways, options)?;
        // A grid that does not solve alone may be one half of a pair whose boxes match.
        let is_open = |status| matches!(status, Status::Ambiguous | Status::Unsupported | Status::Contradictory);
        if found.as_ref().is_some_and(|(report, _)| is_open(report.status))
            && let Some(pair) = interpret(with_next, options)?.filter(|(report, _)| joins_its_grids(report))
        {
            found = Some(pair);
            sightings.next();
        }
        let position = Position { page, place: reading.puzzles.len() + 1 };
        let grid = found.as_ref().map(|(report, _)| Note::Grid(Grid::of(report, position, group)));
        reading.notes.extend(grid.or(if_unread.map(Note::Warning)));
        reading.puzzles.extend(found);
    }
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
