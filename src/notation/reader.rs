//! A stream of text to a stream of boards.
//!
//! Each board of the input gives one item, a record or an error, so answers stay in step with it.
//! The reader waits for another line only while the lines in hand are not yet a board. Once they
//! are, it still looks on, in case they are the top of a larger one, unless a pipe has paused.

use std::io::Read;
use std::str::FromStr;

use super::cells::is_complete;
use super::columns::{ColumnRole, Columns};
use super::error::{ReadError, TextFault, quote};
use super::grid::{self, Expected, GridRows};
use super::heading::{self, Size};
use super::inline::{self, Layout, LineContext, LineReading};
use super::line::InputLine;
use super::options::ReadOptions;
use super::packed;
use super::pipe::Pipe;
use super::queue::{Queue, Wait};
use super::record::Record;
use super::text::MAX_LINE;
use super::token::Gap;
use crate::board::{Board, Goal, Length, Shape};

/// How many later lines may be consulted on where the board is in an ambiguous one.
const MAX_LOOK_AHEAD: usize = 16;

/// Reads boards as people write them, one at a time and in constant memory.
///
/// A bad board is one error, and the boards after it are still read. The reader buffers its source.
///
/// ```
/// use tilestar::{BoardReader, ReadOptions};
///
/// let text = "easy: 1 2 3 4 5 6 7 0 8\n1 2 3 4 5 5 7 8 0\n[[4, 1, 2], [5, null, 3]]";
/// let boards: Vec<_> = BoardReader::new(text.as_bytes(), ReadOptions::default()).collect();
/// assert_eq!(boards[0].as_ref().unwrap().id.as_deref(), Some("easy"));
/// assert_eq!(boards[1].as_ref().unwrap_err().to_string(), "line 2: tile 5 appears twice");
/// assert_eq!(boards[2].as_ref().unwrap().board.to_string(), "4 1 2/5 0 3");
/// ```
pub struct BoardReader<R> {
    queue: Queue<R>,
    header: Option<Columns>,
    size: Option<Size>,
    /// No board has come since the size.
    size_is_fresh: bool,
    layout: Option<Layout>,
    previous_grid: Option<Shape>,
    /// A goal that came before the boards, and holds for them all.
    goal: Option<Result<Goal, ReadError>>,
    /// The next board is a goal.
    goal_is_next: bool,
    /// No goal followed the last board.
    lacked_goal: bool,
    /// The numbers are each tile's cell.
    lists_positions: bool,
    has_titles: bool,
    has_counts: bool,
    /// The line above is a board, so that in a bare list of boards this one should be too.
    in_batch: bool,
    has_yielded: bool,
}

type RecordOrError = Result<Record, ReadError>;

type GoalAndLength = (Goal, Option<Length>);

impl BoardReader<Box<dyn Read + Send>> {
    /// For a pipe or a terminal, whose writer may wait for each answer: a complete board is handed
    /// over once the source pauses. A thread reads ahead until the source ends.
    pub fn from_pipe(source: impl Read + Send + 'static, options: ReadOptions) -> Self {
        BoardReader::new(Box::new(Pipe::new(source)), options)
    }
}

impl<R: Read> BoardReader<R> {
    /// For a file or a string. It reads past each board, to see whether that goes on or has a goal.
    pub fn new(source: R, options: ReadOptions) -> BoardReader<R> {
        BoardReader {
            queue: Queue::new(source, options),
            header: None,
            size: None,
            size_is_fresh: false,
            layout: None,
            previous_grid: None,
            goal: None,
            goal_is_next: false,
            lacked_goal: false,
            lists_positions: false,
            has_titles: false,
            has_counts: false,
            in_batch: false,
            has_yielded: false,
        }
    }

    /// The next board with its goal, which may come before or after it.
    fn next_puzzle(&mut self) -> Option<RecordOrError> {
        // Only a pipe that paused can have kept the last board's goal from it.
        if self.lacked_goal
            && self.goal.is_none()
            && let Some((line, _)) = self.goal_below(Wait::Yes)
        {
            return Some(Err(TextFault::GoalAfterAnswer.at(line)));
        }
        let mut item = self.next_board()?;
        while std::mem::take(&mut self.goal_is_next) {
            self.goal = Some(item.map(|goal| Goal::Board(goal.board)));
            item = match self.next_board() {
                Some(item) => item,
                None => return self.goal.take()?.err().map(Err),
            };
        }
        Some(match &self.goal {
            None => self.with_goal_below(item),
            Some(above) => item.and_then(|record| match (&record.goal, above) {
                (Some(_), _) => Ok(record),
                (None, Ok(goal)) => Ok(Record { goal: Some(goal.clone()), ..record }),
                (None, Err(error)) => {
                    let fault = TextFault::BadGoal(error.reason(), error.remedy());
                    Err(fault.with_id(record.line, record.id))
                }
            }),
        })
    }

    /// Takes the goal that comes next, if one does. Returns it with its line, and any length beside it.
    fn goal_below(&mut self, wait: Wait) -> Option<(usize, Result<GoalAndLength, ReadError>)> {
        let (below, has_ids) = (self.queue.past_gap(0, wait), self.has_ids());
        let next = self.queue.peek(below, wait).filter(|_| !has_ids)?;
        let line = next.number;
        if let Some(named) = heading::names_goal(next) {
            (0..=below).for_each(|_| drop(self.queue.pop()));
            return Some((line, named.map(|goal| (goal, None))));
        }
        let goal = heading::labels_goal(next).then(|| self.next_board())?;
        self.goal_is_next = false;
        Some((line, goal?.map(|goal| (Goal::Board(goal.board), goal.length))))
    }

    fn with_goal_below(&mut self, item: RecordOrError) -> RecordOrError {
        let goal = self.goal_below(Wait::only_if(self.lists_positions)).map(|(_, goal)| goal);
        let (record, is_late) = (item?, self.lacked_goal);
        self.lacked_goal = goal.is_none();
        match goal.transpose()? {
            // The boards above have been handed over already, without it.
            Some(_) if is_late => Err(TextFault::LateGoal.with_id(record.line, record.id)),
            Some((goal, length)) => {
                Ok(Record { goal: Some(goal), length: record.length.or(length), ..record })
            }
            None => Ok(record),
        }
    }

    /// Whether each line begins with an id, which may well be a word such as `final`.
    fn has_ids(&self) -> bool {
        let columns = self.queue.options.columns.as_ref().or(self.header.as_ref());
        columns.is_some_and(|columns| columns.position(ColumnRole::Id) == Some(0))
    }

    fn next_board(&mut self) -> Option<RecordOrError> {
        loop {
            let mut line = match self.queue.pop()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            if line.is_gap() {
                self.in_batch = false;
                continue;
            }
            let above = self.layout.as_ref().filter(|_| self.in_batch && !self.lists_positions);
            if let Some(record) = above.and_then(|above| inline::read_like_above(&line, above)) {
                return Some(Ok(record));
            }
            if line.tokens.len() == 1 {
                self.widen_single_token(&mut line);
            }
            if let Some(goal) = heading::names_goal(&line) {
                self.goal = Some(goal);
                continue;
            }
            self.goal_is_next |= heading::labels_goal(&line) && !self.has_ids();
            if let Some(item) = self.read_from(line) {
                self.size_is_fresh = false;
                return Some(if self.lists_positions { item.and_then(inverted) } else { item });
            }
        }
    }

    /// Unpacks the rows of a packed grid, or gathers a board that has a line for each cell.
    fn widen_single_token(&mut self, line: &mut InputLine) {
        let single = |line: &InputLine| (line.tokens.len() == 1).then(|| line.tokens[0]);
        let packed_width = |line: &InputLine| {
            let word = line.text_of(&single(line)?);
            packed::is_row(word).then_some(word.len())
        };
        if let Some(width) = packed_width(line).filter(|_| !self.lists_positions)
            && self.queue.peek(0, Wait::Yes).and_then(packed_width) == Some(width)
        {
            let unpack = |line: &mut InputLine, options: &ReadOptions| {
                line.set_tokens(packed::unpack(&line.text, line.tokens[0], options));
            };
            let height = self.queue.options.size.map_or(width, Shape::height);
            let is_row = |line: &InputLine| packed_width(line) == Some(width);
            let mut rows: Vec<_> =
                (1..height).map_while(|_| self.queue.pop_if(Wait::Yes, is_row)).collect();
            rows.iter_mut().chain([line]).for_each(|row| unpack(row, &self.queue.options));
            return self.queue.put_back(rows);
        }
        let is_cell = |line: &InputLine| single(line).is_some_and(|token| token.is_cell());
        let is_column = !self.in_batch
            && is_cell(line)
            && line.padded.len() != 2
            && (0..3).all(|below| self.queue.peek(below, Wait::Yes).is_some_and(is_cell));
        let area = self.queue.options.size.or(self.size.and_then(Size::shape)).map(Shape::area);
        line.tokens[0].gap = Gap::Space;
        while is_column
            && line.text.len() < MAX_LINE
            && !(area == Some(line.tokens.len()) && is_complete(&line.tokens))
            && let Some(next) = self.queue.pop_if(Wait::Yes, is_cell)
        {
            line.append(&next, Gap::Space);
        }
    }

    /// The board that starts on `line`, or `None` if it is a heading.
    fn read_from(&mut self, line: InputLine) -> Option<RecordOrError> {
        let size =
            heading::size_line(&line, self.size.and_then(Size::shape).is_some(), &mut self.queue);
        if size.is_some() || heading::is_title(&line) {
            return self.read_heading(&line, size).err().map(Err);
        }
        let size = self.size.filter(|_| self.size_is_fresh);
        let size = self.queue.options.size.map(Size::Exact).or(size);
        let expected = Expected { size, previous: self.previous_grid };
        let may_be_row = self.queue.options.columns.is_none();
        let error = match self.read_inline(&line) {
            LineReading::List(lines) => {
                self.queue.put_back(lines);
                return None;
            }
            LineReading::Board(record, layout) => {
                let is_like_above =
                    layout.is_none() || layout == self.layout && line.tokens.len() > 4;
                let is_row = line.row().is_some_and(|row| row.len() >= record.board.shape().area());
                if is_like_above
                    || !is_row
                    || !may_be_row
                    || !grid::is_top_row(&line, expected, &mut self.queue)
                {
                    (self.layout, self.previous_grid, self.in_batch) = (layout, None, true);
                    return Some(Ok(record));
                }
                TextFault::NotSquare(line.tokens.len()).at(line.number)
            }
            LineReading::Ambiguous(error) | LineReading::Bad(error) => error,
        };
        let is_table_row =
            self.header.as_ref().is_some_and(|header| header.fields(&line.text).is_some())
                && line.tokens.windows(3).any(|three| three[1].gap != three[2].gap);
        if !may_be_row || is_table_row || line.row().is_none() {
            self.in_batch = true;
            return Some(Err(error));
        }
        let number = line.number;
        let grid = GridRows::gather(line, expected, &mut self.queue);
        self.in_batch = grid.only_line().is_some();
        if self.in_batch {
            return Some(Err(error));
        }
        let below = self.queue.past_gap(0, Wait::No);
        let is_last = self.queue.peek(below, Wait::No).is_none();
        Some(grid.board(expected, is_last).map(|board| {
            (self.layout, self.previous_grid) = (None, Some(board.shape()));
            Record::bare(number, board)
        }))
    }

    fn read_heading(&mut self, line: &InputLine, size: Option<Size>) -> Result<(), ReadError> {
        let header =
            Columns::from_header(&line.text, &line.tokens).filter(|_| !heading::labels_goal(line));
        let size = size.or(heading::size_in(line).map(Size::Exact));
        let columns = self.queue.options.columns.as_ref().or(self.header.as_ref());
        let is_table_row =
            columns.and_then(|table| table.fields(&line.text)).is_some_and(|fields| {
                self.in_batch
                    || self.header.is_some() && fields.iter().all(|field| !field.is_empty())
            });
        // Contest files end with a 0.
        let is_marked = line.text.trim_end().ends_with(':')
            || line.text.trim() == "0"
            || line.tokens.iter().any(|token| token.gap == Gap::Label)
            || size.is_some_and(|size| size.shape().is_some())
            || heading::labels_goal(line);
        let is_number = matches!(size, Some(Size::SideOrCount(_)));
        let is_customary = if is_number { self.has_counts } else { self.has_titles };
        let side_below =
            self.queue.peek(0, Wait::No).map(|row| Size::SideOrCount(row.tokens.len()));
        let heads_grid = is_number && side_below == size;
        let breaks_batch = self.in_batch && !is_customary && !is_marked && !heads_grid;
        if header.is_none() && (is_table_row || breaks_batch) {
            return Err(match self.read_inline(line) {
                LineReading::Bad(error) if is_table_row => error,
                _ => TextFault::NotABoard(quote(line.text.trim())).at(line.number),
            });
        }
        self.has_counts |= is_number;
        self.has_titles |= size.is_none() && header.is_none();
        self.lists_positions |= heading::announces_positions(line);
        (self.in_batch, self.layout) = (false, None);
        if header.is_some() {
            self.header = header;
        }
        let is_count = is_number && self.size_is_fresh;
        if size.is_some() && !(is_count && self.size.and_then(Size::shape).is_some()) {
            // A size in passing, as in "3x3 and larger", shapes flat lists, but grids may differ.
            let is_passing = line.tokens.iter().filter(|token| !token.is_cell()).count() > 1;
            (self.size, self.size_is_fresh) = (size, !is_passing);
        }
        Ok(())
    }

    fn read_inline(&mut self, line: &InputLine) -> LineReading {
        let reading = inline::read(line, self.context(self.layout.as_ref()));
        if !matches!(reading, LineReading::Ambiguous(_)) {
            return reading;
        }
        for index in 0..MAX_LOOK_AHEAD {
            let next = self.queue.peek(index, Wait::No);
            let Some(next) = next.filter(|next| next.tokens.len() == line.tokens.len()).cloned()
            else {
                break;
            };
            if let LineReading::Board(_, layout) = inline::read(&next, self.context(None)) {
                return inline::read(line, self.context(layout.as_ref()));
            }
        }
        reading
    }

    fn context<'a>(&'a self, layout: Option<&'a Layout>) -> LineContext<'a> {
        LineContext {
            options: &self.queue.options,
            header: self.header.as_ref(),
            size: self.size,
            layout,
        }
    }
}

/// Turns a list of each tile's cell into a list of each cell's tile.
fn inverted(record: Record) -> RecordOrError {
    let tiles = record.board.cells_of_tiles().into_iter().map(|cell| cell.0);
    let board = Board::new(record.board.shape(), tiles);
    Ok(Record { board: board.map_err(|error| TextFault::from(error).at(record.line))?, ..record })
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<RecordOrError> {
        let item = self.next_puzzle();
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        item.or_else(|| is_first.then_some(Err(ReadError::NoBoard)))
    }
}

impl Board {
    /// Reads exactly one board, in any form that [`BoardReader`] takes.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Board, ReadError> {
        let mut reader = BoardReader::new(text.as_bytes(), options.clone());
        let first = reader.next_board().unwrap_or(Err(ReadError::NoBoard))?;
        match reader.next_board().transpose()? {
            None => Ok(first.board),
            Some(second) => Err(TextFault::SecondBoard.at(second.line)),
        }
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Board, ReadError> {
        Board::parse(text, &ReadOptions::default())
    }
}

impl Goal {
    /// Reads `last`, `first`, `snail` or a board. A flat board that is not square needs the size
    /// in `options`. The columns there describe a file, and are ignored.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Goal, ReadError> {
        if let Some(goal) = heading::named_goal(text.trim()) {
            return Ok(goal);
        }
        match Board::parse(text, &ReadOptions { columns: None, ..options.clone() }) {
            Err(ReadError::NoBoard) => Err(ReadError::UnknownGoal(quote(text))),
            board => board.map(Goal::Board),
        }
    }
}

impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Goal, ReadError> {
        Goal::parse(text, &ReadOptions::default())
    }
}
