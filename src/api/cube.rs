//! Reading, turning, scrambling and solving cubes.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::error::{ApiError, in_field, optional};
use super::status::Status;
use crate::cube::{self, Cube, CubeError, Metric, RandomCubes, Turn};

/// A cube as text.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CubeRequest {
    /// A scramble, or 24 facelets.
    pub cube: String,
    /// `scramble` or `facelets`, where the text could be either. In JSON it is `as`.
    #[serde(rename = "as")]
    pub form: Option<String>,
}

/// Asks for a cube after some turns.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TurnRequest {
    /// As [`CubeRequest::cube`].
    pub cube: String,
    /// As [`CubeRequest::form`].
    #[serde(rename = "as")]
    pub form: Option<String>,
    /// The turns, such as `R U2 F'`.
    pub moves: String,
}

/// Asks for a shortest solution.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CubeSolveRequest {
    /// As [`CubeRequest::cube`].
    pub cube: String,
    /// As [`CubeRequest::form`].
    #[serde(rename = "as")]
    pub form: Option<String>,
    /// `htm`, the default, or `qtm`.
    pub metric: Option<String>,
}

/// Asks for a random cube.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RandomCubeRequest {
    /// The same seed gives the same cube.
    pub seed: Option<u64>,
}

/// A cube's stickers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CubeReply {
    /// As [`Cube::facelets`].
    pub facelets: String,
    /// As [`Cube::colours`].
    pub colours: [u8; 24],
    /// Whether it is solved, in any orientation.
    pub solved: bool,
}

impl CubeReply {
    fn new(cube: &Cube) -> CubeReply {
        CubeReply { facelets: cube.facelets(), colours: cube.colours(), solved: cube.is_solved() }
    }
}

/// The result for one cube.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CubeSolveReply {
    /// Whether there is a solution.
    pub status: Status,
    /// Its length in `metric`.
    pub length: Option<usize>,
    /// True for every solution.
    pub optimal: bool,
    /// The turns, with spaces between.
    pub moves: Option<String>,
    /// What counts as one move.
    pub metric: String,
    /// Why a cube of a batch has no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl CubeSolveReply {
    /// The reply that states a shortest solution in `metric`, each turn of which costs 1.
    pub fn new(turns: &[Turn], metric: Metric) -> CubeSolveReply {
        CubeSolveReply {
            status: Status::Solved,
            length: Some(turns.len()),
            optimal: true,
            moves: Some(spaced(turns)),
            metric: metric.to_string(),
            error: None,
        }
    }

    /// Stands in for a bad cube, so that all the replies of a batch have the same fields.
    pub fn failed(message: String, cause: &CubeError, metric: Metric) -> CubeSolveReply {
        // A twisted corner is the cube's counterpart of an unsolvable board: real, but out of reach.
        let is_twisted = matches!(cause, CubeError::TwistedCorner { .. });
        let status = if is_twisted { Status::Unsolvable } else { Status::Error };
        CubeSolveReply { status, ..CubeSolveReply::unreadable(message, metric) }
    }

    /// The same for a line of a batch that gave no text of a cube.
    pub fn unreadable(message: String, metric: Metric) -> CubeSolveReply {
        CubeSolveReply {
            status: Status::Error,
            length: None,
            optimal: false,
            moves: None,
            metric: metric.to_string(),
            error: Some(message),
        }
    }
}

/// Fills one string, since a string for each turn slows a batch of a million cubes.
fn spaced(turns: &[Turn]) -> String {
    let mut text = String::with_capacity(3 * turns.len());
    for turn in turns {
        write!(text, "{turn} ").expect("a string takes any text");
    }
    text.pop();
    text
}

fn read(text: &str, form: &Option<String>) -> Result<Cube, ApiError> {
    Ok(Cube::parse(text, optional("as", form)?)?)
}

/// Reads a cube.
pub fn parse(request: &CubeRequest) -> Result<CubeReply, ApiError> {
    Ok(CubeReply::new(&read(&request.cube, &request.form)?))
}

/// Turns a cube.
pub fn turn(request: &TurnRequest) -> Result<CubeReply, ApiError> {
    let cube = read(&request.cube, &request.form)?;
    let turns = Turn::parse_all(&request.moves).map_err(in_field("moves"))?;
    Ok(CubeReply::new(&cube.turned(&turns)))
}

/// Draws a cube, uniform over all states.
pub fn random(request: &RandomCubeRequest) -> CubeReply {
    CubeReply::new(&RandomCubes::new(request.seed).next().expect("the stream is endless"))
}

/// Finds a shortest solution.
pub fn solve(request: &CubeSolveRequest) -> Result<CubeSolveReply, ApiError> {
    let cube = read(&request.cube, &request.form)?;
    let metric = optional("metric", &request.metric)?.unwrap_or_default();
    Ok(CubeSolveReply::new(&cube::solve(&cube, metric), metric))
}
