//! `cargo xtask verdicts`: the solvers and the generator against what others have published or can confirm.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::{self, Profile};

#[derive(clap::Args)]
pub struct Args {
    /// A corpus with sudoku-lines/tdoku-tests and sudoku-lines/exchange-* [default: only ask qqwing]
    corpus: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let thumbgen = shell::build_thumbgen(Profile::Debug)?;
    generated_are_unique(&thumbgen)?;
    let Some(corpus) = &args.corpus else { return Ok(()) };
    counts_are_right(&thumbgen, &corpus.join("sudoku-lines/tdoku-tests"))?;
    for rated in ["exchange-4-levels", "exchange-diabolical"] {
        ratings_agree(&thumbgen, &corpus.join("sudoku-lines").join(rated))?;
    }
    all_are_decided(&thumbgen, corpus)
}

fn generated_are_unique(thumbgen: &Path) -> Result<()> {
    const COUNT: usize = 3000;
    let file = shell::fresh_dir("verdicts")?.join("generated.sdm");
    let each = (COUNT / 3).to_string();
    shell::output(
        Command::new(thumbgen).args(["generate", "sudoku", "--seed=1", "--per-difficulty", &each, "-o"]).arg(&file),
    )?;
    let answers =
        shell::output(Command::new("qqwing").args(["--solve", "--count-solutions"]).stdin(File::open(&file)?))?;
    let unique = answers.matches("The solution to the puzzle is unique.").count();
    let different = std::fs::read_to_string(&file)?.lines().collect::<HashSet<_>>().len();
    println!("generated: {different} different puzzles, of which qqwing finds {unique} unique");
    ensure!((different, unique) == (COUNT, COUNT), "expected {COUNT}");
    Ok(())
}

/// Each line has its number of solutions after a colon.
fn counts_are_right(thumbgen: &Path, folder: &Path) -> Result<()> {
    let checked = check_lines(thumbgen, folder)?;
    for (line, record) in &checked {
        let expected = match line.split(':').nth(1).context("no count")?.trim().parse::<u64>()? {
            0 => "none",
            1 => "unique",
            _ => "multiple",
        };
        ensure!(record["verdict"] == expected, "expected {expected}: {record}");
    }
    println!("{}: all {} verdicts are right", folder.display(), checked.len());
    Ok(())
}

/// Each line ends in its published rating.
fn ratings_agree(thumbgen: &Path, folder: &Path) -> Result<()> {
    let (mut published, mut own) = (Vec::new(), Vec::new());
    for (line, record) in check_lines(thumbgen, folder)? {
        ensure!(record["verdict"] == "unique", "expected unique: {record}");
        published.push(line.split_whitespace().next_back().context("no rating")?.parse::<f64>()?);
        own.push(record["rating"].as_f64().context("no rating")?);
    }
    let equal = published.iter().zip(&own).filter(|(published, own)| published == own).count();
    let spearman = correlation(&ranks(&published), &ranks(&own));
    println!("{}: Spearman {spearman:.4}, and {equal} of {} ratings equal", folder.display(), own.len());
    ensure!(spearman >= 0.95, "expected at least 0.95");
    Ok(())
}

fn all_are_decided(thumbgen: &Path, corpus: &Path) -> Result<()> {
    let nonograms: Vec<_> =
        check(thumbgen, corpus)?.into_iter().filter(|record| record["kind"] == "nonogram").collect();
    let unknown: Vec<_> = nonograms.iter().filter(|it| it["verdict"] == "unknown").map(|it| &it["file"]).collect();
    println!("{}: {} nonograms, {} unknown", corpus.display(), nonograms.len(), unknown.len());
    ensure!(!nonograms.is_empty() && unknown.is_empty(), "undecided: {unknown:?}");
    Ok(())
}

/// The records of `check --json`.
fn check(thumbgen: &Path, input: &Path) -> Result<Vec<Value>> {
    let output = Command::new(thumbgen).args(["check", "--json"]).arg(input).output()?;
    ensure!(matches!(output.status.code(), Some(0 | 1)), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?)
}

/// Every line of the files in a folder, with its record.
fn check_lines(thumbgen: &Path, folder: &Path) -> Result<Vec<(String, Value)>> {
    let mut checked = Vec::new();
    for file in std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let file = file?.path();
        let (text, records) = (std::fs::read_to_string(&file)?, check(thumbgen, &file)?);
        ensure!(records.len() == text.lines().count(), "{}: a line has no verdict", file.display());
        checked.extend(text.lines().map(String::from).zip(records));
    }
    ensure!(!checked.is_empty(), "{} has no puzzles", folder.display());
    Ok(checked)
}

/// Equal values share the mean of their ranks.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value| sorted.partition_point(|it| it < value) + sorted.partition_point(|it| it <= value);
    values.iter().map(|value| rank(value) as f64 / 2.0).collect()
}

fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let covariance =
        |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>() / a.len() as f64 - mean(a) * mean(b);
    covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt()
}
