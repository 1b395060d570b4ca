//! How a block describes its own codes: their lengths as runs, in a third Huffman code (RFC 1951, section 3.2.7).

use std::iter::zip;

use super::alphabet::{Coded, DISTANCES};
use super::bits::BitWriter;
use super::huffman::{Code, Word, assign_words};

/// The order in which the run symbols' own lengths are written.
const RUN_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const RUN_LENGTH_BITS: u32 = 3;
/// For each of [`Description::sizes`], its least value and the bits of its field.
const SIZE_FIELDS: [(usize, u32); 3] = [(257, 5), (1, 5), (4, 4)];

pub struct Description {
    /// How many symbols of each alphabet are described: literals and lengths, distances, and runs.
    sizes: [usize; 3],
    runs: Vec<Coded>,
    run_code: Code,
}

impl Description {
    pub fn new([literals, distances]: &[Code; 2]) -> Self {
        let end = |code: &Code| code.entries().last().map_or(0, |entry| entry.symbol + 1);
        let (literal_count, distance_count) = (end(literals), end(distances) - DISTANCES.start);
        // The two alphabets' lengths are one sequence.
        let distances = distances.lengths().map(|(symbol, length)| (symbol - DISTANCES.start + literal_count, length));
        let runs = runs(literals.lengths().chain(distances));

        let mut counts = [0; RUN_ORDER.len()];
        for run in &runs {
            counts[run.symbol] += 1;
        }
        let run_code = Code::new(0, &counts, (1 << RUN_LENGTH_BITS) - 1);
        let is_coded = |&symbol: &usize| run_code.lengths().any(|(coded, _)| coded == symbol);
        let run_count = RUN_ORDER.iter().rposition(is_coded).map_or(0, |last| last + 1);
        Self { sizes: [literal_count, distance_count, run_count], runs, run_code }
    }

    pub fn bits(&self) -> u32 {
        SIZE_FIELDS.iter().map(|(_, bits)| bits).sum::<u32>()
            + RUN_LENGTH_BITS * self.sizes[2] as u32
            + self.run_code.bits()
            + self.runs.iter().map(|run| run.extra_bits).sum::<u32>()
    }

    pub fn write(&self, writer: &mut BitWriter) {
        for (size, (least, bits)) in zip(self.sizes, SIZE_FIELDS) {
            writer.put((size - least) as u32, bits);
        }
        let mut words = [Word::default(); RUN_ORDER.len()];
        assign_words(self.run_code.lengths(), &mut words);
        for &symbol in &RUN_ORDER[..self.sizes[2]] {
            writer.put(words[symbol].length.into(), RUN_LENGTH_BITS);
        }
        for &run in &self.runs {
            writer.put_coded(run, &words);
        }
    }
}

/// The runs of a sequence of lengths, given the place and value of each that is not 0.
fn runs(lengths: impl Iterator<Item = (usize, u8)>) -> Vec<Coded> {
    let mut runs = Vec::with_capacity(64);
    let (mut start, mut end, mut current) = (0, 0, 0);
    lengths.for_each(|(place, length)| {
        if place > end || length != current {
            push_run(current, end - start, &mut runs);
            push_run(0, place - end, &mut runs);
            (start, current) = (place, length);
        }
        end = place + 1;
    });
    push_run(current, end - start, &mut runs);
    runs
}

/// Symbols 0 to 15 are themselves, 16 repeats the length before it, and 17 and 18 are runs of zeros.
fn push_run(length: u8, count: usize, runs: &mut Vec<Coded>) {
    let mut left = count as u32;
    while left > 0 {
        let (symbol, least, extra_bits) = match (length, left) {
            (0, 11..) => (18, 11, 7),
            (0, 3..) => (17, 3, 3),
            (_, 3..) if left < count as u32 => (16, 3, 2),
            _ => (length.into(), 1, 0),
        };
        let extra = (left - least).min((1 << extra_bits) - 1);
        runs.push(Coded { symbol, extra, extra_bits });
        left -= least + extra;
    }
}
