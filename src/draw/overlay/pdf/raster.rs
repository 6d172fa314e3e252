//! A new PDF from pictures of the pages, for a file that can be read but not edited.

use hayro::kurbo::Affine;
use image::RgbImage;
use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use super::stamp::{Stamp, numbers};
use crate::draw::to_jpeg;
use crate::input::pdf::PdfPages;
use crate::{Error, input};

pub(super) fn rebuild(pages: &mut PdfPages, stamps: &[Stamp]) -> Result<Vec<u8>, Error> {
    let mut document = Document::with_version("1.5");
    let tree = document.new_object_id();
    let mut kids: Vec<Object> = Vec::new();
    for number in 1..=pages.count() {
        let (width, height) = pages.parsed_page(number)?.render_dimensions();
        let (mut content, mut objects) = (String::new(), Dictionary::new());
        // A page that fails has had its warning. It stays blank, so that the others keep their numbers.
        if let Ok(page) = input::contain_panic("PDF", || pages.render(number)) {
            objects.set("Page", document.add_object(bitmap(&page.image)?));
            content += &format!("q {width} 0 0 {height} 0 0 cm /Page Do Q\n");
        }
        if let Some(stamp) = stamps.iter().find(|stamp| stamp.page == number) {
            let to_page = Affine::new([width, 0.0, 0.0, -height, 0.0, height].map(f64::from));
            objects.set("Overlay", document.add_object(stamp.form(to_page)));
            content += "/Overlay Do\n";
        }
        let content = document.add_object(Stream::new(Dictionary::new(), content.into()));
        let page = dictionary! {
            "Type" => "Page",
            "Parent" => tree,
            "MediaBox" => numbers([0.0, 0.0, width, height]),
            "Resources" => dictionary! { "XObject" => objects },
            "Contents" => content,
        };
        kids.push(document.add_object(page).into());
    }
    document.set_object(tree, dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids });
    let catalog = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", catalog);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).map_err(|error| Error::Encode(error.to_string()))?;
    Ok(bytes)
}

fn bitmap(image: &RgbImage) -> Result<Stream, Error> {
    let description = dictionary! {
        "Type" => "XObject",
        "Subtype" => "Image",
        "Width" => image.width(),
        "Height" => image.height(),
        "ColorSpace" => "DeviceRGB",
        "BitsPerComponent" => 8,
        "Filter" => "DCTDecode",
    };
    Ok(Stream::new(description, to_jpeg(image)?))
}
