//! A board with its facts, and the record that they come to if they agree.

use super::cells::Cells;
use super::error::{Fault, Mistake, ReadError};
use super::fact::{self, Fact, Rule, Topic};
use super::record::{ReadOptions, Record};
use super::size;
use crate::board::Goal;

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
        let (shape, basis) = size::shape(cells, &self.facts, options.size)?;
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
