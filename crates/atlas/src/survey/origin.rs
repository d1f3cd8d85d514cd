//! Where a variant's map comes from: its own sites, another variant's map, or its borders alone.

use chancery_game::{FileError, Variant};
use toml::Spanned;

use super::briefs::check_size;
use super::fit::{Brief, MAX_FITTED_SPACES};
use super::plan::Plan;
use super::projection::{Globe, Projection};
use super::territory::{Planned, Territory};
use super::{base_of, check, framing, schematic, shapes};
use crate::geometry::Geometry;

/// The most sites in one map.
const MAX_SITES: usize = 20_000;
/// A schematic map with more than one crossing in so many borders is harder to read than a diagram.
const BORDERS_TO_A_CROSSING: usize = 9;

impl Territory {
    /// Nothing, if no flat map shows the board well.
    pub fn of(variant: &Variant) -> Planned<Option<Self>> {
        let Some(plan) = Plan::read(variant.source())? else {
            return Ok(Self::inherited(variant)?.or_else(|| Self::schematic(variant)));
        };
        if plan.get_ref().site_count() > MAX_SITES {
            return Err(FileError::at(
                &plan,
                format!("a map may have at most {MAX_SITES} sites"),
            ));
        }
        let territory = match lender(variant, &plan)? {
            Some(base) if plan.get_ref().site_count() == 0 => {
                Self::borrowed(variant, &plan, &base)?
            }
            Some(base) => {
                Self::redrawn(variant, plan.get_ref(), &base)?.changed(variant, plan.get_ref())?
            }
            None => Self::own(variant, &plan)?,
        };
        Ok(Some(territory))
    }

    fn schematic(variant: &Variant) -> Option<Self> {
        let territory = Self::fitted(variant, &schematic::brief(variant)?, None);
        let gaps = territory.crossings.len() + territory.signposts.len();
        (gaps * BORDERS_TO_A_CROSSING <= schematic::border_count(variant.board()))
            .then_some(territory)
    }

    /// The map of the variant that is extended, drawn again if the board has changed.
    fn inherited(variant: &Variant) -> Planned<Option<Self>> {
        let Some(base) = base_of(variant).filter(has_geography) else {
            return Ok(None);
        };
        let same_codes = base
            .board()
            .spaces()
            .all(|space| variant.space(&base.space_names(space).code).is_some());
        if same_codes
            && let Some(territory) = Self::of_base(&base)?
                .filter(|territory| territory.fits(variant) && territory.agrees(variant))
        {
            return Ok(Some(territory));
        }
        let is_small = check_size(variant).is_ok();
        is_small
            .then(|| Self::redrawn(variant, &Plan::default(), &base))
            .transpose()
    }

    fn of_base(base: &Variant) -> Planned<Option<Self>> {
        let territory = Self::of(base).map_err(|error| in_map_of(base, error))?;
        Ok(territory.map(|territory| Self {
            title: None,
            ..territory
        }))
    }

    fn borrowed(variant: &Variant, plan: &Spanned<Plan>, base: &Variant) -> Planned<Self> {
        let territory =
            Self::of_base(base)?.ok_or_else(|| FileError::at(plan, "there is no map to change"))?;
        territory.changed(variant, plan.get_ref())
    }

    fn redrawn(variant: &Variant, plan: &Plan, base: &Variant) -> Planned<Self> {
        let (brief, base) = brief_over(variant, plan, base)?;
        Ok(Self {
            legend: base.legend,
            ..Self::fitted(variant, &brief, base.projection.clone())
        })
    }

    /// Sites that were placed with care are used as they are, if the map then agrees with the rules.
    fn own(variant: &Variant, spanned: &Spanned<Plan>) -> Planned<Self> {
        let (plan, frame) = (spanned.get_ref(), framing::given(spanned)?);
        let is_careful = plan.site_count() >= 2 * plan.spaces.len().max(1) && plan.boxes.is_empty();
        match frame {
            Some((globe @ Globe::Azimuthal(_), frame))
                if is_careful || !plan.may_fit() || plan.spaces.len() > MAX_FITTED_SPACES =>
            {
                let projection = Projection::new(
                    globe,
                    frame,
                    plan.width.map_or(framing::USUAL_WIDTH, |width| width.0),
                );
                let exact = Self::nearest(variant, plan, projection)
                    .and_then(|territory| territory.changed(variant, plan));
                let is_final =
                    !plan.may_fit() || plan.reshapes() || plan.spaces.len() > MAX_FITTED_SPACES;
                if is_final
                    || exact
                        .as_ref()
                        .is_ok_and(|territory| territory.agrees(variant))
                {
                    return exact;
                }
            }
            _ => {
                if let Some(fit) = plan.fit.as_ref().filter(|_| !plan.may_fit()) {
                    return Err(FileError::at(
                        fit,
                        "a map that is not fitted needs `center` and `frame-km`",
                    ));
                }
            }
        }
        let (brief, projection) = Brief::on_earth(variant, spanned)?;
        Self::fitted(variant, &brief, Some(projection)).changed(variant, plan)
    }

    fn changed(mut self, variant: &Variant, plan: &Plan) -> Planned<Self> {
        if let Some(projection) = self.projection.clone() {
            self.reshape(plan, &projection)?;
            self.furnish(variant, plan, &projection)?;
        }
        Ok(self)
    }

    fn agrees(&self, variant: &Variant) -> bool {
        check::shapes_agree(&shapes(variant, self), variant)
    }
}

/// What the map of `variant` would be fitted to, if it has geography.
pub(super) fn brief(variant: &Variant) -> Planned<Option<Brief>> {
    let plan = Plan::read(variant.source())?.unwrap_or_else(|| Spanned::new(0..0, Plan::default()));
    Ok(match lender(variant, &plan)? {
        Some(base) => Some(brief_over(variant, plan.get_ref(), &base)?.0),
        None if plan.span().is_empty() => None,
        None => Some(Brief::on_earth(variant, &plan)?.0),
    })
}

fn brief_over(
    variant: &Variant,
    plan: &Plan,
    base: &Variant,
) -> Planned<(Brief, std::sync::Arc<Geometry>)> {
    let refuse = |message: String| FileError::at(&Spanned::new(0..0, ()), message);
    check_size(variant).map_err(refuse)?;
    let geometry = Geometry::of(base).map_err(|error| in_map_of(base, error))?;
    let projection = geometry
        .projection
        .as_ref()
        .ok_or_else(|| refuse(format!("{} has no map to change", base.title())))?;
    Ok((Brief::over(variant, plan, &geometry, projection)?, geometry))
}

/// The variant whose map `plan` changes, if it has no ground of its own.
fn lender(variant: &Variant, spanned: &Spanned<Plan>) -> Planned<Option<Variant>> {
    let plan = spanned.get_ref();
    let has_frame =
        plan.center.is_some() || plan.frame_km.is_some() || plan.frame_degrees.is_some();
    let base =
        match &plan.extends {
            Some(name) => {
                let base = Variant::built_in(name.get_ref())
                    .and_then(|base| Variant::from_sources(base.sources().to_vec()).ok());
                Some(base.ok_or_else(|| {
                    FileError::at(name, "no built-in variant has a map of this name")
                })?)
            }
            None => base_of(variant).filter(|base| !has_frame && has_geography(base)),
        };
    let changes_ground = !(plan.lakes.is_empty()
        && plan.coastline.is_empty()
        && plan.scenery.is_empty()
        && plan.boxes.is_empty());
    if base.is_some()
        && (has_frame || plan.width.is_some() || (changes_ground && plan.site_count() == 0))
    {
        let message = "a map that extends another has no centre, frame or width of its own, \
            and no scenery, boxes or coastline unless it has sites";
        return Err(plan.extends.as_ref().map_or_else(
            || FileError::at(spanned, message),
            |name| FileError::at(name, message),
        ));
    }
    Ok(base)
}

fn has_geography(variant: &Variant) -> bool {
    variant
        .sources()
        .iter()
        .any(|source| !matches!(Plan::read(source), Ok(None)))
}

fn in_map_of(base: &Variant, mut error: FileError) -> FileError {
    error.message = format!("in the map of {}: {error}", base.title());
    error.span = 0..0;
    error
}
