//! The stand-in's gateway: hello, identify, resume and heartbeats.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_websockets::{CloseCode, Message, ServerBuilder};

use super::{SERVER, Shared, TOKEN, World, lock};

/// Servers, their messages, and what those say.
const INTENTS: u64 = 1 | 1 << 9 | 1 << 15;

pub async fn serve(listener: TcpListener, world: Shared) {
    while let Ok((stream, _)) = listener.accept().await {
        if !lock(&world).is_down {
            tokio::spawn(converse(stream, world.clone()));
        }
    }
}

async fn converse(stream: TcpStream, world: Shared) -> Result<(), tokio_websockets::Error> {
    let ((_, mut socket), (sender, mut events)) = (
        ServerBuilder::new().accept(stream).await?,
        unbounded_channel(),
    );
    let mut sender = Some(sender);
    socket
        .send(Message::text(
            json!({ "op": 10, "d": { "heartbeat_interval": 41250 } }).to_string(),
        ))
        .await?;
    loop {
        tokio::select! {
            event = events.recv() => match event {
                Some(event) => socket.send(Message::text(event)).await?,
                None => return Ok(()),
            },
            received = socket.next() => {
                let Some(payload) = received.transpose()?.and_then(|message| serde_json::from_str(message.as_text()?).ok()) else {
                    return Ok(());
                };
                let answer = answer(&mut lock(&world), &payload, &mut sender);
                match answer {
                    Ok(Some(answer)) => socket.send(Message::text(answer.to_string())).await?,
                    Ok(None) => {}
                    Err(code) => return socket.send(Message::close(CloseCode::try_from(code).ok(), "")).await,
                }
            }
        }
    }
}

/// An error is the code with which the connection is closed.
fn answer(
    world: &mut World,
    payload: &Value,
    sender: &mut Option<UnboundedSender<String>>,
) -> Result<Option<Value>, u16> {
    let data = &payload["d"];
    match (payload["op"].as_u64(), &world.session) {
        (Some(1), _) => return Ok(Some(json!({ "op": 11 }))),
        _ if data["token"]
            .as_str()
            .is_none_or(|token| token.trim_start_matches("Bot ") != TOKEN) =>
        {
            return Err(4004);
        }
        (Some(2), _) if data["intents"] != INTENTS || !world.has_content_intent => {
            return Err(4014);
        }
        (Some(2), _) => {
            (world.session, world.socket) = (Some(Vec::new()), sender.take());
            world.dispatch(
                "READY",
                json!({
                    "session_id": "session",
                    "resume_gateway_url": format!("ws://127.0.0.1:{}", world.socket_port),
                }),
            );
            world.dispatch("GUILD_CREATE", json!({ "id": SERVER.to_string() }));
        }
        (Some(6), Some(events)) => {
            world.socket = sender.take();
            let missed = events
                .iter()
                .skip(data["seq"].as_u64().unwrap_or_default() as usize);
            missed.for_each(|event| {
                world
                    .socket
                    .iter()
                    .for_each(|socket| _ = socket.send(event.clone()));
            });
            world.dispatch("RESUMED", json!({}));
        }
        (Some(6), None) => return Ok(Some(json!({ "op": 9, "d": false }))),
        _ => return Err(4001),
    }
    Ok(None)
}
