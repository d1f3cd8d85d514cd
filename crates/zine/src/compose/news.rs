//! What a game has to tell that no issue has told yet.

use std::collections::BTreeMap;

use chancery_desk::{Bulletin, EndGame, PressItem, Reader};
use chancery_game::View;
use chancery_judge::PhaseKind;

use super::Carried;
use crate::Done;

pub struct GameNews<'a> {
    game: &'a Carried,
    /// Those that stand, the oldest first.
    pub bulletins: Vec<Bulletin<'a>>,
    /// These two are by number.
    pub press: BTreeMap<u32, PressItem>,
    pub statements: BTreeMap<u32, PressItem>,
    pub end: Option<EndGame>,
}

impl<'a> GameNews<'a> {
    pub fn of(game: &'a Carried) -> Done<Self> {
        let (desk, reader) = (&game.desk, &Reader::Spectator);
        let (mut bulletins, mut press) = (Vec::new(), BTreeMap::new());
        for item in &game.reports {
            let bulletin = desk.bulletin(&item.published, item.judged.as_ref(), reader)?;
            // A season may be undone, and its press still stands.
            let numbers = item.press_numbers().into_iter();
            press.extend(numbers.zip(bulletin.press.clone()));
            bulletins.extend((!item.report.struck).then_some(bulletin));
        }
        let mut statements = BTreeMap::from_iter(desk.statements(reader));
        for items in [&mut press, &mut statements] {
            items.retain(|&number, _| number > game.listing.press);
        }
        let needs_summing_up = !bulletins.is_empty() || !game.listing.is_summed_up;
        Ok(Self {
            game,
            end: desk.end_game(reader).filter(|_| needs_summing_up),
            bulletins,
            press,
            statements,
        })
    }

    /// It has come to the zine in mid-play, with only a position.
    fn joins(&self) -> bool {
        let game = self.game;
        !game.listing.is_introduced && game.is_playing() && !game.is_starting()
    }

    pub fn is_empty(&self) -> bool {
        let has_ended = self.end.is_some() || !self.statements.is_empty();
        self.bulletins.is_empty() && !has_ended && !self.joins()
    }

    pub fn errata(&self) -> Vec<String> {
        self.bulletins
            .iter()
            .flat_map(|bulletin| bulletin.errata.clone())
            .collect()
    }

    fn views(&self) -> impl DoubleEndedIterator<Item = View<'_>> {
        self.bulletins.iter().flat_map(Bulletin::views)
    }

    pub fn latest_moves(&self) -> Option<View<'_>> {
        let kind = |view: View| Some(view.last_turn()?.phase().kind());
        self.views()
            .rfind(|&it| kind(it) == Some(PhaseKind::Movement))
    }

    /// Whether readers need to see where the units now stand.
    pub fn changes_the_board(&self) -> bool {
        let is_judged = self.views().next().is_some();
        is_judged || self.joins() || self.end.is_some() || !self.errata().is_empty()
    }

    /// `Fall 1903 and Winter 1903`.
    pub fn seasons(&self) -> String {
        let (desk, turns) = (&self.game.desk, self.views().filter_map(View::last_turn));
        let mut phases: Vec<_> = turns.map(|turn| turn.phase()).collect();
        if self.latest_moves().is_some() {
            phases.retain(|phase| phase.kind() != PhaseKind::Retreat);
        }
        match phases[..] {
            [] if self.end.is_some() => "the end".to_owned(),
            [] if desk.is_over() => "after the end".to_owned(),
            [] => format!("before {}", desk.title(desk.phase())),
            [first, _, .., last] => format!("{} to {}", desk.title(first), desk.title(last)),
            _ => desk.titles(&phases),
        }
    }
}
