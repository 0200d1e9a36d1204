//! The little linear algebra that ratings and tuning need.

/// The inverse of a symmetric positive definite matrix, by Gauss–Jordan elimination. Such a matrix
/// needs no pivoting, and the fixed order of operations gives the same bits on every machine.
pub fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let scale = 1.0 / std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        let pivot_row: Vec<f64> = matrix[pivot].iter().map(|entry| entry * scale).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_times_its_inverse_is_the_identity() {
        let matrix = vec![vec![4.0, 1.0, -2.0], vec![1.0, 3.0, 0.5], vec![-2.0, 0.5, 5.0]];
        for (i, row) in inverse(matrix.clone()).iter().enumerate() {
            for (j, column) in matrix.iter().enumerate() {
                assert!((dot(row, column) - f64::from(i == j)).abs() < 1e-12);
            }
        }
    }
}
