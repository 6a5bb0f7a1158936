//! A Cholesky factor grown one column at a time, so that a dependent column can be named and left out.

/// A column is dependent when the earlier ones explain all but this share of its square sum.
const DEPENDENT: f64 = 1e-11;

/// The factor of some of the columns of a symmetric matrix.
#[derive(Debug, Default)]
pub struct Cholesky {
    columns: Vec<usize>,
    lower: Vec<Vec<f64>>,
}

impl Cholesky {
    /// Factors the given columns of `matrix`, unless one depends on the others.
    pub fn of(matrix: &[f64], columns: &[usize]) -> Option<Self> {
        let mut factor = Self::default();
        columns.iter().all(|&column| factor.extend(matrix, column)).then_some(factor)
    }

    /// The columns that have been taken in.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// Takes in one more column, or returns false if it depends on those already taken.
    pub fn extend(&mut self, matrix: &[f64], column: usize) -> bool {
        let size = matrix.len().isqrt();
        let entries = &matrix[column * size..][..size];
        let mut row = self.forward(entries);
        let pivot = entries[column] - dot(&row, &row);
        let independent = pivot > DEPENDENT * entries[column];
        if independent {
            row.push(pivot.sqrt());
            self.lower.push(row);
            self.columns.push(column);
        }
        independent
    }

    /// Solves `matrix × x = right` in the columns taken; the rest of `x` is zero.
    pub fn solve(&self, right: &[f64]) -> Vec<f64> {
        let mut rest = self.forward(right);
        let mut solution = vec![0.0; right.len()];
        for (i, row) in self.lower.iter().enumerate().rev() {
            let value = rest[i] / row[i];
            solution[self.columns[i]] = value;
            rest.iter_mut().zip(row).for_each(|(r, l)| *r -= l * value);
        }
        solution
    }

    /// The rows of the inverse, with zeros for the columns not taken.
    pub fn inverse(&self, size: usize) -> Vec<Vec<f64>> {
        let unit = |i| (0..size).map(|j| f64::from(i == j)).collect::<Vec<_>>();
        (0..size).map(|i| self.solve(&unit(i))).collect()
    }

    /// The variances of estimates by the sandwich rule: the diagonal of `middle` between two inverses.
    pub fn sandwich(&self, middle: &[f64]) -> Vec<f64> {
        let size = middle.len().isqrt();
        let variance = |row: &Vec<f64>| {
            middle.chunks(size).zip(row).map(|(entries, weight)| weight * dot(entries, row)).sum()
        };
        self.inverse(size).iter().map(variance).collect()
    }

    fn forward(&self, right: &[f64]) -> Vec<f64> {
        let mut solution = Vec::with_capacity(self.columns.len() + 1);
        for (i, row) in self.lower.iter().enumerate() {
            solution.push((right[self.columns[i]] - dot(row, &solution)) / row[i]);
        }
        solution
    }
}

/// The sum of the products.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
