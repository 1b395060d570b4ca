//! The README and the docs: their commands run, their configs parse and their links lead somewhere.

use std::path::{Path, PathBuf};

use crate::support::Sandbox;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|name| root.join(name)))
        .collect()
}

/// The fenced blocks of one language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Splits at spaces outside quotes.
fn words(command: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for character in command.chars() {
        match (character, quote) {
            ('"' | '\'', None) => quote = Some(character),
            (_, Some(open)) if character == open => quote = None,
            (' ', None) => words.push(String::new()),
            _ => words.last_mut().unwrap().push(character),
        }
    }
    words.into_iter().filter(|word| !word.is_empty()).collect()
}

/// Runs a page's console blocks in order, and returns how many commands they had.
fn run_page(path: &Path) -> usize {
    let page = std::fs::read_to_string(path).unwrap().replace('\r', "");
    if path.ends_with("your-game.md") {
        return run_games(path, &page);
    } else if !path.ends_with("start.md") {
        return run_examples(path, &page, &Sandbox::copy_of("", "fixtures"));
    }
    // Each walk-through has a project of its own.
    let (nonogram, sudoku) = page.split_once("## From nothing").unwrap();
    let (godot, web) = (Sandbox::copy_of("art", "art"), Sandbox::new());
    for (sandbox, example) in [(&godot, "godot"), (&web, "web")] {
        for file in std::fs::read_dir(path.with_file_name("examples").join(example)).unwrap().flatten() {
            sandbox.write(file.file_name().to_str().unwrap(), std::fs::read_to_string(file.path()).unwrap());
        }
    }
    run_examples(path, nonogram, &godot) + run_examples(path, sudoku, &web)
}

/// Each of the first sections is about a game, which gets a small pack under its own ids.
fn run_games(path: &Path, page: &str) -> usize {
    let games = [
        ("unity", "Assets/Puzzles", "0 1 2 3 4 5"),
        ("unreal", "Plugins/Puzzles", "Heart Boat Cup"),
        ("web", "public/puzzles", "heart-5x5 tree-5x5 house-7x7"),
    ];
    let (sections, mut count) = (Vec::from_iter(page.split("\n## ").skip(1)), 0);
    for ((game, pack, ids), section) in games.into_iter().zip(&sections) {
        let sandbox = Sandbox::copy_of(&format!("games/{game}"), "");
        count += run_examples(path, section, &sandbox);
        let manifest = sandbox.json(&format!("{pack}/manifest.json"));
        let packed = manifest["puzzles"].as_array().unwrap().iter().map(|level| level["id"].as_str().unwrap());
        assert_eq!(packed.collect::<Vec<_>>().join(" "), ids);
        let files: Vec<_> = sandbox.files(pack).into_iter().filter(|name| !name.ends_with(".meta")).collect();
        let is_unasked = |name: &String| ["png", "phaser", "pixi"].iter().any(|word| name.contains(word));
        assert!(files.len() < 40 && !files.iter().any(is_unasked), "{files:?}");
    }
    count + run_examples(path, &sections[games.len()..].concat(), &Sandbox::new())
}

fn run_examples(path: &Path, text: &str, sandbox: &Sandbox) -> usize {
    let transcript = format!("\n{}", blocks(text, "console").concat());
    let examples: Vec<_> = transcript.split("\n$ ").skip(1).collect();
    for example in &examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let words = words(command);
        assert_eq!(words[0], "thumbgen", "{}", path.display());
        let run = sandbox.run(&words[1..].iter().map(String::as_str).collect::<Vec<_>>());
        let output =
            format!("{}{}", String::from_utf8_lossy(&run.stdout), run.stderr).replace(std::path::MAIN_SEPARATOR, "/");
        let context = format!("{}: {command}\n{output}", path.display());
        assert_eq!(run.status != Some(0), shown.contains("error"), "{context}");
        for piece in shown.lines().flat_map(|line| line.split("...")) {
            assert!(output.contains(piece.trim()), "expected `{piece}` from {context}");
        }
    }
    examples.len()
}

#[test]
fn every_console_example_does_what_it_shows() {
    let counts: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = pages().into_iter().map(|page| scope.spawn(move || run_page(&page))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(counts.iter().sum::<usize>() > counts.len());
}

#[test]
fn every_config_example_is_accepted() {
    let page = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/config.md"))
        .unwrap()
        .replace('\r', "");
    assert!(!blocks(&page, "toml").is_empty());
    for config in blocks(&page, "toml") {
        let sandbox = Sandbox::copy_of("", "fixtures");
        sandbox.write("fixtures/demo/thumbgen.toml", config).ok(&[
            "pack",
            "--dry-run",
            "-c",
            "fixtures/demo/thumbgen.toml",
        ]);
    }
}

/// As GitHub makes them from the headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap().to_lowercase();
    let headings = text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    headings.map(|it| it.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for path in pages() {
        let page = std::fs::read_to_string(&path).unwrap();
        let prose: String = page.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor));
            assert!(is_there, "{}: {link}", path.display());
        }
    }
}
