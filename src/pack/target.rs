//! One folder to pack, with every setting settled.

use std::path::PathBuf;

use crate::base::Size;
use crate::engine::Engine;
use crate::engine::manifest::PictureKind;
use crate::project::Project;
use crate::project::config::BoardState;
use crate::puzzle::Difficulty;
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
    pub strict: bool,
    pub max_difficulty: Option<Difficulty>,
    pub budget: u64,
    pub style: Style,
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
