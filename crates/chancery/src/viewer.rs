//! Whose eyes a report or a map is made for.

use anyhow::Result;
use chancery_game::{SetupError, Variant, Viewer};

use crate::diagnostic::Diagnostic;

#[derive(clap::Args)]
pub struct ViewerArg {
    /// In a variant with secrets, who is looking: a power, `gamesmaster` or (by default) `spectator`
    #[arg(long = "as", value_name = "WHO")]
    name: Option<String>,
}

impl ViewerArg {
    pub fn viewer(&self, variant: &Variant) -> Result<Viewer> {
        let Some(name) = self.name.as_deref() else {
            if variant.hides_board() {
                let hint = "spectators see nothing of this variant; add `--as POWER` or `--as gamesmaster`";
                Diagnostic::warning(hint).show();
            }
            return Ok(Viewer::Spectator);
        };
        Ok(match (name.to_lowercase().as_str(), variant.power(name)) {
            (_, Some(power)) => Viewer::Seat(power),
            ("gamesmaster" | "gm", _) => Viewer::Gamesmaster,
            ("spectator", _) => Viewer::Spectator,
            _ => return Err(SetupError::unknown_power(variant, name).into()),
        })
    }
}
