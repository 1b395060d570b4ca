//! `thumbgen check`

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::report::Reporter;
use crate::base::{Result, one_line, plural};
use crate::command::{self, Check, Checked};
use crate::{Observer, Verdict};

pub fn run(options: &Check, is_json: bool, reporter: &Reporter) -> Result<()> {
    let (mut rows, mut problems, mut marked, mut counts) = (Vec::new(), Vec::new(), Vec::new(), BTreeMap::new());
    let errors = command::check(options, reporter, |mut checked| {
        *counts.entry(checked.finding.verdict).or_default() += 1;
        problems.append(&mut checked.problems);
        marked.extend(checked.marked.take());
        if is_json {
            reporter.print(checked.to_json() + "\n")?;
        } else if !reporter.is_quiet() {
            rows.push(table_row(&checked));
        }
        Ok(())
    });
    // What is wrong comes after the table, where it does not scroll away, and even if nobody reads the table.
    let printed = reporter.finish().and_then(|()| print_table(&rows, reporter));
    for problem in problems {
        reporter.report(problem);
    }
    printed?;
    let errors = errors?;
    reporter.note_pictures(&marked)?;
    if !counts.is_empty() {
        reporter.note(summary(&counts, errors));
    }
    Ok(())
}

/// `errors` counts the files and records that got no verdict.
fn summary(counts: &BTreeMap<Verdict, usize>, errors: usize) -> String {
    let verdicts: Vec<_> = counts.iter().map(|(verdict, count)| format!("{count} {}", verdict.name())).collect();
    let others = if errors > 0 { format!("; {} above", plural(errors, "other error")) } else { String::new() };
    format!("checked {}: {}{others}", plural(counts.values().sum(), "puzzle"), verdicts.join(", "))
}

const HEADER: [&str; 6] = ["ID", "KIND", "VERDICT", "DIFFICULTY", "RATING", "TECHNIQUES"];
const VERDICT_COLUMN: usize = 2;

type TableRow = [String; HEADER.len()];

fn table_row(Checked { level, finding, .. }: &Checked) -> TableRow {
    const CLASSIC_SIDE: usize = 9;
    let mut kind = level.kind().to_owned();
    if level.givens().is_none() || level.width() != CLASSIC_SIDE {
        kind += &format!(" {}x{}", level.width(), level.height());
    }
    if let Some(variant) = level.variant() {
        kind += &format!(" {}", variant.name());
    }
    let (difficulty, rating) = match finding.difficulty {
        Some(difficulty) => (difficulty.name().to_owned(), format!("{:.1}", finding.rating)),
        None => ("-".to_owned(), "-".to_owned()),
    };
    [one_line(level.id()), kind, finding.verdict.name().to_owned(), difficulty, rating, finding.techniques.join(", ")]
}

fn print_table(rows: &[TableRow], reporter: &Reporter) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let mut widths = HEADER.map(str::len);
    for row in rows {
        for (width, text) in widths.iter_mut().zip(row) {
            *width = text.width().max(*width);
        }
    }
    let in_color = reporter.prints_in_color();
    let print = |row: &TableRow, style: Style| {
        let mut line = String::new();
        for (text, width) in row.iter().zip(widths) {
            line += text;
            line += &" ".repeat(width + 2 - text.width());
        }
        let style = if in_color { style } else { Style::new() };
        reporter.print(format!("{style}{}{style:#}\n", line.trim_end()))
    };
    print(&HEADER.map(String::from), Style::new().bold())?;
    for row in rows {
        let is_unique = row[VERDICT_COLUMN] == Verdict::Unique.name();
        print(row, if is_unique { Style::new() } else { AnsiColor::BrightRed.on_default() })?;
    }
    Ok(())
}
