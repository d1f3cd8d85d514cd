//! The commands that begin with `SET`.

use chancery_game::judge::Power;
use chancery_office::{
    Action, Command, Desk, Event, MailAddress, Motion, News, OfficeError, OwnMail, Stage,
};
use jiff::civil::Time;

use super::script::{Instruction, Script};
use super::session::{Session, Tried};
use super::words;

const END_OF_DAY: Time = Time::constant(23, 59, 0, 0);

fn is_preference(name: &str) -> bool {
    ["PREFERENCE", "PREFERENCES", "PREF"].contains(&name)
}

/// A list that cannot be read counts as none here. The session says what is wrong with it.
pub fn preferences_in(desk: &Desk, script: &Script) -> Vec<Vec<Power>> {
    let list = |instruction: &Instruction| match instruction {
        Instruction::Set(name, list) if is_preference(name) => {
            words::preferences(desk.variant(), list).ok()
        }
        _ => None,
    };
    script
        .instructions
        .iter()
        .find_map(list)
        .unwrap_or_default()
}

impl Session<'_> {
    pub fn set(&mut self, name: &str, value: &str) -> Tried {
        let variant = self.desk.variant().clone();
        let words = match name {
            _ if is_preference(name) => self.prefer(value)?,
            "PASSWORD" => {
                self.check_password()?;
                if value.contains(' ') {
                    return Err("a password is one word".into());
                }
                self.execute(Action::ChangeOwnMail(OwnMail::Password(value.to_owned())))?;
                "Your password is changed.".to_owned()
            }
            "ADDRESS" => self.move_house(value)?,
            "REMINDERS" | "NOREMINDERS" => {
                self.execute(Action::ChangeOwnMail(OwnMail::Quiet(name == "NOREMINDERS")))?;
                match name {
                    "REMINDERS" => "You will get optional mail again.".to_owned(),
                    _ => "You will get no more optional mail. SET REMINDERS brings it back."
                        .to_owned(),
                }
            }
            "WAIT" | "NOWAIT" => {
                let (power, ready) = (self.own_power()?, name == "NOWAIT");
                self.act(Command::Ready { power, ready })?;
                format!(
                    "You are {}ready for the season to be judged early.",
                    if ready { "" } else { "not " }
                )
            }
            "DRAW" => self.favor(Motion::Draw(words::powers(&variant, value)?))?,
            "CONCEDE" => self.favor(Motion::Concession(
                variant
                    .power_named(value)
                    .map_err(|error| error.to_string())?,
            ))?,
            "PAUSE" => self.favor(Motion::Pause)?,
            "RESUME" => self.favor(Motion::Resume)?,
            "EXTEND" => self.favor(Motion::Extend(value.to_lowercase().parse()?))?,
            "NODRAW" => self.oppose(|motion| matches!(motion, Motion::Draw(_)))?,
            "NOCONCEDE" => self.oppose(|motion| matches!(motion, Motion::Concession(_)))?,
            "ABSENCE" => self.book_absence(value)?,
            "DEADLINE" => {
                let zone = self.desk.settings().time_zone.clone();
                let deadline = words::moment(&zone, value, END_OF_DAY)?;
                self.act(Command::SetDeadline(deadline))?;
                format!("The deadline is {}.", zone.words(deadline))
            }
            _ => return Err(super::LACKING.into()),
        };
        self.say(words);
        Ok(())
    }

    fn prefer(&mut self, list: &str) -> Tried<String> {
        let preferences = words::preferences(self.desk.variant(), list)?;
        let person = self.who.person().cloned().ok_or("that is for a player")?;
        if *self.desk.stage() != Stage::Forming {
            return Ok("The powers have been dealt.".to_owned());
        }
        // Otherwise an observer could join a game that takes players by invitation.
        if self.desk.preferences(&self.who.reader(), &person).is_none() {
            return Err(chancery_office::DeskError::NotListed(person.name).into());
        }
        let tie = |powers: &Vec<Power>| {
            Vec::from_iter(powers.iter().map(|&it| self.desk.power_name(it))).join(" or ")
        };
        let words = Vec::from_iter(preferences.iter().map(tie)).join(", ");
        self.act(Action::SignUp {
            preferences,
            as_standby: false,
            invitation: None,
        })?;
        Ok(format!("Your preferences are: {words}."))
    }

    /// With no address named, it is the one that the message came from.
    fn move_house(&mut self, value: &str) -> Tried<String> {
        self.check_password()?;
        let address: MailAddress = match value.trim_matches(['<', '>']) {
            "" => self.mail.from.clone(),
            named => named.parse().map_err(OfficeError::from)?,
        };
        self.execute(Action::ChangeOwnMail(OwnMail::Move(address.clone())))?;
        Ok(format!("Your address is {address}."))
    }

    fn open_proposals(&self) -> impl Iterator<Item = (u32, Motion)> + use<> {
        let proposals = self.desk.overview(&self.who.reader()).proposals;
        proposals
            .into_iter()
            .map(|proposal| (proposal.number, proposal.terms))
    }

    /// Votes for the motion if it is open, and otherwise proposes it.
    fn favor(&mut self, motion: Motion) -> Tried<String> {
        let power = self.own_power()?;
        let entries = self.act(Command::Support { power, motion })?.entries;
        let is_new = entries
            .iter()
            .any(|entry| matches!(entry.event, Event::News(News::Proposed { .. })));
        Ok(if is_new {
            "It is proposed, with your vote for it."
        } else {
            "Your vote for it is entered, in secret."
        }
        .to_owned())
    }

    fn oppose(&mut self, is_meant: fn(&Motion) -> bool) -> Tried<String> {
        let (power, mut words) = (self.own_power()?, "No such proposal is open.");
        for (number, _) in self
            .open_proposals()
            .filter(|open_proposal| is_meant(&open_proposal.1))
        {
            self.act(Command::Vote {
                power,
                number,
                yes: false,
            })?;
            words = "Your vote against it is entered, in secret.";
        }
        Ok(words.to_owned())
    }

    fn book_absence(&mut self, dates: &str) -> Tried<String> {
        let (zone, dates) = (self.desk.settings().time_zone.clone(), dates.to_uppercase());
        let (first, last) = dates.split_once(" TO ").unwrap_or((&dates, &dates));
        let (from, to) = (
            words::moment(&zone, first, Time::MIN)?,
            words::moment(&zone, last, Time::constant(23, 59, 59, 0))?,
        );
        let power = self.own_power()?;
        self.act(Command::BookAbsence { power, from, to })?;
        Ok(format!(
            "No deadline will fall from {} to {}.",
            zone.words(from),
            zone.words(to)
        ))
    }
}
