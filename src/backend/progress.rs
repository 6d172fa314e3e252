//! Tells the page of each page of a file as soon as it is read.

use std::sync::atomic::Ordering;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use gridlift::{Error, Reader, Report, RgbImage};
use image::imageops;
use serde_json::json;

use super::{Answer, Query};

/// In pixels: enough to make out a cage's sum on a page of several puzzles.
const LONGEST_PREVIEW_SIDE: u32 = 2400;

/// Sends a line for each page, then the whole report. Pictures go along since browsers cannot show PDF, HEIC or TIFF.
pub fn read(reader: &Reader, Query { name, options }: &Query, file: Vec<u8>, mut send: impl FnMut(Vec<u8>) -> bool) {
    let report = reader.read_with(name, file, options, |page| {
        let line = json!({
            "page": page.number,
            "page_count": page.page_count,
            "width": page.image().width(),
            "height": page.image().height(),
            "jpeg": preview(page.image()).map(|jpeg| BASE64_STANDARD_NO_PAD.encode(jpeg)),
            "puzzles": page.puzzles().collect::<Vec<_>>(),
        });
        let is_taken = send(Answer::json(&line).bytes);
        options.stop.iter().filter(|_| !is_taken).for_each(|stop| stop.store(true, Ordering::Relaxed));
    });
    if !matches!(report, Err(Error::Stopped)) {
        // Nothing follows, whether the client takes it or not.
        send(Answer::json(&report.unwrap_or_else(|error| Report::failed(name, error))).bytes);
    }
}

fn preview(image: &RgbImage) -> Option<Vec<u8>> {
    let shrink = image.width().max(image.height()).div_ceil(LONGEST_PREVIEW_SIDE);
    if shrink <= 1 {
        return gridlift::to_jpeg(image).ok();
    }
    gridlift::to_jpeg(&imageops::thumbnail(image, image.width().div_ceil(shrink), image.height().div_ceil(shrink))).ok()
}
