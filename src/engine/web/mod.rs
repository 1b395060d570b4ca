//! The files of a web pack: a JSON sheet for each atlas page and nine-slice, the kit's fonts, and the helper.

mod hook;
mod sheet;

use super::bmfont::{self, Syntax};
use super::{File, Spec, generic, images_by_texture};
use crate::engine::manifest::Manifest;

pub const SPEC: Spec = Spec {
    name: "web",
    atlas: true,
    has_helper: true,
    is_served_whole: true,
    top_entries: &["thumbgen"],
    files,
    is_own_text: sheet::is_own,
    hook: hook::HOOK,
    ..generic::SPEC
};

/// The `.d.ts` files are TypeScript's output for the JSDoc in their modules: `npm run types` in tests/engines/web.
const HELPERS: [(&str, &str); 18] = [
    ("thumbgen/levels.js", include_str!("levels.js")),
    ("thumbgen/levels.d.ts", include_str!("types/levels.d.ts")),
    ("thumbgen/catalog.js", include_str!("catalog.js")),
    ("thumbgen/catalog.d.ts", include_str!("types/catalog.d.ts")),
    ("thumbgen/level.js", include_str!("level.js")),
    ("thumbgen/level.d.ts", include_str!("types/level.d.ts")),
    ("thumbgen/progress.js", include_str!("progress.js")),
    ("thumbgen/progress.d.ts", include_str!("types/progress.d.ts")),
    ("thumbgen/pieces.js", include_str!("pieces.js")),
    ("thumbgen/pieces.d.ts", include_str!("types/pieces.d.ts")),
    ("thumbgen/game.js", include_str!("game.js")),
    ("thumbgen/game.d.ts", include_str!("types/game.d.ts")),
    ("thumbgen/rules.js", include_str!("rules.js")),
    ("thumbgen/rules.d.ts", include_str!("types/rules.d.ts")),
    ("thumbgen/phaser.js", include_str!("phaser.js")),
    ("thumbgen/phaser.d.ts", include_str!("types/phaser.d.ts")),
    ("thumbgen/pixi.js", include_str!("pixi.js")),
    ("thumbgen/pixi.d.ts", include_str!("types/pixi.d.ts")),
];

fn files(manifest: &Manifest) -> Vec<File<'_>> {
    let mut files = Vec::from(HELPERS.map(|(path, source)| File::generated(path, || source.to_owned())));
    for (page, images) in images_by_texture(manifest) {
        if page.atlas || images.iter().any(|image| image.slice_border().is_some()) {
            files.push(File::generated(sheet::path(page), move || sheet::json(manifest, page, &images)));
        }
    }
    files.extend(bmfont::files(manifest, Syntax::Text));
    files.extend(bmfont::files(manifest, Syntax::Xml));
    files
}
