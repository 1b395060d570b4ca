//! The files of a web pack: a JSON sheet for each atlas page and nine-slice, the kit's fonts, and the helper.

use serde_json::{Map, Value, json};

use super::bmfont::{self, Syntax};
use super::{File, Helper, Sharpness, Spec, file_name, generic, images_by_texture};
use crate::engine::hook::{Evidence, Hook, Project, Step};
use crate::engine::manifest::{ImageRecord, Manifest, TextureRecord};

pub const SPEC: Spec = Spec {
    name: "web",
    atlas: true,
    has_helper: true,
    has_board: true,
    is_served_whole: true,
    top_entries: &["thumbgen"],
    files,
    sharpness: Sharpness::ByHand("the web has no sidecars: show a thumbnail with `image-rendering: pixelated`"),
    is_own_text: is_own_sheet,
    hook: HOOK,
    ..generic::SPEC
};

/// Each module and its `.d.ts` file, which is TypeScript's output for the JSDoc: `npm run types` in tests/engines/web.
macro_rules! with_types {
    ($($name:literal),*) => {
        &[$(
            (concat!($name, ".js"), include_str!(concat!($name, ".js"))),
            (concat!($name, ".d.ts"), include_str!(concat!("types/", $name, ".d.ts"))),
        )*]
    };
}

#[rustfmt::skip]
const MODULES: &[(&str, &str)] = with_types![
    "levels", "catalog", "level", "record", "progress", "pieces", "url", "phaser", "pixi",
    "game", "rules", "line_logic", "techniques",
    "board", "board_colors", "board_controls", "board_grid", "board_layout", "board_painter", "board_pen"
];

/// Node.js takes the modules for CommonJS without it.
const MODULE_MARK: &str =
    "{ \"type\": \"module\", \"description\": \"Written by `thumbgen pack`: edits are lost.\" }\n";

/// The name and the text of each file in this much of the helper.
pub fn helper_files(helper: Helper) -> impl Iterator<Item = (&'static str, &'static str)> {
    MODULES.iter().copied().chain([(PACKAGE, MODULE_MARK)]).filter(move |(name, _)| match helper {
        Helper::All => true,
        Helper::Phaser => !name.contains("pixi"),
        Helper::Pixi => !name.contains("phaser"),
        Helper::Plain => !name.contains("pixi") && !name.contains("phaser"),
        Helper::None => false,
    })
}

fn files(manifest: &Manifest) -> Vec<File<'_>> {
    let generated =
        |(name, source): (_, &'static str)| File::generated(format!("thumbgen/{name}"), || source.to_owned());
    let mut files: Vec<_> = helper_files(manifest.helper).map(generated).collect();
    for (page, images) in images_by_texture(manifest) {
        if page.atlas || images.iter().any(|image| image.slice_border().is_some()) {
            files.push(File::generated(sheet_path(page), move || sheet_json(manifest, page, &images)));
        }
    }
    files.extend(bmfont::files(manifest, Syntax::Text));
    // Only Phaser reads this form.
    if !matches!(manifest.helper, Helper::Pixi | Helper::Plain) {
        files.extend(bmfont::files(manifest, Syntax::Xml));
    }
    files
}

fn sheet_path(page: &TextureRecord) -> String {
    format!("{}.json", page.file.trim_end_matches(".png"))
}

/// An atlas page or a nine-slice in the JSON hash form, the only one that both Phaser and PixiJS read.
fn sheet_json(manifest: &Manifest, page: &TextureRecord, images: &[&ImageRecord]) -> String {
    let frames = images.iter().map(|image| (image.name.clone(), sheet_frame(image)));
    // PixiJS loads these with the first page. Sheets that named each other would wait for each other.
    let mut pages = manifest.textures.iter().filter(|texture| texture.atlas);
    let is_first = pages.next().is_some_and(|first| first.file == page.file);
    // In a split pack, a chapter's pages wait until the game asks for that chapter.
    let other_sheets = if is_first && !manifest.is_split() { pages.map(sheet_path).collect() } else { Vec::new() };
    let sheet = json!({
        "frames": frames.collect::<Map<_, _>>(),
        "meta": {
            "app": "thumbgen",
            "image": file_name(&page.file),
            "related_multi_packs": other_sheets.iter().map(|sheet| file_name(sheet)).collect::<Vec<_>>(),
            "scale": "1",
            "size": { "w": page.width, "h": page.height },
        },
    });
    format!("{sheet}\n")
}

fn sheet_frame(image @ ImageRecord { x, y, width, height, .. }: &ImageRecord) -> Value {
    let mut frame = json!({ "frame": { "x": x, "y": y, "w": width, "h": height } });
    if let Some(border) = image.slice_border() {
        let middle = |length: &u32| length.saturating_sub(border).saturating_sub(border);
        // PixiJS reads the first, and Phaser the second.
        frame["borders"] = json!({ "left": border, "top": border, "right": border, "bottom": border });
        frame["scale9Borders"] = json!({ "x": border, "y": border, "w": middle(width), "h": middle(height) });
    }
    frame
}

fn is_own_sheet(path: &str, text: &str) -> bool {
    path.ends_with(".json") && text.contains(r#""app":"thumbgen""#)
}

/// `thumbgen init` adds npm scripts that pack before the project's own.
/// Vite, Next.js and the templates of Phaser and PixiJS serve `public` as it is, and SvelteKit `static`.
const HOOK: Hook = Hook {
    detect: |names| Evidence::Weak.only_if(has_package(names)),
    puzzles: "puzzles",
    outputs: |names, _| {
        let is_svelte = names.iter().any(|name| name.starts_with("svelte.config")) && names.contains(&"static".into());
        if is_svelte { ["static/puzzles", "static/thumbgen"] } else { ["public/puzzles", "public/thumbgen"] }
    },
    helper: Some((PACKAGE, helper_for)),
    steps: hook_steps,
};

const PACKAGE: &str = "package.json";

/// npm runs `preX` before the script `X`, and ignores it if there is no `X`.
const SCRIPTS: [&[&str]; 4] =
    [&["scripts", "thumbgen"], &["scripts", "prebuild"], &["scripts", "predev"], &["scripts", "prestart"]];

fn has_package(names: &[String]) -> bool {
    names.iter().any(|name| name == PACKAGE)
}

/// A project that depends on nothing yet may still take either library.
fn helper_for(package: &str) -> (Helper, Option<&'static str>) {
    /// These take code from the sources, and copy `public` as it is.
    const BUNDLERS: [&str; 9] =
        ["vite", "webpack", "next", "nuxt", "astro", "parcel", "react-scripts", "esbuild", "rollup"];
    let package: Value = serde_json::from_str(package).unwrap_or_default();
    let lists = ["dependencies", "devDependencies"].into_iter().filter_map(|key| package[key].as_object());
    let names: Vec<_> = lists.flat_map(Map::keys).collect();
    let helper = match ["phaser", "pixi"].map(|library| names.iter().any(|name| name.contains(library))) {
        [true, false] => Helper::Phaser,
        [false, true] => Helper::Pixi,
        [false, false] if !names.is_empty() => Helper::Plain,
        _ => Helper::All,
    };
    (helper, names.iter().any(|name| BUNDLERS.contains(&name.as_str())).then_some("src/thumbgen"))
}

fn hook_steps(project: &Project) -> Vec<Step> {
    let mut steps = Vec::new();
    if !has_package(project.names) {
        steps.push(Step::create(PACKAGE, "{\n  \"private\": true\n}\n"));
    }
    steps.extend(SCRIPTS.map(|keys| Step::insert_json(PACKAGE, keys, json!("thumbgen pack"))));
    let module = match project.helper {
        Helper::All => "levels.js, phaser.js or pixi.js",
        Helper::Phaser => "phaser.js",
        Helper::Pixi => "pixi.js",
        Helper::Plain | Helper::None => "levels.js",
    };
    let folder = project.helper_folder.map_or(format!("{}/thumbgen", project.output), str::to_owned);
    steps.push(Step::tell(match project.helper {
        Helper::None => "run `npm run thumbgen`".to_owned(),
        _ => format!("run `npm run thumbgen`, then import {module} from {folder}"),
    }));
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_names_its_frames_and_the_first_names_the_other_pages() {
        let texture = |file: &str, atlas| TextureRecord { file: file.into(), atlas, width: 8, ..Default::default() };
        let textures =
            vec![texture("atlas/page_0.png", true), texture("atlas/page_2.png", true), texture("board/a.png", false)];
        let manifest = Manifest { textures, ..Default::default() };
        let image = ImageRecord { name: "토끼_cells".into(), x: 1, y: 2, width: 3, height: 4, ..Default::default() };

        let sheet: Value = serde_json::from_str(&sheet_json(&manifest, &manifest.textures[0], &[&image])).unwrap();
        assert_eq!(sheet["frames"], json!({ "토끼_cells": { "frame": { "x": 1, "y": 2, "w": 3, "h": 4 } } }));
        assert_eq!(sheet["meta"]["image"], "page_0.png");
        assert_eq!(sheet["meta"]["related_multi_packs"], json!(["page_2.json"]));
        assert!(sheet_json(&manifest, &manifest.textures[1], &[]).contains(r#""related_multi_packs":[]"#));
    }
}
