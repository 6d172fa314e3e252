//! PDF, vector or scanned, rendered a page at a time.

mod annotations;
mod file;
mod forms;
mod layers;
mod lines;
#[cfg(test)]
pub(crate) mod samples;
mod survey;
#[cfg(test)]
mod tests;
mod tracer;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning, TransformExt};
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::kurbo::Affine;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::peniko::ImageAlphaType;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::{Rgb, RgbImage};

pub(crate) use self::annotations::Annotation;
pub(crate) use self::file::PdfFile;
use self::forms::Typing;
use self::survey::Survey;
use super::{Document, Page, Room, Typed};
use crate::{Error, Limit};

const FORMAT: &str = "PDF";
/// Pixels a point. At 200 dpi, the cage sums of a grid two inches wide are still legible.
const USUAL_SCALE: f32 = 200.0 / 72.0;
/// A page that is cropped to one small grid is enlarged until its longer side has this many pixels.
const LEAST_LONGER_SIDE: f32 = 1000.0;
/// A larger page is rendered more coarsely. This is A4 at 400 dpi.
const MOST_PIXELS: f32 = 16e6;
const MOST_SIDE: f32 = 16_000.0;
/// While it is decoded: colour with a mask, or a progressive JPEG's coefficients.
const BYTES_PER_BITMAP_PIXEL: u64 = 6;
/// The parser keeps each page's unpacked content for good, so it is replaced once it holds this many bytes.
const MOST_KEPT_CONTENT: usize = 2_000_000;

pub(crate) struct PdfPages {
    file: PdfFile,
    /// What is rendered: the file itself, or a copy in memory that the renderer does better with.
    shown: PdfFile,
    parsed: Pdf,
    kept_content: usize,
    /// For each page, if any has some.
    typing: Vec<Typing>,
    warnings: Vec<String>,
}

impl PdfPages {
    pub fn open(file: PdfFile) -> Result<Self, Error> {
        Self::unmended(file).map(Self::mended)
    }

    /// Enough for the pages' sizes and content. To be rendered they must be [mended](Self::mended).
    pub fn unmended(file: PdfFile) -> Result<Self, Error> {
        let (shown, parsed) = match file.parse() {
            // The renderer tries a password only in UTF-8, and locks older than AES-256 spell accents otherwise.
            Err(Error::WrongPassword) => {
                let unlocked = file.objects(None).and_then(|(document, _)| PdfFile::of(document));
                let unlocked = unlocked.ok_or(Error::WrongPassword)?;
                (unlocked.clone(), unlocked.parse()?)
            }
            parsed => (file.clone(), parsed?),
        };
        Limit::Pages.check(parsed.pages().len() as u64)?;
        if parsed.pages().is_empty() {
            return Err(Error::damaged(FORMAT, "no pages can be found in it"));
        }
        let warning = file.is_cut_short().then(|| "the file ends too soon, so pages or parts may be missing".into());
        let warnings = warning.into_iter().collect();
        Ok(Self { file, shown, parsed, kept_content: 0, typing: Vec::new(), warnings })
    }

    pub fn mended(mut self) -> Self {
        let needs_mending = self.parsed.pages().iter().any(forms::need_a_look) || layers::need_a_look(&self.parsed);
        if needs_mending && self.mend().is_none() {
            self.warnings.push("the file is damaged, so its form fields and hidden layers may be misread".into());
        }
        self
    }

    fn mend(&mut self) -> Option<()> {
        let (mut document, _) = self.shown.objects(None)?;
        layers::mend(&mut document);
        let typing = forms::mend(&mut document);
        let shown = PdfFile::of(document)?;
        self.parsed = shown.parse().ok().filter(|parsed| [parsed.pages().len(), typing.len()] == [self.count(); 2])?;
        (self.shown, self.typing) = (shown, typing);
        Some(())
    }

    pub fn count(&self) -> usize {
        self.parsed.pages().len()
    }

    /// The page of this number, counted from 1, as the parser sees it.
    pub fn parsed_page(&mut self, number: usize) -> Result<&PdfPage<'_>, Error> {
        if self.kept_content > MOST_KEPT_CONTENT {
            (self.parsed, self.kept_content) = (self.shown.parse()?, 0);
        }
        let page = self.parsed.pages().get(number - 1).ok_or(Error::NoSuchPage(number))?;
        self.kept_content += page.page_stream().map_or(0, <[u8]>::len);
        Ok(page)
    }

    /// A page on which nothing is drawn comes as one white pixel.
    pub fn render(&mut self, number: usize) -> Result<Page, Error> {
        self.decode(number, &mut Room::default())
    }
}

impl Document for PdfPages {
    fn format(&self) -> &'static str {
        FORMAT
    }

    fn page_count(&self) -> usize {
        self.count()
    }

    fn decode(&mut self, number: usize, room: &mut Room) -> Result<Page, Error> {
        self.sketch(number, room, &mut |_| true)
    }

    fn sketch(
        &mut self,
        number: usize,
        room: &mut Room,
        needs_pixels: &mut dyn FnMut(&Page) -> bool,
    ) -> Result<Page, Error> {
        let typing = self.typing.get(number - 1).cloned().unwrap_or_default();
        let page = self.parsed_page(number)?;
        let mut survey = Survey::of(page);
        Limit::Pixels.check(survey.most_bitmap_pixels)?;
        room.claim_bytes(BYTES_PER_BITMAP_PIXEL * survey.most_bitmap_pixels)?;
        if survey.is_blank() {
            return Ok(Page::of_picture(number, RgbImage::from_pixel(1, 1, Rgb([255; 3]))));
        }
        let (width, height) = page.render_dimensions();
        let scale = scale_for(&survey, width, height);
        let sides = [width, height].map(|side| (side * scale).round().max(1.0));
        let to_pixels = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
        let typing = typing
            .into_iter()
            .map(|(area, text)| Typed { bounds: tracer::rect(to_pixels.transform_rect_bbox(area)), text });
        let artwork = std::mem::take(&mut survey.tracer).finish(scale);
        let (letters, is_text_exact) = survey.into_letters();
        let (text, illegible) = lines::arrange(letters, scale);
        let (image, size, typing) = (RgbImage::default(), (sides[0] as u32, sides[1] as u32), typing.collect());
        let sketch = Page { number, image, size, text, is_text_exact, illegible, typing, artwork };
        if !needs_pixels(&sketch) {
            return Ok(sketch);
        }
        let (image, lacks_a_bitmap) = paint(page, sides)?;
        if lacks_a_bitmap {
            self.warnings.push("a picture on this page cannot be decoded, and was left out".into());
        }
        Ok(Page { size: image.dimensions(), image, ..sketch })
    }

    fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn pdf_file(&self) -> Option<&PdfFile> {
        Some(&self.file)
    }
}

/// Pixels a point, for a page of this size in points.
fn scale_for(survey: &Survey, width: f32, height: f32) -> f32 {
    let longer_side = width.max(height);
    let for_print = USUAL_SCALE.max(LEAST_LONGER_SIDE / longer_side);
    let wanted = match survey.scan_scale {
        Some(own) if survey.has_print => own.max(for_print),
        Some(own) => own,
        None => for_print,
    };
    wanted.min((MOST_PIXELS / width / height).sqrt()).min(MOST_SIDE / longer_side)
}

/// The page in exactly that many pixels, and whether one of its bitmaps could not be decoded.
fn paint<'a>(page: &'a PdfPage<'a>, [width, height]: [f32; 2]) -> Result<(RgbImage, bool), Error> {
    let lacks_a_bitmap = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&lacks_a_bitmap);
    let warning_sink = Arc::new(move |warning| {
        flag.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
    });
    let interpreter = InterpreterSettings { warning_sink, ..InterpreterSettings::default() };
    // The models know print and photos: neither hinted letters nor bitmaps enlarged into blocks.
    let look = RenderSettings { force_image_interpolation: true, hinting: false, ..RenderSettings::default() };
    // The renderer rounds the size down, which a hair more keeps from costing a row or a column.
    let (across, down) = page.render_dimensions();
    let size = PixmapSettings { x_scale: (width + 0.01) / across, y_scale: (height + 0.01) / down, bg_color: WHITE };
    let pixmap = hayro::render(page, &RenderCache::new(), &interpreter, &look, &size);

    let (width, height) = (pixmap.width().into(), pixmap.height().into());
    let image = RgbImage::from_raw(width, height, without_alpha(pixmap.take_rgba8(ImageAlphaType::AlphaPremultiplied)));
    let image = image.filter(|image| !image.is_empty()).ok_or_else(|| Error::damaged(FORMAT, "a page has no size"))?;
    Ok((image, lacks_a_bitmap.load(Ordering::Relaxed)))
}

/// Within the same buffer, since fresh memory costs as much as painting does. Four pixels are moved at a time.
fn without_alpha(mut samples: Vec<u8>) -> Vec<u8> {
    let count = samples.len() / 4;
    for at in (0..count / 4).map(|four| 4 * four) {
        let four = samples[4 * at..].first_chunk().map_or(0, |&bytes| u128::from_le_bytes(bytes));
        let pixel = |index: usize| (four >> (32 * index) & 0xff_ffff) << (24 * index);
        samples[3 * at..][..12].copy_from_slice(&(pixel(0) | pixel(1) | pixel(2) | pixel(3)).to_le_bytes()[..12]);
    }
    (count / 4 * 4..count).for_each(|at| samples.copy_within(4 * at..4 * at + 3, 3 * at));
    samples.truncate(3 * count);
    samples
}
