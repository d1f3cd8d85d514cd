//! The numbers from which a forecast is made.

/// How `strong` values a position. The `train` example finds them by self-play.
#[derive(Clone, Debug)]
pub struct Weights {
    /// For a position whose next moves take no centres.
    pub(super) spring: Season,
    pub(super) fall: Season,
    /// What a centre in hand counts for, beside one in the forecast.
    pub(super) in_hand: f32,
    /// What a unit is worth for being near to centres that its side may not get.
    pub(super) lure: f32,
    /// What is left of that for each move further away.
    pub(super) lure_fading: f32,
}

/// What each thing adds to a side's claim on a centre. Every side begins with a claim of 1.
#[derive(Clone, Debug)]
pub(super) struct Season {
    /// An army that is so many moves away.
    pub army: [f32; 5],
    pub fleet: [f32; 5],
    /// What is left after each further move.
    pub fading: f32,
    /// What is left for an army that needs a convoy.
    pub by_sea: f32,
    /// What is left for a fleet that can only come near.
    pub inland: f32,
    /// What is left for a unit that is still to be built.
    pub unbuilt: f32,
    pub owner: f32,
    /// Besides, if it is the owner's home.
    pub home: f32,
    /// Owning all the centres of the board.
    pub size: f32,
    /// The whole claim of nobody on a centre that nobody owns.
    pub nobody: f32,
    /// How much less a unit does for one centre because others need it too.
    pub distraction: f32,
}

impl Weights {
    pub(super) fn before(&self, captures: bool) -> &Season {
        if captures { &self.fall } else { &self.spring }
    }

    /// Each of them. All are positive.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let Self {
            spring,
            fall,
            in_hand,
            lure,
            lure_fading,
        } = self;
        spring
            .numbers()
            .chain(fall.numbers())
            .chain([in_hand, lure, lure_fading])
    }
}

impl Season {
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let Self {
            army,
            fleet,
            fading,
            by_sea,
            inland,
            unbuilt,
            owner,
            home,
            size,
            nobody,
            distraction,
        } = self;
        army.iter_mut().chain(fleet).chain([
            fading,
            by_sea,
            inland,
            unbuilt,
            owner,
            home,
            size,
            nobody,
            distraction,
        ])
    }
}
