//! Tells files apart by their bytes, and opens pictures and PDFs as pages.

pub(crate) mod artwork;
pub(crate) mod geometry;
#[cfg(feature = "heic")]
mod heic;
mod memory;
mod page_set;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
mod pixels;
mod raster;
mod tiff_pages;

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use image::{ImageFormat, RgbImage};

use self::memory::Room;
pub use self::page_set::PageSet;
pub(crate) use self::pixels::check_size;
use self::tiff_pages::TiffPages;
use crate::input::geometry::Rect;
use crate::{Error, Limit};

/// One upright picture from a file.
#[derive(Default)]
pub(crate) struct Page {
    /// Counted from 1.
    pub number: usize,
    /// It is empty if the page was only [sketched](Pages::sketch).
    pub image: RgbImage,
    /// The width and height in pixels.
    pub size: (u32, u32),
    /// A PDF's own text, from top to bottom. Pictures have none, and nor do most scans.
    pub text: Vec<TextLine>,
    /// Not if that text is what a scanner's software has read.
    pub is_text_exact: bool,
    /// The lines of a PDF whose font does not say what all their letters are, so that only the pixels do.
    pub illegible: Vec<Rect>,
    /// What someone has typed into a PDF's form fields, or over the page. The pixels do not show it.
    pub typing: Vec<Typed>,
    /// What a PDF paints on it.
    pub artwork: Vec<artwork::Painting>,
}

impl Page {
    pub fn of_picture(number: usize, image: RgbImage) -> Self {
        Self { number, size: image.dimensions(), image, ..Self::default() }
    }

    pub fn has_pixels(&self) -> bool {
        !self.image.is_empty()
    }

    /// Whether it is of one colour all over.
    pub fn is_blank(&self) -> bool {
        let samples = self.image.as_raw();
        self.has_pixels() && samples.get(3..).is_none_or(|from_second_pixel| samples.starts_with(from_second_pixel))
    }
}

/// Words on one baseline, with no wide gap between them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextLine {
    pub text: String,
    /// In pixels of the page's image.
    pub bounds: Rect,
    /// The font size, in pixels.
    pub size: f32,
    pub is_bold: bool,
    /// All of it lies under a PDF's hyperlink.
    pub is_link: bool,
}

#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
pub(crate) struct Typed {
    pub text: String,
    /// Of its box, in pixels of the page's image.
    pub bounds: Rect,
}

/// What a file turned out to hold.
pub(crate) enum Content<'a> {
    Pages(Pages<'a>),
    /// No picture, and so perhaps text.
    Other(&'a [u8]),
}

/// A format that holds pictures. It decodes one at a time, so a long file needs no more memory than a short one.
trait Document: Send {
    /// The format's name, for messages.
    fn format(&self) -> &'static str;

    fn page_count(&self) -> usize {
        1
    }

    /// Decodes the page of this number, counted from 1, once it has claimed `room` for it.
    fn decode(&mut self, number: usize, room: &mut Room) -> Result<Page, Error>;

    /// See [`Pages::sketch`]. Most formats have nothing but pixels.
    fn sketch(&mut self, number: usize, room: &mut Room, _: &mut dyn FnMut(&Page) -> bool) -> Result<Page, Error> {
        self.decode(number, room)
    }

    /// What has been left out since the last call.
    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }

    #[cfg(feature = "pdf")]
    fn pdf_file(&self) -> Option<&pdf::PdfFile> {
        None
    }
}

/// A picture that the caller has decoded. It can be read once.
impl Document for RgbImage {
    fn format(&self) -> &'static str {
        "picture"
    }

    fn decode(&mut self, number: usize, _: &mut Room) -> Result<Page, Error> {
        Ok(Page::of_picture(number, std::mem::take(self)))
    }
}

/// The pages of one file.
pub(crate) struct Pages<'a> {
    document: Box<dyn Document + 'a>,
    /// That of the page which was decoded last.
    pub room: Room,
}

impl<'a> Pages<'a> {
    fn of(document: Box<dyn Document + 'a>) -> Self {
        Self { document, room: Room::default() }
    }

    pub fn of_picture(image: RgbImage) -> Result<Self, Error> {
        check_size(image.width(), image.height())?;
        Ok(Self::of(Box::new(image)))
    }

    pub fn count(&self) -> usize {
        self.document.page_count()
    }

    /// Decodes one page, counted from 1.
    pub fn page(&mut self, number: usize) -> Result<Page, Error> {
        self.sketch(number, &mut |_| true)
    }

    /// The same, but a PDF's page is painted only if, with its text and its artwork, it `needs_pixels`.
    pub fn sketch(&mut self, number: usize, needs_pixels: &mut dyn FnMut(&Page) -> bool) -> Result<Page, Error> {
        if !(1..=self.count()).contains(&number) {
            return Err(Error::NoSuchPage(number));
        }
        contain_panic(self.document.format(), || self.document.sketch(number, &mut self.room, needs_pixels))
    }

    /// The pixels of a page that was only sketched. It has no bitmap, so the room of a later page stays claimed.
    pub fn paint(&mut self, number: usize) -> Result<RgbImage, Error> {
        Ok(contain_panic(self.document.format(), || self.document.decode(number, &mut Room::default()))?.image)
    }

    /// What has been left out of the file, or of its pages, since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.document.take_warnings()
    }

    #[cfg(feature = "pdf")]
    pub fn pdf_file(&self) -> Option<&pdf::PdfFile> {
        self.document.pdf_file()
    }
}

/// Opens a file by its content. No pixels are decoded yet. A PDF takes its bytes along, since its parser must own them.
pub(crate) fn open<'a>(bytes: &'a mut Cow<'_, [u8]>, password: Option<&str>) -> Result<Content<'a>, Error> {
    Limit::FileBytes.check(bytes.len() as u64)?;
    if bytes.is_empty() {
        return Err(Error::Empty);
    }
    if is_pdf(bytes) {
        return open_pdf(std::mem::take(bytes), password).map(Content::Pages);
    }
    let bytes: &[u8] = bytes;
    match open_document(bytes)? {
        Some(document) => Ok(Content::Pages(Pages::of(document))),
        None => Ok(Content::Other(bytes)),
    }
}

/// Whether these bytes are read as a PDF.
pub fn is_pdf(bytes: &[u8]) -> bool {
    // Viewers accept a header after some junk, which mail and web servers add. A picture or JSON may quote one.
    let header = bytes.windows(5).take(1024).position(|word| word == b"%PDF-");
    header.is_some_and(|at| !bytes[..at].contains(&b'{')) && image::guess_format(bytes).is_err() && !is_heic(bytes)
}

#[cfg(feature = "pdf")]
fn open_pdf(bytes: Cow<'_, [u8]>, password: Option<&str>) -> Result<Pages<'static>, Error> {
    let file = pdf::PdfFile { bytes: bytes.into_owned().into(), password: password.map(String::from) };
    Ok(Pages::of(Box::new(contain_panic("PDF", || pdf::PdfPages::open(file))?)))
}

#[cfg(not(feature = "pdf"))]
fn open_pdf(_bytes: Cow<'_, [u8]>, _password: Option<&str>) -> Result<Pages<'static>, Error> {
    Err(Error::UnsupportedFormat("PDF"))
}

fn open_document(bytes: &[u8]) -> Result<Option<Box<dyn Document + '_>>, Error> {
    if tiff_pages::is_tiff(bytes) {
        return Ok(Some(Box::new(contain_panic("TIFF", || TiffPages::open(bytes))?)));
    }
    let format = image::guess_format(bytes).ok();
    if format == Some(ImageFormat::Avif) {
        return Err(Error::UnsupportedFormat("AVIF"));
    }
    if is_heic(bytes) {
        #[cfg(feature = "heic")]
        return Ok(Some(Box::new(heic::Heic(bytes))));
        #[cfg(not(feature = "heic"))]
        return Err(Error::UnsupportedFormat("HEIC"));
    }
    Ok(format.and_then(|format| raster::Raster::new(bytes, format)).map(|raster| Box::new(raster) as _))
}

fn is_heic(bytes: &[u8]) -> bool {
    const BRANDS: [&[u8]; 7] = [b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1"];
    bytes.get(4..8) == Some(b"ftyp") && bytes.get(8..12).is_some_and(|brand| BRANDS.contains(&brand))
}

/// Decoders see hostile bytes; a bug in one must cost that file and not the batch.
pub(crate) fn contain_panic<T>(format: &'static str, decode: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err(Error::damaged(format, "the decoder gave up")))
}

#[cfg(test)]
mod tests;
