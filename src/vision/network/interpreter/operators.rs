//! ONNX's operators, but for the convolution, in the forms that the models use.

use ndarray::{Array4, ArrayD, Axis, Ix2, Ix4, Slice, arr1, concatenate};

use super::Fault;
use super::onnx::Node;

type Tensor = ArrayD<f32>;

/// The node's outputs.
#[inline(never)]
pub(super) fn apply(node: &Node, inputs: &[&Tensor]) -> Result<Vec<Tensor>, Fault> {
    let softplus = |x: f32| x.max(0.0) + (-x.abs()).exp().ln_1p();
    let output = match (node.operator.as_str(), inputs) {
        ("Constant", []) => node.attribute("value")?.tensor.values()?,
        ("Cast", &[x]) => x.clone(),
        ("Relu", &[x]) => x.mapv(|x| if x < 0.0 { 0.0 } else { x }),
        ("Neg", &[x]) => -x,
        ("Softplus", &[x]) => x.mapv(softplus),
        ("Add", &[x, y]) => x + y,
        ("Sub", &[x, y]) => x - y,
        ("Mul", &[x, y]) => x * y,
        ("MatMul", &[x, y]) => product(x, y)?,
        ("LogSoftmax", &[x]) => log_softmax(x, node.axis()?),
        ("Softmax", &[x]) => log_softmax(x, node.axis()?).mapv_into(f32::exp),
        ("BatchNormalization", &[x, scale, bias, mean, variance]) => {
            let (mut output, epsilon) = (x.clone(), node.attribute("epsilon")?.float);
            for (i, mut channel) in output.axis_iter_mut(Axis(1)).enumerate() {
                channel.mapv_inplace(|x| (x - mean[i]) / (variance[i] + epsilon).sqrt() * scale[i] + bias[i]);
            }
            output
        }
        ("MaxPool", &[x]) => largest_of_tiles(x, &node.sizes("kernel_shape")?)?,
        ("Resize", &[x, scales]) => enlarged(x, scales[2] as usize, scales[3] as usize)?,
        ("Shape", &[x]) => arr1(x.shape()).mapv(|size| size as f32).into_dyn(),
        ("Reshape", &[x, sizes]) => {
            let rest = x.len() / sizes.iter().map(|size| size.abs() as usize).product::<usize>();
            let sizes: Vec<_> = sizes.iter().map(|&size| if size < 0.0 { rest } else { size as usize }).collect();
            x.to_shape(sizes)?.into_owned()
        }
        ("Squeeze", &[x, axes]) => x.clone().remove_axis(Axis(axes[0] as usize)),
        ("Unsqueeze", &[x, axes]) => x.clone().insert_axis(Axis(axes[0] as usize)),
        ("Transpose", &[x]) => x.clone().permuted_axes(node.sizes("perm")?),
        ("Gather", &[x, index]) if index.ndim() == 0 => x.index_axis(node.axis()?, index.sum() as usize).to_owned(),
        ("Slice", &[x, start, end, axes, ..]) => {
            let axis = Axis(axes[0] as usize);
            x.slice_axis(axis, Slice::from(start[0] as usize..x.len_of(axis).min(end[0] as usize))).to_owned()
        }
        ("Concat", parts) => concatenate(node.axis()?, &parts.iter().map(|part| part.view()).collect::<Vec<_>>())?,
        ("Split", &[x, sizes]) => {
            return Ok(x.axis_chunks_iter(node.axis()?, sizes[0] as usize).map(|part| part.to_owned()).collect());
        }
        (other, _) => return Err(format!("this form of {other} is not known").into()),
    };
    Ok(vec![output])
}

/// Of each matrix of `left` with its own of `right`, or with the only one.
fn product(left: &Tensor, right: &Tensor) -> Result<Tensor, Fault> {
    if left.ndim() == 2 {
        let (left, right) = (left.view().into_dimensionality::<Ix2>()?, right.view().into_dimensionality::<Ix2>()?);
        let cell = |(row, col)| left.row(row).iter().zip(right.column(col)).map(|(a, b)| a * b).sum();
        return Ok(ndarray::Array2::from_shape_fn((left.nrows(), right.ncols()), cell).into_dyn());
    }
    let part = |all: &Tensor, i| if all.ndim() > 2 { all.index_axis(Axis(0), i).to_owned() } else { all.clone() };
    let products =
        (0..left.len_of(Axis(0))).map(|i| Ok(product(&part(left, i), &part(right, i))?.insert_axis(Axis(0))));
    let products = products.collect::<Result<Vec<_>, Fault>>()?;
    Ok(concatenate(Axis(0), &products.iter().map(|product| product.view()).collect::<Vec<_>>())?)
}

fn log_softmax(x: &Tensor, axis: Axis) -> Tensor {
    let mut output = x.clone();
    for mut lane in output.lanes_mut(axis) {
        let most = lane.iter().copied().fold(f32::MIN, f32::max);
        let total = most + lane.iter().map(|x| (x - most).exp()).sum::<f32>().ln();
        lane.mapv_inplace(|x| x - total);
    }
    output
}

fn largest_of_tiles(x: &Tensor, tile: &[usize]) -> Result<Tensor, Fault> {
    let x = x.view().into_dimensionality::<Ix4>()?;
    let (pictures, channels, height, width) = x.dim();
    let mut output = Array4::from_elem((pictures, channels, height / tile[0], width / tile[1]), f32::MIN);
    for ((picture, channel, row, col), &value) in x.indexed_iter() {
        let most = &mut output[(picture, channel, row / tile[0], col / tile[1])];
        *most = most.max(value);
    }
    Ok(output.into_dyn())
}

/// With each pixel repeated so many times.
fn enlarged(x: &Tensor, down: usize, across: usize) -> Result<Tensor, Fault> {
    let x = x.view().into_dimensionality::<Ix4>()?;
    let (pictures, channels, height, width) = x.dim();
    let (mut values, mut wide) = (Vec::with_capacity(x.len() * down * across), vec![0.0; width * across]);
    for row in x.rows() {
        wide.chunks_exact_mut(across).zip(row).for_each(|(copies, &value)| copies.fill(value));
        (0..down).for_each(|_| values.extend_from_slice(&wide));
    }
    Ok(Tensor::from_shape_vec(vec![pictures, channels, height * down, width * across], values)?)
}
