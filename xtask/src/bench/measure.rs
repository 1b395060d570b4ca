//! Timing programs against each other.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail};

use crate::shell;

/// Runs the entrants in turn, `rounds` times over, so that a slow spell of the machine falls on all of them.
pub fn race<const N: usize>(rounds: u32, entrants: [Entrant; N]) -> Result<[Timing; N]> {
    let mut timings = [(); N].map(|()| Timing::default());
    for _ in 0..rounds {
        for (entrant, timing) in entrants.iter().zip(&mut timings) {
            if let Some(folder) = entrant.fills.as_ref().filter(|folder| folder.exists()) {
                std::fs::remove_dir_all(folder)?;
            }
            timing.add_run(entrant)?;
        }
    }
    Ok(timings)
}

pub struct Entrant {
    command: Command,
    fills: Option<PathBuf>,
    times_itself: bool,
}

impl Entrant {
    /// Of the command, only the program, the arguments and the working folder count.
    pub fn new(command: Command) -> Self {
        Self { command, fills: None, times_itself: false }
    }

    /// For a command that prints the processor time of the part that counts.
    pub fn timing_itself(self) -> Self {
        Self { times_itself: true, ..self }
    }

    /// Removes `folder` before each run, off the clock.
    pub fn filling(self, folder: PathBuf) -> Self {
        Self { fills: Some(folder), ..self }
    }
}

/// What the runs of one command took.
#[derive(Default)]
pub struct Timing {
    wall_seconds: Vec<f64>,
    processor_seconds: Vec<f64>,
    peak_kib: u32,
    /// The standard output of the last run.
    pub output: String,
}

impl Timing {
    /// The median wall time.
    pub fn seconds(&self) -> f64 {
        median(self.wall_seconds.clone())
    }

    /// The median of the time in user and kernel mode, over all threads and child processes.
    pub fn processor_seconds(&self) -> f64 {
        median(self.processor_seconds.clone())
    }

    /// How many times as long as `other` this took: the median of the ratios within each round.
    pub fn ratio_to(&self, other: &Self) -> f64 {
        median(self.wall_seconds.iter().zip(&other.wall_seconds).map(|(own, other)| own / other).collect())
    }

    /// The most resident memory that any one process held in any run.
    pub fn peak_mib(&self) -> f64 {
        f64::from(self.peak_kib) / 1024.0
    }

    fn add_run(&mut self, Entrant { command, times_itself, .. }: &Entrant) -> Result<()> {
        // A direct child's peak memory would start at that of this process.
        let report = tempfile::NamedTempFile::new()?;
        let mut timed = Command::new("time");
        timed
            .args(["--format=%M %U %S", "--output"])
            .arg(report.path())
            .arg(command.get_program())
            .args(command.get_args());
        timed.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
        let start = Instant::now();
        self.output = shell::output(&mut timed)?;
        self.wall_seconds.push(start.elapsed().as_secs_f64());
        let report = std::fs::read_to_string(&report)?;
        let [peak_kib, user, kernel] = report.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("`time` is not GNU time");
        };
        let whole = user.parse::<f64>()? + kernel.parse::<f64>()?;
        self.processor_seconds.push(if *times_itself { self.output.trim().parse()? } else { whole });
        self.peak_kib = self.peak_kib.max(peak_kib.parse()?);
        Ok(())
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
