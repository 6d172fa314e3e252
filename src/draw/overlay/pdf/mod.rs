//! Puts results on a PDF's own pages, as vector shapes.

mod raster;
mod stamp;
#[cfg(test)]
mod tests;
mod update;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use self::stamp::Stamp;
use crate::input::pdf::{PdfFile, PdfPages};
use crate::reader::ReadPage;
use crate::{Error, input};

/// Collects the results on a PDF's pages as they are read, without their pixels, and makes the solved PDF.
///
/// ```no_run
/// use gridlift::{Options, Reader, SolvedPdf};
///
/// let mut solved = SolvedPdf::default();
/// Reader::new().read_with("round.pdf", std::fs::read("round.pdf")?, &Options::default(), |page| solved.add(&page))?;
/// if let Some(bytes) = solved.finish()? {
///     std::fs::write("round.solved.pdf", bytes)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct SolvedPdf {
    file: Option<PdfFile>,
    stamps: Vec<Stamp>,
}

impl SolvedPdf {
    /// Notes a page's results. A page that is not of the same PDF as the first is ignored.
    pub fn add(&mut self, page: &ReadPage<'_>) {
        let Some(file) = page.pdf_file.filter(|_| !page.puzzles.is_empty()) else { return };
        if Arc::ptr_eq(&self.file.get_or_insert_with(|| file.clone()).bytes, &file.bytes) {
            let shapes = page.puzzles.iter().flat_map(|(report, place)| super::shapes(&page.image, report, place));
            self.stamps.push(Stamp::new(page.number, page.image.dimensions(), shapes));
        }
    }

    /// The whole original, still locked if it was, with the results appended as an update. A file that is too
    /// damaged for that is rebuilt, unlocked, from pictures of its pages. `None` if no page held a puzzle.
    ///
    /// # Errors
    ///
    /// If neither can be done.
    pub fn finish(self) -> Result<Option<Vec<u8>>, Error> {
        let Self { file: Some(file), stamps } = self else { return Ok(None) };
        let mut pages = PdfPages::open(file.clone())?;
        let Ok(Some(update)) = catch_unwind(AssertUnwindSafe(|| update::make(&file, &mut pages, &stamps))) else {
            return input::contain_panic("PDF", || raster::rebuild(&mut pages, &stamps)).map(Some);
        };
        // With the parser gone the bytes are ours alone, and grow in place.
        drop(pages);
        let mut bytes = Arc::unwrap_or_clone(file.bytes);
        bytes.reserve_exact(update.len());
        bytes.extend(update);
        Ok(Some(bytes))
    }
}
