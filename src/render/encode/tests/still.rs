use std::io::Cursor;

use png::{BitDepth, ColorType};
use proptest::collection::vec;

use super::*;
use crate::puzzle::{Board, Cell};
use crate::render::encode::{PngMode, Provenance, png, provenance};
use crate::testing::seeded;

const MODES: [PngMode; 4] = [PngMode::Color, PngMode::EightBit, PngMode::Rgba, PngMode::Smallest];

/// Encodes the bitmap, and checks the pixels and everything that the mode promises.
fn checked(bitmap: &Bitmap, mode: PngMode) -> Vec<u8> {
    let file = png(bitmap, mode);
    let decoded = pixels_of(image::load_from_memory(&file).unwrap().into_rgba8());
    assert!(decoded == bitmap.to_pixels(), "{mode:?} changes pixels");
    assert_eq!(provenance(&file), Provenance::Own);

    // The `png` crate overlooks a wrong Adler-32 and surplus bytes. libdeflate does neither.
    let info = header(&file);
    let stream = &file[file.windows(4).position(|kind| kind == b"IDAT").unwrap() + 4..file.len() - 16];
    let mut lines = vec![0; info.raw_bytes()];
    assert_eq!(libdeflater::Decompressor::new().zlib_decompress(stream, &mut lines), Ok(lines.len()));

    let is_grey = matches!(info.color_type, ColorType::Grayscale | ColorType::GrayscaleAlpha);
    let has_key = info.color_type == ColorType::Rgb && info.trns.is_some();
    match mode {
        PngMode::Color => assert!(!is_grey),
        PngMode::EightBit => assert!(!is_grey && !has_key && info.bit_depth == BitDepth::Eight),
        PngMode::Rgba => assert_eq!((info.color_type, info.bit_depth), (ColorType::Rgba, BitDepth::Eight)),
        PngMode::Smallest => assert!(file.len() <= png(bitmap, PngMode::Color).len()),
    }
    file
}

fn header(file: &[u8]) -> png::Info<'static> {
    png::Decoder::new(Cursor::new(file)).read_info().unwrap().info().clone()
}

fn form(bitmap: &Bitmap, mode: PngMode) -> (ColorType, u8, bool) {
    let info = header(&checked(bitmap, mode));
    (info.color_type, info.bit_depth as u8, info.trns.is_some())
}

fn example() -> Grid<Color> {
    let board: Board = include_str!("../../../../fixtures/progress.rle").parse().unwrap();
    board.grid().map(|&cell| if cell == Cell::Empty { Color::WHITE } else { Color::BLACK })
}

#[test]
fn the_example_board_is_tiny() {
    let sizes = MODES.map(|mode| checked(&scaled(example(), 1), mode).len());
    assert!(sizes[0] <= 92 && sizes[1] <= 92 && sizes[3] <= 81, "{sizes:?}");
}

#[test]
fn the_depth_follows_the_number_of_colours() {
    for (count, depth) in [(1, 1), (2, 1), (3, 2), (4, 2), (5, 4), (16, 4), (17, 8), (256, 8)] {
        let bitmap = Bitmap::new(Grid::new(1, many_colors(count)), vec![4099 / count + 1], vec![1; count as usize]);
        assert_eq!(form(&bitmap, PngMode::Color), (ColorType::Indexed, depth, false), "{count} colours");
    }
    assert_eq!(form(&scaled(Grid::new(257, many_colors(257)), 1), PngMode::Color), (ColorType::Rgb, 8, false));
}

#[test]
fn a_colour_key_is_used_only_where_it_is_exact() {
    let with = |extra: &[Color]| scaled(Grid::new(1, [&many_colors(300), extra].concat()), 1);
    let (clear, other_clear) = (Color::rgba(9, 8, 7, 0), Color::rgba(9, 8, 6, 0));
    assert_eq!(form(&with(&[clear]), PngMode::Color), (ColorType::Rgb, 8, true));
    assert_eq!(form(&with(&[clear]), PngMode::EightBit), (ColorType::Rgba, 8, false));
    for extra in [[clear, other_clear], [clear, clear.with_alpha(255)], [clear, clear.with_alpha(1)]] {
        assert_eq!(form(&with(&extra), PngMode::Color), (ColorType::Rgba, 8, false), "{extra:?}");
    }
}

#[test]
fn smallest_may_be_grey_with_a_key() {
    let bitmap = scaled(tiles(12, 12, &[Color::WHITE.with_alpha(0), Color::BLACK], 1), 8);
    assert_eq!(form(&bitmap, PngMode::Smallest), (ColorType::Grayscale, 1, true));
}

#[test]
fn detailed_pictures_are_exact() {
    let shaded = Grid::from_fn(70, 70, |x, y| Color::rgba((3 * x) as u8, (x + 2 * y) as u8, (x * y / 20) as u8, 200));
    for bitmap in [scaled(shaded, 1), scaled(tiles(70, 70, &many_colors(5), 2), 1)] {
        MODES.iter().for_each(|&mode| drop(checked(&bitmap, mode)));
    }
    checked(&scaled(tiles(70, 70, &many_colors(3), 3), 4), PngMode::Color);
}

#[test]
fn smooth_shading_is_filtered() {
    let shaded = Grid::from_fn(100, 100, |x, y| Color::rgb(x as u8, y as u8, (x + y) as u8));
    assert!(checked(&scaled(shaded, 1), PngMode::Color).len() < 1000);
}

#[test]
fn lines_may_be_longer_than_the_window_and_fill_several_bands() {
    let colors = [Color::TRANSPARENT, Color::rgba(1, 2, 3, 4), Color::WHITE];
    let bitmap = Bitmap::new(tiles(4, 4, &colors, 4), vec![1, 9000, 383, 7000], vec![1, 20, 2, 11]);
    assert!(checked(&bitmap, PngMode::Rgba).len() < 3000);
}

/// What is left after the longest copies may be too short for another.
#[test]
fn runs_of_every_awkward_length_are_exact() {
    for width in (255..265).chain(513..523) {
        let bitmap = Bitmap::new(Grid::new(2, [Color::WHITE, Color::BLACK].repeat(2)), vec![width, 1], vec![1, 16]);
        checked(&bitmap, PngMode::EightBit);
    }
}

/// Output that changes makes every engine import every picture again, so it has to be on purpose.
#[test]
fn the_bytes_are_the_same_on_every_machine() {
    let board = Grid::from_fn(23, 17, |x, y| many_colors(3)[(x * x / 7 + x * y / 5) % 3]);
    let files = [1, 16].map(|scale| MODES.map(|mode| png(&scaled(board.clone(), scale), mode)));
    assert_eq!(libdeflater::crc32(&files.as_flattened().concat()), 1_096_115_037);
}

#[test]
fn foreign_chunks_are_noticed() {
    let own = png(&scaled(example(), 1), PngMode::Color);
    let (body, end) = own.split_at(own.len() - 12);
    let with_text = [body, b"\0\0\0\x01tEXta\0\0\0\0", end].concat();
    for file in [&with_text, body, &[&own[..], b"x"].concat(), b"GIF89a", b""] {
        assert_eq!(provenance(file), Provenance::Foreign);
    }
}

fn any_bitmap() -> impl Strategy<Value = Bitmap> {
    let lengths = |most: u32| prop_oneof![vec(Just(1), 1..14), vec(Just(8), 1..8), vec(1..most, 1..8)];
    let colors = prop_oneof![3 => vec(any_color(), 1..4), 1 => vec(any_color(), 4..40)];
    (lengths(90), lengths(8), colors, any::<u64>()).prop_map(|(widths, heights, colors, seed)| {
        Bitmap::new(tiles(widths.len(), heights.len(), &colors, seed), widths, heights)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_pixel_is_exact(bitmap in any_bitmap(), mode in prop::sample::select(&MODES[..])) {
        checked(&bitmap, mode);
    }
}
