//! Coming in by a link or a password, and going out.

use askama::Template;
use chancery_office::{AccessError, Admission, Entrant, Purpose, Token};

use super::Handout;
use crate::fields;
use crate::game::sign_up::SignUp;
use crate::game_visit::{GameVisit, game_path};
use crate::visit::{Answer, Visit};

pub const KEEP_IT: &str = "This link signs you in, on any device, with no password. Keep it as a \
    bookmark or in a password manager, and show it to nobody.";

pub fn entrant<'a>(at: &'a Visit) -> Entrant<'a> {
    Entrant {
        account: at.account.as_ref(),
        name: at.form.text("name"),
        password: at.form.sent("password").filter(|text| !text.is_empty()),
    }
}

/// Signs the browser in, and goes on to `next` by way of a new personal link.
pub fn welcome(at: &Visit, admission: &Admission, next: &str, note: &str) -> Answer {
    let account = &admission.account;
    let zone = at.form.parsed("zone").ok().flatten();
    if account.zone.is_none() && zone.is_some() {
        at.office.set_zone(account, zone.as_ref())?;
    }
    let response = match &admission.link {
        Some(link) => {
            let known = at.by(account.clone());
            let handout = Handout {
                at: &known,
                title: format!("Welcome, {}", account.name),
                secret: at.address()?.entrance(link),
                advice: &format!("{note} {KEEP_IT}"),
                next: next.to_owned(),
            };
            handout.show()?
        }
        None => at.done(next, note)?,
    };
    match at
        .account
        .as_ref()
        .is_some_and(|other| other.id == account.id)
    {
        true => Ok(response),
        false => at.switch_to(Some(account), response),
    }
}

#[derive(Template)]
#[template(path = "threshold.html")]
struct Threshold<'a> {
    at: &'a Visit<'a>,
    token: Token,
}

impl Threshold<'_> {
    fn title(&self) -> String {
        let game = self.token.game.as_deref().unwrap_or_default();
        let (player, account) = (self.token.player.as_ref(), self.token.account.as_ref());
        let person = player
            .map(|player| &player.name)
            .or(account.map(|account| &account.name))
            .map_or("", |name| name.as_str());
        match self.token.purpose {
            Purpose::Owner => "Become this site’s owner".to_owned(),
            Purpose::Host => "Run games on this site".to_owned(),
            Purpose::Gamesmaster => format!("Take over {game}"),
            Purpose::Ombudsman => format!("Become the ombudsman of {game}"),
            Purpose::Seat => format!("Enter {game} as {person}"),
            _ => format!("Sign in as {person}"),
        }
    }

    fn needs_name(&self) -> bool {
        !self.at.is_named() && !matches!(self.token.purpose, Purpose::Personal | Purpose::Seat)
    }
}

#[derive(Template)]
#[template(path = "game/invitation.html")]
struct Invitation<'a> {
    at: &'a GameVisit<'a>,
    sign_up: SignUp<'a>,
}

/// Mail scanners follow links, so this only offers what the link can do.
pub fn threshold(at: &Visit) -> Answer {
    use Purpose::*;
    let token = at.office.token(at.param("secret"), at.now)?;
    let token = token.filter(|token| !matches!(token.purpose, Session | Calendar | Api | Password));
    let token = token.ok_or(AccessError::DeadLink)?;
    match (token.purpose, &token.game) {
        (Purpose::Invitation, Some(game)) => {
            let at = &GameVisit::open(at, game)?;
            let sign_up = SignUp::new(at, at.param("secret"));
            at.page(self::Invitation { at, sign_up })
        }
        _ => at.page(Threshold { at, token }),
    }
}

pub fn enter(at: &Visit) -> Answer {
    let admission = at.office.enter(at.param("secret"), entrant(at), at.now)?;
    let next = admission
        .game
        .as_deref()
        .map_or("/mine".to_owned(), game_path);
    welcome(at, &admission, &next, "")
}

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignIn<'a> {
    at: &'a Visit<'a>,
}

pub fn page(at: &Visit) -> Answer {
    at.page(SignIn { at })
}

pub fn sign_in(at: &Visit) -> Answer {
    let name = at.form.required(fields::ACCOUNT)?;
    at.site.limits.admit_guess(name.key())?;
    let account = at.office.check_password(&name, at.form.text("password"))?;
    at.switch_to(Some(&account), at.done("/mine", "")?)
}

pub fn sign_up(at: &Visit) -> Answer {
    let admission = at.office.sign_up(entrant(at), at.now)?;
    welcome(at, &admission, "/mine", "")
}

pub fn sign_out(at: &Visit) -> Answer {
    at.switch_to(None, at.done("/", "You are signed out.")?)
}
