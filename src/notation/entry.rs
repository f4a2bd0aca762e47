//! A board with its facts, and the record that they come to if they agree.

use itertools::Itertools;

use super::cells::{Cells, is_square};
use super::error::{Fault, Mistake, ReadError};
use super::fact::{self, Fact, Rule, Size, Topic};
use super::record::{ReadOptions, Record};
use crate::board::{BoardError, Goal, Shape};

/// A board, good or bad, with the facts that are surely its own.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub line: usize,
    pub cells: Result<Cells, Mistake>,
    pub facts: Vec<Fact>,
    /// A key, a column or a label says that it is a start.
    pub is_labelled: bool,
}

impl Entry {
    /// Whether there was nothing like a board where one should be.
    pub fn is_missing(&self) -> bool {
        matches!(self.cells, Err(Mistake { fault: Fault::NotABoard(_), .. }))
    }

    /// The record, and in words where its shape comes from.
    pub fn record(&self, options: &ReadOptions) -> Result<(Record, &'static str), ReadError> {
        let id = |fact: &Fact| if let Fact::Id(id) = fact { Some(id.clone()) } else { None };
        let id = self.facts.iter().find_map(id);
        let cells = self.sound_cells(options);
        match cells.and_then(|cells| self.agree(cells, options).map_err(|it| it.at(self.line))) {
            Ok((record, basis)) => Ok((Record { id, ..record }, basis)),
            Err(mistake) => Err(mistake.of_board(id)),
        }
    }

    /// The cells, unless they or one of the facts is a reason to refuse.
    fn sound_cells(&self, options: &ReadOptions) -> Result<&Cells, Mistake> {
        let cells = self.cells.as_ref().map_err(Mistake::clone)?;
        let has_goal = options.has_goal || fact::states(&self.facts, Topic::Goal);
        for fact in &self.facts {
            let fault = match fact {
                Fact::Blank(number) if options.blank.is_none() && !cells.has_blank(*number) => {
                    Fault::OtherBlank(*number)
                }
                Fact::Rule(_, Err(own)) if own.line >= self.line => return Err(own.clone()),
                Fact::Rule(topic, Err(above)) => Fault::BadRule(*topic, Box::new(above.clone())),
                Fact::Doubt(text, line) if !has_goal => Fault::MaybeGoal(text.clone(), *line),
                Fact::Refusal(fault) => fault.clone(),
                _ => continue,
            };
            return Err(fault.at(self.line));
        }
        Ok(cells)
    }

    fn agree(&self, cells: &Cells, options: &ReadOptions) -> Result<(Record, &'static str), Fault> {
        let (shape, basis) = shape(cells, &self.facts, options.size)?;
        let (mut goals, mut metrics, mut colourings) = (Vec::new(), Vec::new(), Vec::new());
        let (mut length, mut is_proved, mut is_marked_unsolvable) = (None, true, false);
        for fact in &self.facts {
            match fact {
                Fact::Length(stated) => length = length.or(Some(*stated)),
                Fact::Unproved => is_proved = false,
                Fact::Unsolvable => is_marked_unsolvable = true,
                Fact::Rule(_, Ok(Rule::Goal(goal))) => goals.push(goal.clone()),
                Fact::Rule(_, Ok(Rule::GoalCells(goal))) => {
                    goals.push(Goal::Board(goal.board(shape)?))
                }
                Fact::Rule(_, Ok(Rule::Metric(metric))) => metrics.push(*metric),
                Fact::Rule(_, Ok(Rule::Colours(colours))) => colourings.push(colours.clone()),
                _ => {}
            }
        }
        goals.dedup_by_key(|goal| goal.board(shape));
        let record = Record {
            id: None,
            line: self.line,
            goal: only(goals, Topic::Goal)?,
            metric: only(metrics, Topic::Metric)?,
            colours: only(colourings, Topic::Colours)?,
            board: cells.board(shape)?,
            length: length.filter(|_| is_proved),
            is_marked_unsolvable,
        };
        Ok((record, basis))
    }
}

fn only<T: PartialEq>(mut rules: Vec<T>, topic: Topic) -> Result<Option<T>, Fault> {
    rules.dedup();
    if rules.len() > 1 { Err(Fault::TwoRules(topic)) } else { Ok(rules.pop()) }
}

/// The shape, and in words where it comes from. `given` is the caller's.
fn shape(
    cells: &Cells,
    facts: &[Fact],
    given: Option<Shape>,
) -> Result<(Shape, &'static str), Fault> {
    let (mut stated, mut hints, mut initials) = (Vec::new(), Vec::new(), Vec::new());
    let (mut numbers, mut unread) = (Vec::new(), None);
    for fact in facts {
        match fact {
            // The caller may know that a heading puts the rows first.
            &Fact::Size(Size::Exact(one, other)) if given.is_some() => {
                stated.push(Size::EitherWay(one, other))
            }
            Fact::Size(size) => stated.push(*size),
            Fact::Hint(Size::Side(_)) => {}
            Fact::Hint(size) => hints.push(*size),
            Fact::Rule(_, Ok(Rule::GoalCells(goal))) => hints.extend(goal.rows.map(Size::of)),
            Fact::Initial(size) => initials.push(*size),
            Fact::Number(number) => numbers.push(*number),
            Fact::UnreadSize(text) => unread = Some(text),
            _ => {}
        }
    }
    for size in Size::joined(initials) {
        match size {
            Size::Width(width @ 1..) => numbers.extend([width, cells.tiles.len() / width]),
            _ => stated.extend(size.area().and(Some(size))),
        }
    }

    // What is stated must hold.
    let (area, mut shapes) = (cells.tiles.len(), cells.shapes());
    let count = shapes.len();
    if let Some(shape) = given.filter(|shape| cells.rows.is_none() && shape.area() != area) {
        return Err(BoardError::WrongCount { shape, found: area }.into());
    }
    let fits = |size: &Size, shapes: &[Shape]| shapes.iter().any(|&shape| size.allows(shape));
    for size in given.map(Size::of).into_iter().chain(Size::joined(stated)) {
        match shapes[..] {
            _ if fits(&size, &shapes) => shapes.retain(|&shape| size.allows(shape)),
            [shape] => return Err(Fault::WrongSize(format!("is {shape}"), size)),
            _ => return Err(Fault::WrongSize(format!("has {area} cells"), size)),
        }
    }
    // A hint holds only where it fits.
    let hints = Size::joined(hints).filter(|hint| fits(hint, &shapes)).collect_vec();
    shapes.retain(|&shape| hints.is_empty() || hints.iter().any(|hint| hint.allows(shape)));

    let is_even = |shape: &&Shape| shape.width() == shape.height();
    let is_named = |it: &&Shape| numbers.contains(&it.width()) && numbers.contains(&it.height());
    match (&shapes[..], shapes.iter().find(is_even)) {
        (&[shape], _) if cells.rows.is_some() => Ok((shape, "its rows")),
        (&[shape], _) if given.is_some() => Ok((shape, "the size given")),
        (&[shape], _) if shapes.len() < count => Ok((shape, "the size in the text")),
        (&[one, other, ..], _) if shapes.len() < count => Err(Fault::EitherShape(one, other)),
        (_, Some(&square)) => match (shapes.iter().find(|it| !is_even(it) && is_named(it)), unread)
        {
            (Some(&oblong), _) => Err(Fault::EitherShape(square, oblong)),
            (_, Some(text)) if count > 1 => Err(Fault::NotASize(text.clone())),
            _ => Ok((square, "its number of cells")),
        },
        ([], _) if is_square(area) => {
            Err(BoardError::SideOutOfRange { width: area.isqrt(), height: area.isqrt() }.into())
        }
        _ => Err(Fault::NotSquare(area)),
    }
}
