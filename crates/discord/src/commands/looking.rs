//! The commands that only look at a game.

use chancery_atlas::{Picture, Subject};
use chancery_document::{Document, sentence};
use chancery_game::View;
use chancery_office::{Bulletin, ChatPost, GameContext};

use super::call::{Call, Refusal, Reply};
use crate::draft::Draft;

/// Of the season that is named, or else the latest that has results.
fn bulletin<'a>(call: &Call, game: &'a GameContext) -> Reply<Bulletin<'a>> {
    let latest = game
        .desk
        .reports()
        .iter()
        .rfind(|report| report.judged.is_some() && !report.struck);
    let report = match call.text("season") {
        Some(season) => game.find_report(season)?.1,
        None => *latest.ok_or_else(|| Refusal::of("no season has been judged yet"))?,
    };
    Ok(game.bulletin(report)?)
}

fn season<'a>(call: &Call, game: &GameContext, bulletin: &'a Bulletin) -> Reply<View<'a>> {
    let phase = call
        .text("season")
        .and_then(|season| game.desk.variant().phase_named(season).ok());
    let named = bulletin
        .views()
        .find(|view| view.last_turn().map(|turn| turn.phase()) == phase);
    named
        .or(bulletin.main_view())
        .ok_or_else(|| Refusal::of("that report has no results"))
}

pub fn map(call: &Call) -> Reply {
    let game = call.game()?;
    if call.text("season").is_none() {
        let title = format!("{}: {}", game.name(), game.desk.title(game.desk.phase()));
        return Ok(Draft::saying(title).with_map(
            &Picture {
                subject: Subject::Position,
                ..Picture::default()
            },
            game.view(),
        ));
    }
    let bulletin = bulletin(call, &game)?;
    Ok(Draft::saying(&bulletin.title)
        .with_map(&Picture::default(), season(call, &game, &bulletin)?))
}

pub fn status(call: &Call) -> Reply {
    let game = call.game()?;
    let draft = Draft::default().and_post(&ChatPost {
        illustration: None,
        ..game.desk.chat_status(&game.reader)
    });
    Ok(game
        .discord_standing()?
        .bot
        .flatten()
        .into_iter()
        .fold(draft, |draft, trouble| draft.and_text(sentence(trouble))))
}

pub fn why(call: &Call) -> Reply {
    let game = call.game()?;
    let (bulletin, notation) = (bulletin(call, &game)?, game.desk.notation());
    let space = call
        .text("space")
        .map(|space| notation.one_space(space))
        .transpose()
        .map_err(Refusal::of)?;
    let (explanations, mut doc) = (
        notation.explain(season(call, &game, &bulletin)?, space),
        Document::new(&bulletin.title),
    );
    if explanations.is_empty() {
        doc.text(if space.is_some() {
            "No order touched that space."
        } else {
            "No space was contested, and no order failed."
        });
    }
    explanations
        .into_iter()
        .for_each(|explanation| doc.list(Some(&explanation.title), explanation.points));
    Ok(Draft::default().and_doc(&doc))
}
