//! What the API answers with.

use std::collections::BTreeMap;

use chancery_game::{Setup, View};
use chancery_notation::Notation;
use chancery_office::{
    Bulletin, Complaint, GameContext, OrderKind, Overview, PressItem, Standing, Subject,
};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub struct Refusal {
    /// What was wrong, in a sentence.
    pub error: String,
    /// As it is now, if the request was refused because something had changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub newer: Option<String>,
    /// The same request has been carried out before.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub repeated: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Game {
    name: String,
    variant: String,
    /// The name of the rulebook.
    rules: String,
    /// `forming`, `playing` or `ended`.
    stage: &'static str,
    /// The phase that is open.
    phase: String,
    /// The phases that share its deadline.
    seasons: Vec<String>,
    /// It changes with each judging and each correction.
    revision: u32,
    /// How many reports have been published.
    reports: usize,
    #[schema(format = DateTime)]
    deadline: Option<String>,
    paused: bool,
    /// What it waits for, where that is more than its deadline.
    waiting: Option<String>,
    ending: Option<String>,
    powers: Vec<Power>,
    proposals: Vec<Proposal>,
    /// The waiting list, and the standbys that the caller may know of.
    applicants: Vec<String>,
    standbys: Vec<String>,
    /// The powers that `join` can give the caller at once.
    open_seats: Vec<String>,
    /// The link for new players, if the caller is in a game that has no gamesmaster and has room.
    #[serde(skip_serializing_if = "Option::is_none")]
    invitation: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Power {
    /// Such as `FRANCE`.
    power: String,
    name: String,
    /// Null if the caller may not know.
    player: Option<String>,
    /// `easy` or `strong`, if a computer plays it or minds it.
    #[schema(value_type = Option<String>)]
    computer: Option<chancery_office::Skill>,
    centers: usize,
    units: usize,
    /// `not_needed`, `missing`, `received`, `ready` or `disorder`; null if the caller may not know.
    #[schema(value_type = Option<String>)]
    orders: Option<chancery_office::Attendance>,
    /// The caller may order for it.
    yours: bool,
}

#[derive(Serialize, ToSchema)]
struct Proposal {
    number: u32,
    motion: String,
    /// Those that the caller may know of, by the name of the seat.
    votes: BTreeMap<String, bool>,
}

impl Game {
    pub fn of(at: &crate::game_visit::GameVisit) -> Self {
        let (overview, parts): (Overview, _) = (at.game.overview(), at.game.parts());
        let power = |standing: Standing| Power {
            yours: parts
                .iter()
                .any(|part| at.game.desk.power_name(part.power) == standing.name),
            power: standing.power,
            name: standing.name,
            player: standing.player,
            computer: standing.computer,
            centers: standing.centers,
            units: standing.units,
            orders: standing.orders,
        };
        let proposals = overview.proposals.into_iter().map(|proposal| Proposal {
            number: proposal.number,
            motion: proposal.motion,
            votes: proposal.votes.into_iter().collect(),
        });
        Self {
            name: overview.name,
            variant: overview.variant,
            rules: overview.rules,
            stage: overview.stage,
            phase: at.open_code(),
            seasons: overview.seasons,
            revision: overview.revision,
            reports: at.game.desk.reports().len(),
            deadline: overview.deadline.map(|time| time.to_string()),
            paused: overview.paused,
            invitation: at.invitation().ok().flatten().map(|share| share.link),
            waiting: overview.waiting,
            ending: overview.ending,
            powers: overview.powers.into_iter().map(power).collect(),
            proposals: proposals.collect(),
            applicants: overview.applicants,
            standbys: overview.standbys,
            open_seats: at
                .game
                .seats_for_caller()
                .into_iter()
                .map(|power| at.key(power))
                .collect(),
        }
    }
}

/// By power, and then by space, every order that might be legal. A waive is under `WAIVE`.
#[derive(Serialize, ToSchema)]
pub struct LegalOrders {
    phase: String,
    orders: BTreeMap<String, BTreeMap<String, Vec<String>>>,
}

impl LegalOrders {
    pub fn of(notation: &Notation, view: View, only: Option<chancery_game::judge::Power>) -> Self {
        let (variant, mut orders) = (view.variant(), BTreeMap::new());
        for power in variant
            .board()
            .powers()
            .filter(|&it| only.is_none_or(|only| only == it))
        {
            let mut own = BTreeMap::new();
            for choice in notation.choices(view, power) {
                let verb = choice
                    .label
                    .split(' ')
                    .next()
                    .unwrap_or_default()
                    .to_uppercase();
                let listed = choice.orders().into_iter().map(str::to_owned).collect();
                own.insert(choice.space.clone().unwrap_or(verb), listed);
            }
            orders.extend((!own.is_empty()).then(|| (variant.power_names(power).key.clone(), own)));
        }
        let phase = variant.calendar().code(view.phase());
        Self { phase, orders }
    }
}

/// One judged phase.
#[derive(Serialize, ToSchema)]
pub struct Season {
    phase: String,
    results: Vec<Outcome>,
    /// The position that it led to.
    position: Setup,
}

#[derive(Serialize, ToSchema)]
struct Outcome {
    power: String,
    order: String,
    succeeded: bool,
    result: String,
    /// The reasons, a sentence or two each.
    why: Vec<String>,
}

impl Season {
    pub fn of(notation: &Notation, view: View) -> Self {
        let variant = view.variant();
        let results = notation.results(view).into_iter().map(|verdict| {
            let subject = verdict.verdict.order.command.subject().into_iter();
            let why = subject.flat_map(|space| notation.explain(view, Some(space)));
            Outcome {
                power: variant.power_names(verdict.verdict.order.power).key.clone(),
                succeeded: verdict.verdict.outcome.succeeded(),
                order: verdict.order,
                result: verdict.result,
                why: why.flat_map(|explanation| explanation.points).collect(),
            }
        });
        let phase = view.last_turn().map_or(view.phase(), |turn| turn.phase());
        Self {
            phase: variant.calendar().code(phase),
            results: results.collect(),
            position: Setup::of(view),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Report {
    number: usize,
    title: String,
    /// A correction has taken its place.
    corrected: bool,
    errata: Vec<String>,
    seasons: Vec<Season>,
    notes: Vec<String>,
    press: Vec<Press>,
    ending: Option<String>,
    /// All of it, ready to post, in as many messages as it takes.
    messages: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Press {
    /// For the gamesmaster, who can cut or withdraw it by this.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    dateline: Option<String>,
    signature: Option<String>,
    text: String,
}

impl From<PressItem> for Press {
    fn from(
        PressItem {
            number,
            dateline,
            signature,
            text,
        }: PressItem,
    ) -> Self {
        Self {
            number,
            dateline,
            signature,
            text,
        }
    }
}

impl Report {
    pub fn of(
        notation: &Notation,
        number: usize,
        bulletin: Bulletin,
        messages: Vec<String>,
    ) -> Self {
        let seasons = bulletin
            .views()
            .map(|view| Season::of(notation, view))
            .collect();
        let press = bulletin.press.into_iter().map(Press::from);
        Self {
            number,
            title: bulletin.title,
            corrected: bulletin.struck,
            errata: bulletin.errata,
            seasons,
            notes: bulletin.notes,
            press: press.collect(),
            ending: bulletin.ending,
            messages,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Problem {
    /// The text was not understood, and does not count. Otherwise this is a warning.
    error: bool,
    line: Option<usize>,
    message: String,
    help: Option<String>,
}

impl From<Complaint> for Problem {
    fn from(it: Complaint) -> Self {
        Self {
            error: it.error,
            line: it.line,
            message: it.message,
            help: it.help,
        }
    }
}

/// How a message was read, and all that is now on file for one power.
#[derive(Serialize, ToSchema)]
pub struct Receipt {
    power: String,
    /// Stands for its ordinary orders for the open deadline, as they are on file.
    orders_revision: Option<String>,
    problems: Vec<Problem>,
    parts: Vec<ReceiptPart>,
    /// The builds or removals that follow the open retreats, and are still to order.
    owed: Option<String>,
    /// All of it as plain text.
    text: String,
}

#[derive(Serialize, ToSchema)]
struct ReceiptPart {
    /// The season, or the kind of standing orders.
    title: String,
    lines: Vec<ReceiptLine>,
    /// What is still to be ordered.
    missing: Vec<String>,
    /// What the orders would cost, in a variant with money.
    outlook: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct ReceiptLine {
    text: String,
    /// What is wrong with it.
    remark: Option<String>,
}

impl Receipt {
    pub fn all(game: &GameContext, receipts: Vec<chancery_office::Receipt>) -> Vec<Self> {
        receipts
            .into_iter()
            .map(|receipt| Self::of(game, receipt))
            .collect()
    }

    fn of(game: &GameContext, receipt: chancery_office::Receipt) -> Self {
        let desk = &game.desk;
        let text = receipt.doc(desk.name()).plain();
        let parts = receipt.parts.into_iter().map(|part| {
            let lines = part.review.lines.into_iter().map(|line| ReceiptLine {
                text: line.text,
                remark: line.remark,
            });
            ReceiptPart {
                title: part.title,
                lines: lines.collect(),
                missing: part.review.missing,
                outlook: part
                    .review
                    .outlook
                    .into_iter()
                    .map(|forecast| forecast.text)
                    .collect(),
            }
        });
        let on_file = receipt.owner.map(|power| Subject::Orders {
            power,
            order_kind: OrderKind::Orders,
            phase: desk.phase(),
        });
        Self {
            power: receipt.owner.map_or(receipt.power, |power| {
                desk.variant().power_names(power).key.clone()
            }),
            orders_revision: on_file
                .and_then(|orders| game.revision_of(orders).ok())
                .map(|revision| revision.to_string()),
            problems: receipt.problems.into_iter().map(Problem::from).collect(),
            parts: parts.collect(),
            owed: receipt.owed,
            text,
        }
    }
}
