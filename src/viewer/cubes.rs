//! Reading, turning, scrambling and solving cubes.

use serde::{Deserialize, Serialize};

use super::reply::{Line, Reply, Status, computed};
use super::request::{Fields, in_field, optional};
use crate::cube::{self, Cube, Metric, RandomCubes, Turn};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ParseRequest {
    cube: String,
    #[serde(rename = "as")]
    form: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TurnRequest {
    cube: String,
    #[serde(rename = "as")]
    form: Option<String>,
    moves: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SolveRequest {
    cube: String,
    #[serde(rename = "as")]
    form: Option<String>,
    metric: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RandomRequest {
    seed: Option<u64>,
}

#[derive(Serialize)]
struct CubeJson {
    facelets: String,
    colours: [u8; 24],
    solved: bool,
}

#[derive(Serialize)]
struct SolutionJson {
    status: Status,
    length: usize,
    optimal: bool,
    moves: String,
    metric: String,
}

fn described(cube: &Cube) -> Line {
    Line::of(&CubeJson {
        facelets: cube.facelets(),
        colours: cube.colours(),
        solved: cube.is_solved(),
    })
}

pub(super) async fn parse(Fields(request): Fields<ParseRequest>) -> Reply {
    Ok(described(&Cube::parse(&request.cube, optional("as", &request.form)?)?))
}

pub(super) async fn turn(Fields(request): Fields<TurnRequest>) -> Reply {
    let cube = Cube::parse(&request.cube, optional("as", &request.form)?)?;
    Ok(described(&cube.turned(&Turn::parse_all(&request.moves).map_err(in_field("moves"))?)))
}

pub(super) async fn random(Fields(request): Fields<RandomRequest>) -> Line {
    described(&RandomCubes::new(request.seed).next().expect("the stream is endless"))
}

pub(super) async fn solve(Fields(request): Fields<SolveRequest>) -> Reply {
    let cube = Cube::parse(&request.cube, optional("as", &request.form)?)?;
    let metric: Metric = optional("metric", &request.metric)?.unwrap_or_default();
    let turns = computed(move || Ok(cube::solve(&cube, metric))).await?;
    Ok(Line::of(&SolutionJson {
        status: Status::Solved,
        length: turns.len(),
        optimal: true,
        moves: turns.iter().map(Turn::to_string).collect::<Vec<_>>().join(" "),
        metric: metric.to_string(),
    }))
}
