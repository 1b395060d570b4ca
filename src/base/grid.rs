//! A rectangle of values, stored row by row.

use std::ops::{Index, IndexMut};

/// A rectangle of at least one value. `(x, y)` counts from the top left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// Panics unless `values` makes one or more whole rows: readers check sizes first, where they know the place.
    pub fn new(width: usize, values: Vec<T>) -> Self {
        assert!(!values.is_empty() && values.len().is_multiple_of(width), "{} values, width {width}", values.len());
        Self { width, values }
    }

    pub fn from_fn(width: usize, height: usize, mut value_at: impl FnMut(usize, usize) -> T) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value_at(x, y)));
        }
        Self::new(width, values)
    }

    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self::new(width, vec![value; width * height])
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn row(&self, y: usize) -> &[T] {
        &self.values[y * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [T] {
        &mut self.values[y * self.width..][..self.width]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.values.chunks_exact(self.width)
    }

    pub fn column(&self, x: usize) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.rows().map(move |row| &row[x])
    }

    /// Every `(x, y)`, row by row.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let width = self.width;
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, values: self.values.iter().map(convert).collect() }
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    fn index(&self, (x, y): (usize, usize)) -> &T {
        &self.row(y)[x]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut T {
        &mut self.row_mut(y)[x]
    }
}
