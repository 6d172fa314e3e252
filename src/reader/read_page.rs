//! What a caller gets of each page.

use std::panic::RefUnwindSafe;
use std::sync::OnceLock;
use std::time::Duration;

use image::RgbImage;

use crate::draw::overlay;
use crate::puzzle::report::{Placement, PuzzleReport};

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
    pub(crate) image: OnceLock<RgbImage>,
    /// A vector page may have been read without its pixels, which then wait until they are asked for.
    pub(crate) paint: &'a (dyn Fn() -> RgbImage + Sync + RefUnwindSafe),
    pub(crate) puzzles: &'a [(PuzzleReport, Placement)],
    #[cfg(feature = "pdf")]
    pub(crate) pdf_file: Option<&'a crate::input::pdf::PdfFile>,
}

impl ReadPage<'_> {
    /// The upright page, to which each puzzle's `corners` refer.
    pub fn image(&self) -> &RgbImage {
        self.image.get_or_init(self.paint)
    }

    /// The page's puzzles, in reading order.
    pub fn puzzles(&self) -> impl Iterator<Item = &PuzzleReport> {
        self.puzzles.iter().map(|(report, _)| report)
    }

    /// The upright page with its puzzles' results drawn on it; `None` if it holds no puzzle.
    ///
    /// If there is no blank paper for a status label, the page grows by a band at the bottom.
    pub fn into_overlay(self) -> Option<RgbImage> {
        (!self.puzzles.is_empty()).then(|| {
            let mut image = self.image.into_inner().unwrap_or_else(self.paint);
            overlay::draw(&mut image, self.puzzles);
            image
        })
    }
}

#[cfg(feature = "pdf")]
impl overlay::SolvedPdf {
    /// Notes a page's results. A page that is not of the same PDF as the first is ignored.
    pub fn add(&mut self, page: &ReadPage<'_>) {
        if let Some(file) = page.pdf_file.filter(|_| !page.puzzles.is_empty()) {
            self.add_page(file, page.number, page.image(), page.puzzles);
        }
    }
}
