//! The ways in which a PNG can store pixels, which of them hold a given picture exactly, and the chunks around them.

use png::ColorType;

use super::palette::ColorTable;
use crate::base::Color;

/// A colour type and bit depth, with what goes into `PLTE` and `tRNS`.
#[derive(Clone, Copy)]
pub struct Form<'a> {
    pub samples: Samples<'a>,
    /// Bits a sample.
    pub depth: u8,
}

#[derive(Clone, Copy)]
pub enum Samples<'a> {
    Indexed(&'a ColorTable),
    Grey(Alpha),
    Rgb(Alpha),
}

/// How a picture without a palette says what is transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    Opaque,
    /// This one colour is fully transparent.
    Key(Color),
    Channel,
}

impl<'a> Form<'a> {
    pub const RGBA: Self = Self::rgb(Alpha::Channel);

    pub const fn rgb(alpha: Alpha) -> Self {
        Self { samples: Samples::Rgb(alpha), depth: 8 }
    }

    /// The palette at its lowest depth that is at least `least_depth`.
    pub fn indexed(palette: &'a ColorTable, least_depth: u8) -> Self {
        let depth = lowest_depth(|depth| depth >= least_depth && palette.colors().len() <= 1 << depth);
        Self { samples: Samples::Indexed(palette), depth }
    }

    /// Grey at the lowest depth from `least_depth` on that holds the colours, if they are all grey.
    pub fn grey(colors: &[Color], alpha: Alpha, least_depth: u8) -> Option<Self> {
        let channels = || colors.iter().map(|color| color.to_rgba());
        let holds = |depth| alpha != Alpha::Channel && channels().all(|[grey, ..]| grey.is_multiple_of(spread(depth)));
        let depth = lowest_depth(|depth| depth >= least_depth && holds(depth));
        let is_grey = channels().all(|[red, green, blue, _]| red == green && green == blue);
        is_grey.then_some(Self { samples: Samples::Grey(alpha), depth })
    }

    pub fn color_type(&self) -> ColorType {
        match self.samples {
            Samples::Indexed(_) => ColorType::Indexed,
            Samples::Grey(Alpha::Channel) => ColorType::GrayscaleAlpha,
            Samples::Grey(_) => ColorType::Grayscale,
            Samples::Rgb(Alpha::Channel) => ColorType::Rgba,
            Samples::Rgb(_) => ColorType::Rgb,
        }
    }

    pub fn bits_per_pixel(&self) -> usize {
        self.color_type().samples() * usize::from(self.depth)
    }

    /// The data of the `PLTE` chunk, if there is one.
    pub fn palette_chunk(&self) -> Option<Vec<u8>> {
        match &self.samples {
            Samples::Indexed(palette) => Some(palette.to_rgb()),
            Samples::Grey(_) | Samples::Rgb(_) => None,
        }
    }

    /// The data of the `tRNS` chunk, if there is one.
    pub fn transparency_chunk(&self) -> Option<Vec<u8>> {
        match &self.samples {
            Samples::Indexed(palette) => {
                let last = palette.colors().iter().rposition(|color| color.alpha() < 255)?;
                Some(palette.colors()[..=last].iter().map(|color| color.alpha()).collect())
            }
            Samples::Grey(Alpha::Key(key)) => Some(vec![0, key.to_rgba()[0] / spread(self.depth)]),
            Samples::Rgb(Alpha::Key(key)) => Some(key.to_rgba()[..3].iter().flat_map(|&sample| [0, sample]).collect()),
            Samples::Grey(_) | Samples::Rgb(_) => None,
        }
    }
}

impl Alpha {
    /// The least that tells these colours apart.
    pub fn of(colors: &[Color]) -> Self {
        let Some(&key) = colors.iter().find(|color| color.alpha() < 255) else { return Self::Opaque };
        let goes_with_key = |&color: &Color| color == key || (color.alpha() == 255 && color != key.with_alpha(255));
        if key.alpha() == 0 && colors.iter().all(goes_with_key) { Self::Key(key) } else { Self::Channel }
    }

    pub fn without_key(self) -> Self {
        if self == Self::Opaque { self } else { Self::Channel }
    }
}

/// The factor that repeats a sample of `depth` bits across a byte, which is also how decoders widen a grey.
pub fn spread(depth: u8) -> u8 {
    u8::MAX / (u8::MAX >> (8 - depth))
}

fn lowest_depth(suffices: impl Fn(u8) -> bool) -> u8 {
    [1, 2, 4].into_iter().find(|&depth| suffices(depth)).unwrap_or(8)
}

pub type ChunkWriter<'a> = png::Writer<&'a mut Vec<u8>>;

/// A file of this width and height, with whatever `write_pixels` puts between the header and the end.
pub fn png_file(
    (width, height): (u32, u32),
    form: Form,
    write_pixels: impl FnOnce(&mut ChunkWriter) -> Result<(), png::EncodingError>,
) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(512);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(form.color_type());
    encoder.set_depth(png::BitDepth::from_u8(form.depth).expect("a form's depth is valid"));
    if let Some(palette) = form.palette_chunk() {
        encoder.set_palette(palette);
    }
    if let Some(transparency) = form.transparency_chunk() {
        encoder.set_trns(transparency);
    }
    encoder
        .write_header()
        .and_then(|mut writer| write_pixels(&mut writer).and_then(|()| writer.finish()))
        .expect("a valid picture can be written to memory");
    bytes
}

/// How many bytes of a file go to the form's own chunks.
pub fn form_bytes(form: Form) -> usize {
    const LENGTH_TYPE_AND_CHECKSUM: usize = 12;
    let chunks = [form.palette_chunk(), form.transparency_chunk()];
    chunks.iter().flatten().map(|data| LENGTH_TYPE_AND_CHECKSUM + data.len()).sum()
}

/// What the pixel data of a still picture starts with. Its second byte names a level of compression that decoders
/// ignore and few encoders use, so at no cost it tells most other files from thumbgen's.
pub const OWN_ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
