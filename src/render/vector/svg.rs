//! A scene as an SVG file that needs no font, no script and no other file.

use std::collections::HashMap;
use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use tiny_skia::{Path, PathSegment, Point};

use super::drawing::{self, Step, rounded};
use crate::base::Color;
use crate::render::bitmap::Bitmap;
use crate::render::draw::{Figure, Rect, Scene};
use crate::render::encode::{self, PngMode};

/// One unit is one pixel of the scene.
pub fn svg(scene: &Scene) -> Vec<u8> {
    let mut writer = SvgWriter::default();
    for step in drawing::steps(scene) {
        writer.step(&step, scene).expect("a string grows");
    }
    let (SvgWriter { title, definitions, body, .. }, (width, height)) = (writer, scene.bounds.size());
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
    body: String,
    /// The number of each definition, in its id.
    figures: HashMap<Figure, usize>,
    images: HashMap<(u128, Color, (i32, i32)), usize>,
    defined: usize,
}

impl SvgWriter {
    fn step(&mut self, step: &Step, scene: &Scene) -> fmt::Result {
        match *step {
            Step::Rects(ref rects, color) => writeln!(self.body, r#"<path{} d="{}"/>"#, Paint(color), RectData(rects)),
            Step::Figure { area, figure, color } => {
                let id = match self.figures.get(&figure) {
                    Some(&id) => id,
                    None => self.define("path", format_args!(r#"d="{}"/>"#, PathData(&figure.outline(&scene.font))))?,
                };
                self.figures.insert(figure, id);
                self.reuse(id, area, Paint(color))
            }
            Step::Image { area, tile, tint } => {
                let (key, (width, height)) = ((tile.digest(), tint, area.size()), area.size());
                let id = match self.images.get(&key) {
                    Some(&id) => id,
                    None => {
                        let png =
                            encode::png(&Bitmap::from_pixels(drawing::image_pixels(tile, area, tint)), PngMode::Color);
                        let size = format!(r#"width="{width}" height="{height}" preserveAspectRatio="none""#);
                        let data = BASE64_STANDARD.encode(png);
                        self.define("image", format_args!(r#"{size} xlink:href="data:image/png;base64,{data}"/>"#))?
                    }
                };
                self.images.insert(key, id);
                self.reuse(id, area, "")
            }
            Step::Text { area: Rect { left, top, .. }, text, color } => {
                // The letters are outlines, so this is what a screen reader or a search finds.
                self.title = format!("<title>{}</title>\n", html_escape::encode_text(&text.words));
                let Some(outline) = &text.outline else { return Ok(()) };
                let (paint, data) = (Paint(color), PathData(outline));
                writeln!(self.body, r#"<path{paint} transform="translate({left} {top})" d="{data}"/>"#)
            }
            Step::BeginHoles(ref holes) => {
                let (width, height) = scene.bounds.size();
                let path = format!(r#"<path clip-rule="evenodd" d="M0 0h{width}v{height}H0z{}"/>"#, RectData(holes));
                let id = self.define("clipPath", format_args!(">{path}</clipPath>"))?;
                writeln!(self.body, r#"<g clip-path="url(#{ID_PREFIX}{id})">"#)
            }
            Step::EndHoles => writeln!(self.body, "</g>"),
        }
    }

    /// `rest` is what follows the element's id.
    fn define(&mut self, element: &str, rest: fmt::Arguments) -> Result<usize, fmt::Error> {
        self.defined += 1;
        writeln!(self.definitions, r#"<{element} id="{ID_PREFIX}{}" {rest}"#, self.defined)?;
        Ok(self.defined)
    }

    fn reuse(&mut self, id: usize, Rect { left, top, .. }: Rect, paint: impl fmt::Display) -> fmt::Result {
        writeln!(self.body, r##"<use xlink:href="#{ID_PREFIX}{id}" x="{left}" y="{top}"{paint}/>"##)
    }
}

/// The attributes of a fill. Drawing programs do not all read a colour with alpha.
struct Paint(Color);

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#" fill="{}""#, self.0.with_alpha(u8::MAX))?;
        match self.0.alpha() {
            u8::MAX => Ok(()),
            alpha => write!(f, r#" fill-opacity="{}""#, rounded(f32::from(alpha) / 255.0)),
        }
    }
}

struct RectData<'a>(&'a [[f32; 4]]);

impl fmt::Display for RectData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rect in self.0 {
            let [x, y, width, height] = rect.map(rounded);
            write!(f, "M{x} {y}h{width}v{height}H{x}z")?;
        }
        Ok(())
    }
}

struct PathData<'a>(&'a Path);

impl fmt::Display for PathData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut command = |letter: char, points: &[Point]| {
            f.write_char(letter)?;
            for (index, point) in points.iter().enumerate() {
                write!(f, "{}{} {}", if index > 0 { " " } else { "" }, rounded(point.x), rounded(point.y))?;
            }
            Ok(())
        };
        for segment in self.0.segments() {
            match segment {
                PathSegment::MoveTo(to) => command('M', &[to]),
                PathSegment::LineTo(to) => command('L', &[to]),
                PathSegment::QuadTo(handle, to) => command('Q', &[handle, to]),
                PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
                PathSegment::Close => command('z', &[]),
            }?;
        }
        Ok(())
    }
}
