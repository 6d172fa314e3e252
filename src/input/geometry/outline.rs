//! The place of a board, as a user gives it.

/// Where a board lies in a picture, for [`Options::outline`](crate::Options::outline).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// In pixels of the upright picture, in order round the board.
    pub corners: [[f32; 2]; 4],
    /// The cells between the second corner and the third.
    pub rows: usize,
    /// The cells between the first corner and the second.
    pub cols: usize,
}
