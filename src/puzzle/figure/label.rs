//! The one way in which labels spell signs and arrows, and the way in which print does.

use crate::puzzle::Cell;

/// Each step down and right, its arrow, and the heavier arrows that mean the same.
const ARROWS: [((isize, isize), char, &str); 8] = [
    ((0, -1), '←', "⇐⇦⬅🠈🡄🡐🡠🡨🡰🡸"),
    ((-1, 0), '↑', "⇑⇧⬆🠉🡅🡑🡡🡩🡱🡹"),
    ((0, 1), '→', "⇒⇨➡➔➜⮕🠊🡆🡒🡢🡪🡲🡺"),
    ((1, 0), '↓', "⇓⇩⬇🠋🡇🡓🡣🡫🡳🡻"),
    ((-1, -1), '↖', "⇖⬁⬉🡔🡤🡬🡴🡼"),
    ((-1, 1), '↗', "⇗⬀⬈🡕🡥🡭🡵🡽"),
    ((1, 1), '↘', "⇘⬂⬊🡖🡦🡮🡶🡾"),
    ((1, -1), '↙', "⇙⬃⬋🡗🡧🡯🡷🡿"),
];
const SIGNS: [(char, &str); 5] = [('/', "÷⁄∕"), ('-', "−–"), ('^', "∧"), ('v', "∨"), (' ', "\t\n\r")];

/// Printed text as a label.
pub(crate) fn plain_label(text: &str) -> String {
    let spellings = || SIGNS.into_iter().chain(ARROWS.map(|(_, arrow, others)| (arrow, others)));
    let plain = |letter| spellings().find(|(_, others)| others.contains(letter)).map_or(letter, |(plain, _)| plain);
    // A variation selector only asks for the arrow before it as an emoji.
    let label: String =
        text.trim().chars().filter(|letter| !matches!(letter, '\u{fe0e}' | '\u{fe0f}')).map(plain).collect();
    Some(label.replace(['×', '✕'], "x")).filter(|label| is_arithmetic(label)).unwrap_or(label)
}

/// Arithmetic as a label, from the spelling that constraints and the models have, with `*` for times.
pub(crate) fn arithmetic_label(text: &str) -> String {
    text.replace('*', "x")
}

fn is_arithmetic(label: &str) -> bool {
    label.chars().all(|letter| letter.is_ascii_digit() || "+-x/= ".contains(letter))
}

/// A label as it is printed. Only in a sum or a lone sign is `x` no letter, and only at the end is `/` no fraction.
pub(crate) fn typeset(label: &str) -> String {
    if !is_arithmetic(label) {
        return label.into();
    }
    let label = label.strip_suffix('/').map_or_else(|| label.into(), |number| format!("{number}÷"));
    label.replace('x', "×").replace('-', "−")
}

/// The sign that points from the first cell to the second.
pub(crate) fn sign_towards([from, to]: [Cell; 2]) -> &'static str {
    match (from.row.abs_diff(to.row) > from.col.abs_diff(to.col), from.row < to.row, from.col < to.col) {
        (true, true, _) => "v",
        (true, false, _) => "^",
        (false, _, true) => ">",
        (false, _, false) => "<",
    }
}

pub(crate) fn arrow_towards(step: (isize, isize)) -> String {
    ARROWS.iter().filter(|(own, ..)| *own == step).map(|(_, arrow, _)| arrow).collect()
}

pub(crate) fn step_of_arrow(label: &str) -> Option<(isize, isize)> {
    ARROWS.iter().find(|(_, arrow, _)| label.chars().eq([*arrow])).map(|(step, ..)| *step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_have_one_spelling_and_are_typeset_again() {
        assert_eq!(
            ["12×", " 3÷", "−4", "1⁄3", "8🡕", "➡\u{fe0f}"].map(plain_label),
            ["12x", "3/", "-4", "1/3", "8↗", "→"]
        );
        assert_eq!(["*", "A×B"].map(|text| typeset(&plain_label(text))), ["*", "A×B"]);
        assert_eq!(["12x", "3/", "-4", "1/3", "xv"].map(typeset), ["12×", "3÷", "−4", "1/3", "xv"]);
    }
}
