//! Brings every decoded picture to one form: upright, opaque, 8-bit RGB.

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};

use crate::{Error, Limit};

/// How much a decoder may allocate: the largest picture in the deepest common pixels, RGBA at 16 bits.
pub(super) const MOST_DECODED_BYTES: u64 = 8 * Limit::Pixels.most();

/// Refuses a size before any memory is set aside for it.
pub(crate) fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if width == 0 || height == 0 {
        return Err(Error::Empty);
    }
    Limit::Pixels.check(u64::from(width) * u64::from(height))?;
    Limit::Side.check(width.max(height).into())
}

/// Lays the picture on white paper: transparent pixels are often black underneath, like the ink.
pub(super) fn on_white(image: DynamicImage) -> RgbImage {
    let (width, height) = (image.width(), image.height());
    let samples = match image {
        DynamicImage::ImageRgb8(image) => return image,
        DynamicImage::ImageLuma8(image) => image.iter().map(|&grey| [grey; 3]).collect::<Vec<_>>().into_flattened(),
        image if image.color().has_alpha() => blend_in_place(image.into_rgba8().into_raw()),
        image => return image.into_rgb8(),
    };
    RgbImage::from_raw(width, height, samples).expect("three samples were made for each pixel")
}

/// Turns RGBA samples into RGB ones within the same buffer, which halves the peak memory.
fn blend_in_place(mut samples: Vec<u8>) -> Vec<u8> {
    let count = samples.len() / 4;
    for pixel in 0..count {
        let alpha = samples[4 * pixel + 3];
        for channel in 0..3 {
            samples[3 * pixel + channel] = over_white(samples[4 * pixel + channel], alpha);
        }
    }
    samples.truncate(3 * count);
    samples.shrink_to_fit();
    samples
}

pub(super) fn over_white(level: u8, alpha: u8) -> u8 {
    255 - ((u16::from(255 - level) * u16::from(alpha) + 127) / 255) as u8
}

/// For each pixel, while [`upright`] runs.
pub(super) fn bytes_to_turn(orientation: Orientation) -> u64 {
    if orientation == Orientation::NoTransforms { 3 } else { 6 }
}

pub(super) fn upright(mut image: RgbImage, orientation: Orientation) -> RgbImage {
    use Orientation::*;
    let (from_right, from_bottom) = match orientation {
        Rotate90FlipH => (false, false),
        Rotate90 => (false, true),
        Rotate270 => (true, false),
        Rotate270FlipH => (true, true),
        NoTransforms => return image,
        Rotate180 | FlipHorizontal | FlipVertical => {
            let (width, pixels) = (image.width() as usize, image.as_chunks_mut::<3>().0);
            if orientation != FlipHorizontal {
                pixels.reverse();
            }
            if orientation != Rotate180 {
                pixels.chunks_mut(width).for_each(<[_]>::reverse);
            }
            return image;
        }
    };
    transposed(&image, from_right, from_bottom)
}

/// Makes rows of the columns, a band at a time. `image`'s own quarter turns miss the cache on every pixel, and take
/// longer than decoding the photo did.
fn transposed(image: &RgbImage, from_right: bool, from_bottom: bool) -> RgbImage {
    const BAND: usize = 64;
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut turned = RgbImage::new(image.height(), image.width());
    let mut rows: Vec<&[[u8; 3]]> = image.as_raw().as_chunks().0.chunks(width).take(height).collect();
    if from_bottom {
        rows.reverse();
    }
    for (start, band) in (0..).step_by(BAND).zip(rows.chunks(BAND)) {
        for (y, line) in turned.as_chunks_mut::<3>().0.chunks_mut(height).enumerate() {
            let x = if from_right { width - 1 - y } else { y };
            line[start..].iter_mut().zip(band).for_each(|(pixel, row)| *pixel = row[x]);
        }
    }
    turned
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_turn_matches_that_of_the_image_crate() {
        let image = RgbImage::from_fn(70, 131, |x, y| image::Rgb([x as u8, y as u8, 7]));
        for orientation in (1..=8).filter_map(Orientation::from_exif) {
            let mut expected = DynamicImage::ImageRgb8(image.clone());
            expected.apply_orientation(orientation);
            assert!(upright(image.clone(), orientation) == expected.into_rgb8(), "{orientation:?}");
        }
    }
}
