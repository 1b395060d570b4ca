//! What is fuzzed: for each parser, the files to start from and the commands that read them.

use std::path::Path;

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::thumbgen;
use crate::shell::project_root;

pub struct Target {
    pub name: &'static str,
    /// Fills the current folder, and returns the files in it to mutate. It is given the folder of `--samples`.
    pub prepare: fn(Option<&Path>) -> Result<Vec<Sample>>,
    /// `{}` stands for the mutated file. Whatever takes paths from that file is a dry run.
    pub commands: &'static [&'static str],
}

impl Target {
    /// Whether the mutated file is read as a puzzle, in the format that is detected.
    pub fn is_puzzle(&self) -> bool {
        self.commands == READ
    }
}

pub struct Sample {
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Solving is not what is tested here, so it gets few steps.
const READ: &[&str] =
    &["convert {} --to xml", "convert {} --to non", "convert {} --to txt --budget 500", "show {} --budget 500"];
const READ_AS_ANYTHING: &[&str] = &[
    "convert {} --to xml",
    "convert {} --to xml --from rle",
    "convert {} --to xml --from non",
    "convert {} --to xml --from xml",
    "convert {} --to xml --from json",
    "convert {} --to xml --from txt",
    "convert {} --to xml --from nin",
    "convert {} --to xml --from mk",
    "convert {} --to xml --from sdm",
    "convert {} --to xml --from sdk",
    "convert {} --to xml --from clues",
    "convert {} --to xml --from olsak",
    "convert {} --to xml --from pattern",
    "convert {} --to xml --from yaml",
    "convert {} --to xml --from toml",
    "convert {} --to xml --from godot",
    "convert {} --to xml --from js",
    "convert {} --to xml --from lua",
    "convert {} --to xml --from python",
    "convert {} --to xml --from c",
    "convert {} --to xml --from keys",
    "convert {} --to xml --from table",
];
const INSPECT: &[&str] = &[
    "inspect {}",
    "inspect .",
    "inspect {} --read order=columns-first --read width=3",
    "inspect {} --read symbols.1=red --read symbols.x=empty --read palette-start=1",
    "inspect {} --read kind=sudoku --read symbols.x=empty --read skip-lines=1 --read skip-last-lines=1",
    "inspect {} --read records=*.* --read fields.picture=grid --read fields.id=1",
    "inspect {} --read fields.solution=solution --read fields.givens=2",
    "inspect {} --read bits=high-first --read square=true --read id={list}/{own}",
    "inspect {} --read fields.picture=grid.*.* --read fields.start=rows --read fields.reveal=grid",
];
const IMPORT: &str = "import {} --size 6 --budget 5000 -o levels --force";
const PACK_GODOT: &str = "pack levels.json --no-config --dry-run --engine godot -o packed";
const PACK_UNITY: &str = "pack levels.json --no-config --dry-run --engine unity --atlas -o packed";
const PACK_UNREAL: &str = "pack levels.json --no-config --dry-run --engine unreal --atlas -o packed";
const PACK_WEB: &str = "pack levels.json --no-config --dry-run --engine web -o packed";

const THEME: &str = "base = 'dark'\nempty = '#10203040'\nfilled = 'rgb(1 2 3)'\ninks = ['red', 'hsl(120 50% 50%)']\n";
const STYLE: &str = "base = 'pixel'\nfont = ['nunito', 'inter']\ntitle-font = 'pixel'\nsymbols = true\nradius = 0.2\ngap = 0.1\nbevel = 0.1\nthin-width = 0.1\n\
    thick-width = 0.2\ncross-weight = 0.1\ncard-radius = 1\nshadow-size = 0.5\npixel-art = false\n";
const GODOT_PROJECT: &str = "config_version=5\n\n[editor_plugins]\n\nenabled=PackedStringArray(\"res://a.cfg\")\n";
const UNREAL_PROJECT: &str = r#"{"FileVersion": 3, "Plugins": [{"Name": "Paper2D", "Enabled": true}]}"#;
const WEB_PROJECT: &str = r#"{"name": "game", "scripts": {"build": "vite build", "dev": "vite"}}"#;

pub const TARGETS: &[Target] = &[
    Target { name: "rle", prepare: |more| puzzles(more, &["rle"]), commands: READ },
    Target { name: "non", prepare: |more| puzzles(more, &["non"]), commands: READ },
    Target { name: "xml", prepare: |more| puzzles(more, &["xml", "pbn", "opensudoku"]), commands: READ },
    Target { name: "plist", prepare: |more| puzzles(more, &["plist", "nonogram"]), commands: READ },
    Target { name: "yaml", prepare: |more| puzzles(more, &["yaml", "asset"]), commands: READ },
    Target { name: "toml", prepare: |more| puzzles(more, &["toml"]), commands: READ },
    Target { name: "godot", prepare: |more| puzzles(more, &["tres", "tscn"]), commands: READ },
    Target { name: "code", prepare: |more| puzzles(more, &["js", "ts", "lua", "py", "cs"]), commands: READ },
    Target { name: "keys-table", prepare: |more| puzzles(more, &["ini", "tsv"]), commands: READ },
    Target { name: "clues", prepare: |more| puzzles(more, &["clues", "cwd", "g", "pattern", "grid"]), commands: READ },
    Target { name: "json", prepare: |more| puzzles(more, &["json"]), commands: READ },
    Target { name: "nin-mk", prepare: |more| puzzles(more, &["nin", "mk"]), commands: READ },
    Target { name: "txt-csv", prepare: |more| puzzles(more, &["txt", "csv"]), commands: READ },
    Target { name: "sdm-sdk", prepare: |more| puzzles(more, &["sdm", "sdk", "ss"]), commands: READ },
    Target {
        name: "image",
        prepare: |more| puzzles(more, &["png", "pbm", "gif", "bmp"]),
        commands: &["show {}", "show {} --art-scale 2"],
    },
    Target {
        name: "aseprite",
        prepare: |more| puzzles(more, &["aseprite"]),
        commands: &["show {}", IMPORT, "import {} --size 6 --split frames,layers --budget 5000 -o levels --force"],
    },
    Target { name: "import-svg", prepare: |more| puzzles(more, &["svg"]), commands: &[IMPORT] },
    Target {
        name: "import-raster",
        prepare: |more| puzzles(more, &["png", "gif", "bmp", "jpg", "webp"]),
        commands: &[IMPORT, "import {} --sheet 4 --inks 3 --budget 5000 -o levels --force"],
    },
    Target {
        name: "fix",
        prepare: |more| {
            puzzles(more, &["rle", "non", "xml", "json", "nin", "txt", "csv", "sdm", "sdk", "png", "gif", "bmp"])
        },
        commands: &["fix {} --in-place --budget 50000", "fix {} --in-place --marks --budget 50000"],
    },
    Target {
        name: "datatable",
        prepare: |_| copies(&[], &["studio/stages.csv"]),
        commands: &["convert {} --to json", "inspect {}"],
    },
    Target { name: "detection", prepare: nameless_puzzles, commands: READ_AS_ANYTHING },
    Target { name: "inspect", prepare: nameless_puzzles, commands: INSPECT },
    Target {
        name: "read-table",
        prepare: |_| copies(&["declared/world.json"], &["declared/thumbgen.toml"]),
        commands: &["inspect world.json --config {}"],
    },
    Target {
        name: "saves",
        prepare: |_| {
            copies(
                &["formats/levels.json"],
                &[
                    "formats/saves.rle",
                    "formats/saves.json",
                    "formats/sudoku.csv",
                    "progress.rle",
                    "studio/levels.yaml",
                ],
            )
        },
        commands: &["show levels.json --progress {}"],
    },
    Target {
        name: "moves",
        prepare: |_| copies(&["demo/puzzles/coffee.json"], &["demo/moves.json"]),
        commands: &["replay coffee.json {} --to rle -o -", "replay coffee.json {} --step 3"],
    },
    Target {
        name: "pencil-marks",
        prepare: |_| {
            let saves =
                ["sudoku/export.opensudoku", "sudoku/gnome.json", "sudoku/backup.json", "sudoku/candidates.txt"];
            let mut samples = copies(&["formats/sudoku.sdk", "sudoku/shapes.json"], &saves)?;
            samples.push(sample("save.txt", "kids 0003300200212104~3A900000")?);
            samples
                .push(sample("save.json", r#"{"id": "kids", "board": "0003300200212104", "notes": {"0,1": [2, 4]}}"#)?);
            Ok(samples)
        },
        commands: &["show sudoku.sdk --progress {}", "board shapes.json --id kids --cell 12 --progress {} -o -"],
    },
    Target {
        name: "mark-moves",
        prepare: |_| copies(&["sudoku/shapes.json"], &["sudoku/moves.json"]),
        commands: &["replay shapes.json {} --id kids --to rle -o -"],
    },
    Target { name: "theme", prepare: |_| one("theme.toml", THEME), commands: &["render --rle 1B2B3B --theme {} -o -"] },
    Target {
        name: "style",
        prepare: |_| one("theme.toml", STYLE),
        commands: &[
            "render --rle 1B2B0B --size 48 --theme {} -o -",
            "render --rle 1B2B0B --size 64 --locked --theme {} -o -",
            "board --rle 1B3B --inks white --size 200x90 --solution --title a --theme {} -o -",
            "board --rle 1B0B --cell 12 --solution --select 0,0,0,0 --title a --theme {} -o -",
        ],
    },
    Target {
        name: "font",
        prepare: |_| {
            copies(
                &[],
                &["fonts/variable.woff2", "fonts/digits.otf", "fonts/hindi.woff2", "../src/render/draw/font/tiny5.ttf"],
            )
        },
        commands: &[
            "board --rle 1L|1B0K --cell 16 --font {} --title Cat10 -o -",
            "board --rle 1L|1B0K --cell 16 --font {} --title Cat10बिल्ली -o -",
            "board --rle 1L|1B0K --font {} --font-weight 900 --title Cat10 --to pdf -o -",
        ],
    },
    Target {
        name: "config",
        prepare: configs,
        commands: &["pack levels.json --config {} --pictures cells --dry-run -o packed"],
    },
    Target {
        name: "catalog-lock",
        prepare: catalog_and_lock,
        commands: &["pack --dry-run", "lock --check", "check in", "sheet in --answers --language de -o -"],
    },
    Target { name: "pack-godot", prepare: |_| packed(PACK_GODOT, &[".import", ".tres"]), commands: &[PACK_GODOT] },
    Target { name: "pack-unity", prepare: |_| packed(PACK_UNITY, &[".meta"]), commands: &[PACK_UNITY] },
    Target { name: "pack-unreal", prepare: |_| packed(PACK_UNREAL, &[]), commands: &[PACK_UNREAL] },
    Target { name: "pack-web", prepare: |_| packed(PACK_WEB, &[]), commands: &[PACK_WEB] },
    Target { name: "init-godot", prepare: |_| one("project.godot", GODOT_PROJECT), commands: &["init --engine godot"] },
    Target {
        name: "init-unreal",
        prepare: |_| one("Game.uproject", UNREAL_PROJECT),
        commands: &["init --engine unreal"],
    },
    Target { name: "init-web", prepare: |_| one("package.json", WEB_PROJECT), commands: &["init --engine web"] },
    Target {
        name: "append",
        prepare: |_| copies(&[], &["formats/sudoku.json", "formats/sudoku.sdm"]),
        commands: &["generate sudoku --append --difficulty easy --per-difficulty 1 --seed 1 -o {}"],
    },
];

fn sample(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Sample> {
    let sample = Sample { path: path.into(), bytes: bytes.into() };

    std::fs::write(&sample.path, &sample.bytes)?;
    Ok(sample)
}

/// The small files with one of these extensions.
fn puzzles(more: Option<&Path>, extensions: &[&str]) -> Result<Vec<Sample>> {
    const MAX_BYTES: u64 = 8192;
    let fixtures = project_root().join("fixtures");
    // Packed folders have many files with these extensions, but no puzzle in them.
    let is_of_a_pack = |path: &Path| {
        path.starts_with(fixtures.join("released")) && !path.parent().is_some_and(|it| it.ends_with("puzzles"))
    };
    let mut samples = Vec::new();
    for entry in [&*fixtures].into_iter().chain(more).flat_map(|folder| WalkDir::new(folder).sort_by_file_name()) {
        let entry = entry?;
        let extension = entry.path().extension().unwrap_or_default().to_string_lossy();
        let is_wanted = extensions.contains(&&*extension) && !is_of_a_pack(entry.path());
        if entry.file_type().is_file() && is_wanted && entry.metadata()?.len() <= MAX_BYTES {
            samples.push(sample(format!("case.{extension}"), std::fs::read(entry.path())?)?);
        }
    }
    Ok(samples)
}

fn nameless_puzzles(more: Option<&Path>) -> Result<Vec<Sample>> {
    let established = ["rle", "non", "xml", "opensudoku", "json", "mk", "txt", "csv", "sdm", "sdk"];
    let inferred = ["plist", "yaml", "asset", "toml", "tres", "ts", "lua", "py", "ini", "tsv", "clues", "g", "grid"];
    let samples = puzzles(more, &[&established[..], &inferred].concat())?;
    samples.into_iter().map(|named| sample("case", named.bytes)).collect()
}

/// Copies fixtures here, and returns the `mutated` ones.
fn copies(constant: &[&str], mutated: &[&str]) -> Result<Vec<Sample>> {
    let copy = |name: &&str| {
        sample(name.rsplit('/').next().unwrap_or(name), std::fs::read(project_root().join("fixtures").join(name))?)
    };
    constant.iter().try_for_each(|name| copy(name).map(drop))?;
    mutated.iter().map(copy).collect()
}

fn one(path: &str, text: &str) -> Result<Vec<Sample>> {
    Ok(vec![sample(path, text)?])
}

fn catalog_and_lock(_: Option<&Path>) -> Result<Vec<Sample>> {
    let catalog = "languages = ['en', 'de']\n[[chapter]]\nid = 'a'\ntitle = { en = 'A', de = 'B' }\nlevels = ['x_b', '*']\n\
        order = 'effort'\ngrade = 'easy'\nmax-difficulty = 'hard'\n[level.x_a]\ntitle.en = 'C'\nstart = '1B0B|0C'\npar = [1.5]\n";
    std::fs::create_dir_all("in")?;
    sample("in/x.rle", "a 1B0B|0B1B\nb 1C|1B0B\n")?;
    sample(
        "thumbgen.toml",
        "inputs = ['in']\ncatalog = 'levels.toml'\nsplit = true\nlean = true\npictures = ['cells']\n",
    )?;
    let catalog = sample("levels.toml", catalog)?;
    ensure!(thumbgen("lock"), "the first lock failed");
    Ok(vec![catalog, sample("thumbgen.lock", std::fs::read("thumbgen.lock")?)?])
}

fn configs(_: Option<&Path>) -> Result<Vec<Sample>> {
    let text = "engine = \"web\"\natlas = true\npage-size = 256\npictures = [\"cells\", \"preview\", \"overlay\"]\n\
        exclude = [\"drafts/**\"]\n\n[preview]\nsize = \"16x16\"\npadding = 1\n\n[board]\ncell = 8\n";
    let mut samples = copies(&["formats/levels.json", "formats/saves.rle"], &["demo/thumbgen.toml"])?;
    samples.push(sample("thumbgen.toml", text)?);
    Ok(samples)
}

/// Packs for real, and returns the sidecars with one of these endings and, as often as all of those, the manifest.
fn packed(dry_run: &str, endings: &[&str]) -> Result<Vec<Sample>> {
    copies(&["formats/levels.json"], &[])?;
    ensure!(thumbgen(&dry_run.replace(" --dry-run", "")), "the first pack failed");
    let mut paths = Vec::new();
    for entry in WalkDir::new("packed").sort_by_file_name() {
        paths.push(entry?.path().to_string_lossy().into_owned());
    }
    paths.retain(|path| endings.iter().any(|ending| path.ends_with(ending)));
    paths.extend(vec!["packed/manifest.json".to_owned(); paths.len().max(1)]);
    paths.into_iter().map(|path| Ok(Sample { bytes: std::fs::read(&path)?, path })).collect()
}
