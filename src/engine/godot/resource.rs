//! The `.tres` textures that a game loads. Godot has no import option for filtering, but a CanvasTexture has one.

use crate::base::conflict;
use crate::engine::manifest::{Filter, ImageRecord, TextureRecord};

/// The way from a resource in a pack to the pack's top. A relative path lets the pack sit anywhere in a project.
pub const PACK: &str = "../";

/// A whole PNG with its filter. Its file is in `folder`.
pub fn filtered(uid: &str, folder: &str, texture: &TextureRecord) -> String {
    head("CanvasTexture", uid, &format!("{folder}{}", texture.file))
        + &format!("diffuse_texture = ExtResource(\"1\")\n{}\n", filter_line(texture.filter))
}

/// A [`filtered`] resource, perhaps as the editor has saved it, with this filter.
pub fn with_filter(text: &str, filter: Filter) -> String {
    [Filter::Nearest, Filter::Linear]
        .into_iter()
        .fold(text.into(), |text, old| text.replace(filter_line(old), filter_line(filter)))
}

fn filter_line(filter: Filter) -> &'static str {
    match filter {
        Filter::Nearest => "texture_filter = 1",
        Filter::Linear => "texture_filter = 2",
    }
}

/// One image of a page's [`filtered`] resource. Nested the other way round, the filter would be lost.
pub fn region(uid: &str, page: &str, ImageRecord { x, y, width, height, .. }: &ImageRecord) -> String {
    head("AtlasTexture", uid, &format!("{PACK}{page}"))
        + &format!("atlas = ExtResource(\"1\")\nregion = Rect2({x}, {y}, {width}, {height})\nfilter_clip = true\n")
}

/// A nine-slice. Its outset lies outside the control that it styles, as a shadow should.
pub fn style_box(uid: &str, image: &ImageRecord, border: u32) -> String {
    let outset = image.kit.as_ref().map_or(0, |kit| kit.outset);
    let mut text = head("StyleBoxTexture", uid, &format!("{PACK}{}/{}.tres", image.kind, image.name));
    text += "texture = ExtResource(\"1\")\n";
    for (margin, pixels) in [("texture", border), ("expand", outset), ("content", border.saturating_sub(outset))] {
        for side in ["left", "top", "right", "bottom"] {
            text += &format!("{margin}_margin_{side} = {pixels}.0\n");
        }
    }
    text
}

fn head(class: &str, uid: &str, source: &str) -> String {
    let source = source.replace('\\', "\\\\").replace('"', "\\\"");
    format!(
        "[gd_resource type=\"{class}\" format=3 uid=\"{uid}\"]\n\n\
         [ext_resource type=\"Texture2D\" path=\"{source}\" id=\"1\"]\n\n\
         [resource]\n"
    )
}

/// Whether a text is one of these resources, or a merge of two, and has nothing else in it. One that the editor has
/// saved never is, since the editor writes no relative path.
pub fn is_own(text: &str) -> bool {
    const LINE_STARTS: &[&str] = &[
        "[gd_resource ",
        "[ext_resource type=\"Texture2D\" path=\"../",
        "[resource]",
        "diffuse_texture = ",
        "texture_filter = ",
        "atlas = ",
        "region = ",
        "filter_clip = ",
        "texture = ",
        "texture_margin_",
        "expand_margin_",
        "content_margin_",
    ];
    let is_own_line = |line: &str| line.is_empty() || LINE_STARTS.iter().any(|start| line.starts_with(start));
    let is_plain = |text: &str| text.contains("path=\"../") && text.lines().all(is_own_line);
    match conflict::sides(text) {
        Some([ours, theirs]) => is_plain(&ours) && is_plain(&theirs),
        None => is_plain(text),
    }
}
