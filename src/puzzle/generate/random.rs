//! Random numbers that a seed fixes for good. A crate's generator may change its stream from one version to the next.

/// The SplitMix64 generator.
pub struct Random(u64);

impl Random {
    /// Each list of keys has a stream of its own.
    pub fn new(keys: &[u64]) -> Self {
        Self(keys.iter().fold(0, |state, key| Self(state ^ key).next()))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number from 0 up to a small `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    /// The position of one of the bits that are set.
    pub fn bit_of(&mut self, mut bits: u32) -> u32 {
        for _ in 0..self.below(bits.count_ones() as usize) {
            bits &= bits - 1;
        }
        bits.trailing_zeros()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_that_of_splitmix64() {
        let mut random = Random(0);
        assert_eq!([random.next(), random.next()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
