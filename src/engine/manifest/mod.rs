//! `manifest.json`: what a packed folder holds. Games read it, so a field is never renamed or removed.
//!
//! Records are flat, with no nulls, maps or nested arrays, because Unity's JsonUtility reads nothing else. A text
//! that does not apply is empty. Fields that few levels have are left out of the others.

mod images;
mod lean;
mod outline;
mod parts;
mod puzzles;
mod recipes;

pub use images::{ImageRecord, KitRecord, LookRecord};
pub use lean::{Members, expand};
pub use outline::{ChapterRecord, FieldRecord, Owner, TranslationRecord};
pub use parts::{CHAPTERS, LOOKS, PARTS, is_part_file};
pub use puzzles::PuzzleRecord;
use rayon::prelude::*;
pub use recipes::{PieceRecord, RecipeKey, RecipeKind, RecipeRecord, Recipes, StateSetRecord};
use serde::{Deserialize, Serialize};

use super::Helper;
use crate::base::Diagnostic;
use crate::render::draw::Style;
use crate::render::picture::preview::PreviewOptions;

pub const FILE_NAME: &str = "manifest.json";
pub const ATLAS_FOLDER: &str = "atlas";
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    pub version: u32,
    pub engine: String,
    /// The seed of new GUIDs and UIDs.
    pub namespace: String,
    /// The colour of an untouched level's picture, as `#rrggbb` or `#rrggbbaa`.
    pub blank_color: String,
    /// The language of the `title` fields, if titles are translated.
    #[serde(default)]
    pub language: String,
    /// The file has it only if the pack lacks some of the helper.
    #[serde(default)]
    pub helper: Helper,
    /// Whether the game's project turns the pack's plugin on by name. The file has it only if so.
    #[serde(rename = "listed", default)]
    pub is_listed: bool,
    /// Each theme in turn, at each density.
    #[serde(default)]
    pub looks: Vec<LookRecord>,
    /// Whether the file says once what most puzzles share. In memory every record is whole.
    #[serde(rename = "defaults", default, deserialize_with = "lean::is_present")]
    pub is_lean: bool,
    #[serde(default)]
    pub chapters: Vec<ChapterRecord>,
    pub puzzles: Vec<PuzzleRecord>,
    #[serde(default)]
    pub translations: Vec<TranslationRecord>,
    #[serde(default)]
    pub fields: Vec<FieldRecord>,
    pub images: Vec<ImageRecord>,
    pub textures: Vec<TextureRecord>,
    /// Written for the helpers and never read back, since each pack makes the recipes anew.
    #[serde(skip)]
    pub recipes: Recipes,
    /// Each theme as the helper's ready board needs it. It is never read back either.
    #[serde(skip)]
    pub boards: Vec<serde_json::Value>,
}

/// One PNG file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct TextureRecord {
    pub file: String,
    pub width: u32,
    pub height: u32,
    pub filter: Filter,
    /// Whether it is an atlas page, as opposed to exactly one image.
    pub atlas: bool,
    /// 32 hex digits that change whenever the file's bytes do.
    pub hash: String,
}

/// How an engine should sample a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    #[default]
    Nearest,
    /// For pictures with thin lines or curves, which a nearest filter makes uneven when they are scaled to fit a screen.
    Linear,
}

impl Filter {
    /// A nearest filter would make round cells and cards jagged on any screen but one of their own size.
    pub fn of_preview(style: &Style, options: &PreviewOptions) -> Self {
        let look = style.look();
        if options.is_enlarged() && !look.is_plain() && !look.pixel_art { Self::Linear } else { Self::Nearest }
    }
}

/// The kinds of picture in a pack, each with a folder of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PictureKind {
    /// One pixel a cell
    Cells,
    /// The same, enlarged
    Preview,
    /// The picture shown on completion, where a puzzle has one
    Reveal,
    /// A saved game, where the save file has one
    Progress,
    /// The whole board, with clues or digits
    Board,
    /// A blank thumbnail for each shape of board
    Unsolved,
    /// Grid lines for each shape of board
    Overlay,
    /// A card with the grid, a question mark and the size, for each shape of board
    Card,
    /// The same with a padlock
    Locked,
    /// Tiles, frames and digits for a play screen
    Kit,
}

impl PictureKind {
    pub(crate) fn is_name(name: &str) -> bool {
        // A walk asks this of every file, and most have a dot.
        !name.contains('.') && serde_json::from_value::<Self>(name.into()).is_ok()
    }
}

/// Why a file is no manifest that this version can build on.
pub enum ManifestFault {
    Damaged(Diagnostic),
    Newer(Diagnostic),
}

impl Manifest {
    pub fn has_helper(&self) -> bool {
        self.helper != Helper::None
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, ManifestFault> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let manifest = Self::from_json(bytes);
        let version = match &manifest {
            Ok(manifest) => manifest.version,
            Err(_) if has_signature(bytes) => serde_json::from_slice::<Head>(bytes).map_or(0, |head| head.version),
            Err(_) => 0,
        };
        check_version(version).map_err(ManifestFault::Newer)?;
        manifest.map_err(|error| ManifestFault::Damaged(Diagnostic::json(&error)))
    }

    /// As [`parse`](Self::parse), of any version.
    pub fn from_json(bytes: &[u8]) -> serde_json::Result<Self> {
        let mut manifest: Self = serde_json::from_slice(bytes)?;
        if manifest.is_lean {
            manifest.puzzles = lean::whole_records(bytes)?;
        }
        Ok(manifest)
    }

    /// The file, with a line for each record, so that version control shows which ones changed.
    pub fn to_json(&self) -> String {
        fn list<T: Serialize + Sync>(records: &[T]) -> String {
            list_of_lines(records.par_iter().map(json).collect())
        }
        fn list_of_lines(lines: Vec<String>) -> String {
            if lines.is_empty() { "[]".to_owned() } else { format!("[\n    {}\n  ]", lines.join(",\n    ")) }
        }
        fn json(value: &impl Serialize) -> String {
            serde_json::to_string(value).expect("texts and numbers are JSON")
        }
        let mut members = vec![
            ("version", json(&self.version)),
            ("engine", json(&self.engine)),
            ("namespace", json(&self.namespace)),
            ("blankColor", json(&self.blank_color)),
            ("language", json(&self.language)),
        ];
        members.extend((self.helper != Helper::All).then(|| ("helper", json(&self.helper))));
        members.extend(self.is_listed.then(|| ("listed", json(&true))));
        members.extend((!self.looks.is_empty()).then(|| ("looks", list(&self.looks))));
        members.extend((!self.boards.is_empty()).then(|| ("boards", list(&self.boards))));
        members.push(("chapters", list(&self.chapters)));
        if self.is_lean {
            let (defaults, lines) = lean::shorten(&self.puzzles);
            members.extend([("defaults", json(&defaults)), ("puzzles", list_of_lines(lines))]);
        } else {
            members.push(("puzzles", list(&self.puzzles)));
        }
        members.extend([
            ("translations", list(&self.translations)),
            ("fields", list(&self.fields)),
            ("images", list(&self.images)),
            ("textures", list(&self.textures)),
        ]);
        let Recipes { recipes, state_sets, pieces, .. } = &self.recipes;
        if !recipes.is_empty() {
            members.extend([
                ("recipes", list(&Vec::from_iter(recipes.values()))),
                ("stateSets", list(&Vec::from_iter(state_sets.values()))),
                ("pieces", list(&Vec::from_iter(pieces.values()))),
            ]);
        }
        let mut text = String::new();
        for (key, value) in members {
            text.extend([if text.is_empty() { "{" } else { "," }, "\n  \"", key, "\": ", &value]);
        }
        text + "\n}\n"
    }
}

/// Refuses a manifest from a later thumbgen.
pub fn check_version(version: u32) -> Result<(), Diagnostic> {
    if version > VERSION {
        let message = format!("this manifest has version {version}, and this thumbgen knows only {VERSION}");
        return Err(Diagnostic::error(message).with_hint("update thumbgen"));
    }
    Ok(())
}

/// How much of a file [`has_signature`] looks at.
pub const SIGNATURE_BYTES: usize = 1024;

/// Whether a file starts as a manifest of thumbgen's does, which tells it from the many others of that name.
pub fn has_signature(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SIGNATURE_BYTES)]);
    ["\"version\"", "\"engine\"", "\"blankColor\""].iter().all(|key| start.contains(key))
}
