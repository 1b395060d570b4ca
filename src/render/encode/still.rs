//! A PNG file: the smallest of the forms and filters that are worth a trial, and of equals the one tried first.
//!
//! The thresholds only save time: they mark where, over generated boards and real pictures, a form stops winning.

use std::iter::zip;
use std::ops::Range;

use super::deflate::Effort;
use super::form::{self, Alpha, Form};
use super::palette::ColorTable;
use super::scanlines::{LineFilter, Scanlines};
use super::{PngMode, compress};
use crate::base::{Color, Grid};
use crate::render::bitmap::Bitmap;

/// How many of the best trials `smallest` compresses again, if they are this near to the very best.
const FINALISTS: usize = 3;
const FINALIST_PERCENT: usize = 104;

/// The bitmap as a PNG file.
pub fn png(bitmap: &Bitmap, mode: PngMode) -> Vec<u8> {
    let palette = ColorTable::of_runs(bitmap.tiles().values().chunk_by(|a, b| a == b).map(|run| (run[0], run.len())));
    let (forms, filters) = choose_trials(bitmap, palette.as_ref(), mode);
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
    form::png_file((bitmap.width(), bitmap.height()), lines.form, |writer| writer.write_chunk(png::chunk::IDAT, stream))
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
        stream[..2].copy_from_slice(&form::OWN_ZLIB_HEADER);
        Self { lines, bytes: form::form_bytes(lines.form) + stream.len(), stream }
    }
}

/// Up to this many pixels, the chunks and Huffman tables weigh about as much as the pixels, and any form may win.
const THUMBNAIL_PIXELS: u32 = 64 * 64;
/// Past this many tiles the lowest depth may win, however much detail there is.
const FEW_TILES: usize = 32 * 32;
/// The detail for each colour below which RGB may win.
const RGB_DETAIL_A_COLOR: usize = 6;
/// With more tiles than this for each corner, a picture is made of broad shapes.
const BROAD_TILES_A_CORNER: usize = 12;

/// Every form is to be tried with every filter. The trials of `smallest` include those of `color`.
fn choose_trials<'a>(
    bitmap: &Bitmap,
    palette: Option<&'a ColorTable>,
    mode: PngMode,
) -> (Vec<Form<'a>>, &'static [LineFilter]) {
    let colors = palette.map_or(bitmap.tiles().values(), ColorTable::colors);
    let is_thumbnail = bitmap.width() * bitmap.height() <= THUMBNAIL_PIXELS;
    let least_depth = if mode == PngMode::EightBit { 8 } else { 1 };

    let mut forms = match (mode, palette) {
        (PngMode::Rgba, _) => vec![Form::RGBA],
        // The older loaders that this mode serves may overlook a colour key.
        (PngMode::EightBit, None) => vec![Form::rgb(Alpha::of(colors).without_key())],
        (_, None) => vec![Form::rgb(Alpha::of(colors))],
        (PngMode::Smallest, Some(palette)) if is_thumbnail => all_thumbnail_forms(palette),
        (_, Some(palette)) if is_thumbnail => likely_thumbnail_forms(bitmap.tiles(), palette, least_depth),
        (_, Some(palette)) => vec![Form::indexed(palette, least_depth)],
    };
    if mode == PngMode::Smallest {
        forms.extend(grey_forms(colors, is_thumbnail));
    }
    // Differences between neighbours help smooth shading, and only break up flat colours.
    let filters: &[LineFilter] = match (mode, palette) {
        (PngMode::Smallest, None) => &[LineFilter::None, LineFilter::Sub, LineFilter::Up, LineFilter::Paeth],
        (PngMode::Smallest, Some(_)) => &[LineFilter::None, LineFilter::Up],
        (_, None) => &[LineFilter::None, LineFilter::Paeth],
        (_, Some(_)) => &[LineFilter::None],
    };
    (forms, filters)
}

/// With little detail, RGB wins by having no palette. With more, the lowest depth wins in deflate's fixed code. With
/// much, one or two pixels a byte win: so few different bytes make a Huffman code that is cheap to describe.
/// Broad shapes favour one pixel a byte, at which an edge that moves by a pixel still matches the line above.
fn likely_thumbnail_forms<'a>(tiles: &Grid<Color>, palette: &'a ColorTable, least_depth: u8) -> Vec<Form<'a>> {
    let (detail, colors) = (corners(tiles), palette.colors());
    let (wide_depth, close_contest): (u8, Range<usize>) = match colors.len() {
        ..=2 => (4, 28..40),
        3..=4 => (4, 25..27),
        _ => (8, 0..0),
    };
    let is_broad = tiles.values().len() > BROAD_TILES_A_CORNER * detail;
    let wide_depth = if is_broad { 8 } else { wide_depth };
    let (narrow, wide) = (Form::indexed(palette, least_depth), Form::indexed(palette, least_depth.max(wide_depth)));
    let mut forms = Vec::with_capacity(3);
    if narrow.depth < wide.depth && (detail < close_contest.end || tiles.values().len() > FEW_TILES) {
        forms.push(narrow);
    }
    if forms.is_empty() || is_broad || detail >= close_contest.start {
        forms.push(wide);
    }
    if detail < RGB_DETAIL_A_COLOR * colors.len() {
        forms.push(Form::rgb(Alpha::of(colors).without_key()));
    }
    forms
}

fn all_thumbnail_forms(palette: &ColorTable) -> Vec<Form<'_>> {
    let mut forms = Vec::from([1, 2, 4, 8].map(|depth| Form::indexed(palette, depth)));
    forms.dedup_by_key(|form| form.depth);
    forms.extend(alphas(palette.colors()).map(Form::rgb));
    forms
}

fn grey_forms(colors: &[Color], is_thumbnail: bool) -> Vec<Form<'static>> {
    let least_depths: &[u8] = if is_thumbnail { &[1, 4, 8] } else { &[1] };
    let at_each_depth = |alpha| least_depths.iter().filter_map(move |&depth| Form::grey(colors, alpha, depth));
    let mut forms: Vec<Form> = alphas(colors).flat_map(at_each_depth).collect();
    forms.dedup_by_key(|form| form.bits_per_pixel());
    forms
}

/// A key's chunk can cost more than a channel that compresses well.
fn alphas(colors: &[Color]) -> impl Iterator<Item = Alpha> {
    let least = Alpha::of(colors);
    [least].into_iter().chain(matches!(least, Alpha::Key(_)).then_some(Alpha::Channel))
}

/// How many tiles differ from both the one to the left and the one above: a measure of detail.
fn corners(tiles: &Grid<Color>) -> usize {
    let in_row = |(above, row): (&[Color], &[Color])| {
        zip(&row[1..], zip(row, &above[1..])).filter(|&(tile, (left, above))| (tile != left) & (tile != above)).count()
    };
    zip(tiles.rows(), tiles.rows().skip(1)).map(in_row).sum()
}
