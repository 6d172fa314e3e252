//! Holds the folders of `src/` to their order: each uses only those before it, so there can be no cycle.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder or file, and all that it may use. The programs in `cli` and `browser`, with the `backend` that
/// they share, see only the library's public face.
const LAYERS: [(&str, &[&str]); 11] = [
    ("parallel", &[]),
    ("puzzle", &[]),
    ("limits", &["Error"]),
    ("error", &["puzzle", "Limit"]),
    ("solver", &["puzzle"]),
    ("rules", &["puzzle", "Error", "Limit", "solver"]),
    ("input", &["Error", "Limit"]),
    ("vision", &["puzzle", "Error", "Limit", "input"]),
    ("exchange", &["puzzle", "Error", "Limit", "rules"]),
    ("draw", &["puzzle", "Error", "Limit", "rules", "input"]),
    ("reader", &["puzzle", "Error", "Limit", "solver", "rules", "input", "vision", "exchange", "draw", "parallel"]),
];
/// The crates that handle pixels, and the folders that must do without them.
const PIXEL_CRATES: [&str; 5] = ["image", "imageproc", "ndarray", "tiny_skia", "tract_onnx"];
const PIXEL_FREE: [&str; 4] = ["puzzle", "solver", "rules", "exchange"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|extension| *extension == "rs").map(|_| path.into())),
    }
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// What `code` names directly under `crate::`, alone or in braces.
fn names_from_root(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut depth = 0;
        names.push(first_word(path));
        for (at, letter) in path.char_indices().filter(|_| path.starts_with('{')) {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// `file` is a path within `src/`.
fn faults(file: &Path, text: &str) -> Vec<String> {
    let folder = first_word(file.to_str().unwrap());
    let Some((_, allowed)) = LAYERS.iter().find(|(name, _)| *name == folder) else {
        return Vec::from_iter(
            (!["backend", "browser", "cli", "lib"].contains(&folder)).then(|| "is in no layer".into()),
        );
    };
    let code: String = text.lines().map(|line| line.split("//").next().unwrap()).collect();
    let used = names_from_root(&code).into_iter().filter(|name| *name != folder && !allowed.contains(name));
    let mut faults: Vec<_> = used.map(|name| format!("uses {name}")).collect();
    let pixels = PIXEL_CRATES.iter().filter(|name| PIXEL_FREE.contains(&folder) && code.contains(&format!("{name}::")));
    faults.extend(pixels.map(|name| format!("uses {name}")));
    let depth = file.components().count() - usize::from(file.ends_with("mod.rs"));
    let before_inline_tests = code.split("mod tests {").next().unwrap();
    faults.extend(before_inline_tests.contains(&"super::".repeat(depth)).then(|| "climbs out of its folder".into()));
    faults
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = sources(&root);
    assert!(files.len() > LAYERS.len());
    for file in files {
        let found = faults(file.strip_prefix(&root).unwrap(), &fs::read_to_string(&file).unwrap());
        assert_eq!(found, [""; 0], "{}", file.display());
    }
    for (place, (folder, allowed)) in LAYERS.iter().enumerate() {
        assert!(LAYERS[place..].iter().all(|(later, _)| !allowed.contains(later)), "{folder} may use a later folder");
    }
}

#[test]
fn a_use_of_a_later_folder_is_found_however_it_is_spelt() {
    let spellings = [
        "use crate::vision::Network;",
        "use crate::{\n    puzzle::{Cell, Grid},\n    vision,\n};",
        "fn f() { crate::Options::default(); }",
        "use super::super::vision;",
        "use image::RgbImage;",
    ];
    for code in spellings {
        assert_eq!(faults(Path::new("rules/guide.rs"), code).len(), 1, "{code}");
    }
    assert_eq!(faults(Path::new("helpers.rs"), ""), ["is in no layer"]);
    assert_eq!(faults(Path::new("rules/guide.rs"), "use crate::{Error, solver}; // crate::vision"), [""; 0]);
}
