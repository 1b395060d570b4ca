//! The icon sets, which npm fetches into the target folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;
use serde::Deserialize;

use crate::shell;

const PACKAGES: [&str; 3] = ["pixelarticons@2.4.1", "@iconify-json/game-icons@1.2.4", "@iconify-json/twemoji@1.2.5"];

/// Each set's name, and up to `most` of its icons as SVG, taken at even steps through their names.
pub fn load(most: usize) -> Result<Vec<(&'static str, Vec<String>)>> {
    let folder = shell::fresh_dir("bench-icons")?;
    shell::output(Command::new("npm").args(["install", "--ignore-scripts", "--prefix"]).arg(&folder).args(PACKAGES))?;
    let modules = folder.join("node_modules");
    let sets = [
        ("pixelarticons", files(&modules.join("pixelarticons/svg"))?),
        ("game-icons", iconify(&modules.join("@iconify-json/game-icons/icons.json"))?),
        ("twemoji", iconify(&modules.join("@iconify-json/twemoji/icons.json"))?),
    ];
    let spread = |icons: Vec<String>| {
        let taken = most.min(icons.len());
        (0..taken).map(|index| icons[index * icons.len() / taken].clone()).collect()
    };
    Ok(sets.into_iter().map(|(name, icons)| (name, spread(icons))).collect())
}

fn files(folder: &Path) -> Result<Vec<String>> {
    let mut icons = Vec::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        icons.push(std::fs::read_to_string(entry?.path())?);
    }
    Ok(icons)
}

fn iconify(file: &Path) -> Result<Vec<String>> {
    #[derive(Deserialize)]
    struct IconSet {
        icons: BTreeMap<String, Icon>,
        width: f32,
        height: f32,
    }
    #[derive(Deserialize)]
    struct Icon {
        body: String,
        width: Option<f32>,
        height: Option<f32>,
    }
    let set: IconSet = serde_json::from_slice(&std::fs::read(file)?)?;
    let svg = |icon: &Icon| {
        let (width, height) = (icon.width.unwrap_or(set.width), icon.height.unwrap_or(set.height));
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{}</svg>"#, icon.body)
    };
    Ok(set.icons.values().map(svg).collect())
}

/// Whether the icon is its own mirror image, left to right, in all but one of 200 pixels.
pub fn is_symmetric(svg: &str) -> Result<bool> {
    const SIDE: usize = 288;
    const CLEAR_DIFFERENCE: u8 = 80;
    let pixmap = render(svg, SIDE)?;
    let pixels: &[[u8; 4]] = pixmap.data().as_chunks().0;
    let solid = || (0..pixels.len()).filter(|&at| pixels[at][3] >= 128);
    let columns = || solid().map(|at| at % SIDE);
    let Some((left, right)) = columns().min().zip(columns().max()) else { return Ok(false) };
    let differs = |&at: &usize| {
        let image = pixels[at - at % SIDE + left + right - at % SIDE];
        pixels[at].iter().zip(image).any(|(own, other)| own.abs_diff(other) > CLEAR_DIFFERENCE)
    };
    Ok(200 * solid().filter(differs).count() <= solid().count())
}

fn render(svg: &str, side: usize) -> Result<Pixmap> {
    let tree = Tree::from_str(svg, &Default::default(), &Default::default())?;
    let mut pixmap = Pixmap::new(side as u32, side as u32).context("no pixels")?;
    let scale = side as f32 / tree.size().width().max(tree.size().height());
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}
