//! A variant's levels, money and devices.

use chancery_game::mechanics::{MarketRules, ParatimeRules, PurseRules, RuleSet};
use chancery_judge::Power;

use crate::Notation;
use crate::write::{count, list};

impl Notation {
    pub(crate) fn economy(&self) -> Vec<String> {
        let (variant, economy) = (&self.variant, self.variant.economy());
        let mut facts = Vec::new();
        if variant.has_levels() {
            let levels = count(variant.levels().count(), "level");
            facts.push(format!("The board has {levels}. {LEVELS}"));
        }
        for (level, rules) in variant.levels().zip(variant.level_rules()) {
            facts.extend(
                rules
                    .iter()
                    .map(|rules| format!("Level {level} is played as `{}`.", rules.name)),
            );
        }
        if variant.takes_proposals() {
            let sets = RuleSet::all().map(|rule_set| format!("`{}`", rule_set.name()));
            facts.push(format!("{PROPOSALS} The sets are {}.", list(sets, "and")));
        }
        facts.extend(economy.purse.iter().flat_map(purse));
        facts.extend(
            economy
                .paratime
                .iter()
                .flat_map(|rules| paratime(rules, variant.has_purse())),
        );
        facts.extend(economy.market.iter().flat_map(market));
        facts
    }

    /// Who runs which nation on each level, if that changes.
    pub(crate) fn nations_table(&self) -> Option<String> {
        let variant = &self.variant;
        let row = |power: Power| {
            let nations = variant
                .levels()
                .map(|level| Some(&*variant.nation(power, level)?.name));
            let nations: Vec<_> = nations.collect::<Option<_>>()?;
            Some(format!(
                "\n| {} | {} |",
                variant.power_names(power).name,
                nations.join(" | ")
            ))
        };
        let rows: String = variant
            .board()
            .played_powers()
            .map(row)
            .collect::<Option<_>>()?;
        let head: String = variant
            .levels()
            .map(|level| format!(" {level} |"))
            .collect();
        let rule = " --- |".repeat(variant.levels().count());
        (variant.has_levels()).then(|| format!("| player |{head}\n| --- |{rule}{rows}"))
    }
}

fn purse(rules: &PurseRules) -> Vec<String> {
    let PurseRules {
        start,
        build,
        upkeep,
        battle,
        income,
        demobilize,
        ..
    } = rules;
    let stalemate = " If every player is in debt then, the game is a stalemate.";
    vec![
        format!(
            "Each player starts with {start} credits. Money limits units, and centres do not: a \
             build costs {build}, and nobody must remove."
        ),
        format!(
            "After each season of moves a unit costs {upkeep}, and {battle} more if it was in a \
             battle. Then, before an adjustment, each centre earns {income}."
        ),
        format!(
            "`Demobilise A Mun` gives up a unit in its home country for {demobilize}, unless it \
             is attacked. Its upkeep is still due."
        ),
        format!("{DEBT}{}", if rules.stalemate { stalemate } else { "" }),
    ]
}

fn paratime(rules: &ParatimeRules, is_priced: bool) -> Vec<String> {
    let ParatimeRules {
        build,
        upkeep,
        operate,
        haul,
        dismantle,
        ..
    } = rules;
    let throws = rules
        .escapes
        .iter()
        .map(|escape| list(escape.iter().map(u8::to_string), "or"));
    let throws = Vec::from_iter(throws).join(", and the next season ");
    let prices = format!(
        "A T or R costs {} to build in a centre and {build} elsewhere, {upkeep} in upkeep, \
         {operate} to operate and {haul} to move. Dismantling gives back {dismantle}.",
        rules.build_in_center
    );
    let mut facts = vec![DEVICES.to_owned(), TRAVEL.to_owned()];
    facts.push(format!(
        "{HYPERSPACE} It needs {throws}. After that it is gone."
    ));
    facts.extend(is_priced.then_some(prices));
    facts
}

fn market(rules: &MarketRules) -> Vec<String> {
    let MarketRules {
        salvage,
        trade,
        bonus_every,
        bonus_limit,
    } = rules;
    vec![
        DEALS.to_owned(),
        format!("`Salvage A Mun` sells a unit to the gamesmaster for {salvage}. {AUCTIONS}"),
        format!(
            "`Trade 9 with Jade`, with the moves, sends up to {trade} credits for each level on \
             which a route joins the two players' territories, through no space that another \
             owns or occupies."
        ),
        format!(
            "Trade earns its receiver a bonus of 1 for every {bonus_every}, and at most \
             {bonus_limit} from one sender."
        ),
    ]
}

const LEVELS: &str = "Name the level of an order by a heading, `Level III`, or a prefix, \
    `III: A Mun - Bur`. With neither, it is the one level on which you have such a unit. \
    `Mun III` names one space.";
const PROPOSALS: &str = "With the first orders each player may propose a rule set: `Propose blowup`. \
    A nation is drawn, and each level uses the set of whoever runs that nation there.";
const DEBT: &str = "If a player is in debt at a deadline for moves, all of that player's pieces \
    stand unordered.";
const DEVICES: &str = "With each season's moves a player may build one transmitter or receiver, on \
    land that the player controls and nobody attacks: `Build T Mun`. It has no strength, and is \
    captured with its space. Later it may move to adjacent land that nobody attacks, `T Mun - Bur`, \
    or be dismantled at home, `Dismantle T Mun`.";
const TRAVEL: &str = "A unit crosses to the same space on another level by three orders: \
    `III: A Mun to level V`, `III: T Mun sends to level V` and `V: R Mun receives from level III`. \
    The T and the R may leave the level out. Each passes one unit a season, and fails if attacked.";
const HYPERSPACE: &str = "A unit that is sent and not received is lost in hyperspace. In each season \
    of moves one working R is drawn for it, and a die is thrown. If it gets out, the unit that was \
    meant for that R is lost in its place.";
const DEALS: &str = "`Pay 20 to Jade` sends credits. `Sell A Mun to Jade for 30` needs Jade's \
    `Buy A Mun from Navy for 30`, and `Give` needs `Accept`. `Rent T Mun to Jade for 5` needs \
    `Rent T Mun from Navy for 5`, unless it is free. All deals are published.";
const AUCTIONS: &str = "`Auction A Mun for at least 10` offers a piece to all, who answer with \
    `Bid 12 for A Mun`.";
