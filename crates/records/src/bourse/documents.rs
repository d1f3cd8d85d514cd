//! The Bourse's report, and a trader's receipt.

use chancery_desk::{Desk, Name, Reader};
use chancery_document::{Cell, Curve, Document, Plot, Table, list};

use super::{BLOCK, Bourse, Trader};
use crate::subject::places;

fn dollars(cents: i64) -> Cell {
    Cell::Number(cents as f64 / 100.0, 2)
}

impl Bourse {
    /// `sells 500 Marks, and buys 475 Lira`.
    fn deal_words(&self, changes: &[i64]) -> String {
        let side = |(verb, sign): (&str, i64)| {
            let own = changes
                .iter()
                .zip(&self.currencies)
                .filter(|it| it.0.signum() == sign);
            let own: Vec<_> = own
                .map(|it| format!("{} {}", it.0.abs(), it.1.name))
                .collect();
            (!own.is_empty()).then(|| format!("{verb} {}", list(own, "and")))
        };
        let sides: Vec<_> = [("sells", -1), ("buys", 1)]
            .into_iter()
            .filter_map(side)
            .collect();
        if sides.is_empty() {
            "holds".to_owned()
        } else {
            sides.join(", and ")
        }
    }

    /// What the order on file will do. It is for that trader alone.
    pub fn receipt(&self, name: &Name) -> Option<String> {
        let trader = self.traders.iter().find(|trader| trader.name == *name)?;
        let (changes, left) =
            trader
                .order
                .as_ref()?
                .carry_out(&self.prices(), &trader.holdings, trader.cash);
        let fate = if self.keeps_cash {
            "kept as cash"
        } else {
            "left over, and lost"
        };
        let left = (left > 0).then(|| format!(" ${} is {fate}.", dollars(left)));
        Some(format!(
            "With the next moves, {name} {}.{}",
            self.deal_words(&changes),
            left.unwrap_or_default()
        ))
    }

    fn score(&self, desk: &Desk, trader: &Trader) -> i64 {
        let position = desk.view(&Reader::Spectator).position();
        let centers = self
            .currencies
            .iter()
            .map(|currency| position.centers_of(currency.power).count() as i64);
        trader
            .holdings
            .iter()
            .zip(centers)
            .map(|(held, centers)| held / BLOCK * centers)
            .sum()
    }

    fn holdings(&self, desk: &Desk) -> Table {
        let mut traders: Vec<_> = self
            .traders
            .iter()
            .filter(|trader| trader.has_traded)
            .map(|trader| (trader, self.score(desk, trader)))
            .collect();
        traders.sort_by_key(|trader| (-trader.1, trader.0.name.key()));
        let names = self
            .currencies
            .iter()
            .map(|currency| currency.name.as_str());
        let head = ["Place", "Trader"]
            .into_iter()
            .chain(names)
            .chain(["Cash", "Score"]);
        let rows = places(traders.iter().map(|trader| trader.1 as f64))
            .zip(&traders)
            .map(|(place, (trader, score))| {
                let mut row = vec![place, Cell::text(&trader.name)];
                row.extend(trader.holdings.iter().map(|&it| Cell::whole(it)));
                row.extend([
                    if self.keeps_cash {
                        dollars(trader.cash)
                    } else {
                        Cell::Blank
                    },
                    Cell::whole(*score),
                ]);
                row
            });
        let caption = if desk.is_over() {
            "Final scores"
        } else {
            "Holdings, scored as if the game ended now"
        };
        Table::new(&Vec::from_iter(head), rows).under(caption)
    }

    fn plot(&self, desk: &Desk) -> Plot {
        let history = self
            .sessions
            .iter()
            .map(|session| session.prices.clone())
            .chain([self.prices()]);
        let curve = |(index, currency): (usize, &super::Currency)| Curve {
            name: currency.name.clone(),
            power: Some(currency.power.index()),
            points: (0..)
                .zip(history.clone())
                // A fall to nothing would flatten all the other lines.
                .filter(|it| it.1[index] > 0)
                .map(|it| (f64::from(it.0), it.1[index] as f64 / 100.0))
                .collect(),
        };
        let mark = |(index, session): (u32, &super::Session)| {
            let code = desk.variant().calendar().code(session.phase);
            (f64::from(index), code.trim_end_matches('M').to_owned())
        };
        Plot {
            title: "Prices in dollars, after each season".to_owned(),
            marks: (1..)
                .zip(&self.sessions)
                .step_by(self.sessions.len().div_ceil(7))
                .map(mark)
                .collect(),
            curves: self
                .currencies
                .iter()
                .enumerate()
                .map(curve)
                .filter(|curve| !curve.points.is_empty())
                .collect(),
        }
    }

    /// With the trades of its last `seasons`, the latest first.
    pub fn document(&self, desk: &Desk, seasons: usize) -> Document {
        let mut document = Document::new(format!("The Bourse of {}", desk.name()));
        document.note(match desk.is_over() {
            true => "The game is over, and the market is closed.",
            false => "Orders are due with the game's next moves. Any spectator may join.",
        });
        let last = self.sessions.last();
        let rows = self.currencies.iter().enumerate().map(|(index, currency)| {
            vec![
                Cell::text(&currency.name),
                Cell::text(desk.power_name(currency.power)),
                last.map_or(Cell::Blank, |session| dollars(session.prices[index])),
                last.map_or(Cell::Blank, |session| {
                    Cell::whole(
                        session
                            .trades
                            .iter()
                            .map(|trade| trade.1[index])
                            .sum::<i64>(),
                    )
                }),
                dollars(currency.price()),
            ]
        });
        document.add(
            Table::new(&["Currency", "Power", "Was", "Bought", "Price"], rows).under("Prices"),
        );
        document.add(self.holdings(desk));
        for session in self.sessions.iter().rev().take(seasons) {
            let rows = session
                .trades
                .iter()
                .map(|trade| vec![Cell::text(&trade.0), Cell::text(self.deal_words(&trade.1))]);
            document.add(
                Table::new(&["Trader", "Trade"], rows)
                    .under(format!("Trades of {}", desk.title(session.phase))),
            );
        }
        document.blocks.extend(
            last.map(|_| self.plot(desk))
                .map(chancery_document::Block::Plot),
        );
        document
    }

    /// How many seasons it has traded after the first `reports` of the game's publications.
    pub fn seasons_since(&self, desk: &Desk, reports: usize) -> usize {
        let printed = desk
            .reports()
            .iter()
            .take(reports)
            .filter_map(|report| desk.moves_in(report))
            .max();
        self.sessions
            .iter()
            .filter(|session| Some(session.phase) > printed)
            .count()
    }
}
