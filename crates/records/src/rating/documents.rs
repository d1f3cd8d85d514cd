//! A table of ratings, and the games behind one figure.

use chancery_document::{Cell, Curve, Document, Link, Plot, Table, count};

use super::{Rated, Replacements, Step, System, Terms, rate, rate_watching};
use crate::registry::game_cell;
use crate::subject::places;
use crate::{Done, RecordsError, Registry, key};

/// How many of the best are plotted.
const PLOTTED: usize = 7;
/// The most points on one curve.
const MAX_POINTS: usize = 300;

impl Terms {
    fn heading(&self) -> &'static str {
        match self.rated() {
            Rated::Player => "Player",
            Rated::Power => "Power",
        }
    }

    fn method(&self, games: usize) -> String {
        let credit = match (self.rated(), self.replacements) {
            (Rated::Power, _) => "",
            (_, Replacements::Last) => " A power that changed hands counts for its last player.",
            (_, Replacements::First) => " A power that changed hands counts for its first player.",
            (_, Replacements::Longest) => {
                " A power that changed hands counts for whoever played it longest."
            }
            (_, Replacements::Shared) => {
                " A power that changed hands is shared, by each player's time."
            }
        };
        format!(
            "From {}{}.{credit}",
            count(games, "game"),
            self.filter.limits()
        )
    }
}

/// Whole numbers are shown so, if they all are.
fn decimals(numbers: impl IntoIterator<Item = f64>) -> usize {
    if numbers.into_iter().all(|number| number.fract() == 0.0) {
        0
    } else {
        2
    }
}

impl Registry {
    /// Game by game, with the date of each as its mark.
    fn plot(&self, terms: &Terms, names: &[&str]) -> Option<Plot> {
        let (games, start) = (terms.games(self), terms.system.start());
        let curve = |name: &&str| Curve {
            name: name.to_string(),
            power: None,
            points: Vec::new(),
        };
        let mut curves: Vec<_> = names.iter().map(curve).collect();
        let keys: Vec<_> = names.iter().map(|name| key(name)).collect();
        rate_watching(self, terms, |step| {
            let own = key(&step.rating.name);
            if let Some(place) = keys.iter().position(|key| *key == own) {
                let (index, points) = (step.index as f64, &mut curves[place].points);
                points.extend(points.is_empty().then_some((index, start)));
                points.push((index + 1.0, step.rating.rating));
            }
        });
        for Curve { points, .. } in &mut curves {
            let last = points.last().map(|point| (games.len() as f64, point.1));
            let step = points.len().div_ceil(MAX_POINTS).max(1);
            *points = points.iter().copied().step_by(step).chain(last).collect();
        }
        let mark = |(index, record): (usize, &&crate::Record)| {
            (
                (index + 1) as f64,
                record
                    .ended
                    .map_or(format!("game {}", index + 1), |day| day.0.to_string()),
            )
        };
        let mut marks: Vec<_> = games
            .iter()
            .enumerate()
            .step_by(games.len().div_ceil(7).max(1))
            .map(mark)
            .collect();
        marks.dedup_by(|one, other| one.1 == other.1);
        let title = "Ratings, game by game".to_owned();
        (games.len() > 1).then_some(Plot {
            title,
            marks,
            curves,
        })
    }

    pub fn ratings(&self, terms: &Terms) -> Document {
        let ratings = rate(self, terms);
        let mut document = Document::new(format!("Ratings: {}", terms.system.title()));
        document.note(terms.method(terms.games(self).len()));
        let shown = decimals(ratings.iter().map(|rating| rating.rating));
        let rows = places(ratings.iter().map(|rating| rating.rating))
            .zip(&ratings)
            .map(|(place, it)| {
                let average = Cell::Number(it.rating / it.games as f64, 2);
                vec![
                    place,
                    Cell::Linked(it.name.clone(), Link::Trace),
                    Cell::whole(it.games),
                    if terms.system == System::Odd {
                        Cell::Blank
                    } else {
                        average
                    },
                    Cell::Number(it.rating, shown),
                ]
            });
        document.add(Table::new(
            &["Place", terms.heading(), "Games", "Average", "Rating"],
            rows,
        ));
        let best: Vec<_> = ratings
            .iter()
            .take(PLOTTED)
            .map(|rating| rating.name.as_str())
            .collect();
        document.blocks.extend(
            self.plot(terms, &best)
                .filter(|_| !best.is_empty())
                .map(chancery_document::Block::Plot),
        );
        document
    }

    pub fn trace(&self, terms: &Terms, name: &str) -> Done<Document> {
        let wanted = key(self.people.resolve(name));
        let (mut rows, mut spelling) = (Vec::new(), None);
        rate_watching(
            self,
            terms,
            |Step {
                 record,
                 career,
                 points,
                 rating,
                 ..
             }| {
                if key(&rating.name) == wanted {
                    spelling = Some(rating.name.clone());
                    rows.push(vec![
                        game_cell(record),
                        Cell::maybe(record.ended),
                        Cell::text(&career.power),
                        Cell::text(career.fate(record.status)),
                        career.centers.map_or(Cell::Blank, Cell::whole),
                        Cell::Number(points, 2),
                        Cell::Number(rating.rating, 2),
                    ]);
                }
            },
        );
        let name = spelling
            .ok_or_else(|| RecordsError::NoSuch("rated player or power", name.to_owned()))?;
        let mut document = Document::new(format!("{name}: {}", terms.system.title()));
        document.note(terms.method(rows.len()));
        document.add(Table::new(
            &[
                "Game", "Ended", "Power", "Fate", "Centres", "Points", "Rating",
            ],
            rows,
        ));
        document.blocks.extend(
            self.plot(terms, &[&name])
                .map(chancery_document::Block::Plot),
        );
        Ok(document)
    }
}
