//! Sprites that are built here chunk by chunk, as the format's specification lays them out.

use super::*;

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);
const CLEAR: Color = Color::TRANSPARENT;
const VISIBLE: u16 = 1;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&(content.len() as u32 + 4).to_le_bytes(), &content[..]].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    crate::base::zlib::compress(bytes, 1)
}

/// A sprite of 2x1 pixels and one frame. `flags` are the header's.
fn sprite(depth: u16, flags: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut header = words(&[0, 0, 0xa5e0, 1, 2, 1, depth, flags]);
    header.resize(128, 0);
    [header, sized(&[&words(&[0xf1fa, chunks.len() as u16, 100, 0, 0, 0]), &chunks.concat()])].concat()
}

/// `fields` are its flags, kind and depth.
fn layer([flags, kind, depth]: [u16; 3], blend_mode: u16, opacity: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, depth, 0, 0, blend_mode, opacity, 0, 0, 0, 0])])
}

fn plain_layer() -> Vec<u8> {
    layer([VISIBLE, 0, 0], 0, 255)
}

fn cel(layer: u16, left: i16, z_index: i16, kind: u16, content: &[u8]) -> Vec<u8> {
    sized(&[&words(&[0x2005, layer, left as u16, 0]), &[255], &words(&[kind, z_index as u16]), &[0; 5], content])
}

fn pixels(layer: u16, left: i16, z_index: i16, colors: &[Color]) -> Vec<u8> {
    let bytes: Vec<_> = colors.iter().flat_map(|color| color.to_rgba()).collect();
    cel(layer, left, z_index, 2, &[words(&[colors.len() as u16, 1]), zlib(&bytes)].concat())
}

fn flat(flags: u16, chunks: &[Vec<u8>]) -> Vec<Color> {
    as_board(&sprite(32, flags, chunks)).unwrap().values().to_vec()
}

/// A layer of some mode and opacity over one that has only the first pixel.
fn blended(below: Color, above: &[Color], mode: u16, opacity: u16) -> Vec<Color> {
    let layers = [plain_layer(), layer([VISIBLE, 0, 0], mode, opacity)];
    flat(1, &[layers, [pixels(0, 0, 0, &[below]), pixels(1, 0, 0, above)]].concat())
}

fn as_board(bytes: &[u8]) -> Result<Grid<Color>> {
    first_frame(bytes, limits::check_cells)
}

#[cfg(feature = "import")]
fn imported(bytes: &[u8]) -> Result<crate::puzzle::import::Artwork> {
    crate::format::art::artwork::read(bytes, &Default::default(), crate::puzzle::import::Rendering::Page { zoom: 1 })
}

#[test]
fn layers_are_stacked_clipped_and_reordered() {
    let stack = |z_index| {
        [plain_layer(), plain_layer(), pixels(0, -1, z_index, &[CLEAR, RED, RED]), pixels(1, 1, 0, &[BLUE; 2])]
    };
    assert_eq!(flat(1, &stack(0)), [RED, BLUE]);
    assert_eq!(flat(1, &stack(1)), [RED, RED]);
}

#[test]
fn hidden_groups_and_reference_layers_are_left_out() {
    let (hidden_group, member) = (layer([0, 1, 0], 0, 255), layer([VISIBLE, 0, 1], 0, 255));
    let reference = layer([65, 0, 0], 0, 255);
    let chunks = [hidden_group, member, reference, pixels(1, 0, 0, &[RED]), pixels(2, 1, 0, &[RED])];
    assert_eq!(flat(1, &chunks), [CLEAR; 2]);
}

#[test]
fn opacity_and_blend_modes_count() {
    let over_grey = |mode, opacity| blended(Color::hex(0x808080), &[RED; 2], mode, opacity);
    assert_eq!(over_grey(0, 128), [Color::hex(0xbf4040), RED.with_alpha(128)]);
    // Multiply, screen, difference, luminosity and subtract.
    for (mode, expected) in [(1, 0x800000), (2, 0xff8080), (10, 0x7f8080), (15, 0x4d4d4d), (17, 0x008080)] {
        assert_eq!(over_grey(mode, 255), [Color::hex(expected), RED], "{mode}");
    }
}

#[test]
fn a_mode_counts_twice_over_a_translucent_layer() {
    // Multiplied, red and blue give black. Each of the two merges takes half of what is left of the red.
    assert_eq!(blended(BLUE.with_alpha(128), &[RED], 1, 255)[0], Color::hex(0x3f0000));
}

#[test]
fn grey_has_no_hue() {
    let grey = |layer, value| cel(layer, 0, 0, 0, &[1, 0, 1, 0, value, 255]);
    let chunks = [plain_layer(), layer([VISIBLE, 0, 0], 12, 255), grey(0, 10), grey(1, 200)];
    assert_eq!(as_board(&sprite(16, 1, &chunks)).unwrap().values()[0], Color::hex(0xc8c8c8));
}

#[test]
fn a_z_index_passes_a_blended_group_in_one_step() {
    let (group, member) = (layer([VISIBLE, 1, 0], 0, 255), layer([VISIBLE, 0, 1], 0, 255));
    let chunks = [group, member.clone(), member, plain_layer(), pixels(1, 0, 0, &[RED]), pixels(3, 0, -1, &[BLUE])];
    assert_eq!((flat(1, &chunks)[0], flat(3, &chunks)[0]), (BLUE, RED));
}

#[test]
fn a_group_has_an_opacity_only_if_the_header_says_so() {
    let chunks = [layer([VISIBLE, 1, 0], 0, 51), layer([VISIBLE, 0, 1], 0, 255), pixels(1, 0, 0, &[RED])];
    assert_eq!((flat(1, &chunks)[0], flat(3, &chunks)[0]), (RED, RED.with_alpha(51)));
}

#[test]
fn the_transparent_index_is_a_colour_in_the_background() {
    let entries = [RED, BLUE].map(|color| [&[0, 0][..], &color.to_rgba()].concat()).concat();
    let palette = sized(&[&words(&[0x2019, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0]), &entries]);
    for (flags, first) in [(VISIBLE, CLEAR), (VISIBLE | 8, RED)] {
        let chunks = [palette.clone(), layer([flags, 0, 0], 0, 255), cel(0, 0, 0, 0, &[2, 0, 1, 0, 0, 1])];
        assert_eq!(as_board(&sprite(8, 1, &chunks)).unwrap().values(), [first, BLUE]);
    }
}

#[test]
fn a_tile_may_be_mirrored() {
    let tiles = zlib(&[CLEAR, CLEAR, RED, BLUE].map(Color::to_rgba).concat());
    let head = words(&[0x2023, 0, 0, 2, 0, 2, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, tiles.len() as u16, 0]);
    let masks = [0x1fff_ffff_u32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
    for (tile, expected) in [(1_u32, [RED, BLUE]), (1 << 31 | 1, [BLUE, RED]), (7, [CLEAR; 2])] {
        let map = [words(&[1, 1, 32]), masks.clone(), vec![0; 10], zlib(&tile.to_le_bytes())].concat();
        let chunks = [sized(&[&head, &tiles]), layer([VISIBLE, 2, 0], 0, 255), cel(0, 0, 0, 3, &map)];
        assert_eq!(flat(1, &chunks), expected);
    }
}

#[test]
fn damage_is_an_error() {
    let file = sprite(32, 1, &[plain_layer(), pixels(0, 0, 0, &[RED])]);
    assert!((0..file.len()).all(|length| as_board(&file[..length]).is_err()));
    let huge = sprite(32, 1, &[plain_layer(), cel(0, 0, 0, 2, &[words(&[8000, 8000]), zlib(&[0; 4])].concat())]);
    assert!(as_board(&huge).unwrap_err().message().ends_with("fewer pixels than its size says"));
}

#[cfg(feature = "import")]
#[test]
fn each_slice_is_a_picture() {
    let slice = |name: u8, left: u16| {
        sized(&[&words(&[0x2022, 1, 0, 0, 0, 0, 0, 1]), &[name], &words(&[0, 0, left, 0, 0, 0, 1, 0, 9, 0])])
    };
    let file =
        sprite(32, 1, &[plain_layer(), pixels(0, 0, 0, &[RED, BLUE]), slice(b'a', 1), slice(b'/', 0), slice(b'c', 5)]);
    let read = imported(&file).unwrap();
    assert_eq!(read.pictures, [("_a".into(), Grid::new(1, vec![BLUE])), ("__".into(), Grid::new(1, vec![RED]))]);
}

#[cfg(feature = "import")]
#[test]
fn too_many_pixels_are_refused_before_any_is_drawn() {
    let mut file = sprite(32, 1, &[plain_layer()]);
    file[6..12].copy_from_slice(&words(&[5, 4000, 4000]));
    file.extend(sized(&[&words(&[0xf1fa, 0, 100, 0, 0, 0])]).repeat(4));
    let error = imported(&file).err().unwrap();
    assert_eq!(error.message(), "5 pictures of 4000x4000 are past the limit of 64 megapixels");
}
