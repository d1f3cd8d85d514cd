//! A variant file that is being worked on.

use std::sync::Arc;

use chancery_atlas::MAX_FITTED_SPACES;
use chancery_game::Variant;
use chancery_judge::BuildRule;
use toml_edit::InlineTable;

use crate::board::Board;
use crate::change::{Change, Details, code_for};
use crate::file::{File, list};
use crate::regions::{Frame, Region};
use crate::{DesignError, Done, require};

/// The most bytes in the file of a draft.
pub const MAX_FILE: usize = 128 << 10;

const EMPTY: &str = include_str!("empty.toml");

#[derive(Clone, Debug)]
pub struct Draft(Arc<Variant>);

/// `south-america`, for `South America`.
fn name_for(title: &str) -> Done<String> {
    let words = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join("-").to_lowercase();
    require(!name.is_empty(), DesignError::Nameless("variant")).map(|()| name)
}

impl Draft {
    pub fn read(text: &str) -> Done<Self> {
        require(text.len() <= MAX_FILE, DesignError::TooLong)?;
        let variant =
            Variant::draft(text).map_err(|error| DesignError::in_file(text, error.mistakes()))?;
        require(
            variant.ground().board().spaces().len() <= MAX_FITTED_SPACES,
            DesignError::TooManySpaces,
        )?;
        Ok(Self(Arc::new(variant)))
    }

    /// Two powers, and no spaces yet.
    pub fn empty(region: &Region, title: &str, designer: &str) -> Done<Self> {
        let mut file = File::read(EMPTY)?;
        let edges = |edges: [i64; 4]| {
            InlineTable::from_iter(["west", "east", "south", "north"].into_iter().zip(edges))
        };
        match region.frame {
            Frame::About(center, [across, up]) => {
                file.set(&["map"], "center", list(center));
                file.set(&["map"], "frame-km", edges([-across, across, -up, up]));
            }
            Frame::World => file.set(&["map"], "frame-degrees", edges([-169, 191, -58, 81])),
            Frame::Invented => {}
        }
        Self::titled(file, title, designer)
    }

    /// A new variant that starts as `variant` is, and keeps its credit.
    pub fn after(variant: &Variant, title: &str, designer: &str) -> Done<Self> {
        let is_built_in = Variant::built_in(variant.name())
            .is_some_and(|built_in| built_in.sources() == variant.sources());
        let mut file = File::read(if is_built_in {
            "format = 1\n"
        } else {
            variant.source()
        })?;
        file.remove(&[], "miller");
        if is_built_in {
            file.set(&[], "extends", variant.name());
        }
        Self::titled(
            file,
            title,
            &format!("{designer}, after {}", variant.designer()),
        )
    }

    fn titled(mut file: File, title: &str, designer: &str) -> Done<Self> {
        file.set(&[], "name", name_for(title)?);
        file.set(&[], "title", title.trim());
        file.set(&[], "designer", designer);
        Self::written(&file)
    }

    /// The designer has not seen this file, so its lines would mean nothing in a message.
    fn written(file: &File) -> Done<Self> {
        let text = file.text();
        Variant::draft(&text).map_err(|error| DesignError::Impossible(error.to_string()))?;
        Self::read(&text)
    }

    pub fn variant(&self) -> &Arc<Variant> {
        &self.0
    }

    /// The variant, if a game of it could be won.
    pub fn playable(&self) -> Done<Arc<Variant>> {
        Variant::from_toml(self.0.source())
            .map(Arc::new)
            .map_err(|error| DesignError::Impossible(error.to_string()))
    }

    /// Nothing, if its spaces are copies that only its file can change.
    pub fn board(&self) -> Option<Board> {
        (!self.0.has_levels() && self.0.twin_prefix().is_none()).then(|| Board::of(&self.0))
    }

    pub fn details(&self) -> Details {
        Details {
            title: self.0.title().to_owned(),
            designer: self.0.designer().to_owned(),
            about: self.0.about().to_owned(),
            miller: self.0.miller_code().map(str::to_owned),
            victory: self.0.victory_count(),
            first_year: self.0.calendar().start().year(),
            builds_anywhere: self.0.board().build_rule() != BuildRule::Homes,
        }
    }

    pub fn changed(&self, change: Change) -> Done<Self> {
        match change {
            Change::Rewrite(text) => Self::read(&text),
            Change::SetDetails(details) => self.with_details(details),
            change => self.with_board_changed(change),
        }
    }

    fn with_details(&self, new: Details) -> Done<Self> {
        let (old, mut file) = (self.details(), File::read(self.0.source())?);
        if new.title != old.title {
            file.set(&[], "name", name_for(&new.title)?);
        }
        for (key, old, new) in [
            ("title", old.title, new.title),
            ("designer", old.designer, new.designer),
            ("about", old.about, new.about),
        ] {
            if old != new.trim() {
                file.set(&[], key, new.trim());
            }
        }
        match new.miller {
            Some(letters) => file.set(&[], "miller", letters),
            None => file.remove(&[], "miller"),
        }
        if new.victory != old.victory {
            file.set(&["victory"], "count", new.victory as i64);
        }
        if new.first_year != old.first_year {
            let start = self.0.calendar().code(self.0.calendar().start());
            file.set(
                &["calendar"],
                "start",
                start.replace(&old.first_year.to_string(), &new.first_year.to_string()),
            );
        }
        if new.builds_anywhere != old.builds_anywhere {
            file.set(
                &[],
                "builds",
                if new.builds_anywhere {
                    "owned"
                } else {
                    "homes"
                },
            );
        }
        Self::written(&file)
    }

    fn with_board_changed(&self, change: Change) -> Done<Self> {
        let (mut board, mut file) = (
            self.board().ok_or(DesignError::Multiplied)?,
            File::read(self.0.source())?,
        );
        let (base, mut follows) = (self.base(), false);
        match change {
            Change::Add {
                marks,
                site,
                follows: is_following,
            } => {
                let code = code_for(&marks.name, |code| {
                    board.spaces.contains_key(code) || base.spaces.contains_key(code)
                });
                board.mark(&code, marks)?;
                site.into_iter().for_each(|site| file.place(&code, site));
                follows = is_following;
            }
            Change::Move {
                space,
                site,
                follows: is_following,
            } => {
                board.province(&space)?;
                file.place(&space, site);
                follows = is_following;
            }
            Change::Describe {
                space,
                marks,
                borders,
            } => {
                board.set_crossings(&space, borders)?;
                follows = board.province(&space)?.kind != marks.kind;
                board.mark(&space, marks)?;
            }
            Change::Remove {
                space,
                follows: is_following,
            } => {
                board
                    .spaces
                    .remove(&space)
                    .ok_or(DesignError::NoSuchSpace(space))?;
                follows = is_following;
            }
            Change::ToggleBorder(ends) => board.toggle_border(ends)?,
            Change::TakeBordersFromPicture => {
                let picture = Board::in_picture(&self.0)?.ok_or(DesignError::NoGeography)?;
                (board.army, board.fleet) = (picture.army, picture.fleet);
            }
            Change::SetPower { key, nation } => {
                let may_rekey = key
                    .as_ref()
                    .is_some_and(|key| !base.powers.contains_key(key) && file.has_plain_power(key));
                board.set_power(key, nation, |key| base.powers.contains_key(key), may_rekey)?;
            }
            Change::RemovePower(key) => {
                board
                    .powers
                    .remove(&key)
                    .ok_or(DesignError::NoSuchPower(key))?;
                require(board.powers.len() > 1, DesignError::TooFewPowers)?;
            }
            Change::Rewrite(_) | Change::SetDetails(_) => {}
        }
        let changed = self.with_board(file, board, &base)?;
        match Some(&changed)
            .filter(|_| follows)
            .map(|changed| Board::in_picture(&changed.0))
            .transpose()?
            .flatten()
        {
            Some(after) => {
                let mut board = Board::of(&changed.0);
                board.follow(&Board::in_picture(&self.0)?.unwrap_or_default(), &after);
                changed.with_board(File::read(changed.0.source())?, board, &base)
            }
            None => Ok(changed),
        }
    }

    /// The board of the variant that it extends, or an empty one.
    fn base(&self) -> Board {
        let base = self
            .0
            .sources()
            .get(1)
            .and_then(|_| Variant::from_sources(self.0.sources()[1..].to_vec()).ok());
        base.map(|base| Board::of(&base)).unwrap_or_default()
    }

    fn with_board(&self, mut file: File, mut board: Board, base: &Board) -> Done<Self> {
        let before = Board::of(&self.0);
        board.mend();
        file.write(&before, &board, base);
        // A count that was a bare majority stays one.
        let [old, new] = [&before, &board].map(|board| board.center_count() / 2 + 1);
        if old != new && self.0.victory_count() == old {
            file.set(&["victory"], "count", new as i64);
        }
        Self::written(&file)
    }
}
