//! Where the board is in a line that may also have an id before it, and results after it.

use std::ops::Range;

use itertools::Itertools;

use crate::notation::cells::{Cells, is_square};
use crate::notation::entry::{Entry, Value};
use crate::notation::names::Role;
use crate::notation::puzzle::named_goal;
use crate::notation::token::{Kind, Token};

/// Which of a line's tokens are the board, and how many tokens it has.
pub(super) type Layout = (Range<usize>, usize);

/// Each place where a line may have its board. `other` is the layout of a line beside it.
pub(super) fn locate(
    line: &[Token],
    other: Option<Layout>,
    area: Option<usize>,
    blank: Option<&str>,
) -> Vec<Range<usize>> {
    let (count, half) = (line.len(), line.len() / 2);
    let is_board = |range: &Range<usize>| {
        Cells::of(&line[range.clone()], blank).is_ok_and(|Cells { tiles, width, .. }| {
            let fits = area.map_or(is_square(tiles.len()), |area| area == tiles.len());
            (fits || width.is_some()) && (range.len() == count || tiles.len() > 8 || area.is_some())
        })
    };
    // Beside lines with ids, a line that is one token shorter has lost a tile.
    let is_short = matches!(&other, Some((it, tokens)) if it.start > 0 && *tokens == count + 1);
    let likely = other.clone().filter(|&(_, tokens)| tokens == count).map(|(board, _)| board);
    if let Some(board) = likely.into_iter().chain((!is_short).then_some(0..count)).find(is_board) {
        return vec![board];
    }
    let words = line.iter().take(8).take_while(|token| token.kind.tile().is_none()).count();
    let ends = (0..=words + 2).cartesian_product(count.saturating_sub(4)..=count);
    let ranges = ends.map(|(start, end)| start..end).filter(|range| !range.is_empty());
    let halves = [count % 2..count - half, count - half..count];
    let mut boards = ranges.filter(is_board).collect_vec();
    // A line of nothing but tiles may also be one oblong board.
    let is_tile = |it: &Token| matches!(it.kind, Kind::Number(tile) if tile as usize <= count);
    let is_all = |end| end + 1 < count || count % 2 == 0 && Cells::of(line, blank).is_ok();
    let is_oblong = |end| area.is_none() && line.iter().all(is_tile) && is_all(end);
    match (boards.iter().filter(|board| is_set_off(line, board)).exactly_one(), &boards[..]) {
        _ if half > 8 && halves.iter().all(is_board) => return halves.into(),
        (Ok(board), _) if !is_short => return vec![board.clone()],
        (_, [board]) if other.is_some() || is_oblong(board.end) => boards.push(0..count),
        _ => {}
    }
    boards
}

/// Whether a word, or another separator than the tiles have, shows where a board begins and ends.
pub(super) fn is_set_off(line: &[Token], board: &Range<usize>) -> bool {
    let inner = line[board.clone()].get(1).map(|token| token.gap);
    let parts = |gap, outer: &Token| Some(gap) != inner || !outer.text.ends_with(char::is_numeric);
    line[..board.start].last().is_none_or(|before| parts(line[board.start].gap, before))
        && line.get(board.end).is_none_or(|after| parts(after.gap, after))
}

/// The words before the board, and the board with the numbers around it.
pub(super) fn split(text: &str, at: usize, line: &[Token], board: Range<usize>) -> (String, Entry) {
    let (first, last) = (&line[board.start], &line[board.end - 1]);
    let own = first.start..last.start + last.text.len();
    let own = if board.len() == line.len() { 0..text.len() } else { own };
    let marks = [' ', '\t', ',', ';', ':', '|', '"', '\'', '(', ')', '[', ']', '{', '}'];
    let [before, after] = [&text[..own.start], &text[own.end..]].map(|it| it.trim_matches(marks));
    let role = match after {
        "stm" | "mtm" => Role::Metric,
        _ if named_goal(after).is_some() => Role::Goal,
        // A method such as `.T` may turn the list.
        _ if after.starts_with('.') && !after.starts_with(".reshape") => Role::Order,
        _ => Role::Prose,
    };
    let has_words = before.contains(char::is_alphabetic);
    let id = if has_words || board.start > 1 { Role::Prose } else { Role::Id };
    let length = line.get(board.end).map_or("", |token| token.text);
    let parts = [(id, before.trim_matches(['.', '#', '-'])), (Role::Length, length), (role, after)];
    let mut entry = Entry::of_tiles(&text[own], at);
    let parts = parts.into_iter().filter(|(_, text)| !text.is_empty());
    entry.values.extend(parts.map(|(role, text)| Value::bare(role, text, at)));
    (if has_words { before.into() } else { String::new() }, entry)
}
