//! What a file's path and content say of whether it holds a game's levels. Only `init` weighs such evidence.

use crate::format::{self, Document, Role, Table, is_featureless, keys};
use crate::puzzle::Body;

const TEST_WORDS: &[&str] = &["test", "spec", "mock", "fixture", "testdata"];
const LEVEL_WORDS: &[&str] = &["solution", "answer", "problem", "pattern", "board", "grid"];
/// Words for pictures that are part of a game's screens.
const ART_WORDS: &[&str] = &[
    "ui",
    "gui",
    "icon",
    "button",
    "btn",
    "logo",
    "background",
    "bg",
    "cursor",
    "thumb",
    "thumbnail",
    "preview",
    "screenshot",
    "splash",
    "frame",
    "select",
    "menu",
    "cell",
    "sprite",
    "texture",
];
/// Words for grids that are no levels.
const OTHER_WORDS: &[&str] = &[
    "tilemap",
    "tileset",
    "font",
    "shader",
    "save",
    "saved",
    "solver",
    "generator",
    "editor",
    "example",
    "sample",
    "demo",
    "plugin",
    "addon",
    "vendor",
    "template",
    "unlock",
    "score",
];
const TILE_MAP_WORDS: &[&str] =
    &["tileset", "tilemap", "tilewidth", "layer", "wall", "collision", "spawn", "enemies", "maze", "terrain", "font"];
const SCRIPTS_AND_SCENES: &[&str] = &[
    "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "html", "htm", "vue", "svelte", "lua", "luau", "py", "pyw",
    "gd", "c", "h", "cc", "cpp", "hpp", "cs", "java", "kt", "swift", "dart", "go", "tscn", "prefab", "unity", "asset",
];

/// What the words of a path suggest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    Test,
    Levels,
    Other,
    None,
}

/// How surely some grids are levels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// They are too small or too plain, or their keys are those of a tile map.
    Unlikely,
    /// They could be any pictures.
    Bare,
    /// Their keys or their path say so.
    Named,
    /// They obey a puzzle's rules, or are in a format that holds nothing else.
    Proven,
}

/// `path` has `/`, and starts at the project. The name that is nearest to the file decides.
pub fn hint(path: &str, is_picture: bool) -> Hint {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    // `test_level` and `board.test.js` are tests, but `test_tube` is a picture of one.
    let is_plain =
        |word: &str| keys::has(word, TEST_WORDS) || is_level_name(word) || !word.contains(char::is_alphabetic);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_test_name = is_script_or_scene(extension) && extension != "asset" || keys::words(stem).all(is_plain);
    if folders.split('/').any(|folder| keys::has(folder, TEST_WORDS)) || keys::has(stem, TEST_WORDS) && is_test_name {
        return Hint::Test;
    }
    let of_name = |name: &str| match name {
        _ if keys::has(name, OTHER_WORDS) || is_picture && keys::has(name, ART_WORDS) => Some(Hint::Other),
        _ => is_level_name(name).then_some(Hint::Levels),
    };
    // A picture called `sudoku` is a logo, and one called `level_3` may be a level.
    let counts = |hint: &Hint| !is_picture || *hint == Hint::Other || name.contains(|c: char| c.is_ascii_digit());
    of_name(if is_picture { stem } else { name })
        .filter(counts)
        .or_else(|| folders.rsplit('/').find_map(of_name))
        .unwrap_or(Hint::None)
}

pub fn is_level_name(name: &str) -> bool {
    Role::Levels.is_in(name) || keys::has(name, LEVEL_WORDS)
}

/// Whether most files of this kind are code or scenes, of which a project has thousands.
pub fn is_script_or_scene(extension: &str) -> bool {
    SCRIPTS_AND_SCENES.contains(&extension)
}

/// Whether a text could have a level in it. This is far quicker than parsing it.
pub fn has_a_trace_of_levels(bytes: &[u8], is_script: bool) -> bool {
    const WORDS: [&str; 6] = ["solution", "nonogram", "picross", "sudoku", "puzzle", "clue"];
    /// Any program has these words, but few of its data files do.
    const DATA_WORDS: [&str; 6] = ["grid", "cell", "tile", "pixel", "row", "answer"];
    const LEAST_CELLS: usize = 25;
    let is_cell = |byte: &&u8| byte.is_ascii_digit() || b"#.xX".contains(byte);
    let is_in_grid = |byte: &u8| is_cell(&byte) || byte.is_ascii_whitespace() || b",;|_*-'\"[]{}()".contains(byte);
    let text = encoding_rs::UTF_8.decode(bytes).0.to_ascii_lowercase();
    let has_grid =
        |stretch: &[u8]| stretch.len() >= LEAST_CELLS && stretch.iter().filter(is_cell).count() >= LEAST_CELLS;
    let ends_in_a_run = |row: &str| matches!(row.as_bytes(), [.., b'0'..=b'9', b'a'..=b'z']);
    WORDS.iter().chain(DATA_WORDS.iter().filter(|_| !is_script)).any(|word| text.contains(word))
        || text.as_bytes().split(|byte| !is_in_grid(byte)).any(has_grid)
        || text.matches("true,").nth(LEAST_CELLS / 3).is_some()
        || text.split('|').filter(|row| ends_in_a_run(row)).nth(2).is_some()
}

/// The weight of what a file reads as, which is that of its strongest level.
pub fn strength(table: &Table, hint: Hint, extension: &str) -> Strength {
    const LEAST_SIDE: usize = 3;
    const MOST_PIXELS: usize = 100;
    let Document { entries, unread, is_image, .. } = &table.document;
    let of_level = |entry: &format::Entry| {
        let (Ok(puzzle), account) = (&entry.puzzle, entry.account.as_deref().cloned().unwrap_or_default()) else {
            return Strength::Unlikely;
        };
        let own_keys = || account.path.iter().chain(account.parts.iter().map(|(_, key)| key));
        let is_tile_map = own_keys().chain(&account.unread).chain(unread).any(|key| keys::has(key, TILE_MAP_WORDS));
        let is_named =
            own_keys().any(|key| Role::Levels.is_in(key) || Role::Solution.is_in(key) || keys::has(key, &["problem"]));
        // A table can make a picture of nearly any numbers.
        let is_forced = !table.keys.is_empty() && !is_named && account.parts.iter().any(|(_, key)| is_no_grid_key(key));
        let (width, height) = puzzle.body.size();
        match &puzzle.body {
            _ if format::is_puzzle_extension(extension) => Strength::Proven,
            Body::Art(_) if *is_image => Strength::Unlikely,
            body if is_featureless(body) || *is_image && width.max(height) > MOST_PIXELS => Strength::Unlikely,
            Body::Sudoku(sudoku) if sudoku.houses().conflicts(sudoku.givens()).is_empty() => Strength::Proven,
            Body::Sudoku(_) => Strength::Unlikely,
            Body::Nonogram(puzzle) if puzzle.picture().is_none() && !is_forced => Strength::Proven,
            _ if account.parts.iter().any(|(role, _)| *role == Role::Rows) && !is_forced => Strength::Proven,
            _ if is_tile_map || is_forced || width.min(height) < LEAST_SIDE => Strength::Unlikely,
            _ if is_named || hint == Hint::Levels => Strength::Named,
            _ => Strength::Bare,
        }
    };
    entries.iter().map(of_level).max().unwrap_or(Strength::Unlikely)
}

/// Whether a path has keys, of which none says anything of cells or clues.
fn is_no_grid_key(path: &str) -> bool {
    let mut steps = path.split('.').filter(|step| step.contains(char::is_alphabetic)).peekable();
    steps.peek().is_some() && steps.all(|step| Role::of_grid(step).is_none() && Role::of_clues(step).is_none())
}
