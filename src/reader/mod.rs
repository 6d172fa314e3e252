//! The library's front door: bytes in, a report out.

#[cfg(feature = "pictures")]
mod booklet;
#[cfg(feature = "pictures")]
mod debug;
#[cfg(feature = "pictures")]
mod examples;
#[cfg(test)]
mod fuzz;
mod help;
mod instructions;
mod options;
#[cfg_attr(not(feature = "pictures"), path = "no_pictures.rs")]
mod pages;
mod read_page;
#[cfg(feature = "pictures")]
mod stages;
#[cfg(feature = "pictures")]
mod stopwatch;
mod texts;
#[cfg(feature = "pictures")]
mod turns;

use std::borrow::Cow;

use image::RgbImage;

pub use self::instructions::Instructions;
pub use self::options::{Options, Reveal};
use self::pages::{Pass, Transcriber};
pub use self::read_page::ReadPage;
use self::texts::{read_transcript, solve_all};
use crate::input::{self, Content, Pages};
use crate::puzzle::Puzzle;
use crate::puzzle::report::{PuzzleReport, Report, Status, Warning};
use crate::rules::{self, Rulebook};
use crate::{Error, exchange};

/// Reads and solves sudokus. It prints nothing and touches no file.
///
/// Make one and share it between threads: it loads each model once, when that is first needed.
///
/// ```
/// use gridlift::{Options, Reader, Status};
///
/// let json = br#"{"version": 1, "givens": ["1...", "..2.", ".3..", "...4"]}"#;
/// let report = Reader::new().read("small.json", json, &Options::default())?;
/// assert_eq!(report.puzzles[0].status, Status::Solved);
/// # Ok::<(), gridlift::Error>(())
/// ```
#[derive(Default)]
pub struct Reader {
    transcriber: Transcriber,
}

impl Reader {
    /// A reader with no model loaded yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads and solves every puzzle in a picture, a PDF, JSON, links or plain text, told apart by content.
    /// `name` only goes into the report.
    ///
    /// # Errors
    ///
    /// If nothing in the input can be read. A bad page or line among good ones is a warning instead.
    pub fn read(&self, name: &str, bytes: &[u8], options: &Options) -> Result<Report, Error> {
        self.read_with(name, bytes, options, |_| {})
    }

    /// Like [`Reader::read`], and hands each page of a picture or a PDF to `each_page`, for its overlay or its stages.
    ///
    /// `bytes` may be a slice, or a `Vec`, which saves a copy of a PDF.
    pub fn read_with<'a>(
        &self,
        name: &str,
        bytes: impl Into<Cow<'a, [u8]>>,
        options: &Options,
        mut each_page: impl FnMut(ReadPage<'_>),
    ) -> Result<Report, Error> {
        let mut bytes = bytes.into();
        match input::open(&mut bytes, options.password.as_deref())? {
            Content::Pages(pages) => Pass::new(&self.transcriber, pages, options, &mut each_page).read(name),
            Content::Other(text) => solve_all(name, &exchange::text::open(text)?, options),
        }
    }

    /// Like [`Reader::read_with`], for a picture that is decoded already.
    pub fn read_image(
        &self,
        name: &str,
        image: RgbImage,
        options: &Options,
        mut each_page: impl FnMut(ReadPage<'_>),
    ) -> Result<Report, Error> {
        Pass::new(&self.transcriber, Pages::of_picture(image)?, options, &mut each_page).read(name)
    }

    /// Reads an instruction booklet, a PDF or a picture, for [`Options::instructions`]. Of `options` only the password
    /// counts. `name` only goes into warnings.
    ///
    /// # Errors
    ///
    /// If a page cannot be read, or no title with rules is found.
    pub fn read_instructions<'a>(
        &self,
        name: &str,
        bytes: impl Into<Cow<'a, [u8]>>,
        options: &Options,
    ) -> Result<Instructions, Error> {
        let mut bytes = bytes.into();
        let sections = match input::open(&mut bytes, options.password.as_deref())? {
            Content::Pages(pages) => {
                Pass::new(&self.transcriber, pages, &Options::default(), &mut |_| {}).sections()?
            }
            Content::Other(_) => Vec::new(),
        };
        if sections.is_empty() {
            return Err(Error::NoInstructions);
        }
        Ok(Instructions { name: name.into(), sections: sections.into() })
    }

    /// Solves one puzzle.
    ///
    /// # Errors
    ///
    /// If the puzzle is not [valid](Puzzle::validate), or the solver is found to be at fault.
    pub fn solve(&self, mut puzzle: Puzzle, options: &Options) -> Result<PuzzleReport, Error> {
        puzzle.validate()?;
        options.rulebook.apply(&mut puzzle)?;
        if options.transcribe {
            return read_transcript(&rules::transcript_of(puzzle), options);
        }
        let mut report = rules::judge(puzzle, options.settings())?;
        help::reveal(&mut report, options);
        options.check_stop().map(|()| report)
    }

    /// Finds corrected puzzles again in the picture or PDF that they were read from, by their `source`.
    /// `each_page` gets the pages that hold one, with the corrected puzzles in place of those read there.
    /// Of two for the same place, the later counts.
    ///
    /// # Errors
    ///
    /// If the picture cannot be read, or does not show a board of each puzzle's shape.
    pub fn locate<'a>(
        &self,
        picture: impl Into<Cow<'a, [u8]>>,
        corrected: &[PuzzleReport],
        options: &Options,
        mut each_page: impl FnMut(ReadPage<'_>),
    ) -> Result<(), Error> {
        self.over_pages(picture.into(), options, &mut each_page, |pass| pass.locate(corrected))
    }

    /// Like [`Reader::locate`], but each page has these puzzles and no others. One whose board is not found just where
    /// it was, as after an [`Options::outline`], is laid between the corners that its `source` gives.
    ///
    /// # Errors
    ///
    /// If the picture cannot be read, or no board of a puzzle's shape lies between its corners.
    pub fn place<'a>(
        &self,
        picture: impl Into<Cow<'a, [u8]>>,
        puzzles: &[PuzzleReport],
        options: &Options,
        mut each_page: impl FnMut(ReadPage<'_>),
    ) -> Result<(), Error> {
        self.over_pages(picture.into(), options, &mut each_page, |pass| pass.place(puzzles))
    }

    fn over_pages(
        &self,
        mut picture: Cow<'_, [u8]>,
        options: &Options,
        each_page: &mut dyn FnMut(ReadPage<'_>),
        run: impl FnOnce(Pass<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match input::open(&mut picture, options.password.as_deref())? {
            Content::Pages(pages) => run(Pass::new(&self.transcriber, pages, options, each_page)),
            Content::Other(_) => Err(Error::GridNotFound),
        }
    }
}

/// Reads puzzles without solving them: puzzle JSON, JSON Lines, f-puzzles JSON, links or plain text.
///
/// ```
/// let puzzles = gridlift::parse_puzzles(b"1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4")?;
/// assert_eq!(puzzles[0].givens.to_rows(), ["1...", "..2.", ".3..", "...4"]);
/// # Ok::<(), gridlift::Error>(())
/// ```
///
/// # Errors
///
/// At the first one that is malformed, or if the bytes are a picture or a PDF.
pub fn parse_puzzles(bytes: &[u8]) -> Result<Vec<Puzzle>, Error> {
    parse_puzzles_with(bytes, &Rulebook::default())
}

/// Like [`parse_puzzles`], for puzzles that may use the rules that were added to `rulebook`.
pub fn parse_puzzles_with(bytes: &[u8], rulebook: &Rulebook) -> Result<Vec<Puzzle>, Error> {
    if input::is_pdf(bytes) {
        return Err(Error::IsPicture);
    }
    match input::open(&mut bytes.into(), None)? {
        Content::Other(text) => {
            let as_declared = |read: Result<_, Error>| rules::under_rulebook(read?, rulebook).map(rules::as_declared);
            exchange::text::open(text)?.iter(rulebook).map(as_declared).collect()
        }
        Content::Pages(_) => Err(Error::IsPicture),
    }
}

fn warn(report: &mut Report, page: Option<usize>, messages: impl IntoIterator<Item = String>) {
    report.warnings.extend(messages.into_iter().map(|message| Warning { page, message }));
}

/// Warnings about what a puzzle's status does not show.
fn cautions(report: &PuzzleReport, options: &Options) -> Vec<String> {
    let place = report.place;
    let missing = options.answer_lines.iter().filter(|line| !report.puzzle.answer_lines.contains(line));
    let mut cautions: Vec<_> =
        missing.map(|line| format!("puzzle {place} has no line {line} to answer with")).collect();
    if report.status == Status::Filled && !report.conflict_reason.is_empty() {
        cautions.push(format!("puzzle {place} is filled, but breaks its rules: {}", report.conflict_reason));
    } else if report.status == Status::Filled && !report.puzzle.is_supported() {
        cautions.push(format!("puzzle {place} is filled, but has rules that could not be checked"));
    }
    cautions
}

#[cfg(test)]
mod tests;
