//! The names of the files that `solve` writes.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use gridlift::Reveal;

/// What the names of one input's outputs start with: `out/photo` for `photo.jpg`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stem(PathBuf);

impl Stem {
    pub fn of(file: &Path) -> Self {
        Self(file.with_extension(""))
    }

    /// The stem that an exported puzzle was named after.
    pub fn of_export(file: &Path) -> Self {
        let stem = Self::of(file);
        if stem.0.extension().and_then(OsStr::to_str).is_some_and(is_place) { Self::of(&stem.0) } else { stem }
    }

    pub fn under(&self, folder: &Path) -> Self {
        Self(folder.join(&self.0))
    }

    /// `photo.solved.jpg`, or `scan.p02.solved.jpg` in a file of several pages.
    pub fn overlay(&self, page: usize, page_count: usize, reveal: Reveal) -> PathBuf {
        self.ending(&format!("{}.{}.jpg", page_part(page, page_count), overlay_part(reveal)))
    }

    /// `round.solved.pdf`.
    #[cfg(feature = "pdf")]
    pub fn pdf(&self, reveal: Reveal) -> PathBuf {
        self.ending(&format!(".{}.pdf", overlay_part(reveal)))
    }

    /// `photo.json` for a file's only puzzle, or else `scan.p02-1.json` by page and place.
    pub fn puzzle(&self, page: usize, place: usize, is_only_one: bool) -> PathBuf {
        self.ending(&if is_only_one { ".json".into() } else { format!(".p{page:02}-{place}.json") })
    }

    /// `photo.steps.html`, or `scan.p02-1.steps.html`.
    pub fn walkthrough(&self, page: usize, place: usize, is_only_one: bool) -> PathBuf {
        self.puzzle(page, place, is_only_one).with_extension(format!("{}.html", overlay_part(Reveal::Steps)))
    }

    /// `photo.03-lattice.png`, numbered so that a listing shows the stages in order.
    pub fn stage(&self, page: usize, page_count: usize, index: usize, name: &str) -> PathBuf {
        let name = name.replace(|letter: char| !letter.is_alphanumeric(), "-");
        self.ending(&format!("{}.{:02}-{name}.png", page_part(page, page_count), index + 1))
    }

    /// `photo.svg`, or `set-2.svg` for the second of several puzzles.
    pub fn drawing(&self, place: usize, is_only_one: bool, extension: &str) -> PathBuf {
        self.ending(&if is_only_one { format!(".{extension}") } else { format!("-{place}.{extension}") })
    }

    fn ending(&self, ending: &str) -> PathBuf {
        let mut name = self.0.clone().into_os_string();
        name.push(ending);
        name.into()
    }
}

fn page_part(page: usize, page_count: usize) -> String {
    if page_count > 1 { format!(".p{page:02}") } else { String::new() }
}

/// Each has a name of its own, so that someone who asks for a hint never opens an earlier solution instead.
fn overlay_part(reveal: Reveal) -> &'static str {
    match reveal {
        Reveal::Mistakes => "checked",
        Reveal::Hint => "hinted",
        Reveal::Steps => "steps",
        _ => "solved",
    }
}

/// Whether `text` looks like `p02-1`.
fn is_place(text: &str) -> bool {
    let numbers = text.strip_prefix('p').and_then(|rest| rest.split_once('-'));
    numbers.is_some_and(|(page, place)| page.parse::<usize>().is_ok() && place.parse::<usize>().is_ok())
}

pub fn is_overlay(file: &Path) -> bool {
    let parts = [Reveal::Solution, Reveal::Mistakes, Reveal::Hint].map(overlay_part);
    let is_named = |part| has_extension(&file.with_extension(""), part);
    parts.into_iter().any(is_named) || (is_web_page(file) && is_named(overlay_part(Reveal::Steps)))
}

pub fn is_web_page(file: &Path) -> bool {
    has_extension(file, "html") || has_extension(file, "htm")
}

pub fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Hands out stems so that two inputs of the same name keep their own outputs.
#[derive(Default)]
pub struct Stems {
    /// In lower case, since many file systems ignore case.
    taken: HashSet<String>,
}

impl Stems {
    /// `wanted` if it is free, or else the first free one of `wanted-2`, `wanted-3` and so on.
    pub fn claim(&mut self, wanted: &Stem) -> Stem {
        let mut stem = wanted.clone();
        let mut number = 1;
        while !self.taken.insert(stem.0.to_string_lossy().to_lowercase()) {
            number += 1;
            stem = Stem(wanted.ending(&format!("-{number}")));
        }
        stem
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stem(file: &str) -> Stem {
        Stem::of(Path::new(file))
    }

    #[test]
    fn outputs_are_numbered_only_when_there_are_several() {
        let stem = stem("round.1.tif");
        assert_eq!(stem.overlay(1, 1, Reveal::Solution), Path::new("round.1.solved.jpg"));
        assert_eq!(stem.overlay(2, 3, Reveal::Hint), Path::new("round.1.p02.hinted.jpg"));
        assert_eq!(stem.puzzle(1, 1, true), Path::new("round.1.json"));
        assert_eq!(stem.puzzle(2, 1, false), Path::new("round.1.p02-1.json"));
    }

    #[test]
    fn an_export_leads_back_to_its_stem() {
        for is_only_one in [true, false] {
            assert_eq!(Stem::of_export(&stem("round.1.tif").puzzle(2, 1, is_only_one)), stem("round.1.tif"));
        }
    }

    #[test]
    fn inputs_of_one_name_get_different_stems() {
        let mut stems = Stems::default();
        let claimed = ["a.jpg", "A.png", "a-2.jpg"].map(|file| stems.claim(&stem(file)));
        assert_eq!(claimed, ["a", "A-2", "a-2-2"].map(stem));
    }
}
