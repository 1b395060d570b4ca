//! Answers the questions that every helper is asked, through the library's public items.

use serde_json::{Value, json};
use thumbgen::{Block, Cell, Diagnostic, Drawn, Game, Hint, Image, ImageRecord, Pack};

fn text<'a>(question: &'a Value, key: &str) -> &'a str {
    question[key].as_str().unwrap_or_default()
}

fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// What one call gives: a picture or a text, and whether it was refused.
pub fn call(pack: &mut Pack, question: &Value) -> Value {
    let (id, progress) = (text(question, "id"), text(question, "progress"));
    let completed = question["completed"] == true || question["completed"] == "true";
    match text(question, "call") {
        "add" => {
            let added = pack.add(&serde_json::from_value(question.clone()).expect("every field is a text"));
            said(added.ok().map(|level| format!("{} {}", level.solution, level.palette)))
        }
        "look" => {
            let chosen = pack.use_look(text(question, "theme"), text(question, "density").parse().expect("a density"));
            said(chosen.ok().map(|()| format!("{} {}", pack.look().0, pack.look().1)))
        }
        "kit" => said(pack.kit(id).and_then(|ImageRecord { name, kit, .. }| {
            kit.as_ref().map(|kit| format!("{name} {} {}", kit.border, kit.outset))
        })),
        "baked" => said(pack.baked(id, text(question, "kind")).map(|image| image.name.clone())),
        "game" => said(pack.game(id, progress, "").ok().filter(|game| game.error().is_none()).map(|game| game.save())),
        "thumbnailOf" => pack.thumbnail_of(progress).map_or(said(None), |image| pictured(&image, false, false)),
        "hint" => said(pack.game(id, progress, "").ok().map(|game| hint(&game))),
        "thumbnail" => drawn(pack.thumbnail(id, progress, completed)),
        "time" => {
            let pixels = pack.preview(id, progress, completed).map(|drawn| drawn.image.to_rgba());
            said(std::hint::black_box(pixels).ok().map(|_| String::new()))
        }
        _ => drawn(pack.preview(id, progress, completed)),
    }
}

pub fn hint(game: &Game) -> String {
    let spell = |it: Hint| format!("{} {} {} {}: {}", it.x, it.y, it.value, it.reason, spaced(it.cells));
    game.hint().map(spell).unwrap_or_default()
}

fn said(text: Option<String>) -> Value {
    json!({ "refused": text.is_none(), "smooth": false, "width": 0, "rgba": "", "text": text.unwrap_or_default() })
}

fn drawn(drawn: Result<Drawn, Diagnostic>) -> Value {
    drawn.map_or(said(None), |drawn| pictured(&drawn.image, drawn.is_smooth, drawn.error.is_some()))
}

fn pictured(image: &Image, smooth: bool, refused: bool) -> Value {
    let digits = image.to_rgba().into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
    let rgba: String = digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect();
    json!({ "refused": refused, "smooth": smooth, "width": image.width(), "rgba": rgba, "text": "" })
}

/// What a game says after its moves.
pub fn play(pack: &Pack, question: &Value) -> Value {
    let mut game =
        pack.game(text(question, "id"), text(question, "save"), text(question, "fingerprint")).expect("a level");
    game.auto_cross = question["autoCross"] == true || question["autoCross"] == "true";
    game.auto_unmark = question["autoUnmark"] == true || question["autoUnmark"] == "true";
    let moves = text(question, "moves").split_terminator(", ");
    let accepted: String = moves.map(|words| if make(&mut game, words) { '+' } else { '-' }).collect();
    let spell = |clue: &[Block], done: Vec<bool>| {
        spaced(clue.iter().zip(done).map(|(block, is_done)| {
            format!("{}:{}{}", block.length, Cell::Filled(block.ink).state(), if is_done { "+" } else { "" })
        }))
    };
    let rows = game.row_clues().iter().zip(0..).map(|(clue, y)| spell(clue, game.row_done(y)));
    let columns = game.column_clues().iter().zip(0..).map(|(clue, x)| spell(clue, game.column_done(x)));
    let flags = [game.error().is_some(), game.is_solved(), game.can_undo(), game.can_redo()];
    let flags = ["refused", "solved", "undo", "redo"].into_iter().zip(flags).filter(|flag| flag.1).map(|flag| flag.0);
    json!({
        "accepted": accepted,
        "save": game.save(),
        "log": game.move_log(),
        "flags": spaced(flags),
        "percent": (100.0 * game.completion()).round().to_string(),
        "clues": rows.chain(columns).collect::<Vec<_>>().join("|"),
        "conflicts": spaced(game.conflicts()),
        "mistakes": spaced(game.mistakes()),
        "left": spaced(game.digits_left()),
        "hint": hint(&game),
        "start": spaced(game.start()),
        "regions": spaced(game.regions()),
    })
}

/// A negative number becomes one that is far too large.
fn make(game: &mut Game, words: &str) -> bool {
    let mut words = words.split(' ');
    let verb = words.next().unwrap_or_default();
    let numbers: Vec<usize> = words.map(|word| word.parse().unwrap_or(usize::MAX)).collect();
    let value = |at: usize| numbers[at].try_into().unwrap_or(u8::MAX);
    match verb {
        "set" => game.set(numbers[0], numbers[1], value(2)),
        "mark" => game.toggle_mark(numbers[0], numbers[1], value(2)),
        "stroke" => game.stroke(&Vec::from_iter(numbers[1..].chunks(2).map(|place| (place[0], place[1]))), value(0)),
        "fill" => game.fill_marks(),
        "undo" => game.undo(),
        _ => game.redo(),
    }
}
