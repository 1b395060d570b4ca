//! The PNG container.

use super::form::Form;

pub type ChunkWriter<'a> = png::Writer<&'a mut Vec<u8>>;

/// A file of this width and height, with whatever `write_pixels` puts between the header and the end.
pub fn file(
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
