use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use proptest::collection::vec;

use super::*;
use crate::base::{Diagnostic, Result};
use crate::render::encode::{Frame, apng, gif};
use crate::testing::seeded;

fn timed(frames: &[Bitmap], milliseconds: u32) -> impl Iterator<Item = Result<(Frame, u32)>> {
    frames.iter().map(move |frame| Ok((Frame::new([frame.clone()]), milliseconds)))
}

/// Each frame in bands of five lines.
fn banded(frames: &[Bitmap]) -> impl Iterator<Item = Result<(Frame, u32)>> {
    pixels(frames).into_iter().map(|pixels| {
        let band = |colors: &[Color]| scaled(Grid::new(pixels.width(), colors.to_vec()), 1);
        Ok((Frame::new(pixels.values().chunks(5 * pixels.width()).map(band)), 50))
    })
}

/// Each whole frame as a player shows it, and its milliseconds.
fn play(file: &[u8]) -> (Vec<Grid<Color>>, Vec<u32>) {
    let frames = if file.starts_with(b"GIF") {
        GifDecoder::new(Cursor::new(file)).unwrap().into_frames()
    } else {
        PngDecoder::new(Cursor::new(file)).unwrap().apng().unwrap().into_frames()
    };
    let split = |frame: image::Frame| {
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        (pixels_of(frame.into_buffer()), numerator / denominator)
    };
    frames.map(Result::unwrap).map(split).unzip()
}

fn pixels(frames: &[Bitmap]) -> Vec<Grid<Color>> {
    frames.iter().map(Bitmap::to_pixels).collect()
}

#[test]
fn a_frame_costs_only_its_changes() {
    let mut board = tiles(60, 60, &many_colors(3), 1);
    let mut frames = vec![scaled(board.clone(), 4)];
    for step in 0..10 {
        (board[(step, 0)], board[(20, 20 + step)]) = (Color::WHITE, Color::WHITE);
        frames.push(scaled(board.clone(), 4));
    }
    let sizes = |frames| [apng(timed(frames, 50)), gif(timed(frames, 50))].map(|file| file.unwrap().len());
    for (first, all) in sizes(&frames[..1]).into_iter().zip(sizes(&frames)) {
        assert!((all - first) / 10 < first / 4, "{first} bytes for one frame, {all} for eleven");
    }
}

#[test]
fn delays_are_as_near_as_the_format_allows() {
    let frames = [scaled(Grid::filled(1, 1, Color::BLACK), 1)];
    for (asked, in_apng, in_gif) in [(1, 1, 20), (125, 125, 130), (70_000, 70_000, 70_000), (900_000, 900_000, 655_350)]
    {
        assert_eq!(play(&apng(timed(&frames, asked)).unwrap()).1, [in_apng]);
        assert_eq!(play(&gif(timed(&frames, asked)).unwrap()).1, [in_gif]);
    }
}

#[test]
fn errors_come_through() {
    let broken =
        || [Ok((Frame::new([scaled(Grid::filled(1, 1, Color::BLACK), 1)]), 50)), Err(Diagnostic::error("broken"))];
    for result in [apng(broken().into_iter()), gif(broken().into_iter())] {
        assert_eq!(result.unwrap_err().message(), "broken");
    }
    for result in [apng(timed(&[], 50)), gif(timed(&[], 50))] {
        assert_eq!(result.unwrap_err().message(), "the animation has no frames");
    }
}

#[test]
fn too_many_colours_for_a_gif_spare_the_flat_areas_and_the_later_frames() {
    let (ground, width) = (Color::hex(0x336699), 40);
    let mut shaded = Grid::from_fn(width, 20, |x, y| if y < 10 { Color::rgb(x as u8, y as u8, 0) } else { ground });
    shaded[(0, 0)] = Color::TRANSPARENT;
    let mut plain = shaded.clone();
    (5..10).for_each(|y| plain.row_mut(y).fill(ground));
    let frames = [scaled(shaded.clone(), 1), scaled(plain.clone(), 1)];
    assert_eq!(play(&apng(timed(&frames, 50)).unwrap()).0, pixels(&frames));

    let (shown, _) = play(&gif(timed(&frames, 50)).unwrap());
    for (shown, wanted) in shown[0].values().iter().zip(shaded.values()) {
        let error = shown.to_rgba().into_iter().zip(wanted.to_rgba()).map(|(a, b)| a.abs_diff(b)).max();
        assert!(error <= Some(if *wanted == ground || wanted.alpha() == 0 { 0 } else { 1 }), "{shown} for {wanted}");
    }
    assert_eq!(shown[1], plain);
}

/// Frames of 12x12 pixels in tiles of changing size. Each is the one before, a small edit of it, or all new.
fn any_frames() -> impl Strategy<Value = Vec<Bitmap>> {
    let change = (0..4u8, prop::sample::select(&[1u32, 3, 4][..]), any::<u64>());
    (vec(any_color(), 1..5), vec(change, 1..6)).prop_map(|(colors, changes)| {
        let mut frames: Vec<Bitmap> = Vec::new();
        for (kind, scale, seed) in changes {
            frames.push(match (frames.last(), kind) {
                (Some(last), 0) => last.clone(),
                (Some(last), 1 | 2) => {
                    let (mut pixels, mut rng) = (last.to_pixels(), fastrand::Rng::with_seed(seed));
                    (0..kind)
                        .for_each(|_| pixels[(rng.usize(..12), rng.usize(..12))] = colors[rng.usize(..colors.len())]);
                    scaled(pixels, 1)
                }
                _ => scaled(tiles(12 / scale as usize, 12 / scale as usize, &colors, seed), scale),
            });
        }
        frames
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn apng_frames_are_exact(frames in any_frames()) {
        prop_assert_eq!(play(&apng(timed(&frames, 50)).unwrap()).0, pixels(&frames));
        prop_assert_eq!(play(&apng(banded(&frames)).unwrap()).0, pixels(&frames));
    }

    #[test]
    fn gif_frames_lose_only_translucency(frames in any_frames()) {
        let flatten = |color: &Color| if color.alpha() == 0 { Color::TRANSPARENT } else { color.with_alpha(255) };
        let expected: Vec<_> = pixels(&frames).iter().map(|frame| frame.map(flatten)).collect();
        prop_assert_eq!(&play(&gif(timed(&frames, 50)).unwrap()).0, &expected);
        prop_assert_eq!(play(&gif(banded(&frames)).unwrap()).0, expected);
    }
}
