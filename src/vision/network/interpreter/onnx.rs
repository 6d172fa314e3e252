//! The part of ONNX's file format that the models use.

use ndarray::ArrayD;
use prost::Message;

use super::Fault;

#[derive(Message)]
pub(super) struct Model {
    #[prost(message, required, tag = "7")]
    pub graph: Graph,
}

#[derive(Message)]
pub(super) struct Graph {
    /// In an order in which they can run.
    #[prost(message, repeated, tag = "1")]
    pub nodes: Vec<Node>,
    #[prost(message, repeated, tag = "5")]
    pub weights: Vec<Stored>,
    #[prost(message, required, tag = "11")]
    pub input: Port,
    #[prost(message, required, tag = "12")]
    pub output: Port,
}

#[derive(Message)]
pub(super) struct Port {
    #[prost(string, tag = "1")]
    pub name: String,
}

#[derive(Message)]
pub(super) struct Node {
    /// One that is left out has no name.
    #[prost(string, repeated, tag = "1")]
    pub inputs: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    pub outputs: Vec<String>,
    #[prost(string, tag = "4")]
    pub operator: String,
    #[prost(message, repeated, tag = "5")]
    attributes: Vec<Attribute>,
}

#[derive(Message)]
pub(super) struct Attribute {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(float, tag = "2")]
    pub float: f32,
    #[prost(int64, tag = "3")]
    integer: i64,
    #[prost(message, required, tag = "5")]
    pub tensor: Stored,
    #[prost(int64, repeated, tag = "8")]
    integers: Vec<i64>,
}

#[derive(Message)]
pub(super) struct Stored {
    #[prost(int64, repeated, tag = "1")]
    shape: Vec<i64>,
    #[prost(int32, tag = "2")]
    data_type: i32,
    #[prost(string, tag = "8")]
    pub name: String,
    #[prost(bytes = "vec", tag = "9")]
    bytes: Vec<u8>,
}

impl Node {
    pub fn attribute(&self, name: &str) -> Result<&Attribute, Fault> {
        let found = self.attributes.iter().find(|attribute| attribute.name == name);
        Ok(found.ok_or_else(|| format!("{} has no {name}", self.operator))?)
    }

    pub fn axis(&self) -> Result<ndarray::Axis, Fault> {
        Ok(ndarray::Axis(self.attribute("axis")?.integer.try_into()?))
    }

    pub fn sizes(&self, name: &str) -> Result<Vec<usize>, Fault> {
        Ok(sizes(&self.attribute(name)?.integers))
    }
}

impl Stored {
    /// Integers become floats too. They are only sizes and places, or stand for "to the end".
    pub fn values(&self) -> Result<ArrayD<f32>, Fault> {
        const FLOAT: i32 = 1;
        const INT64: i32 = 7;
        let values = match self.data_type {
            FLOAT => self.bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect(),
            INT64 => self.bytes.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes) as f32).collect(),
            other => return Err(format!("data type {other} is not known").into()),
        };
        Ok(ArrayD::from_shape_vec(sizes(&self.shape), values)?)
    }
}

fn sizes(integers: &[i64]) -> Vec<usize> {
    integers.iter().map(|&size| size as usize).collect()
}
