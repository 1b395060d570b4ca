//! Previews with lines or in a theme: their processor time beside Pillow's encoder, and their bytes beside oxipng.

use anyhow::Result;

use super::boards::{self, Stage};
use super::measure::{Entrant, race};
use super::pictures::total_bytes;
use super::table::{Table, count, seconds};
use super::{Bench, peers};
use crate::shell;

const LOOKS: [&str; 3] = ["--size 256 --theme soft", "--size 256 --theme pixel", "--scale 12 --grid"];

pub fn run(bench: &Bench) -> Result<Table> {
    let board_count = bench.boards.div_ceil(10);
    boards::write(&bench.path("boards"), board_count, Stage::Playing)?;
    let header = ["Look", "Drawing and encoding", "Pillow, only encoding", "Times as fast", "Bytes over oxipng's"];
    let mut table = Table::new(format!("{} styled previews, in processor time", count(board_count)), &header);
    for look in LOOKS {
        let draw = |flags: &str| bench.thumbgen(&Vec::from_iter(format!("render boards {look} {flags}").split(' ')));
        let own = Entrant::new(draw("-o own")).filling(bench.path("own"));
        let pillow = Entrant::new(peers::script(bench, "encode_only.py", &["own"])?).timing_itself();
        let [own, pillow] = race(bench.rounds, [own, pillow])?.map(|timing| timing.processor_seconds());

        shell::output(&mut draw("--png rgba --force -o plain"))?;
        shell::output(&mut peers::oxipng(bench, &["--quiet", "--recursive", "-o", "2", "--ng", "plain"])?)?;
        let bytes = total_bytes(&bench.path("own"))? as f64 / total_bytes(&bench.path("plain"))? as f64;
        table.row([
            format!("`{look}`"),
            seconds(own),
            seconds(pillow),
            format!("{:.1}", pillow / own),
            format!("{bytes:.3}"),
        ]);
    }
    Ok(table)
}
