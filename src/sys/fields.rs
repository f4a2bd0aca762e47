//! A row of a table cut into its fields.

use std::io::Read;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::decode::{Place, Source, TextError};

/// Cuts rows at one delimiter.
pub(crate) struct Splitter {
    pub delimiter: char,
    reader: Box<Reader>,
}

impl Splitter {
    /// One for each delimiter that `text` has, the likeliest first, and last one for spaces.
    pub fn for_text(text: &str) -> impl Iterator<Item = Splitter> {
        "\t;|, ".chars().filter(|&mark| mark == ' ' || text.contains(mark)).map(|delimiter| {
            let reader = Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build());
            Splitter { delimiter, reader }
        })
    }

    /// The line at `place`, and those after it that its quotes take in.
    pub fn row<R: Read>(
        &mut self,
        source: &mut Source<R>,
        place: &mut Place,
    ) -> Option<Result<String, TextError>> {
        const MOST_LINES: usize = 128;
        const MOST_BYTES: usize = 1 << 17;
        let mut row = match source.line(place)? {
            Ok(row) => row,
            error => return Some(error),
        };
        let mut below = *place;
        while row.contains('"') && self.split(&row).is_none() {
            let is_near = below.line < place.line + MOST_LINES && row.len() < MOST_BYTES;
            let Some(Ok(line)) = source.line(&mut below).filter(|_| is_near) else {
                return Some(Err(TextError::OpenQuote));
            };
            row.extend(["\n", &line]);
        }
        *place = below;
        Some(Ok(row))
    }

    /// The fields of a row, or `None` if it ends within quotes.
    pub fn split(&mut self, row: &str) -> Option<Vec<String>> {
        let row = match self.delimiter {
            '|' => row.trim().trim_matches('|'),
            ' ' => &row.trim().replace('\t', " "),
            _ => row,
        };
        let (row, mut field) = (format!("{row}\n"), vec![0; row.len() + 1]);
        let (mut rest, mut fields) = (row.as_bytes(), Vec::<String>::new());
        self.reader.reset();
        while row.len() > 1 && !rest.is_empty() {
            let (result, read, length) = self.reader.read_field(rest, &mut field);
            let ReadFieldResult::Field { .. } = result else { return None };
            let text = String::from_utf8_lossy(&field[..length]);
            rest = &rest[read..];
            fields.extend((self.delimiter != ' ' || length > 0).then(|| text.trim().to_owned()));
        }
        Some(fields)
    }
}
