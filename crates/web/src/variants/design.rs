//! The designer's page: the map, what is wrong with it, and the forms that change it.

use askama::Template;
use chancery_atlas::{Geometry, Theme};
use chancery_design::{Board, Crossing, DesignError, Details, Draft, Kind, Province, doubts};
use chancery_game::Variant;
use chancery_game::judge::UnitKind;
use chancery_office::{Design, OfficeError};
use serde::Serialize;

use super::{Faults, file_of, opening};
use crate::failure::{Failure, sentence};
use crate::parts::Choice;
use crate::visit::{Answer, Visit};

pub(super) const KINDS: [(&str, &str, Kind); 4] = [
    ("land", "Land", Kind::Land),
    ("sea", "Sea", Kind::Sea),
    ("port", "Port: land that convoys", Kind::Port),
    ("impassable", "Impassable", Kind::Impassable),
];
pub(super) const COASTS: [(&str, &str); 4] = [
    ("NC", "north"),
    ("EC", "east"),
    ("SC", "south"),
    ("WC", "west"),
];

/// What the script draws on the map.
#[derive(Default, Serialize)]
struct Overlay {
    pins: Vec<Pin>,
    crossings: Vec<[String; 2]>,
    chosen: Option<String>,
    neighbors: Vec<String>,
    has_geography: bool,
}

#[derive(Serialize)]
struct Pin {
    code: String,
    name: String,
    at: [f64; 2],
    is_faulty: bool,
}

#[derive(Template)]
#[template(path = "variants/design.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    design: Design,
    variant: &'a Variant,
    details: Details,
    /// Empty, if only its file can change it.
    board: Board,
    is_editable: bool,
    /// Or why there is none.
    map: Result<String, String>,
    overlay: Overlay,
    faults: Faults,
    doubts: Vec<String>,
    is_playable: bool,
    /// The number that it would have in the bank.
    version: u32,
}

impl Page<'_> {
    fn path(&self) -> String {
        format!("/designs/{}", self.design.id)
    }

    fn overlay_json(&self) -> String {
        serde_json::to_string(&self.overlay).unwrap_or_default()
    }

    fn chosen(&self) -> Option<(&String, &Province)> {
        self.board
            .spaces
            .get_key_value(self.overlay.chosen.as_ref()?)
    }

    fn name(&self, code: &str) -> &str {
        self.board
            .spaces
            .get(code)
            .map_or("", |province| &province.name)
    }

    fn spaces(&self, none: &str, is_wanted: impl Fn(&String) -> bool) -> Vec<Choice> {
        let mut spaces: Vec<_> = self
            .board
            .spaces
            .iter()
            .filter(|space| is_wanted(space.0))
            .map(|(code, it)| Choice::new(code, &it.name))
            .collect();
        spaces.sort_by_key(|choice| choice.label.to_lowercase());
        Choice::or_none(none, spaces)
    }

    fn all_spaces(&self) -> Vec<Choice> {
        self.spaces("None", |_| true)
    }

    fn strangers(&self, code: &str) -> Vec<Choice> {
        let neighbors = self.board.neighbors(code);
        self.spaces("No other", |other| {
            other != code && !neighbors.contains(other)
        })
    }

    fn powers(&self) -> Vec<Choice> {
        Choice::or_none(
            "Nobody",
            self.board
                .powers
                .iter()
                .map(|(key, nation)| Choice::new(key, &nation.name)),
        )
    }

    fn color(&self, key: &str) -> String {
        let index = self.variant.power(key).map(|power| power.index());
        index
            .and_then(|index| Theme::Color.colors(self.variant).into_iter().nth(index))
            .unwrap_or_default()
    }

    fn kinds(&self, is_new: bool) -> Vec<Choice> {
        let by_ground =
            (is_new && self.overlay.has_geography).then(|| Choice::new("", "As on the map"));
        by_ground
            .into_iter()
            .chain(KINDS.map(|kind| Choice::new(kind.0, kind.1)))
            .collect()
    }

    fn kind(&self, province: &Province) -> &'static str {
        KINDS
            .iter()
            .find(|kind| kind.2 == province.kind)
            .map_or("", |kind| kind.0)
    }

    fn units(&self, code: &str) -> Vec<Choice> {
        let coasts = self.board.coasts(code);
        let on_coasts = COASTS
            .iter()
            .filter(|coast| coasts.contains(coast.0))
            .map(|coast| {
                Choice::new(
                    format!("F/{}", coast.0),
                    format!("Fleet, {} coast", coast.1),
                )
            });
        let fleets = on_coasts.chain(coasts.is_empty().then(|| Choice::new("F", "Fleet")));
        Choice::or_none("None", [Choice::new("A", "Army")].into_iter().chain(fleets))
    }

    fn unit(&self, province: &Province) -> String {
        match province.unit.as_ref().map(|unit| (unit.kind, &unit.coast)) {
            None => String::new(),
            Some((UnitKind::Army, _)) => "A".to_owned(),
            Some((UnitKind::Fleet, coast)) => coast
                .as_ref()
                .map_or("F".to_owned(), |coast| format!("F/{coast}")),
        }
    }

    /// How fleets cross a border: `no`, `yes`, or the coasts that they leave from.
    fn sailing(&self, crossing: &Crossing) -> String {
        match (crossing.fleets, crossing.coasts.is_empty()) {
            (false, _) => "no".to_owned(),
            (true, true) => "yes".to_owned(),
            (true, false) => Vec::from_iter(crossing.coasts.iter().map(String::as_str)).join(" "),
        }
    }

    fn sailings(&self, province: &Province, crossing: &Crossing) -> Vec<Choice> {
        let mut choices = Choice::list(&[("no", "No"), ("yes", "Yes")]);
        if province.kind == Kind::Land {
            choices.extend(
                COASTS.map(|coast| Choice::new(coast.0, format!("By the {} coast", coast.1))),
            );
            choices.extend(Choice::list(&[
                ("NC SC", "By north and south"),
                ("EC WC", "By east and west"),
            ]));
        }
        let own = self.sailing(crossing);
        choices.extend(
            (!choices.iter().any(|choice| choice.is(&own)))
                .then(|| Choice::new(&own, format!("By {own}"))),
        );
        choices
    }
}

/// A later release has changed a variant that the design extends, so that only its file can be shown.
#[derive(Template)]
#[template(path = "variants/unreadable.html")]
struct Unreadable<'a> {
    at: &'a Visit<'a>,
    design: Design,
    why: String,
}

pub(super) fn own(at: &Visit) -> Result<Design, Failure> {
    Ok(at.office.design(
        at.own_account()?,
        at.param("design")
            .parse()
            .map_err(|_| OfficeError::NoSuchDesign)?,
    )?)
}

pub(super) fn drawn(variant: &Variant) -> Result<std::sync::Arc<Geometry>, DesignError> {
    Geometry::of(variant).map_err(|error| DesignError::in_file(variant.source(), &[error]))
}

fn overlay(
    geometry: &Geometry,
    variant: &Variant,
    faulty: &[chancery_atlas::Disagreement],
) -> Overlay {
    let pin = |space| {
        let (names, is_faulty) = (
            variant.space_names(space),
            faulty.iter().any(|fault| fault.spaces.contains(&space)),
        );
        Some(Pin {
            code: names.code.clone(),
            name: names.name.clone(),
            at: geometry.place_of(variant, space)?,
            is_faulty,
        })
    };
    Overlay {
        pins: variant.board().spaces().filter_map(pin).collect(),
        crossings: geometry
            .crossings(variant)
            .into_iter()
            .map(|ends| ends.map(|end| variant.space_names(end).code.clone()))
            .collect(),
        has_geography: geometry.has_geography(),
        ..Overlay::default()
    }
}

pub fn page(at: &Visit) -> Answer {
    let design = own(at)?;
    let draft = match Draft::read(&design.source) {
        Ok(draft) => draft,
        Err(error) => {
            return at.page(Unreadable {
                at,
                design,
                why: sentence(error),
            });
        }
    };
    let (variant, board, geometry) = (draft.variant(), draft.board(), drawn(draft.variant()));
    let faults = geometry
        .as_ref()
        .map(|geometry| geometry.disagreements(variant))
        .unwrap_or_default();
    let mut overlay = geometry
        .as_ref()
        .map(|geometry| overlay(geometry, variant.ground(), &faults))
        .unwrap_or_default();
    let (is_editable, board) = (board.is_some(), board.unwrap_or_default());
    overlay.chosen = at
        .form
        .given("space")
        .filter(|code| board.spaces.contains_key(*code))
        .map(str::to_owned);
    overlay.neighbors = overlay
        .chosen
        .iter()
        .flat_map(|code| board.neighbors(code))
        .collect();
    let unplayable = Variant::from_toml(variant.source()).err().map(|error| {
        match variant.board().centers().count() {
            0 => "it has no supply centre yet".to_owned(),
            _ => error.to_string(),
        }
    });
    at.page(Page {
        at,
        variant,
        details: draft.details(),
        board,
        is_editable,
        map: geometry
            .map(|geometry| opening(variant, &geometry))
            .map_err(sentence),
        overlay,
        faults: Faults(
            faults
                .into_iter()
                .map(|fault| sentence(fault.message))
                .collect(),
        ),
        is_playable: unplayable.is_none(),
        doubts: unplayable
            .into_iter()
            .chain(doubts(variant))
            .map(sentence)
            .collect(),
        version: at
            .office
            .versions(variant.name())?
            .first()
            .map_or(1, |latest| latest.version + 1),
        design,
    })
}

pub fn file(at: &Visit) -> Answer {
    file_of(Draft::read(&own(at)?.source)?.variant())
}
