//! One lesson or puzzle. A try lives in its address, so nothing is stored.

use askama::Template;
use chancery_atlas::Picture;
use chancery_course::{Attempt, Exercise, LESSONS, PUZZLES, notation};
use chancery_notation::order_set::OrderEditor;
use chancery_office::{Complaint, Receipt, Sheet};

use crate::failure::Failure;
use crate::parts::{Editor, OrderBox, ReceiptView, Results};
use crate::sandbox::trial::check_length;
use crate::visit::{Answer, Visit, json, segment};

const FIELD: &str = "text-orders";

/// An exercise, and its place among the lessons or the puzzles.
struct Step {
    exercise: &'static Exercise,
    series: &'static [Exercise],
    kind: &'static str,
    number: usize,
}

impl Step {
    fn of(at: &Visit) -> Result<Self, Failure> {
        check_length(at.form.text(FIELD))?;
        let find = |(kind, series): (_, &'static [Exercise])| {
            let index = series
                .iter()
                .position(|exercise| exercise.key == at.param("exercise"))?;
            Some(Self {
                exercise: &series[index],
                series,
                kind,
                number: index + 1,
            })
        };
        let found = [("lesson", &LESSONS[..]), ("puzzle", &PUZZLES[..])]
            .into_iter()
            .find_map(find);
        found.ok_or_else(|| Failure::missing("there is no such lesson or puzzle"))
    }

    fn path(&self) -> String {
        format!("/learn/{}", self.exercise.key)
    }

    fn next(&self) -> Option<&Exercise> {
        self.series.get(self.number)
    }

    fn editor(&self, at: &Visit, text: String) -> Editor<'static> {
        let view = self.exercise.game.full_view();
        let editor = OrderEditor::new(
            notation(),
            view,
            Some(self.exercise.power),
            view.phase(),
            vec![view.phase()],
        );
        let title = view.variant().calendar().title(view.phase());
        Editor::new(
            at,
            vec![OrderBox {
                sheet: Sheet { editor, text },
                field: FIELD.to_owned(),
                label: "Your orders".to_owned(),
                title,
            }],
        )
    }

    /// It tells only what cannot be read, and leaves the rest to the judging.
    fn receipt(&self, text: &str) -> Receipt {
        let problems = self.exercise.read(text).1;
        Receipt {
            problems: problems
                .iter()
                .take(5)
                .map(|problem| Complaint::of(text, problem))
                .collect(),
            ..Receipt::default()
        }
    }
}

#[derive(Template)]
#[template(path = "learn/exercise.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    step: &'a Step,
    editor: &'a Editor<'a>,
    receipt: ReceiptView<'a>,
    map: String,
    judged: Option<(Attempt, Results)>,
}

impl Page<'_> {
    /// The codes of those that the map closes in on.
    fn spaces(&self) -> String {
        let spaces = self.step.exercise.spaces().into_iter();
        Vec::from_iter(spaces.map(|space| &*notation().variant().space_names(space).code)).join(" ")
    }
}

pub fn page(at: &Visit) -> Answer {
    let step = &Step::of(at)?;
    let text = if at.form.has("answer") {
        step.exercise.answer()
    } else {
        at.form.text(FIELD).to_owned()
    };
    let (receipt, orders, editor) = (
        &step.receipt(&text),
        step.exercise.read(&text).0,
        &step.editor(at, text),
    );
    let attempt = (at.form.has("judged") && receipt.problems.is_empty())
        .then(|| step.exercise.attempt(&orders));
    let (picture, game) = attempt
        .as_ref()
        .map_or((editor.picture(), &step.exercise.game), |attempt| {
            (Picture::default(), &attempt.game)
        });
    let map = Picture {
        has_places: true,
        hides_chart: true,
        ..picture
    }
    .svg(&*at.site.geometry(notation().variant())?, game.full_view());
    let judged = attempt.and_then(|attempt| {
        Results::of(notation(), attempt.game.full_view())
            .map(|results| (attempt, results.without_chart()))
    });
    at.page(Page {
        at,
        step,
        editor,
        receipt: editor.receipt_view(receipt),
        map,
        judged,
    })
}

pub fn send(at: &Visit) -> Answer {
    at.done(
        &format!(
            "{}?{FIELD}={}&judged=1",
            Step::of(at)?.path(),
            segment(at.form.text(FIELD))
        ),
        "",
    )
}

pub fn check(at: &Visit) -> Answer {
    let step = Step::of(at)?;
    let editor = step.editor(at, String::new());
    let receipt = editor
        .receipt_view(&step.receipt(&editor.boxes[0].sheet.text))
        .render()?;
    json(&editor.checked(at, step.exercise.game.full_view(), receipt)?)
}
