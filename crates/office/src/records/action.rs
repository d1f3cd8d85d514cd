//! Whatever a person can do to the records, and who may.

use chancery_desk::Settings;
use chancery_records::{Block, Number, Poll, Record, Tournament};
use chancery_store::Rank;
use jiff::Timestamp;

use super::ImportedResults;
use super::actions::{games, lists, numbers, polls, results, tournaments};
use crate::{AccessError, Caller, Done, Edit, Office, require};

#[derive(Debug)]
pub enum RecordsAction {
    /// Enters a game that is played elsewhere.
    AddGame {
        name: String,
        fields: Vec<(String, String)>,
    },
    EditGame {
        name: String,
        edits: Vec<Edit>,
    },
    /// Its number is never issued again.
    RemoveGame(String),
    /// Gives a game a number from this registry's blocks. A variant needs its `code`.
    IssueNumber {
        game: String,
        code: Option<String>,
    },
    /// Enters the number that a custodian has given the game.
    AcceptNumber {
        game: String,
        number: Number,
    },
    /// Adds each that is new. One that differs from its record is changed only if it `may_change`.
    ImportResults {
        records: Vec<Record>,
        may_change: bool,
    },
    /// Takes `block` as this registry's, or gives it back.
    HoldBlock {
        block: Block,
        is_held: bool,
    },
    AddAliases {
        name: String,
        aliases: Vec<String>,
    },
    RemoveAlias(String),
    ListZine {
        title: String,
        edits: Vec<Edit>,
    },
    UnlistZine(String),
    StartTournament(Tournament),
    EnterPlayers {
        tournament: String,
        players: Vec<String>,
    },
    WithdrawPlayers {
        tournament: String,
        players: Vec<String>,
    },
    /// With `settings`, each board is also opened as a game here. `rounds` is how many its sender saw.
    SeedRound {
        tournament: String,
        settings: Option<Box<Settings>>,
        rounds: Option<usize>,
    },
    /// Takes back the last round, with any games that were opened for it, if nobody has begun to play.
    UnseedRound {
        tournament: String,
        rounds: Option<usize>,
    },
    /// For a board that was played elsewhere.
    EnterResult {
        tournament: String,
        round: usize,
        board: usize,
        text: String,
        may_change: bool,
    },
    OpenPoll(Poll),
    /// The organiser names the `voter` of a ballot that came by post.
    Vote {
        poll: String,
        voter: Option<String>,
        ballot: String,
    },
    ClosePoll(String),
    DeletePoll(String),
}

/// What came of an action.
#[derive(Debug, Default)]
pub struct RecordsOutcome {
    /// The game that was entered or changed.
    pub record: Option<Record>,
    pub imported: ImportedResults,
    /// A ballot, as it was read.
    pub ballot: Vec<String>,
}

impl Office {
    /// Carries out an action in one transaction.
    pub fn execute_on_records(
        &self,
        caller: &Caller,
        action: RecordsAction,
        now: Timestamp,
    ) -> Done<RecordsOutcome> {
        use RecordsAction::*;
        self.check_records_right(caller, &action)?;
        // A seating takes long to find, and so takes the lock only for its last step.
        if let SeedRound {
            tournament,
            settings,
            rounds,
        } = action
        {
            return tournaments::seed(self, caller, &tournament, settings.as_deref(), rounds, now)
                .map(|()| RecordsOutcome::default());
        }
        self.writing(|| {
            let mut outcome = RecordsOutcome::default();
            match action {
                AddGame { name, fields } => {
                    outcome.record = Some(games::add(self, &name, &fields)?);
                }
                EditGame { name, edits } => outcome.record = Some(games::edit(self, &name, edits)?),
                RemoveGame(name) => games::remove(self, &name)?,
                IssueNumber { game, code } => {
                    outcome.record = Some(numbers::issue(self, &game, code.as_deref(), now)?);
                }
                AcceptNumber { game, number } => {
                    outcome.record = Some(numbers::accept(self, &game, number)?);
                }
                ImportResults {
                    records,
                    may_change,
                } => outcome.imported = results::import(self, records, may_change)?,
                HoldBlock { block, is_held } => lists::hold_block(self, block, is_held)?,
                AddAliases { name, aliases } => lists::add_aliases(self, &name, &aliases)?,
                RemoveAlias(alias) => lists::remove_alias(self, &alias)?,
                ListZine { title, edits } => lists::list_zine(self, &title, edits)?,
                UnlistZine(title) => lists::unlist_zine(self, &title)?,
                StartTournament(tournament) => self.add_contest(caller, &tournament)?,
                EnterPlayers {
                    tournament,
                    players,
                } => tournaments::change_field(self, &tournament, &players, Tournament::enter)?,
                WithdrawPlayers {
                    tournament,
                    players,
                } => tournaments::change_field(self, &tournament, &players, Tournament::withdraw)?,
                SeedRound { .. } => {}
                UnseedRound { tournament, rounds } => {
                    tournaments::unseed(self, &tournament, rounds)?;
                }
                EnterResult {
                    tournament,
                    round,
                    board,
                    text,
                    may_change,
                } => {
                    let board = self
                        .contest::<Tournament>(&tournament)?
                        .board(round, board)?;
                    results::enter(self, &board, &text, may_change, now)?;
                }
                OpenPoll(poll) => self.add_contest(caller, &poll)?,
                Vote {
                    poll,
                    voter,
                    ballot,
                } => {
                    outcome.ballot =
                        polls::vote(self, caller, &poll, voter.as_deref(), &ballot, now)?;
                }
                ClosePoll(name) => polls::close(self, self.contest(&name)?, now)?,
                DeletePoll(name) => self.store.delete_contest(&self.contest::<Poll>(&name)?)?,
            }
            Ok(outcome)
        })
    }

    fn check_records_right(&self, caller: &Caller, action: &RecordsAction) -> Done {
        use RecordsAction::*;
        match action {
            AddGame { .. }
            | EditGame { .. }
            | RemoveGame(_)
            | IssueNumber { .. }
            | AcceptNumber { .. }
            | ImportResults { .. }
            | HoldBlock { .. }
            | AddAliases { .. }
            | RemoveAlias(_)
            | ListZine { .. }
            | UnlistZine(_) => caller.require_owner(),
            StartTournament(_) | OpenPoll(_) => caller.require_host(),
            EnterPlayers { tournament, .. }
            | WithdrawPlayers { tournament, .. }
            | SeedRound { tournament, .. }
            | UnseedRound { tournament, .. }
            | EnterResult { tournament, .. } => caller.require(
                self.organizes::<Tournament>(caller, tournament)?,
                "this tournament's organiser",
            ),
            Vote {
                poll,
                voter: Some(_),
                ..
            }
            | ClosePoll(poll)
            | DeletePoll(poll) => caller.require(
                self.organizes::<Poll>(caller, poll)?,
                "this poll's organiser",
            ),
            Vote { .. } => {
                require(caller.account().is_some(), AccessError::NotSignedIn)?;
                caller.require(
                    caller.has_rank(Rank::Player),
                    "those with a name on this site",
                )
            }
        }
    }

    fn add_contest<T: chancery_store::Contest>(&self, caller: &Caller, contest: &T) -> Done {
        let taken = chancery_records::RecordsError::Taken(T::KIND, contest.title().to_owned());
        require(self.store.insert_contest(contest, caller.account())?, taken)
    }
}
