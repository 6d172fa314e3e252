//! Small linear fits.

/// The normal equations of a weighted linear fit.
pub(crate) struct LeastSquares<const N: usize> {
    matrix: [[f64; N]; N],
    right: [f64; N],
}

impl<const N: usize> Default for LeastSquares<N> {
    fn default() -> Self {
        Self { matrix: [[0.0; N]; N], right: [0.0; N] }
    }
}

impl<const N: usize> LeastSquares<N> {
    pub fn add(&mut self, terms: [f64; N], value: f64, weight: f64) {
        for (i, term) in terms.iter().enumerate() {
            self.matrix[i].iter_mut().zip(terms).for_each(|(entry, other)| *entry += weight * term * other);
            self.right[i] += weight * term * value;
        }
    }

    /// The matrix is symmetric and positive, so elimination needs no pivoting.
    pub fn solve(mut self) -> Option<[f64; N]> {
        for i in 0..N {
            let (pivot_row, pivot_right) = (self.matrix[i], self.right[i]);
            if pivot_row[i] < 1e-9 {
                return None;
            }
            for row in (0..N).filter(|&row| row != i) {
                let factor = self.matrix[row][i] / pivot_row[i];
                self.matrix[row].iter_mut().zip(pivot_row).for_each(|(entry, pivot)| *entry -= factor * pivot);
                self.right[row] -= factor * pivot_right;
            }
        }
        Some(std::array::from_fn(|i| self.right[i] / self.matrix[i][i]))
    }
}
