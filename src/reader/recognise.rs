//! Runs the stages that turn a page into puzzles.

use std::time::Duration;

use image::RgbImage;

use super::{booklet, stages};
use crate::draw::overlay::Placement;
use crate::input::Page;
use crate::puzzle::Layout;
use crate::puzzle::report::{PuzzleReport, Status};
use crate::puzzle::transcript::{Caption, Drawing, Frame, Mark, Site, Spot, answer_lines};
use crate::reader::Options;
use crate::reader::stopwatch::Stopwatch;
use crate::rules::interpret::Guide;
use crate::rules::{interpret, wording};
use crate::vision::gaps;
use crate::vision::lattice::{Board, Finder};
use crate::vision::marks::{MarkReader, Marked};
use crate::vision::text::{Carried, Survey, TextReader};
use crate::{Error, Limit};

/// A crossnumber has at least so many shaded cells and at most so many givens. Only then is a word list looked for.
const CROSSNUMBER_SHADING: usize = 12;
const CROSSNUMBER_GIVENS: usize = 12;
/// A board that spans this share of its picture leaves no room for another puzzle.
const CLOSE_UP: f32 = 0.45;
/// A heading with its rules takes at least so many cells above its board.
const HEADROOM: f32 = 3.0;

/// Holds the models, each loaded when it is first needed.
#[derive(Default)]
pub(crate) struct Recogniser {
    finder: Finder,
    marks: MarkReader,
    text: TextReader,
}

/// What one page holds.
#[derive(Default)]
pub(crate) struct PageReading {
    /// In reading order. The reader adds each puzzle's `page` and `source`.
    pub puzzles: Vec<(PuzzleReport, Placement)>,
    pub warnings: Vec<String>,
    /// What each stage saw, by name, if [`Options::debug`] asks for it.
    pub stages: Vec<(String, RgbImage)>,
    pub timings: Vec<(&'static str, Duration)>,
}

impl Recogniser {
    /// `carried` takes rules from one page of a file to the next.
    pub fn read(
        &self,
        page: &Page,
        options: &Options,
        carried: &mut Carried,
        watch: &mut Stopwatch,
    ) -> Result<PageReading, Error> {
        let findings = match &options.outline {
            Some(outline) => outline.findings(&page.image)?,
            None => self.finder.find(&page.image)?,
        };
        watch.lap("lattice");
        Limit::Grids.check(findings.boards.len() as u64)?;
        let mut reading = PageReading::default();
        let has_square = findings.boards.iter().any(|board| board.rows == board.cols);
        let read = |board: &Board| {
            // What shows of a neighbour is only warned of, so its extent and its way up are not worth settling.
            if has_square && gaps::is_scrap(board, &page.image) {
                self.marks.read_as_given(&page.image, board.clone())
            } else {
                self.marks.read(&page.image, board)
            }
        };
        let mut marked = findings.boards.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        if options.debug {
            reading.stages = stages::all(&page.image, &findings, &marked);
        }
        marked.retain(|marked| gaps::may_be_puzzle(&marked.drawing));
        watch.lap("marks");
        let (scraps, whole): (Vec<_>, Vec<_>) =
            marked.iter().partition(|marked| gaps::is_scrap(&marked.board, &page.image));
        if let [only] = whole[..]
            && carried.is_lone_page
            && let Some(found) = plain_close_up(page, only, options)
        {
            watch.lap("rules");
            reading.puzzles.push(found);
            reading.warnings.extend(scraps.into_iter().filter_map(|scrap| gaps::why_not_read(scrap, &page.image)));
            return Ok(reading);
        }
        watch.lap("rules");
        let captions = self.survey(page, &mut marked)?.captions(carried);
        let mut groups = Vec::new();
        let mut rest = marked.into_iter().zip(&captions.of_boards).peekable();
        while let Some((mut marked, caption)) = rest.next() {
            self.add_words(page, &mut marked)?;
            watch.lap("text");
            let mut found = puzzle_on(&[&marked], caption, options);
            watch.lap("rules");
            let has_solution = |found: &(PuzzleReport, Placement)| found.0.solution.is_some();
            if !found.as_ref().is_some_and(has_solution) && options.repair {
                let others = self.marks.other_placements(&page.image, &marked)?;
                watch.lap("marks");
                found = others
                    .iter()
                    .filter_map(|other| puzzle_on(&[other], caption, options))
                    .find(has_solution)
                    .or(found);
            }
            let is_open = found.as_ref().is_some_and(|(report, _)| report.status == Status::Ambiguous);
            let together = rest.peek().filter(|(next, _)| is_open && marked.board.stands_left_of(&next.board));
            let joint = together.and_then(|(next, _)| puzzle_on(&[&marked, next], caption, options));
            if let Some(joint) =
                joint.filter(|(report, _)| report.kinds.contains(&"triple_double") && report.solution.is_some())
            {
                found = Some(joint);
                rest.next();
            }
            watch.lap("rules");
            match found {
                Some(found) => {
                    reading.puzzles.push(found);
                    groups.push(caption.group);
                }
                None => reading.warnings.extend(gaps::why_not_read(&marked, &page.image)),
            }
        }
        watch.lap("text");
        reading.warnings.extend(booklet::misprinted_solutions(&reading.puzzles, &groups));
        reading.warnings.extend(captions.orphan_headings.iter().map(|heading| gaps::without_grid(heading)));
        Ok(reading)
    }

    /// A board with few digits may not show which way is up, and a kropki solves every way. The text on its page
    /// reads only one way, so such a board is turned to match it.
    fn survey(&self, page: &Page, marked: &mut [Marked]) -> Result<Survey, Error> {
        let names_a_kind = |survey: &Survey| {
            let mut briefs = survey.captions(&mut Carried::default()).of_boards.into_iter().map(|c| wording::brief(&c));
            briefs.any(|brief| !brief.kinds.is_empty() || !brief.title_kinds.is_empty())
        };
        let boards: Vec<Board> = marked.iter().map(|marked| marked.board.clone()).collect();
        let survey = self.text.survey(page, &boards)?;
        let [only] = marked else { return Ok(survey) };
        if only.is_oriented || only.board.is_hex || !page.text.is_empty() || names_a_kind(&survey) {
            return Ok(survey);
        }
        for turn in 1..8 {
            let board = only.board.unturned(turn);
            let turned = self.text.survey(page, std::slice::from_ref(&board))?;
            if names_a_kind(&turned) {
                *only = self.marks.read_as_given(&page.image, board)?;
                return Ok(turned);
            }
        }
        Ok(survey)
    }

    fn add_words(&self, page: &Page, Marked { board, drawing, .. }: &mut Marked) -> Result<(), Error> {
        let count = |test: fn(&Site) -> bool| drawing.marks.keys().filter(|site| test(site)).count();
        if count(|site| matches!(site, Site::Shade(_))) >= CROSSNUMBER_SHADING
            && count(|site| matches!(site, Site::Digit(_))) <= CROSSNUMBER_GIVENS
        {
            drawing.add_words(self.text.words(page, board)?);
        }
        Ok(())
    }
}

/// A classic that fills its picture and solves as it stands. What text there is belongs to the newspaper around it,
/// and reading that would double the time.
fn plain_close_up(page: &Page, marked: &Marked, options: &Options) -> Option<(PuzzleReport, Placement)> {
    let Marked { board, drawing, is_oriented, .. } = marked;
    let share = board.cell_size() * board.rows as f32 / page.image.width().max(page.image.height()) as f32;
    let is_plain = |site: &Site| matches!(site, Site::Digit(_) | Site::Shade(_) | Site::Contrast(_));
    let above = board.point(board.cols as f32 / 2.0, -HEADROOM);
    let has_headroom =
        (0.0..page.image.width() as f32).contains(&above.x) && (0.0..page.image.height() as f32).contains(&above.y);
    if share < CLOSE_UP || has_headroom || !is_oriented || !page.text.is_empty() || !drawing.marks.keys().all(is_plain)
    {
        return None;
    }
    puzzle_on(&[marked], &Caption::default(), options)
        .filter(|(report, _)| report.status == Status::Solved && report.kinds == ["classic"])
}

/// The puzzle on one board, or on two that stand side by side.
fn puzzle_on(parts: &[&Marked], caption: &Caption, options: &Options) -> Option<(PuzzleReport, Placement)> {
    let (first, last) = (parts.first()?, parts.last()?);
    let joined = (parts.len() > 1).then(|| first.drawing.beside(&last.drawing));
    let drawing = joined.as_ref().unwrap_or(&first.drawing);
    let guide = Guide::new(options, wording::brief(caption), caption.is_exact);
    let (lines, line_doubts) = answer_lines(&first.drawing);
    let mut best: Option<(PuzzleReport, Frame)> = None;
    for mut frame in Frame::all(drawing) {
        if frame.puzzle.layout == Layout::Square && frame.puzzle.grids.len() == 1 {
            frame.puzzle.answer_lines.clone_from(&lines);
        }
        // Digits in colour are a player's if the others make a puzzle by themselves; some papers print givens in two inks.
        let typed = drawing.with_typed_entries().and_then(|typed| interpret::decide(&typed, &frame, &guide, options));
        let report = typed.filter(|report| report.status == Status::Solved && report.corrections.is_empty());
        let report = report.or_else(|| interpret::decide(drawing, &frame, &guide, options));
        // Boxes that do not show make a table of the grid, unless it solves as a sudoku much as it was read.
        let report =
            report.filter(|report| frame.is_printed || (report.solution.is_some() && report.corrections.len() < 2));
        match report {
            Some(report) if report.solution.is_some() => {
                best = Some((report, frame));
                break;
            }
            unsolved => best = best.or(unsolved.map(|report| (report, frame))),
        }
    }
    let (mut report, frame) = best?;
    if !frame.puzzle.answer_lines.is_empty() && options.answer_lines.is_empty() {
        line_doubts.into_iter().for_each(|doubt| report.add_doubt(doubt));
    }
    let ([top_left, .., bottom_left], [_, top_right, bottom_right, _]) =
        (first.board.outline().to_arrays(), last.board.outline().to_arrays());
    report.corners = Some([top_left, top_right, bottom_right, bottom_left]);
    report.puzzle.title.clone_from(&caption.title);
    report.puzzle.rules_text.clone_from(&caption.rules);
    report.puzzle.points = caption.points.map(Into::into);
    Some((report, placement(parts, drawing, &frame)))
}

fn placement(parts: &[&Marked], drawing: &Drawing, frame: &Frame) -> Placement {
    let mut cells = Vec::new();
    for (shift, part) in (0..).step_by(parts[0].board.cols + 1).zip(parts) {
        let place = |spot| {
            Some((frame.cell(drawing, Spot::step(spot, 0, shift))?, part.board.cell(spot.row, spot.col).to_arrays()))
        };
        cells.extend(part.drawing.spots().filter_map(place));
    }
    let is_small_clue = |(site, mark): (&Site, &Mark)| {
        matches!((site, mark), (Site::Sum(_) | Site::Edge(_) | Site::Corner(_), Mark::Text(_)))
    };
    // Digits of two sizes would look like two meanings, so one small clue makes all of them smaller.
    let crowded = if drawing.marks.iter().any(is_small_clue) {
        cells.iter().map(|(cell, _)| *cell).collect()
    } else {
        Vec::new()
    };
    Placement { cells, crowded }
}
