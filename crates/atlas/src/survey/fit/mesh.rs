//! The picture as a honeycomb of small cells. In it, borders always meet three at a time.

use crate::plane::Point;

/// In pixels, the distance between cells, unless that would make too many.
const PITCH: f64 = 3.0;
const MOST_CELLS: f64 = 450_000.0;
/// From one row to the next, in pitches.
const ROW: f64 = 0.866_025_403_784_438_6;

pub(super) type Cell = usize;

pub(super) struct Mesh {
    pub pitch: f64,
    size: Point,
    wraps: bool,
    columns: usize,
    /// Clockwise from the east. One more cell stands for all that is off the picture.
    neighbors: Vec<[u32; 6]>,
}

impl Mesh {
    pub fn new(size: Point, wraps: bool) -> Self {
        let wanted = PITCH.max((size.0 * size.1 / ROW / MOST_CELLS).sqrt());
        let across = (size.0 / wanted).round();
        let pitch = size.0 / across;
        let columns = across as usize + if wraps { 0 } else { 3 };
        let rows = (size.1 / (pitch * ROW)).ceil() as usize + 1;
        let outside = (columns * rows) as u32;
        let around = |cell: Cell| {
            let (column, row) = ((cell % columns) as isize, (cell / columns) as isize);
            let odd = row % 2;
            [
                (1, 0),
                (odd, 1),
                (odd - 1, 1),
                (-1, 0),
                (odd - 1, -1),
                (odd, -1),
            ]
            .map(|(right, down)| {
                let (column, row) = (column + right, row + down);
                let column = if wraps {
                    column.rem_euclid(columns as isize)
                } else {
                    column
                };
                let is_inside =
                    (0..columns as isize).contains(&column) && (0..rows as isize).contains(&row);
                if is_inside {
                    (row * columns as isize + column) as u32
                } else {
                    outside
                }
            })
        };
        let neighbors = (0..columns * rows)
            .map(around)
            .chain([[outside; 6]])
            .collect();
        Self {
            pitch,
            size,
            wraps,
            columns,
            neighbors,
        }
    }

    /// The same cells with edges left and right, where outlines can end.
    pub fn unwrapped(&self) -> Self {
        Self::new(self.size, false)
    }

    /// The cell that stands for all that is off the picture. Every other is less.
    pub fn outside(&self) -> Cell {
        self.neighbors.len() - 1
    }

    /// A value for each cell, and one for the outside.
    pub fn table<T: Clone>(&self, value: T) -> Vec<T> {
        vec![value; self.neighbors.len()]
    }

    pub fn step(&self, cell: Cell, direction: usize) -> Cell {
        self.neighbors[cell][direction] as Cell
    }

    pub fn around(&self, cell: Cell) -> [Cell; 6] {
        self.neighbors[cell].map(|it| it as Cell)
    }

    /// The same, without the outside.
    pub fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let outside = self.outside();
        self.around(cell)
            .into_iter()
            .filter(move |&it| it != outside)
    }

    fn margin(&self) -> f64 {
        if self.wraps { 0.0 } else { 1.0 }
    }

    pub fn point(&self, cell: Cell) -> Point {
        let (column, row) = (cell % self.columns, cell / self.columns);
        Point(
            column as f64 - self.margin() + (row % 2) as f64 / 2.0,
            row as f64 * ROW,
        ) * self.pitch
    }

    /// The nearest cell on the picture.
    pub fn cell(&self, point: Point) -> Cell {
        let row = ((point.1 / (self.pitch * ROW)).round() as usize)
            .min(self.outside() / self.columns - 1);
        let column = (point.0 / self.pitch + self.margin() - (row % 2) as f64 / 2.0).round();
        let column = if self.wraps {
            column.rem_euclid(self.columns as f64)
        } else {
            column
        };
        row * self.columns + (column as usize).min(self.columns - 1)
    }

    /// In pixels, by the shorter way round.
    pub fn distance(&self, one: Point, other: Point) -> f64 {
        let Point(across, down) = other - one;
        let across = if self.wraps {
            across.abs().min((self.size.0 - across.abs()).abs())
        } else {
            across
        };
        Point(across, down).length()
    }

    /// How many cells cover so many square pixels.
    pub fn cells_in(&self, area: f64) -> f64 {
        area / (self.pitch * self.pitch * ROW)
    }

    /// The cells that are at most `radius` pixels from `point`, the nearest first.
    pub fn disc(&self, point: Point, radius: f64) -> Vec<Cell> {
        let reach = (radius / (self.pitch * ROW)).ceil() as i32;
        let steps = || (-reach..=reach).map(|it| f64::from(it) * self.pitch * ROW);
        let mut cells: Vec<_> = steps()
            .flat_map(|right| steps().map(move |down| self.cell(point + Point(right, down))))
            .collect();
        let distance = |cell| self.distance(self.point(cell), point);
        cells.sort_by_cached_key(|&cell| (distance(cell).to_bits(), cell));
        cells.dedup();
        cells.retain(|&cell| distance(cell) <= radius);
        cells
    }

    /// Each connected set of the cells that pass `test`.
    pub fn pieces(&self, test: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
        let (mut seen, mut pieces) = (self.table(false), Vec::new());
        for start in 0..self.outside() {
            let mut admit = |cell: Cell| test(cell) && !std::mem::replace(&mut seen[cell], true);
            if !admit(start) {
                continue;
            }
            let (mut piece, mut done) = (vec![start], 0);
            while let Some(&cell) = piece.get(done) {
                piece.extend(self.neighbors(cell).filter(|&next| admit(next)));
                done += 1;
            }
            pieces.push(piece);
        }
        pieces
    }
}
