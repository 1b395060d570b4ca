//! The `.meta` of each asset: a GUID that stays, the settings that keep a PNG's pixels exact, and the merge into what
//! the editor has written.

use super::sprites;
use super::yaml::Node;
use crate::base::limits::MAX_PIXELS;
use crate::base::{Diagnostic, Result};
use crate::engine::manifest::{Filter, ImageRecord, Manifest, TextureRecord};
use crate::engine::{File, stable_id};

/// The importers that have no setting of ours.
#[derive(Clone, Copy)]
pub enum Importer {
    Folder,
    Text,
    Script,
    Assembly,
}

/// The `.meta` of the file or folder at `path`.
pub fn file<'a>(manifest: &'a Manifest, path: &str, importer: Importer) -> File<'a> {
    let (head, fields) = match importer {
        Importer::Folder => ("folderAsset: yes\nDefaultImporter", ""),
        Importer::Text => ("TextScriptImporter", ""),
        Importer::Assembly => ("AssemblyDefinitionImporter", ""),
        Importer::Script => (
            "MonoImporter",
            "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n",
        ),
    };
    let body =
        format!("{head}:\n  externalObjects: {{}}\n{fields}  userData:\n  assetBundleName:\n  assetBundleVariant:\n");
    let guid = stable_id(manifest, path);
    File::sidecar(format!("{path}.meta"), move |old| merge(guid, &body, old, |_| Ok(())))
}

pub fn guid_in(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.strip_prefix("guid: ")).map(str::trim)
}

/// Applies `edit` to the `old` file, or to a new one made of `guid` and `body`. If that changes nothing, the old text
/// comes back to the byte.
pub fn merge(guid: u128, body: &str, old: Option<&str>, edit: impl FnOnce(&mut Node) -> Result<()>) -> Result<String> {
    let new = || format!("fileFormatVersion: 2\nguid: {guid:032x}\n{body}");
    let text = old.filter(|old| !old.trim().is_empty()).map_or_else(new, str::to_owned);
    let before = Node::parse(&text).map_err(|error| error.with_hint(HINT))?;
    if before.get("guid").is_none_or(|guid| guid.value().is_empty()) {
        return Err(Diagnostic::error("this .meta file has no `guid`").with_hint(HINT));
    }
    let mut after = before.clone();
    edit(&mut after)?;
    Ok(if after == before { text } else { after.to_text(if text.contains("\r\n") { "\r\n" } else { "\n" }) })
}

const HINT: &str = "mend it or restore it from version control; if you delete it, scenes may lose the asset";

/// Every field of one `serializedVersion`: Unity is reported to take a stripped file for a cube map.
pub const TEXTURE_IMPORTER: &str = include_str!("TextureImporter.yaml");
const DEFAULT_PLATFORM: &str = "DefaultTexturePlatform";

pub fn merge_texture(
    manifest: &Manifest,
    texture: &TextureRecord,
    images: &[&ImageRecord],
    old: Option<&str>,
) -> Result<String> {
    merge(stable_id(manifest, &texture.file), TEXTURE_IMPORTER, old, |root| {
        let importer = importer(root)?;
        keep_pixels(importer, texture);
        importer.set("spriteMode", if texture.atlas { 2 } else { 1 });
        if let Some(border) = images.first().and_then(|image| image.slice_border()) {
            importer.set("spriteBorder", format!("{{x: {border}, y: {border}, z: {border}, w: {border}}}"));
        }
        if texture.atlas {
            sprites::set(importer, manifest, texture, images);
        }
        Ok(())
    })
}

fn importer(root: &mut Node) -> Result<&mut Node> {
    match root.children.iter().map(Node::key).find(|key| key.ends_with("Importer")) {
        Some("TextureImporter") => {}
        Some(other) => {
            return Err(Diagnostic::error(format!("the picture is imported by `{other}`, not as a texture"))
                .with_hint("choose the default importer in Unity's Inspector"));
        }
        // Unity writes the GUID first, and the rest after the import.
        None => root.add_lines(TEXTURE_IMPORTER),
    }
    Ok(root.member("TextureImporter"))
}

/// Sets the keys that thumbgen owns. Pixels per unit, pivots and a platform's own format are the user's.
fn keep_pixels(importer: &mut Node, texture: &TextureRecord) {
    const SPRITE: u8 = 8;
    const CLAMP: u8 = 1;
    for (key, value) in [
        ("textureType", SPRITE),
        ("textureShape", 1),
        ("nPOTScale", 0),
        ("spriteMeshType", 0),
        ("alphaUsage", 1),
        ("alphaIsTransparency", 1),
    ] {
        importer.set(key, value);
    }
    importer.member("mipmaps").set("enableMipMap", 0);
    importer.member("mipmaps").set("sRGBTexture", 1);

    let sampling = importer.member("textureSettings");
    sampling.set("filterMode", u8::from(texture.filter == Filter::Linear));
    for axis in ["wrapU", "wrapV", "wrapW"] {
        sampling.set(axis, CLAMP);
    }

    allow_full_size(importer, texture);
    let platforms = importer.member("platformSettings");
    let is_default = |platform: &Node| platform.get("buildTarget").is_some_and(|name| name.value() == DEFAULT_PLATFORM);
    if !platforms.children.iter().any(is_default) {
        platforms.add_lines(&format!("- serializedVersion: 3\n  buildTarget: {DEFAULT_PLATFORM}"));
    }
    for platform in platforms.children.iter_mut().filter(|platform| platform.get("buildTarget").is_some()) {
        allow_full_size(platform, texture);
        if is_default(platform) {
            platform.set("textureFormat", -1);
            platform.set("textureCompression", 0);
        }
    }
}

fn allow_full_size(settings: &mut Node, texture: &TextureRecord) {
    const UNITYS_DEFAULT: u32 = 2048;
    let side = texture.width.max(texture.height).min(MAX_PIXELS);
    let allowed: Option<u32> = settings.member("maxTextureSize").value().parse().ok();
    if allowed.is_none_or(|allowed| allowed < side) {
        settings.set("maxTextureSize", side.next_power_of_two().max(UNITYS_DEFAULT));
    }
}
