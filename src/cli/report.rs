//! Messages and a progress bar on standard error, and results on standard output.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::passed_over;
use crate::base::{Result, lock, one_line, plural};
use crate::command::Written;
use crate::{Diagnostic, Event, Observer, PassReason};

/// Of the warnings of one kind, so many are shown, and the rest are counted.
const MOST_OF_A_KIND: usize = 3;

pub struct Reporter {
    quiet: bool,
    verbose: bool,
    /// What walks have passed over, until the work is done and it is said.
    passed_over: Mutex<BTreeMap<PathBuf, PassReason>>,
    /// The first warning of each kind, and how many there have been since they were last counted.
    warnings: Mutex<Vec<(Diagnostic, usize)>>,
    /// Whether a person reads standard error, as opposed to a build system.
    interactive: bool,
    stdout_is_terminal: bool,
    failed: AtomicBool,
    bar: ProgressBar,
    bar_shown: AtomicBool,
    stdout: Mutex<BufWriter<Stdout>>,
}

impl Reporter {
    pub fn new(quiet: bool, verbose: bool) -> Self {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left").expect("a valid template");
        Self {
            quiet,
            verbose,
            passed_over: Mutex::default(),
            warnings: Mutex::default(),
            interactive: io::stderr().is_terminal(),
            stdout_is_terminal: io::stdout().is_terminal(),
            failed: AtomicBool::new(false),
            bar: ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden()).with_style(style),
            bar_shown: AtomicBool::new(false),
            stdout: Mutex::new(BufWriter::new(io::stdout())),
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.quiet
    }

    /// Whether results may have colour. Asking also turns on escape codes in the consoles of Windows.
    pub fn prints_in_color(&self) -> bool {
        matches!(anstream::AutoStream::auto(io::stdout()).current_choice(), anstream::ColorChoice::AlwaysAnsi)
    }

    /// Says what was done, unless told to be quiet.
    pub fn note(&self, text: impl AsRef<str>) {
        self.sum_up();
        if !self.quiet {
            self.say(&one_line(text.as_ref()));
        }
    }

    /// Counts the warnings that were not shown, and what walks have passed over, since that was last done.
    pub fn sum_up(&self) {
        for (first, count) in std::mem::take(&mut *lock(&self.warnings)) {
            if count > MOST_OF_A_KIND {
                let more = plural(count - MOST_OF_A_KIND, "more warning");
                self.say(&format!("{more} like \"{}\"; -v shows all", one_line(first.message())));
            }
        }
        let passed = std::mem::take(&mut *lock(&self.passed_over));
        for line in passed_over::lines(&passed, self.verbose) {
            self.say(&one_line(&line));
        }
    }

    /// Says that a file was written, or had no need to be.
    pub fn note_file(&self, path: &Path, written: bool) {
        self.note(if written {
            format!("wrote {}", path.display())
        } else {
            format!("{} is up to date", path.display())
        });
    }

    /// Ends a command's work, and says where its pictures went.
    pub fn note_pictures(&self, all: &[Written]) -> Result<()> {
        self.finish()?;
        for Written { path, is_folder, changed, unchanged } in all {
            if *is_folder {
                let others = if *unchanged > 0 { format!("; {unchanged} up to date") } else { String::new() };
                self.note(format!("wrote {} to {}{others}", plural(*changed, "picture"), path.display()));
            } else {
                self.note_file(path, *changed > 0);
            }
        }
        Ok(())
    }

    /// Writes results to standard output.
    pub fn print(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let mut stdout = lock(&self.stdout);
        let written = if self.interactive {
            self.bar.suspend(|| stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()))
        } else {
            stdout.write_all(bytes.as_ref())
        };
        ignore_closed_pipe(written)
    }

    pub fn has_failed(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }

    /// Takes the progress bar away and sends the last results. More work may follow.
    pub fn finish(&self) -> Result<()> {
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        self.bar_shown.store(false, Ordering::Relaxed);
        self.bar.reset();
        self.bar.set_length(0);
        ignore_closed_pipe(lock(&self.stdout).flush())
    }

    /// Returns how many warnings of this kind there have been.
    fn count(&self, warning: &Diagnostic) -> usize {
        let mut kinds = lock(&self.warnings);
        let (_, count) = match kinds.iter().position(|(first, _)| first.kind() == warning.kind()) {
            Some(index) => &mut kinds[index],
            None => kinds.push_mut((warning.clone(), 0)),
        };
        *count += 1;
        *count
    }

    fn say(&self, lines: &str) {
        // Results come first where both streams go to one log. A failure shows again in `finish`.
        let _ = lock(&self.stdout).flush();
        // With nowhere to print, the exit status must do.
        let _ = self.bar.suspend(|| anstream::stderr().write_all(format!("{lines}\n").as_bytes()));
    }
}

impl Observer for Reporter {
    fn report(&self, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            self.failed.store(true, Ordering::Relaxed);
        } else if self.quiet || !self.verbose && self.count(&diagnostic) > MOST_OF_A_KIND {
            return;
        }
        self.say(&if self.interactive { for_people(&diagnostic) } else { for_tools(&diagnostic) });
    }

    fn output(&self, bytes: &[u8]) -> Result<()> {
        // Whatever is not UTF-8 is a picture, and would garble a terminal.
        if self.stdout_is_terminal && str::from_utf8(bytes).is_err() {
            let error = Diagnostic::usage("a picture cannot be written to a terminal");
            return Err(error.with_hint("redirect it, name a file with -o, or use `thumbgen show`"));
        }
        self.print(bytes)
    }

    fn event(&self, event: Event) {
        const LONG_WORK: Duration = Duration::from_millis(400);
        match event {
            Event::Seeded(seed) => self.note(format!("using --seed {seed}")),
            Event::Watching => {
                self.note("watching for changes");
                // The next run starts over.
                self.failed.store(false, Ordering::Relaxed);
            }
            Event::Waiting(folder) => self.note(format!("waiting for another run to finish with {}", folder.display())),
            Event::PassedOver(_) if self.quiet => {}
            Event::PassedOver(files) => {
                lock(&self.passed_over).extend(files.iter().map(|it| (it.path.clone(), it.reason)));
            }
            _ if self.quiet || !self.interactive => {}
            Event::Expected(steps) => self.bar.inc_length(steps as u64),
            Event::Advanced => {
                self.bar.inc(1);
                if self.bar.elapsed() > LONG_WORK && !self.bar_shown.swap(true, Ordering::Relaxed) {
                    self.bar.set_draw_target(ProgressDrawTarget::stderr());
                }
            }
        }
    }
}

/// When the reader of the output has seen enough, the run goes on without it: the exit status is still wanted.
fn ignore_closed_pipe(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// One line. MSBuild wants an origin before the severity, so the program stands in for a missing file.
fn for_tools(diagnostic: &Diagnostic) -> String {
    if diagnostic.place().is_some() { diagnostic.to_string() } else { format!("thumbgen: {diagnostic}") }
}

/// The same line in colour, then the offending text and a hint.
fn for_people(diagnostic: &Diagnostic) -> String {
    let (level, name, color) = match diagnostic.is_error() {
        true => (Level::ERROR, "error", AnsiColor::BrightRed),
        false => (Level::WARNING, "warning", AnsiColor::Yellow),
    };
    let (bold, severity, hint) = (Style::new().bold(), color.on_default().bold(), AnsiColor::Cyan.on_default().bold());
    let place = diagnostic.place().unwrap_or_else(|| "thumbgen".into());
    let mut text = format!("{bold}{place}:{bold:#} {severity}{name}:{severity:#} {}", one_line(diagnostic.message()));
    if let (Some(excerpt), Some(line)) = (diagnostic.excerpt(), diagnostic.line()) {
        let caret = AnnotationKind::Primary.span(excerpt.span.clone());
        let snippet = Snippet::source(&excerpt.text).line_start(line).annotation(caret);
        text += "\n";
        text += &Renderer::styled().render(&[Group::with_level(level).element(snippet)]);
    }
    if let Some(advice) = diagnostic.hint() {
        text += &format!("\n  {hint}hint:{hint:#} {}", one_line(advice));
    }
    text.extend(diagnostic.illustration().lines().map(|line| format!("\n  {}", one_line(line))));
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_person_sees_the_text_a_caret_and_a_hint() {
        let error = "1C0C|1CxC".parse::<crate::Board>().unwrap_err().in_file("a.rle".as_ref());
        let text = anstream::adapter::strip_str(&for_people(&error)).to_string();
        let expected = [
            "a.rle:1:8: error: unknown state `x`",
            "  |",
            "1 | 1C0C|1CxC",
            "  |        ^",
            "  hint: a state is 0 (empty), 1 (filled), 2 (crossed), or 3 to 9 (further inks)",
        ];
        assert_eq!(text.lines().collect::<Vec<_>>(), expected);
    }
}
