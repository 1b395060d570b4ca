//! Aseprite's own files, flattened as its export does it.
//!
//! The format is read here because the crates for it panic, or allocate without bound, on a damaged file.

mod blend;
mod sprite;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

pub use sprite::Sprite;
use sprite::{Cel, LayerKind, PackedImage, Slice, SpriteFrame, SpriteLayer, Tileset, damaged};

use crate::base::limits::{self, MAX_ART_PIXELS, MAX_DEPTH};
use crate::base::{Color, Diagnostic, Grid, Result};

const HEADER_BYTES: usize = 128;
const FRAME_SIGNATURE: usize = 0xf1fa;
/// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_BLENDED: u32 = 2;
/// A pixel's index is one byte, so further entries of a palette are never used.
const PALETTE_SIZE: usize = 256;

pub fn claims(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..])
}

/// The visible layers of the first frame.
pub fn first_frame(bytes: &[u8], check: super::decode::SizeCheck) -> Result<Grid<Color>> {
    let sprite = read(bytes)?;
    check(sprite.width, sprite.height)?;
    sprite.flatten(0, &sprite.shown_with(&sprite.visible_roots()))
}

/// A file is a header and then its frames, each a list of chunks.
pub fn read(bytes: &[u8]) -> Result<Sprite<'_>> {
    let mut file = Fields(bytes);
    let mut header = file.part(HEADER_BYTES)?;
    let frames = header.skip(6)?.word()?;
    let (width, height, depth, flags) = (header.word()?, header.word()?, header.word()?, header.dword()?);
    limits::check_art_pixels(width as u64, height as u64)?;
    if frames == 0 || ![8, 16, 32].contains(&depth) {
        return Err(damaged("its header is wrong"));
    }
    let transparent_index = header.skip(10)?.byte()?;
    let pixels_left = Cell::new(4 * MAX_ART_PIXELS);
    let sprite = Sprite { width, height, pixel_bytes: depth / 8, transparent_index, pixels_left, ..Sprite::default() };
    let palette = Rc::new(vec![Color::TRANSPARENT; PALETTE_SIZE]);
    let mut reader = SpriteReader { sprite, flags, palette, has_new_palette: false, groups: Vec::new() };
    for _ in 0..frames {
        reader.frame(file.sized_part()?)?;
    }
    Ok(reader.sprite)
}

struct SpriteReader<'a> {
    sprite: Sprite<'a>,
    flags: u32,
    /// As the chunks so far have left it.
    palette: Rc<Vec<Color>>,
    /// A file may repeat its palette in an older form, which has no alpha.
    has_new_palette: bool,
    /// The groups that the next layer may be in, outermost first.
    groups: Vec<usize>,
}

impl<'a> SpriteReader<'a> {
    fn frame(&mut self, mut frame: Fields<'a>) -> Result<()> {
        if frame.word()? != FRAME_SIGNATURE {
            return Err(damaged(&format!("frame {} is not where it should be", self.sprite.frames.len() + 1)));
        }
        let (old_count, count) = (frame.word()?, frame.skip(4)?.dword()? as usize);
        let mut cels = HashMap::new();
        for _ in 0..if count == 0 { old_count } else { count } {
            let mut chunk = frame.sized_part()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, u8::MAX)?,
                0x0011 if !self.has_new_palette => self.old_palette(chunk, 63)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => cels.extend(self.cel(chunk)?),
                0x2019 => self.new_palette(chunk)?,
                0x2023 => self.tileset(chunk)?,
                0x2018 => self.tags(chunk)?,
                0x2022 => self.slice(chunk)?,
                _ => {}
            }
        }
        self.sprite.frames.push(SpriteFrame { palette: self.palette.clone(), cels });
        Ok(())
    }

    fn layer(&mut self, mut chunk: Fields) -> Result<()> {
        const VISIBLE: usize = 1;
        const BACKGROUND: usize = 8;
        const REFERENCE: usize = 64;
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, chunk.word()?);
        let (blend_mode, opacity) = (chunk.skip(4)?.word()? as u16, chunk.byte()?);
        let is_grey = self.sprite.pixel_bytes == 2;
        let blend_mode = if is_grey && blend::HSL_MODES.contains(&blend_mode) { blend::NORMAL } else { blend_mode };
        let name = chunk.skip(3)?.text()?;
        let kind = match kind {
            0 => LayerKind::Image,
            1 if self.flags & GROUPS_ARE_BLENDED != 0 => LayerKind::IsolatedGroup,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap(chunk.dword()?),
            _ => return Err(Diagnostic::error(format!("the layer `{name}` is of a kind that thumbgen does not know"))),
        };
        if depth > self.groups.len().min(MAX_DEPTH) {
            return Err(damaged(&format!("the layer `{name}` is in a group that does not exist")));
        }
        self.groups.truncate(depth);
        let parent = self.groups.last().copied();
        if matches!(kind, LayerKind::Group | LayerKind::IsolatedGroup) {
            self.groups.push(self.sprite.layers.len());
        }
        self.sprite.layers.push(SpriteLayer {
            name,
            parent,
            kind,
            is_visible: flags & (VISIBLE | REFERENCE) == VISIBLE,
            is_background: flags & BACKGROUND != 0,
            blend_mode,
            opacity: if self.flags & LAYERS_HAVE_OPACITY != 0 { opacity } else { u8::MAX },
        });
        Ok(())
    }

    /// A cel with its layer's index. `None` if it is a link to a frame in which the layer is empty.
    fn cel(&self, mut chunk: Fields<'a>) -> Result<Option<(usize, Cel<'a>)>> {
        let (layer, left, top, opacity) = (chunk.word()?, chunk.short()?, chunk.short()?, chunk.byte()?);
        let (kind, z_index) = (chunk.word()?, chunk.short()?);
        chunk.skip(5)?;
        if layer >= self.sprite.layers.len() {
            return Err(damaged("it has pixels in a layer that does not exist"));
        }
        if kind == 1 {
            let frame = self.sprite.frames.get(chunk.word()?).ok_or_else(|| damaged("a cel links to no frame"))?;
            return Ok(frame.cels.get(&layer).map(|&linked| (layer, Cel { left, top, opacity, z_index, ..linked })));
        }
        let (width, height) = (chunk.word()?, chunk.word()?);
        let tile_masks = match kind {
            0 | 2 => None,
            3 if chunk.word()? == 32 => {
                let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
                chunk.skip(10)?;
                Some(masks)
            }
            _ => return Err(Diagnostic::error("the sprite has a kind of cel that thumbgen does not know")),
        };
        let image = PackedImage { width, height, bytes: chunk.0, is_compressed: kind != 0 };
        Ok(Some((layer, Cel { left, top, opacity, z_index, image, tile_masks })))
    }

    fn new_palette(&mut self, mut chunk: Fields) -> Result<()> {
        const HAS_NAME: usize = 1;
        let (first, last) = (chunk.skip(4)?.dword()? as usize, chunk.dword()? as usize);
        chunk.skip(8)?;
        self.has_new_palette = true;
        for index in first..=last.min(PALETTE_SIZE - 1) {
            let flags = chunk.word()?;
            Rc::make_mut(&mut self.palette)[index] = Color::from_rgba(chunk.array()?);
            if flags & HAS_NAME != 0 {
                chunk.text()?;
            }
        }
        Ok(())
    }

    /// `full` is the value of a channel at its strongest.
    fn old_palette(&mut self, mut chunk: Fields, full: u8) -> Result<()> {
        let mut entries = Rc::make_mut(&mut self.palette).iter_mut();
        for _ in 0..chunk.word()? {
            let (skipped, count) = (usize::from(chunk.byte()?), usize::from(chunk.byte()?));
            for entry in entries.by_ref().skip(skipped).take(if count == 0 { PALETTE_SIZE } else { count }) {
                let [red, green, blue] = chunk.array()?.map(|value| (u32::from(value) * 255 / u32::from(full)) as u8);
                *entry = Color::rgb(red, green, blue);
            }
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Fields<'a>) -> Result<()> {
        const NAMES_A_FILE: u32 = 1;
        const HAS_TILES: u32 = 2;
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()? as usize);
        let (width, tile_height) = (chunk.word()?, chunk.word()?);
        chunk.skip(16)?.text()?;
        if flags & NAMES_A_FILE != 0 {
            chunk.skip(8)?;
        }
        let mut image = None;
        if flags & HAS_TILES != 0 {
            let length = chunk.dword()? as usize;
            let height = tile_height.saturating_mul(count);
            image = Some(PackedImage { width, height, bytes: chunk.part(length)?.0, is_compressed: true });
        }
        self.sprite.tilesets.insert(id, Tileset { tile_height, image });
        Ok(())
    }

    fn tags(&mut self, mut chunk: Fields) -> Result<()> {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (first, last, name) = (chunk.word()?, chunk.word()?, chunk.skip(13)?.text()?);
            if first == last {
                self.sprite.tags.entry(first).or_insert(name);
            }
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Fields) -> Result<()> {
        const HAS_CENTER: u32 = 1;
        const HAS_PIVOT: u32 = 2;
        let (count, flags, name) = (chunk.dword()?, chunk.dword()?, chunk.skip(4)?.text()?);
        let mut keys = Vec::new();
        for _ in 0..count {
            let frame = chunk.dword()? as usize;
            let mut number = || chunk.array().map(|bytes| i64::from(i32::from_le_bytes(bytes)));
            keys.push((frame, [number()?, number()?, number()?, number()?]));
            chunk.skip(if flags & HAS_CENTER != 0 { 16 } else { 0 } + if flags & HAS_PIVOT != 0 { 8 } else { 0 })?;
        }
        self.sprite.slices.push(Slice { name, keys });
        Ok(())
    }
}

/// Bytes that are still to be read. Numbers have their lowest byte first.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn part(&mut self, length: usize) -> Result<Self> {
        self.0.split_off(..length).map(Self).ok_or_else(|| damaged("it is cut short"))
    }

    /// A part that starts with its length, which counts itself.
    fn sized_part(&mut self) -> Result<Self> {
        let length = self.dword()? as usize;
        self.part(length.checked_sub(4).ok_or_else(|| damaged("a chunk has no length"))?)
    }

    fn skip(&mut self, length: usize) -> Result<&mut Self> {
        self.part(length)?;
        Ok(self)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.part(N)?.0.try_into().expect("the part has that length"))
    }

    fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<usize> {
        Ok(u16::from_le_bytes(self.array()?).into())
    }

    fn short(&mut self) -> Result<i64> {
        Ok(i16::from_le_bytes(self.array()?).into())
    }

    fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn text(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.part(length)?.0).into_owned())
    }
}
