//! Any position, any orders, any rules, with no account.

mod arrange;
pub mod asking;
mod copy;
pub mod keeping;
mod line;
pub mod suggesting;
pub mod trial;
mod way_back;

use askama::Template;
use chancery_atlas::Picture;
use chancery_game::judge::Judge;
use chancery_game::{Game, Orders, Variant};
use chancery_notation::Problem;
use chancery_notation::order_set::OrderEditor;
use chancery_office::{Complaint, OfficeError, Receipt, Sheet};

use self::asking::Answered;
pub use self::copy::copy;
use self::trial::{Sandbox, Trial};
use self::way_back::WayBack;
use crate::parts::terms::{self, RulingsForm};
use crate::parts::{Checked, Choice, Editor, OrderBox, ReceiptView, Results, power_choice};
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

    fn order_editor(&self) -> OrderEditor<'_> {
        let view = self.game.full_view();
        OrderEditor::new(&self.notation, view, None, view.phase(), vec![view.phase()])
    }

    fn editor(&self, at: &Visit, orders: &str) -> Editor<'_> {
        let view = self.game.full_view();
        let title = view.variant().calendar().title(view.phase());
        let order_box = OrderBox {
            sheet: Sheet {
                editor: self.order_editor(),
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
    /// Present once the prover has been asked: its answer, or why it has none.
    answer: Option<Result<Answered, String>>,
    /// In words, as the form first showed it.
    was_position: String,
    position: String,
    /// The words say all that there is to the position.
    is_told_in_full: bool,
    packed: (&'static str, String),
    preset: &'static str,
    rulings: RulingsForm,
    share: String,
    way_back: Option<WayBack>,
    /// Why no orders are suggested here.
    no_suggestions: Option<String>,
}

impl Page<'_> {
    /// The season so many `steps` along the branch from the current one.
    fn neighbor(&self, steps: isize) -> Option<usize> {
        let (line, branch) = (&self.trial.line, self.trial.line.branch());
        branch
            .get(
                branch
                    .iter()
                    .position(|&index| index == line.current)?
                    .checked_add_signed(steps)?,
            )
            .copied()
    }

    fn variants(&self) -> Result<Vec<Choice>, OfficeError> {
        let mut variants = terms::variant_choices(self.at)?;
        let is_listed = variants
            .iter()
            .any(|choice| choice.value == self.trial.variant);
        let borrowed = Choice::new(&self.trial.variant, self.variant.title());
        variants.extend((!is_listed).then_some(borrowed));
        Ok(variants)
    }

    fn powers(&self) -> Vec<Choice> {
        let powers = self.variant.board().powers();
        powers
            .map(|power| power_choice(self.variant, power))
            .collect()
    }

    fn played_powers(&self) -> Vec<Choice> {
        self.variant
            .board()
            .played_powers()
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

    fn is_on_side(&self, power: &Choice) -> bool {
        self.at.form.all("side").any(|side| power.is(side))
    }

    /// Whether taps on the map do anything.
    fn is_open(&self) -> bool {
        self.results.is_none() && !matches!(self.answer, Some(Ok(_)))
    }
}

/// What the page shows beside the position.
enum Shown {
    Orders,
    /// The prover's answer, and its map.
    Answer(Answered, String),
    /// Why the prover could not be asked.
    Unanswered(String),
}

fn show(at: &Visit, trial: &Trial, sandbox: &Sandbox, shown: Shown) -> Answer {
    let (notation, view) = (&*sandbox.notation, sandbox.game.full_view());
    let (editor, geometry) = (
        sandbox.editor(at, &trial.orders),
        at.site.geometry(view.variant())?,
    );
    let judged = (at.form.has("judged")).then(|| sandbox.judged(&sandbox.read(&trial.orders).0));
    let (picture, drawn) = match &judged {
        Some(game) => (
            Picture {
                level: at.level(view.variant()),
                ..Picture::default()
            },
            game.full_view(),
        ),
        None => (editor.picture(), view),
    };
    let map = || {
        Picture {
            has_places: true,
            ..picture
        }
        .svg(&geometry, drawn)
    };
    let (answer, map) = match shown {
        Shown::Orders => (None, map()),
        Shown::Answer(answered, map) => (Some(Ok(answered)), map),
        Shown::Unanswered(why) => (Some(Err(why)), map()),
    };
    let (words, is_exact) = (notation.position(view), |text: &str| {
        text.trim_start().starts_with('{')
    });
    let usual = if trial.position.is_empty() || is_exact(&trial.position) {
        &words
    } else {
        &trial.position
    };
    let link = match (&answer, &judged) {
        (Some(Ok(_)), _) => asking::link(at, trial)?,
        (_, Some(_)) => trial.link(at)? + "&judged=1",
        _ => trial.link(at)?,
    };
    at.page(Page {
        at,
        trial,
        variant: view.variant(),
        editor,
        outlook: sandbox.outlook(&trial.orders),
        map,
        answer,
        results: judged.and_then(|game| Results::of(notation, game.full_view())),
        position: at.kept("text-position", usual),
        was_position: usual.clone(),
        is_told_in_full: !is_exact(&trial.position),
        packed: trial.packed(at)?,
        preset: sandbox.rulebook.preset().name(),
        rulings: RulingsForm::new(&trial.rulings()?),
        way_back: WayBack::of(at, trial, view.phase()),
        no_suggestions: suggesting::check(at, trial, view.variant())
            .err()
            .map(|failure| failure.message),
        share: format!("{}{link}", at.address()?),
    })
}

pub fn page(at: &Visit) -> Answer {
    let trial = Trial::of(at)?;
    show(at, &trial, &trial.lay(at)?, Shown::Orders)
}

/// The refused form, over the position that it had before if its new one is at fault.
pub fn again(at: &Visit) -> Answer {
    let trial = Trial::of(at)?;
    match trial.lay(at) {
        Ok(sandbox) => show(at, &trial, &sandbox, Shown::Orders),
        Err(_) => {
            let before = Trial {
                position: Trial::in_link(at)?.unwrap_or_default().position,
                ..trial
            };
            show(at, &before, &before.lay(at)?, Shown::Orders)
        }
    }
}

pub fn change(at: &Visit) -> Answer {
    let mut trial = Trial::of(at)?;
    let (sandbox, form) = (trial.lay(at)?, &at.form);
    let written = |game: Game| terms::write_position(&sandbox.notation, game.full_view());
    let title = |game: &Game| {
        game.full_view()
            .variant()
            .calendar()
            .title(game.full_view().phase())
    };
    let mut more = String::new();
    if let Some(index) = form.parsed("go")? {
        let judged = sandbox.judged(&sandbox.read(&trial.orders).0);
        trial.travel(title(&sandbox.game), |line| {
            // Or the old branch's orders would be put back over them.
            if line.has_strayed() {
                line.advance(title(&judged), written(judged));
            }
            line.go(index);
        });
    }
    match form.text("do") {
        "anew" => (trial.line, trial.name) = Default::default(),
        "prove" => return at.done(&asking::link(at, &trial)?, ""),
        "suggest" => return at.done(&suggesting::link(at, &trial)?, ""),
        "judge" => more += "&judged=1",
        "next" => {
            let judged = sandbox.judged(&sandbox.read(&trial.orders).0);
            trial.travel(title(&sandbox.game), |line| {
                line.advance(title(&judged), written(judged));
            });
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
    at.done(&(trial.link(at)? + &more), "")
}

#[derive(serde::Serialize)]
struct Followed {
    #[serde(flatten)]
    checked: Checked,
    /// The sandbox as it now is.
    link: String,
}

pub fn check(at: &Visit) -> Answer {
    let trial = Trial::of(at)?;
    let sandbox = trial.lay(at)?;
    let editor = sandbox.editor(at, &trial.orders);
    let outlook = sandbox.outlook(&editor.message()).render()?;
    let link = Trial {
        orders: editor.boxes[0].sheet.text.clone(),
        ..trial
    }
    .link(at)?;
    json(&Followed {
        checked: editor.checked(at, sandbox.game.full_view(), outlook)?,
        link,
    })
}
