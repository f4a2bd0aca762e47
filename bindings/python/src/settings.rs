//! The keywords that the functions share.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use pyo3::FromPyObject;
use tilestar::api::{BoardRequest, Conventions, Problem};
use tilestar::{Notation, Options, ReadOptions, Shape, TimeLimit};

use crate::failure::Failure;

#[derive(Debug, FromPyObject)]
pub struct Settings {
    goal: Option<String>,
    size: Option<String>,
    metric: Option<String>,
    colours: Option<String>,
    notation: Option<String>,
    time_limit: Option<Time>,
    pub threads: Option<NonZeroUsize>,
}

#[derive(Debug, FromPyObject)]
enum Time {
    Seconds(f64),
    Text(String),
}

impl Settings {
    pub fn size(&self) -> Result<Option<Shape>, Failure> {
        optional("size", &self.size)
    }

    pub fn notation(&self) -> Result<Notation, Failure> {
        Ok(optional("notation", &self.notation)?.unwrap_or_default())
    }

    pub fn options(&self) -> Result<Options, Failure> {
        let refused = |cause: &dyn Display| Failure::keyword("time_limit", cause);
        let mut options = Options::default();
        options.time_limit = match &self.time_limit {
            None => TimeLimit::ByShape,
            Some(Time::Text(text)) => text.parse().map_err(|error| refused(&error))?,
            Some(Time::Seconds(f64::INFINITY)) => TimeLimit::None,
            Some(Time::Seconds(seconds)) => TimeLimit::After(
                Duration::try_from_secs_f64(*seconds).map_err(|error| refused(&error))?,
            ),
        };
        Ok(options)
    }

    /// For boards that come as numbers, and have this shape if that is known.
    pub fn conventions(&self, shape: Option<Shape>) -> Result<Conventions, Failure> {
        let mut reading = ReadOptions::default();
        reading.size = shape;
        let mut conventions = Conventions::new(reading, self.goal.as_deref())?;
        conventions.metric = optional("metric", &self.metric)?;
        conventions.colours = optional("colours", &self.colours)?;
        Ok(conventions)
    }

    /// Reads a board's text, which may carry a goal and rules of its own.
    pub fn read(&self, text: &str) -> Result<Problem, Failure> {
        let mut request = BoardRequest::default();
        request.board = text.to_owned();
        request.goal = self.goal.clone();
        request.size = self.size.clone();
        request.metric = self.metric.clone();
        request.colours = self.colours.clone();
        Ok(request.problem()?)
    }
}

fn optional<T: FromStr<Err: Display>>(
    name: &str,
    text: &Option<String>,
) -> Result<Option<T>, Failure> {
    text.as_deref().map(str::parse).transpose().map_err(|error| Failure::keyword(name, error))
}
