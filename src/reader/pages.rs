//! Reads the pages of a picture or a PDF, in order.

use std::time::Duration;

use image::RgbImage;

use super::{cautions, hint};
use crate::Error;
use crate::draw::overlay;
use crate::draw::overlay::Placement;
use crate::input::{Page, Pages};
use crate::puzzle::report::{PuzzleReport, Report, Warning};
use crate::puzzle::{Puzzle, source};
use crate::reader::Options;
use crate::reader::recognise::{PageReading, Recogniser};
use crate::reader::stopwatch::Stopwatch;
use crate::vision::gaps::without_grid;
use crate::vision::text::Carried;

/// A page that has just been read, while its pixels are still at hand.
#[non_exhaustive]
pub struct ReadPage<'a> {
    /// Counted from 1.
    pub number: usize,
    /// The pages in the whole input.
    pub page_count: usize,
    /// What each stage saw, by name, if [`Options::debug`] asks for it.
    pub stages: Vec<(String, RgbImage)>,
    /// The time that each stage took, by name, if there is an [`Options::stage_clock`].
    pub timings: Vec<(&'static str, Duration)>,
    pub(crate) image: RgbImage,
    pub(crate) puzzles: &'a [(PuzzleReport, Placement)],
    #[cfg(feature = "pdf")]
    pub(crate) pdf_file: Option<&'a crate::input::pdf::PdfFile>,
}

impl ReadPage<'_> {
    /// The upright page, to which each puzzle's `corners` refer.
    pub fn image(&self) -> &RgbImage {
        &self.image
    }

    /// The page's puzzles, in reading order.
    pub fn puzzles(&self) -> impl Iterator<Item = &PuzzleReport> {
        self.puzzles.iter().map(|(report, _)| report)
    }

    /// The upright page with its puzzles' results drawn on it; `None` if it holds no puzzle.
    pub fn into_overlay(mut self) -> Option<RgbImage> {
        for (report, placement) in self.puzzles {
            overlay::draw(&mut self.image, report, placement);
        }
        (!self.puzzles.is_empty()).then_some(self.image)
    }
}

/// One pass through a file, from earlier pages to later ones.
pub(super) struct Pass<'a> {
    recogniser: &'a Recogniser,
    pages: Pages<'a>,
    carried: Carried,
    options: &'a Options,
    each_page: &'a mut dyn FnMut(ReadPage<'_>),
    puzzles_seen: usize,
}

impl<'a> Pass<'a> {
    pub fn new(
        recogniser: &'a Recogniser,
        pages: Pages<'a>,
        options: &'a Options,
        each_page: &'a mut dyn FnMut(ReadPage<'_>),
    ) -> Self {
        let mut carried = Carried::default();
        carried.is_lone_page = pages.count() == 1;
        Self { recogniser, pages, options, each_page, puzzles_seen: 0, carried }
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
            if let Err(error) = self.read_page(number, &mut report) {
                warn(&mut report, Some(number), [error.to_string()]);
                errors.push(error);
            }
            if self.options.puzzle.is_some() && !report.puzzles.is_empty() {
                break;
            }
        }
        if self.options.puzzle.is_none() && numbers.last() == Some(&count) {
            warn(&mut report, Some(count), self.carried.last_orphan().map(|heading| without_grid(&heading)));
        }
        let all_failed = errors.len() == numbers.len();
        match (errors.into_iter().next().filter(|_| all_failed), self.options.puzzle) {
            (Some(error), _) => Err(error),
            (None, Some(wanted)) if report.puzzles.is_empty() => {
                Err(Error::NoSuchPuzzle { number: wanted.get(), found: self.puzzles_seen })
            }
            (None, _) => Ok(report),
        }
    }

    /// Shows the pages that hold `corrected` puzzles, with those in place of what is read there.
    pub fn locate(mut self, corrected: &[PuzzleReport]) -> Result<(), Error> {
        let mut numbers: Vec<_> = corrected.iter().map(|report| source::page(&report.puzzle)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        for number in numbers {
            let (page, mut reading) = self.recognise(number)?;
            for report in corrected.iter().filter(|report| source::page(&report.puzzle) == number) {
                let found = reading.puzzles.iter_mut().find(|(found, _)| is_same_board(found, &report.puzzle));
                let (found, _) = found.ok_or(Error::GridNotFound)?;
                *found = PuzzleReport { corners: found.corners, ..report.clone() };
            }
            self.show(page, &mut reading);
        }
        Ok(())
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
        }
        self.show(page, &mut reading);
        report.puzzles.extend(reading.puzzles.into_iter().map(|(puzzle, _)| puzzle));
        Ok(())
    }

    fn recognise(&mut self, number: usize) -> Result<(Page, PageReading), Error> {
        let mut watch = Stopwatch::start(self.options.stage_clock);
        let page = self.pages.page(number)?;
        watch.lap("input");
        let mut reading = if page.is_blank() {
            PageReading::default()
        } else {
            self.recogniser.read(&page, self.options, &mut self.carried, &mut watch)?
        };
        reading.timings = watch.totals();
        for (place, (puzzle, _)) in (1..).zip(&mut reading.puzzles) {
            (puzzle.page, puzzle.place) = (Some(number), place);
            hint::withhold(puzzle, self.options.reveal);
        }
        Ok((page, reading))
    }

    fn show(&mut self, page: Page, reading: &mut PageReading) {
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

pub(super) fn warn(report: &mut Report, page: Option<usize>, messages: impl IntoIterator<Item = String>) {
    report.warnings.extend(messages.into_iter().map(|message| Warning { page, message }));
}

/// Whether a puzzle just found has the shape of `exported`, and lies where that one was read.
pub(super) fn is_same_board(found: &PuzzleReport, exported: &Puzzle) -> bool {
    let shape = |puzzle: &Puzzle| (puzzle.givens.rows(), puzzle.givens.cols());
    let distance = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).hypot(a[1] - b[1]);
    let is_in_place = found.corners.zip(source::corners(exported)).is_none_or(|(now, then)| {
        let cell_width = distance(now[0], now[1]) / exported.givens.cols() as f32;
        now.into_iter().zip(then).all(|(now, then)| distance(now, then) < cell_width)
    });
    shape(&found.puzzle) == shape(exported) && is_in_place
}
