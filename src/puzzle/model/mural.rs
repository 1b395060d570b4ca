//! Levels that together make one large picture.

/// Where a level lies in a mural. All numbers count cells, from the mural's top left.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct MuralPlace {
    /// The mural's name, without any folder.
    pub name: String,
    pub x: u32,
    pub y: u32,
    /// Of the whole mural.
    pub width: u32,
    pub height: u32,
}
