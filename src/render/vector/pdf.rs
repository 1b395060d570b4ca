//! Scenes on the pages of a PDF file. It has no date and no random id, so the same scenes give the same bytes.

use std::collections::{BTreeSet, HashMap};

use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, TextStr};
use tiny_skia::{Path, PathSegment, Point};

use super::drawing::{self, Step, rounded};
use super::pdf_text::HiddenText;
use crate::base::Color;
use crate::base::zlib;
use crate::render::draw::{Figure, Font, Rect, Scene, Tile};
use crate::render::encode;

/// One page, on which a point is one pixel of the scene.
pub fn pdf(scene: Scene) -> Vec<u8> {
    let (mut document, (width, height)) = (PdfDocument::new(), scene.bounds.size());
    document.add_page((width as f32, height as f32), &[Placed { scene, left: 0.0, top: 0.0, scale: 1.0 }]);
    document.finish(None, "")
}

/// A scene at a place on a page, in points from the top left.
pub struct Placed {
    pub scene: Scene,
    pub left: f32,
    pub top: f32,
    /// Points a pixel.
    pub scale: f32,
}

/// All its scenes have one font. A figure or an image is stored once, however many pages show it.
pub struct PdfDocument {
    file: Pdf,
    next: Ref,
    page_tree: Ref,
    resources: Ref,
    figures: HashMap<Figure, Ref>,
    images: HashMap<(u128, Color, (i32, i32)), Ref>,
    alphas: BTreeSet<u8>,
    text: HiddenText,
    pages: Vec<Ref>,
    /// Each with its page.
    bookmarks: Vec<(String, Ref)>,
}

impl PdfDocument {
    pub fn new() -> Self {
        let mut next = Ref::new(1);
        let (page_tree, resources) = (next.bump(), next.bump());
        let (figures, images, alphas, text, pages, bookmarks) = Default::default();
        Self { file: Pdf::new(), next, page_tree, resources, figures, images, alphas, text, pages, bookmarks }
    }

    pub fn add_page(&mut self, (width, height): (f32, f32), scenes: &[Placed]) {
        let mut content = Content::new();
        for Placed { scene, left, top, scale } in scenes {
            content.save_state().transform([*scale, 0.0, 0.0, -scale, rounded(*left), rounded(height - top)]);
            let (width, height) = scene.bounds.size();
            content.rect(0.0, 0.0, width as f32, height as f32).clip_nonzero().end_path();
            for step in drawing::steps(scene) {
                self.step(&mut content, &step, scene);
            }
            content.restore_state();
        }
        let (page, stream) = (self.next.bump(), self.next.bump());
        self.file.stream(stream, &zlib::compress(&content.finish(), zlib::USUAL_LEVEL)).filter(Filter::FlateDecode);
        let mut writer = self.file.page(page);
        writer.parent(self.page_tree).media_box(pdf_writer::Rect::new(0.0, 0.0, width, height)).contents(stream);
        writer.pair(Name(b"Resources"), self.resources);
        self.pages.push(page);
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// For the last page so far.
    pub fn bookmark(&mut self, title: &str) {
        self.bookmarks.extend(self.pages.last().map(|&page| (title.to_owned(), page)));
    }

    /// The `language` is empty if it is unknown.
    pub fn finish(mut self, title: Option<&str>, language: &str) -> Vec<u8> {
        let fonts = self.text.write_fonts(&mut self.file, &mut self.next);
        let mut objects: Vec<_> = self.figures.values().chain(self.images.values()).copied().collect();
        objects.sort();
        let mut resources = self.file.indirect(self.resources).start::<pdf_writer::writers::Resources>();
        let mut listed = resources.x_objects();
        for object in objects {
            listed.pair(Name(object_name(object).as_bytes()), object);
        }
        listed.finish();
        resources.fonts().pairs(fonts.iter().map(|(name, font)| (Name(name.as_bytes()), *font)));
        let mut states = resources.ext_g_states();
        for &alpha in &self.alphas {
            let opacity = rounded(f32::from(alpha) / 255.0);
            states.insert(Name(alpha_name(alpha).as_bytes())).dict().pair(Name(b"ca"), opacity);
        }
        states.finish();
        resources.finish();

        self.file.pages(self.page_tree).kids(self.pages.iter().copied()).count(self.pages.len() as i32);
        let outline = self.write_bookmarks();
        let mut catalog = self.file.catalog(self.next.bump());
        catalog.pages(self.page_tree).pairs(outline.map(|outline| (Name(b"Outlines"), outline)));
        catalog.pairs((!language.is_empty()).then_some((Name(b"Lang"), TextStr(language))));
        catalog.finish();
        let mut info = self.file.document_info(self.next.bump());
        info.producer(TextStr(encode::BLANK_SEAL)).pairs(title.map(|title| (Name(b"Title"), TextStr(title))));
        info.finish();
        encode::seal(self.file.finish())
    }

    fn write_bookmarks(&mut self) -> Option<Ref> {
        let items = Vec::from_iter(self.bookmarks.iter().map(|_| self.next.bump()));
        let (&first, &last, outline) = (items.first()?, items.last()?, self.next.bump());
        self.file.outline(outline).first(first).last(last).count(items.len() as i32);
        for (index, (title, page)) in self.bookmarks.iter().enumerate() {
            let mut item = self.file.outline_item(items[index]);
            item.title(TextStr(title)).parent(outline).dest().page(*page).fit();
            item.pairs(items[..index].last().map(|&before| (Name(b"Prev"), before)));
            item.pairs(items.get(index + 1).map(|&after| (Name(b"Next"), after)));
        }
        Some(outline)
    }

    fn step(&mut self, content: &mut Content, step: &Step, scene: &Scene) {
        let corner = |area: Rect| [1.0, 0.0, 0.0, 1.0, area.left as f32, area.top as f32];
        match *step {
            Step::Rects(ref rects, color) => {
                self.set_paint(content.save_state(), color);
                add_rects(content, rects);
                content.fill_nonzero().restore_state();
            }
            Step::Figure { area, figure, color } => {
                let name = object_name(self.figure(figure, &scene.font));
                self.set_paint(content.save_state(), color);
                content.transform(corner(area)).x_object(Name(name.as_bytes())).restore_state();
            }
            Step::Image { area, tile, tint } => {
                let name = object_name(self.image(tile, area, tint));
                let onto_area = [area.width(), 0, 0, -area.height(), area.left, area.bottom].map(|it| it as f32);
                content.save_state().transform(onto_area).x_object(Name(name.as_bytes())).restore_state();
            }
            Step::Text { area, text, color } => {
                self.set_paint(content.save_state(), color);
                content.transform(corner(area));
                if let Some(outline) = &text.outline {
                    fill_path(content, outline);
                }
                self.text.show(content, text);
                content.restore_state();
            }
            Step::BeginHoles(ref holes) => {
                let (width, height) = scene.bounds.size();
                add_rects(content.save_state().rect(0.0, 0.0, width as f32, height as f32), holes);
                content.clip_even_odd().end_path();
            }
            Step::EndHoles => {
                content.restore_state();
            }
        }
    }

    fn set_paint(&mut self, content: &mut Content, color: Color) {
        // Viewers cut off where they should round, so a value must not fall short of its step.
        let [red, green, blue, _] = color.to_rgba().map(|channel| (f32::from(channel) / 0.0255).ceil() / 10_000.0);
        if red == green && green == blue {
            // A press prints this in black ink alone, where it would mix four inks for RGB.
            content.set_fill_gray(red.min(1.0));
        } else {
            content.set_fill_rgb(red.min(1.0), green.min(1.0), blue.min(1.0));
        }
        if color.alpha() < u8::MAX {
            self.alphas.insert(color.alpha());
            content.set_parameters(Name(alpha_name(color.alpha()).as_bytes()));
        }
    }

    fn figure(&mut self, figure: Figure, font: &Font) -> Ref {
        *self.figures.entry(figure).or_insert_with(|| {
            let (id, mut content, (width, height)) = (self.next.bump(), Content::new(), figure.size());
            fill_path(&mut content, &figure.outline(font));
            // The box clips, so it leaves room for a soft edge.
            let bounds = pdf_writer::Rect::new(-1.0, -1.0, width as f32 + 1.0, height as f32 + 1.0);
            self.file
                .form_xobject(id, &zlib::compress(&content.finish(), zlib::USUAL_LEVEL))
                .bbox(bounds)
                .filter(Filter::FlateDecode);
            id
        })
    }

    fn image(&mut self, tile: &Tile, area: Rect, tint: Color) -> Ref {
        *self.images.entry((tile.digest, tint, area.size())).or_insert_with(|| {
            let pixels = drawing::image_pixels(tile, area, tint);
            let (colors, mask) = (self.next.bump(), self.next.bump());
            for (id, channels) in [(colors, 0..3), (mask, 3..4)] {
                let mut samples = Vec::new();
                for color in pixels.values() {
                    samples.extend_from_slice(&color.to_rgba()[channels.clone()]);
                }
                let samples = zlib::compress(&samples, zlib::USUAL_LEVEL);
                let mut image = self.file.image_xobject(id, &samples);
                image.width(pixels.width() as i32).height(pixels.height() as i32).bits_per_component(8);
                if id == colors {
                    image.s_mask(mask).color_space().device_rgb();
                } else {
                    image.color_space().device_gray();
                }
                image.filter(Filter::FlateDecode);
            }
            colors
        })
    }
}

fn object_name(object: Ref) -> String {
    format!("X{}", object.get())
}

fn alpha_name(alpha: u8) -> String {
    format!("A{alpha}")
}

fn add_rects(content: &mut Content, rects: &[[f32; 4]]) {
    for rect in rects {
        let [x, y, width, height] = rect.map(rounded);
        content.rect(x, y, width, height);
    }
}

fn fill_path(content: &mut Content, path: &Path) {
    let curve = |content: &mut Content, points: [Point; 3]| {
        let [[x1, y1], [x2, y2], [x, y]] = points.map(|point| [rounded(point.x), rounded(point.y)]);
        content.cubic_to(x1, y1, x2, y2, x, y);
    };
    let mut pen = Point::zero();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                content.move_to(rounded(to.x), rounded(to.y));
                pen = to;
            }
            PathSegment::LineTo(to) => {
                content.line_to(rounded(to.x), rounded(to.y));
                pen = to;
            }
            PathSegment::QuadTo(handle, to) => {
                // PDF has only cubics. Each of their handles lies two thirds of the way to the quadratic's.
                let towards =
                    |end: Point| Point::from_xy((end.x + 2.0 * handle.x) / 3.0, (end.y + 2.0 * handle.y) / 3.0);
                curve(content, [towards(pen), towards(to), to]);
                pen = to;
            }
            PathSegment::CubicTo(first, second, to) => {
                curve(content, [first, second, to]);
                pen = to;
            }
            PathSegment::Close => {
                content.close_path();
            }
        }
    }
    content.fill_nonzero();
}
