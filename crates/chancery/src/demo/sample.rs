//! Plays one sample game through the office, as its players would, up to the present.

use anyhow::{Context, Result};
use chancery_game::judge::Power;
use chancery_game::{Rulebook, Variant};
use chancery_office::{
    Action, Caller, Command, Desk, Keyed, Length, Name, NewGame, Office, OrderKind, PassedOn,
    Player, Reader, Recipient, Settings, Via,
};
use chancery_tactics::{Briefing, Computer, Skill};
use jiff::{SignedDuration, Timestamp};

pub struct Sample<'a> {
    office: &'a Office,
    desk: Desk,
    computer: Computer<'static>,
    /// Each sends their own order, or is named in the gamesmaster's.
    traders: Vec<(Caller, Option<Name>)>,
    /// The game's own time, which runs up to `present`.
    now: Timestamp,
    present: Timestamp,
}

/// What kind of game it is.
pub struct Plan {
    pub name: &'static str,
    pub variant: &'static str,
    pub settings: &'static str,
    pub seed: u64,
    /// How long ago it was opened.
    pub weeks: i64,
}

impl<'a> Sample<'a> {
    pub fn open(office: &'a Office, plan: Plan, by: &Caller, present: Timestamp) -> Result<Self> {
        let variant = Variant::built_in(plan.variant).context("no such variant")?;
        let settings = Settings::named(plan.settings)?
            .with("spectator-press", "yes")?
            .with("visibility", "public")?;
        let mut game = NewGame::new(
            plan.name,
            &variant,
            variant.adapt(Rulebook::new(variant.preset())),
            settings,
        )?;
        (game.founding.seed, game.is_open) = (plan.seed, true);
        let now = present.checked_sub(SignedDuration::from_hours(plan.weeks * 7 * 24))?;
        let desk = office.create_game(by, game, now)?;
        Ok(Self {
            office,
            desk,
            computer: Computer::new(Skill::Easy, plan.seed),
            traders: Vec::new(),
            now,
            present,
        })
    }

    pub fn power(&self, name: &str) -> Result<Power> {
        Ok(self.desk.variant().power_named(name)?)
    }

    /// The first of `players` asks for `wish`.
    pub fn sign_up(&mut self, players: &[Caller], wish: &str) -> Result<()> {
        let mut wishes = vec![vec![self.power(wish)?]];
        for player in players {
            let preferences = std::mem::take(&mut wishes);
            self.execute(
                player,
                Action::SignUp {
                    preferences,
                    as_standby: false,
                    invitation: None,
                },
            )?;
        }
        Ok(())
    }

    pub fn execute(&mut self, by: &Caller, action: impl Into<Action>) -> Result<()> {
        self.desk = self
            .office
            .execute(by, self.desk.name(), action.into(), self.now)?
            .desk;
        Ok(())
    }

    /// The player of `power` gives the command.
    pub fn ask(&mut self, power: Power, command: Command) -> Result<()> {
        let plays = |person: &Player| {
            let parts = self.desk.parts(&Reader::Player(person.clone()));
            parts.iter().any(|part| part.power == power)
        };
        let player = self.desk.people().into_iter().find(plays);
        self.execute(
            &player
                .map(Recipient::Player)
                .map_or(Caller::Operator, Caller::Correspondent),
            command,
        )
    }

    /// The powers that are still in the game.
    pub fn survivors(&self) -> Vec<Power> {
        let view = self.desk.view(&Reader::Gamesmaster);
        let powers = view.variant().board().played_powers();
        powers
            .filter(|&it| view.position().centers_of(it).next().is_some())
            .collect()
    }

    /// Every power orders for the open phase, but for those that `are_late`.
    pub fn order(&mut self, are_late: impl Fn(Power) -> bool) -> Result<()> {
        for part in self.desk.parts(&Reader::Gamesmaster) {
            let view = self.desk.view(&Reader::Power(part.power));
            let mut orders = self.computer.orders(Briefing::new(view, part.power))?;
            orders.retain(|order| order.power == part.power);
            if orders.is_empty() || are_late(part.power) {
                continue;
            }
            let lines = orders
                .iter()
                .map(|&it| self.desk.notation().order(view, it) + "\n");
            let command = Command::Submit {
                power: Some(part.power),
                order_kind: OrderKind::Orders,
                text: lines.collect(),
                via: Via::Site,
                replace: true,
            };
            self.ask(part.power, command)?;
        }
        Ok(())
    }

    /// Some spectators trade in it each season from now on, `trader` among them.
    pub fn open_bourse(&mut self, trader: &Caller) -> Result<()> {
        self.execute(&Caller::Operator, Action::OpenBourse { keeps_cash: false })?;
        self.traders = vec![
            (trader.clone(), None),
            (Caller::Operator, Some("Vole".parse()?)),
            (Caller::Operator, Some("Hare".parse()?)),
        ];
        Ok(())
    }

    /// Each sells a small power, and buys a large one.
    fn trade(&self) {
        let position = self.desk.view(&Reader::Spectator).position();
        let mut powers = self.survivors();
        powers.sort_by_key(|&it| position.centers_of(it).count());
        for (((by, trader), &small), &large) in
            self.traders.iter().zip(&powers).zip(powers.iter().rev())
        {
            let [small, large] = [small, large].map(|power| self.desk.power_name(power));
            let trade = Action::Trade {
                trader: trader.clone(),
                order: format!("Sell 100 {small}, buy {large}"),
                moves: None,
            };
            // One who has none left to sell sits the season out.
            let _ = self.office.execute(by, self.desk.name(), trade, self.now);
        }
    }

    /// Plays the open season, and says so; or else its deadline is still to come.
    pub fn play_season(&mut self) -> Result<bool> {
        let deadline = self.desk.deadline().filter(|&it| it < self.present);
        let Some(deadline) = deadline else {
            return Ok(false);
        };
        self.order(|_| false)?;
        self.trade();
        self.now = deadline;
        self.execute(&Caller::Operator, Command::Judge { force: true })?;
        Ok(true)
    }

    /// Lets the game's time run on to `present`.
    pub fn wait_until(&mut self, present: Timestamp) -> Result<()> {
        self.present = present;
        self.desk = self
            .office
            .game(&Caller::Operator, self.desk.name(), self.now)?
            .desk;
        Ok(())
    }

    /// Plays on while the moves of `year` are still to come, and time has not run out.
    pub fn play_until(&mut self, year: u32) -> Result<()> {
        while self.desk.phase().year() < year && self.play_season()? {}
        Ok(())
    }

    /// Plays up to the present, and leaves a season of moves open for some days.
    pub fn catch_up(&mut self) -> Result<()> {
        while self.play_season()? {}
        self.now = self.present;
        while self.desk.phase().kind() != chancery_game::judge::PhaseKind::Movement
            && !self.desk.is_over()
        {
            self.order(|_| false)?;
            self.execute(&Caller::Operator, Command::Judge { force: true })?;
        }
        let is_soon = |time: Timestamp| time.duration_since(self.present).as_hours() < 48;
        match self.desk.deadline().is_some_and(is_soon) {
            true => self.execute(&Caller::Operator, Command::ExtendBy(Length::days(3))),
            false => Ok(()),
        }
    }

    /// The notices of the past have no one to go to.
    pub fn close(mut self) -> Result<()> {
        self.execute(&Caller::Operator, Action::MarkPassedOn(PassedOn::ALL))
    }
}
