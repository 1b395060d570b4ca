//! `cargo xtask print`: thumbgen's PDFs as poppler reads them. It needs `pdftoppm`, `pdftotext`, `pdffonts` and `qpdf`.

#[path = "../../tests/cli/likeness.rs"]
mod likeness;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use image::{Rgba, RgbaImage};
use thumbgen::Theme;

use crate::shell::{self, Profile};

/// poppler widens every shape to whole pixels, so it draws this many times as large and its picture is reduced.
const OVERSAMPLING: u32 = 8;

const TITLES: [&str; 3] = ["Café (a) \\ <b> & ) Tj", "Привет, κόσμε", "बिल्ली and قطة"];

pub fn run() -> Result<()> {
    let (thumbgen, folder) = (shell::build_thumbgen(Profile::Debug)?, shell::fresh_dir("print")?);
    for theme in Theme::NAMES {
        for (number, drawing) in likeness::DRAWINGS.iter().enumerate() {
            compare(&thumbgen, &format!("{drawing} --theme {theme}"), &folder.join(format!("{theme}-{number}")))?;
        }
        println!("ok: poppler's pictures of {} PDFs in `{theme}` match the PNGs", likeness::DRAWINGS.len());
    }
    read_sheet(&thumbgen, &folder)?;
    println!("ok: a book's titles, labels and page numbers are read back as text, and its fonts are embedded");
    Ok(())
}

/// Leaves its files at `stem` to be looked at.
fn compare(thumbgen: &Path, arguments: &str, stem: &Path) -> Result<()> {
    let puzzles = shell::project_root().join("fixtures/demo/puzzles");
    let (png, pdf, seen) = (stem.with_extension("png"), stem.with_extension("pdf"), stem.with_extension("poppler"));
    for file in [&png, &pdf] {
        shell::output(Command::new(thumbgen).args(arguments.split(' ')).arg("-o").arg(file).current_dir(&puzzles))?;
    }
    shell::output(Command::new("qpdf").arg("--check").arg(&pdf))?;
    let resolution = (72 * OVERSAMPLING).to_string();
    shell::output(Command::new("pdftoppm").args(["-singlefile", "-r", &resolution]).arg(&pdf).arg(&seen))?;
    let (png, large) = (image::open(png)?.into_rgba8(), seen.with_added_extension("ppm"));
    let reduced = reduced(&image::open(&large)?.into_rgb8(), png.dimensions())?;
    std::fs::remove_file(large)?;
    reduced.save(seen.with_added_extension("png"))?;
    if let Some(difference) = likeness::first_difference(&png, &reduced, &[u8::MAX]) {
        bail!("`thumbgen {arguments}`: {difference}; look at {}.*", stem.display());
    }
    Ok(())
}

fn reduced(large: &image::RgbImage, (width, height): (u32, u32)) -> Result<RgbaImage> {
    // poppler rounds a page's size up.
    ensure!(
        (large.width() / OVERSAMPLING, large.height() / OVERSAMPLING) == (width, height),
        "the page has another size"
    );
    let (samples, stride, side) = (large.as_raw(), 3 * large.width() as usize, OVERSAMPLING as usize);
    Ok(RgbaImage::from_fn(width, height, |x, y| {
        let mut sums = [0; 3];
        for row in 0..side {
            let start = (y as usize * side + row) * stride + 3 * side * x as usize;
            for pixel in samples[start..start + 3 * side].chunks(3) {
                sums = [sums[0] + pixel[0] as usize, sums[1] + pixel[1] as usize, sums[2] + pixel[2] as usize];
            }
        }
        let [red, green, blue] = sums.map(|sum| ((sum + side * side / 2) / (side * side)) as u8);
        Rgba([red, green, blue, u8::MAX])
    }))
}

fn read_sheet(thumbgen: &Path, folder: &Path) -> Result<()> {
    let levels = TITLES.map(|title| serde_json::json!({ "title": title, "solution": [[1, 1], [1, 0]] }));
    std::fs::write(folder.join("levels.json"), serde_json::to_string(&levels)?)?;
    let sudoku = "1.3..4.22..3.3.1";
    std::fs::write(folder.join("kids.json"), format!(r#"[{{"id": "k_1", "problem": "{sudoku}"}}]"#))?;
    let catalog = "[[chapter]]\nid = 'z'\ntitle = 'Pictures'\nlevels = ['levels_*nd*', 'levels_*']";
    std::fs::write(folder.join("book.toml"), catalog)?;
    let fonts = ["hindi", "arabic"].map(|name| shell::project_root().join(format!("fixtures/fonts/{name}.woff2")));
    std::fs::write(folder.join("theme.json"), serde_json::json!({ "title-font": fonts }).to_string())?;
    std::fs::write(folder.join("thumbgen.toml"), "catalog = 'book.toml'")?;
    let sheet =
        "sheet kids.json levels.json --theme theme.json --per-page 2 --answers --title Book --gutter 5mm -o b.pdf";
    let output = |program: &Path, arguments: &str| {
        shell::output(Command::new(program).args(arguments.split(' ')).current_dir(folder))
    };
    output(thumbgen, sheet)?;
    output("qpdf".as_ref(), "--check b.pdf")?;
    let fonts = output("pdffonts".as_ref(), "b.pdf")?;
    ensure!(fonts.contains(" yes no  yes ") && !fonts.contains(" no  no  "), "a font is not embedded: {fonts}");
    let text = output("pdftotext".as_ref(), "-raw b.pdf -")?.replace(['\u{202a}', '\u{202b}', '\u{202c}'], "");
    let pages: Vec<_> =
        text.split_terminator('\x0c').map(|page| page.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let ([first, second, third], puzzle) = (TITLES, |number: u8| format!("{number} Easy Answer on page 6"));
    let expected = [
        "Book".to_owned(),
        String::new(),
        format!("Pictures {} {} 3", puzzle(1), puzzle(2)),
        format!("Pictures {} 4", puzzle(3)),
        format!("{} 5", puzzle(4)),
        format!("Answers 1. {third} 2. {first} 3. {second} 4 6"),
    ];
    ensure!(pages == expected, "the book reads {pages:#?}");
    Ok(())
}
