//! A scene as an SVG file that needs no font, no script and no other file.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::drawing::{self, Step, rounded};
use crate::base::Color;
use crate::render::bitmap::Bitmap;
use crate::render::draw::{Figure, Rect, Scene, path_data};
use crate::render::encode::{self, PngMode};

/// One unit is one pixel of the scene.
pub fn svg(scene: &Scene) -> Vec<u8> {
    let mut writer = SvgWriter::default();
    let mut body = String::new();
    for step in drawing::steps(scene) {
        body += &writer.element(&step, scene);
    }
    let (SvgWriter { title, definitions, .. }, (width, height)) = (writer, scene.bounds.size());
    // Pages that hold several pictures inline share one set of ids.
    let prefix = format!("t{:06x}", xxhash_rust::xxh3::xxh3_64(definitions.as_bytes()) >> 40);
    let with_ids = |text: &str| text.replace(ID_PREFIX, &prefix);
    let definitions = if definitions.is_empty() { definitions } else { format!("<defs>\n{definitions}</defs>\n") };
    let namespaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
    let root = format!(r#"<svg {namespaces} width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#);
    let (definitions, body, seal) = (with_ids(&definitions), with_ids(&body), encode::BLANK_SEAL);
    encode::seal(format!("{root}\n{title}{definitions}{body}<!-- {seal} -->\n</svg>\n").into_bytes())
}

/// Stands for the start of every id until the file is whole.
const ID_PREFIX: &str = "\0";

#[derive(Default)]
struct SvgWriter {
    title: String,
    definitions: String,
    /// The number of each definition, in its id.
    figures: HashMap<Figure, usize>,
    images: HashMap<(u128, Color, (i32, i32)), usize>,
    defined: usize,
}

impl SvgWriter {
    /// The line of the body that takes this step.
    fn element(&mut self, step: &Step, scene: &Scene) -> String {
        match *step {
            Step::Rects(ref rects, color) => format!("<path{} d=\"{}\"/>\n", paint(color), rect_data(rects)),
            Step::Figure { area, figure, color } => {
                if !self.figures.contains_key(&figure) {
                    let id =
                        self.define("path", &format!(r#"d="{}"/>"#, path_data(&figure.outline(&scene.font), rounded)));
                    self.figures.insert(figure, id);
                }
                reuse(self.figures[&figure], area, &paint(color))
            }
            Step::Image { area, tile, tint } => {
                let (key, (width, height)) = ((tile.digest, tint, area.size()), area.size());
                if !self.images.contains_key(&key) {
                    let bitmap = Bitmap::from_pixels(drawing::image_pixels(tile, area, tint));
                    let size = format!(r#"width="{width}" height="{height}" preserveAspectRatio="none""#);
                    let data = BASE64_STANDARD.encode(encode::png(&bitmap, PngMode::Color));
                    let id = self.define("image", &format!(r#"{size} xlink:href="data:image/png;base64,{data}"/>"#));
                    self.images.insert(key, id);
                }
                reuse(self.images[&key], area, "")
            }
            Step::Text { area: Rect { left, top, .. }, text, color } => {
                // The letters are outlines, so this is what a screen reader or a search finds.
                self.title = format!("<title>{}</title>\n", html_escape::encode_text(&text.words));
                let Some(outline) = &text.outline else { return String::new() };
                format!(
                    "<path{} transform=\"translate({left} {top})\" d=\"{}\"/>\n",
                    paint(color),
                    path_data(outline, rounded)
                )
            }
            Step::BeginHoles(ref holes) => {
                let (width, height) = scene.bounds.size();
                let path = format!(r#"<path clip-rule="evenodd" d="M0 0h{width}v{height}H0z{}"/>"#, rect_data(holes));
                let id = self.define("clipPath", &format!(">{path}</clipPath>"));
                format!("<g clip-path=\"url(#{ID_PREFIX}{id})\">\n")
            }
            Step::EndHoles => "</g>\n".to_owned(),
        }
    }

    /// `rest` is what follows the element's id.
    fn define(&mut self, element: &str, rest: &str) -> usize {
        self.defined += 1;
        self.definitions += &format!("<{element} id=\"{ID_PREFIX}{}\" {rest}\n", self.defined);
        self.defined
    }
}

fn reuse(id: usize, Rect { left, top, .. }: Rect, paint: &str) -> String {
    format!("<use xlink:href=\"#{ID_PREFIX}{id}\" x=\"{left}\" y=\"{top}\"{paint}/>\n")
}

/// The attributes of a fill. Drawing programs do not all read a colour with alpha.
fn paint(color: Color) -> String {
    match color.alpha() {
        u8::MAX => format!(r#" fill="{color}""#),
        alpha => {
            format!(r#" fill="{}" fill-opacity="{}""#, color.with_alpha(u8::MAX), rounded(f32::from(alpha) / 255.0))
        }
    }
}

fn rect_data(rects: &[[f32; 4]]) -> String {
    let rects = rects.iter().map(|rect| rect.map(rounded));
    rects.map(|[x, y, width, height]| format!("M{x} {y}h{width}v{height}H{x}z")).collect()
}
