//! One deflate block: its tokens, in the fixed code or in one of its own, whichever is shorter.

use std::iter::zip;
use std::sync::LazyLock;

use super::alphabet::{Coded, DISTANCES, END_OF_BLOCK, FIXED_CODE, LITERALS_AND_LENGTHS, SYMBOLS, Token};
use super::huffman::{BitWriter, Code, CodeEntry, MAX_BITS, Word, assign_words};

static FIXED_WORDS: LazyLock<[Word; SYMBOLS]> = LazyLock::new(|| {
    let mut words = [Word::default(); SYMBOLS];
    for alphabet in [LITERALS_AND_LENGTHS, DISTANCES] {
        assign_words(alphabet.map(|symbol| (symbol, FIXED_CODE[symbol])), &mut words);
    }
    words
});

pub struct CodedBlock {
    tokens: Vec<Token>,
    /// The block's own codes, even if the fixed one is shorter: for literals and lengths, and for distances.
    pub codes: [Code; 2],
    description: Description,
    own_bits: u32,
    /// The size that the tokens have in the fixed code.
    pub fixed_bits: u32,
}

impl CodedBlock {
    pub fn new(tokens: Vec<Token>) -> Self {
        let mut counts = [0; SYMBOLS];
        counts[END_OF_BLOCK] = 1;
        let mut extra_bits = 0;
        for token in &tokens {
            token.for_each_symbol(|coded| {
                counts[coded.symbol] += 1;
                extra_bits += coded.extra_bits;
            });
        }
        let codes = [LITERALS_AND_LENGTHS, DISTANCES].map(|range| Code::new(range.start, &counts[range], MAX_BITS));
        let description = Description::new(&codes);
        let own_bits = description.bits() + codes.iter().map(Code::bits).sum::<u32>() + extra_bits;
        let in_fixed_code = |entry: &CodeEntry| entry.count * u32::from(FIXED_CODE[entry.symbol]);
        let fixed_bits = codes.iter().flat_map(Code::entries).map(in_fixed_code).sum::<u32>() + extra_bits;
        Self { tokens, codes, description, own_bits, fixed_bits }
    }

    /// The size, without the three bits that open every block.
    pub fn bits(&self) -> u32 {
        self.own_bits.min(self.fixed_bits)
    }

    pub fn write(&self, is_last: bool, writer: &mut BitWriter) {
        const FIXED: u32 = 1;
        const DYNAMIC: u32 = 2;
        writer.put(is_last.into(), 1);
        let mut words = *FIXED_WORDS;
        if self.own_bits < self.fixed_bits {
            writer.put(DYNAMIC, 2);
            self.description.write(writer);
            for code in &self.codes {
                assign_words(code.lengths(), &mut words);
            }
        } else {
            writer.put(FIXED, 2);
        }
        for token in &self.tokens {
            token.for_each_symbol(|coded| writer.put_coded(coded, &words));
        }
        writer.put_coded(Coded::bare(END_OF_BLOCK), &words);
    }
}

/// The order in which the run symbols' own lengths are written.
const RUN_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const RUN_LENGTH_BITS: u32 = 3;
/// For each of [`Description::sizes`], its least value and the bits of its field.
const SIZE_FIELDS: [(usize, u32); 3] = [(257, 5), (1, 5), (4, 4)];

/// How a block describes its own codes: their lengths as runs, in a third Huffman code (RFC 1951, section 3.2.7).
struct Description {
    /// How many symbols of each alphabet are described: literals and lengths, distances, and runs.
    sizes: [usize; 3],
    runs: Vec<Coded>,
    run_code: Code,
}

impl Description {
    fn new([literals, distances]: &[Code; 2]) -> Self {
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

    fn bits(&self) -> u32 {
        SIZE_FIELDS.iter().map(|(_, bits)| bits).sum::<u32>()
            + RUN_LENGTH_BITS * self.sizes[2] as u32
            + self.run_code.bits()
            + self.runs.iter().map(|run| run.extra_bits).sum::<u32>()
    }

    fn write(&self, writer: &mut BitWriter) {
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
