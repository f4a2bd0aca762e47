//! A board as SVG, in the look of the page. Moves are played by SMIL, which needs no script and so
//! also runs in an `<img>`.
//!
//! Only numbers go into a picture, so no text of a user's can become markup.

use crate::board::{Cell, IllegalMove, Move, Puzzle, Shape, Tile};

/// Browsers stall on more, and nobody would watch them.
const MOST_MOVES: usize = 20_000;
/// In the picture's own units.
const CELL: usize = 100;
const MARGIN: usize = 10;
/// In pixels: cells shrink until a board fits, but their numbers stay legible.
const FITTING_SIDE: usize = 460;
const CELL_PIXELS: [usize; 2] = [28, 110];
/// In seconds. A long solution is played faster, to end in about two minutes.
const MOVE_TIME: [f64; 2] = [0.04, 0.3];
const PLAYING_TIME: f64 = 120.0;
const PAUSE: f64 = 1.2;

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum PictureError {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("a picture plays at most {MOST_MOVES} moves, not {0}")]
    TooManyMoves(usize),
}

/// Draws the puzzle's start as an SVG document. With moves, it plays them over and over.
pub fn picture(puzzle: &Puzzle, moves: &[Move]) -> Result<String, PictureError> {
    if moves.len() > MOST_MOVES {
        return Err(PictureError::TooManyMoves(moves.len()));
    }
    puzzle.start().after(moves)?;
    let (shape, mut board) = (puzzle.shape(), puzzle.start().clone());
    let mut slides = vec![Vec::new(); shape.area()];
    // The tiles of a multi-tile move slide together.
    for (number, steps) in puzzle.metric().moves(moves).enumerate() {
        for &step in steps {
            let to = board.blank();
            slides[board.slide(step).expect("the moves are legal").index()].push((number, to));
        }
    }
    let moves = puzzle.metric().length(moves).0 as usize;
    let scene = Scene {
        shape,
        homes: puzzle.goal().cells_of_tiles(),
        colours: puzzle.goal_colours(),
        hues: hues(puzzle),
        moves,
        move_time: (PLAYING_TIME / moves.max(1) as f64).clamp(MOVE_TIME[0], MOVE_TIME[1]),
    };
    let tiles = shape.cells().zip(puzzle.start().tiles()).filter(|(_, tile)| **tile != Tile::BLANK);
    let tiles: String =
        tiles.map(|(cell, &tile)| scene.tile(tile, cell, &slides[tile.index()])).collect();
    Ok(document(shape, &tiles))
}

/// By goal cell. The hue tells a tile's colour, or else the row in which it belongs.
fn hues(puzzle: &Puzzle) -> Vec<usize> {
    let shape = puzzle.shape();
    if !puzzle.has_twins() {
        return shape
            .cells()
            .map(|cell| 175 + 140 * shape.place(cell).1 / (shape.height() - 1))
            .collect();
    }
    let colours = puzzle.goal_colours();
    let is_leader = |cell: &Cell| colours[cell.index()] == *cell && *cell != puzzle.goal().blank();
    let leaders: Vec<Cell> = shape.cells().filter(is_leader).collect();
    let hue = |colour: &Cell| {
        (215 + 360 * leaders.partition_point(|it| it < colour) / leaders.len()) % 360
    };
    colours.iter().map(hue).collect()
}

fn document(shape: Shape, tiles: &str) -> String {
    let sides = [shape.width(), shape.height()];
    let pixels = (FITTING_SIDE / sides[0].max(sides[1])).clamp(CELL_PIXELS[0], CELL_PIXELS[1]);
    let [width, height] = sides.map(|side| side * CELL + 2 * MARGIN);
    let [across, down] = [width, height].map(|units| units * pixels / CELL);
    let font = 40.min(108 / (shape.area() - 1).to_string().len());
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {width} {height}" role="img">
<title>A {shape} sliding puzzle</title>
<rect width="{width}" height="{height}" rx="16" fill="#eceef6"/>
<g transform="translate({MARGIN} {MARGIN})" font-family="system-ui, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif" font-size="{font}" font-weight="700" text-anchor="middle">
{tiles}</g>
</svg>
"##
    )
}

struct Scene {
    shape: Shape,
    /// By tile.
    homes: Vec<Cell>,
    /// By goal cell.
    colours: Vec<Cell>,
    hues: Vec<usize>,
    moves: usize,
    move_time: f64,
}

impl Scene {
    /// `slides` has each move of the tile: how many came before, and where it goes.
    fn tile(&self, tile: Tile, start: Cell, slides: &[(usize, Cell)]) -> String {
        let home = self.homes[tile.index()];
        let is_home = |cell: Cell| self.colours[cell.index()] == self.colours[home.index()];
        let place = |cell: Cell| {
            let (column, row) = self.shape.place(cell);
            format!("{} {}", column * CELL, row * CELL)
        };
        let hue = self.hues[home.index()];
        if slides.is_empty() {
            return format!(
                "<g transform=\"translate({})\">{}</g>\n",
                place(start),
                face(tile, hue, is_home(start))
            );
        }
        let (mut keys, mut at) = (vec![(0.0, start)], start);
        for &(index, to) in slides {
            keys.extend([(self.share_before(index), at), (self.share_before(index + 1), to)]);
            at = to;
        }
        keys.push((1.0, at));
        let shown = |cell: Cell| u8::from(is_home(cell)).to_string();
        let mut parts = self.animation(
            "animateTransform attributeName=\"transform\" type=\"translate\"",
            &keys,
            place,
        );
        parts += &face(tile, hue, false);
        if keys.iter().any(|&(_, cell)| is_home(cell)) {
            let switch = self.animation(
                "animate attributeName=\"opacity\" calcMode=\"discrete\"",
                &keys,
                shown,
            );
            parts +=
                &format!("<g opacity=\"{}\">{switch}{}</g>", shown(start), face(tile, hue, true));
        }
        format!("<g transform=\"translate({})\">{parts}</g>\n", place(start))
    }

    fn duration(&self) -> f64 {
        2.0 * PAUSE + self.moves as f64 * self.move_time
    }

    /// The share of the duration that has passed when so many moves have been played.
    fn share_before(&self, moves: usize) -> f64 {
        (PAUSE + moves as f64 * self.move_time) / self.duration()
    }

    fn animation(
        &self,
        element: &str,
        keys: &[(f64, Cell)],
        value: impl Fn(Cell) -> String,
    ) -> String {
        let (times, values): (Vec<_>, Vec<_>) =
            keys.iter().map(|&(time, cell)| (format!("{time:.6}"), value(cell))).unzip();
        let (duration, times, values) = (self.duration(), times.join(";"), values.join(";"));
        format!(
            r#"<{element} dur="{duration:.2}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/>"#
        )
    }
}

/// A tile at home is dark, and has a line under its number.
fn face(tile: Tile, hue: usize, is_home: bool) -> String {
    // Yellow and green hues look lighter, and must be darker to carry white text.
    let strong = if (25..205).contains(&hue) { 31 } else { 46 };
    let shades = match is_home {
        true => [(58, strong - 11), (58, strong), (0, 100)],
        false => [(45, 72), (75, 87), (55, 18)],
    };
    let [edge, top, ink] =
        shades.map(|(saturation, light)| format!("hsl({hue},{saturation}%,{light}%)"));
    let slab = |height, fill| {
        format!(r#"<rect x="3.5" y="3.5" width="93" height="{height}" rx="13" fill="{fill}"/>"#)
    };
    let line =
        if is_home { r##"<rect x="40" y="72" width="20" height="2.5" fill="#fff"/>"## } else { "" };
    format!(
        r#"{}{}<text x="50" y="48" dy=".35em" fill="{ink}">{tile}</text>{line}"#,
        slab(93, edge),
        slab(89, top)
    )
}
