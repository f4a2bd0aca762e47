//! What each column of a table holds, as the caller or a header row says.

use std::ops::Range;
use std::str::FromStr;

use super::error::{ParseOptionError, quote};
use super::token::TextToken;

const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ColumnRole {
    // A name of several words takes the first role here that one of them has: "goal state" is a
    // goal, "board size" a size, and "optimal nodes" is skipped.
    Skip,
    Size,
    Id,
    Length,
    Goal,
    Tiles,
}

impl ColumnRole {
    pub fn of_word(word: &str) -> Option<ColumnRole> {
        const NAMES: [(ColumnRole, &str); 6] = [
            (ColumnRole::Skip, "skip ignore _ - nodes expanded time seconds estimate manhattan"),
            (ColumnRole::Size, "size shape dimensions"),
            (ColumnRole::Id, "id no nr num number name index instance label case"),
            (
                ColumnRole::Length,
                "length len dist distance moves steps depth cost optimal opt actual",
            ),
            (ColumnRole::Goal, "goal target final end"),
            (
                ColumnRole::Tiles,
                "tiles state board puzzle start initial grid configuration scramble",
            ),
        ];
        let has_word = |names: &str| names.split(' ').any(|name| name.eq_ignore_ascii_case(word));
        NAMES.into_iter().find(|(_, names)| has_word(names)).map(|(role, _)| role)
    }

    /// The words of a name may be joined as in `goal_state` or `goalState`.
    pub fn of_name(name: &str) -> Option<ColumnRole> {
        let is_one_word = |one: &u8, next: &u8| {
            one.is_ascii_alphanumeric() == next.is_ascii_alphanumeric()
                && !(one.is_ascii_lowercase() && next.is_ascii_uppercase())
        };
        let words =
            name.as_bytes().chunk_by(is_one_word).filter(|it| it[0].is_ascii_alphanumeric());
        words.filter_map(|word| ColumnRole::of_word(str::from_utf8(word).ok()?)).min()
    }
}

/// The order of the columns on each line, such as `id,tiles,length`.
///
/// The names are `id`, `tiles`, `length`, `size`, `goal` and `skip`. Further columns are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    roles: Vec<ColumnRole>,
}

impl FromStr for Columns {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Columns, ParseOptionError> {
        let role = |name: &str| {
            ColumnRole::of_word(name.trim())
                .ok_or_else(|| ParseOptionError::UnknownColumn(quote(name)))
        };
        let roles = text.split(',').map(role).collect::<Result<Vec<_>, _>>()?;
        let mut named: Vec<_> = roles.iter().filter(|&&role| role != ColumnRole::Skip).collect();
        named.sort();
        if named.contains(&&ColumnRole::Tiles) && named.is_sorted_by(|one, next| one < next) {
            Ok(Columns { roles })
        } else {
            Err(ParseOptionError::ColumnCount)
        }
    }
}

impl Columns {
    /// The columns that a line names, if it is a header row.
    pub(super) fn from_header(text: &str, tokens: &[TextToken]) -> Option<Columns> {
        let mut delimited = DELIMITERS.iter().map(|&delimiter| fields(text, delimiter));
        let names = (delimited.find(|fields| fields.len() > 1))
            .unwrap_or_else(|| tokens.iter().map(|token| token.span()).collect());
        let mut roles: Vec<_> =
            names.into_iter().map(|at| ColumnRole::of_name(&text[at])).collect();
        // In "puzzle, state, length" the first column only names the board.
        if let [first @ Some(ColumnRole::Tiles), rest @ ..] = &mut roles[..]
            && rest.contains(&Some(ColumnRole::Tiles))
        {
            *first = Some(ColumnRole::Id);
        }
        // A column for each cell, as in "id, t1, t2, t3, t4, length".
        if !roles.contains(&Some(ColumnRole::Tiles))
            && let Some(first) = roles.windows(4).position(|four| four == [None; 4])
            && text.contains([',', ';', '\t'])
        {
            let cells = roles[first..].iter().take_while(|role| role.is_none()).count();
            roles.splice(first..first + cells, [Some(ColumnRole::Tiles)]);
        }
        let is_table =
            roles.len() > 1 && roles.iter().flatten().any(|&role| role != ColumnRole::Tiles);
        let tiles = roles.iter().position(|&role| role == Some(ColumnRole::Tiles))?;
        let first_of_its_kind = |(index, role): (usize, &Option<ColumnRole>)| match *role {
            Some(role) if !roles[..index].contains(&Some(role)) => role,
            None if index == 0 && tiles > 0 && !roles.contains(&Some(ColumnRole::Id)) => {
                ColumnRole::Id
            }
            _ => ColumnRole::Skip,
        };
        const MAX_COLUMNS: usize = 256;
        (is_table && roles.len() <= MAX_COLUMNS)
            .then(|| Columns { roles: roles.iter().enumerate().map(first_of_its_kind).collect() })
    }

    pub(super) fn position(&self, role: ColumnRole) -> Option<usize> {
        self.roles.iter().position(|&other| other == role)
    }

    /// The text of each column, if one delimiter cuts a line into just these columns.
    pub(super) fn fields(&self, text: &str) -> Option<Vec<Range<usize>>> {
        let present = DELIMITERS.iter().filter(|byte| text.as_bytes().contains(byte));
        present.map(|&delimiter| fields(text, delimiter)).find(|fields| {
            let is_padding = |field: &Range<usize>| text[field.clone()].trim().is_empty();
            fields.get(self.roles.len()..).is_some_and(|rest| rest.iter().all(is_padding))
        })
    }
}

/// Cuts at each `delimiter` outside quotes and brackets.
fn fields(text: &str, delimiter: u8) -> Vec<Range<usize>> {
    let mut fields = Vec::new();
    let (mut start, mut depth, mut quoted) = (0, 0usize, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => quoted = !quoted,
            b'[' | b'(' if !quoted => depth += 1,
            b']' | b')' if !quoted => depth = depth.saturating_sub(1),
            _ if byte == delimiter && !quoted && depth == 0 => {
                let is_frame = at == 0 && delimiter == b'|';
                fields.extend((!is_frame).then_some(start..at));
                start = at + 1;
            }
            _ => {}
        }
    }
    fields.push(start..text.len());
    fields
}
