//! `[[import]]` tables: the recipes by which art becomes levels.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Color, Size};
use crate::format::art::artwork::Split;
use crate::puzzle::Difficulty;
use crate::puzzle::import::TraceStyle;

/// Declares the settings once for a table and for its single pictures. With `serde(flatten)` instead, a misspelled key
/// would get no place and no suggestion.
macro_rules! settings {
    ($($(#[$doc:meta])* $key:ident: $value:ty,)*) => {
        /// How art becomes a level
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case", deny_unknown_fields)]
        pub struct ImportSettings {
            $($(#[$doc])* pub $key: Option<$value>,)*
        }

        /// Art, and how `thumbgen import` makes levels of it
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case", deny_unknown_fields)]
        pub struct ImportTable {
            /// Files, folders and wildcards
            pub art: Several<PathBuf>,
            /// The folder for the levels
            pub output: PathBuf,
            /// Pictures to leave out, each by its id, its path or a wildcard
            pub skip: Option<Several<String>>,
            /// Settings for single pictures, each by its id, its path or a wildcard
            #[serde(default)]
            pub picture: BTreeMap<String, ImportSettings>,
            /// An .html page or a .png picture on which to review the levels
            pub gallery: Option<PathBuf>,
            /// Whether every run makes all levels anew, even those that were edited
            pub force: Option<bool>,
            $($(#[$doc])* $key: Option<$value>,)*
        }

        impl ImportTable {
            pub fn settings(&self) -> ImportSettings {
                ImportSettings { $($key: self.$key.clone(),)* }
            }
        }

        impl ImportSettings {
            /// These settings, with `inherited` for the keys that they leave out.
            pub fn or(&self, inherited: &Self) -> Self {
                Self { $($key: self.$key.clone().or_else(|| inherited.$key.clone()),)* }
            }
        }
    };
}

settings! {
    /// The cells of each level, or of a whole mural [default: pixel art as it is up to 64 a side, other art 20]
    size: Size,
    /// The most inks of a colour puzzle, from 1 to 8 [default: black and white]
    inks: usize,
    /// How the art is drawn [default: auto]
    style: TraceStyle,
    /// The most numbers in the clue of one row or column
    max_clues: usize,
    /// The hardest grade that a level may have
    max_difficulty: Difficulty,
    /// The pixels of each reveal, or of a whole mural's [default: one for each cell]
    reveal_size: Size,
    /// The most cells to change in a level; one that needs more gets a start
    max_changes: usize,
    /// The most steps that making one level solvable may take
    budget: u64,
    /// The pixels of each sprite of a sprite sheet
    sheet: Size,
    /// The pixels around all sprites of a sheet
    margin: u32,
    /// The pixels between two sprites of a sheet
    spacing: u32,
    /// The cells of each level of a mural
    tiles: Size,
    /// The background's colour, or "transparent" if there is no other [default: detected]
    empty_color: Color,
    /// The factor by which pixel art was enlarged [default: detected]
    art_scale: u32,
    /// Which parts of an Aseprite file make levels of their own [default: frames and slices]
    split: Several<Split>,
    /// The only layers or groups of an Aseprite file to take [default: the visible ones]
    layer: Several<String>,
    /// The only frame of an Aseprite file to take, counted from 1
    frame: usize,
}

/// One value, or a list
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a name that this key takes, or a list of them")]
#[schemars(inline)]
pub enum Several<T> {
    #[serde(serialize_with = "as_list", bound(serialize = "T: Serialize"))]
    One(T),
    List(Vec<T>),
}

/// So that both ways to write one value are the same setting.
fn as_list<T: Serialize, S: serde::Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq([value])
}

impl<T> Several<T> {
    pub fn all(&self) -> &[T] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::List(values) => values,
        }
    }
}
