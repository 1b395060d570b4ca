//! A level list, and a board to click on. Put nonograms in `puzzles`, run `thumbgen pack`, and then `cargo run`.

use macroquad::prelude::*;
use thumbgen::{Diagnostic, Game, Pack};

const TILE: f32 = 128.0;
const CELL: f32 = 24.0;

#[macroquad::main("Puzzles")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut pack = Pack::from_bytes(&load_file("assets/manifest.json").await?)?;
    pack.use_look("", screen_dpi_scale().into())?;
    let mut games: Vec<_> = pack.levels().iter().map(|it| pack.game(&it.id, "", "")).collect::<Result<_, _>>()?;
    let mut tiles: Vec<_> = games.iter().map(|game| tile(&pack, game)).collect::<Result<_, _>>()?;
    let mut chosen = 0;
    loop {
        clear_background(LIGHTGRAY);
        for (index, texture) in tiles.iter().enumerate() {
            let size = DrawTextureParams { dest_size: Some(Vec2::splat(TILE)), ..Default::default() };
            draw_texture_ex(texture, index as f32 * TILE, 0.0, WHITE, size);
        }
        if let Some(game) = games.get(chosen) {
            draw_board(game);
        }

        let (x, y) = mouse_position();
        if is_mouse_button_pressed(MouseButton::Left) {
            if y < TILE {
                chosen = (x / TILE) as usize;
            } else if let Some(game) = games.get_mut(chosen) {
                let (column, row) = ((x / CELL) as usize, ((y - TILE) / CELL) as usize);
                if game.set(column, row, 1) || game.set(column, row, 0) {
                    tiles[chosen] = tile(&pack, game)?;
                }
            }
        }
        next_frame().await;
    }
}

fn tile(pack: &Pack, game: &Game) -> Result<Texture2D, Diagnostic> {
    let save = if game.can_undo() { game.save() } else { String::new() };
    let image = pack.preview(&game.level().id, &save, game.is_solved())?.image;
    Ok(Texture2D::from_rgba8(image.width() as u16, image.height() as u16, &image.to_rgba()))
}

fn draw_board(game: &Game) {
    let palette = game.palette();
    for (index, &state) in game.cells().iter().enumerate() {
        let (x, y) = ((index % game.width()) as f32 * CELL, TILE + (index / game.width()) as f32 * CELL);
        draw_rectangle(x, y, CELL - 1.0, CELL - 1.0, palette[usize::from(state)].to_rgba().into());
    }
    for (row, clue) in game.row_clues().iter().enumerate() {
        let numbers: Vec<_> = clue.iter().map(|block| block.length.to_string()).collect();
        let (x, y) = (game.width() as f32 * CELL + 4.0, TILE + (row as f32 + 0.7) * CELL);
        draw_text(&numbers.join(" "), x, y, CELL, BLACK);
    }
    for (column, clue) in game.column_clues().iter().enumerate() {
        for (index, block) in clue.iter().enumerate() {
            let y = TILE + ((game.height() + index) as f32 + 0.7) * CELL;
            draw_text(&block.length.to_string(), column as f32 * CELL + 4.0, y, CELL, BLACK);
        }
    }
}
