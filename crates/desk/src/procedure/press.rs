//! Press, which appears with the results.

use chancery_judge::Power;

use super::{Done, Procedure, require};
use crate::event::{Author, Event, Press};
use crate::name::{one_line, prose};
use crate::settings::Color;
use crate::{Actor, Desk, DeskError};

/// The most items of press from one writer for one deadline.
const MAX_PRESS: usize = 20;

fn words(text: &str) -> String {
    let words = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|part| !part.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase())
}

impl Desk {
    /// Whose press it would be, if the game takes any from that writer now.
    pub(super) fn press_author(&self, by: &Actor, power: Option<Power>) -> Done<Author> {
        let (settings, is_statement) = (self.settings(), self.is_over());
        let author = match (power, by) {
            (Some(power), _) => Author::Power(power),
            (None, Actor::Gamesmaster) => return Ok(Author::Gamesmaster),
            (None, Actor::Player(player)) if settings.spectator_press => {
                require(!is_statement, DeskError::Over)?;
                Author::Spectator(player.clone())
            }
            (None, _) => return Err(DeskError::NotInThisGame("press from spectators")),
        };
        let has_press = settings.press != Color::None || is_statement;
        require(has_press, DeskError::NotInThisGame("press")).map(|()| author)
    }

    /// Whether press may leave out its true power.
    pub fn allows_unsigned_press(&self) -> bool {
        self.settings().press != Color::White && !self.is_over()
    }

    /// Whether `dateline` names the gamesmaster, or a power other than `own` or one of its homes.
    fn is_foreign(&self, dateline: &str, own: Option<Power>) -> bool {
        let (variant, dateline) = (self.variant(), words(dateline));
        let names = |power| {
            let names = variant.power_names(power);
            let homes = variant
                .board()
                .homes(power)
                .map(|space| &variant.space_names(space).name);
            homes
                .chain(&names.aliases)
                .chain([&names.name, &names.adjective])
        };
        let others = variant
            .board()
            .played_powers()
            .filter(|&it| Some(it) != own);
        let mut reserved = others
            .flat_map(names)
            .map(String::as_str)
            .chain(["gamesmaster", "GM"]);
        reserved.any(|name| dateline.contains(&words(name)))
    }
}

impl Procedure<'_> {
    pub(super) fn send_press(
        &mut self,
        power: Option<Power>,
        dateline: Option<String>,
        signed: Option<bool>,
        text: &str,
    ) -> Done {
        let (settings, state) = (self.desk.settings(), &self.desk.state);
        let author = self.desk.press_author(&self.by, power)?;
        let dateline = dateline
            .map(|dateline| one_line("a dateline", &dateline))
            .transpose()?;
        let signed = signed.unwrap_or(settings.press == Color::White || dateline.is_none());
        let is_statement = self.desk.is_over();
        require(signed || !is_statement, DeskError::Over)?;
        let foreign = dateline
            .as_ref()
            .is_some_and(|dateline| self.desk.is_foreign(dateline, power));
        match settings.press {
            _ if author == Author::Gamesmaster || is_statement => {}
            Color::White if !signed => return Err(DeskError::PressIsSigned),
            Color::White | Color::Grey => require(!foreign, DeskError::ForeignDateline)?,
            Color::Black | Color::None => {}
        }
        let pending = state
            .press
            .iter()
            .filter(|press| press.author == author)
            .count();
        require(pending < MAX_PRESS, DeskError::TooMuchPress(MAX_PRESS))?;
        self.record(Event::PressSent(Press {
            number: state.press_sent + 1,
            author,
            signed,
            dateline,
            text: prose(text)?,
            cut: false,
        }))
    }

    /// It goes by its place, since its number would tell how much others have written.
    pub(super) fn revise_press(
        &mut self,
        power: Option<Power>,
        place: usize,
        text: Option<String>,
    ) -> Done {
        let author = self.desk.press_author(&self.by, power)?;
        // First, or the refusal would tell whether there is any.
        if self.by == Actor::Gamesmaster && author != Author::Gamesmaster {
            self.desk.check_gamesmaster_sees_all()?;
        }
        let mut own = self
            .desk
            .state
            .press
            .iter()
            .filter(|press| press.author == author && !self.desk.is_over());
        let number = own.nth(place).ok_or(DeskError::PressIsGone)?.number;
        self.record(match text {
            Some(text) => Event::PressRevised {
                number,
                text: prose(&text)?,
            },
            None => Event::PressWithdrawn { number },
        })
    }

    pub(super) fn cut_press(&mut self, number: u32, text: &str) -> Done {
        let pending = self
            .desk
            .state
            .press
            .iter()
            .any(|press| press.number == number);
        require(pending, DeskError::NoSuchPress(number))?;
        self.check_may_read(number)?;
        let text = prose(text)?;
        self.record(Event::PressCut { number, text })
    }

    pub(super) fn withdraw_press(&mut self, number: u32) -> Done {
        let state = &self.desk.state;
        let stands = (1..=state.press_sent).contains(&number) && !state.withdrawn.contains(&number);
        require(stands, DeskError::NoSuchPress(number))?;
        self.check_may_read(number)?;
        self.record(Event::PressWithdrawn { number })
    }

    /// A gamesmaster who plays may touch another's press only once all can see that she has.
    fn check_may_read(&self, number: u32) -> Done {
        let mut pending = self.desk.state.press.iter();
        match pending.any(|press| press.number == number && press.author != Author::Gamesmaster) {
            true => self.desk.check_gamesmaster_sees_all(),
            false => Ok(()),
        }
    }
}
