//! Finding the stretches of a picture that repeat earlier bytes.
//!
//! The search starts only at edges, the bytes that differ from the pixel before, and steps over repeated lines.

use std::iter::zip;

use super::alphabet::{MAX_DISTANCE, MIN_LENGTH};
use super::{Effort, Strides};

/// The bytes in `start..end` equal those `distance` earlier.
#[derive(Clone, Copy, Debug, Default)]
pub struct Repeat {
    pub start: u32,
    pub end: u32,
    pub distance: u32,
}

/// Repeats that are long enough to copy, sorted by their ends. `bytes` is whole lines.
pub fn find(bytes: &[u8], strides: Strides, effort: Effort) -> Vec<Repeat> {
    let mut finder = Finder {
        bytes,
        strides,
        effort,
        repeats: Vec::with_capacity(256),
        known_ends: vec![0; bytes.len().min(MAX_DISTANCE) + 1],
        edges: Vec::with_capacity(256),
        latest_edges: vec![NO_EDGE; if effort == Effort::Tiled { 1 << 12 } else { 1 << 8 }],
    };
    let (mut start, mut lines) = (0, (effort == Effort::Tiled).then(foldhash::HashMap::default));
    while start < bytes.len() {
        // The rows of a board's cells share many lines, and a copy of a whole line leaves nothing to search for.
        if let Some(lines) = &mut lines
            && let Some(earlier) = lines.insert(&bytes[start..start + strides.line], start)
            && start - earlier <= MAX_DISTANCE
        {
            finder.follow(start, strides.line);
            finder.follow(start, start - earlier);
            start += strides.line;
            continue;
        }
        let first_edge = finder.edges.len();
        finder.search_line(start);
        start += strides.line;
        // Long lines repeat as runs of zeros, which are cheaper found one by one than copied.
        let copies =
            if strides.has_long_lines() { 0 } else { (finder.follow(start, strides.line) - start) / strides.line };
        if copies > 1 {
            // To later lines, the last copy is the nearest.
            for edge in &mut finder.edges[first_edge..] {
                edge.at += (copies * strides.line) as u32;
            }
            start += copies * strides.line;
        }
    }
    if effort == Effort::Thorough {
        add_shortened(&mut finder.repeats);
    }
    finder.repeats
}

/// A copy that stops early can leave the next one a length with a commoner symbol.
fn add_shortened(repeats: &mut Vec<Repeat>) {
    const MOST_BYTES: u32 = 4;
    for index in 0..repeats.len() {
        let repeat = repeats[index];
        let shortest = (repeat.start + MIN_LENGTH as u32).max(repeat.end.saturating_sub(MOST_BYTES));
        repeats.extend((shortest..repeat.end).map(|end| Repeat { end, ..repeat }));
    }
    repeats.sort_by_key(|repeat| repeat.end);
}

const NO_EDGE: u32 = u32::MAX;

struct Finder<'a> {
    bytes: &'a [u8],
    strides: Strides,
    effort: Effort,
    repeats: Vec<Repeat>,
    /// By distance, where the latest repeat ends, so that none is measured twice.
    known_ends: Vec<u32>,
    edges: Vec<ColorEdge>,
    /// By a hash of the bytes around an edge, the head of a chain through `edges`.
    latest_edges: Vec<u32>,
}

#[derive(Clone, Copy)]
struct ColorEdge {
    at: u32,
    previous: u32,
}

impl Finder<'_> {
    fn search_line(&mut self, start: usize) {
        let Strides { line, pixel } = self.strides;
        let mut at = self.follow(start, pixel);
        while at < start + line {
            self.follow(at, line);
            self.search_edge(at);
            at += 1;
            if pixel > 1 {
                self.follow(at, 1);
            }
            at = self.follow(at, pixel);
        }
    }

    /// Records the repeat at this distance that covers `at`, and returns its end, or `at` if there is none.
    #[inline]
    fn follow(&mut self, at: usize, distance: usize) -> usize {
        if distance > at.min(MAX_DISTANCE) || self.bytes.get(at) != self.bytes.get(at - distance) {
            return at;
        }
        if self.known_ends[distance] as usize <= at {
            let repeat = self.measure(at, distance);
            self.keep(repeat);
        }
        self.known_ends[distance] as usize
    }

    /// Lines the edge up with earlier ones like it, nearest first. A farther one costs more, so it has to reach farther.
    fn search_edge(&mut self, at: usize) {
        let bytes = self.bytes;
        // A thorough search also finds the repeats that end with the edge. It keeps all of the nearest few, since a
        // farther distance may have the shorter code. Among tiles, a short context would fit too many edges.
        let (context, tries, always_kept) = match self.effort {
            Effort::Tiled => (8, 32, 0),
            Effort::Quick => (3, 8, 0),
            Effort::Thorough => (2, 128, 8),
        };
        let Some(around) = bytes.get(at.wrapping_sub(1)..).filter(|rest| rest.len() >= MIN_LENGTH) else { return };
        let word = match around.first_chunk() {
            Some(&eight) => u64::from_le_bytes(eight),
            None => around.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        } & u64::MAX >> (64 - 8 * context);
        let hash = (word as u32 ^ ((word >> 32) as u32).wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b1);
        let hash = (hash >> (u32::BITS - self.latest_edges.len().ilog2())) as usize;
        let previous = std::mem::replace(&mut self.latest_edges[hash], self.edges.len() as u32);
        self.edges.push(ColorEdge { at: at as u32, previous });

        // Among tiles, most edges lie well within a repeat. One that reaches farther is still found near its end.
        const NEAR_END: usize = 6;
        if self.effort == Effort::Tiled && self.repeats.last().is_some_and(|last| last.end as usize > at + NEAR_END) {
            return;
        }
        let (mut start, mut end) = (at, at);
        let mut next = previous;
        for rank in 0..tries {
            let Some(&edge) = self.edges.get(next as usize) else { break };
            next = edge.previous;
            let distance = at - edge.at as usize;
            let Some(known_end) = self.known_ends.get(distance).map(|&end| end as usize) else { break };
            if known_end > at {
                // It covers an earlier edge as well, so nothing that is new here starts before it.
                (start, end) = (0, end.max(known_end));
                continue;
            }
            let matches = |at: usize| bytes.get(at) == bytes.get(at - distance);
            if rank < always_kept || matches(end) || (start > distance && matches(start - 1)) {
                let repeat = self.measure(at, distance);
                if rank < always_kept || (repeat.start as usize) < start || repeat.end as usize > end {
                    self.keep(repeat);
                    (start, end) = (start.min(repeat.start as usize), end.max(repeat.end as usize));
                }
            }
        }
    }

    fn measure(&mut self, at: usize, distance: usize) -> Repeat {
        let (own, earlier) = (self.bytes.split_at(at), self.bytes.split_at(at - distance));
        let (start, end) = (at - common_suffix(own.0, earlier.0), at + common_prefix(own.1, earlier.1));
        self.known_ends[distance] = end as u32;
        Repeat { start: start as u32, end: end as u32, distance: distance as u32 }
    }

    /// Repeats are found nearly in order, so each one's place is close to the end.
    fn keep(&mut self, repeat: Repeat) {
        if repeat.end - repeat.start >= MIN_LENGTH as u32 {
            let later = self.repeats.iter().rev().take_while(|other| other.end > repeat.end).count();
            self.repeats.insert(self.repeats.len() - later, repeat);
        }
    }
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    for (&a, &b) in zip(a.as_chunks().0, b.as_chunks().0) {
        match u64::from_le_bytes(a) ^ u64::from_le_bytes(b) {
            0 => length += 8,
            difference => return length + difference.trailing_zeros() as usize / 8,
        }
    }
    length + zip(&a[length..], &b[length..]).take_while(|(a, b)| a == b).count()
}

fn common_suffix(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    for (&a, &b) in zip(a.as_rchunks().1.iter().rev(), b.as_rchunks().1.iter().rev()) {
        match u64::from_le_bytes(a) ^ u64::from_le_bytes(b) {
            0 => length += 8,
            difference => return length + difference.leading_zeros() as usize / 8,
        }
    }
    length + zip(a.iter().rev(), b.iter().rev()).skip(length).take_while(|(a, b)| a == b).count()
}
