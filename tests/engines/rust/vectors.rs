//! Holds the library to the test vectors. It is a plain program, so that it also runs as WebAssembly.

mod runner;

use serde_json::{Value, json};
use thumbgen::{Board, Pack, PngMode};

fn main() {
    let vectors: Value = serde_json::from_str(include_str!("../vectors.json")).unwrap();
    let cases = |list: &str| vectors[list].as_array().unwrap();
    let mut pack = Pack::from_bytes(vectors["manifest"].to_string().as_bytes()).unwrap();

    for case in cases("codec") {
        let found = case["text"].as_str().unwrap().parse::<Board>().ok().map(|board| {
            let rows = board.rows().map(|row| row.iter().map(|cell| cell.state().to_string()).collect::<String>());
            json!([rows.collect::<Vec<_>>(), board.to_string()])
        });
        assert_eq!(found, (case["refused"] == false).then(|| json!([case["cells"], case["encoded"]])), "{case}");
    }
    for case in cases("games") {
        assert_eq!(runner::play(&pack, case), case["state"], "{case}");
    }
    for case in cases("thumbnails") {
        let mut question = case.clone();
        question["call"] = json!("thumbnail");
        assert_eq!(runner::call(&mut pack, &question), expected(case, &vectors["legend"]), "{case}");
    }
    // The library paints its previews, so the pieces of the vectors are nothing to it.
    for case in cases("calls").iter().filter(|case| case["call"] != "preview") {
        assert_eq!(runner::call(&mut pack, case), expected(case, &vectors["legend"]), "{case}");
    }

    pack.use_look("day", 3.0).unwrap();
    let preview = pack.preview("steps", "", true).unwrap().image;
    let is_black = preview.to_rgba().chunks(4).map(|pixel| pixel == [0, 0, 0, 255]).collect::<Vec<_>>();
    assert_eq!(is_black, Vec::from_iter((0..12 * 9).map(|at| at % 12 / 3 <= at / 12 / 3)));

    // A picture of so many cells goes to the library that compresses, which on wasm32 is another.
    let board = ["1z0z", "0z1z"].repeat(25).join("|");
    let png = pack.thumbnail_of(&board).unwrap().to_png(PngMode::Color);
    assert_eq!(thumbgen::read_levels("board.png", &png).levels[0].solution().unwrap(), board);
}

fn expected(case: &Value, legend: &Value) -> Value {
    let rows: Vec<_> = case["pixels"].as_array().into_iter().flatten().flat_map(Value::as_str).collect();
    let rgba: String = rows.concat().chars().map(|symbol| &legend[symbol.to_string()].as_str().unwrap()[1..]).collect();
    let (width, text) = (rows.first().map_or(0, |row| row.len()), case["text"].as_str().unwrap_or_default());
    json!({ "refused": case["refused"], "smooth": false, "width": width, "rgba": rgba, "text": text })
}
