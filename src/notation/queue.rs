//! The lines still to be read, with as much look-ahead as a decision needs.
//!
//! Brackets overrule line ends here. A list that wraps becomes one line, and a line that lists
//! several boards becomes one line for each.

use std::collections::VecDeque;
use std::io::Read;

use super::columns::ColumnRole;
use super::error::{ReadError, TextFault};
use super::line::InputLine;
use super::margin::Margin;
use super::options::ReadOptions;
use super::text::{MAX_LINE, TextLines, plain};
use super::token::Gap;

const MAX_NESTING: usize = 64;

/// Printers wrap long lists at about a dozen numbers or more. Shorter lines are meant as rows.
const MAX_ROW_IN_LIST: usize = 10;

/// Whether looking ahead may block. Whoever writes the input may be waiting for an answer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wait {
    Yes,
    No,
}

impl Wait {
    pub fn only_if(condition: bool) -> Wait {
        if condition { Wait::Yes } else { Wait::No }
    }
}

type LineOrError = Result<InputLine, ReadError>;

pub(super) struct Queue<R> {
    pub options: ReadOptions,
    source: TextLines<R>,
    margin: Margin,
    ready: VecDeque<LineOrError>,
    /// A line that was read to see whether it continues a list, and does not.
    held: Option<LineOrError>,
    /// The brackets opened since the last token.
    depth: usize,
    after_gap: bool,
}

impl<R: Read> Queue<R> {
    pub fn new(source: R, mut options: ReadOptions) -> Queue<R> {
        let blank = options.blank.map(|blank| blank.trim().chars().map(plain).collect::<String>());
        options.blank = blank.filter(|blank| !blank.is_empty());
        let source = TextLines::new(source);
        Queue {
            options,
            source,
            margin: Margin::default(),
            ready: VecDeque::new(),
            held: None,
            depth: 0,
            after_gap: false,
        }
    }

    pub fn pop(&mut self) -> Option<LineOrError> {
        self.peek(0, Wait::Yes);
        self.ready.pop_front()
    }

    /// The next line, if it is sound and passes `test`.
    pub fn pop_if(
        &mut self,
        wait: Wait,
        test: impl FnOnce(&InputLine) -> bool,
    ) -> Option<InputLine> {
        if test(self.peek(0, wait)?) { self.ready.pop_front()?.ok() } else { None }
    }

    pub fn put_back(&mut self, lines: Vec<InputLine>) {
        for line in lines.into_iter().rev() {
            self.ready.push_front(Ok(line));
        }
    }

    pub fn peek(&mut self, index: usize, wait: Wait) -> Option<&InputLine> {
        while self.ready.len() <= index {
            if wait == Wait::No && self.held.is_none() && !self.source.has_arrived() {
                return None;
            }
            match self.held.take().or_else(|| self.read())? {
                Ok(mut line) => {
                    self.join_wrapped_list(&mut line);
                    self.enqueue(line);
                }
                error => self.ready.push_back(error),
            }
        }
        self.ready[index].as_ref().ok()
    }

    /// The index of the first line from `index` on that is not a gap.
    pub fn past_gap(&mut self, index: usize, wait: Wait) -> usize {
        index + usize::from(self.peek(index, wait).is_some_and(InputLine::is_gap))
    }

    fn read(&mut self) -> Option<LineOrError> {
        let line = match self.source.next().transpose()? {
            Ok((number, text)) => InputLine::new(number, self.margin.strip(text), &self.options),
            Err(error) => return Some(Err(error)),
        };
        if self.depth + line.brackets.deepest > MAX_NESTING {
            // Nesting that spans lines leaves no sure place to pick up from.
            if std::mem::take(&mut self.depth) > 0 {
                self.source.stop();
            }
            return Some(Err(TextFault::DeepNesting(MAX_NESTING).at(line.number)));
        }
        self.depth = match line.is_gap() {
            true => (self.depth + line.brackets.opened).saturating_sub(line.brackets.closed),
            false => 0,
        };
        Some(Ok(line))
    }

    fn join_wrapped_list(&mut self, line: &mut InputLine) {
        let Some(from) = line.brackets.unclosed_from else { return };
        let opening = &line.all_tokens()[from.min(line.all_tokens().len())..];
        if !opening.iter().all(|token| token.is_cell()) {
            return;
        }
        let first = line.tokens.len() - opening.iter().filter(|cell| cell.end > cell.start).count();
        let mut starts = Vec::from_iter((first < line.tokens.len()).then_some(first));
        let own_tokens = line.tokens.len();
        while line.text.len() < MAX_LINE {
            match self.read() {
                Some(Ok(next)) if continues_list(&next) => {
                    if line.is_gap() {
                        line.number = next.number;
                    }
                    starts.extend((!next.is_gap()).then_some(line.tokens.len()));
                    line.append(&next, Gap::Bracket);
                    line.brackets = next.brackets;
                    if next.brackets.closed > 0 {
                        break;
                    }
                }
                other => {
                    self.held = other;
                    break;
                }
            }
        }
        if line.tokens.len() > own_tokens {
            let width = (line.tokens.len() - first) / starts.len();
            let are_rows = (2..=MAX_ROW_IN_LIST).contains(&width)
                && starts.iter().copied().eq((first..line.tokens.len()).step_by(width));
            for (index, token) in line.tokens[first..].iter_mut().enumerate().skip(1) {
                token.gap = if are_rows && index % width == 0 { Gap::Bracket } else { Gap::Comma };
            }
        }
    }

    fn enqueue(&mut self, line: InputLine) {
        if line.is_decoration() || line.is_gap() && self.after_gap {
            return;
        }
        self.after_gap = line.is_gap();
        match &board_starts(&line)[..] {
            [] => self.ready.push_back(Ok(line)),
            cuts => self.ready.extend(line.split(cuts).into_iter().map(Ok)),
        }
    }
}

fn continues_list(line: &InputLine) -> bool {
    let is_whole_board = line.tokens.iter().any(|token| token.gap >= Gap::Quote);
    let has_words = !line.tokens.iter().all(|token| token.is_cell());
    let is_empty = line.text.trim().is_empty();
    line.brackets.opened == 0 && !is_whole_board && !has_words && !is_empty
}

/// Where a second or later board begins: at the next item of a list, or at a label such as `goal`.
fn board_starts(line: &InputLine) -> Vec<usize> {
    const FEWEST_CELLS: usize = 4;
    let tokens = line.all_tokens();
    let mut cuts = Vec::new();
    let mut cells = 0;
    for (index, token) in tokens.iter().enumerate() {
        let labels_board = || {
            let after = tokens.get(index + 1..=index + FEWEST_CELLS);
            after.is_some_and(|after| after.iter().all(|token| token.is_cell()))
                && matches!(
                    ColumnRole::of_name(line.text_of(token)),
                    Some(ColumnRole::Goal | ColumnRole::Tiles)
                )
        };
        let starts_board = token.gap == Gap::NextItem || !token.is_cell() && labels_board();
        if cells >= FEWEST_CELLS && starts_board {
            cuts.push(index);
            cells = 0;
        }
        cells = match token.is_cell() {
            true => cells + 1,
            false if cells < FEWEST_CELLS => 0,
            false => cells,
        };
    }
    cuts
}
