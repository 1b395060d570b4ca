//! What is known of a picture level besides its pixels.

use serde::{Deserialize, Serialize};

use crate::puzzle::MuralPlace;

/// A part of the level's line in `thumbgen.notes`. `import` puts a copy into the PNG, which counts only if the level
/// has no line. So a level outlasts the loss of either.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// A progress string.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mural: Option<MuralPlace>,
    /// A hash of the level as `import` made it. In a picture that has one, each pixel is a cell and white is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seal: Option<String>,
}
