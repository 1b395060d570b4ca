//! Choosing the tokens: which repeats to copy, and from which byte on, to save the most over writing only literals.

use super::alphabet::{MIN_LENGTH, Token, first_copy};
use super::block::CodedBlock;
use super::prices::Prices;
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
