//! Signs that a level does not show its art well, or is no fun to solve.

/// Why someone should look at a level before it ships.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Doubts {
    /// The higher, the more doubtful. It is 0 for a level without any sign of trouble.
    pub score: u32,
    /// A few words for each clear sign, such as `a blob`. The strongest is first.
    pub reasons: Vec<&'static str>,
}
