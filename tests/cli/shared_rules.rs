//! The rules that every command shares: inputs, ids, outputs and exit statuses.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Sandbox, Start, sketch};

/// A PNG as an image editor saves it, with a chunk that thumbgen never writes.
fn artwork() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.add_text_chunk("Software".into(), "Paint".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[0, 255]).unwrap();
    bytes
}

fn many_boards(sandbox: &Sandbox, count: usize) {
    let boards: String = (0..count).map(|n| format!("b{n} 1{}0z|0z1{0}\n", char::from(b'B' + n as u8 % 25))).collect();
    sandbox.write("many.rle", boards);
}

#[test]
fn ids_follow_paths_and_entries() {
    let sandbox = Sandbox::new();
    sandbox.write("a/animals/cat.rle", "1B").write("a/\u{1110}\u{1169}.v2.RLE", "1B");
    sandbox.write("b/set.rle", "1B|1B\n1C|1C").write("b/one.rle", "only 1B");
    sandbox.ok(&["render", "a"]);
    assert_eq!(sandbox.files("thumbs"), ["animals/cat.png", "토.v2.png"]);
    sandbox.ok(&["render", "a", "b/", "a/animals/cat.rle", "-o", "both"]);
    let expected = ["a/animals/cat.png", "a/토.v2.png", "b/one_only.png", "b/set_001.png", "b/set_002.png"];
    assert_eq!(sandbox.files("both"), expected);
}

#[test]
fn nothing_in_a_file_steers_output_out_of_its_folder() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/saves.json", r#"{"/../../../up": "1B|1B", "..\\c:": "1B|0B"}"#)
        .ok(&["render", "in", "-o", "a/b"]);
    assert_eq!(sandbox.files(""), ["a/b/saves_.._c_.png", "a/b/saves__.._.._.._up.png", "in/saves.json"]);
}

#[test]
fn equal_ids_are_an_error_that_names_both_files() {
    let sandbox = Sandbox::new();
    sandbox.write("in/Cat.rle", "1B").write("in/cat.txt", "#.\n.#");
    let run = sandbox.fails(1, &["render", "in"], "error: the id `cat` is also that of");
    assert!(run.stderr.contains("Cat.rle") && run.stderr.contains("cat.txt"));
}

#[test]
fn a_walk_passes_over_what_is_no_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.write("cat.rle", "1B").write(".draft.rle", "?").write(".git/x.rle", "?").write("cat.rle.meta", "?");
    sandbox.write("README.txt", "Levels").write("notes.txt", "Make it harder.").write("art.png", artwork());
    sandbox.ok(&["render", "cat.rle"]);
    sandbox.ok(&["pack", "cat.rle", "-o", "packed"]);
    std::fs::remove_dir_all(sandbox.path("packed/.thumbgen")).unwrap();
    for _ in 0..2 {
        let run = sandbox.ok(&["render", "."]);
        assert!(run.stderr.starts_with("passed over 2 files with no puzzle"), "{}", run.stderr);
        assert_eq!(sandbox.files("thumbs"), ["art.png", "cat.png"]);
    }
    sandbox.fails(1, &["render", "notes.txt"], "notes.txt:1:1: error: ");
}

#[test]
fn only_a_rendering_of_its_neighbour_is_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("in/cat.rle", "1C").ok(&["render", "in/cat.rle", "--theme", "dark", "--size", "9x7"]);
    sandbox.write("in/cat.rle", "1B0B").ok(&["render", "in"]);
    sandbox.write("in/cat.png", artwork()).ok(&["render", "in"]);
    image::RgbImage::new(2, 1).save(sandbox.path("in/cat.png")).unwrap();
    sandbox.fails(1, &["render", "in"], "the id `cat` is also that of");
}

#[test]
fn wildcards_work_where_the_shell_leaves_them() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "1B").write("in/B.RLE", "1B").write("in/deep/c.rle", "1B").write("in/[x].non", "?");
    sandbox.ok(&["render", "in/*.rle"]);
    assert_eq!(sandbox.files("thumbs"), ["B.png", "a.png"]);
    sandbox.fails(1, &["render", "in/[x].non"], "[x].non:1:1: error");
    sandbox.fails(1, &["render", "in/*.xml"], "*.xml: error: cannot read");
}

#[test]
fn standard_input_is_called_board() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run_with_input(&["render", "-"], b"1B0B").status, Some(0));
    assert_eq!(sketch(&sandbox.image("board.png")), ["#."]);
    assert_eq!(sandbox.run_with_input(&["render", "-", "-o", "-"], b"1B0B").stdout, sandbox.read("board.png"));
    assert!(sandbox.run_with_input(&["render", "-"], b"1B0").stderr.starts_with("<stdin>:1:3: error: "));
}

#[test]
fn one_file_takes_one_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("set.rle", "a 1B\nb 1B");
    sandbox.fails(2, &["render", "set.rle", "-o", "x.png"], "takes one picture");
    sandbox.fails(2, &["render", "set.rle", "-o", "-"], "takes one picture");
    sandbox.fails(2, &["render", "set.rle", "-o", "x.jpg"], "the output is PNG");
    assert_eq!(sandbox.files(""), ["set.rle"]);
}

#[test]
fn inputs_and_art_are_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("cat.rle", "1C").write("cat.png", artwork());
    sandbox.fails(1, &["render", "cat.rle"], "only with --force");
    sandbox.fails(1, &["render", "cat.png", "-o", "./cat.png", "--force"], "is an input");
    sandbox.fails(1, &["render", "cat.png", "-o", "."], "is an input");
    sandbox.write("in/cat.rle", "1C").write("in/art/cat.png", artwork());
    sandbox.ok(&["render", "in", "-o", "in/art"]);
    assert_eq!(sandbox.read("in/art/.thumbgen-kept/cat.png"), artwork());
    assert_eq!(sandbox.read("cat.png"), artwork());
    sandbox.ok(&["render", "cat.rle", "--force"]);
    assert_eq!(sketch(&sandbox.image("cat.png")), ["##"]);
}

#[test]
fn an_unchanged_picture_is_not_touched() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "1B").write("in/b.rle", "1B").ok(&["render", "in"]);
    let written = sandbox.written_by("thumbs", || drop(sandbox.write("in/b.rle", "0B").ok(&["render", "in"])));
    assert_eq!(written, ["b.png"]);
}

#[test]
fn a_batch_reports_every_bad_file_in_order_and_writes_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("in/level10.rle", "1B|1C").write("in/level2.rle", "").write("in/level3.rle", "a 1B\nb 1\nc 1C");
    let run = sandbox.fails(1, &["-q", "render", "in"], "error");
    let places: Vec<_> = run.stderr.lines().map(|line| line[3..].split(": ").next().unwrap()).collect();
    assert_eq!(places, ["level2.rle:1:1", "level3.rle:2:3", "level10.rle:1:4"]);
    assert_eq!(sandbox.files("thumbs"), ["level3_a.png", "level3_c.png"]);
}

#[test]
fn no_puzzles_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("in/README.md", "").fails(1, &["render", "in"], "in: error: found no puzzles");
}

#[test]
fn an_unwritable_output_leaves_the_earlier_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "1B").write("file", "").ok(&["render", "a.rle"]);
    sandbox.fails(1, &["render", "a.rle", "-o", "file/below"], "file: error: cannot write");
    sandbox.fails(1, &["render", "a.rle", "-o", "file/a.png"], "error: cannot write");

    let mut permissions = sandbox.path("a.png").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("a.png"), permissions).unwrap();
    sandbox.write("a.rle", "0B").fails(1, &["render", "a.rle"], "a.png: error: cannot write the file: it is read-only");
    assert_eq!(sketch(&sandbox.image("a.png")), ["#"]);
    assert_eq!(sandbox.files(""), ["a.png", "a.rle", "file"]);
}

#[test]
fn the_file_size_limit_is_checked_before_reading() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge.rle")).unwrap().set_len((256 << 20) + 1).unwrap();
    sandbox.fails(1, &["render", "huge.rle"], "huge.rle: error: the input is past the limit of 256 MiB");
}

#[test]
fn threads_do_not_change_bytes() {
    let sandbox = Sandbox::new();
    many_boards(&sandbox, 600);
    sandbox.ok(&["render", "many.rle", "-j", "1", "-o", "one"]);
    sandbox.ok(&["render", "many.rle", "-j", "5", "-o", "five"]);
    assert_eq!(sandbox.files("one").len(), 600);
    assert!(sandbox.contents("one") == sandbox.contents("five"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new();
    many_boards(&sandbox, 3000);
    let mut child = sandbox.command(&["show", "many.rle"]).stdout(Stdio::piped()).stderr(Stdio::piped()).start();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_killed_run_leaves_only_whole_pictures() {
    let sandbox = Sandbox::new();
    many_boards(&sandbox, 2000);
    let mut child = sandbox.command(&["render", "many.rle"]).stderr(Stdio::null()).start();
    while !sandbox.exists("thumbs/many_b20.png") && child.try_wait().unwrap().is_none() {}
    child.kill().and_then(|()| child.wait()).unwrap();
    let visible: Vec<_> = sandbox.files("thumbs").into_iter().filter(|name| !name.starts_with('.')).collect();
    assert!(!visible.is_empty());
    assert!(visible.iter().all(|name| sandbox.image(&format!("thumbs/{name}")).height() == 2));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_earlier_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "1B0B").ok(&["render", "a.rle"]);
    let run = sandbox.run_on_a_full_disk(&["render", "a.rle", "--scale", "4000", "--png", "rgba"]);
    assert!(run.status == Some(1) && run.stderr.starts_with("a.png: error: cannot write"), "{run:?}");
    assert_eq!(sandbox.files(""), ["a.png", "a.rle"]);
    assert_eq!(sketch(&sandbox.image("a.png")), ["#."]);
}

#[test]
fn completions_and_man_pages_know_the_real_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(sandbox.ok(&["completions", shell]).text().contains("keep-going"), "{shell}");
    }
    assert!(sandbox.ok(&["man"]).text().contains(".TH thumbgen 1"));
    sandbox.ok(&["man", "-o", "man"]);
    assert!(sandbox.text("man/thumbgen-pack.1").contains(r"keep\-going"));
}

#[test]
fn a_few_warnings_of_each_kind_are_shown_and_the_rest_are_counted() {
    let sandbox = Sandbox::new();
    let levels = (b'B'..b'L').map(|run| format!("full{run} 1{0}\ntwins{run} 1B0{0}|0{0}1B\n", char::from(run)));
    sandbox.write("thumbgen.toml", "inputs = ['set.rle']").write("set.rle", levels.collect::<String>());
    // The second run gives them from its receipt.
    for _ in 0..2 {
        let stderr = sandbox.ok(&["pack"]).stderr;
        assert_eq!([stderr.matches(": warning: ").count(), stderr.matches("7 more warnings like").count()], [6, 2]);
    }
    assert_eq!(sandbox.ok(&["pack", "-v"]).stderr.matches(": warning: ").count(), 20);
    for command in ["pack", "lock"] {
        let run = sandbox.ok(&[command, "-q"]);
        assert_eq!([run.text(), &run.stderr], ["", ""]);
    }
}
