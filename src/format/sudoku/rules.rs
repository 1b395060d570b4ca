//! What a file says of a sudoku's rules: its boxes, its variant and its regions, or a rule that thumbgen does not know.

use std::fmt::Display;

use crate::base::{Diagnostic, Result, Size};
use crate::format::{DeclaredVariant, Role, Source, keys};
use crate::puzzle::{Body, BoxSize, Houses, MAX_SIDE, Regions, Sudoku, SudokuGrid, Variant};

const DIAGONAL: &[&str] = &["diagonal", "x", "sudokux", "xsudoku"];
const JIGSAW: &[&str] = &["jigsaw", "irregular", "squiggly", "nonomino", "geometric"];
const CLASSIC: &[&str] =
    &["classic", "standard", "normal", "default", "regular", "plain", "basic", "traditional", "vanilla", "none"];
/// The words for each rule that cannot be checked, and what messages call it.
const UNKNOWN: &[(&[&str], &str)] = &[
    (&["killer", "cage"], "killer cages"),
    (&["thermo"], "thermometers"),
    (&["arrow"], "arrows"),
    (&["kropki"], "Kropki dots"),
    (&["sandwich"], "sandwich sums"),
    (&["windoku", "hyper", "hypersudoku"], "the extra boxes of Windoku"),
    (&["knight", "antiknight"], "the anti-knight rule"),
    (&["antiking"], "the anti-king rule"),
    (&["consecutive", "nonconsecutive"], "rules on consecutive digits"),
    (&["whisper"], "German whispers"),
    (&["renban"], "Renban lines"),
    (&["palindrome"], "palindrome lines"),
    (&["inequality", "inequalities", "futoshiki", "greaterthan"], "inequality signs"),
    (&["disjoint"], "disjoint groups"),
    (&["samurai"], "samurai sudoku"),
    (&["xv"], "XV sums"),
    (&["evenodd", "oddeven"], "odd and even cells"),
    (&["quadruple"], "quadruples"),
    (&["skyscraper"], "skyscraper clues"),
    (&["girandola", "centerdot", "argyle"], "extra regions"),
];
/// Words that say nothing of the rules in the name of a variant.
const FILLERS: &[&str] =
    &["sudoku", "puzzle", "grid", "rule", "variant", "mode", "and", "with", "mini", "kids", "giant"];
/// Keys whose value may name a variant.
const NAMING_KEYS: &[&str] =
    &["type", "mode", "rule", "rules", "kind", "constraints", "gametype", "puzzletype", "sudokutype", "gamemode"];
/// As [`keys::key`] spells them.
pub const BOX_KEYS: &[&str] = &["box", "boxes", "boxsize", "blocksize"];
/// A longer text is prose, and no name.
const LONGEST_NAME: usize = 32;

/// Each statement is kept with its place, which is a slice of the source.
#[derive(Clone, Default)]
pub struct SudokuRules<'a> {
    box_size: Option<(Size, &'a str)>,
    variant: Option<(Variant, &'a str)>,
    regions: Option<(Regions, &'a str)>,
    fault: Option<(Diagnostic, &'a str)>,
}

impl<'a> SudokuRules<'a> {
    /// Takes a text under a key, as a table, a comment or an attribute has it. Returns whether it is about the rules.
    pub fn take(&mut self, key: &str, text: &str, place: &'a str) -> bool {
        if keys::is_named(key, BOX_KEYS) {
            self.take_box(text, place)
        } else if keys::is_named(key, Role::Regions.keys()) {
            self.take_regions(&region_names(text), place);
            true
        } else if keys::is_named(key, &["variant", "variants"]) {
            // A classic variant undoes what a collection has said, but for the box.
            if !self.take_variant(text, place) {
                *self = Self { box_size: self.box_size, ..Self::default() };
            }
            true
        } else if keys::is_named(key, NAMING_KEYS) || keys::has(key, &["variant"]) {
            self.take_name(text, place)
        } else if text.eq_ignore_ascii_case("true") || text == "1" {
            self.take_flag(key, place)
        } else {
            // Cages and lines are lists of numbers, in whatever spelling.
            text.chars().filter(char::is_ascii_digit).count() > 2 && self.take_list(key, place)
        }
    }

    /// `3x2`. Anything else under such a key is about another kind of box.
    pub fn take_box(&mut self, text: &str, place: &'a str) -> bool {
        let size = text.parse().ok().filter(|_| text.contains(['x', 'X', '×']));
        self.box_size = size.map(|size| (size, place)).or(self.box_size);
        size.is_some()
    }

    pub fn has_box(&self) -> bool {
        self.box_size.is_some()
    }

    /// A text that must name a variant. Returns whether that is any but the classic one.
    pub fn take_variant(&mut self, text: &str, place: &'a str) -> bool {
        let is_taken = self.take_name(text, place);
        if is_known_variant(text) {
            return is_taken;
        }
        self.refuse(&format!("the variant `{}`", text.trim()), place);
        true
    }

    /// A text that may name a variant, among other things.
    pub fn take_name(&mut self, text: &str, place: &'a str) -> bool {
        let is_name = text.len() <= LONGEST_NAME;
        // The `X` of `Expert X` names nothing.
        let is_diagonal = keys::has(text, &["diagonal"]) || keys::is_named(&words_but_size(text).concat(), DIAGONAL);
        let is_jigsaw = keys::has(text, JIGSAW);
        if let Some(rule) = unknown_rule(text) {
            self.refuse(rule, place);
        } else if is_name && is_diagonal && (is_jigsaw || keys::has(text, &["anti"])) {
            self.refuse(&format!("the variant `{text}`"), place);
        } else if is_name && is_diagonal {
            self.variant = Some((Variant::Diagonal, place));
        } else if is_name && is_jigsaw {
            self.variant.get_or_insert((Variant::Jigsaw, place));
        } else {
            return false;
        }
        true
    }

    /// A flag that is set, such as `diagonal` or `isKiller`. `showArrows` is a setting, and no rule.
    pub fn take_flag(&mut self, key: &str, place: &'a str) -> bool {
        if matches!(key, "diagonal+" | "diagonal-") {
            self.refuse(&format!("the single diagonal `{key}`"), place);
            return true;
        }
        let key = keys::key(key);
        let name = ["is", "has", "use"].iter().find_map(|verb| key.strip_prefix(verb)).unwrap_or(&key);
        name != "x" && self.take_name(name, place)
    }

    /// A list of things, such as `cages`.
    pub fn take_list(&mut self, key: &str, place: &'a str) -> bool {
        let rule = unknown_rule(key).or(keys::is_named(key, &["extraregions"]).then_some("extra regions"));
        if let Some(rule) = rule {
            self.refuse(rule, place);
        }
        rule.is_some()
    }

    /// `names` has any name for each cell's region.
    pub fn take_regions<T: PartialEq + Display>(&mut self, names: &[T], place: &'a str) {
        match Regions::new(names) {
            Ok(regions) => self.regions = Some((regions, place)),
            Err(fault) => {
                let symbols = place.trim_matches(['"', '\'']);
                let symbol = symbols.get(fault.cell..=fault.cell).filter(|_| symbols.len() == names.len());
                self.fail(fault.error, symbol.unwrap_or(place));
            }
        }
    }

    pub fn refuse(&mut self, rule: &str, place: &'a str) {
        let error = Diagnostic::error(format!("thumbgen does not know {rule}, so it cannot check or draw this sudoku"));
        let hint = "it knows boxes, diagonals and regions; `--read variant=classic` ignores the rest";
        self.fail(error.with_hint(hint), place);
    }

    pub fn fail(&mut self, error: Diagnostic, place: &'a str) {
        self.fault.get_or_insert((error, place));
    }

    /// The sudoku under these rules. The error of a wrong solution has no place.
    pub fn body(&self, source: &Source, givens: SudokuGrid, solution: Option<SudokuGrid>) -> Result<Body> {
        let sudoku = Sudoku::new(self.houses(source, givens.side(), solution.as_ref())?, givens);
        let Some(solution) = solution else { return Ok(Body::Sudoku(sudoku)) };
        sudoku.with_solution(solution).map(Body::Sudoku)
    }

    /// Why no sudoku can be read under these rules, whatever its grid.
    pub fn check(&self, source: &Source) -> Result<()> {
        match &self.fault {
            Some((error, place)) if source.file.declared.variant != Some(DeclaredVariant::Classic) => {
                Err(source.blame(place, error.clone()))
            }
            _ => Ok(()),
        }
    }

    fn houses(&self, source: &Source, side: usize, solution: Option<&SudokuGrid>) -> Result<Houses> {
        self.check(source)?;
        let declared = source.file.declared;
        let blame = |place: Option<&str>, error| place.iter().fold(error, |error, place| source.blame(place, error));
        let box_place = self.box_size.map(|(_, place)| place);
        let box_size = match self.box_size.map(|(size, _)| size).or(declared.box_size) {
            Some(size) => Some(BoxSize::within(size, side).map_err(|error| blame(box_place, error))?),
            None => solution.and_then(|solution| box_of_solution(side, solution)),
        };
        let (variant, regions) = match declared.variant {
            Some(DeclaredVariant::Classic) => (None, None),
            Some(DeclaredVariant::Diagonal) => (Some(Variant::Diagonal), self.regions.clone()),
            None => (self.variant.map(|(variant, _)| variant), self.regions.clone()),
        };
        let place = regions.as_ref().map(|&(_, place)| place).or(self.variant.map(|(_, place)| place));
        Houses::new(side, box_size, variant, regions.map(|(regions, _)| regions)).map_err(|error| blame(place, error))
    }
}

/// The boxes that a solution keeps to, where its side has a choice.
fn box_of_solution(side: usize, solution: &SudokuGrid) -> Option<BoxSize> {
    let mut sizes = BoxSize::all(side).into_iter().filter(|&size| size != BoxSize::CLASSIC && solution.side() == side);
    sizes.find(|&size| Houses::Boxes(size).conflicts(solution).is_empty())
}

fn unknown_rule(text: &str) -> Option<&'static str> {
    let names = |vocabulary: &[&str]| keys::has(text, vocabulary) || keys::is_named(text, vocabulary);
    UNKNOWN.iter().find(|(vocabulary, _)| names(vocabulary)).map(|&(_, rule)| rule)
}

/// Whether every word in the name of a variant is understood, so that `diagonal + parity` does not pass for `diagonal`.
fn is_known_variant(text: &str) -> bool {
    let text = text.trim();
    if let Ok(number) = text.parse::<usize>() {
        // A game's own number for a variant could stand for any rule.
        return number == 0 || BoxSize::usual(number).is_some();
    }
    let vocabulary = [&["diagonal"], JIGSAW, CLASSIC, FILLERS].concat();
    let is_known = |word: &&str| keys::has(word, &vocabulary) || keys::is_difficulty(word);
    let words = words_but_size(text);
    keys::is_difficulty(text) || keys::is_named(&words.concat(), DIAGONAL) || words.iter().all(is_known)
}

/// The words of a name, less its numbers and the `x` of `9x9`.
fn words_but_size(text: &str) -> Vec<&str> {
    let words: Vec<_> = keys::words(text).collect();
    let is_number = |index: usize| words.get(index).is_some_and(|word| word.starts_with(char::is_numeric));
    let is_times = |at: usize| at > 0 && words[at].eq_ignore_ascii_case("x") && is_number(at - 1) && is_number(at + 1);
    (0..words.len()).filter(|&index| !is_number(index) && !is_times(index)).map(|index| words[index]).collect()
}

/// Each cell's region in a text: a word if there are gaps between many words, and otherwise a character.
pub fn region_names(text: &str) -> Vec<&str> {
    let words: Vec<_> =
        text.split(|c: char| c.is_whitespace() || ",;|/".contains(c)).filter(|it| !it.is_empty()).collect();
    // More words than a sudoku has rows are cells.
    if words.len() > MAX_SIDE {
        return words;
    }
    words.into_iter().flat_map(|word| word.split_inclusive(|_| true)).collect()
}

/// Whether a field with no key is a jigsaw's regions. Many neighbours have the same symbol, as no digits of a grid do.
pub fn resembles_regions(field: &str) -> bool {
    let (symbols, side) = (field.as_bytes(), field.len().isqrt());
    let is_pair = |&(a, b): &(&u8, &u8)| a == b && *a != b'0' && a.is_ascii_alphanumeric();
    let pairs = |distance: usize| symbols.iter().zip(&symbols[distance..]).filter(is_pair).count();
    let kinds = || symbols.iter().collect::<std::collections::BTreeSet<_>>().len();
    side >= 4 && 2 * (pairs(1) + pairs(side)) >= symbols.len() && (side - 1..=side + 1).contains(&kinds())
}
