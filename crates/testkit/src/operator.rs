//! Short ways to set up an office, as whoever holds its database.

use std::sync::Arc;

use chancery_game::Variant;
use chancery_office::*;
use jiff::Timestamp;

type Done<T = ()> = Result<T, OfficeError>;

/// The time of whatever does not depend on the time.
const ANY_TIME: Timestamp = Timestamp::UNIX_EPOCH;

/// Each of these goes through the same doors as a front.
pub trait Operator {
    /// The office itself.
    fn office(&self) -> &Office;

    /// A game, with all its secrets.
    fn operated(&self, game: &str) -> GameContext<'_> {
        self.office()
            .game(&Caller::Operator, game, ANY_TIME)
            .expect("the game opens")
    }

    /// A zine, as its editor sees it.
    fn edited(&self, zine: &str, now: Timestamp) -> ZineContext<'_> {
        self.office()
            .zine(&Caller::Operator, zine, now)
            .expect("the zine opens")
    }

    /// Carries out a gamesmaster's action.
    fn act(&self, game: &str, action: impl Into<Action>, now: Timestamp) -> Done<Outcome> {
        self.office()
            .execute(&Caller::Operator, game, action.into(), now)
    }

    /// Carries out an action of the registry's keeper.
    fn keep(&self, action: RecordsAction, now: Timestamp) -> Done<RecordsOutcome> {
        self.office()
            .execute_on_records(&Caller::Operator, action, now)
    }

    /// Opens a game that nobody runs on the site.
    fn create(
        &self,
        name: &str,
        variant: &Arc<Variant>,
        founding: Founding,
        now: Timestamp,
    ) -> Done<Desk> {
        let game = NewGame::new(
            name,
            variant,
            founding.rulebook.clone(),
            Settings::default(),
        )?;
        self.office()
            .create_game(&Caller::Operator, NewGame { founding, ..game }, now)
    }

    /// Somebody whom the game knows by `name`.
    fn player(&self, game: &str, name: &str) -> Recipient {
        let name = name.parse().expect("it is a name");
        Recipient::Player(
            self.operated(game)
                .desk
                .roster()
                .named(&name)
                .expect("the game knows them"),
        )
    }

    /// The account of that name, which is made if need be.
    fn account(&self, name: &str, now: Timestamp) -> Account {
        let known = self
            .office()
            .account_named(&name.parse().expect("it is a name"));
        let sign_up = |_| {
            self.office()
                .sign_up(
                    Entrant {
                        name,
                        ..Entrant::default()
                    },
                    now,
                )
                .map(|admission| admission.account)
        };
        known.or_else(sign_up).expect("the name is free")
    }

    /// Has `account` follow `link`.
    fn follow(&self, link: &Secret, account: &Account, now: Timestamp) -> Done<Account> {
        let entrant = Entrant {
            account: Some(account),
            ..Entrant::default()
        };
        Ok(self.office().enter(link.reveal(), entrant, now)?.account)
    }

    /// Puts `account` in a post.
    fn appoint(&self, game: &str, account: &Account, post: Post, now: Timestamp) -> Done {
        let link = self
            .act(game, Action::MakeLink(Link::Post(post)), now)?
            .link;
        self.follow(&link.expect("it was asked for"), account, now)
            .map(drop)
    }

    /// With no `name`, it is the gamesmaster's address.
    fn invite_by_mail(
        &self,
        game: &str,
        name: Option<&str>,
        address: &str,
        now: Timestamp,
    ) -> Done {
        let name = name.map(str::parse).transpose()?;
        self.act(
            game,
            Action::InviteByMail {
                name,
                address: address.parse()?,
            },
            now,
        )
        .map(drop)
    }

    /// Takes in a copy of `game`, by way of its export.
    fn copy(&self, game: &str, name: &str, now: Timestamp) -> Done<Desk> {
        self.office().import_game(
            &Caller::Operator,
            self.operated(game).export()?,
            Some(name),
            now,
        )
    }
}

impl Operator for Office {
    fn office(&self) -> &Office {
        self
    }
}
