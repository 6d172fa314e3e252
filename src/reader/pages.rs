//! Reads the pages of a picture or a PDF, and reports on them in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use image::{Rgb, RgbImage};
use itertools::Itertools;

use super::booklet::Proofreader;
use super::instructions::Section;
use super::stages::{self, Earlier, Note, PageReading};
use super::stopwatch::Stopwatch;
use super::turns::{Line, Turn};
use super::{Options, ReadPage, cautions, help, warn};
use crate::draw::overlay;
use crate::input::geometry::{Outline, Point};
use crate::input::{Page, Pages};
use crate::puzzle::report::{Placement, PuzzleReport, Report};
use crate::puzzle::{Puzzle, source};
pub(super) use crate::vision::Transcriber;
use crate::vision::gaps::{advice, without_grid};
use crate::vision::marks::Marked;
use crate::{Error, parallel};

/// What each thread may hold of pages that wait behind a slow one: so many bytes of pixels, and so many pages.
const BYTES_AHEAD: f32 = 48e6;
const PAGES_AHEAD: f32 = 24.0;

/// One pass through a file, from earlier pages to later ones.
pub(super) struct Pass<'a> {
    file: File<'a>,
    each_page: &'a mut dyn FnMut(ReadPage<'_>),
}

/// What the threads of a pass share.
struct File<'a> {
    transcriber: &'a Transcriber,
    pages: Mutex<Pages<'a>>,
    count: usize,
    options: &'a Options,
}

/// A page that is ready to be read, on any thread.
struct Decoded {
    page: Page,
    /// The boards that its own drawing gives outright.
    drawn: Option<Vec<Marked>>,
    turn: Option<Turn<Earlier>>,
    watch: Stopwatch,
}

struct Recognised {
    page: Page,
    reading: PageReading,
    watch: Stopwatch,
}

impl<'a> File<'a> {
    fn pages(&self) -> MutexGuard<'_, Pages<'a>> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn decode(&self, number: usize, line: &mut Line<Earlier>) -> Result<Decoded, Error> {
        let (mut watch, mut drawn) = (Stopwatch::start(self.options.stage_clock), None);
        let mut needs_pixels = |page: &Page| {
            drawn = self.options.outline.is_none().then(|| self.transcriber.read_outright(page)).flatten();
            drawn.is_none() || self.options.debug
        };
        let page = watch.time("input", || self.pages().sketch(number, &mut needs_pixels))?;
        Ok(Decoded { page, drawn, turn: (self.count > 1).then(|| line.join()), watch })
    }

    fn recognise(&self, Decoded { page, drawn, turn, mut watch }: Decoded) -> Result<Recognised, Error> {
        let mut reading = match page.is_blank() {
            true => PageReading::default(),
            false => stages::read_page(self.transcriber, &page, drawn, turn, self.options, &mut watch)?,
        };
        for (place, (puzzle, _)) in (1..).zip(&mut reading.puzzles) {
            (puzzle.page, puzzle.place) = (Some(page.number), place);
            help::reveal(puzzle, self.options);
        }
        self.options.check_stop()?;
        Ok(Recognised { page, reading, watch })
    }

    /// What a page holds between the corners of a puzzle's `source`.
    fn within_corners(&self, page: &mut Page, puzzle: &Puzzle) -> Result<Vec<(PuzzleReport, Placement)>, Error> {
        let corners = source::corners(puzzle).ok_or(Error::GridNotFound)?;
        let outline = Outline { corners, rows: puzzle.givens.rows(), cols: puzzle.givens.cols() };
        let options = Options { outline: Some(outline), ..self.options.clone() };
        if !page.has_pixels() {
            page.image = self.pages().paint(page.number)?;
        }
        Ok(stages::read_page(self.transcriber, page, None, None, &options, &mut Stopwatch::start(None))?.puzzles)
    }

    /// Hands a page to the caller, and gives its puzzles back, with the error if its pixels were wanted in vain.
    fn show(&self, read: Recognised, each_page: &mut dyn FnMut(ReadPage<'_>)) -> (Vec<PuzzleReport>, Option<Error>) {
        let Recognised { mut page, reading: PageReading { puzzles, stages, .. }, watch } = read;
        overlay::draw_typing(&mut page.image, &page.typing);
        let (number, (width, height)) = (page.number, page.size);
        let (pages, error) = (&self.pages, Mutex::new(None));
        let paint = || {
            pages.lock().unwrap_or_else(PoisonError::into_inner).paint(number).unwrap_or_else(|cause| {
                *error.lock().unwrap_or_else(PoisonError::into_inner) = Some(cause);
                RgbImage::from_pixel(width, height, Rgb([255; 3]))
            })
        };
        #[cfg(feature = "pdf")]
        let pdf_file = self.pages().pdf_file().cloned();
        each_page(ReadPage {
            number,
            page_count: self.count,
            stages,
            timings: watch.totals(),
            image: if page.has_pixels() { page.image.into() } else { OnceLock::new() },
            paint: &paint,
            puzzles: &puzzles,
            #[cfg(feature = "pdf")]
            pdf_file: pdf_file.as_ref(),
        });
        (puzzles.into_iter().map(|(puzzle, _)| puzzle).collect(), error.into_inner().ok().flatten())
    }
}

impl<'a> Pass<'a> {
    pub fn new(
        transcriber: &'a Transcriber,
        mut pages: Pages<'a>,
        options: &'a Options,
        each_page: &'a mut dyn FnMut(ReadPage<'_>),
    ) -> Self {
        pages.room.free_memory = options.free_memory;
        let file = File { transcriber, count: pages.count(), pages: pages.into(), options };
        Self { file, each_page }
    }

    /// Reads the pages and puzzles that the options choose.
    pub fn read(self, name: &str) -> Result<Report, Error> {
        let Self { ref file, each_page } = self;
        let (mut report, count, options) =
            (Report { file: name.into(), ..Report::default() }, file.count, file.options);
        warn(&mut report, None, file.pages().take_warnings());
        let chosen = options.pages.as_ref();
        let numbers: Vec<_> = (1..=count).filter(|&page| chosen.is_none_or(|chosen| chosen.contains(page))).collect();
        if let Some(missing) = chosen.and_then(|chosen| chosen.first_missing(count)).map(Error::NoSuchPage) {
            if numbers.is_empty() {
                return Err(missing);
            }
            warn(&mut report, None, [missing.to_string()]);
        }
        let (mut line, mut proofreader, mut errors, mut puzzles_seen) =
            (Line::new(), Proofreader::default(), Vec::new(), 0);
        let jobs = numbers.iter().map(|&number| {
            let decoded = file.decode(number, &mut line);
            let (mut pages, bytes) = (file.pages(), decoded.as_ref().map_or(0, |own| own.page.image.len()));
            // A page that has had to claim its memory keeps the next from being decoded until it is done.
            let share = if pages.room.is_claimed() { f32::INFINITY } else { bytes as f32 / BYTES_AHEAD };
            ((number, pages.take_warnings(), decoded), share.max(PAGES_AHEAD.recip()))
        });
        let work = |(number, left_out, decoded): (usize, Vec<String>, Result<Decoded, Error>)| {
            (number, left_out, decoded.and_then(|decoded| file.recognise(decoded)))
        };
        let threads = if options.puzzle.is_some() { 1 } else { options.threads.get().min(numbers.len()) };
        parallel::in_order(threads, jobs, work, |(number, left_out, read)| {
            warn(&mut report, Some(number), left_out);
            match read {
                _ if options.check_stop().is_err() => return ControlFlow::Break(()),
                Ok(mut read) => {
                    read.reading.puzzles.retain(|_| {
                        puzzles_seen += 1;
                        options.puzzle.is_none_or(|wanted| wanted.get() == puzzles_seen)
                    });
                    annotate(&mut report, &mut read, &mut proofreader, options);
                    let (puzzles, unpainted) = file.show(read, each_page);
                    warn(&mut report, Some(number), unpainted.map(|error| error.to_string()));
                    report.puzzles.extend(puzzles);
                }
                Err(error) => {
                    warn(&mut report, Some(number), [error.to_string()]);
                    errors.push(error);
                }
            }
            let is_found = options.puzzle.is_some() && !report.puzzles.is_empty();
            if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        options.check_stop()?;
        if options.puzzle.is_none() && numbers.last() == Some(&count) {
            warn(
                &mut report,
                Some(count),
                std::mem::take(line.join().value()).text.last_orphan().map(|own| without_grid(&own)),
            );
        }
        let all_failed = errors.len() == numbers.len();
        match (errors.into_iter().next().filter(|_| all_failed), options.puzzle) {
            (Some(error), _) => Err(error),
            (None, Some(wanted)) if report.puzzles.is_empty() => {
                Err(Error::NoSuchPuzzle { number: wanted.get(), found: puzzles_seen })
            }
            (None, _) => Ok(Report { advice: report.advice.filter(|_| report.puzzles.is_empty()), ..report }),
        }
    }

    /// Each title of the file that has rules, with its solved example.
    pub fn sections(self) -> Result<Vec<Section>, Error> {
        let (mut captions, mut earlier) = (Vec::new(), Earlier::default());
        for number in 1..=self.file.count {
            let page = self.file.pages().page(number)?;
            if !page.is_blank() {
                captions.extend(stages::read_instructions(self.file.transcriber, &page, &mut earlier)?);
            }
        }
        Ok(captions.into_iter().map(|caption| Section { example: earlier.examples.of(&caption), caption }).collect())
    }

    /// Shows the pages that hold `corrected` puzzles, with those in place of what is read there.
    pub fn locate(self, corrected: &[PuzzleReport]) -> Result<(), Error> {
        self.show_again(corrected, |_, read, corrected| {
            for report in corrected {
                let found = read.reading.puzzles.iter_mut().find(|(found, _)| is_same_board(found, &report.puzzle));
                let (found, _) = found.ok_or(Error::GridNotFound)?;
                *found = PuzzleReport { corners: found.corners, ..report.clone() };
            }
            Ok(())
        })
    }

    /// Shows the pages that hold these `puzzles`, with no others.
    pub fn place(self, puzzles: &[PuzzleReport]) -> Result<(), Error> {
        self.show_again(puzzles, |file, Recognised { page, reading, .. }, puzzles| {
            let found = std::mem::take(&mut reading.puzzles);
            for report in puzzles {
                let is_it = |(found, _): &(PuzzleReport, _)| is_same_board(found, &report.puzzle);
                let near = found.iter().find(|found| is_it(found)).cloned();
                // Corners are recorded in whole pixels. Any that lie further off were placed by hand.
                let is_as_found = near.as_ref().is_some_and(|(near, _)| is_within(near, &report.puzzle, 1.0));
                let by_hand = if is_as_found { Vec::new() } else { file.within_corners(page, &report.puzzle)? };
                let (board, placement) = by_hand.into_iter().find(is_it).or(near).ok_or(Error::GridNotFound)?;
                reading.puzzles.push((PuzzleReport { corners: board.corners, ..report.clone() }, placement));
            }
            Ok(())
        })
    }

    /// Reads each page that holds one of these puzzles, and shows it once `amend` has put them on it.
    fn show_again(
        self,
        puzzles: &[PuzzleReport],
        amend: fn(&File<'_>, &mut Recognised, Vec<&PuzzleReport>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut line = Line::new();
        for (number, puzzles) in by_page(puzzles) {
            let mut read = self.file.recognise(self.file.decode(number, &mut line)?)?;
            amend(&self.file, &mut read, puzzles)?;
            self.file.show(read, self.each_page).1.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}

/// Adds a page's warnings and advice to the report, and to each of its puzzles where it came from.
fn annotate(report: &mut Report, read: &mut Recognised, proofreader: &mut Proofreader, options: &Options) {
    let Recognised { page, reading, .. } = read;
    let warning = |note| match note {
        Note::Warning(message) => Some(message),
        Note::Grid(grid) => proofreader.check(grid),
    };
    warn(report, Some(page.number), reading.notes.drain(..).filter_map(warning));
    for (puzzle, _) in &mut reading.puzzles {
        source::record(puzzle, &report.file);
        warn(report, Some(page.number), cautions(puzzle, options));
        let Puzzle { title, rules_text, givens, .. } = &puzzle.puzzle;
        let lacking = options.instructions.as_ref().filter(|_| rules_text.is_none() && !givens.is_complete());
        warn(report, Some(page.number), lacking.map(|instructions| instructions.lack(puzzle.place, title.as_deref())));
    }
    if report.puzzles.is_empty() && reading.puzzles.is_empty() && (report.advice.is_none() || !page.is_blank()) {
        report.advice = Some(advice(page).into());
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
    Point::new(a[0], a[1]).distance(Point::new(b[0], b[1]))
}
