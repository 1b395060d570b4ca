//! What each token is expected to cost, in sixteenths of a bit.

use std::iter::zip;

use super::Strides;
use super::alphabet::{
    Coded, DISTANCES, END_OF_BLOCK, FIXED_CODE, LITERALS_AND_LENGTHS, MAX_DISTANCE, MAX_LENGTH, MIN_LENGTH, SYMBOLS,
    first_copy,
};
use super::block::CodedBlock;

const BIT: i32 = 16;

pub struct Prices {
    /// Without their extra bits.
    symbols: [i32; SYMBOLS],
    /// The average over the literals that get written.
    pub usual_literal: i32,
}

impl Prices {
    /// Exact for a block in the fixed code.
    pub fn fixed() -> Self {
        Self { symbols: FIXED_CODE.map(|bits| i32::from(bits) * BIT), usual_literal: 8 * BIT }
    }

    /// A code that suits most pictures of few colours, in which a literal takes `literal_bits`.
    pub fn guess(strides: Strides, literal_bits: i32) -> Self {
        let mut symbols = [6 * BIT; SYMBOLS];
        symbols[..END_OF_BLOCK].fill(literal_bits * BIT);
        symbols[DISTANCES].fill(4 * BIT);
        symbols[Coded::length(MAX_LENGTH).symbol] = 2 * BIT;
        symbols[Coded::distance(strides.pixel).symbol] = 2 * BIT;
        symbols[Coded::distance(strides.line.min(MAX_DISTANCE)).symbol] = BIT;
        Self { symbols, usual_literal: literal_bits * BIT }
    }

    /// The likely code of a block that is much like this one.
    ///
    /// In a small block, describing the code is a good part of the cost. Each symbol's uses share the bits that it adds
    /// to the description, which steers the next choice of tokens away from rare symbols.
    pub fn learned_from(block: &CodedBlock) -> Self {
        const DESCRIPTION: i32 = 5 * BIT;
        let mut symbols = [0; SYMBOLS];
        let (mut literals, mut spent_on_literals) = (0, 0);
        for (alphabet, code) in zip([LITERALS_AND_LENGTHS, DISTANCES], &block.codes) {
            let total = log2(code.entries().iter().map(|entry| entry.count as i32).sum::<i32>() + 1);
            symbols[alphabet].fill(total + DESCRIPTION);
            for entry in code.entries().iter().filter(|entry| entry.count > 0) {
                let count = entry.count as i32;
                symbols[entry.symbol] = (total - log2(count)).max(BIT) + DESCRIPTION / count;
                if entry.symbol < END_OF_BLOCK {
                    literals += count;
                    spent_on_literals += count * symbols[entry.symbol];
                }
            }
        }
        Self { symbols, usual_literal: spent_on_literals / literals }
    }

    /// Makes a symbol so dear that it is used only where there is no other way.
    pub fn without(mut self, symbol: usize) -> Self {
        self.symbols[symbol] += 64 * BIT;
        self
    }

    /// For each place from 0 to the end, the price of the bytes before it as literals.
    pub fn literal_sums(&self, bytes: &[u8]) -> Vec<i32> {
        let mut sums = Vec::with_capacity(bytes.len() + 1);
        sums.push(0);
        let mut sum = 0;
        sums.extend(bytes.iter().map(move |&byte| {
            sum += self.symbols[usize::from(byte)];
            sum
        }));
        sums
    }

    pub fn distance(&self, distance: u32) -> i32 {
        self.of(Coded::distance(distance as usize))
    }

    /// As many copies as `length` takes, each with a distance that costs `distance_price`.
    #[inline]
    pub fn copies(&self, length: usize, distance_price: i32) -> i32 {
        let copy = |length| self.of(Coded::length(length)) + distance_price;
        if length <= MAX_LENGTH {
            return copy(length);
        }
        let longest = (length - MIN_LENGTH) / MAX_LENGTH;
        let rest = length - longest * MAX_LENGTH;
        let first = first_copy(rest);
        longest as i32 * copy(MAX_LENGTH) + copy(first) + if first < rest { copy(rest - first) } else { 0 }
    }

    fn of(&self, coded: Coded) -> i32 {
        self.symbols[coded.symbol] + coded.extra_bits as i32 * BIT
    }
}

/// In sixteenths, on a straight line between powers of two.
fn log2(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    whole * BIT + ((number * BIT) >> whole) - BIT
}
