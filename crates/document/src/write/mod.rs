#[cfg(feature = "json")]
pub mod facts;
#[cfg(feature = "html")]
pub mod html;
pub mod message;
pub mod piece;
pub mod typescript;
