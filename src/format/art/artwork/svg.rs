//! SVG, drawn from nothing but its own text: no other file, address or font is ever opened.

use std::sync::{Arc, Mutex};

use resvg::tiny_skia::{Pixmap, Rect, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind};

use super::raster;
use crate::base::limits::{self, MAX_DEPTH};
use crate::base::{Color, Diagnostic, Grid, Result, lock};
use crate::format::syntax::markup;
use crate::format::{FileFacts, Source};
use crate::puzzle::import::{Medium, Rendering};

pub fn render(text: &str, rendering: Rendering) -> Result<(Grid<Color>, Medium)> {
    let tree = parse(text)?;
    let page = tree.size().to_rect(0.0, 0.0).ok_or_else(|| Diagnostic::error("the SVG has no size"))?;
    let (area, scale) = match rendering {
        Rendering::Content { pixels } => {
            let content = tree.root().abs_layer_bounding_box().and_then(|content| content.to_rect().intersect(&page));
            let area = content.and_then(|content| with_a_rim(content, pixels)?.intersect(&page));
            let area = area.filter(|area| area.width() > 0.0 && area.height() > 0.0).unwrap_or(page);
            (area, pixels as f32 / area.width().max(area.height()))
        }
        Rendering::Page { zoom } => {
            const MOST_PIXELS: f32 = 4096.0;
            (page, (MOST_PIXELS / page.width().max(page.height())).floor().clamp(1.0, zoom as f32))
        }
    };
    let side = |units: f32| match rendering {
        Rendering::Content { .. } => (units * scale).round().max(1.0),
        Rendering::Page { .. } => units.round().max(1.0) * scale,
    };
    let (width, height) = (side(area.width()), side(area.height()));
    limits::check_art_pixels(width as u64, height as u64)?;
    if !is_within_reach(tree.root(), scale) {
        let error = Diagnostic::error("the SVG cannot be drawn: a shape reaches millions of pixels beyond the picture");
        return Err(error.with_hint("look for a damaged number in it"));
    }
    let mut pixmap = Pixmap::new(width as u32, height as u32).expect("the size is within the limits");
    let transform =
        Transform::from_scale(width / area.width(), height / area.height()).pre_translate(-area.x(), -area.y());
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    let colors = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let colors = colors.map(|color| Color::rgba(color.red(), color.green(), color.blue(), color.alpha()));
    Ok((Grid::new(width as usize, colors.collect()), Medium::Vector { zoom: scale as usize }))
}

/// The renderer counts in fixed point, and panics where a shape overflows that. Masks and patterns have shapes too.
fn is_within_reach(group: &usvg::Group, scale: f32) -> bool {
    const MOST_PIXELS: f32 = 4_000_000.0;
    group.children().iter().all(|node| {
        let is_near = |area: Rect| {
            [area.left(), area.top(), area.right(), area.bottom()].iter().all(|side| side.abs() * scale <= MOST_PIXELS)
        };
        let mut is_within = match node {
            usvg::Node::Group(inner) => is_within_reach(inner, scale),
            _ => node.abs_stroke_bounding_box().is_none_or(is_near),
        };
        node.subroots(|root| is_within &= is_within_reach(root, scale));
        is_within
    })
}

/// A little of the page is kept around the content, so that a subject with straight sides is not taken for a backdrop.
fn with_a_rim(content: Rect, pixels: usize) -> Option<Rect> {
    const RIM_PIXELS: f32 = 2.0;
    let rim = RIM_PIXELS * content.width().max(content.height()) / (pixels as f32 - 2.0 * RIM_PIXELS);
    content.outset(rim, rim)
}

fn parse(text: &str) -> Result<usvg::Tree> {
    let source = Source::new(text, FileFacts::with_extension("svg"));
    let text = markup::prepare(&source)?;
    let source = source.with_text(&text);
    let document = markup::parse(&source)?;
    if document.root_element().tag_name().name() != "svg" {
        return Err(Diagnostic::error("this is XML, but no SVG"));
    }
    let blame = |node: roxmltree::Node, error| source.blame(&document.input_text()[node.range()], error);
    for node in document.descendants() {
        if let Some(name) = other_file(node) {
            let error = Diagnostic::error(format!("the SVG names another file, `{name}`, which is never opened"));
            return Err(blame(node, error.with_hint("embed it in the SVG, or export the art as PNG")));
        }
    }
    let is_text = |node: &roxmltree::Node| node.has_tag_name("text") && node.descendants().any(|part| part.is_text());
    if let Some(node) = document.descendants().find(is_text) {
        let error = Diagnostic::error("text is not drawn, since its look depends on the computer's fonts");
        return Err(blame(node, error.with_hint("convert the text to outlines")));
    }

    let fault = Mutex::new(None);
    let embedded = |_: &str, bytes: Arc<Vec<u8>>, _: &usvg::Options, _: &usvg::Resolvers| {
        embedded_image(bytes).map_err(|error| *lock(&fault) = Some(error.about("an image in the SVG"))).ok()
    };
    let image_href = ImageHrefResolver { resolve_data: Box::new(embedded), resolve_string: Box::new(|_, _, _| None) };
    // References to shapes nest too, and count towards this depth.
    let options = usvg::Options { max_depth: 2 * MAX_DEPTH as u32, ..usvg::Options::default() };
    #[allow(clippy::needless_update, reason = "another user of the crate may turn on its fonts")]
    let tree = usvg::Tree::from_xmltree(&document, &options, &usvg::Resolvers { image_href, ..Default::default() });
    match lock(&fault).take() {
        Some(error) => Err(error),
        None => tree.map_err(|error| Diagnostic::error(format!("the SVG cannot be drawn: {error}"))),
    }
}

/// The renderer would leave out an image that it cannot decode, and would not mind one that is huge.
fn embedded_image(bytes: Arc<Vec<u8>>) -> Result<ImageKind> {
    let kind = match image::guess_format(&bytes) {
        Ok(image::ImageFormat::Png) => ImageKind::PNG,
        Ok(image::ImageFormat::Jpeg) => ImageKind::JPEG,
        Ok(image::ImageFormat::Gif) => ImageKind::GIF,
        Ok(image::ImageFormat::WebP) => ImageKind::WEBP,
        _ => return Err(Diagnostic::error("it is not PNG, JPEG, GIF or WebP")),
    };
    raster::read(&bytes).transpose()?;
    Ok(kind(bytes))
}

/// A file or an address that the picture needs. A link to click is not needed, and neither is a font.
fn other_file<'a>(node: roxmltree::Node<'a, '_>) -> Option<&'a str> {
    let is_elsewhere = |name: &&str| !name.is_empty() && !name.starts_with('#') && !name.starts_with("data:");
    let in_style = |style: &'a str| {
        let rules = style.split_inclusive('}').filter(|rule| !rule.contains("@font-face"));
        let names = rules.flat_map(|rule| rule.split("url(").skip(1).chain(rule.split("@import ").skip(1)));
        let names = names.filter_map(|rest| rest.split([')', ';']).next());
        names.map(|name| name.trim().trim_matches(['"', '\''])).find(is_elsewhere)
    };
    if let Some(instruction) = node.pi().filter(|instruction| instruction.target == "xml-stylesheet") {
        return instruction.value?.split_once("href")?.1.split(['"', '\'']).nth(1).filter(is_elsewhere);
    } else if node.has_tag_name("style") {
        return node.children().find_map(|part| in_style(part.text()?));
    }
    node.attributes().find_map(|attribute| match attribute.name() {
        "href" if !node.has_tag_name("a") => Some(attribute.value().trim()).filter(is_elsewhere),
        _ => in_style(attribute.value()),
    })
}
