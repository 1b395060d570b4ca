//! A grade as settings spell it.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::puzzle::Difficulty;

/// One of thumbgen's four grades
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GradeName {
    // Reports and manifests have a capital, so that is what users copy.
    #[serde(alias = "Easy")]
    Easy,
    #[serde(alias = "Medium")]
    Medium,
    #[serde(alias = "Hard")]
    Hard,
    #[serde(alias = "Expert")]
    Expert,
}

impl From<GradeName> for Difficulty {
    fn from(name: GradeName) -> Self {
        match name {
            GradeName::Easy => Self::Easy,
            GradeName::Medium => Self::Medium,
            GradeName::Hard => Self::Hard,
            GradeName::Expert => Self::Expert,
        }
    }
}
