//! Reading catalogue files. `docs/tables.md` describes the two ways to write a partition.

use std::collections::{BTreeMap, HashSet};

use super::drawing::Drawing;
use super::partition::{MAX_PATTERNS, Partition};
use crate::board::{Board, Cell, CellSet, Goal, MAX_CELLS, Shape};
use crate::container::MAX_TILES;

const BLANK: char = '.';
const LEFT_OUT: char = '-';

/// Why text is not a catalogue.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct CatalogueError {
    line: usize,
    cause: CatalogueFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum CatalogueFault {
    #[error("the catalogue has no partition")]
    Empty,
    #[error("a partition is a rectangle from 2x2 up to {MAX_CELLS} cells")]
    NotARectangle,
    #[error("this partition is {0}, and the first is {1}")]
    MixedShapes(Shape, Shape),
    #[error("{0:?} is not a letter, a digit, `.` for the blank or `-` for a tile left out")]
    Symbol(char),
    #[error("a partition needs exactly one `.`, on the blank's home")]
    Blanks,
    #[error("a pattern has {0} tiles, and the most is {MAX_TILES}")]
    LargePattern(usize),
    #[error("expected `board WxH first`, `board WxH last` or `board WxH snail`")]
    BoardLine,
    #[error("a `tiles` line needs a `board` line above it")]
    NoBoard,
    #[error("expected tile numbers joined by commas, with spaces between the patterns")]
    TileList,
    #[error("tile {0} is not on the board")]
    ForeignTile(usize),
    #[error("tile {0} is counted twice, so the patterns overlap and would overestimate")]
    Overlap(usize),
    #[error(
        "a catalogue has at most {MAX_PATTERNS} partitions and {MAX_PATTERNS} distinct patterns"
    )]
    TooMany,
}

pub(crate) fn parse_drawings(text: &str) -> Result<Vec<Drawing>, CatalogueError> {
    let mut drawings: Vec<Drawing> = Vec::new();
    let mut patterns = HashSet::new();
    let mut goal = None;
    let uncommented = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(|line| line.split('#').next().unwrap_or(line));
    let mut lines = (1..).zip(uncommented.map(words)).peekable();
    while let Some((line, mut words)) = lines.next() {
        let at_line = |cause: CatalogueFault| CatalogueError { line, cause };
        let drawing = match words.as_slice() {
            [] => continue,
            ["board", rest @ ..] => {
                goal = Some(goal_board(rest).ok_or(CatalogueFault::BoardLine).map_err(at_line)?);
                continue;
            }
            ["tiles", lists @ ..] => listed(lists, goal.as_ref()),
            [_] => {
                while let Some((_, row)) =
                    lines.next_if(|(_, next)| next.len() == 1 && words.len() <= MAX_CELLS)
                {
                    words.extend(row);
                }
                drawn(&words)
            }
            rows => drawn(rows),
        }
        .map_err(at_line)?;
        if let Some(large) =
            drawing.partition.patterns().iter().find(|cells| cells.len() > MAX_TILES)
        {
            return Err(at_line(CatalogueFault::LargePattern(large.len())));
        }
        if let Some(first) = drawings.first().filter(|first| first.shape != drawing.shape) {
            return Err(at_line(CatalogueFault::MixedShapes(drawing.shape, first.shape)));
        }
        patterns.extend(drawing.partition.patterns().iter().copied());
        drawings.push(drawing);
        if drawings.len().max(patterns.len()) > MAX_PATTERNS {
            return Err(at_line(CatalogueFault::TooMany));
        }
    }
    if drawings.is_empty() {
        return Err(CatalogueError { line: 1, cause: CatalogueFault::Empty });
    }
    Ok(drawings)
}

fn words(line: &str) -> Vec<&str> {
    let all = line.split(|symbol: char| symbol.is_whitespace() || symbol == '/');
    all.filter(|word| !word.is_empty()).take(MAX_CELLS + 1).collect()
}

fn goal_board(words: &[&str]) -> Option<Board> {
    let [shape, name] = words else { return None };
    let goal = Goal::NAMED.iter().find(|goal| goal.to_string() == *name)?;
    goal.board(shape.parse().ok().filter(|shape: &Shape| shape.area() <= MAX_CELLS)?).ok()
}

fn drawn(rows: &[&str]) -> Result<Drawing, CatalogueFault> {
    let symbols = || rows.iter().flat_map(|row| row.chars());
    if let Some(symbol) =
        symbols().find(|&c| !c.is_ascii_alphanumeric() && c != BLANK && c != LEFT_OUT)
    {
        return Err(CatalogueFault::Symbol(symbol));
    }
    let shape = Shape::new(rows[0].len(), rows.len()).map_err(|_| CatalogueFault::NotARectangle)?;
    if shape.area() > MAX_CELLS || rows.iter().any(|row| row.len() != shape.width()) {
        return Err(CatalogueFault::NotARectangle);
    }
    let mut groups: BTreeMap<char, CellSet> = BTreeMap::new();
    for (cell, symbol) in shape.cells().zip(symbols()) {
        let group = groups.entry(symbol).or_default();
        *group = *group | CellSet::of(cell);
    }
    groups.remove(&LEFT_OUT);
    let blanks = groups.remove(&BLANK).filter(|blanks| blanks.len() == 1);
    let blank_home = blanks.and_then(CellSet::first).ok_or(CatalogueFault::Blanks)?;
    Ok(Drawing { shape, blank_home, partition: Partition::new(groups.into_values()) })
}

fn listed(lists: &[&str], goal: Option<&Board>) -> Result<Drawing, CatalogueFault> {
    let goal = goal.ok_or(CatalogueFault::NoBoard)?;
    let homes = goal.cells_of_tiles();
    let mut taken = CellSet::EMPTY;
    let mut home_of = |number: &str| -> Result<Cell, CatalogueFault> {
        let tile: usize = number.parse().map_err(|_| CatalogueFault::TileList)?;
        let &home =
            homes.get(tile).filter(|_| tile != 0).ok_or(CatalogueFault::ForeignTile(tile))?;
        if taken.contains(home) {
            return Err(CatalogueFault::Overlap(tile));
        }
        taken = taken | CellSet::of(home);
        Ok(home)
    };
    let patterns: Result<Vec<CellSet>, CatalogueFault> =
        lists.iter().map(|list| list.split(',').map(&mut home_of).collect()).collect();
    Ok(Drawing {
        shape: goal.shape(),
        blank_home: goal.blank(),
        partition: Partition::new(patterns?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_spellings_agree() {
        let one_line = parse_drawings(".AA AAB BB-").unwrap();
        assert_eq!(parse_drawings("# grid\r\n.AA\r\nAAB # middle\r\nBB-\r\n").unwrap(), one_line);
        assert_eq!(parse_drawings("board 3x3 first\ntiles 1,2,3,4 5,6,7").unwrap(), one_line);
    }

    #[test]
    fn unsound_catalogues_are_refused() {
        for (text, line, cause) in [
            ("board 3x3 last\ntiles 1,2,3 3,4", 2, CatalogueFault::Overlap(3)),
            ("board 3x3 last\ntiles 1,2 9", 2, CatalogueFault::ForeignTile(9)),
            ("board 3x3 last\ntiles 0,1", 2, CatalogueFault::ForeignTile(0)),
            ("AAA AAB BBB", 1, CatalogueFault::Blanks),
            (".AA A.B BBB", 1, CatalogueFault::Blanks),
            (".AA AAB BB", 1, CatalogueFault::NotARectangle),
            (".AAA AAAA AABB", 1, CatalogueFault::LargePattern(9)),
            (
                ".A AA\n\n.AA BBB",
                3,
                CatalogueFault::MixedShapes("3x2".parse().unwrap(), "2x2".parse().unwrap()),
            ),
            ("# nothing", 1, CatalogueFault::Empty),
        ] {
            assert_eq!(parse_drawings(text), Err(CatalogueError { line, cause }), "{text}");
        }
    }
}
