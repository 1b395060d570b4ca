//! `thumbgen replay`

use std::path::{Path, PathBuf};

use super::inputs::Inputs;
use super::output::Written;
use super::viewer::{Moment, Viewer};
use crate::base::{Diagnostic, Event, Observer, Result};
use crate::format;
use crate::project::catalog::Language;
use crate::project::files::disk;
use crate::project::files::output::check_file_name;
use crate::project::files::paths::{extension, is_stream};
use crate::project::levels::{Batch, Clashes, Level, Reveal};
use crate::render::draw::{Crosses, Scene, Style, Theme, rasterize, rasterize_in_bands};
use crate::render::encode::{self, Frame, PngMode};
use crate::render::picture::View;
use crate::render::picture::board::{self, BoardOptions, Subject};
use crate::render::picture::preview::{self, PreviewOptions};
use crate::render::picture::replay::Playback;
use crate::render::resolve::State;

/// The options of [`replay`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Replay {
    /// The move log, or - for standard input
    #[cfg_attr(feature = "cli", arg(value_hint = clap::ValueHint::FilePath))]
    pub moves: PathBuf,
    /// A .png, .apng, .gif, .rle or .txt file, or - for standard output [default with --step: print the progress string]
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Output"))]
    #[cfg_attr(feature = "cli", arg(required_unless_present_any = ["step", "to"]))]
    pub output: Option<PathBuf>,
    /// What to write [default: told by the extension]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORM", help_heading = "Output"))]
    pub to: Option<ReplayFormat>,
    /// The forms of PNG that may be written for one step
    #[cfg_attr(feature = "cli", arg(long, value_name = "MODE", value_enum, default_value_t, requires = "step"))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Output"))]
    pub png: PngMode,
    /// Replace files that thumbgen did not write, and keep no copies
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Output"))]
    pub force: bool,
    /// Only the state after this many entries of the log; 0 is the start
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Time"))]
    pub step: Option<usize>,
    /// How long each frame shows, in milliseconds
    #[cfg_attr(feature = "cli", arg(long, value_name = "MS", default_value_t = Replay::default().delay))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u32).range(1..=60_000), help_heading = "Time"))]
    pub delay: u32,
    /// How long the last frame shows, in milliseconds
    #[cfg_attr(feature = "cli", arg(long, value_name = "MS", default_value_t = Replay::default().hold))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u32).range(1..=60_000), help_heading = "Time"))]
    pub hold: u32,
    /// The most frames; a longer log is thinned out evenly
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Replay::default().max_frames))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u32).range(2..), help_heading = "Time"))]
    pub max_frames: u32,
    /// The state that the log starts from: a progress string, a sudoku's save string, or a save file [default: untouched]
    #[cfg_attr(feature = "cli", arg(long, value_name = "RLE|FILE", help_heading = "Input"))]
    pub progress: Option<PathBuf>,
    /// Draw only the cells, at N pixels each, instead of a whole board
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..)))]
    #[cfg_attr(feature = "cli", arg(conflicts_with = "BoardOptions"))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Board"))]
    pub scale: Option<u32>,
    /// How the board is sized, and what it points out.
    #[cfg_attr(feature = "cli", command(flatten, next_help_heading = "Board"))]
    pub board: BoardOptions,
    /// The language of the level's own title [default: the main one]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TAG", requires = "own_title", help_heading = "Board"))]
    pub language: Option<String>,
    /// The puzzle, or a list or a folder with its id.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub inputs: Inputs,
    /// How the frames look.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub theme: Theme,
    /// Whether crossed cells show.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub crosses: Crosses,
}

impl Default for Replay {
    fn default() -> Self {
        Self {
            inputs: Inputs::default(),
            moves: PathBuf::new(),
            progress: None,
            step: None,
            delay: 200,
            hold: 2000,
            max_frames: 500,
            scale: None,
            board: BoardOptions::default(),
            language: None,
            theme: Theme::default(),
            crosses: Crosses::default(),
            output: None,
            to: None,
            png: PngMode::default(),
            force: false,
        }
    }
}

/// What a replay is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum ReplayFormat {
    /// An animated PNG, or a plain one with --step
    #[cfg_attr(feature = "cli", value(alias = "apng"))]
    Png,
    /// A GIF
    Gif,
    /// The progress string, or a sudoku's save string, at --step or else at the end
    Rle,
}

impl ReplayFormat {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Png => &["png", "apng"],
            Self::Gif => &["gif"],
            Self::Rle => &["rle", "txt"],
        }
    }
}

/// Plays a move log as a time-lapse, or gives the state at one step.
///
/// # Errors
/// If the inputs do not have just one such puzzle, the log does not suit it, or the file cannot be written.
pub fn replay(options: &Replay, observer: &dyn Observer) -> Result<Vec<Written>> {
    let format = options.format()?;
    if let Some(path) = &options.output {
        check_file_name(path, format.extensions())?;
    }
    if options.max_frames < 2 {
        return Err(Diagnostic::usage("a replay has at least 2 frames"));
    }
    options.board.check()?;
    let moment = options.progress.clone().map_or(Moment::Usual, Moment::Progress);
    let style = Style::new(options.theme.clone(), options.crosses);
    let (viewer, mut batch) = Viewer::open(&options.inputs, &moment, style, [], observer)?;
    let (mut levels, errors) = options.played_levels(&mut batch, observer)?;
    let (Some(level), 0) = (levels.pop(), errors) else { return Ok(Vec::new()) };
    let start = viewer.view(&level, State::Start).map_err(|error| level.place.locate(error))?;

    viewer.report_leftovers(observer);
    let (log, log_name) = if is_stream(&options.moves) {
        (disk::read_stdin()?, Path::new(disk::STDIN_NAME))
    } else {
        (disk::read(&options.moves)?, &*options.moves)
    };
    let in_log = |error: Diagnostic| error.in_file(log_name);
    let entries = format::read_moves(&log).map_err(in_log)?;
    let playback = Playback::new(&start, &entries).map_err(in_log)?;
    let state = playback.after(options.step.unwrap_or(entries.len())).map_err(in_log)?;
    let (board, style) = (options.board_for(format), &viewer.style);
    let language = Language::new(options.language.as_deref(), &batch.language);
    let mut subject = level.subject(&board, &language).map_err(|error| level.place.locate(error))?;
    subject.is_in_replay = true;
    if format != ReplayFormat::Rle {
        start.check_inks(style).map_err(|error| level.place.locate(error))?;
    }
    if format == ReplayFormat::Gif && board.background.unwrap_or(style.theme.empty).alpha() < u8::MAX {
        let warning = Diagnostic::warning("GIF has no translucency, so faint shades and soft edges become opaque");
        observer.report(warning.with_hint("write a .png, or use an opaque theme or --background"));
    }

    let scene = |subject: &Subject, view: &View| {
        options.scene(subject, view, &board, style).map_err(|it| level.place.locate(it))
    };
    let draw = |subject: &Subject, view: &View| Ok(Frame::new(rasterize_in_bands(scene(subject, view)?)));
    let frames = || {
        let reveal = level.reveal.as_ref().filter(|_| state.shows_picture_of(subject.body)).map(Reveal::pixels);
        let ending = reveal.map(|reveal| draw(&Subject { reveal: Some(reveal), answer: None, ..subject }, &state));
        options.frames(&playback, |view| draw(&subject, view), ending, observer)
    };
    let bytes = match (format, options.step) {
        (ReplayFormat::Rle, _) => format!("{}\n", state.progress().expect("a playback refuses art")).into_bytes(),
        (ReplayFormat::Png, Some(_)) => encode::png(&rasterize(scene(&subject, &state)?), options.png),
        (ReplayFormat::Gif, Some(_)) => encode::gif(std::iter::once(Ok((draw(&subject, &state)?, options.hold))))?,
        (ReplayFormat::Png, None) => encode::apng(frames())?,
        (ReplayFormat::Gif, None) => encode::gif(frames())?,
    };
    match options.output.as_deref() {
        Some(path) if !is_stream(path) => {
            let guard = batch.guard(viewer.files().chain([log_name]), observer).forced(options.force);
            Ok(vec![Written::file(path, guard.write(path, &bytes)?)])
        }
        _ => observer.output(&bytes).map(|()| Vec::new()),
    }
}

impl Replay {
    fn format(&self) -> Result<ReplayFormat> {
        let path = match (self.to, &self.output) {
            (Some(format), _) => return Ok(format),
            (None, None) => return Ok(ReplayFormat::Rle),
            (None, Some(path)) => path,
        };
        if is_stream(path) {
            return Ok(ReplayFormat::Png);
        }
        let mut formats = [ReplayFormat::Png, ReplayFormat::Gif, ReplayFormat::Rle].into_iter();
        formats.find(|format| format.extensions().contains(&&*extension(path))).ok_or_else(|| {
            Diagnostic::usage(format!("cannot tell what to write to {}", path.display()))
                .with_hint("end the name in .png, .apng, .gif, .rle or .txt, or say it with --to")
        })
    }

    /// At most one level, and the number of errors in the inputs.
    fn played_levels(&self, batch: &mut Batch, observer: &dyn Observer) -> Result<(Vec<Level>, usize)> {
        let mut levels: Vec<Level> = Vec::new();
        let keep = |level: Level| {
            if let Some(first) = levels.first() {
                let refusal = self.refusal("a replay takes one puzzle, but there are several".into());
                return Err(refusal.with_hint(format!("choose one, as in --id {}", first.id)));
            }
            levels.push(level);
            Ok(())
        };
        batch.run(Clashes::Ignore, observer, |level, _| Ok(level), keep)?;
        Ok((levels, batch.error_count()))
    }

    fn refusal(&self, message: String) -> Diagnostic {
        match self.inputs.paths.first() {
            Some(path) => Diagnostic::error(message).in_file(path),
            None => Diagnostic::error(message),
        }
    }

    /// A GIF cannot fade a card's shadow into nothing, so it gets a ground. An animation's reveal has a frame of its own.
    fn board_for(&self, format: ReplayFormat) -> BoardOptions {
        let needs_ground = format == ReplayFormat::Gif && self.theme.look.card.is_some();
        let background = self.board.background.or(needs_ground.then_some(self.theme.empty));
        BoardOptions { background, reveal: self.board.reveal && self.step.is_some(), ..self.board.clone() }
    }

    fn scene(&self, subject: &Subject, view: &View, board: &BoardOptions, style: &Style) -> Result<Scene> {
        if self.scale.is_none() {
            return board::scene(subject, view, style, board);
        }
        let cells = PreviewOptions { scale: self.scale, background: board.background, ..PreviewOptions::default() };
        match subject.reveal.as_ref().filter(|_| view.shows_picture_of(subject.body)) {
            Some(reveal) => preview::scene_of_reveal(view, reveal, style, &cells),
            None => preview::scene(view, style, &cells),
        }
    }

    /// Each frame with its time in milliseconds. An `ending` follows the last move.
    fn frames(
        &self,
        playback: &Playback,
        draw: impl Fn(&View) -> Result<Frame>,
        ending: Option<Result<Frame>>,
        observer: &dyn Observer,
    ) -> impl Iterator<Item = Result<(Frame, u32)>> {
        let endings = usize::from(ending.is_some());
        let views = playback.time_lapse(self.max_frames - endings as u32);
        let count = views.len() + endings;
        observer.event(Event::Expected(count));
        views.map(move |view| draw(&view)).chain(ending).enumerate().map(move |(index, frame)| {
            observer.event(Event::Advanced);
            Ok((frame?, if index + 1 == count { self.hold } else { self.delay }))
        })
    }
}
