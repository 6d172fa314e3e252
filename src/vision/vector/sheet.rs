//! The part of a vector page that belongs to one board, in cell widths from the board's top left.

use super::piece::{Piece, gap};
use super::ruling::ruling;
use crate::input::artwork::{Letter, Painting, Path, Rgb, Stroke};
use crate::input::geometry::{Point, Rect};
use crate::puzzle::figure::plain_label;
use crate::puzzle::transcript::Spot;
pub(super) use crate::vision::centre;
use crate::vision::lattice::Board;

/// How far beyond the frame clues and answer markers stand.
pub(super) const MARGIN: f32 = 3.4;
/// Letters that stand closer than this are one word, in font sizes.
const LETTER_GAP: f32 = 0.14;
/// Bounds the work on a board that lies on a detailed illustration.
const MOST_PIECES: usize = 8_000;
const MOST_FILLED_TRACES: usize = 400;
const MOST_LETTERS: usize = 4_000;
pub(super) const WHITE: Rgb = [255; 3];

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub text: String,
    /// Of its ink.
    pub bounds: Rect,
    pub baseline: [Point; 2],
    /// The font size.
    pub size: f32,
    pub colour: Rgb,
    pub layer: usize,
}

impl Word {
    pub fn centre(&self) -> Point {
        self.bounds.centre()
    }

    pub fn reading_order(&self) -> [i32; 2] {
        [self.baseline[0].y * 20.0, self.baseline[0].x * 100.0].map(|at| at.round() as i32)
    }

    /// The gap to a word that follows on the same baseline, in font sizes.
    pub fn gap_before(&self, next: &Self) -> Option<f32> {
        let step = (next.baseline[0] - self.baseline[1]) * (1.0 / self.size);
        (step.y.abs() < 0.45 && next.baseline[0].x > self.baseline[0].x + 0.1 * self.size).then_some(step.x)
    }

    pub fn append(&mut self, separator: &str, next: &Self) {
        self.text = plain_label(&[&self.text, separator, &next.text].concat());
        self.bounds = Rect::around([self.bounds.min, self.bounds.max, next.bounds.min, next.bounds.max]);
        self.baseline[1] = next.baseline[1];
    }
}

/// Each stage takes out of it what it can explain.
pub(super) struct Sheet {
    /// Cells a side.
    pub size: usize,
    pub pieces: Vec<Piece>,
    pub words: Vec<Word>,
    /// The bounds of ink that only the pixels can tell: bitmaps, patterns and turned letters.
    pub blots: Vec<Rect>,
    /// Where there is ink for which a drawing has no place.
    pub strays: Vec<Point>,
    /// Whether something was taken as it was for lack of a word from the pixels.
    pub has_open_question: bool,
}

impl Sheet {
    /// Leaves out what lies nearer to one of the page's other `boards`.
    pub fn around(board: &Board, boards: &[Board], artwork: &[Painting]) -> Option<Self> {
        let [origin, right, down] = ruling(board, artwork)?;
        let area = right.cross(down);
        let place = |point: Point| Point::new((point - origin).cross(down), right.cross(point - origin)) * (1.0 / area);
        let placed = |bounds: &Rect| Rect::around([bounds.min, bounds.max].map(place));
        let mut sheet = Self {
            size: board.rows,
            pieces: Vec::new(),
            words: Vec::new(),
            blots: Vec::new(),
            strays: Vec::new(),
            has_open_question: false,
        };
        let frame = sheet.frame();
        let others = boards.iter().map(|other| Rect::around(other.outline().0.map(place)));
        let others: Vec<Rect> = others.filter(|other| !frame.contains(other.centre())).collect();
        let is_own = |bounds: Rect| {
            let distance = gap(frame, bounds);
            distance < MARGIN && (distance < -0.2 || others.iter().all(|&other| gap(other, bounds) > distance))
        };
        let unit = area.abs().sqrt();
        let is_letter = |own: &&Painting| matches!(own, Painting::Letter(letter) if is_own(placed(&letter.bounds)));
        if artwork.iter().filter(is_letter).count() > MOST_LETTERS {
            return None;
        }
        for (layer, painting) in artwork.iter().enumerate() {
            match painting {
                Painting::Picture(bounds) => sheet.blots.extend(Some(placed(bounds)).filter(|&blot| is_own(blot))),
                Painting::Letter(Letter { text, bounds, baseline, size, colour, .. }) if is_own(placed(bounds)) => {
                    let (text, bounds, baseline) = (plain_label(text), placed(bounds), baseline.map(place));
                    sheet.add_letter(Word { text, bounds, baseline, size: size / unit, colour: *colour, layer });
                }
                Painting::Letter(_) => {}
                Painting::Path(Path { traces, fill, stroke }) => {
                    let stroke = stroke.map(|stroke| Stroke { width: stroke.width / unit, ..stroke });
                    let pieces = traces.iter().map(|trace| {
                        let points = trace.points.iter().copied().map(place).collect();
                        Piece {
                            fill: *fill,
                            stroke,
                            ..Piece::through(points, trace.is_closed || fill.is_some(), layer)
                        }
                    });
                    let pieces: Vec<Piece> = pieces.filter(|piece| is_own(piece.bounds)).collect();
                    if sheet.pieces.len() + pieces.len() > MOST_PIECES
                        || (fill.is_some() && pieces.len() > MOST_FILLED_TRACES)
                    {
                        return None;
                    }
                    sheet.pieces.extend(with_holes(pieces));
                }
            }
        }
        sheet.drop_hidden();
        Some(sheet)
    }

    pub fn frame(&self) -> Rect {
        Rect { min: Point::default(), max: Point::new(self.size as f32, self.size as f32) }
    }

    fn add_letter(&mut self, letter: Word) {
        let along = letter.baseline[1] - letter.baseline[0];
        let is_continued = |word: &&mut Word| word.gap_before(&letter).is_some_and(|gap| gap < LETTER_GAP);
        if along.y.abs() > 0.1 * along.x {
            self.blots.push(letter.bounds);
        } else if let Some(word) = self.words.last_mut().filter(is_continued) {
            word.append("", &letter);
        } else {
            self.words.push(letter);
        }
    }

    /// A file may hold the solution in white or under a white box, and some programs embolden by printing twice.
    fn drop_hidden(&mut self) {
        let is_holed = |piece: &Piece| self.pieces.iter().any(|other| other.is_hole && other.layer == piece.layer);
        let fills = self.pieces.iter().filter(|piece| piece.fill.is_some() && piece.breadth() > 0.1);
        let fills: Vec<Piece> = fills.filter(|piece| !is_holed(piece)).cloned().collect();
        let is_covered = |points: &[Point], layer: usize, least_extent: f32| {
            let mut above =
                fills.iter().filter(|fill| fill.layer > layer && fill.fill.is_some_and(|fill| fill.is_opaque));
            above.any(|fill| {
                fill.extent() > least_extent
                    && points.iter().all(|&point| fill.contains(point.towards(fill.centre(), -0.02)))
            })
        };
        // A bulb still starts its line when another mark lies on it.
        self.pieces.retain(|piece| !is_covered(&piece.points, piece.layer, piece.extent() + 0.2));
        let mut shown: Vec<Word> = Vec::new();
        for word in self.words.drain(..) {
            let under = fills.iter().rfind(|fill| fill.layer < word.layer && fill.contains(word.centre()));
            let ground = under.and_then(|piece| piece.fill).map_or(WHITE, |fill| fill.colour);
            let is_echo = |other: &Word| other.text == word.text && other.centre().distance(word.centre()) < 0.05;
            let is_broad_under = |piece: &Piece| {
                let reach = piece.stroke.map_or(0.0, |stroke| stroke.width / 2.0);
                (reach > 0.1 || piece.is_hole)
                    && piece.layer < word.layer
                    && piece.bounds.grown(reach).contains(word.centre())
            };
            let is_ground_plain = || {
                !self.pieces.iter().any(is_broad_under) && !self.blots.iter().any(|blot| blot.contains(word.centre()))
            };
            let is_hidden = (is_alike(word.colour, ground) && is_ground_plain())
                || is_covered(&[word.bounds.min, word.bounds.max], word.layer, 0.0);
            if !is_hidden && !shown.iter().any(is_echo) {
                shown.push(word);
            }
        }
        self.words = shown;
    }
}

/// The pieces of one path, the largest first if it is filled.
fn with_holes(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let Some(fill) = pieces.first().and_then(|piece| piece.fill) else { return pieces };
    pieces.sort_by(|a, b| b.extent().total_cmp(&a.extent()));
    for index in 1..pieces.len() {
        let piece = &pieces[index];
        let some_points = piece.points.iter().step_by(piece.points.len().div_ceil(4));
        let holds = |outer: &&Piece| some_points.clone().all(|&point| outer.contains(point));
        let turns = pieces[..index].iter().filter(holds).chain([piece]).map(|piece| piece.area().signum() as i32);
        pieces[index].is_hole = if fill.is_even_odd { turns.count() % 2 == 0 } else { turns.sum::<i32>() == 0 };
    }
    pieces
}

/// Whether the eye takes two colours for one.
pub(super) fn is_alike(first: Rgb, second: Rgb) -> bool {
    first.into_iter().zip(second).all(|(first, second)| first.abs_diff(second) < 9)
}

pub(super) fn spot_at(point: Point) -> Spot {
    Spot::new(point.y.floor() as i32, point.x.floor() as i32)
}
