//! Settles which spaces the names in one order mean.

use chancery_game::View;
use chancery_judge::{Command, Ferry, Location, Order, PhaseKind, Power, Space, Unit, UnitKind};

use super::Entry;
use crate::read::written::{Action, Name, Piece, Written};
use crate::write::{list, unit_in};
use crate::{Problem, Sheet};

/// The most readings that are tried for one name.
const MAX_READINGS: usize = 12;

pub(super) struct Meaning<'a> {
    pub sheet: &'a Sheet<'a>,
    pub view: View<'a>,
}

/// Keeps what passes `test`, unless nothing does.
pub(crate) fn prefer<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}

impl Meaning<'_> {
    pub fn of(&self, mut written: Written) -> (Entry, Option<Command>, Vec<Problem>) {
        let author = written.author();
        let subjects = written
            .piece
            .as_ref()
            .map(|piece| self.subjects(piece, &written.action, author));
        let subjects = subjects.unwrap_or_default();
        let only = if let [unit] = subjects[..] {
            Some(unit)
        } else {
            None
        };
        let power = author.or_else(|| self.owner(&subjects, &written.action));
        let mut problems: Vec<_> = written.fault.iter().cloned().collect();
        let unclear = only.map(|unit| Command::Unclear { unit });
        let settled = self.settle_level(&mut written, &subjects);
        let command = match (&written.action, power) {
            (Action::Unordered | Action::Remark, _) => None,
            (Action::Unclear, _) => unclear,
            (_, None) => {
                problems.push(super::whose(written.span.clone()));
                None
            }
            (_, Some(power)) => {
                match settled.and_then(|()| self.choose(&written, power, &subjects)) {
                    Ok(command) => {
                        problems.extend(self.misspellings(&written, command));
                        Some(command)
                    }
                    Err(problem) => {
                        problems.push(problem);
                        unclear
                    }
                }
            }
        };
        let entry = Entry {
            unit: command.and_then(Command::subject).or(only),
            written,
            power,
            order: None,
        };
        (entry, command, problems)
    }

    fn unit_in(&self, space: Space) -> Option<Unit> {
        unit_in(self.view.position(), self.view.phase().kind(), space)
    }

    /// Without a heading, an order belongs to the owner of its unit, or of the centre for a build.
    fn owner(&self, subjects: &[Space], action: &Action) -> Option<Power> {
        let mut owners = subjects.iter().filter_map(|&space| match action {
            Action::Build => {
                let (board, winter) = (self.view.variant().board(), self.view.situation());
                let builder = board
                    .powers()
                    .find(|&it| winter.build_sites(it).any(|other| other == space));
                (winter.position.owner(space).or(board.home_of(space))).or(builder)
            }
            _ => self.unit_in(space).map(|unit| unit.power),
        });
        let first = owners.next()?;
        owners.all(|other| other == first).then_some(first)
    }

    /// The readings of a unit's name that its letter allows, and of those, where it stands.
    fn places(&self, piece: &Piece, owner: Option<Power>) -> Vec<Space> {
        let mut spaces = self.footings(piece);
        let unit = |&space: &Space| self.unit_in(space);
        prefer(&mut spaces, |space| unit(space).is_some());
        prefer(&mut spaces, |space| {
            unit(space).is_some_and(|unit| Some(unit.power) == owner)
        });
        prefer(&mut spaces, |space| {
            unit(space).is_some_and(|unit| Some(unit.kind) == piece.kind)
        });
        spaces
    }

    fn footings(&self, piece: &Piece) -> Vec<Space> {
        let board = self.view.variant().board();
        let mut spaces = piece.name.readings.clone();
        if self.is_passenger(piece) {
            spaces.retain(|&it| self.view.position().passenger_at(it).is_some());
        } else if let Some(kind) = piece.kind {
            prefer(&mut spaces, |&it| {
                board.footholds(kind, it).next().is_some()
            });
        }
        spaces
    }

    fn subjects(&self, piece: &Piece, action: &Action, author: Option<Power>) -> Vec<Space> {
        match action {
            Action::Build if self.view.variant().has_levels() => {
                let (mut sites, position) = (self.footings(piece), self.view.position());
                let is_home =
                    |power, site| position.is_home(self.view.variant().board(), power, site);
                prefer(&mut sites, |&site| {
                    author.is_some_and(|power| is_home(power, site))
                });
                sites
            }
            Action::Build => self.footings(piece),
            _ => self.places(piece, author),
        }
    }

    fn choose(
        &self,
        written: &Written,
        power: Power,
        subjects: &[Space],
    ) -> Result<Command, Problem> {
        let mut commands = self.commands(written, subjects)?;
        let checked = commands
            .iter()
            .map(|&it| self.view.check(Order::new(power, it)));
        let mut legal: Vec<_> = checked.flatten().map(|order| order.command).collect();
        legal.dedup();
        if !legal.is_empty() {
            commands = legal;
        } else {
            self.prefer_plausible(written, &mut commands);
        }
        if let [only] = commands[..] {
            return Ok(only);
        }
        let readings = commands.iter().take(MAX_READINGS).map(|&it| {
            let order = Order::new(power, it);
            format!("`{}`", self.sheet.notation.order_in_full(self.view, order))
        });
        let message = format!("this could mean {}", list(readings, "or"));
        let doubtful = written.names().find(|name| name.readings.len() > 1);
        let (span, help) = match doubtful {
            Some(name) => (name.span.clone(), "write more of the name"),
            None => (written.span.clone(), "say whether it is an army or a fleet"),
        };
        Err(Problem::error(span, message).with_help(help.to_owned()))
    }

    /// No reading is legal. The order is illegal rather than unclear if only one was likely meant.
    fn prefer_plausible(&self, written: &Written, commands: &mut Vec<Command>) {
        let board = self.view.variant().board();
        prefer(commands, |&command| {
            let mover = command.beneficiary().or(command.subject());
            let mover = mover.and_then(|space| self.unit_in(space));
            let places = mover.zip(destination(command));
            places.is_some_and(|(unit, to)| board.footholds(unit.kind, to).next().is_some())
        });
        for (slot, name) in written.names().enumerate() {
            let variant = self.view.variant();
            let code = variant.ground().space(&self.sheet.text[name.span.clone()]);
            prefer(commands, |&command| {
                code.is_some()
                    && spaces(command)
                        .nth(slot)
                        .map(|space| variant.ground_space(space))
                        == code
            });
        }
        if matches!(written.action, Action::Build) {
            commands.dedup_by_key(|command| command.subject());
        }
    }

    fn commands(&self, written: &Written, subjects: &[Space]) -> Result<Vec<Command>, Problem> {
        let Some(piece) = &written.piece else {
            return Ok(vec![Command::Waive]);
        };
        if let Some(vague) = written
            .names()
            .find(|name| name.readings.len() > MAX_READINGS)
        {
            let message = "too many spaces begin with this";
            return Err(Problem::error(vague.span.clone(), message));
        }
        let action = &written.action;
        if matches!(action, Action::Alone) && self.view.phase().kind() != PhaseKind::Movement {
            let message = "this names a unit, but does not say what it is to do";
            return Err(Problem::error(written.span.clone(), message));
        }
        let others = action
            .other()
            .map(|piece| self.places(piece, piece.nation))
            .unwrap_or_default();
        let goals: Vec<_> = action
            .destination()
            .into_iter()
            .flat_map(locations)
            .collect();
        let pairs = || {
            others
                .iter()
                .flat_map(|&from| goals.iter().map(move |&to| (from, to)))
        };
        let mut commands = Vec::new();
        let is_aboard = self.is_passenger(piece) && self.view.phase().kind() != PhaseKind::Retreat;
        for &unit in subjects {
            let (army, land) = (unit, |to: &Location| Ferry::Land {
                army: unit,
                to: to.space,
            });
            match *action {
                Action::Alone | Action::Hold if is_aboard => {
                    commands.push(Command::Ferry(Ferry::Stay { army }));
                }
                Action::Disband if is_aboard => {
                    commands.push(Command::Ferry(Ferry::Disband { army }));
                }
                Action::Move { .. } if is_aboard => {
                    commands.extend(goals.iter().map(land).map(Command::Ferry));
                }
                Action::Land(_) => commands.extend(goals.iter().map(land).map(Command::Ferry)),
                Action::Embark { late, .. } => commands.extend(others.iter().map(|&sea| {
                    Command::Ferry(match late {
                        true => Ferry::EmbarkLate { army, sea },
                        false => Ferry::Embark { army, fleet: sea },
                    })
                })),
                Action::Alone | Action::Hold => commands.push(Command::Hold { unit }),
                Action::Disband => commands.push(Command::Disband { unit }),
                Action::Move { via_convoy, .. } => {
                    commands.extend(goals.iter().map(|&to| Command::Move {
                        unit,
                        to,
                        via_convoy,
                    }));
                }
                Action::Retreat(_) => {
                    commands.extend(goals.iter().map(|&to| Command::Retreat { unit, to }));
                }
                Action::SupportHold(_) => {
                    commands.extend(
                        others
                            .iter()
                            .map(|&holder| Command::SupportHold { unit, holder }),
                    );
                }
                Action::SupportMove(..) => {
                    commands.extend(pairs().map(|(from, to)| Command::SupportMove {
                        unit,
                        from,
                        to,
                    }));
                }
                Action::Convoy(..) => commands.extend(pairs().map(|(from, to)| {
                    let to = to.space;
                    Command::Convoy { unit, from, to }
                })),
                Action::Build => commands.extend(self.builds(piece, unit)),
                Action::Waive | Action::Unordered | Action::Unclear | Action::Remark => {}
            }
        }
        Ok(commands)
    }

    fn builds(&self, piece: &Piece, space: Space) -> impl Iterator<Item = Command> {
        let coast = piece.name.coast;
        let mut kinds = piece
            .kind
            .map_or(vec![UnitKind::Army, UnitKind::Fleet], |kind| vec![kind]);
        prefer(&mut kinds, |&kind| {
            kind == UnitKind::Fleet && coast.is_some()
        });
        // With no letter and no coast, a fleet is still a reading: its coast is just missing too.
        let board = self.view.variant().board();
        let split = piece.kind.is_none() && coast.is_none() && board.coasts(space).count() > 0;
        let coasts = board.coasts(space).filter(move |_| split);
        let fleets = coasts.map(move |coast| (UnitKind::Fleet, Location::on_coast(space, coast)));
        let as_written = kinds
            .into_iter()
            .map(move |kind| (kind, Location { space, coast }));
        as_written
            .chain(fleets)
            .map(|(kind, at)| Command::Build { kind, at })
    }

    fn misspellings(&self, written: &Written, command: Command) -> Vec<Problem> {
        let misspelt = written
            .names()
            .zip(spaces(command))
            .filter(|it| it.0.misspelt);
        let warn = |(name, space): (&Name, Space)| {
            let meant = &self.view.variant().space_names(space).name;
            let message = format!(
                "`{}` was read as {meant}",
                &self.sheet.text[name.span.clone()]
            );
            Problem::warning(name.span.clone(), message)
        };
        misspelt.map(warn).collect()
    }
}

fn locations(name: &Name) -> impl Iterator<Item = Location> {
    let coast = name.coast;
    name.readings
        .iter()
        .map(move |&space| Location { space, coast })
}

fn destination(command: Command) -> Option<Space> {
    match command {
        Command::Move { to, .. }
        | Command::SupportMove { to, .. }
        | Command::Retreat { to, .. } => Some(to.space),
        Command::Convoy { to, .. } => Some(to),
        Command::Ferry(ferry) => ferry.goal(),
        _ => None,
    }
}

/// The spaces of a command, in the sequence of [`Written::names`].
pub(crate) fn spaces(command: Command) -> impl Iterator<Item = Space> {
    let spaces = [
        command.subject(),
        command.beneficiary(),
        destination(command),
    ];
    spaces.into_iter().flatten()
}
