//! Joining a game's waiting list or its list of standbys, and leaving it.

use chancery_desk::{Command, MailAddress, Name, Player, Recipient, Stage};
use chancery_judge::Power;
use chancery_store::Purpose;

use super::Execution;
use crate::accounts::hashed;
use crate::{AccessError, Done, MAIL_PASSWORD_LENGTH, require};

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
    execution.game.check_welcome(invitation.as_deref())?;
    let player = execution.game.enroll_caller()?;
    enter(execution, player, preferences, as_standby)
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
        player,
        if stands_by {
            Command::StandDown { person }
        } else {
            Command::Leave { person }
        },
    )
}

impl crate::GameContext<'_> {
    /// Refuses somebody who may not sign up with `invitation`.
    pub fn check_welcome(&self, invitation: Option<&str>) -> Done {
        let token = invitation
            .map(|secret| self.office.token(secret, self.now))
            .transpose()?
            .flatten();
        let is_invited = token.is_some_and(|token| {
            token.purpose == Purpose::Invitation && token.game.as_deref() == Some(self.name())
        });
        require(
            is_invited || self.is_listed() || self.is_open()?,
            AccessError::NotInvited,
        )
    }
}
