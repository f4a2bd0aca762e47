//! Whether a line names the columns of a table, or is only a title or a board.

use super::cells::is_square;
use super::clause::is_data;
use super::line::Line;
use super::prose::size_of;
use super::role::{Role, words_of};
use super::table::{Column, Splitter, Table};
use super::token::Token;

const MAX_COLUMNS: usize = 1 << 15;

/// The table that `line` heads, if it does. `next` is the line below.
pub(super) fn table(line: &Line, next: Option<&Line>) -> Option<Table> {
    let numbers: Vec<usize> = line.tokens.iter().filter_map(Token::number).collect();
    // Numbers can only be the names of cells, in order.
    let name_cells = matches!(numbers[..], [0 | 1, _, _, _, _, ..])
        && numbers.is_sorted_by(|one, next| one + 1 == *next || *next <= 1);
    let is_name = |token: &Token| !token.is_labelled && size_of(line.word(token)).is_none();
    let may_head = (numbers.is_empty() || name_cells)
        && (2..MAX_COLUMNS).contains(&line.tokens.len())
        && line.tokens.iter().all(is_name)
        && !line.ends_in_colon();
    let (mut names, splitter) = may_head.then(|| names(line))??;
    names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
    let (mut columns, width) = gather_cells(&names);

    let named = || columns.iter().filter(|column| column.span == 1);
    let has_known = named().any(|column| column.role < Role::Start);
    let boards = columns.iter().filter(|column| column.role.is_board()).count();
    let is_sure = if is_data(line, &line.tokens) {
        // "name,0,1,2,3,4,5,6,7,8" is a board, unless the next row has numbers in place of words.
        let has_fewer_words = |next: &Line| {
            next.tokens.len() == line.tokens.len() && next.cell_count() > line.cell_count()
        };
        let is_no_id =
            |it: &Column| matches!(it.role, Role::Length | Role::Size) || it.name == "id";
        is_square(numbers.len()) && next.is_some_and(has_fewer_words)
            || splitter.is_some() && named().any(is_no_id)
    } else if splitter.is_some() {
        let has_room =
            |next: &Line| next.tokens.len() > columns.len() + 2 || next.text.contains('"');
        (columns.len() > 1 || width.is_some())
            && (has_known || boards > 1 || next.is_some_and(has_room))
    } else {
        has_known
    };
    if columns[0].role == Role::Unknown && columns.iter().all(|it| it.role != Role::Id) {
        columns[0].role = Role::Id;
    }
    let splitters = Vec::from_iter(splitter);
    (is_sure && boards > 0).then_some(Table { columns, splitters, width, is_header: true })
}

/// The names, and their delimiter if they have one. Words with only spaces between may be prose.
fn names(line: &Line) -> Option<(Vec<String>, Option<Splitter>)> {
    for mut splitter in Splitter::for_text(line.content()) {
        if let Some(names) = splitter.split(line.written()).filter(|names| names.len() > 1) {
            return Some((names, Some(splitter)));
        }
    }
    let words: Vec<String> = line.tokens.iter().map(|it| line.word(it).to_owned()).collect();
    let is_filler = |it: &String| it.len() > 1 && Role::of_word(&it.to_lowercase()) == Role::Filler;
    // "Goal state" is one name.
    let is_one_name = matches!(&words[..], [first, second] if Role::of_name(first) != Role::Id
        && Role::of_name(second) == Role::Tiles && second != "tiles");
    (!words.iter().any(is_filler) && !is_one_name).then_some((words, None))
}

/// Makes one column of each run that names the cells, as `t1,t2,…` or `a,b,…` do. With it comes the
/// width, if the names count rows and columns.
fn gather_cells(names: &[String]) -> (Vec<Column>, Option<usize>) {
    let is_numbered = |name: &str| name.trim_end_matches([']', ')']).ends_with(char::is_numeric);
    let is_goal = |name: &str| Role::of_name(name).is_goal() || words_of(name) == ["g"];
    let goes_on = |one: &String, next: &String| match (one.as_bytes(), next.as_bytes()) {
        _ if is_numbered(one) || is_numbered(next) => {
            is_numbered(one) == is_numbered(next) && is_goal(one) == is_goal(next)
        }
        ([one], [next]) => one + 1 == *next,
        _ => false,
    };
    let mut roles = Role::of_names(names.iter().map(String::as_str)).into_iter();
    let (mut columns, mut width) = (Vec::new(), None);
    for run in names.chunk_by(goes_on) {
        let singles = run.iter().cloned().zip(&mut roles);
        let singles: Vec<_> = singles.map(|(name, role)| Column { name, role, span: 1 }).collect();
        if run.len() < 4 {
            columns.extend(singles);
            continue;
        }
        let stem = |name: &str| name.trim_end_matches(char::is_numeric).to_owned();
        let first_row = run.iter().take_while(|name| stem(name) == stem(&run[0])).count();
        width = width.or((1 < first_row && first_row < run.len()).then_some(first_row));
        let role = if is_goal(&run[0]) { Role::Goal } else { Role::Tiles };
        columns.push(Column { name: format!("{}…", run[0]), role, span: run.len() });
    }
    (columns, width)
}
