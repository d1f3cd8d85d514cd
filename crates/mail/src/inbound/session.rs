//! Carries out one known sender's commands, and gathers the answer.

use chancery_document::Document;
use chancery_game::Phase;
use chancery_game::judge::Power;
use chancery_office::{
    Action, Answer, Caller, Command, Content, Desk, DeskError, GameContext, Office, OfficeError,
    Outcome, Recipient, Reply, Request, Role, Seen,
};

use super::script::{Instruction, Script};
use super::secrets::{without_secrets, without_word};
use super::{Delivery, IDLE_ANSWERS, Stored, gathered, said};

/// Why one command was not carried out.
pub enum Stop {
    /// The sender is told, and the other commands go on.
    Refused(String),
    Fault(OfficeError),
}

impl From<OfficeError> for Stop {
    fn from(error: OfficeError) -> Self {
        match error.is_local() && error.damaged_game().is_none() {
            true => Self::Refused(error.to_string()),
            false => Self::Fault(error),
        }
    }
}

impl From<DeskError> for Stop {
    fn from(error: DeskError) -> Self {
        OfficeError::from(error).into()
    }
}

impl From<String> for Stop {
    fn from(words: String) -> Self {
        Self::Refused(words)
    }
}

impl From<&str> for Stop {
    fn from(words: &str) -> Self {
        Self::Refused(words.to_owned())
    }
}

pub type Tried<T = ()> = Result<T, Stop>;

pub struct Session<'a> {
    pub(super) mail: &'a Delivery<'a>,
    pub office: &'a Office,
    pub desk: Desk,
    pub who: Recipient,
    /// The one that the notice or the `SIGNON` named, or else their public one.
    pub power: Option<Power>,
    /// The season that the message is for.
    pub phase: Phase,
    /// Those that the message holds. With none, its sender has shown only a reply code.
    pub passwords: Vec<String>,
    pub docs: Vec<Document>,
    /// It has done something, or tried to.
    pub is_busy: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        mail: &'a Delivery<'a>,
        game: &str,
        reply: Reply,
        password: Option<&str>,
    ) -> Stored<Self> {
        let (office, game) = (mail.office, mail.any_game(game)?);
        let desk = game.desk.clone();
        let parts = reply.who.person().map(|_| desk.parts(&reply.who.reader()));
        let public = parts.into_iter().flatten().find(|part| !part.secret);
        Ok(Self {
            mail,
            office,
            power: reply.power.or(public.map(|part| part.power)),
            phase: reply
                .phase
                .map_or_else(|| game.phase_at(mail.arrived), Ok)?,
            who: reply.who,
            passwords: password.into_iter().map(str::to_owned).collect(),
            docs: Vec::new(),
            is_busy: false,
            desk,
        })
    }

    pub fn say(&mut self, words: impl Into<String>) {
        self.is_busy = true;
        self.docs.push(said(words));
    }

    /// `text` as it may be stored.
    pub fn clean(&self, text: &str) -> String {
        (self.passwords.iter()).fold(without_secrets(text), |text, it| without_word(&text, it))
    }

    pub fn own_power(&self) -> Tried<Power> {
        self.power.ok_or(match self.who {
            Recipient::Gamesmaster => "that is for a player".into(),
            Recipient::Player(_) => "you have no power in this game now".into(),
        })
    }

    pub fn plays(&self, power: Power) -> bool {
        let parts = self.desk.parts(&self.who.reader());
        parts
            .iter()
            .any(|part| part.power == power && part.role == Role::Player)
    }

    /// A reply code is good only while its season is open.
    pub fn check_season(&self) -> Tried {
        let (sent, open) = (
            self.desk.title(self.phase),
            self.desk.title(self.desk.phase()),
        );
        match self.phase == self.desk.phase() || !self.passwords.is_empty() {
            true => Ok(()),
            false => Err(DeskError::StalePhase { sent, open }.into()),
        }
    }

    pub fn check_password(&self) -> Tried {
        let refusal =
            "that needs your password, since notices get forwarded; HELP shows how to give it";
        (!self.passwords.is_empty())
            .then_some(())
            .ok_or(refusal.into())
    }

    fn caller(&self) -> Caller {
        Caller::Correspondent(self.who.clone())
    }

    pub fn game(&self) -> Stored<GameContext<'a>> {
        self.office
            .game(&self.caller(), self.desk.name(), self.mail.now)
    }

    /// For what does not depend on the season.
    pub fn execute(&mut self, request: impl Into<Request>) -> Tried<Outcome> {
        let request = Request {
            arrived: Some(self.mail.arrived),
            ..request.into()
        };
        let outcome =
            self.office
                .execute(&self.caller(), self.desk.name(), request, self.mail.now)?;
        (self.desk, self.is_busy) = (outcome.desk.clone(), true);
        Ok(outcome)
    }

    pub fn act(&mut self, action: impl Into<Action>) -> Tried<Outcome> {
        self.check_season()?;
        let action = action.into();
        let is_for_a_season = matches!(
            action,
            Action::Play(Command::Submit { .. } | Command::Ready { .. } | Command::Judge { .. })
        );
        self.execute(Request::having_seen(
            action,
            Seen {
                phase: is_for_a_season.then_some(self.phase),
                ..Seen::default()
            },
        ))
    }

    /// Carries out `command`, and says what it led to, or else `otherwise`.
    fn decree(&mut self, command: Command, otherwise: &str) -> Tried {
        let lines = self.act(command)?.headlines();
        self.phase = self.desk.phase();
        self.say(if lines.is_empty() {
            otherwise.to_owned()
        } else {
            lines.join(" ")
        });
        Ok(())
    }

    /// Tells the sender if `tried` was refused, and hands back the `text` that was then not used.
    pub fn report(&mut self, what: &str, tried: Tried, text: &str) -> Stored {
        match tried {
            Ok(()) => {}
            Err(Stop::Fault(error)) => return Err(error),
            Err(Stop::Refused(why)) => {
                self.say(self.clean(&format!("Not done ({what}): {why}.")));
                let (text, mut doc) = (self.clean(text.trim()), Document::default());
                if !text.is_empty() {
                    doc.quote("You wrote:", &text[..text.floor_char_boundary(64 << 10)]);
                    self.docs.push(doc);
                }
            }
        }
        Ok(())
    }

    /// Orders go first, since being ready or judging depends on them.
    pub fn run(&mut self, script: &Script) -> Stored {
        let is_rollback = script
            .instructions
            .iter()
            .any(|instruction| matches!(instruction, Instruction::Rollback(_)));
        for instruction in &script.instructions {
            if let Instruction::Set(name, password) = instruction
                && name == "PASSWORD"
                && !self.passwords.is_empty()
            {
                self.passwords.push(password.clone());
            }
        }
        let mut orders_are_sound = true;
        if !is_rollback {
            let orders = self.trade(&script.orders)?;
            let tried = self.submit(&orders);
            orders_are_sound = matches!(tried, Ok(true));
            self.report("orders", tried.map(drop), &orders)?;
        }
        for instruction in &script.instructions {
            let (name, text) = match instruction {
                Instruction::Press(press) => ("PRESS".to_owned(), &*press.text),
                Instruction::Set(name, _) if name != "PASSWORD" => (format!("SET {name}"), ""),
                Instruction::Set(..) => ("a new password".to_owned(), ""),
                Instruction::Lacking(name) => (name.clone(), ""),
                Instruction::Ask(query, _) => (format!("{query:?}").to_uppercase(), ""),
                Instruction::Resign => ("RESIGN".to_owned(), ""),
                Instruction::Stop => ("STOP".to_owned(), ""),
                Instruction::Process => ("PROCESS".to_owned(), ""),
                Instruction::Rollback(_) => ("ROLLBACK".to_owned(), &*script.orders),
                Instruction::Pause => ("PAUSE".to_owned(), ""),
                Instruction::Resume => ("RESUME".to_owned(), ""),
                Instruction::Eject(_) => ("EJECT".to_owned(), ""),
            };
            let tried = self.obey(instruction, script, orders_are_sound);
            self.report(&name, tried, text)?;
        }
        Ok(())
    }

    fn obey(
        &mut self,
        instruction: &Instruction,
        script: &Script,
        orders_are_sound: bool,
    ) -> Tried {
        let unsound =
            || Err("some of the orders were not taken, so the season is not hurried".into());
        match instruction {
            Instruction::Ask(query, game) => {
                let game = if game.is_empty() && *query != super::script::Query::Help {
                    self.desk.name()
                } else {
                    game
                };
                let docs = self
                    .mail
                    .answer_in_public(query, game, Some(self.desk.name()))?;
                self.is_busy |= !docs.is_empty();
                self.docs.extend(docs);
                Ok(())
            }
            Instruction::Set(name, _) if name == "NOWAIT" && !orders_are_sound => unsound(),
            Instruction::Set(name, value) => self.set(name, value),
            Instruction::Press(press) => self.send_press(press),
            Instruction::Stop => self.set("NOREMINDERS", ""),
            Instruction::Resign => {
                self.check_password()?;
                self.resign()
            }
            Instruction::Process if !orders_are_sound => unsound(),
            Instruction::Process => self.decree(Command::Judge { force: false }, "It is judged."),
            Instruction::Rollback(reason) => {
                let correction = self.correction(reason, &script.orders)?;
                self.decree(correction, "It is corrected.")
            }
            Instruction::Pause => self.decree(Command::Pause, "The game is paused."),
            Instruction::Resume => self.decree(Command::Resume, "The game goes on."),
            Instruction::Eject(_) if self.who != Recipient::Gamesmaster => {
                Err(DeskError::NotGamesmaster.into())
            }
            Instruction::Eject(name) => {
                let power = self
                    .desk
                    .variant()
                    .power_named(name)
                    .map_err(|error| error.to_string())?;
                self.decree(Command::Resign { power }, "It is done.")
            }
            Instruction::Lacking(_) => Err(super::LACKING.into()),
        }
    }

    fn resign(&mut self) -> Tried {
        match (self.power.filter(|&power| self.plays(power)), &self.who) {
            (Some(power), _) => self.act(Command::Resign { power })?,
            (None, Recipient::Player(_)) => self.act(Action::Withdraw)?,
            (None, Recipient::Gamesmaster) => {
                return Err("a gamesmaster hands the game over on the site".into());
            }
        };
        self.say("You have given up your place.");
        Ok(())
    }

    /// Queues the answer. Receipts are notices, and go by themselves.
    pub fn close(mut self) -> Stored {
        let (game, now) = (self.desk.name(), self.mail.now);
        if !self.is_busy {
            if !self
                .office
                .tally(&format!("idle {game} {}", self.who), IDLE_ANSWERS, now)?
            {
                return Ok(());
            }
            self.docs.push(said(
                "No order or command was found in your message, so nothing has changed.",
            ));
            let own = self
                .power
                .and_then(|power| self.desk.orders(&self.who.reader(), Some(power)).ok());
            self.docs
                .extend(own.into_iter().flatten().map(|receipt| receipt.doc(game)));
        }
        if self.docs.is_empty() {
            return Ok(());
        }
        let answer = Answer {
            doc: gathered(format!("{game}: your message"), self.docs),
            power: self.power,
            in_reply_to: self.mail.id.clone(),
        };
        self.office
            .notify(&self.desk, &self.who, &Content::Answer(answer), now)
    }
}
