//! Reading, turning, scrambling and solving cubes.

use std::fmt::Write;

use serde::Serialize;

use super::error::{ApiError, in_field, optional, required};
use super::request::SolveRequest;
use super::solving::Status;
use crate::cube::{self, Cube, CubeError, Metric, RandomCubes, Turn};

/// Reads a cube.
pub fn parse(request: &SolveRequest) -> Result<CubeReply, ApiError> {
    Ok(CubeReply::new(&read(request)?))
}

/// Turns a cube.
pub fn turn(request: &SolveRequest) -> Result<CubeReply, ApiError> {
    let turns = Turn::parse_all(&request.moves).map_err(in_field("moves"));
    Ok(CubeReply::new(&read(request)?.turned(&turns?)))
}

/// Draws a cube, uniform over all states.
pub fn random(request: &SolveRequest) -> CubeReply {
    CubeReply::new(&RandomCubes::new(request.seed).next().expect("the stream is endless"))
}

/// Finds a shortest solution.
pub fn solve(request: &SolveRequest) -> Result<CubeSolveReply, ApiError> {
    let metric = optional("metric", &request.rules.metric)?.unwrap_or_default();
    Ok(CubeSolveReply::new(&cube::solve(&read(request)?, metric), metric))
}

fn read(request: &SolveRequest) -> Result<Cube, ApiError> {
    Ok(Cube::parse(required("cube", &request.cube)?, optional("as", &request.form)?)?)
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

    /// Stands in for a bad cube, or for a line that gave no text of one, so that all the replies of
    /// a batch have the same fields.
    pub fn failed(message: String, cause: Option<&CubeError>, metric: Metric) -> CubeSolveReply {
        // A twisted corner is the cube's counterpart of an unsolvable board: real, but out of reach.
        let is_twisted = matches!(cause, Some(CubeError::TwistedCorner { .. }));
        let status = if is_twisted { Status::Unsolvable } else { Status::Error };
        let (metric, error) = (metric.to_string(), Some(message));
        CubeSolveReply { status, length: None, optimal: false, moves: None, metric, error }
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
