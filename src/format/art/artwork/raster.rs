//! PNG, GIF, BMP, Netpbm, JPEG and WebP at their full size.

use std::borrow::Cow;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::base::{Color, Grid, Result, limits};
use crate::format::art;
use crate::format::art::decode::{cut_short, damaged};
use crate::puzzle::import::Medium;

/// `None` if the bytes are in none of these formats.
pub fn read(bytes: &[u8]) -> Option<Result<(Grid<Color>, Medium)>> {
    let (format, bytes) = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Jpeg | ImageFormat::WebP)) => (format, Cow::Borrowed(bytes)),
        _ => art::identify(bytes).ok()?,
    };
    let is_lossy = match format {
        ImageFormat::Jpeg if !is_whole_jpeg(&bytes) => return Some(Err(cut_short())),
        ImageFormat::Jpeg => true,
        ImageFormat::WebP => !bytes.windows(4).take(1 << 16).any(|chunk| chunk == b"VP8L"),
        _ => false,
    };
    Some(decode(&bytes, format).map(|pixels| (pixels, if is_lossy { Medium::Lossy } else { Medium::Exact })))
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<Grid<Color>> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    limits::check_art_pixels(width.into(), height.into())?;
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    // Cameras store a picture as the sensor lay, with a note of how to turn it.
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    let image = image.into_rgba8();
    let color = |pixel: &image::Rgba<u8>| if pixel[3] == 0 { Color::TRANSPARENT } else { Color::from_rgba(pixel.0) };
    Ok(Grid::new(image.width() as usize, image.pixels().map(color).collect()))
}

/// The decoder fills in whatever is missing with grey. A whole file has an end marker after its last scan.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: &[u8] = &[0xff, 0xda];
    const END_OF_IMAGE: &[u8] = &[0xff, 0xd9];
    // The segments before the first scan are skipped by their lengths, since one may hold a thumbnail with an end.
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && !rest.starts_with(START_OF_SCAN)
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|marker| marker == END_OF_IMAGE)
}
