//! The convolution, in which the models spend nearly all their time. It needs no plan and reads its windows in place.

pub(super) mod floats;
#[cfg(any(test, target_arch = "wasm32"))]
pub(super) mod integers;
mod layout;

pub(super) use self::layout::{Axis, Layout};
