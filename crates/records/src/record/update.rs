//! What a file of results does to a game that is on record already.

use super::{Career, Finish, Record, Status};
use crate::{Done, Kind, RecordsError, key, require};

impl Career {
    /// `Ann, drew with 12`.
    fn words(&self, status: Status) -> String {
        let players =
            Vec::from_iter(self.players.iter().map(|stint| stint.player.as_str())).join("/");
        let centers = self
            .centers
            .filter(|&it| it > 0)
            .map(|center| format!(" with {center}"));
        format!(
            "{players} {}{}",
            self.fate(status),
            centers.unwrap_or_default()
        )
        .trim()
        .to_owned()
    }
}

impl Record {
    /// Zines give their games the same names. Only a number is the hobby's own.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        let zines = self.zine.as_deref().zip(other.zine.as_deref());
        self.number.is_none() && zines.is_some_and(|zine| key(zine.0) != key(zine.1))
    }

    /// Keeps all that `old` says and this does not, other powers included.
    pub fn complete_from(&mut self, old: &Self) -> Done {
        self.inherit(old);
        let (mut given, mut is_partial) = (std::mem::take(&mut self.powers), false);
        for known in &old.powers {
            let place = given
                .iter()
                .position(|career| key(&career.power) == key(&known.power));
            is_partial |= place.is_none();
            let mut career = place.map_or_else(|| known.clone(), |it| given.remove(it));
            for (&year, &centers) in &known.centers_by_year {
                career.centers_by_year.entry(year).or_insert(centers);
            }
            career.eliminated = career.eliminated.or(known
                .eliminated
                .filter(|_| career.finish == Finish::Eliminated));
            self.powers.push(career);
        }
        self.powers.append(&mut given);
        if is_partial && self.status == Status::Playing {
            self.status = old.status;
        }
        self.variant = self.variant.take().or(old.variant.clone());
        if self.status == old.status {
            (self.ended, self.season) = (
                self.ended.or(old.ended),
                self.season.take().or(old.season.clone()),
            );
        }
        let (wins, draws) = (
            self.powers_that(Finish::Win).len(),
            self.powers_that(Finish::Draw).len(),
        );
        let centers = |record: &Self| {
            record
                .powers
                .iter()
                .filter_map(|career| career.centers)
                .sum::<u32>()
        };
        let is_overfull =
            is_partial && self.kind() == Kind::Boardman && centers(self) > centers(old).max(34);
        let overfull = format!(
            "with the powers that are on record, {} would have {} centres; give all its rows",
            self.name,
            centers(self)
        );
        require(!is_overfull, RecordsError::Unreadable(overfull))?;
        let clash = format!(
            "with the powers that are on record, {} would have two results; give all its rows",
            self.name
        );
        require(
            wins == 0 || wins + draws == 1,
            RecordsError::Unreadable(clash),
        )
    }

    /// How it differs from `old`, in one sentence.
    pub fn change_from(&self, old: &Self) -> String {
        let mut changes = Vec::new();
        if self.outcome() != old.outcome() {
            changes.push(format!("“{}” becomes “{}”", old.outcome(), self.outcome()));
        }
        for career in &self.powers {
            let known = old
                .powers
                .iter()
                .find(|other| key(&other.power) == key(&career.power));
            let (was, is) = (
                known.map(|career| career.words(old.status)),
                career.words(self.status),
            );
            if was.as_ref() != Some(&is) {
                changes.push(format!(
                    "{} “{}” becomes “{is}”",
                    career.power,
                    was.unwrap_or_default()
                ));
            }
        }
        changes.extend(
            changes
                .is_empty()
                .then(|| "its dates or other details change".to_owned()),
        );
        format!("{}: {}.", self.name, changes.join("; "))
    }
}
