//! A variant's rules, and a game's house rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use chancery_desk::Desk;
use chancery_document::Block;
use chancery_game::{Ruling, Setup, Variant};
use chancery_judge::Rules;
use chancery_notation::{Notation, describe_preset, describe_rule, describe_ruling};

use super::Composer;
use crate::{Extra, Section};

fn house_rules(desk: &Desk) -> Section {
    let mut blocks = desk.procedure().blocks;
    let rulebook = desk.rulebook();
    let unusual: Vec<_> = Ruling::differences(rulebook.rules(), Rules::default()).collect();
    let preface = match unusual.is_empty() {
        true => "",
        false => " These rulings differ from today’s.",
    };
    blocks.push(Block::heading("Judging"));
    blocks.push(Block::text(format!(
        "{}{preface}",
        describe_preset(rulebook.preset())
    )));
    let entry =
        |ruling: Ruling| Block::entry(describe_rule(ruling.rule()), describe_ruling(ruling));
    blocks.extend(unusual.into_iter().map(entry));
    Section {
        subtitle: Some(format!("as played in {}", desk.name())),
        ..Section::new("House rules", blocks)
    }
}

impl Composer<'_> {
    pub(super) fn rules(&mut self) -> Vec<Section> {
        let (zine, games) = (self.material.zine, self.material.games);
        let section = |extra: &Extra| match extra {
            Extra::Rules { title, sources } => match Variant::from_sources(sources.clone()) {
                Ok(variant) => Some(self.variant_rules(&Arc::new(variant))),
                Err(_) => {
                    self.faults
                        .push(format!("the rules of {title} cannot be read"));
                    None
                }
            },
            Extra::Records(_) => None,
            Extra::HouseRules { game } => {
                let carried = games.iter().find(|carried| carried.listing.game == *game);
                carried.map(|carried| house_rules(&carried.desk))
            }
        };
        zine.extras().iter().filter_map(section).collect()
    }

    fn variant_rules(&mut self, variant: &Arc<Variant>) -> Section {
        let (page, title) = (
            Notation::new(variant.clone()).variant_page(1),
            variant.title(),
        );
        // The section has its own title and credit.
        let rules = page.splitn(3, "\n\n").last().unwrap_or_default();
        let mut blank = Setup::default();
        blank.units = Some(BTreeMap::new());
        let blank = blank.start(variant.clone(), variant.rules()).ok();
        let caption = format!("The board of {title}");
        let miller = variant.miller_code().map(|text| format!(" · {text}"));
        Section {
            kicker: Some(format!("Variant rules{}", miller.unwrap_or_default())),
            subtitle: Some(format!("by {}", variant.designer().trim_end_matches('.'))),
            map: blank.and_then(|game| self.position_map(game.full_view(), &caption)),
            ..Section::new(
                title,
                self.markdown(rules, &format!("the rules of {title}"), None),
            )
        }
    }
}
