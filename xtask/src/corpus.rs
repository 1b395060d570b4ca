//! `cargo xtask corpus`: renders every file below a folder, and holds each picture against the file's own clues.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;
use roxmltree::Node;
use thumbgen::Color;
use walkdir::WalkDir;

use crate::shell::{self, Profile};

#[derive(clap::Args)]
pub struct Args {
    /// The folder of puzzle files
    folder: PathBuf,
    /// Lines of a file's path, a tab and a part of its error. These files, and no others, must be refused
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
    /// The command to run [default: a build of this checkout]
    #[arg(long, value_name = "FILE")]
    thumbgen: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut expected = args.expect.as_deref().map(read_expectations).transpose()?;
    let thumbgen = args.thumbgen.clone().map_or_else(|| shell::build_thumbgen(Profile::Debug), Ok)?;
    let (mut files, mut pictures, mut refusals, mut faults) = (0, 0, 0, Vec::new());
    for entry in WalkDir::new(&args.folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_dir() {
            continue;
        }
        files += 1;
        let name = entry.path().strip_prefix(&args.folder)?.to_string_lossy().replace('\\', "/");
        let cause = expected.as_mut().and_then(|expected| expected.remove(&name));
        match (examine(&thumbgen, entry.path()), cause) {
            (Err(fault), _) => faults.push(format!("{name}: {fault:#}")),
            (Ok(Outcome::Verified(_)), Some(cause)) => faults.push(format!("{name}: not refused for `{cause}`")),
            (Ok(Outcome::Verified(count)), None) => pictures += count,
            (Ok(Outcome::Refused(message)), cause) => {
                refusals += 1;
                println!("{message}");
                if expected.is_some() && cause.is_none_or(|cause| !message.contains(&cause)) {
                    faults.push(format!("{name}: refused unexpectedly: {message}"));
                }
            }
        }
    }
    faults
        .extend(expected.into_iter().flatten().map(|(name, _)| format!("{name}: expected, but there is no such file")));
    println!("{files} files: {refusals} refused, and {pictures} pictures drawn from the others");
    ensure!(files > 0, "{} has no files", args.folder.display());
    ensure!(faults.is_empty(), "unexpected outcomes:\n{}", faults.join("\n"));
    Ok(())
}

fn read_expectations(path: &Path) -> Result<BTreeMap<String, String>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let split = |line: &str| line.split_once('\t').map(|(name, cause)| (name.to_owned(), cause.to_owned()));
    lines.map(|line| split(line).with_context(|| format!("no tab in `{line}`"))).collect()
}

enum Outcome {
    /// With the number of pictures.
    Verified(usize),
    /// With the first error.
    Refused(String),
}

/// XML is the one target that holds both kinds of puzzle and gets a file's clues as they are, without the solver.
fn examine(thumbgen: &Path, file: &Path) -> Result<Outcome> {
    let scratch = tempfile::tempdir()?;
    let first_error = |arguments: &[&str]| {
        let output = Command::new(thumbgen).args(arguments).arg(file).arg("-qo").arg(scratch.path()).output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        match output.status.code() {
            Some(0) => Ok(None),
            Some(1) => Ok(Some(errors.lines().next().context("a refusal without a message")?.to_owned())),
            _ => bail!("{}: {errors}", output.status),
        }
    };
    if let Some(message) = first_error(&["render"])? {
        return Ok(Outcome::Refused(message));
    }
    let unconverted = first_error(&["convert", "--to", "xml"])?;
    let mut count = 0;
    for entry in std::fs::read_dir(scratch.path())? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "png") {
            count += 1;
            let picture = image::open(&path)?.into_rgba8();
            // `render` draws a mask under its own name, and `convert` names the puzzle that it is part of.
            let puzzle = path.to_string_lossy().replace("_PZL.png", ".png");
            let read = |picture: &Path| std::fs::read_to_string(picture.with_extension("xml"));
            match read(&path).or_else(|_| read(puzzle.as_ref())) {
                Ok(xml) => {
                    verify(&picture, &xml).with_context(|| format!("{:?}", path.file_name().unwrap_or_default()))?;
                }
                Err(_) if unconverted.as_ref().is_some_and(|error| error.contains("more than eight inks")) => {}
                Err(_) => bail!("rendered, but not converted: {}", unconverted.unwrap_or_default()),
            }
        }
    }
    ensure!(count > 0, "neither a picture nor an error");
    Ok(Outcome::Verified(count))
}

fn verify(picture: &RgbaImage, xml: &str) -> Result<()> {
    let document = roxmltree::Document::parse(xml)?;
    let all = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    if let Some(givens) = all("game").find_map(|game| game.attribute("data")) {
        let drawn = picture.pixels().map(|pixel| pixel.0 == Color::BLACK.to_rgba());
        ensure!(picture.width() == 9 && drawn.eq(givens.bytes().map(|digit| digit != b'0')), "the givens differ");
        return Ok(());
    }
    let puzzle = all("puzzle").next().context("no puzzle")?;
    let mut inks = BTreeMap::new();
    for color in all("color").filter(|color| color.attribute("name") != puzzle.attribute("backgroundcolor")) {
        inks.insert(
            color.attribute("name"),
            format!("#{}", color.text().unwrap_or_default()).parse::<Color>()?.to_rgba(),
        );
    }
    let block = |count: Node| -> Result<(usize, [u8; 4])> {
        let ink = inks.get(&count.attribute("color").or(puzzle.attribute("defaultcolor"))).context("no such ink")?;
        Ok((count.text().unwrap_or_default().parse()?, *ink))
    };
    let transposed = RgbaImage::from_fn(picture.height(), picture.width(), |x, y| picture[(y, x)]);
    for (kind, picture) in [("rows", picture), ("columns", &transposed)] {
        let clues = all("clues").find(|clues| clues.attribute("type") == Some(kind)).context("no clues")?;
        let lines: Vec<_> = clues.children().filter(Node::is_element).collect();
        ensure!(lines.len() == picture.height() as usize, "{} {kind} for {} clues", picture.height(), lines.len());
        for (index, (line, pixels)) in lines.iter().zip(picture.rows()).enumerate() {
            let pixels: Vec<_> = pixels.map(|pixel| pixel.0).collect();
            let runs = pixels.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0]));
            let drawn: Vec<_> = runs.filter(|(_, color)| inks.values().any(|ink| ink == color)).collect();
            let clue = line.children().map(block).collect::<Result<Vec<_>>>()?;
            ensure!(drawn == clue, "number {} of the {kind} is {drawn:?}, but its clue is {clue:?}", index + 1);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_that_differs_from_its_clues_is_caught() {
        let xml = "<puzzle defaultcolor='black'><color name='black'>000000</color>\
            <clues type='rows'><line><count>1</count></line></clues>\
            <clues type='columns'><line/><line><count>1</count></line></clues></puzzle>";
        let filled_at = |column| RgbaImage::from_fn(2, 1, |x, _| [if x == column { 0 } else { 255 }, 0, 0, 255].into());
        assert!(verify(&filled_at(1), xml).is_ok());
        assert!(verify(&filled_at(0), xml).unwrap_err().to_string().starts_with("number 1 of the columns"));
    }
}
