//! The function behind each route. Routes are the server's addresses, without `/api/`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use tilestar::api::{self, ApiError, BoardRequest, ErrorReply, EstimateReply, RandomRequest, cube};
use tilestar::{Control, Solver};

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("there is no route `{0}`")]
    Route(String),
    #[error("the request is not the JSON object expected: {0}")]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Api(#[from] ApiError),
}

pub fn answer(route: &str, request: &str, solver: &Solver, control: &Control<'_>) -> String {
    let reply = match route {
        "parse" => run(request, api::parse),
        "random" => run(request, |it| api::random_with(it, solver, control)),
        "solve" => run(request, |it| api::solve(it, solver, control)),
        "hint" => run(request, |it| api::hint(it, solver, control)),
        "grade" => run(request, |it| api::grade(it, solver, control)),
        "shorten" => run(request, |it| api::shorten(it, solver, control)),
        "estimate" => estimate(request, solver, control),
        "apply" => run(request, api::apply),
        "render" => run(request, |it| api::render(it).map(|svg| json!({ "svg": svg }))),
        "prepare" => run(request, |it| prepare(it, solver, control)),
        "cube/parse" => run(request, cube::parse),
        "cube/turn" => run(request, cube::turn),
        "cube/random" => run(request, |it| Ok(cube::random(it))),
        "cube/solve" => run(request, cube::solve),
        _ => Err(Refusal::Route(route.to_owned())),
    };
    reply.unwrap_or_else(|refusal| match refusal {
        Refusal::Api(error) => json(&ErrorReply::from(&error)),
        refusal => json(&ErrorReply::new(refusal.to_string())),
    })
}

fn estimate(request: &str, solver: &Solver, control: &Control<'_>) -> Result<String, Refusal> {
    let mut fields: Map<String, Value> = serde_json::from_str(request)?;
    let effort = fields.remove("effort").map_or(Ok(false), serde_json::from_value)?;
    run(&json(&fields), |it| api::estimate(it, effort, solver, control))
}

/// An estimate of any board loads the tables that a search of it would.
fn prepare(
    request: &RandomRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<EstimateReply, ApiError> {
    let (drawn, mut board) = (api::random(request)?, BoardRequest::default());
    (board.board, board.goal) = (drawn.board, Some(drawn.goal));
    (board.metric, board.colours) = (drawn.metric, drawn.colours);
    api::estimate(&board, false, solver, control)
}

fn run<Request: DeserializeOwned, Reply: Serialize>(
    request: &str,
    function: impl FnOnce(&Request) -> Result<Reply, ApiError>,
) -> Result<String, Refusal> {
    Ok(json(&function(&serde_json::from_str(request)?)?))
}

pub fn json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("replies are plain structs")
}
