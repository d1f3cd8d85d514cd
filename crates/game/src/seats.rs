//! Which powers share a player, and how they are dealt.

use std::sync::Arc;

use chancery_judge::Power;
use serde::{Deserialize, Serialize};

/// One player's place in a game: the powers that the player runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat {
    public: Vec<Power>,
    secret: Vec<Power>,
}

impl Seat {
    /// A seat with these powers.
    pub fn new(public: Vec<Power>, secret: Vec<Power>) -> Self {
        Self { public, secret }
    }

    /// The powers that everybody knows it to run.
    pub fn public(&self) -> &[Power] {
        &self.public
    }

    /// The powers that it runs in secret. In a view, only those that the viewer knows of.
    pub fn secret(&self) -> &[Power] {
        &self.secret
    }

    /// Its public powers, and then its secret ones.
    pub fn powers(&self) -> impl Iterator<Item = Power> + Clone {
        self.public.iter().chain(&self.secret).copied()
    }

    /// Whether `power` is one of its powers.
    pub fn runs(&self, power: Power) -> bool {
        self.powers().any(|other| other == power)
    }

    /// The seat with no secret power but those in `revealed`.
    pub(crate) fn revealing(&self, revealed: &[Power]) -> Self {
        let mut seat = self.clone();
        seat.secret.retain(|power| revealed.contains(power));
        seat
    }
}

/// Why players could not be seated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SeatingError {
    #[error("this variant has {wanted} seats, not {given}")]
    WrongNumber { wanted: usize, given: usize },
    #[error("in this variant each seat has {public} public and {secret} secret powers")]
    WrongShape { public: usize, secret: usize },
    #[error("the seats must hold each played power once, grouped as the variant says")]
    WrongPowers,
    #[error("a preference list may name each power only once")]
    Repeated { list: usize, power: Power },
}

/// How a variant seats its players.
#[derive(Clone, Debug)]
pub struct SeatPlan {
    /// What is dealt: single powers, or groups that always go together.
    pub(crate) lots: Arc<[Seat]>,
    /// How many lots each seat is dealt openly, and how many in secret.
    pub(crate) public: usize,
    pub(crate) secret: usize,
    pub(crate) anonymous: bool,
    pub(crate) letters: bool,
}

impl SeatPlan {
    /// How many players a game has.
    pub fn players(&self) -> usize {
        self.lots.len() / (self.public + self.secret)
    }

    /// How many secret powers each player runs.
    pub fn secret_powers(&self) -> usize {
        self.secret
    }

    /// Whether the players stay unnamed until the end.
    pub fn is_anonymous(&self) -> bool {
        self.anonymous
    }

    /// Whether players may write to one another in private.
    pub fn allows_letters(&self) -> bool {
        self.letters
    }

    /// The seats, if every game has the same ones.
    pub fn fixed_seats(&self) -> Option<&[Seat]> {
        (self.public + self.secret == 1).then_some(&self.lots)
    }

    pub(crate) fn before_dealing(&self) -> Arc<[Seat]> {
        self.lots.clone()
    }

    /// Deals a seat to each player, from that player's list of powers in order of preference.
    ///
    /// An uncontested first choice is granted, and a contested one goes by lot. Taken powers are
    /// struck from every list, and the losers try again. Public powers are dealt first. A player
    /// whose list runs out gets what is left, by lot. `draw(n)` must give a number below `n`.
    pub fn deal(
        &self,
        lists: &[Vec<Power>],
        mut draw: impl FnMut(usize) -> usize,
    ) -> Result<Vec<Seat>, SeatingError> {
        self.check_number(lists.len())?;
        for (list, powers) in lists.iter().enumerate() {
            if let Some(at) = (0..powers.len()).find(|&at| powers[..at].contains(&powers[at])) {
                let power = powers[at];
                return Err(SeatingError::Repeated { list, power });
            }
        }
        let mut pick = |among: usize| if among > 1 { draw(among) % among } else { 0 };
        let mut seats = vec![Seat::default(); lists.len()];
        let mut free: Vec<_> = self.lots.iter().collect();
        for round in 0..self.public + self.secret {
            for (player, lot) in deal_round(&mut free, lists, &mut pick) {
                let Seat { public, secret } = &mut seats[player];
                let hand = if round < self.public { public } else { secret };
                hand.extend(lot.powers());
            }
        }
        Ok(seats)
    }

    fn check_number(&self, given: usize) -> Result<(), SeatingError> {
        match self.players() {
            wanted if wanted != given => Err(SeatingError::WrongNumber { wanted, given }),
            _ => Ok(()),
        }
    }

    /// Sorts the seats by their public powers, so that their order tells nothing.
    pub(crate) fn check(&self, mut seats: Vec<Seat>) -> Result<Arc<[Seat]>, SeatingError> {
        self.check_number(seats.len())?;
        for seat in &mut seats {
            seat.public.sort_unstable();
            seat.secret.sort_unstable();
        }
        seats.sort_unstable();
        let (public, secret) = (self.public, self.secret);
        let fits = |seat: &Seat| (seat.public.len(), seat.secret.len()) == (public, secret);
        let powers = |seats: &[Seat]| {
            let mut powers: Vec<_> = seats.iter().flat_map(Seat::powers).collect();
            powers.sort_unstable();
            powers
        };
        let complete = match self.fixed_seats() {
            Some(fixed) => seats == fixed,
            None if seats.iter().all(fits) => powers(&seats) == powers(&self.lots),
            None => return Err(SeatingError::WrongShape { public, secret }),
        };
        complete
            .then(|| seats.into())
            .ok_or(SeatingError::WrongPowers)
    }
}

/// Gives each player one of the `free` lots.
fn deal_round<'a>(
    free: &mut Vec<&'a Seat>,
    lists: &[Vec<Power>],
    pick: &mut impl FnMut(usize) -> usize,
) -> Vec<(usize, &'a Seat)> {
    let mut dealt = Vec::new();
    let mut waiting: Vec<_> = (0..lists.len()).collect();
    while !waiting.is_empty() {
        let lot_of = |&power: &Power| free.iter().copied().find(|lot| lot.runs(power));
        let bid = |&player: &usize| Some((lists[player].iter().find_map(lot_of)?, player));
        let mut bids: Vec<_> = waiting.iter().filter_map(bid).collect();
        bids.sort_unstable();
        if bids.is_empty() {
            bids.push((free[pick(free.len())], waiting[0]));
        }
        for rivals in bids.chunk_by(|one, other| one.0 == other.0) {
            let (lot, player) = rivals[pick(rivals.len())];
            free.retain(|&it| it != lot);
            waiting.retain(|&it| it != player);
            dealt.push((player, lot));
        }
    }
    dealt
}
