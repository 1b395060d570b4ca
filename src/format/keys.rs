//! What files of every format call the parts of a level: one table from keys to roles.

use crate::puzzle::Metadata;

/// What a field of a level is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Id,
    Title,
    Author,
    Copyright,
    License,
    Difficulty,
    Picture,
    Rows,
    Columns,
    Palette,
    Background,
    Width,
    Height,
    Problem,
    Solution,
    Givens,
    Blanks,
    Regions,
    Start,
    Reveal,
    Progress,
    Notes,
    /// Both sides, as in `[10, 15]`.
    #[serde(skip)]
    Size,
    /// Perhaps the puzzle, but many other things have such a key too.
    #[serde(skip)]
    Grid,
    /// Clues that are named by a direction. Games disagree on whether those are the rows or the columns.
    #[serde(skip)]
    Across,
    #[serde(skip)]
    Down,
    /// A value that holds levels, or one level.
    #[serde(skip)]
    Levels,
}

type Words = &'static [&'static str];

impl Role {
    /// The whole keys that have this role, in order of preference. They are spelled as by [`key`].
    pub fn keys(self) -> Words {
        match self {
            Self::Id => &["id", "puzzleid", "levelid", "uid", "uuid", "slug", "key"],
            Self::Title => &["title", "displayname", "name", "puzzlename", "levelname"],
            Self::Author => &["author", "by", "creator"],
            Self::Copyright => &["copyright"],
            Self::License => &["license", "licence"],
            Self::Difficulty => &["difficulty", "difficultylevel", "tier", "grade", "level", "rating"],
            Self::Solution => &["solution", "solutiongrid", "solutions", "goal", "answer", "solved"],
            Self::Picture => &["picture", "grid", "cells", "pixels"],
            Self::Problem => {
                &["problem", "givens", "quiz", "quizzes", "question", "mission", "initial", "puzzle", "puzzles"]
            }
            Self::Grid => {
                &["pattern", "board", "matrix", "bitmap", "image", "art", "map", "layout", "tiles", "data", "rows"]
            }
            Self::Progress => &["progress", "progressstring", "rle", "state", "save", "current"],
            Self::Palette => &["palette", "colors", "colours", "colorpalette"],
            Self::Background => &["background", "backgroundcolor"],
            Self::Width => {
                &["width", "w", "cols", "columns", "numcols", "gridwidth", "sizex", "columncount", "colcount"]
            }
            Self::Height => &["height", "h", "rows", "numrows", "gridheight", "sizey", "rowcount"],
            Self::Size => &["size", "gridsize", "dimensions"],
            Self::Regions => &["regions", "regionmap", "regionids", "areas", "jigsawregions"],
            Self::Levels => &["puzzle", "level", "data", "nonogram", "sudoku", "game", "board", "result", "state"],
            _ => &[],
        }
    }

    /// Whether a word of a key suggests this role. `RowConstraints`, `row_numbers` and `Rows:` all have the word `row`.
    pub fn is_in(self, key: &str) -> bool {
        let words: Words = match self {
            Self::Title => &["title", "name", "label"],
            Self::Solution => &["solution", "solved", "answer", "ans", "sol", "target", "goal", "correct"],
            Self::Picture => &["picture", "grid", "cell", "pixel", "puzzle", "nonogram", "sudoku", "filled"],
            Self::Problem => PROBLEM_WORDS,
            Self::Grid => return has(key, GRID_WORDS) || has(key, LAYER_WORDS),
            Self::Progress => PROGRESS_WORDS,
            Self::Notes => &["note", "pencil", "earmark", "candidate", "mark"],
            Self::Rows => &["row", "left", "side", "zeile", "zeilen", "ligne", "fila", "righe", "linha", "wiersze"],
            Self::Columns => &["col", "column", "top", "up", "upper", "spalte", "colonne", "coluna", "kolumny"],
            Self::Across => &["horizontal", "horiz", "hor", "h", "across", "line"],
            Self::Down => &["vertical", "vert", "ver", "v", "down"],
            Self::Width => &["width", "col", "column", "x"],
            Self::Height => &["height", "row", "y"],
            Self::Size => &["size", "dimension", "dim", "side"],
            Self::Levels => {
                &["puzzle", "nonogram", "nono", "picross", "griddler", "hanjie", "sudoku", "level", "stage"]
            }
            _ => &[],
        };
        has(key, words)
    }

    /// The role's key in the `fields` of a declaration.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Which grid of a level a key names. `None` for a level's own name, such as `cat` or `level2`.
    pub fn of_grid(key: &str) -> Option<Self> {
        let moments = [Self::Notes, Self::Progress, Self::Solution, Self::Problem];
        let shapes = [Self::Picture, Self::Grid];
        // The first word decides, as in `playerSolution` and `initialState`.
        let by_word = || words(key).find_map(|word| moments.into_iter().find(|role| role.is_in(word)));
        let whole = || moments.into_iter().chain(shapes).find(|role| is_named(key, role.keys()));
        let is_numbered = key.contains(|c: char| c.is_ascii_digit());
        whole().or_else(by_word).or_else(|| shapes.into_iter().find(|role| role.is_in(key))).filter(|_| !is_numbered)
    }

    /// Which clues a key or a heading names: `Rows`, `Columns`, `Across` or `Down`.
    pub fn of_clues(key: &str) -> Option<Self> {
        [[Self::Rows, Self::Columns], [Self::Across, Self::Down]].into_iter().find_map(|[first, second]| {
            (first.is_in(key) != second.is_in(key)).then(|| if first.is_in(key) { first } else { second })
        })
    }
}

const PROBLEM_WORDS: Words =
    &["problem", "given", "quiz", "initial", "start", "unsolved", "fixed", "task", "original", "clue", "hint"];
const PROGRESS_WORDS: Words = &[
    "progress", "player", "user", "current", "entered", "entries", "entry", "state", "save", "saved", "guess",
    "attempt", "working", "played", "input",
];
const GRID_WORDS: Words = &[
    "pattern", "board", "matrix", "bitmap", "image", "art", "map", "layout", "tile", "data", "row", "line", "field",
    "shape", "template", "level", "scheme", "sprite", "value", "digit", "square", "block",
];
/// Words for a second picture of a level.
const LAYER_WORDS: Words = &["mask", "revealed", "visible", "hidden", "preview", "thumbnail", "colored"];

/// Words that go with `row` and `column` in the key of a list of clues.
pub const CLUE_WORDS: Words = &["clue", "hint", "constraint", "number", "header", "tip", "rule", "key", "run", "count"];

/// Whether a key or a column's heading is one of `names`, which are spelled as by [`key`].
pub fn is_named(key: &str, names: &[&str]) -> bool {
    names.iter().any(|name| letters(key).eq(name.chars()))
}

/// A key as it is compared, so that `rowClues`, `ROW_CLUES`, `Row clues` and Unity's `m_RowClues` are all `rowclues`.
pub fn key(text: &str) -> String {
    letters(text).collect()
}

fn letters(key: &str) -> impl Iterator<Item = char> {
    key.strip_prefix("m_").unwrap_or(key).chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// Whether a key is the one that a step of a declared path names.
pub fn is_step(name: &str, step: &str) -> bool {
    step == "*" || name == step || !name.is_empty() && letters(name).eq(letters(step)) && !key(step).is_empty()
}

/// Whether `word` is among `words`, ignoring case.
pub fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|candidate| word.eq_ignore_ascii_case(candidate))
}

/// Whether a key has one of the words of a vocabulary, which are in lower case.
pub fn has(key: &str, vocabulary: &[&str]) -> bool {
    words(key).any(|word| vocabulary.iter().any(|wanted| is_form_of(word, wanted)))
}

/// The word itself, its plural, or the word run together with another, as in `rowclues` and `solutiondata`.
fn is_form_of(word: &str, wanted: &str) -> bool {
    let Some((start, rest)) = word.split_at_checked(wanted.len()) else { return false };
    let is_compound =
        || rest.len() < 16 && CLUE_WORDS.iter().any(|next| is_form_of(rest.trim_start_matches('s'), next));
    match wanted.len() {
        _ if !start.eq_ignore_ascii_case(wanted) => false,
        // So short a word starts too many others.
        ..3 => rest.is_empty(),
        3..6 => is_one_of(rest, &["", "s"]) || is_compound(),
        _ => true,
    }
}

/// Words end at anything but a letter or a digit, before a capital, and where letters and digits meet.
pub fn words(key: &str) -> impl Iterator<Item = &str> {
    const MOST_BYTES: usize = 128;
    let mut rest = &key[..key.floor_char_boundary(MOST_BYTES)];
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut last = rest.chars().next()?;
        let is_boundary = |next: char| {
            let last = std::mem::replace(&mut last, next);
            !next.is_alphanumeric()
                || last.is_lowercase() && next.is_uppercase()
                || last.is_numeric() != next.is_numeric()
        };
        let word;
        (word, rest) = rest.split_at(rest.find(is_boundary).unwrap_or(rest.len()));
        Some(word)
    })
}

/// The key without the words that tell its part in a level: `cat` for `catRowClues`.
pub fn subject(key: &str) -> String {
    words(key).filter(|word| Role::of_clues(word).is_none() && !has(word, CLUE_WORDS)).collect::<Vec<_>>().join("_")
}

/// A text for metadata or an id: trimmed, and `None` if nothing is left.
pub fn label(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(str::to_owned)
}

/// Whether a text under this key is the label that the key names. A whole number under `level` counts the levels.
pub fn is_label(key: &str, text: &str) -> bool {
    key != "level" || text.parse::<u64>().is_err()
}

/// A record's metadata. `get` gives its text for a role.
pub fn metadata(mut get: impl FnMut(Role) -> Option<String>) -> Metadata {
    Metadata {
        title: get(Role::Title),
        author: get(Role::Author),
        copyright: get(Role::Copyright),
        license: get(Role::License),
        difficulty: get(Role::Difficulty),
        ..Metadata::default()
    }
}

/// The text for a role, in a format in which `get` gives the text under a key.
pub fn find_label(role: Role, get: impl Fn(&str) -> Option<String>) -> Option<String> {
    role.keys().iter().find_map(|key| get(key).filter(|text| is_label(key, text)))
}

/// Whether an id or metadata is read from this key.
pub fn is_label_key(key: &str) -> bool {
    let labels = [Role::Id, Role::Title, Role::Author, Role::Copyright, Role::License, Role::Difficulty];
    labels.iter().any(|role| is_named(key, role.keys()))
}

/// Fills in what a collection says about all of its puzzles, which is everything but a title.
pub fn inherit(own: Metadata, collection: &Metadata) -> Metadata {
    Metadata {
        author: own.author.or_else(|| shared(&collection.author)),
        copyright: own.copyright.or_else(|| shared(&collection.copyright)),
        license: own.license.or_else(|| shared(&collection.license)),
        difficulty: own.difficulty.or_else(|| shared(&collection.difficulty)),
        ..own
    }
}

/// A copy of a text for one of many puzzles. It is cut short, or memory would grow with the square of the file.
pub fn shared(text: &Option<String>) -> Option<String> {
    const MAX_BYTES: usize = 1024;
    text.as_ref().map(|text| text[..text.floor_char_boundary(MAX_BYTES)].to_owned())
}

/// Whether a word that has no key to explain it is a difficulty.
pub fn is_difficulty(word: &str) -> bool {
    difficulty_rank(word).is_some()
}

/// A number that is higher for a harder word.
pub fn difficulty_rank(word: &str) -> Option<usize> {
    const EASIER: Words = &["trivial", "beginner", "veryeasy", "simple", "easy", "medium", "normal", "moderate"];
    const HARDER: Words = &["intermediate", "tough", "hard", "veryhard", "difficult", "advanced", "expert"];
    const HARDEST: Words = &["master", "extreme", "evil", "fiendish", "diabolical", "insane"];
    [EASIER, HARDER, HARDEST].into_iter().flatten().position(|known| is_named(word, &[known]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_however_the_key_is_spelled() {
        for key in ["RowConstraints", "row_numbers", "ROWS", "m_rowHints2", "rowclues", "rowsclues", "clues.rows"] {
            assert_eq!(Role::of_clues(key), Some(Role::Rows), "{key}");
        }
        for key in ["arrows", "colors", "brown", "rowsAndColumns", ""] {
            assert_eq!(Role::of_clues(key), None, "{key}");
        }
        let grids = ["resolution", "unsolved", "solvedBoard"].map(Role::of_grid);
        assert_eq!(grids, [None, Some(Role::Problem), Some(Role::Solution)]);
        assert_eq!(subject("blackCatRowClues"), "black_Cat");
    }
}
