//! The function behind each route. Routes are the server's addresses, without `/api/`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilestar::api::{self, ApiError, ErrorReply, cube};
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
        "random" => run(request, api::random),
        "solve" => run(request, |it| api::solve(it, solver, control)),
        "hint" => run(request, |it| api::hint(it, solver, control)),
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

fn run<Request: DeserializeOwned, Reply: Serialize>(
    request: &str,
    function: impl FnOnce(&Request) -> Result<Reply, ApiError>,
) -> Result<String, Refusal> {
    Ok(json(&function(&serde_json::from_str(request)?)?))
}

pub fn json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("replies are plain structs")
}
