//! Which channels and roles a game should have, and who may read each.

use std::collections::BTreeMap;

use chancery_desk::{Desk, Player, Reader, Role, Stage};
use chancery_judge::Power;
use chancery_store::discord::{Destination, Seat, Snowflake};

use crate::{Done, Office};

#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// Each with the users who may read it. The public channel names none.
    pub channels: Vec<(Destination, Vec<Snowflake>)>,
    /// The users who order for any power. None of them may read another's channel.
    pub players: Vec<Snowflake>,
    /// Who wears each power's colour. There are none where they would tell who plays what.
    pub roles: BTreeMap<Power, Vec<Snowflake>>,
}

impl Wanted {
    /// A thread's are those of its channel.
    pub fn readers(&self, destination: &Destination) -> Option<&[Snowflake]> {
        let destination = destination
            .seat()
            .cloned()
            .map_or(destination.clone(), Destination::Orders);
        self.channels
            .iter()
            .find(|(wanted, _)| *wanted == destination)
            .map(|(_, readers)| &readers[..])
    }
}

pub(super) fn seat_of(desk: &Desk, player: &Player, power: Power) -> Seat {
    Seat {
        power: desk.variant().power_names(power).key.clone(),
        player: player.id.0,
    }
}

impl Office {
    pub fn discord_users_of(&self, game: &str, player: &Player) -> Done<Vec<Snowflake>> {
        let accounts = self.store.accounts_of(game, player.id)?.into_iter();
        Ok(accounts
            .filter_map(|account| self.store.discord_user_of(account).transpose())
            .collect::<Result<_, _>>()?)
    }

    /// A channel is one player's for one power, so that nobody who takes over reads what was written before.
    pub fn wanted_on_discord(&self, desk: &Desk) -> Done<Wanted> {
        let (variant, settings) = (desk.variant(), desk.settings());
        let gamesmaster = self.store.discord_user_of_gamesmaster(desk.name())?;
        let overseer = gamesmaster
            .filter(|_| desk.sees_all(&Reader::Gamesmaster) && !settings.gamesmaster_plays);
        let mut wanted = Wanted {
            channels: vec![(Destination::Public, Vec::new())],
            ..Wanted::default()
        };
        wanted
            .channels
            .extend(gamesmaster.map(|user| (Destination::Gamesmaster, vec![user])));
        if desk.names_its_players() && !desk.is_over() {
            wanted.roles = variant
                .board()
                .played_powers()
                .map(|power| (power, Vec::new()))
                .collect();
        }
        for player in desk.people() {
            let users = self.discord_users_of(desk.name(), &player)?;
            for part in desk
                .parts(&Reader::Player(player.clone()))
                .into_iter()
                .filter(|_| !users.is_empty())
            {
                // A standby's orders are for nobody else.
                let readers = users.iter().copied().chain(
                    overseer.filter(|user| part.role != Role::Standby && !users.contains(user)),
                );
                wanted.channels.push((
                    Destination::Orders(seat_of(desk, &player, part.power)),
                    readers.collect(),
                ));
                wanted
                    .players
                    .extend(users.iter().filter(|_| !desk.is_over()));
                wanted
                    .roles
                    .get_mut(&part.power)
                    .filter(|_| part.role == Role::Player)
                    .into_iter()
                    .for_each(|holders| holders.extend(&users));
            }
        }
        // The order in which channels are made must not tell who plays what.
        wanted
            .channels
            .sort_by_key(|(destination, readers)| destination.seat().and(readers.first().copied()));
        wanted.players.sort_unstable();
        wanted.players.dedup();
        for power in variant
            .board()
            .played_powers()
            .filter(|_| *desk.stage() == Stage::Forming && desk.names_its_players())
        {
            wanted.channels.push((
                Destination::Vacant(variant.power_names(power).key.clone()),
                Vec::from_iter(overseer),
            ));
        }
        Ok(wanted)
    }
}
