//! The one door for a zine.

use chancery_zine::{Books, Settings, Zine};
use jiff::Timestamp;
use jiff::civil::Date;

use super::actions::{articles, books, mailing, publish, setup};
use super::{ZineAction, ZineContext, ZineOutcome, ZineRequest, ZineSubject};
use crate::stale::check_seen;
use crate::{Caller, Done, Office, OfficeError, new_seed};

impl Office {
    /// An account that starts a zine is its editor.
    pub fn create_zine(&self, caller: &Caller, name: &str, settings: Settings) -> Done<Zine> {
        caller.require_host()?;
        let zine = Zine::new(name, settings, new_seed()?)?;
        self.writing(|| {
            if !self.store.insert_zine(&zine)? {
                return Err(self.zine_taken(name));
            }
            Ok(caller
                .account()
                .map_or(Ok(()), |account| self.store.set_editor(name, account, true))?)
        })?;
        Ok(zine)
    }

    fn zine_taken(&self, name: &str) -> OfficeError {
        self.store.zine(name).map_or_else(Into::into, |taken| {
            OfficeError::ZineTaken(taken.name().to_owned())
        })
    }

    /// Carries out an action in one transaction.
    pub fn execute_on_zine(
        &self,
        caller: &Caller,
        name: &str,
        request: impl Into<ZineRequest>,
        now: Timestamp,
    ) -> Done<ZineOutcome> {
        let request = request.into();
        // Typesetting takes seconds, so publishing takes the lock only for its last step.
        let takes_lock = !matches!(request.action, ZineAction::Publish { .. });
        let work = || self.zine(caller, name, now)?.perform(request);
        if takes_lock {
            self.writing(work)
        } else {
            work()
        }
    }

    /// Keeps what `change` does, and tells the zine's games of any new deadline.
    pub(crate) fn edit_zine(
        &self,
        name: &str,
        now: Timestamp,
        change: impl FnOnce(&mut Zine) -> Done,
    ) -> Done<Zine> {
        let before = self.store.zine(name)?;
        let mut zine = before.clone();
        change(&mut zine)?;
        if !self.store.save_zine(before.name(), &zine)? {
            return Err(self.zine_taken(zine.name()));
        }
        self.tell_games(&before, &zine, now).map(|()| zine)
    }
}

impl ZineAction {
    fn subject(&self, zine: &Zine) -> Option<(&'static str, ZineSubject<'_>)> {
        Some(match self {
            Self::ListStandbys(_) => ("the pool of standbys", ZineSubject::Standbys),
            Self::Remark { game, .. } => {
                ("the headline or the commentary", ZineSubject::Remarks(game))
            }
            Self::Carry { game, .. } if zine.listed(game).is_ok() => {
                ("the fee or the deposit", ZineSubject::Charges(game))
            }
            Self::WriteArticle { article, .. } if article.number > 0 => {
                ("this article", ZineSubject::Article(article.number))
            }
            Self::Exclude(_) => ("the list of what is included", ZineSubject::Extras),
            Self::Enter { name, .. } => ("this account", ZineSubject::Account(name)),
            _ => return None,
        })
    }
}

impl ZineContext<'_> {
    /// [`Office::execute_on_zine`], for this caller and this zine.
    pub fn execute(&self, request: impl Into<ZineRequest>) -> Done<ZineOutcome> {
        self.office
            .execute_on_zine(&self.caller, self.name(), request, self.now)
    }

    fn perform(
        mut self,
        ZineRequest {
            action,
            draft,
            seen,
        }: ZineRequest,
    ) -> Done<ZineOutcome> {
        self.require_editor()?;
        if let Some(old) = draft.filter(|&draft| draft != self.zine.number()) {
            return Err(OfficeError::OldDraft(old));
        }
        if let Some((what, subject)) = action.subject(&self.zine) {
            check_seen(seen.as_ref(), what, || self.text_of(subject))?;
        }
        let (mut article, mut count, mut imported, mut publishing) = (0, 0, None, None);
        let zine = &mut self;
        match action {
            ZineAction::Configure { edits, name } => setup::configure(zine, edits, name)?,
            ZineAction::SetEditor { name, edits } => setup::set_editor(zine, &name, edits)?,
            ZineAction::Carry { game, fee, deposit } => setup::carry(zine, &game, fee, deposit)?,
            ZineAction::DropGame(game) => zine.edit(|zine| Ok(zine.drop_game(&game)?))?,
            ZineAction::ListStandbys(names) => zine.edit(|zine| Ok(zine.list_standbys(names)?))?,
            ZineAction::Remark {
                game,
                headline,
                commentary,
            } => articles::remark(zine, &game, headline, commentary)?,
            ZineAction::WriteArticle {
                article: written,
                pictures,
                uploads,
            } => article = articles::write(zine, written, pictures, uploads)?,
            ZineAction::MoveArticle { number, place } => {
                zine.edit(|zine| Ok(zine.move_article(number, place)?))?;
            }
            ZineAction::RemoveArticle(number) => {
                zine.edit(|zine| Ok(zine.remove_article(number)?))?;
            }
            ZineAction::WithdrawArticle { issue, place } => articles::withdraw(zine, issue, place)?,
            ZineAction::Include(extra) => articles::include(zine, extra)?,
            ZineAction::Exclude(number) => zine.edit(|zine| Ok(zine.exclude(number)?))?,
            ZineAction::Publish { number, printer } => {
                publishing = Some(publish::publish(zine, number, printer)?);
            }
            ZineAction::AddSubscriber { name, edits } => books::add(zine, &name, edits)?,
            ZineAction::EditSubscriber {
                name,
                new_name,
                edits,
            } => books::edit(zine, &name, new_name, edits)?,
            ZineAction::RemoveSubscriber(name) => {
                zine.edit_books(|books, _| Ok(books.remove(&name)?))?;
            }
            ZineAction::WithdrawAddress(name) => count = books::withdraw_address(zine, &name)?,
            ZineAction::ImportSubscribers { file, may_change } => {
                imported = Some(
                    zine.edit_books(|books, today| Ok(books.import(&file, may_change, today)?))?,
                );
            }
            ZineAction::Enter { name, posting } => {
                zine.edit_books(
                    |books, today| Ok(books.post(&name, &posting, &zine.zine, today)?),
                )?;
            }
            ZineAction::Reverse { name, entry } => {
                zine.edit_books(|books, today| Ok(books.reverse(&name, entry, today)?))?;
            }
            ZineAction::RetryMail => count = mailing::retry(zine)?,
            ZineAction::MarkPassedOn(newest) => mailing::mark_passed_on(zine, newest)?,
        }
        Ok(ZineOutcome {
            zine: self.zine,
            article,
            count,
            imported,
            publishing,
        })
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Zine) -> Done) -> Done {
        self.zine = self.office.edit_zine(self.name(), self.now, change)?;
        Ok(())
    }

    /// `change` is also given today's date where the zine is edited.
    pub(super) fn edit_books<T>(
        &self,
        change: impl FnOnce(&mut Books, Date) -> Done<T>,
    ) -> Done<T> {
        let mut books = self.books()?;
        let result = change(
            &mut books,
            self.zine.settings().time_zone.wall(self.now).date(),
        )?;
        self.office.store.save_books(self.name(), &books)?;
        Ok(result)
    }
}
