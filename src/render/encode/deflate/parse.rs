//! Choosing the tokens: which repeats to copy, and from which byte on, to save the most over writing only literals.

use std::iter::zip;

use super::Strides;
use super::alphabet::{
    Coded, DISTANCES, END_OF_BLOCK, FIXED_CODE, LITERALS_AND_LENGTHS, MAX_DISTANCE, MAX_LENGTH, MIN_LENGTH, SYMBOLS,
    Token, first_copy,
};
use super::block::CodedBlock;
use super::repeats::Repeat;

/// A picture's bytes and their repeats, which are sorted by their ends.
pub struct Parser<'a> {
    pub bytes: &'a [u8],
    pub repeats: Vec<Repeat>,
}

/// The end of a repeat, and the best way to get there.
#[derive(Clone, Copy, Default)]
struct Waypoint {
    at: u32,
    saving: i32,
    /// The last copy on the way. It has no bytes if there is none.
    copy: Repeat,
    /// The index of the stop whose way leads to that copy.
    before: u32,
}

impl Parser<'_> {
    pub fn cheapest(&self, prices: &Prices) -> CodedBlock {
        // Summing over every byte would undo the point of stepping over an enlarged picture's lines.
        const CHEAP_BYTES: usize = 1024;
        const CHEAP_BYTES_A_REPEAT: usize = 16;
        let stops = if self.bytes.len() <= CHEAP_BYTES + CHEAP_BYTES_A_REPEAT * self.repeats.len() {
            let sums = prices.literal_sums(self.bytes);
            self.stops(prices, |at| sums[at as usize])
        } else {
            self.stops(prices, |at| at as i32 * prices.usual_literal)
        };
        CodedBlock::new(self.tokens(&stops))
    }

    /// `literals_up_to` gives the price of the bytes before a place as literals.
    fn stops(&self, prices: &Prices, literals_up_to: impl Fn(u32) -> i32) -> Vec<Waypoint> {
        let mut stops = Vec::with_capacity(self.repeats.len() + 1);
        let mut best = Waypoint::default();
        for repeat in &self.repeats {
            if repeat.end > best.at {
                stops.push(best);
                best.at = repeat.end;
            }
            let (distance_price, literals) = (prices.distance(repeat.distance), literals_up_to(repeat.end));
            // A copy begins where its repeat does, or else where another one ends.
            for (before, stop) in stops.iter().enumerate().rev() {
                let start = stop.at.max(repeat.start);
                let length = (repeat.end - start) as usize;
                if length >= MIN_LENGTH {
                    let saving = stop.saving + literals - literals_up_to(start) - prices.copies(length, distance_price);
                    if saving > best.saving {
                        best = Waypoint { saving, copy: Repeat { start, ..*repeat }, before: before as u32, ..best };
                    }
                }
                if stop.at <= repeat.start {
                    break;
                }
            }
        }
        stops.push(best);
        stops
    }

    /// Walks the best way backwards.
    fn tokens(&self, stops: &[Waypoint]) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(256);
        let (mut stop, mut end) = (stops[stops.len() - 1], self.bytes.len());
        while end > 0 {
            tokens.extend(self.bytes[stop.copy.end as usize..end].iter().rev().map(|&byte| Token::Literal(byte)));
            let mut left = (stop.copy.end - stop.copy.start) as usize;
            while left > 0 {
                let length = first_copy(left);
                tokens.push(Token::Copy { length: length as u16, distance: stop.copy.distance as u16 });
                left -= length;
            }
            (stop, end) = (stops[stop.before as usize], stop.copy.start as usize);
        }
        tokens.reverse();
        tokens
    }
}

const BIT: i32 = 16;

/// What each token is expected to cost, in sixteenths of a bit.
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
