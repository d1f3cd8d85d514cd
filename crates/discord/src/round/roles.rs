//! A role for each power shows who plays it, in its colour. It lets nobody read anything.

use chancery_atlas::Theme;
use chancery_game::judge::Power;
use chancery_office::discord::{Home, Role, Snowflake, Trouble};

use super::Round;
use crate::Done;
use crate::api::Called;
use crate::draft::shortened;

/// The role may have been deleted, or its holder have left the server.
fn even_if_gone(called: Called) -> Called {
    called.or_else(|trouble| {
        if trouble == Trouble::Gone {
            Ok(())
        } else {
            Err(trouble)
        }
    })
}

impl Round<'_> {
    /// A server has room for only 250, so they go when the game ends.
    pub(super) fn arrange_roles(&self, home: &Home) -> Done {
        let variant = self.game.desk.variant();
        for (key, role) in &home.roles {
            if variant
                .power(key)
                .is_none_or(|power| !self.wanted.roles.contains_key(&power))
            {
                even_if_gone(self.api.delete_role(self.server, role.id))?;
                self.state.change_home(|home| _ = home.roles.remove(key))?;
            }
        }
        for (&power, holders) in &self.wanted.roles {
            let key = &variant.power_names(power).key;
            let role = match home.roles.get(key) {
                Some(role) if role.holders == *holders => continue,
                Some(role) => role.clone(),
                None => Role {
                    id: self.make_role(power)?,
                    holders: Vec::new(),
                },
            };
            for &user in role.holders.iter().filter(|user| !holders.contains(user)) {
                even_if_gone(self.api.take_role(self.server, user, role.id))?;
            }
            for &user in holders.iter().filter(|user| !role.holders.contains(user)) {
                even_if_gone(self.api.give_role(self.server, user, role.id))?;
            }
            self.state.change_home(|home| {
                _ = home.roles.insert(
                    key.clone(),
                    Role {
                        holders: holders.clone(),
                        ..role
                    },
                );
            })?;
        }
        Ok(())
    }

    fn make_role(&self, power: Power) -> Called<Snowflake> {
        let desk = &self.game.desk;
        let name = shortened(
            &format!("{} in {}", desk.power_name(power), desk.name()),
            100,
        );
        let lost = self
            .api
            .server(self.server)?
            .roles
            .into_iter()
            .find(|role| role.name == name && role.permissions.is_empty());
        let color = u32::from_str_radix(
            Theme::Color.colors(desk.variant())[power.index()].trim_start_matches('#'),
            16,
        )
        .unwrap_or_default();
        lost.map_or_else(
            || Ok(self.api.make_role(self.server, &name, color)?.id),
            |role| Ok(role.id),
        )
    }
}
