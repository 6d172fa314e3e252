//! The title above the board, and the word lists and rules below it.

use super::scene::{BLACK, Colour, Scene};
use crate::draw::glyphs;
use crate::puzzle::{Figure, Puzzle, Sort};
use crate::rules;

const RULES: Colour = [85; 3];

/// In cell widths.
const TITLE_HEIGHT: f32 = 0.32;
const WORD_HEIGHT: f32 = 0.24;
const RULE_HEIGHT: f32 = 0.15;
const NARROWEST: f32 = 6.0;

/// Bound the drawing's size, whatever the puzzle's JSON holds.
const MOST_TITLE_LETTERS: usize = 120;
const MOST_RULES: usize = 80;
const MOST_RULE_LETTERS: usize = 6000;

/// Lines of text that run down from `y`.
struct Column {
    left: f32,
    width: f32,
    y: f32,
}

impl Column {
    /// Sets `words` with `space` between them, breaking lines as needed.
    fn write(&mut self, scene: &mut Scene, words: &[impl AsRef<str>], space: &str, height: f32, colour: Colour) {
        let mut lines: Vec<String> = Vec::new();
        for word in words.iter().map(AsRef::as_ref) {
            match lines.last_mut() {
                Some(line) if glyphs::text_width(&format!("{line}{space}{word}"), height) <= self.width => {
                    line.extend([space, word]);
                }
                _ => lines.push(word.into()),
            }
        }
        for line in lines {
            let fitted = glyphs::fitted_height(&line, height, self.width);
            scene.text(&line, [self.left + glyphs::text_width(&line, fitted) / 2.0, self.y + height], fitted, colour);
            self.y += 2.0 * height;
        }
        self.y += height / 2.0;
    }
}

pub(super) fn draw(scene: &mut Scene, puzzle: &Puzzle, figures: &[Figure]) {
    let [[left, top], [right, bottom]] = scene.bounds();
    let mut column = Column { left, width: NARROWEST.max(right - left), y: bottom + 0.25 };
    if let Some(title) = &puzzle.title {
        let title = shortened(title, MOST_TITLE_LETTERS);
        let height = glyphs::fitted_height(&title, TITLE_HEIGHT, column.width);
        scene.text(&title, [left + glyphs::text_width(&title, height) / 2.0, top - 0.5], height, BLACK);
    }
    for list in figures.iter().filter(|figure| figure.sort == Sort::Words) {
        column.write(scene, &list.label.split_whitespace().collect::<Vec<_>>(), "     ", WORD_HEIGHT, BLACK);
    }
    for rule in shortened(&rules::in_words(puzzle), MOST_RULE_LETTERS).lines().take(MOST_RULES) {
        let words: Vec<_> = rule.split_whitespace().collect();
        column.write(scene, &words, " ", RULE_HEIGHT, RULES);
    }
}

fn shortened(text: &str, most_letters: usize) -> String {
    text.char_indices().nth(most_letters).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}
