//! The spellings of each structured syntax, and its limits.

use super::*;

#[test]
fn yaml() {
    check("yaml", "grid:\n- [1, 0, 1, 0]\n- [1, 1, 1, 1]\n- [0, 1, 0, 0]\n", FORK);
    // Neither an octal number nor a comment.
    check("yaml", "grid:\n- 1010\n- 1111\n- 0100\n", FORK);
    check("yaml", "grid: |\n  #.#.\n  ####\n  .#..\n", FORK);
    check("yaml", "base: &base {width: 4}\nlevel:\n  <<: *base\n  cells: '101011110100'\n", FORK);
    check("yaml", "problem: {P}\nsolution: {S}\n", "P+S");
    check("yaml", "name: a\nproblem: {P}\n---\nname: b\nproblem: {P}\n", "a=P; b=P");
    check("yaml", "grid: [[1, 0],\n", "2:1: error: invalid YAML...");
}

#[test]
fn unity_assets() {
    let asset = |fields: &str| {
        format!("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n  m_Name: Fork\n{fields}")
    };
    let numbers: String = "101011110100".chars().map(|cell| format!("0{cell}000000")).collect();
    for fields in [
        "  width: 4\n  height: 3\n  cells: 010001000101010100010000\n",
        &format!("  size: {{x: 4, y: 3}}\n  cells: {numbers}\n"),
        "  rows:\n  - cells: 01000100\n  - cells: 01010101\n  - cells: 00010000\n",
    ] {
        assert_eq!(summary("asset", asset(fields)), FORK, "{fields}");
        assert_eq!(labels("asset", asset(fields)), "Fork||||");
    }
}

#[test]
fn toml() {
    check("toml", "grid = ['#.#.', '####', '.#..']\n", FORK);
    check("toml", "[clues]\nrows = [[1, 1], [4], [1]]\ncolumns = [[2], [2], [2], [1]]\n", FORK_CLUES);
    check("toml", "[z]\nproblem = '{P}'\n[a]\nproblem = '{P}'\n", "z=P; a=P");
    check("toml", "grid = [[1, 0]\nname = 'a'\n", "2:1: error: invalid TOML...");
}

#[test]
fn a_games_own_xml() {
    check("xml", "<level><row>1010</row><row>1111</row><row>0100</row></level>", FORK);
    check("xml", "<level w='4' h='3' cells='1,0,1,0,1,1,1,1,0,1,0,0'/>", FORK);
    check("xml", "<level><rows>1 1|4|1</rows><cols>2|2|2|1</cols></level>", FORK_CLUES);
    check("xml", "<all><s id='a'><q>{P}</q><a>{S}</a></s><s id='b'><q>{P}</q></s></all>", "a=P+S; b=P");
    let text = "<plist><dict><key>a</key><string>{P}</string><key>b</key><string>{P}</string></dict></plist>";
    check("xml", text, "a=P; b=P");
}

#[test]
fn godot_resources() {
    let resource = |fields: &str| format!("[gd_resource type=\"Resource\" format=3]\n\n[resource]\n{fields}\n");
    for fields in [
        "width = 4\ncells = PoolIntArray( 1, 0, 1, 0, 1, 1, 1, 1, 0, 1, 0, 0 )",
        "grid = Array[Array]([[true, false, true, false], [true, true, true, true], [false, true, false, false]])",
        "solution = PackedStringArray(\"#.#.\", \"####\", \".#..\")",
        "size = Vector2i(4, 3)\nfilled = [Vector2i(0, 0), Vector2i(2, 0), Vector2i(0, 1), Vector2i(1, 1), \
         Vector2i(2, 1), Vector2i(3, 1), Vector2i(1, 2)]",
    ] {
        assert_eq!(summary("tres", resource(fields)), FORK, "{fields}");
    }
}

#[test]
fn literals_in_source_code() {
    check("js", "module.exports = {grid: ['#.#.', \"####\", `.#..`,],}", FORK);
    check("js", "const a = '{P}', b = '{P}'\nexport default {a, b}", "a=P; b=P");
    check("js", "var levels = [];\nlevels.push({id: 'a', q: '{P}'});\nlevels.push({id: 'b', q: '{P}'});", "a=P; b=P");
    let text = "// const old = '{S}'\nconst quote = /[\"']/, half = 1 / 2;\nconst grid = ['#.#.', '####', '.#..'];";
    check("js", text, FORK);
    check("js", "const levels = [{problem: '{P}'}, make(2)]", "?=P; ?=1:...");
    check("js", "const levels = [[1, 0],\n", "1:16: error: the code is cut short: this `[` is never closed");
    check("html", "<p>Don't (</p><script>const grid = ['#.#.', '####', '.#..'];</script>", FORK);
    check("lua", "return { rows = {{1, 1}, {4}, {1}}; cols = {{2}, {2}, {2}, {1}} } -- {", FORK_CLUES);
    check("lua", "levels = { ['a'] = '{P}', [\"b\"] = '{P}' }", "a=P; b=P");
    check("py", "grid = ('#.#.',  # top\n  '####', '.#..')\nblank = [[0] * 4 for _ in range(3)]\n", FORK);
    check("py", "fork = \"\"\"\n#.#.\n####\n.#..\n\"\"\"\n", &format!("fork={FORK}"));
    check("py", "PUZZLES = {'easy': ['{P}'], 'hard': ['{P}']}\n", "easy_001=P; hard_001=P");
    check("gd", "extends Node\n\nconst GRID := [[1, 0, 1, 0], [1, 1, 1, 1], [0, 1, 0, 0]]\n", FORK);
    check("java", "class A { static int[][] grid = {{1, 0, 1, 0}, {1, 1, 1, 1}, {0, 1, 0, 0}}; }", FORK);
}

#[test]
fn nesting_is_limited_in_every_syntax() {
    let (open, close) = ("[".repeat(5000), "]".repeat(5000));
    for (extension, text) in [
        ("yaml", format!("grid: {open}{close}")),
        ("yaml", "- ".repeat(5000)),
        ("toml", format!("grid = {open}{close}")),
        ("toml", format!("{}b = 1", "a.".repeat(5000))),
        ("plist", format!("<plist>{}{}</plist>", "<array>".repeat(5000), "</array>".repeat(5000))),
        ("tres", format!("[resource]\ngrid = {open}{close}")),
        ("js", format!("grid = {open}{close}")),
        ("js", "(".repeat(5000)),
        ("lua", format!("grid = {}", "{".repeat(5000))),
        ("py", format!("grid = {open}{close}")),
    ] {
        let message = summary(extension, text);
        assert!(message.contains("nested") || message.contains("recurs"), "{extension}: {message}");
    }
}

#[test]
fn aliases_and_variables_cannot_blow_a_file_up() {
    let (mut yaml, mut script) = ("a0: &a0 [1, 0]\n".to_owned(), "const a0 = [1, 0];\n".to_owned());
    let (mut deep_yaml, mut deep_script) = (yaml.clone(), script.clone());
    for step in 1..200 {
        let last = step - 1;
        yaml += &format!("a{step}: &a{step} [*a{last}, *a{last}, *a{last}]\n");
        script += &format!("const a{step} = [a{last}, a{last}, a{last}];\n");
        deep_yaml += &format!("a{step}: &a{step} [*a{last}]\n");
        deep_script += &format!("const a{step} = [a{last}];\n");
    }
    for (extension, text) in [("yaml", yaml), ("js", script), ("yaml", deep_yaml), ("js", deep_script)] {
        let message = summary(extension, text);
        assert!(message.contains("limit") || message.contains("nested"), "{extension}: {message}");
    }
}

#[test]
fn rows_may_be_joined_by_the_name_of_a_line_break() {
    let rows = |line_break: &str| ["\"#.#.\"", "\"####\"", "\"_#__\""].join(&format!(" + {line_break} +\n"));
    let properties =
        format!("class Art {{ static string Fork => {0}; string Spork => {0}; }}", rows("Environment.NewLine"));
    assert_eq!(summary("cs", properties), format!("Fork={FORK}; Spork={FORK}"));
    assert!(summary("java", format!("String grid = {};", rows("System.lineSeparator()"))).ends_with(FORK));
}

#[test]
fn levels_that_a_script_computes_are_named() {
    let text = "const drawn = [{name: 'fork', art: ['#.#.', '####', '.#..']}];\n\
        const made = [{name: 'disc', art: circle(9, (x, y) => x < y)}, {name: 'ring', art: ring()}];\n\
        const sizes = [{name: 'small', art: 5}];";
    let code = "error: this record is code, which is never run";
    assert_eq!(summary("js", text), format!("fork={FORK}; disc=2:15: {code}; ring=2:64: {code}"));
}

#[test]
fn lines_of_keys_and_values() {
    let record = "name = Fork\nwidth = 4 ; cells\nheight = 3\nsolution = 101011110100\n";
    check("dat", record, FORK);
    check("ini", &format!("[a]\n{record}[b]\n{record}"), &format!("a={FORK}; b={FORK}"));
}

#[test]
fn strings_on_lines_of_their_own_are_one_text_in_dart() {
    let rows: Vec<_> = (0..9).map(|row| format!("'{}'", &PROBLEM[9 * row..][..9])).collect();
    check("dart", &format!("class Game {{\n  final String puzzle = {};\n}}", rows.join("\n    ")), "P");
}

#[test]
fn a_constructor_that_takes_a_board_twice_makes_one_level() {
    let code = r#"void Fill() { levels.Add(new Level("{P}", "{P}")); levels.Add(new Level("{P}", "{S}")); }"#;
    check("cs", code, "?=P; ?=P+S");
}

#[test]
fn levels_in_a_script_keep_the_numbers_and_the_ids_that_it_gives_them() {
    check("js", "let levels = []; levels[2] = {problem: '{P}'}; levels[1] = {problem: '{P}'};", "2=P; 1=P");
    check("js", "let levels = []; levels[0] = {problem: '{P}'}; levels[1] = {problem: '{P}'};", "?=P; ?=P");
    check("js", "let easy = [], hard = []; easy[1] = '{P}'; hard[1] = '{P}';", "easy_1=P; hard_1=P");
    check("lua", "levels = {}\nlevels[1] = '{P}'\nlevels[4] = '{P}'\n", "1=P; 4=P");
    check("js", "let grid = []; grid[1] = '#.#.'; grid[2] = '####'; grid[3] = '.#..';", FORK);
    let twice = "let Ids = {A: 'a'}; const one = [{id: Ids.A, problem: '{P}'}];";
    check("js", &format!("{twice} {}", twice.replace("'a'", "'b'").replace("one", "two")), "a=P; b=P");
    for constants in ["const Ids = {Cat: 'animal-cat'};", "enum Ids {Cat = 'animal-cat'}\nenum Title {Cat = 'A cat'}"] {
        check("ts", &format!("{constants}\nconst levels = [{{id: Ids.Cat, q: '{{P}}'}}];"), "animal-cat=P");
    }
}
