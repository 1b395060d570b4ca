//! A PNG file: the smallest of the trials, and of equals the one tried first.

use super::deflate::Effort;
use super::palette::ColorTable;
use super::scanlines::Scanlines;
use super::{PngMode, chunks, compress, trials};
use crate::render::bitmap::Bitmap;

/// How many of the best trials `smallest` compresses again, if they are this near to the very best.
const FINALISTS: usize = 3;
const FINALIST_PERCENT: usize = 104;

/// The bitmap as a PNG file.
pub fn png(bitmap: &Bitmap, mode: PngMode) -> Vec<u8> {
    let palette = ColorTable::of(bitmap.tiles().values().iter().copied());
    let (forms, filters) = trials::choose(bitmap, palette.as_ref(), mode);
    let layouts = forms.iter().flat_map(|&form| filters.iter().map(move |&filter| Scanlines { bitmap, form, filter }));
    let mut trials: Vec<Trial> = layouts.map(|lines| Trial::run(lines, Effort::Quick)).collect();
    trials.sort_by_key(|trial| trial.bytes);
    if mode == PngMode::Smallest {
        let is_near = |trial: &&Trial| trial.bytes * 100 <= trials[0].bytes * FINALIST_PERCENT;
        let finalists: Vec<Scanlines> =
            trials.iter().take(FINALISTS).filter(is_near).map(|trial| trial.lines).collect();
        trials.extend(finalists.into_iter().map(|lines| Trial::run(lines, Effort::Thorough)));
        trials.sort_by_key(|trial| trial.bytes);
    }
    let Trial { lines, stream, .. } = &trials[0];
    chunks::file((bitmap.width(), bitmap.height()), lines.form, |writer| writer.write_chunk(png::chunk::IDAT, stream))
}

struct Trial<'a> {
    lines: Scanlines<'a>,
    stream: Vec<u8>,
    /// Without what every PNG has.
    bytes: usize,
}

impl<'a> Trial<'a> {
    fn run(lines: Scanlines<'a>, effort: Effort) -> Self {
        let mut stream = compress::zlib(lines, effort);
        stream[..2].copy_from_slice(&chunks::OWN_ZLIB_HEADER);
        Self { lines, bytes: chunks::form_bytes(lines.form) + stream.len(), stream }
    }
}
