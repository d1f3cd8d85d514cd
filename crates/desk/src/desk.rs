//! One game at the desk.

use std::sync::Arc;

use chancery_game::{Game, Phase, Preset, Rulebook, Ruling, Variant};
use chancery_judge::Power;
use chancery_notation::Notation;

use crate::assignment::{Assignment, File};
use crate::event::{Entry, Event, Opening};
use crate::procedure::Procedure;
use crate::{
    Actor, Context, DeskError, Name, Notice, Past, Player, Report, Request, Roster, Settings,
    Stage, State,
};

#[derive(Clone, Debug)]
pub struct Desk {
    pub(crate) name: String,
    pub(crate) notation: Arc<Notation>,
    roster: Arc<Roster>,
    pub(crate) state: State,
    /// What `state` holds, restored.
    pub(crate) game: Game,
    /// Its gamesmaster is known to hold a seat, whatever the settings say.
    gamesmaster_is_seated: bool,
}

/// An entry for the log, and who is to hear of it.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub entry: Entry,
    pub notices: Vec<Notice>,
}

/// How a game begins.
#[derive(Clone, Debug)]
pub struct Founding {
    pub rulebook: Rulebook,
    pub settings: Settings,
    pub seed: u64,
    /// Players seated by hand, each with its powers. The game then starts at once.
    pub seats: Vec<(Name, Vec<Power>)>,
    /// Where play begins, if not at the variant's start.
    pub position: Option<Game>,
    /// It is in mid-play, so it has no waiting list.
    pub is_orphan: bool,
    /// An orphan's seasons so far: the game after each, with its results.
    pub seasons: Vec<Game>,
    /// An orphan's powers, each with the text of its orders on file.
    pub past: Vec<(Power, Past<Name>, String)>,
    /// If it has already been ended by agreement, the powers that shared in that.
    pub victors: Vec<Power>,
}

impl Founding {
    pub fn new(rulebook: Rulebook, settings: Settings, seed: u64) -> Self {
        Self {
            rulebook,
            settings,
            seed,
            seats: Vec::new(),
            position: None,
            is_orphan: false,
            seasons: Vec::new(),
            past: Vec::new(),
            victors: Vec::new(),
        }
    }
}

impl Desk {
    pub fn open(
        name: &str,
        notation: Arc<Notation>,
        founding: Founding,
        context: Context,
    ) -> Result<(Self, Vec<Recorded>), DeskError> {
        founding.settings.check()?;
        if founding
            .settings
            .start_moment()
            .is_some_and(|start| start <= context.now)
        {
            return Err(DeskError::InThePast);
        }
        let (variant, rulebook) = (notation.variant(), &founding.rulebook);
        let start = || Game::new(variant.clone(), rulebook.rules());
        let opening = Opening {
            settings: founding.settings.clone(),
            preset: rulebook.preset().name().to_owned(),
            rules_title: rulebook.title().map(str::to_owned),
            seed: founding.seed,
            game: founding.position.clone().unwrap_or_else(start).snapshot(),
        };
        let desk = Self::resume(name, notation, Roster::default(), State::new(&opening));
        let entry = Entry {
            at: context.now,
            by: Actor::Gamesmaster,
            event: Event::Opened(Box::new(opening)),
        };
        let mut procedure = Procedure::new(desk, Actor::Gamesmaster, context);
        let notices = Vec::new();
        procedure.recorded.push(Recorded { entry, notices });
        procedure.found(founding)?;
        Ok((procedure.desk, procedure.recorded))
    }

    /// The desk again, from its stored state.
    pub fn resume(name: &str, notation: Arc<Notation>, roster: Roster, state: State) -> Self {
        Self {
            name: name.to_owned(),
            game: state.game.clone().restore(notation.variant().clone()),
            notation,
            roster: Arc::new(roster),
            state,
            gamesmaster_is_seated: false,
        }
    }

    /// The same desk, for a gamesmaster who is known in the game as `person`.
    pub fn with_gamesmaster_as(self, person: &Player) -> Self {
        let plays = |assignment: &Assignment| {
            assignment.is_run_by(person) || assignment.standby() == Some(person)
        };
        Self {
            gamesmaster_is_seated: self.state.assignments.iter().any(plays),
            ..self
        }
    }

    /// The desk again, from its history. Nothing is judged, and no lot is drawn.
    pub fn replay(
        name: &str,
        notation: Arc<Notation>,
        roster: Roster,
        log: &[Entry],
    ) -> Result<Self, DeskError> {
        let Some(Event::Opened(opening)) = log.first().map(|entry| &entry.event) else {
            return Err(DeskError::Damaged(
                "it does not begin with the game's opening",
            ));
        };
        let mut state = State::new(opening);
        for entry in &log[1..] {
            state.apply(entry, notation.variant())?;
        }
        state.check(notation.variant())?;
        Ok(Self::resume(name, notation, roster, state))
    }

    /// Carries out a request, and gives what must be added to the log. After an error, nothing has
    /// changed.
    pub fn handle(
        &mut self,
        request: Request,
        context: Context,
    ) -> Result<Vec<Recorded>, DeskError> {
        let mut procedure = Procedure::new(self.clone(), request.by.clone(), context);
        procedure.obey(request)?;
        *self = procedure.desk;
        Ok(procedure.recorded)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The player of that name, who is added to the roster if the name is new.
    pub fn enroll(&mut self, name: &Name) -> Player {
        let known = self.roster.named(name);
        known.unwrap_or_else(|| Arc::make_mut(&mut self.roster).enroll(name))
    }

    /// What to store, beside the log. It holds every secret.
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    pub fn variant(&self) -> &Arc<Variant> {
        self.notation.variant()
    }

    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    pub fn rulebook(&self) -> Rulebook {
        let preset = Preset::named(&self.state.preset).unwrap_or(self.variant().preset());
        let changes = Ruling::differences(self.game.view().rules(), preset.rules());
        let rulebook = changes.fold(Rulebook::new(preset), Rulebook::with);
        rulebook.titled(self.state.rules_title.clone())
    }

    pub fn stage(&self) -> &Stage {
        &self.state.stage
    }

    pub fn started(&self) -> Option<jiff::Timestamp> {
        self.state.clock.started
    }

    /// The phase that is open for orders.
    pub fn phase(&self) -> Phase {
        self.state.game.phase()
    }

    /// It changes with each judging and each correction, and tells nothing else.
    pub fn revision(&self) -> u32 {
        self.state.revision
    }

    /// How many entries its log has.
    pub fn log_length(&self) -> usize {
        self.state.length
    }

    /// Every publication, the oldest first.
    pub fn reports(&self) -> &[Report] {
        &self.state.reports
    }

    /// The publication with the standing results of `phase`, or else the latest.
    pub fn report(&self, phase: Option<Phase>) -> Result<Report, DeskError> {
        let mut standing = self.reports().iter().filter(|report| !report.struck);
        let found = standing.rfind(|report| phase.is_none_or(|phase| report.covers(phase)));
        found
            .copied()
            .ok_or_else(|| DeskError::NotJudged(self.title(phase.unwrap_or(self.phase()))))
    }

    /// Whether `person` has, or has had, any part in the game.
    pub fn knows(&self, person: &Player) -> bool {
        let plays = |assignment: &Assignment| {
            assignment.is_run_by(person)
                || assignment.standby() == Some(person)
                || assignment
                    .tenures
                    .iter()
                    .any(|tenure| tenure.person == *person)
        };
        self.state.assignments.iter().any(plays) || self.state.standbys.contains(person)
    }

    pub fn title(&self, phase: Phase) -> String {
        self.variant().calendar().title(phase)
    }

    pub fn power_name(&self, power: Power) -> &str {
        &self.variant().power_names(power).name
    }

    pub(crate) fn assignment(&self, power: Power) -> Result<&Assignment, DeskError> {
        let assignment = self
            .state
            .assignments
            .iter()
            .find(|assignment| assignment.powers.contains(&power));
        assignment.ok_or_else(|| match self.stage() {
            Stage::Forming => DeskError::NotStarted,
            _ => DeskError::Unplayed(self.power_name(power).to_owned()),
        })
    }

    pub(crate) fn file(&self, power: Power) -> File {
        self.state.files.get(&power).cloned().unwrap_or_default()
    }

    /// Whether everybody may know who runs each power.
    pub fn names_its_players(&self) -> bool {
        !self.is_anonymous() && self.variant().seat_plan().secret_powers() == 0
    }

    pub fn is_anonymous(&self) -> bool {
        self.settings().anonymous || self.variant().seat_plan().is_anonymous()
    }

    /// A name without the number that an anonymous game adds to each newcomer's.
    pub fn plain_name<'a>(&self, person: &'a Player) -> &'a str {
        let tagged = person
            .name
            .as_str()
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once(" ("));
        let tagged = tagged
            .filter(|it| self.is_anonymous() && it.1.len() == 4 && it.1.parse::<u16>().is_ok());
        tagged.map_or(person.name.as_str(), |it| it.0)
    }

    pub fn is_private(&self) -> bool {
        self.settings().visibility == crate::Visibility::Private
    }

    /// Whether `person` is on a list of the game, or has or has had a part in it.
    pub fn includes(&self, person: &Player) -> bool {
        self.knows(person) || self.people().contains(person)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage(), Stage::Ended(_))
    }

    /// Refuses what would show players' secrets to a gamesmaster who is one of them, or to anybody if there is none.
    pub fn check_gamesmaster_sees_all(&self) -> Result<(), DeskError> {
        let settings = self.settings();
        match (!settings.gamesmaster || settings.gamesmaster_plays || self.gamesmaster_is_seated)
            && !self.is_over()
        {
            true => Err(DeskError::Withheld),
            false => Ok(()),
        }
    }
}
