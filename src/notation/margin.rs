//! What exporters put before each row: the index column of pandas and R, and the dash of YAML.

#[derive(Default)]
pub(super) struct Margin {
    has_index: bool,
}

impl Margin {
    /// The line without its margin. A header that only numbers the columns becomes a gap.
    pub fn strip(&mut self, text: String) -> String {
        if numbers_columns(&text) {
            self.has_index = true;
            return String::new();
        }
        let row = match self.has_index {
            true => text.split_once(',').map(|(_, row)| row),
            false => text.trim_start().strip_prefix("- ").filter(|row| row.starts_with('[')),
        };
        self.has_index &= row.is_some();
        row.map(str::to_owned).unwrap_or(text)
    }
}

/// `,0,1,2` or `"","V1","V2"`. The first has two blanks, so it is no row of a board.
fn numbers_columns(text: &str) -> bool {
    let Some(names) = text.strip_prefix(',').or(text.strip_prefix("\"\",")) else { return false };
    let is_numbered = |(name, number): (&str, usize)| {
        let name = name.trim().trim_matches('"');
        match name.strip_prefix(['V', 'X']) {
            Some(digits) => digits.parse() == Ok(number + 1),
            None => name.parse() == Ok(number),
        }
    };
    names.contains(',') && names.split(',').zip(0..).all(is_numbered)
}
