//! The pictures of an Aseprite file: one for each frame, slice or layer.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::base::limits::MAX_ART_PIXELS;
use crate::base::{Color, Diagnostic, Grid, Result, closest, id, plural};
use crate::format::art::aseprite::{self, Sprite};

/// Which parts of an Aseprite file become levels.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct SpriteOptions {
    /// What makes a level of its own
    #[cfg_attr(feature = "cli", arg(long, value_name = "PARTS", value_delimiter = ',', help_heading = "Aseprite"))]
    #[cfg_attr(feature = "cli", arg(default_value = "frames,slices"))]
    pub split: Vec<Split>,
    /// Take only this layer or group, even if it is hidden. Repeat it for several [default: the visible ones]
    #[cfg_attr(feature = "cli", arg(long = "layer", value_name = "NAME", help_heading = "Aseprite"))]
    pub layers: Vec<String>,
    /// Take only this frame, counted from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Aseprite"))]
    pub frame: Option<usize>,
}

/// A kind of part of an Aseprite file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Split {
    /// Each frame
    Frames,
    /// Each slice
    Slices,
    /// Each layer or group at the top level
    Layers,
    /// Nothing: the whole canvas of one frame
    None,
}

impl Default for SpriteOptions {
    fn default() -> Self {
        Self { split: vec![Split::Frames, Split::Slices], layers: Vec::new(), frame: None }
    }
}

/// Pixels, with what their level adds to the name of the file.
type Picture = (String, Grid<Color>);

/// A part that is the same as in an earlier frame is left out.
pub fn pictures(bytes: &[u8], options: &SpriteOptions) -> Result<Vec<Picture>> {
    let sprite = aseprite::read(bytes)?;
    let (frames, layers) = (frames(&sprite, options)?, layers(&sprite, options)?);
    let count = frames.len() * layers.len();
    if count as u64 * (sprite.width * sprite.height) as u64 > MAX_ART_PIXELS {
        let (size, limit) = (format!("{}x{}", sprite.width, sprite.height), MAX_ART_PIXELS >> 20);
        let message = format!("{} of {size} are past the limit of {limit} megapixels", plural(count, "picture"));
        return Err(Diagnostic::error(message).with_hint("choose fewer with --frame or --layer"));
    }
    let hasher = RandomState::new();
    let (mut pictures, mut seen) = (Vec::new(), HashSet::new());
    for (layer_name, shown) in layers {
        for (frame_name, frame) in &frames {
            let canvas = sprite.flatten(*frame, &shown)?;
            for (slice_name, pixels) in slices(&sprite, *frame, canvas, options)? {
                if seen.insert((layer_name.clone(), slice_name.clone(), hasher.hash_one(&pixels))) {
                    pictures.push((format!("{layer_name}{slice_name}{frame_name}"), pixels));
                }
            }
        }
    }
    Ok(pictures)
}

fn suffix(name: &str) -> String {
    format!("_{}", id::segment(name.trim()))
}

/// A frame goes by its number, or by a tag that is on it alone.
fn frames(sprite: &Sprite, options: &SpriteOptions) -> Result<Vec<(String, usize)>> {
    let count = sprite.frames.len();
    match options.frame {
        Some(number) if number == 0 || number > count => {
            Err(Diagnostic::error(format!("there is no frame {number}: the sprite has {}", plural(count, "frame"))))
        }
        Some(number) => Ok(vec![(String::new(), number - 1)]),
        None if count == 1 || !options.split.contains(&Split::Frames) => Ok(vec![(String::new(), 0)]),
        None => {
            let name = |frame| sprite.tags.get(&frame).map_or_else(|| format!("_{:03}", frame + 1), |tag| suffix(tag));
            Ok((0..count).map(|frame| (name(frame), frame)).collect())
        }
    }
}

/// For each picture, which layers it shows.
fn layers(sprite: &Sprite, options: &SpriteOptions) -> Result<Vec<(String, Vec<bool>)>> {
    let names = || sprite.layers.iter().map(|layer| &*layer.name);
    let mut roots = Vec::new();
    for name in &options.layers {
        let Some(index) = names().position(|own| id::folded(own) == id::folded(name)) else {
            let hint = match closest(name, names()) {
                Some(other) => format!("did you mean `{other}`?"),
                None => format!("its layers are: {}", names().collect::<Vec<_>>().join(", ")),
            };
            return Err(Diagnostic::error(format!("the sprite has no layer `{name}`")).with_hint(hint));
        };
        roots.push(index);
    }
    if roots.is_empty() {
        roots = sprite.visible_roots();
    }
    if !options.split.contains(&Split::Layers) {
        return Ok(vec![(String::new(), sprite.shown_with(&roots))]);
    }
    // Each picture has a flag for every layer, and a damaged file may have any number of layers.
    sprite.spend(roots.len(), sprite.layers.len())?;
    Ok(roots.iter().map(|&root| (suffix(&sprite.layers[root].name), sprite.shown_with(&[root]))).collect())
}

fn slices(sprite: &Sprite, frame: usize, canvas: Grid<Color>, options: &SpriteOptions) -> Result<Vec<Picture>> {
    if sprite.slices.is_empty() || !options.split.contains(&Split::Slices) {
        return Ok(vec![(String::new(), canvas)]);
    }
    sprite.spend(sprite.slices.len(), 1)?;
    let mut parts = Vec::new();
    for slice in &sprite.slices {
        let Some(&(_, [left, top, width, height])) = slice.keys.iter().rfind(|&&(from, _)| from <= frame) else {
            continue;
        };
        let on_canvas = |start: i64, length: i64, side: usize| {
            start.clamp(0, side as i64) as usize..(start + length).clamp(0, side as i64) as usize
        };
        let (columns, rows) = (on_canvas(left, width, canvas.width()), on_canvas(top, height, canvas.height()));
        if !columns.is_empty() && !rows.is_empty() {
            sprite.spend(columns.len(), rows.len())?;
            let pixels = Grid::from_fn(columns.len(), rows.len(), |x, y| canvas[(columns.start + x, rows.start + y)]);
            parts.push((suffix(&slice.name), pixels));
        }
    }
    Ok(parts)
}
