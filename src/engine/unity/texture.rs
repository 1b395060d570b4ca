//! A PNG's `.meta`: the import settings that keep its pixels exact.

use super::yaml::Node;
use super::{meta, sprites};
use crate::base::limits::MAX_PIXELS;
use crate::base::{Diagnostic, Result};
use crate::engine::manifest::{Filter, ImageRecord, Manifest, TextureRecord};
use crate::engine::stable_id;

/// Every field of one `serializedVersion`: Unity is reported to take a stripped file for a cube map.
pub const IMPORTER: &str = include_str!("TextureImporter.yaml");
const DEFAULT_PLATFORM: &str = "DefaultTexturePlatform";

pub fn merge(
    manifest: &Manifest,
    texture: &TextureRecord,
    images: &[&ImageRecord],
    old: Option<&str>,
) -> Result<String> {
    meta::merge(stable_id(manifest, &texture.file), IMPORTER, old, |root| {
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
        None => root.add_lines(IMPORTER),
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
