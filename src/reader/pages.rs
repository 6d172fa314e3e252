//! Reads the pages of a picture or a PDF, in order.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::instructions::Section;
use super::stages::{self, Earlier, PageReading};
use super::stopwatch::Stopwatch;
use super::{Options, ReadPage, cautions, help, warn};
use crate::Error;
use crate::draw::overlay;
use crate::input::geometry::Outline;
use crate::input::{Page, Pages};
use crate::puzzle::report::{Placement, PuzzleReport, Report};
use crate::puzzle::{Puzzle, source};
pub(super) use crate::vision::Transcriber;
use crate::vision::gaps::{advice, without_grid};

/// One pass through a file, from earlier pages to later ones.
pub(super) struct Pass<'a> {
    transcriber: &'a Transcriber,
    pages: Pages<'a>,
    earlier: Earlier,
    options: &'a Options,
    each_page: &'a mut dyn FnMut(ReadPage<'_>),
    puzzles_seen: usize,
}

impl<'a> Pass<'a> {
    pub fn new(
        transcriber: &'a Transcriber,
        mut pages: Pages<'a>,
        options: &'a Options,
        each_page: &'a mut dyn FnMut(ReadPage<'_>),
    ) -> Self {
        pages.room.free_memory = options.free_memory;
        Self { transcriber, pages, options, each_page, puzzles_seen: 0, earlier: Earlier::default() }
    }

    /// Reads the pages and puzzles that the options choose.
    pub fn read(mut self, name: &str) -> Result<Report, Error> {
        let mut report = Report { file: name.into(), ..Report::default() };
        warn(&mut report, None, self.pages.take_warnings());
        let (count, chosen) = (self.pages.count(), self.options.pages.as_ref());
        let numbers: Vec<_> = (1..=count).filter(|&page| chosen.is_none_or(|chosen| chosen.contains(page))).collect();
        if let Some(missing) = chosen.and_then(|chosen| chosen.first_missing(count)).map(Error::NoSuchPage) {
            if numbers.is_empty() {
                return Err(missing);
            }
            warn(&mut report, None, [missing.to_string()]);
        }
        let mut errors = Vec::new();
        for &number in &numbers {
            let read = self.read_page(number, &mut report);
            self.options.check_stop()?;
            if let Err(error) = read {
                warn(&mut report, Some(number), [error.to_string()]);
                errors.push(error);
            }
            if self.options.puzzle.is_some() && !report.puzzles.is_empty() {
                break;
            }
        }
        if self.options.puzzle.is_none() && numbers.last() == Some(&count) {
            warn(&mut report, Some(count), self.earlier.text.last_orphan().map(|heading| without_grid(&heading)));
        }
        let all_failed = errors.len() == numbers.len();
        match (errors.into_iter().next().filter(|_| all_failed), self.options.puzzle) {
            (Some(error), _) => Err(error),
            (None, Some(wanted)) if report.puzzles.is_empty() => {
                Err(Error::NoSuchPuzzle { number: wanted.get(), found: self.puzzles_seen })
            }
            (None, _) => Ok(Report { advice: report.advice.filter(|_| report.puzzles.is_empty()), ..report }),
        }
    }

    /// Each title of the file that has rules, with its solved example.
    pub fn sections(mut self) -> Result<Vec<Section>, Error> {
        let mut captions = Vec::new();
        for number in 1..=self.pages.count() {
            let page = self.pages.page(number)?;
            if !page.is_blank() {
                captions.extend(stages::read_instructions(self.transcriber, &page, &mut self.earlier)?);
            }
        }
        Ok(captions
            .into_iter()
            .map(|caption| Section { example: self.earlier.examples.of(&caption), caption })
            .collect())
    }

    /// Shows the pages that hold `corrected` puzzles, with those in place of what is read there.
    pub fn locate(mut self, corrected: &[PuzzleReport]) -> Result<(), Error> {
        for (number, corrected) in by_page(corrected) {
            let (page, mut reading) = self.recognise(number)?;
            for report in corrected {
                let found = reading.puzzles.iter_mut().find(|(found, _)| is_same_board(found, &report.puzzle));
                let (found, _) = found.ok_or(Error::GridNotFound)?;
                *found = PuzzleReport { corners: found.corners, ..report.clone() };
            }
            self.show(page, &mut reading);
        }
        Ok(())
    }

    /// Shows the pages that hold these `puzzles`, with no others.
    pub fn place(mut self, puzzles: &[PuzzleReport]) -> Result<(), Error> {
        for (number, puzzles) in by_page(puzzles) {
            let (page, mut reading) = self.recognise(number)?;
            let found = std::mem::take(&mut reading.puzzles);
            for report in puzzles {
                let is_it = |(found, _): &(PuzzleReport, _)| is_same_board(found, &report.puzzle);
                let near = found.iter().find(|found| is_it(found)).cloned();
                // Corners are recorded in whole pixels. Any that lie further off were placed by hand.
                let is_as_found = near.as_ref().is_some_and(|(near, _)| is_within(near, &report.puzzle, 1.0));
                let by_hand = if is_as_found { None } else { self.within_corners(&page, &report.puzzle)?.find(is_it) };
                let (board, placement) = by_hand.or(near).ok_or(Error::GridNotFound)?;
                reading.puzzles.push((PuzzleReport { corners: board.corners, ..report.clone() }, placement));
            }
            self.show(page, &mut reading);
        }
        Ok(())
    }

    /// What a page holds between the corners of a puzzle's `source`.
    fn within_corners(
        &self,
        page: &Page,
        puzzle: &Puzzle,
    ) -> Result<impl Iterator<Item = (PuzzleReport, Placement)>, Error> {
        let corners = source::corners(puzzle).ok_or(Error::GridNotFound)?;
        let outline = Outline { corners, rows: puzzle.givens.rows(), cols: puzzle.givens.cols() };
        let options = Options { outline: Some(outline), ..self.options.clone() };
        Ok(stages::read_page(self.transcriber, page, None, &options, &mut Stopwatch::start(None))?.puzzles.into_iter())
    }

    fn read_page(&mut self, number: usize, report: &mut Report) -> Result<(), Error> {
        let (page, mut reading) = self.recognise(number)?;
        reading.puzzles.retain(|_| {
            self.puzzles_seen += 1;
            self.options.puzzle.is_none_or(|wanted| wanted.get() == self.puzzles_seen)
        });
        warn(report, Some(number), self.pages.take_warnings().into_iter().chain(reading.warnings.drain(..)));
        for (puzzle, _) in &mut reading.puzzles {
            source::record(puzzle, &report.file);
            warn(report, Some(number), cautions(puzzle, self.options));
            let Puzzle { title, rules_text, givens, .. } = &puzzle.puzzle;
            let lacking = self.options.instructions.as_ref().filter(|_| rules_text.is_none() && !givens.is_complete());
            warn(report, Some(number), lacking.map(|instructions| instructions.lack(puzzle.place, title.as_deref())));
        }
        if report.puzzles.is_empty() && reading.puzzles.is_empty() && (report.advice.is_none() || !page.is_blank()) {
            report.advice = Some(advice(&page).into());
        }
        self.show(page, &mut reading);
        report.puzzles.extend(reading.puzzles.into_iter().map(|(puzzle, _)| puzzle));
        Ok(())
    }

    fn recognise(&mut self, number: usize) -> Result<(Page, PageReading), Error> {
        let mut watch = Stopwatch::start(self.options.stage_clock);
        let page = watch.time("input", || self.pages.page(number))?;
        let mut reading = if page.is_blank() {
            PageReading::default()
        } else {
            let earlier = (self.pages.count() > 1).then_some(&mut self.earlier);
            stages::read_page(self.transcriber, &page, earlier, self.options, &mut watch)?
        };
        reading.timings = watch.totals();
        for (place, (puzzle, _)) in (1..).zip(&mut reading.puzzles) {
            (puzzle.page, puzzle.place) = (Some(number), place);
            help::reveal(puzzle, self.options);
        }
        self.options.check_stop()?;
        Ok((page, reading))
    }

    fn show(&mut self, mut page: Page, reading: &mut PageReading) {
        overlay::draw_typing(&mut page.image, &page.typing);
        (self.each_page)(ReadPage {
            number: page.number,
            page_count: self.pages.count(),
            stages: std::mem::take(&mut reading.stages),
            timings: std::mem::take(&mut reading.timings),
            image: page.image,
            puzzles: &reading.puzzles,
            #[cfg(feature = "pdf")]
            pdf_file: self.pages.pdf_file(),
        });
    }
}

fn by_page(puzzles: &[PuzzleReport]) -> BTreeMap<usize, Vec<&PuzzleReport>> {
    puzzles.iter().into_group_map_by(|report| source::page(&report.puzzle)).into_iter().collect()
}

/// Whether a puzzle just found has the shape of `exported`, and lies where that one was read.
pub(super) fn is_same_board(found: &PuzzleReport, exported: &Puzzle) -> bool {
    let shape = |puzzle: &Puzzle| (puzzle.givens.rows(), puzzle.givens.cols());
    let cell_width =
        found.corners.map_or(0.0, |[left, right, ..]| distance(left, right) / exported.givens.cols() as f32);
    shape(&found.puzzle) == shape(exported) && is_within(found, exported, cell_width)
}

/// Whether no corner is further than so many pixels from where it was, as far as that is known.
fn is_within(found: &PuzzleReport, exported: &Puzzle, reach: f32) -> bool {
    let corners = found.corners.zip(source::corners(exported));
    corners.is_none_or(|(now, then)| now.into_iter().zip(then).all(|(now, then)| distance(now, then) < reach))
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}
