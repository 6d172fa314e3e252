//! Pictures as files. They carry pixels only, so a photo's location never reaches its overlay.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, RgbImage};

use crate::{Error, Limit};

/// The highest quality at which colour is still stored at half size, which halves the encoding time.
const JPEG_QUALITY: u8 = 89;

/// Encodes a picture as JPEG, which suits overlays.
pub fn to_jpeg(image: &RgbImage) -> Result<Vec<u8>, Error> {
    let side = |length: u32| u16::try_from(length).map_err(|_| Error::TooLarge(Limit::Side));
    let mut bytes = Vec::new();
    jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY)
        .encode(image, side(image.width())?, side(image.height())?, jpeg_encoder::ColorType::Rgb)
        .map_err(|error| Error::Encode(error.to_string()))?;
    Ok(bytes)
}

/// Encodes a picture as PNG, which suits drawings.
pub fn to_png(image: &RgbImage) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(image, image.width(), image.height(), ExtendedColorType::Rgb8)
        .map_err(|error| Error::Encode(error.to_string()))?;
    Ok(bytes)
}
