//! The routes that answer at once, and so need no solver.

use serde::Serialize;

use super::reply::{JsonLine, Reply, computed};
use super::request::Fields;
use crate::api::cube::{self, CubeRequest, CubeSolveRequest, RandomCubeRequest, TurnRequest};
use crate::api::{self, BoardRequest, MovesRequest};

#[derive(Serialize)]
struct PictureReply {
    svg: String,
}

pub(super) async fn parse_board(Fields(request): Fields<BoardRequest>) -> Reply {
    computed(move || api::parse(&request).map(JsonLine::of)).await
}

pub(super) async fn apply(Fields(request): Fields<MovesRequest>) -> Reply {
    computed(move || api::apply(&request).map(JsonLine::of)).await
}

pub(super) async fn render(Fields(request): Fields<MovesRequest>) -> Reply {
    computed(move || api::render(&request).map(|svg| JsonLine::of(PictureReply { svg }))).await
}

pub(super) async fn parse_cube(Fields(request): Fields<CubeRequest>) -> Reply {
    Ok(JsonLine::of(cube::parse(&request)?))
}

pub(super) async fn turn_cube(Fields(request): Fields<TurnRequest>) -> Reply {
    Ok(JsonLine::of(cube::turn(&request)?))
}

pub(super) async fn random_cube(Fields(request): Fields<RandomCubeRequest>) -> JsonLine {
    JsonLine::of(cube::random(&request))
}

pub(super) async fn solve_cube(Fields(request): Fields<CubeSolveRequest>) -> Reply {
    computed(move || cube::solve(&request).map(JsonLine::of)).await
}
