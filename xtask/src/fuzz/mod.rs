//! `cargo xtask fuzz`: feeds every parser mutated files, and looks for panics, hangs and runaway memory.
//!
//! Each target runs in a child process, which calls the command line as a function for case after case. A fault
//! ends the child, and leaves the case that caused it on the disk.

mod mutate;
mod targets;

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use peak_alloc::PeakAlloc;

use crate::shell;
use targets::{TARGETS, Target};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// What one case may take. Both are generous, since the xtask is usually a debug build on a busy machine.
const MAX_TIME: Duration = Duration::from_secs(20);
const MAX_HEAP_BYTES: usize = 256 << 20;

/// What a child leaves in its folder: the case in hand, then what went wrong or how many cases passed.
const COMMAND_FILE: &str = "command.txt";
const VERDICT_FILE: &str = "verdict.txt";

#[derive(clap::Args)]
pub struct Args {
    /// Only the targets whose names contain one of these
    filters: Vec<String>,
    /// How long to run each target
    #[arg(long, default_value_t = 10)]
    seconds: u64,
    /// The same seed gives the same cases, in the same order
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// More puzzle files to mutate, besides the fixtures
    #[arg(long, value_name = "FOLDER")]
    samples: Option<PathBuf>,
    /// Run this target in this process
    #[arg(long, hide = true)]
    child: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(name) = &args.child {
        return run_cases(TARGETS.iter().find(|target| target.name == name).context("no such target")?, args);
    }
    let is_wanted =
        |target: &&Target| args.filters.is_empty() || args.filters.iter().any(|part| target.name.contains(part));
    let names = || TARGETS.iter().map(|target| target.name).collect::<Vec<_>>().join(", ");
    ensure!(TARGETS.iter().any(|target| is_wanted(&target)), "the targets are {}", names());
    let mut failures = 0;
    for target in TARGETS.iter().filter(is_wanted) {
        let folder = shell::fresh_dir(&format!("fuzz/{}", target.name))?;
        let mut child = Command::new(std::env::current_exe()?);
        child.args([
            "fuzz",
            "--child",
            target.name,
            "--seconds",
            &args.seconds.to_string(),
            "--seed",
            &args.seed.to_string(),
        ]);
        if let Some(samples) = &args.samples {
            child.arg("--samples").arg(std::path::absolute(samples)?);
        }
        let status =
            child.current_dir(&folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status()?;
        let read = |name| std::fs::read_to_string(folder.join(name));
        println!("{:<12} {}", target.name, read(VERDICT_FILE).unwrap_or_else(|_| format!("crashed: {status}")));
        if !status.success() {
            failures += 1;
            println!("{:<12} in {}: thumbgen {}", "", folder.display(), read(COMMAND_FILE).unwrap_or_default());
        }
    }
    ensure!(failures == 0, "{failures} targets failed");
    Ok(())
}

/// The child's work, in its own folder.
fn run_cases(target: &Target, args: &Args) -> Result<()> {
    static CASES: AtomicU64 = AtomicU64::new(0);
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    std::thread::spawn(|| watch(&CASES));
    let mut accepted = 0;
    let mut run = || {
        // Handing each case to another thread would take longer than reading it.
        rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
        let samples = (target.prepare)(args.samples.as_deref())?;
        ensure!(!samples.is_empty(), "there are no samples");
        let mut random = fastrand::Rng::with_seed(args.seed);
        let end = Instant::now() + Duration::from_secs(args.seconds);
        while Instant::now() < end {
            let [sample, donor] = [(); 2].map(|()| &samples[random.usize(..samples.len())]);
            let case = mutate::mutate(&sample.bytes, &donor.bytes, &mut random);
            if is_large_picture(&case) || (sample.path.ends_with("thumbgen.toml") && searches_outside(&case)) {
                continue;
            }
            let command = target.commands[random.usize(..target.commands.len())].replace("{}", &sample.path);
            replace(&sample.path, &case)?;
            replace(COMMAND_FILE, command.as_bytes())?;
            // The library is many times as fast as a command, so it weeds out what no command would get far with.
            let is_hopeless = target.is_puzzle() && thumbgen::read_levels(&sample.path, &case).levels.is_empty();
            if !is_hopeless || random.u8(..64) == 0 {
                accepted += u64::from(thumbgen(&command));
            }
            check_heap();
            replace(&sample.path, &sample.bytes)?;
            CASES.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    };
    run().unwrap_or_else(|error: anyhow::Error| fail(&format!("cannot run: {error:#}")));
    Ok(std::fs::write(
        VERDICT_FILE,
        format!("{} cases, of which {accepted} were accepted", CASES.load(Ordering::Relaxed)),
    )?)
}

/// Whether the header is that of large art within thumbgen's limits, which rightly takes more memory than a case may.
fn is_large_picture(bytes: &[u8]) -> bool {
    let reader = image::ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format();
    let size = reader.ok().and_then(|reader| reader.into_dimensions().ok());
    size.is_some_and(|(width, height)| (1 << 22..=1 << 26).contains(&(u64::from(width) * u64::from(height))))
}

/// Whether these are settings whose `inputs` leave the case's folder. With `/*`, thumbgen would search the whole disk.
fn searches_outside(bytes: &[u8]) -> bool {
    let leaves = |input: &toml::Value| {
        let mut steps = Path::new(input.as_str().unwrap_or_default()).components();
        steps.any(|step| !matches!(step, Component::Normal(_) | Component::CurDir))
    };
    match toml::from_slice::<toml::Table>(bytes).unwrap_or_default().get("inputs") {
        Some(toml::Value::Array(inputs)) => inputs.iter().any(leaves),
        input => input.is_some_and(leaves),
    }
}

/// Emptying a file first would make some file systems wait for the disk.
fn replace(path: &str, bytes: &[u8]) -> std::io::Result<()> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}

/// Runs a command line, whose words have no spaces, and tells whether it succeeded.
fn thumbgen(command: &str) -> bool {
    let words = ["thumbgen", "--jobs=1"].into_iter().chain(command.split(' '));
    thumbgen::run_command_line(words.map(OsString::from)) == std::process::ExitCode::SUCCESS
}

fn watch(cases: &AtomicU64) {
    let (mut case, mut since) = (0, Instant::now());
    loop {
        std::thread::sleep(Duration::from_millis(20));
        check_heap();
        let current = cases.load(Ordering::Relaxed);
        if current != case {
            (case, since) = (current, Instant::now());
        } else if since.elapsed() > MAX_TIME {
            fail(&format!("a case ran for more than {} s", MAX_TIME.as_secs()));
        }
    }
}

fn check_heap() {
    if HEAP.peak_usage() > MAX_HEAP_BYTES {
        fail(&format!("a case took {} MiB", HEAP.peak_usage() >> 20));
    }
}

fn fail(verdict: &str) -> ! {
    // Without the file, the parent still reports the exit status.
    let _ = std::fs::write(VERDICT_FILE, verdict);
    std::process::exit(1)
}

#[cfg(test)]
mod tests {
    use super::searches_outside;

    #[test]
    fn only_settings_that_leave_the_folder_are_skipped() {
        for settings in ["inputs = ['/*']", "inputs = ['in', 'in/../..']", "inputs = '..'"] {
            assert!(searches_outside(settings.as_bytes()), "{settings}");
        }
        for settings in ["inputs = ['./in/*']\noutput = '../out'", "inputs = [1]", "inputs = ['/*'"] {
            assert!(!searches_outside(settings.as_bytes()), "{settings}");
        }
    }
}
