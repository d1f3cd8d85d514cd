//! Hands the orders that were tried back to the game that they were tried for.

use chancery_game::Phase;
use chancery_office::{OrderKind, Reader, Sheet};

use super::trial::Trial;
use crate::game_visit::GameVisit;
use crate::parts::Choice;
use crate::table::target::Target;
use crate::visit::Visit;

pub struct WayBack {
    pub game: String,
    pub path: String,
    /// Each power that the visitor may order in this season, by where its orders are sent.
    pub takers: Vec<Choice>,
}

impl WayBack {
    pub fn of(visit: &Visit, trial: &Trial, phase: Phase) -> Option<Self> {
        let at = &GameVisit::open(visit, trial.game.as_ref()?).ok()?;
        let desk = &at.game.desk;
        let is_open = at.is_playing()
            && !desk.is_closed()
            && desk.round().contains(&phase)
            && at.game.place.player.is_some();
        let taker = |power| {
            let address = format!(
                "{}?{}&phase={}",
                at.link("orders/tap"),
                Target::usual(at, power).query(at),
                at.code(phase)
            );
            Choice::new(address, desk.power_name(power))
        };
        let takers = at
            .game
            .parts()
            .into_iter()
            .filter(|_| is_open)
            .map(|part| taker(part.power));
        Some(Self {
            game: desk.name().to_owned(),
            path: at.path.clone(),
            takers: takers.collect(),
        })
    }
}

/// A player's orders for the open phase, to begin from. A gamesmaster's sandbox gets none, since its link may be passed on.
pub fn own_orders(at: &GameVisit) -> String {
    let (desk, reader) = (&at.game.desk, &at.game.reader);
    let mut text = String::new();
    for power in at
        .game
        .own_powers()
        .into_iter()
        .filter(|_| matches!(reader, Reader::Player(_)))
    {
        let sheets = desk
            .filed_sheets(reader, power, OrderKind::Orders, desk.phase())
            .unwrap_or_default();
        for Sheet {
            editor,
            text: filed,
        } in sheets.iter().take(1)
        {
            let line = |order| {
                format!(
                    "{}: {}\n",
                    desk.power_name(power),
                    desk.notation().order(editor.known(), order)
                )
            };
            text.extend(editor.legal_plans(filed).into_iter().map(line));
        }
    }
    text
}
