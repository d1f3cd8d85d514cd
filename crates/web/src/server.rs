//! Takes connections, and lets none of them linger.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{ConnectInfo, Request};
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use crate::{Site, live, router, scheduler};

/// How long a request's headers may take to arrive.
const HEADER_PATIENCE: Duration = Duration::from_secs(20);
/// How long requests may go on once the site is told to stop.
const LAST_REQUESTS: Duration = Duration::from_secs(3);

/// Answers requests and keeps the deadlines, until `stop` comes.
pub async fn serve(site: Arc<Site>, mut listener: TcpListener, stop: impl Future<Output = ()>) {
    let clock = tokio::spawn(scheduler::run(site.clone()));
    let thinker = tokio::spawn(scheduler::think(site.clone()));
    let watch = tokio::spawn(live::watch(site.clone()));
    let (router, connections, mut stop) =
        (router(site.clone()), GracefulShutdown::new(), pin!(stop));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(HEADER_PATIENCE);
    loop {
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stop => break,
        };
        // An event must not wait for the last one to be acknowledged.
        let _ = stream.set_nodelay(true);
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request)
        });
        tokio::spawn(connections.watch(http.serve_connection(TokioIo::new(stream), service)));
    }
    drop(listener);
    clock.abort();
    thinker.abort();
    watch.abort();
    site.followers.dismiss();
    let _ = tokio::time::timeout(LAST_REQUESTS, connections.shutdown()).await;
}
