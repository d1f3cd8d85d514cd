//! The board itself: sea, land, ownership, borders, names and centres.

use std::collections::BTreeSet;
use std::fmt::Display;

use chancery_judge::{Power, Space, Terrain};

use super::svg::{Svg, Tag, Type, path, rectangle, stroke, tag};
use super::{Scene, Theme};
use crate::geometry::{Label, Line, Province};
use crate::lettering::{Font, Strip};
use crate::plane::{Bounds, Point};
use crate::twin::SEAM;

impl Scene<'_> {
    /// The spaces that can be seen, with the codes of their shapes, so
    /// that a small diagram is a small file.
    fn provinces(&self) -> impl Iterator<Item = (Space, &str, &Province)> {
        let level = self.view.level().or(self.variant.levels().next());
        let spaces = self.variant.board().spaces();
        let spaces = spaces.filter(move |&it| self.variant.level_of(it) == level);
        spaces.filter_map(|space| {
            let province = self.geometry.province(self.variant, space)?;
            let ground = self.variant.ground_space(space);
            let code = self.variant.ground().space_names(ground).code.as_str();
            let mut rings = province.land.iter().chain(&province.water);
            rings
                .any(|ring| self.shows(ring))
                .then_some((space, code, province))
        })
    }

    fn shows(&self, line: &Line) -> bool {
        let near = self.window.grown(20.0);
        Bounds::of(line.iter().copied()).is_some_and(|bounds| near.holds(bounds.clamp(near.min)))
    }

    pub(super) fn visible(&self, lines: &[Line]) -> String {
        path(lines.iter().filter(|line| self.shows(line)))
    }

    pub(super) fn draw_board(&self, svg: &mut Svg) {
        let (geometry, palette) = (self.geometry, self.palette);
        let is_diagram = geometry.is_diagram;
        let ground = if is_diagram {
            palette.paper
        } else {
            palette.sea
        };
        svg.add(rectangle(Point::default(), geometry.size).fill(ground));
        self.define_land(svg);
        self.draw_fixed(svg, "beneath", Self::draw_beneath);
        self.draw_fog_at_sea(svg);
        // Water comes first, since land is drawn over it.
        let (seas, lands): (Vec<_>, Vec<_>) = self
            .provinces()
            .partition(|province| province.2.land.is_empty());
        svg.within(
            tag("g").set("id", "spaces").set("fill-rule", "evenodd"),
            |svg| {
                for (space, code, province) in seas.into_iter().chain(lands) {
                    self.draw_space(svg, space, code, province);
                }
            },
        );
        svg.within(
            tag("g")
                .set("pointer-events", "none")
                .set("aria-hidden", true),
            |svg| {
                svg.add(
                    self.shape("scenery")
                        .set("fill-rule", "evenodd")
                        .fill("url(#impassable)")
                        .stroke(palette.faint_ink, 0.6),
                );
                self.draw_fixed(svg, "above", Self::draw_above);
            },
        );
    }

    fn water(&self, code: &str, province: &Province) -> Tag {
        match self.shapes {
            Some(_) => self.shape(format_args!("water-{code}")),
            None => tag("path").set("d", self.visible(&province.water)),
        }
    }

    /// Beneath all the land, since water need not follow the coast.
    fn draw_fog_at_sea(&self, svg: &mut Svg) {
        for (space, code, province) in self.provinces() {
            if !province.water.is_empty() && self.is_in_fog(space) {
                svg.add(self.fogged(self.water(code, province)));
            }
        }
    }

    pub(super) fn fogged(&self, shape: Tag) -> Tag {
        shape
            .fill(self.palette.fog)
            .set("fill-opacity", 0.45)
            .set("fill-rule", "evenodd")
    }

    /// One that [`Scene::define_land`] or [`Scene::define_shapes`] has given.
    fn shape(&self, id: impl Display) -> Tag {
        tag("use").set(
            "href",
            format_args!("{}#{id}", self.shapes.unwrap_or_default()),
        )
    }

    /// A layer that no turn changes.
    fn draw_fixed(&self, svg: &mut Svg, id: &str, draw: fn(&Self, &mut Svg)) {
        match self.shapes {
            Some(_) => svg.add(self.shape(id)),
            None => draw(self, svg),
        }
    }

    pub(super) fn define_shapes(&self, svg: &mut Svg) {
        self.define_land(svg);
        svg.within(tag("defs"), |svg| {
            for (_, code, province) in self
                .provinces()
                .filter(|province| !province.2.water.is_empty())
            {
                svg.add(
                    tag("path")
                        .set("id", format_args!("water-{code}"))
                        .set("d", self.visible(&province.water)),
                );
            }
            svg.within(tag("g").set("id", "beneath"), |svg| self.draw_beneath(svg));
            svg.within(tag("g").set("id", "above"), |svg| self.draw_above(svg));
        });
    }

    fn draw_beneath(&self, svg: &mut Svg) {
        match self.geometry.is_diagram {
            true => self.draw_links(svg),
            false => self.draw_sea(svg),
        }
    }

    fn draw_above(&self, svg: &mut Svg) {
        let frontiers = self.visible(&self.geometry.frontiers);
        let shade = stroke(&frontiers, self.palette.ink, 6.5).set("stroke-linecap", "butt");
        svg.add(shade.set("opacity", 0.1));
        svg.add(stroke(&frontiers, self.palette.ink, 1.5));
        self.draw_passages(svg);
        self.draw_names(svg);
    }

    pub(super) fn define_land(&self, svg: &mut Svg) {
        if self.shapes.is_some() {
            return;
        }
        svg.within(tag("defs"), |svg| {
            for (_, code, province) in self
                .provinces()
                .filter(|province| !province.2.land.is_empty())
            {
                svg.add(
                    tag("path")
                        .set("id", format_args!("land-{code}"))
                        .set("d", self.visible(&province.land)),
                );
            }
            svg.add(
                tag("path")
                    .set("id", "scenery")
                    .set("d", self.visible(&self.geometry.scenery)),
            );
        });
    }

    /// Only the land and who owns it. [`Scene::define_land`] has given the shapes.
    pub(super) fn draw_plain_board(&self, svg: &mut Svg) {
        svg.add(rectangle(Point::default(), self.geometry.size).fill(self.palette.sea));
        svg.within(tag("g").set("fill-rule", "evenodd"), |svg| {
            for (space, code, province) in self
                .provinces()
                .filter(|province| !province.2.land.is_empty())
            {
                self.draw_space(svg, space, code, province);
            }
        });
    }

    /// The margin between a board and its twin.
    pub(super) fn draw_seam(&self, svg: &mut Svg) {
        let (Some(left), Some(prefix)) = (self.geometry.seam, self.variant.twin_prefix()) else {
            return;
        };
        let (palette, height) = (self.palette, self.geometry.size.1);
        let margin = rectangle(Point(left, -2.0), Point(SEAM, height + 4.0));
        svg.add(margin.fill(palette.paper).stroke(palette.ink, 0.8));
        let (font, size, color) = (Font::SmallCaps, 26.0, palette.ink);
        let title = format!("The twin board: {prefix} before each code");
        svg.text(
            &title,
            Point(left + SEAM + 20.0, 34.0),
            Type { font, size, color },
        );
    }

    fn draw_sea(&self, svg: &mut Svg) {
        let (geometry, palette) = (self.geometry, self.palette);
        svg.add(
            stroke(&self.visible(&geometry.graticule), palette.sea_ink, 0.5).set("opacity", 0.16),
        );
        svg.within(tag("g").fill("none").stroke(palette.shallows, 8.0), |svg| {
            for (_, code, _) in self
                .provinces()
                .filter(|province| !province.2.land.is_empty())
            {
                svg.add(tag("use").set("href", format_args!("#land-{code}")));
            }
            svg.add(tag("use").set("href", "#scenery"));
        });
        svg.add(stroke(&self.visible(&geometry.sea_borders), palette.sea_ink, 1.0).dashed("5 4"));
        let impassable = self
            .provinces()
            .filter(|it| self.variant.board().terrain(it.0) == Terrain::Impassable);
        let closed = impassable
            .map(|it| &it.2.water)
            .chain([&geometry.closed_waters])
            .map(|rings| self.visible(rings));
        for data in closed.filter(|data| geometry.is_fitted && !data.is_empty()) {
            svg.add(
                tag("path")
                    .set("d", data)
                    .fill("url(#impassable)")
                    .set("fill-rule", "evenodd")
                    .set("opacity", 0.7),
            );
        }
    }

    fn draw_links(&self, svg: &mut Svg) {
        for (army, fleet) in [(true, true), (true, false), (false, true)] {
            let links = self
                .geometry
                .links
                .iter()
                .filter(|link| (link.army, link.fleet) == (army, fleet));
            svg.add(self.link(&path(links.map(|link| link.ends)), army, fleet));
        }
    }

    pub(super) fn link(&self, data: &str, army: bool, fleet: bool) -> Tag {
        match (army, fleet) {
            (true, true) => stroke(data, self.palette.faint_ink, 2.6),
            (true, false) => stroke(data, self.palette.faint_ink, 1.0),
            _ => stroke(data, self.palette.sea_ink, 1.2).dashed("5 4"),
        }
    }

    /// Whose colour a space takes, and whether it is theirs or only in their sphere.
    fn tint(&self, space: Space, province: &Province) -> Option<(Power, bool)> {
        if self.variant.board().is_center(space) {
            return Some((self.position.owner(space)?, true));
        }
        if self.variant.mechanics().fog {
            let held = self
                .view
                .provinces()
                .iter()
                .find(|held| held.0 == space && !self.is_in_fog(space));
            return held.map(|held| (held.1, false));
        }
        let capital = self.variant.ground().space(province.follows.as_ref()?)?;
        let capital =
            (self.view.level()).map_or(capital, |level| self.variant.counterpart(capital, level));
        // A province goes with most of the centres round it, and in a tie with its own country's.
        let around: BTreeSet<_> = self.variant.board().neighbors(space).collect();
        let held = |power| {
            around
                .iter()
                .filter(move |&&it| self.position.owner(it) == Some(power))
        };
        let at_home = |power| self.position.owner(capital) == Some(power);
        let claims = self
            .variant
            .board()
            .powers()
            .map(|power| (held(power).count(), at_home(power), power));
        let strongest = claims.filter(|claim| claim.0 > 0 || claim.1).max()?;
        Some((strongest.2, false))
    }

    fn draw_space(&self, svg: &mut Svg, space: Space, code: &str, province: &Province) {
        let palette = self.palette;
        let land = || self.shape(format_args!("land-{code}"));
        let own = &self.variant.space_names(space).code;
        let group = tag("g").set("id", format_args!("space-{own}"));
        svg.within(
            group.point("data-at", self.stand(space).filter(|_| self.has_places)),
            |svg| {
                svg.title(&self.describe(space));
                if !province.water.is_empty() {
                    let water = self.water(code, province);
                    svg.add(match !self.geometry.is_diagram {
                        true if self.geometry.is_fitted && !province.land.is_empty() => {
                            self.home_waters(water, space, province)
                        }
                        true => water.fill("none").set("pointer-events", "fill"),
                        false => water.fill(palette.sea).stroke(palette.sea_ink, 0.8),
                    });
                }
                if province.land.is_empty() {
                    return;
                }
                let impassable = self.variant.board().terrain(space) == Terrain::Impassable;
                svg.add(land().fill(if impassable {
                    "url(#impassable)"
                } else {
                    palette.paper
                }));
                let edged = land().stroke(palette.faint_ink, 0.85);
                svg.add(match self.tint(space, province) {
                    Some((power, owned)) => {
                        let strength = if owned { 1.0 } else { 0.62 };
                        edged
                            .fill(&self.livery(power).land)
                            .set("fill-opacity", strength)
                    }
                    None if self.is_in_fog(space) && !impassable => self.fogged(edged),
                    None => edged.fill("none"),
                });
            },
        );
    }

    /// Water that belongs to a province is paler than the sea, or takes its owner's colour.
    fn home_waters(&self, water: Tag, space: Space, province: &Province) -> Tag {
        let tint = self
            .tint(space, province)
            .map(|(power, _)| self.livery(power).land.as_str());
        let is_open =
            self.variant.board().terrain(space) != Terrain::Impassable && !self.is_in_fog(space);
        water
            .fill(tint.unwrap_or(self.palette.paper))
            .set("fill-opacity", if is_open { 0.55 } else { 0.0 })
    }

    fn describe(&self, space: Space) -> String {
        let name = &self.variant.space_names(space).name;
        match self
            .position
            .owner(space)
            .map(|power| &self.variant.power_names(power).adjective)
        {
            Some(adjective) => format!("{name}, {adjective} supply centre"),
            None if self.is_in_fog(space) => format!("{name}, in fog"),
            None if self.variant.board().is_center(space) => {
                format!("{name}, neutral supply centre")
            }
            None => name.clone(),
        }
    }

    /// A name that the edge of the picture would cut is left out.
    fn draw_names(&self, svg: &mut Svg) {
        let palette = self.palette;
        let is_whole = |label: &&Label| {
            let mut ink = label.strips().into_iter().flat_map(Strip::samples);
            ink.all(|point| self.window.holds(point))
        };
        let write = |svg: &mut Svg, ashore: bool, color| {
            let provinces = self
                .provinces()
                .filter(|province| province.2.land.is_empty() != ashore);
            let labels = provinces
                .flat_map(|province| &province.2.labels)
                .filter(is_whole);
            labels.for_each(|label| svg.label(label, color));
        };
        write(svg, false, palette.sea_ink);
        if self.theme == Theme::Print {
            // This clears the hatching from behind the letters. Its width is in font units.
            svg.add(
                tag("use")
                    .set("href", "#names")
                    .stroke(palette.paper, 260.0),
            );
        }
        svg.within(tag("g").set("id", "names"), |svg| {
            write(svg, true, palette.ink);
        });
    }

    pub(super) fn draw_centers(&self, svg: &mut Svg) {
        svg.within(
            tag("g")
                .set("pointer-events", "none")
                .set("aria-hidden", true),
            |svg| {
                for (space, _, province) in self.provinces() {
                    if let Some(at) = province.center {
                        let owner = self.position.owner(space).map(|power| self.livery(power));
                        self.pen(svg).center(at, owner);
                    }
                }
            },
        );
    }
}
