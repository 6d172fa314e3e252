//! Pictures of what each stage saw, so that a misreading can be explained by looking.

use image::{RgbImage, imageops};
use tiny_skia::{FillRule, IntSize, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::draw::glyphs;
use crate::input::geometry::Point;
use crate::puzzle::transcript::{Drawing, Mark, Pair, Site, Spot};
use crate::vision::alphabet::CELL_PIXELS;
use crate::vision::lattice::Findings;
use crate::vision::marks::Marked;

const LONGEST_SIDE: f32 = 1200.0;
/// The enlargement of a flattened board, which leaves room for labels.
const ZOOM: u32 = 3;
/// A site with a rival within these log odds is drawn as unsure.
const UNSURE: f32 = 3.0;

type Colour = [u8; 3];
const RED: Colour = [230, 20, 30];
const BLUE: Colour = [0, 90, 230];
const GREEN: Colour = [0, 150, 60];
const ORANGE: Colour = [255, 130, 0];

/// Every picture of one page, by name.
pub(super) fn pictures(image: &RgbImage, findings: &Findings, boards: &[Marked]) -> Vec<(String, RgbImage)> {
    let mut stages = vec![("lattice".into(), lattice(image, findings))];
    for (place, marked) in (1..).zip(boards) {
        let flat = marked.flattened(image);
        let marks = marks(&flat, &marked.drawing);
        stages.extend([(format!("board-{place}"), flat), (format!("marks-{place}"), marks)]);
    }
    stages
}

/// The page with every proposed centre in red, and each board's cells in green.
fn lattice(image: &RgbImage, findings: &Findings) -> RgbImage {
    let scale = (LONGEST_SIDE / image.width().max(image.height()) as f32).min(1.0);
    let [width, height] = [image.width(), image.height()].map(|length| ((length as f32 * scale) as u32).max(1));
    annotated(imageops::thumbnail(image, width, height), scale, |canvas| {
        for centre in &findings.centres {
            canvas.fill(PathBuilder::from_circle(centre.x, centre.y, 2.5 / scale), RED);
        }
        for board in &findings.boards {
            for spot in Spot::all(board.rows, board.cols, 0) {
                canvas.stroke(glyphs::polygon(board.cell(spot.row, spot.col).to_arrays()), 1.0 / scale, GREEN);
            }
        }
    })
}

/// The flattened board with its first reading in blue, thick borders in green, and unsure sites in orange.
fn marks(flat: &RgbImage, drawing: &Drawing) -> RgbImage {
    let large = imageops::resize(flat, flat.width() * ZOOM, flat.height() * ZOOM, imageops::FilterType::Triangle);
    annotated(large, ZOOM as f32 * CELL_PIXELS as f32, |canvas| {
        for (&pair, _) in drawing.borders.iter().filter(|(_, odds)| **odds > 0.0) {
            canvas.stroke(along_edge(pair, 0.35), 0.04, GREEN);
        }
        for (&site, mark) in &drawing.marks {
            canvas.site(site, Some(mark), BLUE);
        }
        for rival in drawing.rivals.iter().filter(|rival| rival.cost < UNSURE) {
            canvas.site(rival.site, drawing.marks.get(&rival.site).or(rival.mark.as_ref()), ORANGE);
        }
    })
}

/// In cells, on a flattened board with its margin.
fn centre(spot: Spot) -> Point {
    Point::new(spot.col as f32 + 1.5, spot.row as f32 + 1.5)
}

fn segment(from: Point, to: Point) -> Option<Path> {
    glyphs::polygon([[from.x, from.y], [to.x, to.y]])
}

fn along_edge([first, second]: Pair, reach: f32) -> Option<Path> {
    let (middle, across) = (centre(first).towards(centre(second), 0.5), centre(second) - centre(first));
    let along = Point::new(across.y, across.x) * reach;
    segment(middle - along, middle + along)
}

struct Canvas {
    pixmap: Pixmap,
    transform: Transform,
}

impl Canvas {
    fn site(&mut self, site: Site, mark: Option<&Mark>, colour: Colour) {
        let (at, label) = match site {
            Site::Link([from, to]) => return self.stroke(segment(centre(from), centre(to)), 0.025, colour),
            Site::Outline(pair) => return self.stroke(along_edge(pair, 0.2), 0.1, colour),
            Site::Caged(_) | Site::Contrast(_) | Site::Word(_) => return,
            Site::Digit(spot) => (centre(spot) + Point::new(0.2, 0.35), None),
            Site::Shade(spot) => (centre(spot) + Point::new(0.1, -0.35), None),
            Site::Sum(spot) | Site::Label(spot) => (centre(spot) + Point::new(-0.3, 0.0), None),
            Site::Shape(spot) => (centre(spot) + Point::new(0.0, -0.15), None),
            Site::Arrowhead(spot) => (centre(spot) + Point::new(0.0, 0.15), Some("tip")),
            Site::Fork(spot) => (centre(spot), Some("fork")),
            Site::Edge([first, second]) => (centre(first).towards(centre(second), 0.5) + Point::new(0.0, 0.22), None),
            Site::Corner(spot) => (centre(spot) + Point::new(0.5, 0.8), None),
            Site::Slash(spot) => (centre(spot) + Point::new(0.5, 0.25), None),
            Site::Margin(spot) => (centre(spot) + Point::new(0.0, 0.35), None),
        };
        let words = site.describe(mark);
        let label = label.unwrap_or_else(|| words.trim_start_matches("an ").trim_start_matches("a "));
        self.fill(glyphs::text(label, [at.x, at.y], glyphs::fitted_height(label, 0.2, 0.8)), colour);
    }

    fn fill(&mut self, path: Option<Path>, colour: Colour) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, self.transform, None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, colour: Colour) {
        if let Some(path) = path {
            self.pixmap.stroke_path(
                &path,
                &paint(colour),
                &Stroke { width, ..Stroke::default() },
                self.transform,
                None,
            );
        }
    }
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// `draw` works in units of `scale` pixels.
fn annotated(mut image: RgbImage, scale: f32, draw: impl FnOnce(&mut Canvas)) -> RgbImage {
    let opaque = image.pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect();
    if let Some(pixmap) =
        IntSize::from_wh(image.width(), image.height()).and_then(|size| Pixmap::from_vec(opaque, size))
    {
        let mut canvas = Canvas { pixmap, transform: Transform::from_scale(scale, scale) };
        draw(&mut canvas);
        image
            .pixels_mut()
            .zip(canvas.pixmap.data().chunks(4))
            .for_each(|(pixel, drawn)| pixel.0.copy_from_slice(&drawn[..3]));
    }
    image
}
