//! `thumbgen.toml`: what to pack, how it looks and where it goes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;

#[cfg(feature = "import")]
use super::import::ImportTable;
use super::{ThemeOverrides, parse, read};
use crate::base::{Color, Diagnostic, Result, id};
use crate::engine::manifest::PictureKind;
use crate::engine::{Engine, Helper};
use crate::format::{Declaration, InputFormat};
use crate::puzzle::{Difficulty, Shape};
use crate::render::draw::Crosses;
use crate::render::encode::PngMode;
use crate::render::picture::board::BoardOptions;
use crate::render::picture::kit::KitOptions;
use crate::render::picture::overlay::OverlayOptions;
use crate::render::picture::preview::PreviewOptions;

pub const FILE_NAME: &str = "thumbgen.toml";

/// A build that cannot import still packs a project that has recipes.
#[cfg(not(feature = "import"))]
type ImportTable = serde_json::Value;

/// Declares [`Config`], in which every key is optional, together with the way that one table overrides another.
macro_rules! config {
    ($($(#[$doc:meta])* $key:ident: $value:ty,)*) => {
        /// The keys of thumbgen.toml. Paths are relative to that file. A target has the same keys, and inherits those
        /// that it leaves out.
        #[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case", deny_unknown_fields)]
        #[schemars(title = "thumbgen.toml")]
        pub struct Config {
            $($(#[$doc])* pub $key: Option<$value>,)*
            /// The folders to pack
            #[serde(default)]
            pub target: Vec<Config>,
        }

        impl Config {
            /// These settings, with `inherited` for the keys that they leave out.
            pub fn or(self, inherited: &Self) -> Self {
                Self { $($key: self.$key.or_else(|| inherited.$key.clone()),)* target: Vec::new() }
            }
        }
    };
}

config! {
    /// Puzzle files, folders and wildcards, such as "puzzles/**/*.non"
    inputs: Vec<PathBuf>,
    /// Files, folders and wildcards that a search of the inputs passes over
    exclude: Vec<PathBuf>,
    /// The format of the inputs [default: told by their content]
    from: InputFormat,
    /// The colour that means an empty cell in pixel art
    empty_color: Color,
    /// Pixels a cell in pixel art that was exported enlarged
    art_scale: u32,
    /// How some files are read, where their content cannot tell
    read: Vec<Declaration>,
    /// The recipes by which `thumbgen import` makes levels of art
    import: Vec<ImportTable>,
    /// What the name of a mask ends with [default: _PZL]
    mask_suffix: String,
    /// What the name of a reveal ends with [default: _SLV]
    reveal_suffix: String,
    /// Ids that files keep after a move: "new/path.non" = "old/id"
    ids: BTreeMap<PathBuf, String>,
    /// A file with the game's chapters, and the order, titles and own fields of its levels
    catalog: PathBuf,
    /// The file that keeps the ids of the levels [default: thumbgen.lock]
    lock: PathBuf,
    /// The hardest grade that a level may have, unless the catalogue exempts it
    max_difficulty: Difficulty,
    /// Whether a puzzle with more than one solution is an error, or is accepted [default: a warning]
    strict: bool,
    /// The most steps that checking one puzzle may take
    budget: u64,
    /// classic, dark, paper, mask, soft, soft-dark, pixel, or a theme file
    theme: PathBuf,
    /// Several themes in place of `theme`, among which the running game chooses
    themes: Vec<PathBuf>,
    /// Single colours of the theme
    colors: ThemeOverrides,
    /// Single keys of the theme, such as its font or its gap
    style: ThemeOverrides,
    /// Whether crossed cells show
    crosses: Crosses,
    /// The kinds of picture [default: all but board, progress and kit, which their own keys turn on]
    pictures: Vec<PictureKind>,
    /// How previews are enlarged [default: a canvas of 128x128]
    preview: PreviewOptions,
    /// Whether the manifest has the pieces from which a helper draws previews [default: if it has a helper]
    pieces: bool,
    /// Shapes of board that no packed level has, for levels that the running game adds
    shapes: Vec<Shape>,
    /// How overlays are drawn
    overlay: OverlayOptions,
    /// How boards are drawn
    board: BoardOptions,
    /// The size and the densities of the kit
    kit: KitOptions,
    /// What boards show [default: start]
    board_state: BoardState,
    /// A save file, whose boards become the progress pictures
    saves: PathBuf,
    /// How progress pictures are enlarged [default: one pixel for each cell]
    progress: PreviewOptions,
    /// The engine to pack for [default: generic]
    engine: Engine,
    /// How much code the pack holds for the running game [default: all]
    helper: Helper,
    /// On the web, a folder among your sources for the helper [default: in the pack]
    helper_folder: PathBuf,
    /// The folder to write [default: thumbs]
    output: PathBuf,
    /// Whether thumbnails go on atlas pages [default: only for the web]
    atlas: bool,
    /// The longest side of an atlas page [default: 2048]
    page_size: u32,
    /// Whether each chapter has a manifest and atlas pages of its own
    split: bool,
    /// Whether the manifest leaves out what is empty, and says once what most levels share
    lean: bool,
    /// The forms of PNG that may be written [default: 8bit for Unity and Unreal, else color]
    png: PngMode,
    /// The seed of new GUIDs and UIDs, and the name of generated code [default: the folder's name]
    namespace: String,
    /// An HTML page on which to review the levels
    gallery: PathBuf,
}

/// The moment in a game that a pack's boards show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BoardState {
    /// Ready to play
    #[default]
    Start,
    /// As in the save file
    Progress,
    /// Solved
    Solution,
}

impl Config {
    pub fn parse(text: &str) -> Result<Self> {
        let config: Self = parse::toml(text)?;
        if config.target.iter().any(|target| !target.target.is_empty()) {
            return Err(Diagnostic::error("a target cannot have targets of its own"));
        } else if config.target.iter().any(|target| target.import.is_some()) {
            return Err(Diagnostic::error("[[import]] tables belong at the top of the file, not in a target"));
        }
        for table in [&config].into_iter().chain(&config.target) {
            if table.themes.as_ref().is_some_and(|themes| themes.is_empty() || table.theme.is_some()) {
                return Err(Diagnostic::error("give either one `theme`, or `themes` with one or more"));
            }
        }
        let tables = [&config].into_iter().chain(&config.target).flat_map(|table| table.read.iter().flatten());
        read::check_tables(tables, text)?;
        Ok(config)
    }

    /// Each target with what it inherits. A file without any is its own target.
    pub fn targets(&self) -> Vec<Self> {
        if self.target.is_empty() {
            return vec![self.clone()];
        }
        let mut targets: Vec<_> = self.target.iter().map(|own| own.clone().or(self)).collect();
        let levels = |it: &Self| (it.inputs.clone(), it.exclude.clone(), it.ids.clone());
        let sharing: Vec<_> = targets.iter().filter(|it| it.lock == self.lock).map(levels).collect();
        for (index, (target, own)) in targets.iter_mut().zip(&self.target).enumerate() {
            // `theme` and `themes` are two ways to say one thing.
            if own.theme.is_some() {
                target.themes = None;
            }
            // One page serves all, unless a target asks for its own.
            if index > 0 {
                target.gallery.clone_from(&own.gallery);
            }
            // Targets with different levels would take each other's out of a lock that they shared.
            let differs = |others: &_| *others != levels(target);
            if own.lock.is_none() && differs(&levels(self)) && sharing.iter().any(differs) {
                let output = target.output.clone().unwrap_or_default();
                target.lock = Some(format!("thumbgen.{}.lock", id::asset_name(&output.to_string_lossy())).into());
            }
        }
        targets
    }

    /// Only the keys that decide which levels there are, and what their ids are.
    pub fn naming_keys(self) -> Self {
        let Self { inputs, exclude, from, empty_color, art_scale, read, mask_suffix, reveal_suffix, ids, lock, .. } =
            self;
        Self {
            inputs,
            exclude,
            from,
            empty_color,
            art_scale,
            read,
            mask_suffix,
            reveal_suffix,
            ids,
            lock,
            ..Self::default()
        }
    }

    /// The JSON Schema of the file, for editors.
    pub fn schema() -> String {
        schema_of::<Self>("The settings of `thumbgen pack`")
    }
}

pub fn schema_of<T: JsonSchema>(description: &str) -> String {
    // Editors would offer `null` as the value to type, and TOML has none.
    let drop_null_default = |schema: &mut Schema| {
        if schema.get("default").is_some_and(serde_json::Value::is_null) {
            schema.remove("default");
        }
    };
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(drop_null_default));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("description".into(), description.into());
    format!("{:#}\n", schema.to_value())
}

/// A path from the file, which means the same on every system whichever slash it has.
pub fn portable(path: &Path) -> PathBuf {
    path.to_string_lossy().replace('\\', "/").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_inherits_what_it_leaves_out() {
        let text = "theme = 'dark'\natlas = true\n[[target]]\nengine = 'godot'\n[[target]]\ntheme = 'paper'";
        let targets = Config::parse(text).unwrap().targets();
        let seen: Vec<_> = targets.iter().map(|it| (it.engine, it.theme.as_deref().unwrap(), it.atlas)).collect();
        assert_eq!(
            seen,
            [(Some(Engine::Godot), Path::new("dark"), Some(true)), (None, Path::new("paper"), Some(true))]
        );
    }

    #[test]
    fn a_slip_at_any_depth_gets_the_right_name() {
        for (text, expected) in [
            ("input = ['a']", "1:1: error: unknown key `input`; did you mean `inputs`?"),
            ("[[targets]]", "1:3: error: unknown key `targets`; did you mean `target`?"),
            ("[[target]]\npage_size = 1", "2:1: error: unknown key `page_size`; did you mean `page-size`?"),
            ("[preview]\nscael = 1", "2:1: error: unknown key `scael`; did you mean `scale`?"),
            ("engine = 'Godot'", "1:10: error: unknown value `Godot`; did you mean `godot`?"),
        ] {
            assert_eq!(Config::parse(text).unwrap_err().to_string(), expected);
        }
    }
}
