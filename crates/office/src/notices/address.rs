//! The address that an account gives once, for all its games.

use chancery_desk::{MailAddress, Recipient};
use chancery_document::Document;
use chancery_store::{Account, AccountAddress};
use jiff::Timestamp;

use crate::{AccessError, Done, Office, Secret, require};

/// Confirmations in a day: for one sender, and to one address.
const CONFIRMATIONS: u32 = 5;
const CODE_LENGTH: usize = 10;

impl Office {
    pub fn account_address(&self, account: &Account) -> Done<Option<AccountAddress>> {
        Ok(self.store.account_address(account)?)
    }

    pub(crate) fn count_confirmation(
        &self,
        sender: &str,
        address: &MailAddress,
        now: Timestamp,
    ) -> Done {
        let tally = |what: String| self.tally(&what, CONFIRMATIONS, now);
        require(
            tally(format!("offered {sender}"))? && tally(format!("confirm {address}"))?,
            AccessError::EnoughConfirmations,
        )
    }

    /// Sends the address a code. Nothing else goes to it until that is entered.
    pub fn offer_account_address(
        &self,
        account: &Account,
        address: &MailAddress,
        now: Timestamp,
    ) -> Done {
        let code = Secret::new()?.reveal()[..CODE_LENGTH].to_uppercase();
        let mut doc = Document::new("Please confirm your address");
        doc.text("This address has been given for the mail of Diplomacy games. To confirm it, enter this code on the site:");
        doc.verbatim(&code);
        doc.text("If it was not you, do nothing, and you will hear no more.");
        self.writing(|| {
            self.count_confirmation(&account.id.to_string(), address, now)?;
            self.store.offer_account_address(account, address, &code)?;
            self.answer_stranger(address, doc.into(), now)
        })
    }

    /// From now on the mail of each game that the account plays in goes there.
    pub fn confirm_account_address(&self, account: &Account, code: &str, now: Timestamp) -> Done {
        self.writing(|| {
            require(
                self.store
                    .confirm_account_address(account, &code.trim().to_uppercase())?,
                AccessError::WrongCode,
            )?;
            self.in_each_game(account, |game, who| match self.desk(game)?.is_over() {
                true => Ok(()),
                false => self.give_account_address(account, game, who, now),
            })
        })
    }

    /// A game that has been given another address keeps that.
    pub fn remove_account_address(&self, account: &Account) -> Done {
        self.writing(|| {
            let own = self.store.account_address(account)?.map(|own| own.address);
            self.store.delete_account_address(account)?;
            self.in_each_game(account, |game, who| {
                match self
                    .mail_subscription(game, who)?
                    .map(|record| record.address)
                    == own
                {
                    true => self.remove_address(game, who),
                    false => Ok(()),
                }
            })
        })
    }

    /// Does nothing unless the account has a confirmed address.
    pub(crate) fn give_account_address(
        &self,
        account: &Account,
        game: &str,
        who: &Recipient,
        now: Timestamp,
    ) -> Done {
        let Some(own) = self
            .store
            .account_address(account)?
            .filter(|own| own.is_confirmed)
        else {
            return Ok(());
        };
        if self
            .mail_subscription(game, who)?
            .is_none_or(|record| record.address != own.address)
        {
            self.set_address(game, who, &own.address, now)?;
        }
        self.confirm_address(game, who)
    }

    fn in_each_game(&self, account: &Account, work: impl Fn(&str, &Recipient) -> Done) -> Done {
        for game in self.store.games_of(account)? {
            let player = self.store.place(&game, account.id)?.player;
            match player.map_or(Ok(()), |player| work(&game, &Recipient::Player(player))) {
                Err(error) if error.damaged_game().is_none() => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}
