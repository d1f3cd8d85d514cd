//! What all requests share.

use crate::live::Followers;
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use axum::http::Uri;
use chancery_atlas::{Geometry, Picture};
use chancery_design::DesignError;
use chancery_game::{Variant, View};
use chancery_notation::Notation;
use chancery_office::{Caller, Office, OfficeError, Offices, Revision};
use chancery_zine::Printer;
use jiff::Timestamp;
use tokio::sync::Semaphore;

use crate::failure::Failure;
use crate::limits::{Limits, Load};
use crate::recent::Recent;

/// Acts on a held message. The program lends it, so that the site need not know how mail is read.
pub type AcceptHeld = fn(&Office, &Caller, &str, i64, Timestamp) -> Result<(), OfficeError>;

pub type Clock = Box<dyn Fn() -> Timestamp + Send + Sync>;

/// Where people find the site: a scheme and a host, such as `https://example.org`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(String);

impl Address {
    pub fn is_secure(&self) -> bool {
        self.0.starts_with("https:")
    }

    /// The link that a secret opens.
    pub fn entrance(&self, secret: &chancery_office::Secret) -> String {
        format!("{self}/enter/{}", secret.reveal())
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let uri = text.trim().parse::<Uri>().unwrap_or_default();
        match (uri.scheme_str(), uri.authority(), uri.path()) {
            (Some(scheme @ ("http" | "https")), Some(host), "/") => {
                Ok(Self(format!("{scheme}://{host}").to_lowercase()))
            }
            _ => Err("write it like https://diplomacy.example.org, with no path".to_owned()),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub struct Site {
    pub(crate) address: Option<Address>,
    pub(crate) clock: Clock,
    pub(crate) accept_held: AcceptHeld,
    pub(crate) printer: Option<Printer>,
    pub(crate) limits: Limits,
    /// In the order of [`Load`]. Each worker has a connection to the database.
    workers: [Arc<Semaphore>; Load::ALL.len()],
    offices: Offices,
    /// By the text of the variant's files, since a map that is not built in takes long to make.
    maps: Recent<Result<Arc<Geometry>, Failure>>,
    notations: Recent<Arc<Notation>>,
    /// By the same key as `maps`.
    shapes: Recent<Arc<Shapes>>,
    pub(crate) followers: Followers,
    /// For an answer that goes on after its handler has returned.
    pub(crate) itself: Weak<Self>,
}

/// The part of a variant's map that browsers keep.
pub(crate) struct Shapes {
    pub svg: String,
    /// It changes with them.
    pub version: Revision,
}

/// What these locks guard is whole after any panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Site {
    /// With no `address`, links name the host that each request asked for.
    pub fn open(
        folder: &Path,
        address: Option<Address>,
        clock: Clock,
        accept_held: AcceptHeld,
        printer: Option<Printer>,
    ) -> Result<Arc<Self>, OfficeError> {
        let offices = Offices::open(folder)?;
        Ok(Arc::new_cyclic(|itself| Self {
            itself: itself.clone(),
            followers: Followers::default(),
            shapes: Recent::default(),
            offices,
            address,
            clock,
            accept_held,
            printer,
            limits: Limits::default(),
            workers: Load::ALL.map(|load| Arc::new(Semaphore::new(load.workers()))),
            maps: Recent::default(),
            notations: Recent::default(),
        }))
    }

    /// Runs `work` where it may block. A panic in it ends only this one piece of work.
    pub(crate) async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        load: Load,
        work: impl FnOnce(&Self, &Office) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (site, turn) = (
            self.clone(),
            self.workers[load as usize].clone().acquire_owned().await,
        );
        let task = tokio::task::spawn_blocking(move || {
            let result = site.offices.with(|office| work(&site, office));
            drop(turn);
            Ok(result?)
        });
        task.await.map_err(|_| Failure::fault("a task panicked"))?
    }

    /// If the map has yet to be made, the failure says so, and the request is tried again once it has been.
    pub(crate) fn geometry(&self, variant: &Variant) -> Result<Arc<Geometry>, Failure> {
        self.maps.get(variant.sources()).unwrap_or_else(|| {
            let geometry =
                Geometry::ready_made(variant).ok_or_else(|| Failure::undrawn(variant))?;
            self.maps.keep(variant.sources(), Ok(geometry))
        })
    }

    /// Makes the map of the variant with these files. That can take seconds.
    pub(crate) fn draw(&self, sources: &[String]) {
        let variant = Variant::from_sources(sources.to_vec()).map_err(Failure::fault);
        let geometry = variant.and_then(|variant| {
            Ok(Geometry::of(&variant)
                .map_err(|error| DesignError::in_file(variant.source(), &[error]))?)
        });
        _ = self.maps.keep(sources, geometry);
    }

    pub(crate) fn shapes(&self, view: View) -> Result<Arc<Shapes>, Failure> {
        let key = view.variant().sources();
        if let Some(known) = self.shapes.get(key) {
            return Ok(known);
        }
        let svg = Picture::shapes(&*self.geometry(view.variant())?, view);
        Ok(self.shapes.keep(
            key,
            Arc::new(Shapes {
                version: Revision::of(&svg),
                svg,
            }),
        ))
    }

    /// `key` must mean this `variant` for good.
    pub(crate) fn notation(&self, key: &str, variant: Arc<Variant>) -> Arc<Notation> {
        let key = [key.to_owned()];
        self.notations
            .get(&key)
            .unwrap_or_else(|| self.notations.keep(&key, Arc::new(Notation::new(variant))))
    }
}
