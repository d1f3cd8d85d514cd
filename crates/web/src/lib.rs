//! The site and its API. This crate is internal: its interface may change in any release.
//!
//! Every route is a line of [`routes`], which says who may use it. `dispatch` checks that right and
//! the limits, and then runs a plain function on a thread that has an office to itself.
#![allow(missing_docs)]

mod api;
mod assets;
mod desk;
mod dispatch;
mod failure;
mod form;
mod game;
mod limits;
mod pages;
mod parts;
mod records;
mod route;
mod routes;
mod sandbox;
mod scheduler;
mod site;
mod table;
mod visit;
mod zine;

use std::net::SocketAddr;
use std::sync::Arc;

pub use dispatch::router;
pub use route::{Right, Route};
pub use routes::routes;
pub use site::{AcceptHeld, Address, Clock, Site};
use tokio::net::TcpListener;

/// Answers requests and keeps the deadlines, until `stop` comes.
pub async fn serve(
    site: Arc<Site>,
    listener: TcpListener,
    stop: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<()> {
    let clock = tokio::spawn(scheduler::run(site.clone()));
    let service = router(site).into_make_service_with_connect_info::<SocketAddr>();
    let served = axum::serve(listener, service).with_graceful_shutdown(stop);
    let result = served.await;
    clock.abort();
    result
}
