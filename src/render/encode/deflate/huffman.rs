//! Huffman codes, which deflate describes by the length of each symbol's code, and the writing of their bits.

use std::iter::zip;
use std::mem::replace;

use super::alphabet::Coded;

pub const MAX_BITS: u8 = 15;

/// A complete code. It lists only the symbols that it has, in order, since small blocks use few.
pub struct Code(Vec<CodeEntry>);

#[derive(Clone, Copy, Debug)]
pub struct CodeEntry {
    pub symbol: usize,
    pub count: u32,
    pub length: u8,
}

/// A symbol's code, with its bits in the order in which they are written.
#[derive(Clone, Copy, Default)]
pub struct Word {
    pub bits: u16,
    pub length: u8,
}

impl Code {
    /// A code of at most `max_bits` for the symbols from `first` on, which occur `counts` times.
    pub fn new(first: usize, counts: &[u32], max_bits: u8) -> Self {
        let entry = |(index, &count): (usize, &u32)| CodeEntry { symbol: first + index, count, length: 0 };
        let mut entries = Vec::with_capacity(counts.len().min(48));
        // Most of the alphabet is unused, and is passed over in bulk.
        for (start, bulk) in zip((0..).step_by(16), counts.chunks(16)) {
            if bulk.iter().fold(0, |any, count| any | count) > 0 {
                entries.extend(zip(start.., bulk).filter(|(_, count)| **count > 0).map(entry));
            }
        }
        // Some decoders refuse a code of fewer than two symbols.
        if let missing @ 1.. = 2usize.saturating_sub(entries.len()) {
            entries.extend(counts.iter().enumerate().filter(|(_, count)| **count == 0).take(missing).map(entry));
            entries.sort_by_key(|entry| entry.symbol);
        }

        let mut leaves: Vec<(u32, u32)> = zip(&entries, 0..).map(|(entry, index)| (entry.count, index)).collect();
        leaves.sort_unstable_by_key(|&(count, index)| u64::from(count) << 32 | u64::from(index));
        loop {
            let depths = depths(leaves.iter().map(|&(weight, _)| weight));
            if depths[0] <= u32::from(max_bits) {
                for ((_, index), depth) in zip(leaves, depths) {
                    entries[index as usize].length = depth as u8;
                }
                return Self(entries);
            }
            // Flatter weights make a shallower tree. This is rare, and costs little beside an optimal limited code.
            for (weight, _) in &mut leaves {
                *weight = weight.div_ceil(2);
            }
        }
    }

    pub fn entries(&self) -> &[CodeEntry] {
        &self.0
    }

    /// Each symbol with the length of its word.
    pub fn lengths(&self) -> impl Iterator<Item = (usize, u8)> + Clone {
        self.0.iter().map(|entry| (entry.symbol, entry.length))
    }

    /// What all the counted symbols take in this code.
    pub fn bits(&self) -> u32 {
        self.0.iter().map(|entry| entry.count * u32::from(entry.length)).sum()
    }
}

/// The depth of each leaf in the Huffman tree of two or more ascending weights. The first is the deepest.
fn depths(weights: impl ExactSizeIterator<Item = u32>) -> Vec<u32> {
    let leaves = weights.len();
    let nodes = 2 * leaves - 1;
    // A node holds its weight until it is joined, then its parent, and at last its depth.
    let mut tree = Vec::with_capacity(nodes);
    tree.extend(weights);
    // Branches are made in ascending order too, so the lightest node heads one of two queues.
    let (mut leaf, mut branch) = (0, leaves);
    for parent in leaves..nodes {
        let mut weight = 0;
        for _ in 0..2 {
            let takes_leaf = leaf < leaves && (branch == parent || tree[leaf] <= tree[branch]);
            let queue = if takes_leaf { &mut leaf } else { &mut branch };
            weight += replace(&mut tree[*queue], parent as u32);
            *queue += 1;
        }
        tree.push(weight);
    }
    tree[nodes - 1] = 0;
    for node in (0..nodes - 1).rev() {
        tree[node] = tree[tree[node] as usize] + 1;
    }
    tree.truncate(leaves);
    tree
}

/// Enters the canonical word of each symbol, given in order with its length.
pub fn assign_words(lengths: impl Iterator<Item = (usize, u8)> + Clone, words: &mut [Word]) {
    let mut counts = [0u32; MAX_BITS as usize + 1];
    for (_, length) in lengths.clone() {
        counts[usize::from(length)] += 1;
    }
    let mut next = [0u32; MAX_BITS as usize + 1];
    for length in 1..next.len() {
        next[length] = (next[length - 1] + counts[length - 1]) << 1;
    }
    for (symbol, length) in lengths {
        let next = &mut next[usize::from(length)];
        words[symbol] = Word { bits: (*next as u16).reverse_bits() >> (16 - length), length };
        *next += 1;
    }
}

/// Fills bytes from their lowest bit up.
pub struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    pub fn after(start: &[u8]) -> Self {
        let mut bytes = Vec::with_capacity(256);
        bytes.extend_from_slice(start);
        Self { bytes, pending: 0, pending_bits: 0 }
    }

    pub fn put(&mut self, value: u32, bits: u32) {
        self.pending |= u64::from(value) << self.pending_bits;
        self.pending_bits += bits;
        if self.pending_bits >= u32::BITS {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= u32::BITS;
            self.pending_bits -= u32::BITS;
        }
    }

    #[inline]
    pub fn put_coded(&mut self, coded: Coded, words: &[Word]) {
        let Word { bits, length } = words[coded.symbol];
        self.put(u32::from(bits) | coded.extra << length, u32::from(length) + coded.extra_bits);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_complete_and_within_its_limit() {
        let steep: Vec<u32> = (0..19).map(|power| 1 << power).collect();
        for (counts, max_bits) in [(&steep[..], MAX_BITS), (&steep, 7), (&[0, 0, 5], 7), (&[0, 0, 0], 7)] {
            let Code(entries) = Code::new(0, counts, max_bits);
            let space: u32 = entries.iter().map(|entry| 1 << (max_bits - entry.length)).sum();
            assert_eq!(space, 1 << max_bits, "{entries:?}");
            assert_eq!(entries.iter().map(|entry| entry.count).sum::<u32>(), counts.iter().sum::<u32>());
        }
    }
}
