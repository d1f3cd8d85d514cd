//! Any position, any orders, any rules, with no account.

mod arrange;
pub mod trial;
mod way_back;

use askama::Template;
use chancery_atlas::Picture;
use chancery_game::judge::{Judge, Source};
use chancery_game::{Game, Orders, Setup, Variant, View};
use chancery_notation::order_set::OrderEditor;
use chancery_notation::{Notation, Problem};
use chancery_office::{Complaint, Receipt, Sheet};

use self::trial::{Sandbox, Trial};
use self::way_back::WayBack;
use crate::failure::Failure;
use crate::game::{files, report};
use crate::game_visit::GameVisit;
use crate::parts::terms::{self, RulingsForm};
use crate::parts::{Choice, Editor, OrderBox, ReceiptView, Results, power_choice};
use crate::visit::{Answer, Visit, json, segment};

/// The most problems that are listed.
const MAX_PROBLEMS: usize = 50;

impl Sandbox {
    /// The orders in `text`, and what is wrong in it.
    pub fn read(&self, text: &str) -> (Orders, Vec<Complaint>) {
        let complaint = |problem: &Problem| Complaint::of(text, problem);
        let sheet = self.notation.read(text);
        match sheet.and_then(|sheet| sheet.orders(self.game.full_view())) {
            Ok(reading) => {
                let problems = reading.problems().iter().take(MAX_PROBLEMS);
                (reading.orders().clone(), problems.map(complaint).collect())
            }
            Err(_) if text.trim().is_empty() => (Orders::new(), Vec::new()),
            Err(problem) => (Orders::new(), vec![complaint(&problem)]),
        }
    }

    pub fn judged(&self, orders: &Orders) -> Game {
        let mut game = self.game.clone();
        game.play(&mut Judge::new(), orders);
        game
    }

    fn editor(&self, at: &Visit, orders: &str) -> Editor<'_> {
        let view = self.game.full_view();
        let title = view.variant().calendar().title(view.phase());
        let order_box = OrderBox {
            sheet: Sheet {
                editor: OrderEditor::new(
                    &self.notation,
                    view,
                    None,
                    view.phase(),
                    vec![view.phase()],
                ),
                text: orders.to_owned(),
            },
            field: "text-orders".to_owned(),
            label: format!("Orders for {title}"),
            title,
        };
        Editor::new(at, vec![order_box])
    }

    fn outlook(&self, text: &str) -> Outlook {
        let (orders, problems) = self.read(text);
        let judged = self.judged(&orders);
        let summary = self.notation.summary(judged.full_view());
        Outlook {
            receipt: Receipt {
                problems,
                ..Receipt::default()
            },
            summary: if orders.is_empty() {
                Vec::new()
            } else {
                summary
            },
        }
    }
}

/// What the orders would do, as they are being written.
#[derive(Template)]
#[template(path = "parts/outlook.html")]
struct Outlook {
    receipt: Receipt,
    summary: Vec<String>,
}

impl Outlook {
    fn receipt_view(&self) -> ReceiptView<'_> {
        ReceiptView {
            receipt: &self.receipt,
            with_lines: true,
        }
    }
}

#[derive(Template)]
#[template(path = "sandbox.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    trial: &'a Trial,
    variant: &'a Variant,
    editor: Editor<'a>,
    outlook: Outlook,
    map: String,
    /// Present once the orders have been judged.
    results: Option<Results>,
    position: String,
    preset: &'static str,
    rulings: RulingsForm,
    share: String,
    way_back: Option<WayBack>,
}

impl Page<'_> {
    fn variants(&self) -> Vec<Choice> {
        let mut variants = terms::variant_choices();
        let is_listed = variants
            .iter()
            .any(|choice| choice.value == self.trial.variant);
        let borrowed = Choice::new(&self.trial.variant, self.variant.title());
        variants.extend((!is_listed).then_some(borrowed));
        variants
    }

    fn powers(&self) -> Vec<Choice> {
        let powers = self.variant.board().powers();
        powers
            .map(|power| power_choice(self.variant, power))
            .collect()
    }

    fn spaces(&self) -> Vec<Choice> {
        let names = self
            .variant
            .board()
            .spaces()
            .map(|space| self.variant.space_names(space));
        names
            .map(|space_names| Choice::new(&space_names.code, &space_names.name))
            .collect()
    }

    fn pieces(&self) -> Vec<Choice> {
        Choice::list(&arrange::PIECES)
    }
}

fn show(at: &Visit, trial: &Trial, sandbox: &Sandbox) -> Answer {
    let (notation, view) = (&*sandbox.notation, sandbox.game.full_view());
    let (editor, geometry) = (
        sandbox.editor(at, &trial.orders),
        at.site.geometry(view.variant())?,
    );
    let judged = (at.form.has("judged")).then(|| sandbox.judged(&sandbox.read(&trial.orders).0));
    let (picture, shown) = match &judged {
        Some(game) => (
            Picture {
                level: at.level(view.variant()),
                ..Picture::default()
            },
            game.full_view(),
        ),
        None => (editor.picture(), view),
    };
    let map = Picture {
        has_places: true,
        ..picture
    }
    .svg(&geometry, shown);
    let typed = terms::write_position(notation, view);
    let usual = if trial.position.is_empty() && !typed.starts_with('{') {
        &typed
    } else {
        &trial.position
    };
    let suffix = if judged.is_some() { "&judged=1" } else { "" };
    at.page(Page {
        at,
        trial,
        variant: view.variant(),
        editor,
        outlook: sandbox.outlook(&trial.orders),
        map,
        results: judged.and_then(|game| Results::of(notation, game.full_view())),
        position: at.kept("text-position", usual),
        preset: sandbox.rulebook.preset().name(),
        rulings: RulingsForm::new(&trial.rulings()?),
        way_back: WayBack::of(at, trial, view.phase()),
        share: format!("{}{}{suffix}", at.address()?, trial.link()),
    })
}

pub fn page(at: &Visit) -> Answer {
    let trial = Trial::of(at)?;
    show(at, &trial, &trial.lay(at)?)
}

/// The refused form, over the variant's opening if its own position is at fault.
pub fn again(at: &Visit) -> Answer {
    let trial = Trial::of(at)?;
    let opening = Trial {
        position: String::new(),
        ..trial.clone()
    };
    show(at, &trial, &trial.lay(at).or_else(|_| opening.lay(at))?)
}

pub fn change(at: &Visit) -> Answer {
    let mut trial = Trial::of(at)?;
    let (sandbox, form) = (trial.lay(at)?, &at.form);
    let written = |game: Game| terms::write_position(&sandbox.notation, game.full_view());
    let mut more = String::new();
    match form.text("do") {
        "judge" => more += "&judged=1",
        "next" => {
            trial.position = written(sandbox.judged(&sandbox.read(&trial.orders).0));
            trial.orders.clear();
        }
        action @ ("place" | "clear") => {
            trial.position = written(match action {
                "place" => arrange::changed(&sandbox, form)?,
                _ => arrange::cleared(&sandbox)?,
            });
            let (owner, piece) = (segment(form.text("owner")), segment(form.text("piece")));
            more = format!("&owner={owner}&piece={piece}");
        }
        _ => {}
    }
    at.done(&(trial.link() + &more), "")
}

pub fn check(at: &Visit) -> Answer {
    let trial = Trial::of(at)?;
    let sandbox = trial.lay(at)?;
    let editor = sandbox.editor(at, &trial.orders);
    let outlook = sandbox.outlook(&editor.message()).render()?;
    json(&editor.checked(at, sandbox.game.full_view(), outlook)?)
}

/// The position before the last turn of `view`, and the orders that were given in it.
fn before(notation: &Notation, view: View) -> Result<Option<(Game, String)>, Failure> {
    let (variant, Some(turn)) = (notation.variant(), view.last_turn()) else {
        return Ok(None);
    };
    let mut setup = Setup::of_position(variant, turn.before());
    setup.phase = Some(variant.calendar().code(turn.phase()));
    let mut given = notation.results(view);
    given.retain(|verdict| verdict.verdict.source != Source::Default);
    let name = |power| &variant.power_names(power).name;
    let lines = given
        .iter()
        .map(|verdict| format!("{}: {}\n", name(verdict.verdict.order.power), verdict.order));
    Ok(Some((
        setup.start(variant.clone(), view.rules())?,
        lines.collect(),
    )))
}

/// Opens the sandbox on a game's position, or on one of its seasons, as the visitor knows it.
pub fn copy(at: &GameVisit) -> Answer {
    let (desk, looking) = (&at.game.desk, files::looking(at)?);
    let (notation, variant) = (desk.notation(), desk.variant());
    let bulletin = report::asked_for(at, &looking)?;
    let season = bulletin
        .as_ref()
        .and_then(|bulletin| report::season(at, bulletin));
    let past = season
        .map(|view| before(notation, view))
        .transpose()?
        .flatten();
    let (game, orders) =
        past.unwrap_or_else(|| (looking.view().to_game(), way_back::own_orders(at)));
    let has_own_orders = bulletin.is_none() && !orders.is_empty();
    let is_built_in =
        Variant::built_in(variant.name()).is_some_and(|other| other.sources() == variant.sources());
    let preset = desk.rulebook().preset();
    let usual = terms::rulebook(variant, Some(preset.name()), &[])?.rules();
    let trial = Trial {
        variant: match is_built_in {
            true => variant.name().to_owned(),
            false => format!("game:{}", desk.name()),
        },
        rules: Some(preset.name().to_owned()),
        options: trial::options(chancery_game::Ruling::differences(
            game.full_view().rules(),
            usual,
        )),
        position: terms::write_position(notation, game.full_view()),
        orders,
        game: bulletin.is_none().then(|| desk.name().to_owned()),
    };
    let is_private = variant.has_secrets() && looking.reader != chancery_office::Reader::Spectator;
    let warning = match (is_private, has_own_orders) {
        (true, false) => {
            "This is the board as you know it. Whoever you give the link to will see the same."
        }
        (true, true) => {
            "This is the board as you know it, with your orders. Whoever you give the link to will see the same."
        }
        (false, true) => "Your orders are in it. Whoever you give the link to will see them.",
        (false, false) => "",
    };
    at.done(&trial.link(), warning)
}
