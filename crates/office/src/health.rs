//! What is stuck on the site as a whole. It names no game and no player, since the owner may be playing.

use chancery_desk::Zone;
use chancery_document::sentence;
use chancery_store::Fact;
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp, ToSpan};

use crate::backups::day_of;
use crate::discord::Step;
use crate::{Caller, Done, Office};

/// A shorter wait may be only a busy moment, or a mail server that is restarting.
const PATIENCE: SignedDuration = SignedDuration::from_mins(15);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    DamagedGames(usize),
    OverdueGames(usize),
    MailUnread(Timestamp),
    MailUnsent(usize),
    /// The step of its set-up that is missing.
    Discord(String),
    BackupFailed(String),
    BackupDamaged(Date),
    BackupOld(Date),
    NoBackupYet,
    BackedUp(Date),
    BackupsOnThisDisk,
}

fn so_many(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

impl Finding {
    pub fn is_fault(&self) -> bool {
        !matches!(
            self,
            Self::NoBackupYet | Self::BackedUp(_) | Self::BackupsOnThisDisk
        )
    }

    /// What is so, and what to do about it.
    pub fn words(&self, zone: &Zone) -> String {
        let day = |date: &Date| date.strftime("%-d %B %Y");
        match self {
            Self::DamagedGames(count) => {
                format!(
                    "{} damaged, and set aside. Run “chancery verify --repair”.",
                    so_many(*count, "game is", "games are")
                )
            }
            Self::OverdueGames(count) => format!(
                "{} behind the clock. Chancery must be running, and able to read its mail and Discord if it has them.",
                so_many(*count, "game is", "games are")
            ),
            Self::MailUnread(since) => format!(
                "The mailbox has not been read since {}, and deadlines wait for it. Run “chancery mail check”.",
                zone.words(*since)
            ),
            Self::MailUnsent(count) => {
                format!(
                    "{} still waiting to go. “chancery mail outbox” says why.",
                    so_many(*count, "e-mail is", "e-mails are")
                )
            }
            Self::Discord(step) => format!("The Discord bot is not ready. {step}"),
            Self::BackupFailed(cause) => format!(
                "The last backup failed, and is tried again each hour. {}",
                sentence(cause)
            ),
            Self::BackupDamaged(date) => {
                format!(
                    "The backup of {} found damage. Earlier ones are kept. Run “chancery verify”.",
                    day(date)
                )
            }
            Self::BackupOld(date) => format!(
                "The last daily backup is from {}. They are made only while Chancery runs.",
                day(date)
            ),
            Self::NoBackupYet => {
                "There is no daily backup yet. One is made each day that Chancery runs.".to_owned()
            }
            Self::BackedUp(date) => format!("The last daily backup is from {}.", day(date)),
            Self::BackupsOnThisDisk => {
                "The backups are on the same disk as the games, and would be lost with it. \
                Copy the “backups” folder, in the data folder, to another machine now and then."
                    .to_owned()
            }
        }
    }
}

impl Office {
    /// The faults come first.
    pub fn health(&self, caller: &Caller, now: Timestamp) -> Done<Vec<Finding>> {
        caller.require_owner()?;
        let (store, lately) = (&self.store, now - PATIENCE);
        let any = |count: usize| (count > 0).then_some(count);
        let bot = self.discord_findings()?.and_then(|found| {
            Step::all(Some(&found))
                .into_iter()
                .find(|step| !step.is_done)
        });
        let last_backup = store.daily_backups().map(|backups| match backups.first() {
            None => Finding::NoBackupYet,
            Some(last) if last.is_damaged => Finding::BackupDamaged(last.date),
            Some(last) if last.date < day_of(now).saturating_sub(1.day()) => {
                Finding::BackupOld(last.date)
            }
            Some(last) => Finding::BackedUp(last.date),
        });
        let is_beside = last_backup
            .as_ref()
            .is_ok_and(|last| *last != Finding::NoBackupYet)
            && !store.has_backups_elsewhere();
        let mut findings = Vec::from_iter(
            [
                any(store.count_set_aside()?).map(Finding::DamagedGames),
                any(store.due_games(lately)?.len()).map(Finding::OverdueGames),
                self.heard_until()?
                    .filter(|&heard| heard < lately)
                    .map(Finding::MailUnread),
                any(store.count_delayed_mail(lately)?).map(Finding::MailUnsent),
                bot.map(|step| Finding::Discord(step.text)),
                store.text(Fact::BackupFailure)?.map(Finding::BackupFailed),
                Some(last_backup.unwrap_or_else(|cause| Finding::BackupFailed(cause.to_string()))),
                is_beside.then_some(Finding::BackupsOnThisDisk),
            ]
            .into_iter()
            .flatten(),
        );
        findings.dedup();
        Ok(findings)
    }

    /// Anybody may know this much.
    pub fn is_healthy(&self, now: Timestamp) -> Done<bool> {
        Ok(!self
            .health(&Caller::Operator, now)?
            .iter()
            .any(Finding::is_fault))
    }
}
