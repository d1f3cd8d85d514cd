//! Solves a small game of simultaneous guesses exactly, by the simplex method in whole numbers.

/// The best mixtures. Each is a list of weights that add up to `total`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    pub rows: Vec<u64>,
    pub columns: Vec<u64>,
    /// The weight of the rows' wins, out of `total`.
    pub wins: u64,
    pub total: u64,
}

/// `wins[row][column]` tells whether that row beats that column. None if the numbers grow too large.
pub(crate) fn solve(wins: &[Vec<bool>]) -> Option<Solution> {
    let (height, width) = (wins.len(), wins[0].len());
    let mut tableau = Tableau::new(wins);
    // Bland's rule, which cannot cycle.
    while let Some(column) = (0..width + height).find(|&column| tableau.rows[height][column] < 0) {
        tableau.pivot(tableau.tightest_row(column)?, column)?;
    }
    let whole = |number: i64| number.unsigned_abs();
    let objective = &tableau.rows[height];
    let total = whole(objective[width + height]);
    let weight = |column| {
        let row = tableau.basis.iter().position(|&basic| basic == column);
        row.map_or(0, |row| whole(tableau.rows[row][width + height]))
    };
    Some(Solution {
        rows: objective[width..][..height]
            .iter()
            .copied()
            .map(whole)
            .collect(),
        columns: (0..width).map(weight).collect(),
        wins: whole(tableau.denominator) - total,
        total,
    })
}

struct Tableau {
    /// A constraint for each row of the game, and then the objective. The last column is the bound.
    rows: Vec<Vec<i64>>,
    basis: Vec<usize>,
    denominator: i64,
}

impl Tableau {
    fn new(wins: &[Vec<bool>]) -> Self {
        let (height, width) = (wins.len(), wins[0].len());
        let constraint = |(row, wins): (usize, &Vec<bool>)| {
            // The method needs every payoff to be positive.
            let payoffs = wins.iter().map(|&win| 1 + i64::from(win));
            let slacks = (0..height).map(|slack| i64::from(slack == row));
            payoffs.chain(slacks).chain([1]).collect()
        };
        let objective = [vec![-1; width], vec![0; height + 1]].concat();
        Self {
            rows: wins
                .iter()
                .enumerate()
                .map(constraint)
                .chain([objective])
                .collect(),
            basis: (width..width + height).collect(),
            denominator: 1,
        }
    }

    fn tightest_row(&self, column: usize) -> Option<usize> {
        let bound = self.rows[0].len() - 1;
        let scaled = |row: usize, by: usize| {
            i128::from(self.rows[row][bound]) * i128::from(self.rows[by][column])
        };
        let limiting = (0..self.basis.len()).filter(|&row| self.rows[row][column] > 0);
        limiting.min_by(|&one, &other| {
            (scaled(one, other), self.basis[one]).cmp(&(scaled(other, one), self.basis[other]))
        })
    }

    fn pivot(&mut self, row: usize, column: usize) -> Option<()> {
        let pivot_row = self.rows[row].clone();
        let pivot = i128::from(pivot_row[column]);
        for (_, cells) in self
            .rows
            .iter_mut()
            .enumerate()
            .filter(|other| other.0 != row)
        {
            let factor = i128::from(cells[column]);
            for (cell, &above) in cells.iter_mut().zip(&pivot_row) {
                let product = i128::from(*cell) * pivot - factor * i128::from(above);
                *cell = (product / i128::from(self.denominator)).try_into().ok()?;
            }
        }
        (self.basis[row], self.denominator) = (column, pivot_row[column]);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use chancery_testkit::Dice;

    use super::*;

    #[test]
    fn neither_player_can_do_better_against_the_others_mixture() {
        let dice = &mut Dice::new(1);
        for _ in 0..500 {
            let (height, width) = (1 + dice.below(9), 1 + dice.below(9));
            let wins: Vec<Vec<_>> = (0..height)
                .map(|_| (0..width).map(|_| dice.percent(50)).collect())
                .collect();
            let Solution {
                rows,
                columns,
                wins: value,
                total,
            } = solve(&wins).unwrap();
            assert_eq!([rows.iter().sum::<u64>(), columns.iter().sum()], [total; 2]);
            let of_row = |row: usize| {
                (0..width)
                    .filter(|&it| wins[row][it])
                    .map(|it| columns[it])
                    .sum::<u64>()
            };
            let of_column = |column: usize| {
                (0..height)
                    .filter(|&it| wins[it][column])
                    .map(|it| rows[it])
                    .sum::<u64>()
            };
            assert_eq!((0..height).map(of_row).max(), Some(value));
            assert_eq!((0..width).map(of_column).min(), Some(value));
        }
    }
}
