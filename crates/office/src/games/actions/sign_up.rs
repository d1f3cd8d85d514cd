//! Joining a game's waiting list or its list of standbys, and leaving it.

use chancery_desk::{Command, MailAddress, Name, Player, Reader, Recipient, Stage};
use chancery_judge::Power;
use chancery_store::{Account, Grant, Purpose};

use super::Execution;
use crate::accounts::hashed;
use crate::{AccessError, Done, GameContext, MAIL_PASSWORD_LENGTH, require};

fn enter(
    execution: &mut Execution,
    player: Player,
    preferences: Vec<Vec<Power>>,
    as_standby: bool,
) -> Done {
    let person = player.name.clone();
    execution.outcome.player = Some(player.clone());
    execution.run_for(
        player,
        match as_standby {
            true => Command::Volunteer { person },
            false => Command::Join {
                person,
                preferences,
            },
        },
    )
}

pub fn sign_up(
    execution: &mut Execution,
    preferences: Vec<Vec<Power>>,
    as_standby: bool,
    invitation: Option<String>,
) -> Done {
    let player = admit(&mut execution.game, invitation.as_deref())?;
    enter(execution, player, preferences, as_standby)
}

pub fn take_seat(execution: &mut Execution, power: Power, invitation: Option<String>) -> Done {
    let player = admit(&mut execution.game, invitation.as_deref())?;
    let person = player.name.clone();
    execution.run_for(player, Command::TakeSeat { power, person })
}

pub fn seat_account(execution: &mut Execution, power: Power, account: &Account) -> Done {
    let game = &mut execution.game;
    let player = match game.office.store.place(game.name(), account.id)?.player {
        Some(player) => player,
        None => game.enroll(&game.unused_name(&account.name)?)?,
    };
    game.office
        .bind(&game.desk, account, &player, None, game.now)?;
    execution.run(Command::Seat {
        power,
        person: player.name,
    })
}

fn admit(game: &mut GameContext, invitation: Option<&str>) -> Done<Player> {
    game.check_welcome(invitation)?;
    if let Some(account) = game.caller.account().filter(|_| !game.is_listed()).cloned() {
        let own = game.office.reliability(&account)?.percent();
        let least = game.desk.settings().reliability.unwrap_or(0);
        require(own >= least, AccessError::Unreliable { least, own })?;
        if game.place.player.is_none() {
            game.place.player = entered_by_hand(game, &account.name, invitation)?;
        }
    }
    game.enroll_caller()
}

/// One person must not take two places. A name proves nothing, so it takes the gamesmaster's invitation to claim one.
fn entered_by_hand(
    game: &GameContext,
    name: &Name,
    invitation: Option<&str>,
) -> Done<Option<Player>> {
    let (desk, office) = (&game.desk, game.office);
    let is_listed = |player: &Player| {
        desk.preferences(&Reader::Player(player.clone()), player)
            .is_some()
            || desk.lists_as_standby(player)
    };
    // In an anonymous game, a refusal would confirm a guess.
    let Some(namesake) = desk
        .roster()
        .named(name)
        .filter(|player| is_listed(player) && !desk.is_anonymous())
    else {
        return Ok(None);
    };
    let has_link = office
        .store
        .token_made(Grant::in_game(Purpose::Seat, desk.name(), Some(&namesake)))?
        .is_some();
    let is_unclaimed =
        !has_link && office.is_outside(desk.name(), &namesake)? && *desk.stage() == Stage::Forming;
    require(
        is_unclaimed && game.is_invitation(invitation)?,
        AccessError::AlreadyListed(namesake.name.clone()),
    )?;
    Ok(Some(namesake))
}

/// The address gets no notice until it has answered, since `From` may be forged.
pub fn by_mail(
    execution: &mut Execution,
    wish: &Name,
    address: &MailAddress,
    password: &str,
    preferences: Vec<Vec<Power>>,
    observes: bool,
) -> Done {
    let game = &mut execution.game;
    if !observes {
        game.check_welcome(None)?;
    }
    let password = Some(hashed(password, MAIL_PASSWORD_LENGTH)?);
    let (player, has_started) = (
        game.enroll(&game.unused_name(wish)?)?,
        *game.desk.stage() != Stage::Forming,
    );
    let who = Recipient::Player(player.clone());
    game.office
        .set_address(game.name(), &who, address, game.now)?;
    game.office.edit_subscription(game.name(), &who, |own| {
        (own.password, own.observes) = (password, observes);
    })?;
    execution.outcome.player = Some(player.clone());
    match observes {
        true => Ok(()),
        false => enter(execution, player, preferences, has_started),
    }
}

pub fn withdraw(execution: &mut Execution) -> Done {
    let player = execution.game.enroll_caller()?;
    let (person, stands_by) = (
        player.name.clone(),
        execution.game.desk.lists_as_standby(&player),
    );
    execution.run_for(
        player.clone(),
        if stands_by {
            Command::StandDown { person }
        } else {
            Command::Leave { person }
        },
    )?;
    super::founder::after_leaving(execution, &player)
}

impl GameContext<'_> {
    /// Refuses somebody who may not sign up with `invitation`.
    pub fn check_welcome(&self, invitation: Option<&str>) -> Done {
        require(
            self.is_invitation(invitation)? || self.is_listed() || self.is_open()?,
            AccessError::NotInvited,
        )
    }

    pub(crate) fn is_invitation(&self, secret: Option<&str>) -> Done<bool> {
        if secret.is_some()
            && self
                .office
                .discord_home(self.name())?
                .is_some_and(|home| Some(&*home.invitation) == secret)
        {
            return Ok(true);
        }
        let token = secret
            .map(|secret| self.office.token(secret, self.now))
            .transpose()?
            .flatten();
        Ok(token.is_some_and(|token| {
            token.purpose == Purpose::Invitation && token.game.as_deref() == Some(self.name())
        }))
    }
}
