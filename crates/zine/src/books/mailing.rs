//! What publishing an issue does to the books: who gets it, and who is charged.

use chancery_desk::{Fate, MailAddress, Name};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Books, Code, Entry, Reason, Statement, Subscriber, Transaction};
use crate::{Carried, Done, Money, Settings};

/// One reader's copy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dispatch {
    pub name: Name,
    pub code: Code,
    pub email: Option<MailAddress>,
    /// Only if they take it on paper.
    pub address: Option<String>,
    pub balance: Money,
    /// Their last issue and their balance, in words.
    #[serde(rename = "slip")]
    pub statement: String,
}

/// The publishing of one issue.
struct Mailing<'a> {
    books: &'a mut Books,
    settings: &'a Settings,
    date: Date,
}

impl Books {
    /// Those who are due the draft, and have no address by which they take it.
    pub(crate) fn unreachable(&self, settings: &Settings) -> Vec<&Name> {
        let is_due = |(reader, statement): &(&Subscriber, Statement)| match reader.code.reason {
            Reason::Stopped => false,
            Reason::Subscribes(through) => {
                through >= Some(settings.number) || statement.balance > Money::ZERO
            }
            _ => true,
        };
        let due = self
            .subscribers
            .iter()
            .zip(self.statements())
            .filter(is_due)
            .map(|it| it.0);
        due.filter(|subscriber| subscriber.by_email().is_none() && subscriber.by_post().is_none())
            .map(|subscriber| &subscriber.name)
            .collect()
    }

    /// Gives each copy that goes by post the address that its reader has now.
    pub fn readdress(&self, dispatches: &mut [Dispatch]) {
        for dispatch in dispatches
            .iter_mut()
            .filter(|dispatch| dispatch.address.is_some())
        {
            if let Ok(reader) = self.subscriber(&dispatch.name) {
                dispatch.address.clone_from(&reader.address);
            }
        }
    }

    /// Charges and settles for the draft, which was made from `games`, and says who is to get it.
    pub fn mail(
        &mut self,
        settings: &Settings,
        games: &[Carried],
        date: Date,
    ) -> Done<Vec<Dispatch>> {
        let mut mailing = Mailing {
            books: self,
            settings,
            date,
        };
        for game in games.iter().filter(|carried| carried.is_starting()) {
            mailing.charge_for(game)?;
        }
        mailing.settle_deposits(games)?;
        let players: Vec<_> = games.iter().flat_map(Carried::readers).collect();
        let mut dispatches = Vec::new();
        for (place, statement) in mailing.books.statements().into_iter().enumerate() {
            let plays = players.contains(&mailing.books.subscribers[place].name);
            dispatches.extend(mailing.dispatch(place, statement.balance, plays)?);
        }
        Ok(dispatches)
    }
}

impl Mailing<'_> {
    fn enter(&mut self, person: &Name, transaction: Transaction) -> Done {
        let note = Some(format!("issue {}", self.settings.number));
        let entry = Entry::new(self.date, person, transaction, note);
        self.books.enter(entry, self.settings.number)
    }

    /// What the editor has already entered by hand is not charged again.
    fn charge_for(&mut self, carried: &Carried) -> Done {
        let (game, [fee, deposit]) = (
            &carried.listing.game,
            carried.listing.charges(self.settings),
        );
        for player in carried.players() {
            if self.books.subscriber(&player).is_err() {
                continue;
            }
            let (mut fee, mut deposit) = (fee, deposit);
            for (entry, _) in self.books.account(&player) {
                match &entry.transaction {
                    Transaction::GameFee { game: paid, .. } if paid == game => fee = None,
                    Transaction::Deposit { game: paid, .. } if paid == game => deposit = None,
                    _ => {}
                }
            }
            let game = || game.clone();
            let fee = fee.map(|amount| Transaction::GameFee {
                game: game(),
                amount,
            });
            let deposit = deposit.map(|amount| Transaction::Deposit {
                game: game(),
                amount,
            });
            for charge in fee.into_iter().chain(deposit) {
                self.enter(&player, charge)?;
            }
        }
        Ok(())
    }

    fn settle_deposits(&mut self, games: &[Carried]) -> Done {
        for (place, statement) in self.books.statements().into_iter().enumerate() {
            let person = self.books.subscribers[place].name.clone();
            for game in games {
                let name = &game.listing.game;
                if statement.deposits.contains_key(name)
                    && let Some(fate) = game.desk.fate(&person)
                {
                    let settlement = statement.settle(&person, name, fate != Fate::DroppedOut)?;
                    self.enter(&person, settlement)?;
                }
            }
        }
        Ok(())
    }

    fn dispatch(
        &mut self,
        place: usize,
        mut balance: Money,
        plays: bool,
    ) -> Done<Option<Dispatch>> {
        let subscriber = &mut self.books.subscribers[place];
        subscriber.has_moved = false;
        let (subscriber, number) = (subscriber.clone(), self.settings.number);
        let Subscriber { name, mut code, .. } = subscriber.clone();
        let (email, address) = (subscriber.by_email().cloned(), subscriber.by_post());
        let price = self.settings.price.filter(|&it| it > Money::ZERO);
        let affords = |balance: Money| price.filter(|&it| it <= balance);
        let is_leaving = code.is_last;
        match (code.reason, affords(balance)) {
            _ if email.is_none() && address.is_none() => return Ok(None),
            (Reason::Stopped, _) => return Ok(None),
            (Reason::Subscribes(through), Some(amount)) if through < Some(number) => {
                self.enter(&name, Transaction::Subscription { issues: 1, amount })?;
                (code.reason, balance) = (Reason::Subscribes(Some(number)), balance - amount);
            }
            (Reason::Subscribes(through), None) if through < Some(number) => match plays {
                true => code.reason = Reason::Plays,
                false => return Ok(None),
            },
            _ => {}
        }
        let runs_out = code.reason == Reason::Subscribes(Some(number));
        let goes_on = plays || affords(balance).is_some();
        code.is_last |= runs_out && !goes_on;
        if is_leaving {
            self.books.subscribers[place].code = Reason::Stopped.into();
        }
        let standing = match code.reason {
            _ if code.is_last => "This issue is your last.".to_owned(),
            _ if runs_out && affords(balance).is_some() => {
                "Each issue is paid for from your balance.".to_owned()
            }
            Reason::Subscribes(Some(last)) if !runs_out => format!("Your last issue is {last}."),
            Reason::Trades => "You trade for it.".to_owned(),
            Reason::Complimentary => "It comes with the editor's compliments.".to_owned(),
            _ => "It comes while you play.".to_owned(),
        };
        Ok(Some(Dispatch {
            statement: format!(
                "{standing} Your balance is {}.",
                self.settings.money(balance)
            ),
            address: address.map(str::to_owned),
            name,
            code,
            email,
            balance,
        }))
    }
}
