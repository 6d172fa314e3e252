use std::fs;

use ndarray::{Array3, ArrayViewD, ArrayViewMut3};
use tract_onnx::prelude::*;

use super::{interpreter, tract};

#[test]
fn the_interpreter_agrees_with_tract_on_every_model() {
    let files =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/models")).unwrap().map(|entry| entry.unwrap().path());
    let models: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "onnx")).collect();
    assert!(!models.is_empty());
    for path in models {
        let bytes = fs::read(&path).unwrap();
        let declared = onnx().model_for_read(&mut &bytes[..]).unwrap().input_fact(0).unwrap().shape.clone();
        let shape: [usize; 3] = declared.as_concrete_finite().unwrap().unwrap()[1..].try_into().unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let picture =
            Array3::from_shape_fn(shape, |(_, y, x)| f32::from(x % 16 < 2 || y % 11 < 2) + random.f32() / 4.0);
        let fill = |mut input: ArrayViewMut3<'_, f32>| input.assign(&picture);
        let take = |output: ArrayViewD<'_, f32>| Ok(output.to_owned());
        let expected = tract::Plan::load(&bytes, shape).unwrap().run(fill, take).unwrap();
        let found = interpreter::Plan::load(&bytes, shape).unwrap().run(fill, take).unwrap();
        assert_eq!(found.shape(), expected.shape(), "{}", path.display());
        let worst =
            (found - expected).fold(0.0, |worst: f32, error| if error.abs() <= worst { worst } else { error.abs() });
        assert!(worst < 0.01, "{} is off by {worst}", path.display());
    }
}
