//! What follows the results in a game with levels or money: the overview, hyperspace, the accounts.

use chancery_document::{Block, Document, Table};
use chancery_game::View;
use chancery_game::mechanics::{Drifter, Entry, Item, Lot, PieceKind};
use chancery_judge::Power;

use crate::Notation;
use crate::write::{Report, count};

fn telling(title: &str, sentences: Vec<String>) -> Option<Document> {
    let blocks = Vec::from_iter(sentences.into_iter().map(Block::text));
    (!blocks.is_empty()).then(|| Document {
        title: title.to_owned(),
        blocks,
    })
}

/// The first cell of each row is words, and the rest are figures.
fn figures(title: String, head: Vec<String>, rows: Vec<Vec<String>>) -> Option<Document> {
    Some(Document {
        title,
        blocks: vec![Block::Table(Table::of_text(head, 1, rows))],
    })
}

pub(crate) fn blocks(annex: Document) -> impl Iterator<Item = Block> {
    [Block::rubric(annex.title)].into_iter().chain(annex.blocks)
}

impl Notation {
    fn overview(&self, view: View) -> Option<Document> {
        let (variant, position) = (&self.variant, view.position());
        (variant.has_levels() || variant.has_purse()).then_some(())?;
        let adjusts = view
            .chart()
            .is_some_and(|chart| chart.adjusts && !chart.provisional);
        let row = |power: Power| {
            let centers = || position.centers_of(power);
            let on = |level| {
                centers()
                    .filter(|&it| variant.level_of(it) == Some(level))
                    .count()
            };
            let counts = variant
                .levels()
                .map(on)
                .chain([centers().count(), position.forces_of(power).count()]);
            let mut row = vec![variant.power_names(power).name.clone()];
            row.extend(counts.map(|count| count.to_string()));
            row.extend(view.credits(power).map(|credit| credit.to_string()));
            row.extend(adjusts.then(|| format!("{:+}", position.surplus(power))));
            row
        };
        let mut head = vec!["Player".to_owned()];
        head.extend(variant.levels().map(|level| level.to_string()));
        let totals = ["Centres", "Units"]
            .into_iter()
            .chain(variant.has_purse().then_some("Credits"));
        head.extend(totals.chain(adjusts.then_some("Builds")).map(str::to_owned));
        let is_seen = |&it: &Power| !view.is_fogged() || position.centers_of(it).next().is_some();
        figures(
            "The standings".to_owned(),
            head,
            variant
                .board()
                .played_powers()
                .filter(is_seen)
                .map(row)
                .collect(),
        )
    }

    fn devices(&self, view: View) -> Vec<String> {
        let sentence = |power, kind, noun| {
            let devices = view.assets().devices.iter();
            let own = devices.filter(|device| device.power == power && device.piece.kind == kind);
            let places: Vec<_> = own
                .map(|device| self.place(device.piece.space.into()))
                .collect();
            let (name, number) = (
                &self.variant.power_names(power).name,
                count(places.len(), noun),
            );
            (!places.is_empty()).then(|| {
                format!(
                    "{name} has {number}, in {}.",
                    crate::write::list(places, "and")
                )
            })
        };
        let line = |power| {
            let kinds = [
                (PieceKind::Transmitter, "transmitter"),
                (PieceKind::Receiver, "receiver"),
            ];
            let sentences = kinds
                .into_iter()
                .filter_map(|kind| sentence(power, kind.0, kind.1));
            Some(Vec::from_iter(sentences).join(" ")).filter(|text| !text.is_empty())
        };
        self.variant.board().powers().filter_map(line).collect()
    }

    fn drifter(&self, &Drifter { unit, seasons }: &Drifter) -> String {
        let rules = self.variant.economy().paratime.as_ref();
        let left = rules.map_or(0, |rules| {
            rules.escapes.len().saturating_sub(seasons.into())
        });
        format!(
            "{} has {} to get out.",
            self.wanderer(unit),
            count(left, "more season")
        )
    }

    fn lot(&self, lot: &Lot) -> String {
        let reserve = (lot.reserve > 0).then(|| format!(" of at least {}", lot.reserve));
        let (seller, piece) = (
            &self.variant.power_names(lot.seller).name,
            self.piece(lot.piece),
        );
        format!(
            "{seller} will take bids{} for {piece}.",
            reserve.unwrap_or_default()
        )
    }

    /// `Upkeep of 22 units at 9`.
    pub(crate) fn entry(&self, entry: &Entry) -> String {
        let (number, is_cost) = (entry.count as usize, entry.credits < 0);
        let each = entry.credits.unsigned_abs() / u64::from(entry.count.max(1));
        let priced = |noun| format!("{} at {each}", count(number, noun));
        let name = |power| &self.variant.power_names(power).name;
        let way = if is_cost { "to" } else { "from" };
        match entry.item {
            Item::Builds => format!("Raising {}", priced("unit")),
            Item::Upkeep => format!("Upkeep of {}", priced("unit")),
            Item::DeviceUpkeep => format!("Upkeep of {}", priced("device")),
            Item::Battles => format!("Battles of {}", priced("unit")),
            Item::Income => format!("Income of {}", priced("centre")),
            Item::DevicesWorked => format!("Operating {}", priced("device")),
            Item::DevicesMoved => format!("Hauling {}", priced("device")),
            Item::DeviceBuilt(it) => format!("Cost of {}", self.piece(it)),
            Item::Demobilized(it) => format!("Refund for {}", self.piece(it)),
            Item::Salvaged(it) => format!("Scrap value of {}", self.piece(it)),
            Item::Payment(other) => format!("Payment {way} {}", name(other)),
            Item::Trade(other) => format!("Trade {way} {}", name(other)),
            Item::TradeBonus(other) => format!("Bonus on trade from {}", name(other)),
            Item::Sale(it, other) => format!("Price of {}, {way} {}", self.piece(it), name(other)),
            Item::Rent(it, other) => format!("Rent of {}, {way} {}", self.piece(it), name(other)),
        }
    }
}

impl Report<'_> {
    fn account(self, power: Power) -> Option<Document> {
        let entries = || {
            self.turn
                .side_effects()
                .entries
                .iter()
                .filter(|entry| entry.power == power)
        };
        let closing = self
            .view
            .credits(power)
            .filter(|_| entries().next().is_some())?;
        let opening = closing - entries().map(|entry| entry.credits).sum::<i64>();
        let lines =
            entries().map(|entry| vec![self.notation.entry(entry), format!("{:+}", entry.credits)]);
        let last = if closing < 0 { "In debt" } else { "Balance" };
        let mut rows = vec![vec!["Brought forward".to_owned(), opening.to_string()]];
        rows.extend(lines.chain([vec![last.to_owned(), closing.to_string()]]));
        figures(
            format!("The account of {}", self.power_name(power)),
            Vec::new(),
            rows,
        )
    }
}

// `chancery-document` is not offered.
#[doc(hidden)]
impl Notation {
    /// Where the game stands, beyond its units and centres.
    pub fn holdings(&self, view: View) -> Vec<Document> {
        let assets = view.assets();
        let hyperspace = assets
            .hyperspace
            .iter()
            .map(|drifter| self.drifter(drifter));
        let lots = assets.lots.iter().map(|lot| self.lot(lot));
        let annexes = [
            self.overview(view),
            telling("Transmitters and receivers", self.devices(view)),
            telling("In hyperspace", hyperspace.collect()),
            telling("Up for auction", lots.collect()),
        ];
        annexes.into_iter().flatten().collect()
    }

    /// What the last turn's report ends with. The report of one level has none.
    pub fn annexes(&self, view: View) -> Vec<Document> {
        let Some(report) = Report::new(self, view).filter(|_| view.level().is_none()) else {
            return Vec::new();
        };
        let mut annexes = Vec::new();
        if self.variant.has_levels() {
            let general = report.special_lines(|special| special.space().is_none());
            annexes.extend(telling("Other orders", general));
            annexes.extend(telling("Also to be noted", report.happenings()));
        }
        annexes.extend(self.holdings(view));
        annexes.extend(
            self.variant
                .board()
                .powers()
                .filter_map(|power| report.account(power)),
        );
        annexes
    }

    /// [`Notation::annexes`] as one block, under `title`.
    pub fn annexes_block(&self, view: View, title: String) -> Block {
        let annexes = self.annexes(view);
        Block::Results {
            text: Vec::from_iter(annexes.iter().map(Document::indented)).join("\n\n"),
            blocks: [Block::heading(title)]
                .into_iter()
                .chain(annexes.into_iter().flat_map(blocks))
                .collect(),
        }
    }
}
