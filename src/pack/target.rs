//! One folder to pack, with every setting settled.

use std::path::{Path, PathBuf};

use super::host::Host;
use crate::base::{Density, Size};
use crate::engine::manifest::PictureKind;
use crate::engine::{Engine, Helper};
use crate::project::config::BoardState;
use crate::project::{Extent, Project};
use crate::puzzle::{Difficulty, Shape};
use crate::render::draw::Style;
use crate::render::encode::PngMode;
use crate::render::picture::board::BoardOptions;
use crate::render::picture::kit::KitOptions;
use crate::render::picture::overlay::OverlayOptions;
use crate::render::picture::preview::PreviewOptions;

pub const DEFAULT_PREVIEW: Size = Size { width: 128, height: 128 };
pub const DEFAULT_PAGE_SIDE: u32 = 2048;

pub struct Target {
    pub project: Project,
    /// The only levels to pack, unless it is empty.
    pub ids: Vec<String>,
    pub extent: Extent,
    /// Without a config file, only a lock that `lock` has made is kept.
    pub keeps_lock: bool,
    /// Whether a puzzle with several solutions is an error or is accepted. If unset, it gets a warning.
    pub strict: Option<bool>,
    pub max_difficulty: Option<Difficulty>,
    pub budget: u64,
    /// At least one, each with its name.
    pub themes: Vec<(String, Style)>,
    /// Those that are baked besides the levels' own.
    pub shapes: Vec<Shape>,
    pub kinds: Vec<PictureKind>,
    pub preview: PreviewOptions,
    /// Whether the manifest has what a helper needs to draw previews.
    pub has_pieces: bool,
    pub overlay: OverlayOptions,
    pub board: BoardOptions,
    pub board_state: BoardState,
    pub kit: KitOptions,
    pub saves: Option<PathBuf>,
    pub progress: PreviewOptions,
    pub engine: Engine,
    pub helper: Helper,
    /// Where the helper goes, unless that is the pack.
    pub helper_folder: Option<PathBuf>,
    pub host: Host,
    pub output: PathBuf,
    /// The longest side of a page, if there is an atlas.
    pub page_side: Option<u32>,
    pub is_split: bool,
    pub is_lean: bool,
    pub png: PngMode,
    pub namespace: Option<String>,
    pub gallery: Option<PathBuf>,
    /// Every setting that shapes the pack, but not where its files are.
    pub description: String,
}

/// One of a target's themes at one density.
#[derive(Clone, Copy)]
pub struct PackLook<'a> {
    pub target: &'a Target,
    /// Its index among the target's themes.
    pub theme: usize,
    pub density: Density,
}

impl<'a> PackLook<'a> {
    pub fn theme_name(self) -> &'a str {
        &self.target.themes[self.theme].0
    }

    pub fn style(self) -> &'a Style {
        &self.target.themes[self.theme].1
    }

    pub fn preview(self) -> PreviewOptions {
        self.target.preview.at(self.density)
    }
}

impl Target {
    /// That of the first theme.
    pub fn style(&self) -> &Style {
        &self.themes[0].1
    }

    pub fn styles(&self) -> impl Iterator<Item = &Style> {
        self.themes.iter().map(|(_, style)| style)
    }

    /// Each theme in turn, at each of these densities.
    pub fn looks(&self, densities: &[Density]) -> Vec<PackLook<'_>> {
        let at_each = |theme| {
            Density::each_once(densities).into_iter().map(move |density| PackLook { target: self, theme, density })
        };
        (0..self.themes.len()).flat_map(at_each).collect()
    }

    /// Whether it is only some of its project's levels.
    pub fn is_partial(&self) -> bool {
        !self.ids.is_empty() || matches!(self.extent, Extent::Files(_))
    }

    /// The lock that a pack keeps up to date.
    pub fn lock_path(&self) -> Option<&Path> {
        self.project.lock_path.as_deref().filter(|_| self.keeps_lock && self.extent != Extent::Elsewhere)
    }
}
