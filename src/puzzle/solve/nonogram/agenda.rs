//! The order in which the search tries cells: first those that had a part in recent dead ends.

/// A heap of cells by activity.
pub struct Agenda {
    heap: Vec<u32>,
    /// For each cell, its place in the heap.
    places: Vec<Option<u32>>,
    activity: Vec<f32>,
    /// What a bump adds. It grows, which makes older bumps count for less.
    increment: f32,
}

impl Agenda {
    pub fn new(cells: usize) -> Self {
        Self { heap: Vec::new(), places: vec![None; cells], activity: vec![0.0; cells], increment: 1.0 }
    }

    pub fn insert(&mut self, cell: usize) {
        if self.places[cell].is_none() {
            self.heap.push(cell as u32);
            self.raise(cell, self.heap.len() - 1);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()? as usize;
        let top = self.heap.first().map_or(last, |&top| top as usize);
        if top != last {
            self.sink(last);
        }
        self.places[top] = None;
        Some(top)
    }

    pub fn bump(&mut self, cell: usize) {
        self.activity[cell] += self.increment;
        if let Some(place) = self.places[cell] {
            self.raise(cell, place as usize);
        }
    }

    pub fn decay(&mut self) {
        const CEILING: f32 = 1e30;
        self.increment *= 1.05;
        if self.increment > CEILING {
            for activity in self.activity.iter_mut().chain([&mut self.increment]) {
                *activity /= CEILING;
            }
        }
    }

    fn activity_at(&self, place: usize) -> f32 {
        self.activity[self.heap[place] as usize]
    }

    fn raise(&mut self, cell: usize, mut place: usize) {
        while place > 0 && self.activity_at((place - 1) / 2) < self.activity[cell] {
            self.put(self.heap[(place - 1) / 2] as usize, place);
            place = (place - 1) / 2;
        }
        self.put(cell, place);
    }

    /// Puts a cell in place of the top one.
    fn sink(&mut self, cell: usize) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= self.activity[cell] {
                break;
            }
            self.put(self.heap[child] as usize, place);
            place = child;
        }
        self.put(cell, place);
    }

    fn put(&mut self, cell: usize, place: usize) {
        self.heap[place] = cell as u32;
        self.places[cell] = Some(place as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_recently_bumped_come_first_and_each_comes_once() {
        let mut agenda = Agenda::new(6);
        for cell in [0, 1, 2, 3, 4, 5, 3] {
            agenda.insert(cell);
        }
        for cell in [2, 5, 0, 4, 1] {
            agenda.bump(cell);
            agenda.decay();
        }
        assert_eq!(std::iter::from_fn(|| agenda.pop()).collect::<Vec<_>>(), [1, 4, 0, 5, 2, 3]);
    }
}
