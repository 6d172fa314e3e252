//! Notes the paths and letters that a page paints, for the reader of vector boards.

use std::sync::Arc;

use hayro::hayro_interpret::font::Glyph;
use hayro::hayro_interpret::{BlendMode, ClipPath, DrawMode, DrawProps, FillRule, Paint};
use hayro::kurbo::{self, Affine, BezPath, ParamCurve, PathEl, PathSeg, Shape};

use super::survey::{EM, unicode};
use crate::input::artwork::{Fill, Letter, Painting, Path, Rgb, Stroke, Trace};
use crate::input::geometry::{Point, Rect};

/// Several times what a sheet of killers takes. A page with more is read from its pixels.
const MOST_POINTS: usize = 400_000;
/// A quarter of a circle then turns by 15 degrees a step, which no corner does.
const CURVE_STEPS: u8 = 6;
/// In points. Only the pixels show what is left of a path from which a clip cuts more.
const CLIP_SLACK: f64 = 1.0;
/// The digits of a dozen fonts.
const MOST_SHAPES: usize = 120;
/// Signs that are read as text. Any other symbol, such as a dingbat, is known by its outline alone.
const SIGNS: &str = "×÷−–⁄∧∨’“”";

/// Lengths are in points until `finish`.
#[derive(Default)]
pub(super) struct Tracer {
    paintings: Vec<Painting>,
    points: usize,
    shapes: Vec<(BezPath, Arc<[Trace]>)>,
    clips: Vec<kurbo::Rect>,
    /// The opacity of each open group, or `None` if a mask decides it.
    groups: Vec<Option<f32>>,
}

impl Tracer {
    pub fn path(&mut self, path: &BezPath, props: &DrawProps<'_>, mode: &DrawMode) {
        let path = props.transform * path.clone();
        let (rule, pen) = match mode {
            DrawMode::Fill(rule) => (Some(rule), None),
            DrawMode::Stroke(pen) => (None, Some(pen)),
            DrawMode::FillAndStroke(rule, pen) => (Some(rule), Some(pen)),
            DrawMode::Invisible => return,
        };
        let bounds = path.bounding_box();
        if self.clips.last().is_some_and(|clip| !clip.inflate(CLIP_SLACK, CLIP_SLACK).contains_rect(bounds)) {
            return self.picture(bounds);
        }
        let Some((colour, is_opaque)) = self.ink(props, bounds) else { return };
        let fill = rule.map(|rule| Fill { colour, is_opaque, is_even_odd: matches!(rule, FillRule::EvenOdd) });
        let stroke = pen.map(|pen| Stroke {
            colour,
            width: pen.line_width * props.transform.determinant().abs().sqrt() as f32,
            is_dashed: !pen.dash_array.is_empty(),
        });
        let traces = traces(&path);
        self.points += traces.iter().map(|trace| trace.points.len()).sum::<usize>();
        self.paintings.push(Painting::Path(Path { traces, fill, stroke }));
    }

    /// `placed` takes the glyph's own units to those of `props`.
    pub fn glyph(&mut self, glyph: &Glyph<'_>, placed: Affine, props: &DrawProps<'_>, mode: &DrawMode) {
        let to_page = props.transform * placed;
        let Glyph::Outline(outlined) = glyph else {
            return self.picture(to_page.transform_rect_bbox(kurbo::Rect::new(0.0, 0.0, 0.5 * EM, 0.7 * EM)));
        };
        let outline = outlined.outline();
        if outline.is_empty() || matches!(mode, DrawMode::Invisible) {
            return;
        }
        let is_text = |letter: char| letter.is_alphanumeric() || letter.is_ascii_graphic() || SIGNS.contains(letter);
        let Some(text) = unicode(glyph).filter(|text| text.chars().all(is_text)) else {
            return self.path(&(placed * outline), props, mode);
        };
        let bounds = to_page.transform_rect_bbox(outline.bounding_box());
        let Some((colour, _)) = self.ink(props, bounds) else { return };
        let advance = outlined.advance_width().map_or(0.5 * EM, f64::from);
        let [start, end, top] =
            [(0.0, 0.0), (advance, 0.0), (0.0, EM)].map(|at| point(to_page * kurbo::Point::from(at)));
        self.points += 1;
        let size = start.distance(top);
        let shape = text.starts_with(|letter: char| letter.is_ascii_digit()).then(|| self.shape(outline)).flatten();
        self.paintings.push(Painting::Letter(Letter {
            text,
            bounds: rect(bounds),
            baseline: [start, end],
            size,
            colour,
            shape,
        }));
    }

    fn shape(&mut self, outline: BezPath) -> Option<Arc<[Trace]>> {
        if let Some((_, shape)) = self.shapes.iter().find(|(known, _)| *known == outline) {
            return Some(Arc::clone(shape));
        }
        (self.shapes.len() < MOST_SHAPES).then(|| {
            let shape: Arc<[Trace]> = traces(&(Affine::scale(EM.recip()) * outline.clone())).into();
            self.shapes.push((outline, Arc::clone(&shape)));
            shape
        })
    }

    pub fn picture(&mut self, bounds: kurbo::Rect) {
        if let Some(shown) = self.shown(bounds) {
            self.points += 1;
            self.paintings.push(Painting::Picture(rect(shown)));
        }
    }

    pub fn push_clip(&mut self, clip: &ClipPath) {
        let bounds = clip.path.bounding_box();
        self.clips.push(self.clips.last().map_or(bounds, |outer| outer.intersect(bounds)));
    }

    pub fn pop_clip(&mut self) {
        self.clips.pop();
    }

    pub fn push_group(&mut self, opacity: Option<f32>) {
        self.groups.push(opacity);
    }

    pub fn pop_group(&mut self) {
        self.groups.pop();
    }

    /// With every length multiplied by `scale`.
    pub fn finish(mut self, scale: f32) -> Vec<Painting> {
        let enlarge = |bounds: &mut Rect| *bounds = Rect { min: bounds.min * scale, max: bounds.max * scale };
        for painting in &mut self.paintings {
            match painting {
                Painting::Path(Path { traces, stroke, .. }) => {
                    traces.iter_mut().flat_map(|trace| &mut trace.points).for_each(|point| *point = *point * scale);
                    stroke.iter_mut().for_each(|stroke| stroke.width *= scale);
                }
                Painting::Letter(Letter { bounds, baseline, size, .. }) => {
                    enlarge(bounds);
                    (*baseline, *size) = (baseline.map(|point| point * scale), *size * scale);
                }
                Painting::Picture(bounds) => enlarge(bounds),
            }
        }
        if self.points > MOST_POINTS { Vec::new() } else { self.paintings }
    }

    /// The part of these bounds that the clips leave, while there is room for more.
    fn shown(&self, bounds: kurbo::Rect) -> Option<kurbo::Rect> {
        let clip = self.clips.last().copied().unwrap_or(bounds);
        (self.points <= MOST_POINTS && bounds.is_finite() && clip.overlaps(bounds)).then(|| clip.intersect(bounds))
    }

    /// The colour that is painted within these bounds, and whether it is opaque. What has no one colour is a picture.
    fn ink(&mut self, props: &DrawProps<'_>, bounds: kurbo::Rect) -> Option<(Rgb, bool)> {
        self.shown(bounds)?;
        let opacity: Option<f32> = self.groups.iter().copied().product();
        let (Paint::Color(colour), None, Some(opacity)) = (&props.paint, &props.soft_mask, opacity) else {
            self.picture(bounds);
            return None;
        };
        let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
        let opacity = opacity * f32::from(alpha) / 255.0;
        let on_paper = [red, green, blue].map(|value| 255 - (f32::from(255 - value) * opacity) as u8);
        (opacity > 0.0).then_some((on_paper, opacity >= 1.0 && props.blend_mode == BlendMode::Normal))
    }
}

fn traces(path: &BezPath) -> Vec<Trace> {
    let mut traces: Vec<Trace> = Vec::new();
    let mut pen = kurbo::Point::ZERO;
    for element in path.iter() {
        let curve = match element {
            PathEl::QuadTo(bend, end) => Some(PathSeg::Quad(kurbo::QuadBez::new(pen, bend, end))),
            PathEl::CurveTo(first, second, end) => Some(PathSeg::Cubic(kurbo::CubicBez::new(pen, first, second, end))),
            _ => None,
        };
        pen = element.end_point().unwrap_or(pen);
        match (element, curve, traces.last_mut()) {
            (PathEl::MoveTo(_), ..) | (.., None) => traces.push(Trace { points: vec![point(pen)], is_closed: false }),
            (PathEl::ClosePath, _, Some(trace)) => trace.is_closed = true,
            (_, Some(curve), Some(trace)) => {
                let shares = (1..=CURVE_STEPS).map(|step| f64::from(step) / f64::from(CURVE_STEPS));
                trace.points.extend(shares.map(|share| point(curve.eval(share))));
            }
            (_, None, Some(trace)) => trace.points.push(point(pen)),
        }
    }
    traces.retain(|trace| trace.points.len() > 1);
    traces
}

fn point(kurbo::Point { x, y }: kurbo::Point) -> Point {
    Point::new(x as f32, y as f32)
}

pub(super) fn rect(bounds: kurbo::Rect) -> Rect {
    Rect { min: point(bounds.origin()), max: point((bounds.x1, bounds.y1).into()) }
}
