//! Compares what `render` draws of each puzzle in `tests/drawings/` with the picture beside it.
//!
//! After a change that is meant, run this with `GRIDLIFT_REDRAW=1`, and look at each picture before committing it.

use std::path::Path;
use std::{env, fs};

use gridlift::puzzle::Puzzle;
use gridlift::{Rendering, RgbImage};

/// Another processor may round the edge of a shape another way, by no more than this out of 255.
const ROUNDING: u8 = 24;

fn differing_pixels(drawn: &RgbImage, reference: &RgbImage) -> usize {
    let differs = |a: [u8; 3], b: [u8; 3]| a.into_iter().zip(b).any(|(a, b)| a.abs_diff(b) > ROUNDING);
    drawn.pixels().zip(reference.pixels()).filter(|(a, b)| differs(a.0, b.0)).count()
}

#[test]
fn each_puzzle_is_drawn_as_its_reference_shows() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/drawings")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let puzzles: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect();
    assert!(!puzzles.is_empty());
    for path in puzzles {
        let puzzle = Puzzle::from_json(&fs::read_to_string(&path).unwrap()).unwrap();
        let (drawn, path) = (Rendering::new(&puzzle, None).unwrap().to_image().unwrap(), path.with_extension("png"));
        if env::var_os("GRIDLIFT_REDRAW").is_some() {
            drawn.save(&path).unwrap();
        }
        let reference = image::open(&path).unwrap().into_rgb8();
        assert_eq!(
            (drawn.dimensions(), differing_pixels(&drawn, &reference)),
            (reference.dimensions(), 0),
            "{}",
            path.display()
        );
    }
}
