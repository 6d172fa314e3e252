use std::fs;

use itertools::Itertools;
use ndarray::{Array3, ArrayViewD, ArrayViewMut3};
use tract_onnx::prelude::*;
use tract_onnx::tract_core::ops::cnn::{Conv, KernelFormat, PaddingSpec, PoolSpec};
use tract_onnx::tract_core::ops::nn::DataFormat;

use super::convolution::floats::Work;
use super::convolution::multipliers::Narrow;
use super::convolution::{Convolution, Kernel, integers};
use super::{interpreter, tract};

fn flat(tensor: &Tensor) -> &[f32] {
    tensor.try_as_plain_ram().unwrap().as_slice().unwrap()
}

#[test]
fn both_ways_to_run_a_model_agree_with_plain_tract() {
    let files =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/models")).unwrap().map(|entry| entry.unwrap().path());
    let models: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "onnx")).collect();
    assert!(!models.is_empty());
    for path in models {
        let bytes: &[u8] = fs::read(&path).unwrap().leak();
        let plain = onnx().model_for_read(&mut &bytes[..]).unwrap();
        let declared = plain.input_fact(0).unwrap().shape.clone();
        let shape: [usize; 3] = declared.as_concrete_finite().unwrap().unwrap()[1..].try_into().unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let picture =
            Array3::from_shape_fn(shape, |(_, y, x)| f32::from(x % 16 < 2 || y % 11 < 2) + random.f32() / 4.0);
        let input = Tensor::from_shape(&[&[1], &shape[..]].concat(), picture.as_slice().unwrap()).unwrap();
        let expected = plain.into_optimized().unwrap().into_runnable().unwrap().run(tvec!(input.into())).unwrap();
        let fill = &mut |mut input: ArrayViewMut3<'_, f32>| input.assign(&picture);
        let take = |output: ArrayViewD<'_, f32>| Ok(output.to_owned());
        let native = tract::Plan::load(bytes, shape).unwrap().run(fill, take).unwrap();
        let in_browser = interpreter::Plan::load(bytes, shape).unwrap().run(fill, take).unwrap();
        for found in [native, in_browser] {
            assert_eq!(found.shape(), expected[0].shape(), "{}", path.display());
            let is_near = |(found, expected): (&f32, &f32)| (found - expected).abs() < 0.01;
            assert!(found.iter().zip(flat(&expected[0])).all(is_near), "{}", path.display());
        }
    }
}

#[test]
fn the_convolutions_agree_with_tract_on_random_shapes() -> TractResult<()> {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let mut pair = |low, high| tvec!(random.usize(low..=high), random.usize(low..=high));
        let (taps, strides, dilations, padding) = (pair(1, 4), pair(1, 3), pair(1, 2), pair(0, 2));
        let (size, depths) = (pair(7, 30), pair(2, 11));
        let mut tensor = |shape: &[usize]| {
            let values: Vec<f32> = (0..shape.iter().product()).map(|_| f32::from(random.i8(-9..9))).collect();
            Tensor::from_shape(shape, &values)
        };
        let picture = tensor(&[1, depths[0], size[0], size[1]])?;
        let (weights, biases) = (tensor(&[depths[1], depths[0], taps[0], taps[1]])?, tensor(&[depths[1]])?);
        let (shape, pads) = (weights.shape().to_vec(), padding.repeat(2));
        let kernel = Kernel { shape, strides: strides.to_vec(), dilations: dilations.to_vec(), pads };
        let mut model = TypedModel::default();
        let inputs = [
            model.add_source("picture", f32::fact(picture.shape()))?,
            model.add_const("weights", weights.clone())?,
            model.add_const("biases", biases.clone())?,
        ];
        let padding = PaddingSpec::Explicit(padding.clone(), padding);
        let spec = PoolSpec::new(DataFormat::NCHW, taps, padding, Some(dilations), Some(strides), depths[0], depths[1]);
        let outputs = model.wire_node("conv", Conv::new(spec, KernelFormat::OIHW, 1, None), &inputs)?;
        model.select_output_outlets(&outputs)?;
        let expected = model.into_runnable()?.run(tvec!(picture.clone().into()))?.remove(0);

        let (layout, shape) = kernel.over(picture.shape());
        assert_eq!(shape, expected.shape());
        let [input, weights, biases] = [&picture, &weights, &biases].map(flat);
        let output = &mut vec![0.0; expected.len()];
        pulp::Arch::new().dispatch(Work { layout: &layout, input, weights, biases, floor: f32::MIN, output });
        assert!(output == flat(&expected), "{kernel:?} on {size:?}");

        let (mut narrow, mut own) = (vec![0.0; expected.len()], vec![0.0; expected.len()]);
        integers::Convolution::new(Narrow, &layout, weights).unwrap().apply(&layout, input, biases, 0.0, &mut narrow);
        Convolution::new(&kernel, picture.shape(), weights.into(), biases.into()).apply(input, 0.0, &mut own);
        // One product that is lost or misplaced is off by 1 or more.
        let is_near = |(found, expected): (&f32, &f32)| (found - expected.max(0.0)).abs() < 0.5;
        for found in [narrow, own] {
            assert!(found.iter().zip_eq(flat(&expected)).all(is_near), "{kernel:?} on {size:?}");
        }
    }
    Ok(())
}
