//! Gives each picture its name, its file and its place in that file.

use std::collections::{BTreeMap, HashMap};

use xxhash_rust::xxh3::Xxh3;

use super::earlier::EarlierPack;
use super::history::AtlasHistory;
use super::kinds::{self, Scope};
use super::names::page_file;
use super::picture::Picture;
use super::read::Contents;
use super::target::Target;
use crate::base::{Color, Density, Grid, Result, id};
use crate::engine::atlas::{self, PagePosition, Sprite};
use crate::engine::manifest::{Filter, ImageRecord, PictureKind, TextureRecord};
use crate::render::bitmap::Bitmap;

pub struct Layout<'a> {
    pub images: Vec<ImageRecord>,
    pub textures: Vec<Texture<'a>>,
    /// The names of the sprites that scenes will lose, since they go to another page.
    pub moved_sprites: Vec<String>,
}

/// One PNG file. Its record has no hash yet.
pub struct Texture<'a> {
    pub record: TextureRecord,
    /// The same for the same pixels.
    pub digest: u128,
    source: TextureSource<'a>,
}

enum TextureSource<'a> {
    Loose(&'a Picture),
    Page(BTreeMap<PagePosition, &'a Picture>),
}

/// With `repack`, the earlier atlas has no say in the new one.
pub fn of<'a>(contents: &'a Contents, target: &Target, earlier: &EarlierPack, repack: bool) -> Layout<'a> {
    let prefix = target.engine.spec().texture_prefix;
    let mut images: Vec<_> = contents.pictures.iter().map(|picture| loose_image(picture, contents, target)).collect();
    let history = if repack { AtlasHistory::default() } else { AtlasHistory::of(earlier) };
    let (spots, moved_sprites) = match target.page_side {
        Some(side) => spots(contents, &images, &history, side, target),
        None => Default::default(),
    };

    let (mut pages, mut loose) = (BTreeMap::<u32, BTreeMap<_, _>>::new(), Vec::new());
    for (index, (picture, image)) in contents.pictures.iter().zip(&mut images).enumerate() {
        if let Some(&spot) = spots.get(&index) {
            (image.file, image.x, image.y) = (page_file(prefix, spot.page), spot.x, spot.y);
            pages.entry(spot.page).or_default().insert(spot, picture);
        } else {
            let (file, filter) = (image.file.clone(), (kinds::spec(picture.kind).filter)(target));
            let record = TextureRecord { file, width: image.width, height: image.height, filter, ..Default::default() };
            loose.push(Texture { record, digest: picture.digest, source: TextureSource::Loose(picture) });
        }
    }
    let pages = pages.into_iter().map(|(page, pictures)| Texture::page(page_file(prefix, page), pictures));
    Layout { images, textures: pages.chain(loose).collect(), moved_sprites }
}

fn loose_image(picture: &Picture, contents: &Contents, target: &Target) -> ImageRecord {
    let (kind, prefix) = (kinds::spec(picture.kind).name, target.engine.spec().texture_prefix);
    let mut id = match (&picture.piece, &kinds::spec(picture.kind).scope) {
        (Some(piece), _) => piece.name.clone(),
        (None, Scope::Shape(_)) => contents.levels[picture.level].record.shape.clone(),
        (None, _) => contents.levels[picture.level].record.id.clone(),
    };
    let mut name = [&id::asset_name(&id), "_", kind].concat();
    if picture.density != Density::ONE {
        id += &format!("@{}x", picture.density);
        name += &format!("_{}x", picture.density).replace('.', "_");
    }
    let file = [kind, "/", prefix, &name, ".png"].concat();
    let kit = picture.piece.as_ref().map(|piece| Box::new(piece.record.clone()));
    let chapter = match kinds::spec(picture.kind).scope {
        Scope::Level(..) if target.is_split => contents.levels[picture.level].record.chapter.clone(),
        _ => String::new(),
    };
    let (width, height) = (picture.width, picture.height);
    ImageRecord { id, kind: kind.to_owned(), name, file, x: 0, y: 0, width, height, kit, chapter }
}

/// The spot of each picture that goes in the atlas, by its index, and the sprites whose move breaks references to them.
/// A picture that is too large for a page stays loose.
fn spots(
    contents: &Contents,
    images: &[ImageRecord],
    history: &AtlasHistory,
    page_side: u32,
    target: &Target,
) -> (HashMap<usize, PagePosition>, Vec<String>) {
    let (mut indexes, mut sprites, mut groups) = (Vec::new(), Vec::new(), HashMap::new());
    for (index, &Picture { level, kind, width, height, digest, .. }) in contents.pictures.iter().enumerate() {
        let belongs = (kinds::spec(kind).filter)(target) == Filter::Nearest && kind != PictureKind::Kit;
        if belongs && atlas::fits(width, height, page_side) {
            let (name, is_edited) = (&images[index].name, history.is_edited(&contents.levels[level].record));
            let next_group = groups.len();
            let group = *groups.entry(&images[index].chapter).or_insert(next_group);
            sprites.push(Sprite { name, width, height, digest, earlier: history.place_of(name), is_edited, group });
            indexes.push(index);
        }
    }
    let pages_are_ids = target.engine.spec().sprites_in_sidecar.is_some();
    let spots = atlas::arrange(&sprites, page_side, pages_are_ids);
    let mut moved = Vec::new();
    for (sprite, spot) in sprites.iter().zip(&spots) {
        if pages_are_ids && sprite.earlier.is_some_and(|(earlier, _)| earlier.page != spot.page) {
            moved.push(sprite.name.to_owned());
        }
    }
    (indexes.into_iter().zip(spots).collect(), moved)
}

impl<'a> Texture<'a> {
    fn page(file: String, pictures: BTreeMap<PagePosition, &'a Picture>) -> Self {
        let (mut record, mut digest) = (TextureRecord { file, atlas: true, ..Default::default() }, Xxh3::new());
        for (&spot, picture) in &pictures {
            let (right, bottom) = atlas::extent(spot, picture.width, picture.height);
            (record.width, record.height) = (record.width.max(right), record.height.max(bottom));
            digest.update(&[&spot.x.to_le_bytes()[..], &spot.y.to_le_bytes(), &picture.digest.to_le_bytes()].concat());
        }
        Self { record, digest: digest.digest128(), source: TextureSource::Page(pictures) }
    }

    pub fn draw(&self, contents: &Contents, target: &Target) -> Result<Bitmap> {
        match &self.source {
            TextureSource::Loose(picture) => contents.draw(picture, target),
            TextureSource::Page(pictures) => {
                let mut page =
                    Grid::filled(self.record.width as usize, self.record.height as usize, Color::TRANSPARENT);
                for (&spot, picture) in pictures {
                    atlas::paste(&mut page, spot, &contents.draw(picture, target)?.to_pixels());
                }
                Ok(Bitmap::from_pixels(page))
            }
        }
    }
}
