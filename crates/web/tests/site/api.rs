//! The API, and that its description is true.

use std::collections::BTreeSet;

use chancery_office::Rank;
use serde_json::{Value, json};

use crate::club::{Club, Reply, Visitor};

/// Whether `value` is as `schema` says, with no field that it leaves out.
fn fits(value: &Value, schema: &Value, api: &Value) -> bool {
    if let Some(path) = schema["$ref"].as_str() {
        return fits(value, api.pointer(&path[1..]).unwrap(), api);
    }
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    let has_kind = schema["type"] == kind
        || schema["type"]
            .as_array()
            .is_some_and(|items| items.contains(&json!(kind)));
    let mut needed = schema["required"].as_array().into_iter().flatten();
    let field_fits = |(name, field): (&String, _)| {
        fits(
            field,
            schema["properties"]
                .get(name)
                .unwrap_or(&schema["additionalProperties"]),
            api,
        )
    };
    has_kind
        && needed.all(|it| value.get(it.as_str().unwrap()).is_some())
        && value.as_object().into_iter().flatten().all(field_fits)
        && value
            .as_array()
            .into_iter()
            .flatten()
            .all(|value| fits(value, &schema["items"], api))
}

/// Calls a route in the game Bots, and checks both bodies against the description.
#[track_caller]
fn call(caller: &Visitor, route: &str, body: Option<Value>) -> Value {
    let (api, route) = (
        caller.get("/api/v1/openapi.json").json(),
        format!("/api/v1/{route}"),
    );
    let path = route
        .replace("{game}", "Bots")
        .replace("{report}", "latest");
    let operations = &api["paths"][route.split('?').next().unwrap()];
    let schema = |part: &Value| part["content"]["application/json"]["schema"].clone();
    let (operation, reply): (_, Reply) = match body {
        Some(body) => {
            assert!(
                fits(&body, &schema(&operations["post"]["requestBody"]), &api),
                "{body}"
            );
            (&operations["post"], caller.call(&path, body))
        }
        None => (&operations["get"], caller.get(&path)),
    };
    let responses = &operation["responses"];
    let response = responses
        .get(reply.status.to_string())
        .unwrap_or(&responses["default"]);
    assert!(
        fits(&reply.json(), &schema(response), &api),
        "{route}: {}",
        reply.body
    );
    reply.json()
}

#[test]
fn the_description_lists_every_route_and_no_other() {
    let api = Club::new().stranger().get("/api/v1/openapi.json").json();
    let mut described = BTreeSet::new();
    for (path, operations) in api["paths"].as_object().unwrap() {
        let methods = operations.as_object().unwrap().keys();
        described.extend(methods.map(|method| format!("{} {path}", method.to_uppercase())));
    }
    let routes = chancery_web::routes()
        .into_iter()
        .filter(|route| route.is_api());
    assert_eq!(
        described,
        routes
            .map(|route| format!("{} {}", route.method, route.path))
            .collect()
    );
}

#[test]
fn a_bot_plays_a_season() {
    let club = Club::new();
    let owl = club.ranked("Owl", Rank::Host);
    let game = json!({ "name": "Bots", "settings": "weekly", "players": { "Robot": ["FRANCE"] } });
    assert_eq!(
        call(&owl, "games", Some(game))["deadline"],
        "2027-01-08T18:00:00Z"
    );
    let bot = club.visitor("Robot");
    bot.post(
        &owl.post("/games/Bots/desk/link", &[("person", "Robot")])
            .handout(),
        &[],
    );
    assert_eq!(
        call(&bot, "games?mine=true", None)[0]["powers"][2]["yours"],
        true
    );

    let legal = call(&bot, "games/{game}/legal-orders?power=france", None);
    assert!(
        legal["orders"]["FRANCE"]["MAR"]
            .as_array()
            .unwrap()
            .contains(&json!("A Mar S A Par - Bur"))
    );
    let orders =
        json!({ "power": "FRANCE", "phase": "S1901M", "orders": "A Par - Bur\nF Bre - Atlantis" });
    let receipts = call(&bot, "games/{game}/orders", Some(orders.clone()));
    assert_eq!(
        (&receipts[0]["problems"][0]["line"], &receipts[0]["power"]),
        (&json!(2), &json!("FRANCE"))
    );
    assert_eq!(
        call(&bot, "games/{game}/orders", None)[0]["parts"],
        receipts[0]["parts"]
    );
    call(
        &bot,
        "games/{game}/press",
        Some(json!({ "power": "FRANCE", "text": "Beep @everyone" })),
    );
    call(
        &bot,
        "games/{game}/letters",
        Some(json!({ "from": "FRANCE", "to": ["ITALY"], "text": "Boop" })),
    );
    assert_eq!(call(&bot, "games/{game}/letters", None)[0]["text"], "Boop");
    let ready = json!({ "power": "FRANCE", "phase": "S1901M", "ready": true });
    assert_eq!(
        call(&bot, "games/{game}/ready", Some(ready))["powers"][2]["orders"],
        "ready"
    );

    let judged = call(
        &owl,
        "games/{game}/judge",
        Some(json!({ "phase": "S1901M" })),
    );
    let report = call(
        &club.stranger(),
        "games/{game}/reports/{report}?for=discord",
        None,
    );
    assert_eq!(report["seasons"], judged["seasons"]);
    assert!(
        report["messages"]
            .as_array()
            .unwrap()
            .iter()
            .all(|value| !value.to_string().contains("@everyone"))
    );
    assert_eq!(
        call(&bot, "games/{game}/position", None)["units"]["FRANCE"],
        json!(["A BUR", "A MAR", "F BRE"])
    );
    let late = call(&bot, "games/{game}/orders", Some(orders));
    assert_eq!(
        late["error"],
        "This is for Spring 1901, but the game is at Fall 1901."
    );
}

#[test]
fn anybody_may_have_a_position_judged() {
    let club = Club::new();
    let stranger = club.stranger();
    let position = json!({ "phase": "F1903M", "units": { "FRANCE": ["A BUR", "A RUH"], "GERMANY": ["A MUN"] } });
    let case = json!({ "rules": "1971", "position": position, "orders": "France: A Bur - Mun, A Ruh S A Bur - Mun" });
    let next = call(&stranger, "adjudicate", Some(case))["season"]["position"].clone();
    let legal = call(&stranger, "legal-orders", Some(json!({ "position": next })));
    assert_eq!(
        (&legal["phase"], &legal["orders"]["GERMANY"]["MUN"][0]),
        (&json!("F1903R"), &json!("A Mun R Ber"))
    );
    assert_eq!(call(&stranger, "variants", None)[0]["name"], "standard");
}

#[test]
fn a_bad_call_gets_a_sentence_in_json() {
    let club = Club::vienna(&[]);
    let mut caller = club.stranger();
    caller
        .call("/api/v1/adjudicate", json!({ "ordres": "" }))
        .is(400)
        .says("unknown field `ordres`");
    caller
        .call("/api/v1/adjudicate", json!({ "variant": "../secret.toml" }))
        .is(422)
        .says("no variant called");
    assert_eq!(
        caller.get("/api/v1/games/Nowhere").is(404).json()["error"],
        "There is no game called `Nowhere`."
    );
    assert!(caller.get("/api/v2").is(404).json()["error"].is_string());
    assert!(caller.get("/api/v1/adjudicate").is(405).json()["error"].is_string());
    caller.get("/api/v1/games?limit=many").is(422).says("limit");
    caller.key = Some("guessed".to_owned());
    caller.get("/api/v1/games").is(401);
}
