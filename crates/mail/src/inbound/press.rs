//! Letters and press.

use chancery_document::Document;
use chancery_game::judge::Power;
use chancery_office::{Command, Recipient};

use super::orders::looks_like_orders;
use super::script::{self, Audience, Press};
use super::secrets::without_names;
use super::session::{Session, Tried};
use super::{Stored, words};

impl Session<'_> {
    /// `text` as others may read it. Where its writer is not known, it must not say who that is.
    fn for_others(&self, text: &str, is_unsigned: bool) -> String {
        // Not every signature has the space that marks one.
        let lines = text.lines().take_while(|line| line.trim() != "--");
        let text = self.clean(&Vec::from_iter(lines).join("\n"));
        let parts = self.desk.parts(&self.who.reader());
        let is_secret = parts
            .iter()
            .any(|part| Some(part.power) == self.power && part.secret);
        let (Recipient::Player(person), true) = (
            &self.who,
            self.desk.is_anonymous() || is_secret || is_unsigned,
        ) else {
            return text;
        };
        let variant = self.desk.variant();
        let is_of_the_game = |word: &str| {
            let mut spaces = variant
                .board()
                .spaces()
                .map(|space| &variant.space_names(space).name);
            variant.power_named(word).is_ok()
                || spaces.any(|space| space.eq_ignore_ascii_case(word))
        };
        without_names(
            &text,
            &[person.name.as_str(), &self.mail.name],
            is_of_the_game,
        )
    }

    fn acknowledge(&mut self, head: String, text: &str) {
        let mut doc = Document::default();
        doc.quote(head, text.trim());
        self.docs.push(doc);
    }

    fn names(&self, powers: &[Power]) -> String {
        chancery_document::list(
            powers.iter().map(|&power| self.desk.power_name(power)),
            "and",
        )
    }

    fn write(&mut self, to: Vec<Power>, text: &str) -> Tried {
        let (from, text) = (self.own_power()?, self.for_others(text, false));
        let head = format!(
            "Sent to {}, from {}:",
            self.names(&to),
            self.desk.power_name(from)
        );
        self.act(Command::Letter {
            from,
            to,
            text: text.clone(),
            plan: String::new(),
        })?;
        self.acknowledge(head, &text);
        Ok(())
    }

    fn publish(&mut self, is_grey: bool, text: &str) -> Tried {
        let text = self.for_others(text, is_grey);
        self.act(Command::Press {
            power: self.power,
            dateline: None,
            signed: Some(!is_grey),
            text: text.clone(),
        })?;
        let how = if is_grey { "unsigned" } else { "signed" };
        self.acknowledge(
            format!(
                "This will appear {}, {how}:",
                self.desk.when_press_appears()
            ),
            &text,
        );
        Ok(())
    }

    fn everybody_but(&self, left_out: &[Power]) -> Vec<Power> {
        let mut powers: Vec<_> = self.desk.variant().board().played_powers().collect();
        powers.retain(|power| !left_out.contains(power) && Some(*power) != self.power);
        powers
    }

    fn addressees(&self, names: &str) -> Tried<Vec<Power>> {
        let capitals = names.to_ascii_uppercase();
        if ["M", "MASTER", "GM", "GAMESMASTER"].contains(&&*capitals) {
            return Err("letters go only to powers; write to the gamesmaster directly".into());
        }
        Ok(match capitals.strip_prefix("ALL BUT ") {
            Some(left_out) => self.everybody_but(&words::powers(self.desk.variant(), left_out)?),
            None => words::powers(self.desk.variant(), names)?,
        })
    }

    pub fn send_press(&mut self, press: &Press) -> Tried {
        let text = &press.text;
        // They may be the sender's own orders, or a plan that it puts to an ally: neither guess is
        // safe.
        if !press.is_closed && (script::has_commands(text) || looks_like_orders(&self.desk, text)) {
            let why = "it has no ENDPRESS, and runs on into orders or commands. \
                It was not sent, and they were not taken";
            return Err(why.into());
        }
        let can_write = self.desk.allows_letters() && self.power.is_some() && !press.is_grey;
        // An address on the second line must not make a letter public.
        let first = text
            .trim_start()
            .lines()
            .next()
            .unwrap_or_default()
            .to_uppercase();
        let is_addressed = (first.strip_prefix("TO ")).is_some_and(|rest| {
            self.addressees(rest.trim_end_matches([':', ',', ' ']))
                .is_ok()
        });
        match &press.audience {
            Audience::Unclear(why) => Err((*why).into()),
            Audience::All if is_addressed => {
                let advice = "put that on the first line, after PRESS";
                Err(format!(
                    "BROADCAST goes to everybody, but its text begins with an address; {advice}"
                )
                .into())
            }
            Audience::To(_) if press.is_grey => {
                Err("letters are always signed; POSTAL PRESS GREY is not".into())
            }
            Audience::To(names) => self.write(self.addressees(names)?, text),
            Audience::All if can_write => self.write(self.everybody_but(&[]), text),
            Audience::All | Audience::Postal => self.publish(press.is_grey, text),
        }
    }

    /// A reply to a letter is a letter back to its whole conversation, whatever it says.
    pub fn answer_letter(&mut self, to: Vec<Power>, text: &str) -> Stored {
        let (text, what) = (
            script::until_the_end(text),
            format!("a letter to {}", self.names(&to)),
        );
        let tried = self.write(to, &text);
        self.report(&what, tried, &text)?;
        if looks_like_orders(&self.desk, &text) {
            self.say(
                "A reply to a letter is never read as orders. \
                To send orders, reply to this message.",
            );
        }
        Ok(())
    }
}
