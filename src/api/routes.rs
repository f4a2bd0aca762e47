//! The routes of the JSON API, by which the server and the bindings reach the functions.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::{Error, IgnoredAny};
use serde_json::json;

use super::error::ApiError;
use super::request::SolveRequest;
use super::{apply, cube, estimate, grade, hint, parse, random, render, shorten, solve, verify};
use crate::{Control, Solver, TableStore};

/// A function of the API, from JSON to JSON.
#[derive(Debug)]
pub struct Route {
    /// Its address on the server, without `/api/`.
    pub name: &'static str,
    /// The fields that it takes, besides the shared options.
    fields: &'static [&'static str],
    function: Function,
}

type Function = fn(&SolveRequest, &Solver, &Control<'_>) -> Result<String, ApiError>;

/// Any other field is a shared option, which all routes for boards take.
const NOT_SHARED: [&str; 11] = [
    "board", "moves", "inverse", "effort", "seed", "walk", "distance", "cube", "as", "job",
    "stream",
];

const ROUTES: &[Route] = &[
    route("parse", &["board"], |request, _, _| json(parse(request)?)),
    route("random", &["seed", "walk", "distance", "job", "stream"], |request, solver, control| {
        json(random(request, solver, control)?)
    }),
    route("solve", &["board", "job", "stream"], |request, solver, control| {
        json(solve(request, solver, control)?)
    }),
    route("hint", &["board", "job", "stream"], |request, solver, control| {
        json(hint(request, solver, control)?)
    }),
    route("grade", &["board", "moves", "job", "stream"], |request, solver, control| {
        json(grade(request, solver, control)?)
    }),
    route("shorten", &["board", "moves", "job", "stream"], |request, solver, control| {
        json(shorten(request, solver, control)?)
    }),
    route("estimate", &["board", "effort", "job", "stream"], |request, solver, control| {
        json(estimate(request, solver, control)?)
    }),
    route("apply", &["board", "moves", "inverse"], |request, _, _| json(apply(request)?)),
    route("verify", &["board", "moves"], |request, _, _| json(verify(request)?)),
    route("render", &["board", "moves"], |request, _, _| json(json!({ "svg": render(request)? }))),
    route("cube/parse", &["cube", "as"], |request, _, _| json(cube::parse(request)?)),
    route("cube/turn", &["cube", "as", "moves"], |request, _, _| json(cube::turn(request)?)),
    route("cube/random", &["seed"], |request, _, _| json(cube::random(request))),
    route("cube/solve", &["cube", "as", "metric"], |request, _, _| json(cube::solve(request)?)),
];

const fn route(name: &'static str, fields: &'static [&'static str], function: Function) -> Route {
    Route { name, fields, function }
}

fn json(reply: impl Serialize) -> Result<String, ApiError> {
    Ok(serde_json::to_string(&reply).expect("replies are plain structs"))
}

impl Route {
    /// Every route.
    pub const ALL: &[Route] = ROUTES;

    /// The route of exactly this name.
    pub fn named(name: &str) -> Result<&'static Route, ApiError> {
        ROUTES.iter().find(|route| route.name == name).ok_or_else(|| ApiError::NoRoute(name.into()))
    }

    /// Reads a JSON object, and refuses a field that this route does not take.
    pub fn request(&self, json: &[u8]) -> Result<SolveRequest, ApiError> {
        let request = serde_json::from_slice(json)?;
        let given: BTreeMap<String, IgnoredAny> = serde_json::from_slice(json)?;
        let is_shared = |field| !self.name.starts_with("cube/") && !NOT_SHARED.contains(&field);
        let mut fields = given.keys().map(String::as_str);
        match fields.find(|&field| !self.fields.contains(&field) && !is_shared(field)) {
            Some(field) => {
                Err(serde_json::Error::custom(format!("unknown field `{field}`")).into())
            }
            None => Ok(request),
        }
    }

    /// Whether answering takes a solver. If not, [`answer_at_once`](Route::answer_at_once) will do.
    pub fn searches(&self, request: &SolveRequest) -> bool {
        self.fields.contains(&"job") && (self.name != "random" || request.distance.is_some())
    }

    /// The reply, as JSON.
    pub fn answer(
        &self,
        request: &SolveRequest,
        solver: &Solver,
        control: &Control<'_>,
    ) -> Result<String, ApiError> {
        (self.function)(request, solver, control)
    }

    /// The same for a request that does not search.
    pub fn answer_at_once(&self, request: &SolveRequest) -> Result<String, ApiError> {
        self.answer(request, &Solver::without_threads(TableStore::in_memory()), &Control::new())
    }
}
