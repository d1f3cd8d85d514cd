//! A fenced question for the prover becomes a map and the answer.

use chancery_atlas::Picture;
use chancery_document::Block;
use chancery_notation::Notation;
use chancery_notation::proof::{Ask, Effort, Finding, Inquiry, Progress, Verdict};

use super::Composer;
use super::diagram::{self, Flaw};

/// The most steps for all the questions of an issue. It is composed while the games wait.
pub const MAX_STEPS: u64 = 200_000;

/// The words after the fence, if they make it a question.
pub fn words(info: &str) -> Option<Vec<&str>> {
    let mut words = diagram::words(info);
    words
        .next()?
        .eq_ignore_ascii_case("prove")
        .then(|| words.collect())
}

impl Composer<'_> {
    /// `words` are the question, its space unless it is `line`, and then in any order its powers and options.
    pub(super) fn proof(&mut self, words: &[&str], text: &str) -> Result<Vec<Block>, Flaw> {
        let at_fence = |cause: &dyn ToString| (0, cause.to_string());
        let mut words = words.iter().copied();
        let ask: Ask = words
            .next()
            .unwrap_or_default()
            .parse()
            .map_err(|error| at_fence(&error))?;
        let mut inquiry = Inquiry::new(ask, Vec::new());
        inquiry.space = (ask != Ask::Line)
            .then(|| words.next().map(str::to_owned))
            .flatten();
        let (mut options, mut names) = (Vec::new(), &mut inquiry.side);
        for word in words {
            match word.split_once('=') {
                Some(("seasons", count)) => {
                    inquiry.seasons = count
                        .parse()
                        .map_err(|_| at_fence(&format!("`{count}` is not a number of seasons")))?;
                }
                Some(("no-fleets-from", first)) => {
                    names = &mut inquiry.no_fleets_from;
                    names.push(first.to_owned());
                }
                _ if self.terms(&[word]).is_ok() => options.push(word),
                _ => names.push(word.to_owned()),
            }
        }
        let terms = self.terms(&options)?;
        let notation = Notation::new(terms.variant);
        let (game, orders) = diagram::read(&notation, text, terms.rules)?;
        inquiry.orders = orders
            .map(|orders| orders.standard().to_vec())
            .unwrap_or_default();

        let progress = Progress::default();
        let finding = notation.prove(
            game.full_view(),
            &inquiry,
            Effort::new(self.steps_left, &progress),
        );
        self.steps_left = self.steps_left.saturating_sub(progress.steps());
        let Finding {
            words,
            data,
            diagram,
        } = finding.map_err(|error| at_fence(&error))?;
        if data.limit.is_some() && data.verdict == Verdict::Unknown {
            return Err(at_fence(
                &"the issue's questions are too hard to settle here; leave out units that are far away, or ask fewer",
            ));
        }
        let picture = Picture::of_plans(
            diagram.orders,
            if terms.is_whole {
                Vec::new()
            } else {
                diagram.spaces
            },
        );
        let figure = self
            .map(picture, diagram.game.full_view(), "")
            .map(Block::Figure);
        Ok(figure
            .into_iter()
            .chain([Block::rubric(words.title)])
            .chain(words.blocks)
            .collect())
    }
}
