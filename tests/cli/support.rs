//! A scratch folder to run the command in, and ways to look at what it wrote.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use image::RgbaImage;

pub const THUMBGEN: &str = env!("CARGO_BIN_EXE_thumbgen");

pub trait Start {
    fn start(&mut self) -> std::process::Child;
}

impl Start for Command {
    /// Now and then Wine fails to start a program, with an error that Windows itself does not give for that.
    fn start(&mut self) -> std::process::Child {
        const INTERNAL_ERROR: i32 = 1359;
        let mut outcome = self.spawn();
        for _ in 0..3 {
            if outcome.as_ref().is_err_and(|error| error.raw_os_error() == Some(INTERNAL_ERROR)) {
                outcome = self.spawn();
            }
        }
        outcome.unwrap()
    }
}

/// The absolute path of a file below `fixtures/`.
pub fn fixture(name: &str) -> String {
    // A path from a cross-compiling host has no drive yet.
    let path = std::path::absolute(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name));
    path.unwrap().into_os_string().into_string().unwrap()
}

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("thumbgen").tempdir().unwrap())
    }

    /// A sandbox whose folder `to` holds a copy of a folder below `fixtures/`.
    pub fn copy_of(folder: &str, to: &str) -> Self {
        let (sandbox, source) = (Self::new(), fixture(folder));
        for name in sandbox.files(&source) {
            sandbox.write(
                Path::new(to).join(&name).to_str().unwrap(),
                std::fs::read(Path::new(&source).join(&name)).unwrap(),
            );
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> RgbaImage {
        image::load_from_memory(&self.read(name)).unwrap().into_rgba8()
    }

    /// The picture that a command writes.
    pub fn draw(&self, command: &str) -> RgbaImage {
        image::load_from_memory(&self.ok(&words(&format!("{command} -o -"))).stdout).unwrap().into_rgba8()
    }

    pub fn exists(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// The files below a folder, hidden ones too, sorted and with `/`.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let name = |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let entries = walkdir::WalkDir::new(&root).into_iter().filter_map(Result::ok);
        let mut files: Vec<_> =
            entries.filter(|entry| entry.file_type().is_file()).map(|entry| name(entry.path())).collect();
        files.sort();
        files
    }

    /// Every file below a folder with its bytes.
    pub fn contents(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        self.files(folder).into_iter().map(|name| (name.clone(), self.read(&format!("{folder}/{name}")))).collect()
    }

    /// The files below a folder that `action` created or wrote to.
    pub fn written_by(&self, folder: &str, action: impl FnOnce()) -> Vec<String> {
        let path = |name: &str| self.path(folder).join(name);
        for name in self.files(folder) {
            std::fs::File::options()
                .write(true)
                .open(path(&name))
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH)
                .unwrap();
        }
        action();
        let written = |name: &String| path(name).metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH;
        self.files(folder).into_iter().filter(written).collect()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(THUMBGEN);
        command.args(args).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_with_input(args, b"")
    }

    pub fn run_with_input(&self, args: &[&str], input: &[u8]) -> Run {
        let mut child = self.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).start();
        // A command that fails early closes the pipe before reading.
        let _ = child.stdin.take().unwrap().write_all(input);
        child.wait_with_output().unwrap().into()
    }

    /// Runs a command whose writes fail past the first kilobyte of a file, as they do when a disk fills up.
    #[cfg(unix)]
    pub fn run_on_a_full_disk(&self, args: &[&str]) -> Run {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", r#"trap '' XFSZ; ulimit -f 2; exec "$0" "$@""#, THUMBGEN])
            .args(args)
            .current_dir(self.0.path());
        shell.output().unwrap().into()
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> Run {
        let run = self.run(args);
        assert_eq!(run.status, Some(0), "{args:?}: {}", run.stderr);
        run
    }

    /// Runs a command that must exit with `status` and say `message`.
    #[track_caller]
    pub fn fails(&self, status: i32, args: &[&str], message: &str) -> Run {
        let run = self.run(args);
        assert_eq!(run.status, Some(status), "{args:?}: {}", run.stderr);
        assert!(run.stderr.contains(message), "{args:?}: expected `{message}` in:\n{}", run.stderr);
        run
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        Self { status: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }
}

impl Run {
    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.stdout).unwrap()
    }
}

/// A picture in the classic theme as text: `.` white, `#` black, `x` crossed, `o` entered, `r`, `g` and `b` the
/// primaries, a space for transparent, and `?` for anything else.
pub fn sketch(image: &RgbaImage) -> Vec<String> {
    let symbol = |pixel: &image::Rgba<u8>| match pixel.0 {
        [_, _, _, 0] => ' ',
        [255, 255, 255, 255] => '.',
        [0, 0, 0, 255] => '#',
        [200, 200, 200, 255] => 'x',
        [0x33, 0x66, 0xcc, 255] => 'o',
        [255, 0, 0, 255] => 'r',
        [0, 255, 0, 255] => 'g',
        [0, 0, 255, 255] => 'b',
        _ => '?',
    };
    image.rows().map(|row| row.map(symbol).collect()).collect()
}

/// Art as a plain encoder saves it, with no chunk that gives it away.
pub fn art(zlib_level: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 9, 9);
    encoder.set_deflate_compression(png::DeflateCompression::Level(zlib_level));
    let greys: Vec<u8> = (0..81).map(|cell| if cell % 9 <= cell / 9 { 0 } else { 255 }).collect();
    encoder.write_header().unwrap().write_image_data(&greys).unwrap();
    file
}

/// The arguments of a command line in which none has a space.
pub fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}
