//! The same levels, good or damaged, give the same result in every syntax, named or found in a folder.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use thumbgen::{Collector, command};

const PROBLEM: &str = "400005698501006340009340001100003204938004005742850006000060850005000060690530027";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    ShortRow,
    BadCell,
    NoPuzzle,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Numbers,
    Strings,
    Flat,
    Sudoku,
}

/// A level's fields, in order.
type Record = Vec<(&'static str, Value)>;

fn puzzle(form: Form, mut cells: Vec<Vec<u8>>, damage: Option<Damage>) -> Record {
    let (width, height, mut problem) = (cells[0].len(), cells.len(), PROBLEM.replace('0', "."));
    (cells[0][0], cells[0][1]) = (1, 0);
    match damage {
        Some(Damage::ShortRow) => _ = (cells[1].pop(), problem.pop()),
        Some(Damage::BadCell) => (cells[1][1], problem) = (7, problem.replacen('.', "%", 1)),
        Some(Damage::NoPuzzle) => return Vec::new(),
        None => {}
    }
    let drawn = |row: &Vec<u8>| row.iter().map(|&cell| ['.', '#'].get(usize::from(cell)).unwrap_or(&'%')).collect();
    match form {
        Form::Numbers => vec![("grid", json!(cells))],
        Form::Strings => vec![("grid", json!(cells.iter().map(drawn).collect::<Vec<String>>()))],
        Form::Flat => vec![("width", json!(width)), ("height", json!(height)), ("grid", json!(cells.concat()))],
        Form::Sudoku => vec![("problem", json!(problem))],
    }
}

/// Records, each with whether it is damaged. The first is good.
fn any_levels() -> impl Strategy<Value = Vec<(Record, bool)>> {
    use prop::sample::select;
    let cells = (3..7usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(0..2u8, width), 3..7));
    let damage = prop::option::weighted(0.3, select(&[Damage::ShortRow, Damage::BadCell, Damage::NoPuzzle]));
    let title = select(&["Cat", "토끼", "Tom & Jerry", "a, b; c", "No. 5: <end>"]);
    let level = (cells, damage, title, 1..500u32, any::<bool>());
    let form = select(&[Form::Numbers, Form::Strings, Form::Flat, Form::Sudoku]);
    (form, prop::collection::vec(level, 2..6)).prop_map(|(form, levels)| {
        let records = levels.into_iter().enumerate().map(|(index, (cells, damage, title, par, is_free))| {
            let damage = damage.filter(|_| index > 0);
            let mut record = vec![("id", json!(format!("n{index}"))), ("title", json!(title)), ("par", json!(par))];
            record.extend([("free", json!(is_free)), ("cursorType", json!("arrow"))]);
            record.extend(puzzle(form, cells, damage));
            (record, damage.is_some())
        });
        records.collect()
    })
}

fn join<T>(items: &[T], separator: &str, spell: impl Fn(&T) -> String) -> String {
    items.iter().map(spell).collect::<Vec<_>>().join(separator)
}

/// As `key`, `assign` and the value, for each field.
fn members(record: &Record, assign: &str, separator: &str, spell: impl Fn(&Value) -> String) -> String {
    join(record, separator, |(key, value)| format!("{key}{assign}{}", spell(value)))
}

fn in_braces(value: &Value) -> String {
    value.to_string().replace('[', "{").replace(']', "}")
}

fn in_python(value: &Value) -> String {
    value.to_string().replace("true", "True").replace("false", "False").replace('"', "'")
}

/// A text without quotes, and a list as JSON.
fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn escaped(value: &Value) -> String {
    bare(value).replace('&', "&amp;").replace('<', "&lt;")
}

fn in_yaml(value: &Value) -> String {
    match value.as_array() {
        Some(items) => join(items, "", |item| format!("\n    - {item}")),
        None => value.to_string(),
    }
}

fn in_xml(value: &Value) -> String {
    value
        .as_array()
        .map_or_else(|| escaped(value), |items| join(items, "", |it| format!("<item>{}</item>", in_xml(it))))
}

fn in_plist(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("<array>{}</array>", join(items, "", in_plist)),
        Value::Number(number) => format!("<integer>{number}</integer>"),
        Value::Bool(flag) => format!("<{flag}/>"),
        _ => format!("<string>{}</string>", escaped(value)),
    }
}

fn in_table(records: &[Record], separator: &str) -> String {
    let field = |record: &Record, index: usize| match record.get(index) {
        Some((_, value)) => format!("\"{}\"", bare(value).replace('"', "\"\"")),
        None => String::new(),
    };
    let line = |record: &Record| join(&Vec::from_iter(0..records[0].len()), separator, |&index| field(record, index));
    format!("{}\n{}", join(&records[0], separator, |(key, _)| key.to_string()), join(records, "\n", line))
}

/// The extension and the text of a file in each syntax.
fn files(records: &[Record]) -> Vec<(&'static str, String)> {
    let each = |separator, spell: &dyn Fn(&Record) -> String| join(records, separator, spell);
    let object = |record: &Record| format!("{{{}}}", join(record, ", ", |(key, value)| format!("\"{key}\": {value}")));
    let element = |record: &Record| join(record, "", |(key, value)| format!("<{key}>{}</{key}>", in_xml(value)));
    let dict = |record: &Record| join(record, "", |(key, value)| format!("<key>{key}</key>{}", in_plist(value)));
    let script = each(",\n", &|it| format!("{{{}}}", members(it, ": ", ", ", Value::to_string)));
    let tables = each(",\n", &|it| format!("{{{}}}", members(it, " = ", ", ", in_braces)));
    let calls = each(",\n", &|it| format!("dict({})", members(it, "=", ", ", in_python)));
    let objects = each(",\n", &|it| format!("new Level {{ {} }}", members(it, " = ", ", ", in_braces)));
    vec![
        ("json", format!("{{\"levels\": [{}]}}", each(",\n", &object))),
        ("jsonl", each("\n", &object)),
        ("yaml", format!("levels:\n{}", each("\n", &|it| format!("- {}", members(it, ": ", "\n  ", in_yaml))))),
        ("toml", each("\n", &|it| format!("[[levels]]\n{}", members(it, " = ", "\n", Value::to_string)))),
        ("xml", format!("<levels>{}</levels>", each("\n", &|it| format!("<level>{}</level>", element(it))))),
        ("plist", format!("<plist><array>{}</array></plist>", each("\n", &|it| format!("<dict>{}</dict>", dict(it))))),
        ("tres", format!("[gd_resource type=\"Resource\"]\n\n[resource]\nlevels = [{}]\n", each(", ", &object))),
        ("js", format!("export const levels = [{script}];")),
        ("lua", format!("local levels = {{{tables}}}\nreturn levels")),
        ("py", format!("LEVELS = [{calls}]")),
        ("gd", format!("extends Node\nconst LEVELS = [{}]", each(",\n", &object))),
        ("cs", format!("class Data {{ static Level[] Levels = {{ {objects} }}; }}")),
        ("ini", each("\n\n", &|it| members(it, " = ", "\n", bare))),
        ("csv", in_table(records, ",")),
        ("tsv", in_table(records, "\t")),
    ]
}

/// The levels as JSON, with their ids and own fields, and the errors without their places.
fn read(input: &Path) -> (String, Vec<String>) {
    let (mut convert, heard) = (command::Convert::default(), Collector::default());
    convert.inputs.paths.push(input.into());
    command::convert(&convert, &heard).unwrap();
    let errors = heard.take_diagnostics().into_iter().filter(|it| it.is_error()).map(|it| it.message().to_owned());
    (String::from_utf8(heard.take_output()).unwrap(), errors.collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_syntax_gives_the_same_levels_and_faults(levels in any_levels()) {
        let (records, are_damaged): (Vec<_>, Vec<_>) = levels.into_iter().unzip();
        let mut first = None;
        for (extension, text) in files(&records) {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("levels").with_extension(extension);
            std::fs::write(&file, &text).unwrap();
            let (output, errors) = read(&file);
            for (index, &is_damaged) in are_damaged.iter().enumerate() {
                let is_written = output.contains(&format!("\"id\": \"n{index}\""));
                let is_refused = errors.iter().any(|error| error.starts_with(&format!("entry n{index}:")));
                prop_assert_eq!((is_written, is_refused), (!is_damaged, is_damaged), "{}\n{:?}", text, errors);
            }
            let result = (output, errors);
            prop_assert_eq!(&read(folder.path()), &result, "{}", text);
            prop_assert_eq!(&result, &*first.get_or_insert(result.clone()), "{}", text);
        }
    }
}
