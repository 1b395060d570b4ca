//! What an engine's module supplies: its row in the table of engines, and the text files of a pack with their names.

use std::borrow::Cow;
use std::collections::HashMap;

use super::hook::Hook;
use super::manifest::{ImageRecord, Manifest, TextureRecord};
use crate::base::{Result, conflict};
use crate::render::encode::PngMode;

/// All that the rest of thumbgen knows of an engine.
pub struct Spec {
    pub name: &'static str,
    /// The forms of PNG that its loaders take.
    pub png: PngMode,
    /// Whether pictures go on atlas pages unless the user says otherwise.
    pub atlas: bool,
    /// Whether a pack holds code that draws levels in the running game.
    pub has_helper: bool,
    /// Whether that code has a ready board to play on.
    pub has_board: bool,
    /// Whether every file in a pack reaches the players, hidden ones too.
    pub is_served_whole: bool,
    /// Whether a new project blends colours in linear light.
    pub blends_linearly: bool,
    /// Whether it reads the kit's bitmap fonts with no plugin.
    pub reads_fonts: bool,
    /// What the name of every PNG file starts with.
    pub texture_prefix: &'static str,
    /// What its sidecars add to the name of the file that they describe.
    pub sidecar_suffixes: &'static [&'static str],
    /// The files and folders that it, or its editor, adds at the top of a pack. A `*` stands for any start.
    pub top_entries: &'static [&'static str],
    /// Its files, except the PNGs and the manifest. Their paths follow from the manifest alone, which is how the
    /// files of an earlier pack are known, and so it must not panic on an edited one.
    pub files: for<'a> fn(&'a Manifest) -> Vec<File<'a>>,
    /// How a picture that is in no pack stays sharp.
    pub sharpness: Sharpness,
    /// Whether a text is one that `files` generates at this path for some pack. Only the files of one picture
    /// or page need this test, since the paths of all others follow from any manifest.
    pub is_own_text: fn(path: &str, text: &str) -> bool,
    /// The GUID or UID that one of its texts gives to an asset.
    pub id_in: fn(&str) -> Option<&str>,
    /// One sidecar with the settings of both sides of a merge.
    pub combine_sidecars: fn(ours: String, theirs: String) -> String,
    /// If scenes refer to a sprite by its atlas page: the names of the sprites in a page's sidecar.
    pub sprites_in_sidecar: Option<fn(&str) -> Vec<String>>,
    pub hook: Hook,
}

pub enum Sharpness {
    Unknown,
    Sidecars {
        /// The files that go beside a picture. The manifest has only the namespace of their ids.
        files: for<'a> fn(&'a Manifest, &'a TextureRecord) -> Vec<File<'a>>,
        /// What the top folder of a project holds.
        project_mark: &'static str,
    },
    /// What the user has to do.
    ByHand(&'static str),
}

impl Spec {
    /// The file or folder that a sidecar describes, or `None` if the path is no sidecar's.
    pub fn sidecar_subject<'a>(&self, path: &'a str) -> Option<&'a str> {
        self.sidecar_suffixes.iter().find_map(|suffix| path.strip_suffix(suffix))
    }

    /// A sidecar's text with any merge conflicts resolved.
    pub fn without_conflicts<'a>(&self, sidecar: &'a str) -> Cow<'a, str> {
        match conflict::sides(sidecar) {
            Some([ours, theirs]) => Cow::Owned((self.combine_sidecars)(ours, theirs)),
            None => Cow::Borrowed(sidecar),
        }
    }
}

/// A text file of a pack. Its content is made on demand, since ten thousand sidecars would not fit in memory at once.
pub struct File<'a> {
    /// Relative to the pack, with `/`.
    pub path: String,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    /// The file is thumbgen's alone. Of what is there now, it keeps at most the id.
    Generated(Box<Make<'a>>),
    /// The file is the editor's too. Given what is there now, this sets thumbgen's keys and keeps the others, and
    /// returns the same text when none of them changes.
    Sidecar(Box<Merge<'a>>),
}

type Make<'a> = dyn Fn(Option<&str>) -> String + Send + Sync + 'a;
type Merge<'a> = dyn Fn(Option<&str>) -> Result<String> + Send + Sync + 'a;

impl Content<'_> {
    /// The file's text, given what is there now.
    pub fn text(&self, old: Option<&str>) -> Result<String> {
        match self {
            Self::Generated(make) => Ok(make(old)),
            Self::Sidecar(merge) => merge(old),
        }
    }
}

impl<'a> File<'a> {
    pub fn generated(path: impl Into<String>, make: impl Fn() -> String + Send + Sync + 'a) -> Self {
        Self::with_id(path, move |_| make())
    }

    pub(super) fn with_id(path: impl Into<String>, make: impl Fn(Option<&str>) -> String + Send + Sync + 'a) -> Self {
        Self { path: path.into(), content: Content::Generated(Box::new(make)) }
    }

    pub(super) fn sidecar(
        path: impl Into<String>,
        merge: impl Fn(Option<&str>) -> Result<String> + Send + Sync + 'a,
    ) -> Self {
        Self { path: path.into(), content: Content::Sidecar(Box::new(merge)) }
    }
}

/// Each texture with the images in it, in the manifest's order.
pub(super) fn images_by_texture(manifest: &Manifest) -> Vec<(&TextureRecord, Vec<&ImageRecord>)> {
    let mut images: HashMap<&str, Vec<&ImageRecord>> = HashMap::new();
    for image in &manifest.images {
        images.entry(&image.file).or_default().push(image);
    }
    manifest.textures.iter().map(|texture| (texture, images.remove(&*texture.file).unwrap_or_default())).collect()
}

/// 128 bits that depend only on the pack's namespace and an asset's name: the source of new GUIDs and UIDs.
pub(super) fn stable_id(manifest: &Manifest, name: &str) -> u128 {
    xxhash_rust::xxh3::xxh3_128(format!("{}\0{name}", manifest.namespace).as_bytes())
}

/// The last part of a path within a pack.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The name under which the helpers' sources are kept, so that they compile as they are.
const PLACEHOLDER: &str = "ThumbgenPack";

/// A pack's name in source code. Each pack carries its own helpers, and two in one project must not clash.
///
/// It is an identifier of ASCII letters and digits, such as `ThumbgenBonusLevels` for the namespace `bonus-levels`.
pub fn code_name(manifest: &Manifest) -> String {
    let mut name = String::from("Thumbgen");
    let words = manifest.namespace.split(|character: char| !character.is_ascii_alphanumeric());
    for (first, rest) in words.filter_map(|word| word.split_at_checked(1)) {
        name += &(first.to_ascii_uppercase() + rest);
    }
    if name == "Thumbgen" || !manifest.namespace.is_ascii() {
        name += &format!("{:06X}", stable_id(manifest, "") & 0xff_ffff);
    }
    name
}

pub fn with_code_name(manifest: &Manifest, source: &str) -> String {
    let name = code_name(manifest);
    source.replace(&PLACEHOLDER.to_ascii_uppercase(), &name.to_ascii_uppercase()).replace(PLACEHOLDER, &name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(namespace: &str) -> String {
        code_name(&Manifest { namespace: namespace.into(), ..Manifest::default() })
    }

    #[test]
    fn any_namespace_gives_an_identifier() {
        assert_eq!(named("bonus-levels 2"), "ThumbgenBonusLevels2");
        assert_eq!(named("../\"; evil()"), "ThumbgenEvil");
        assert_ne!(named("토끼"), named("퍼즐"));
        assert!(named("토끼").chars().all(|character| character.is_ascii_alphanumeric()));
    }
}
