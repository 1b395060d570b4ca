//! What each game engine needs beside the pictures. An engine sees a manifest and returns files; it reads no disk.

pub mod atlas;
mod bmfont;
mod generic;
mod godot;
pub mod hook;
pub mod manifest;
mod spec;
mod unity;
mod unreal;
mod web;

use hook::Evidence;
pub use spec::{Content, File, Sharpness};
use spec::{Spec, code_name, file_name, images_by_texture, stable_id, with_code_name};
pub use unreal::UnrealProject;
pub use web::helper_files as web_helper;

/// The engine that a folder is packed for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// PNG files and the manifest, for any engine.
    #[default]
    Generic,
    /// Godot 4: import sidecars and crisp `.tres` textures.
    Godot,
    /// Unity: `.meta` files and sprite sheets.
    Unity,
    /// Unreal 5: an import script, a DataTable and Paper2D sheets.
    Unreal,
    /// Phaser and PixiJS: a JSON atlas.
    Web,
}

/// How much code a pack holds for the running game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Helper {
    /// The engine's helper, and on the web its modules for both Phaser and PixiJS.
    #[default]
    All,
    /// On the web, the helper with its module for Phaser.
    Phaser,
    /// On the web, the helper with its module for PixiJS.
    Pixi,
    /// On the web, the helper alone.
    Plain,
    /// No code: only the pictures and the manifest.
    None,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Generic, Self::Godot, Self::Unity, Self::Unreal, Self::Web];

    /// The name used by `--engine`, config files and manifests.
    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|engine| engine.name().eq_ignore_ascii_case(name))
    }

    /// The engines whose project a folder with these files and folders looks most like.
    pub(crate) fn detect(names: &[String]) -> Vec<Self> {
        let evidence = |engine: &Self| (engine.spec().hook.detect)(names);
        let best = Self::ALL.iter().map(evidence).fold(Evidence::Faint, Ord::max);
        Self::ALL.iter().copied().filter(|engine| evidence(engine) == best).collect()
    }

    pub(crate) fn spec(self) -> &'static Spec {
        match self {
            Self::Generic => &generic::SPEC,
            Self::Godot => &godot::SPEC,
            Self::Unity => &unity::SPEC,
            Self::Unreal => &unreal::SPEC,
            Self::Web => &web::SPEC,
        }
    }
}
