//! The letters of a list, which would otherwise be read as `A`, `Build`, `Convoy` and `Disband`.

use std::ops::Range;

use super::token::{Kind, Token};

/// A letter that is set off as a list's is: `a.`, `b)`, `(c)`.
struct Label {
    letter: u8,
    tokens: Range<usize>,
    /// Nothing else is written so.
    is_certain: bool,
}

pub(super) fn without_letters(text: &str, tokens: Vec<Token>) -> Vec<Token> {
    let labels = Vec::from_iter((0..tokens.len()).filter_map(|at| label_at(text, &tokens, at)));
    let mut dropped = vec![false; tokens.len()];
    for (index, label) in labels.iter().enumerate() {
        let follows = index > 0 && labels[index - 1].letter + 1 == label.letter;
        let is_followed =
            (labels.get(index + 1)).is_some_and(|other| other.letter == label.letter + 1);
        // `B. F Bre` is a build unless an `A.` came first.
        let is_listed = match label.letter {
            b'a' => is_followed,
            _ => follows && dropped[labels[index - 1].tokens.start],
        };
        dropped[label.tokens.clone()].fill(label.is_certain || is_listed);
    }
    let (mut kept, mut label) = (Vec::new(), None::<Token>);
    for (mut token, is_dropped) in tokens.into_iter().zip(dropped) {
        if is_dropped {
            label.get_or_insert(token);
            continue;
        }
        // Each item is as good as a line of its own.
        if let Some(label) = label.take() {
            token.indent = token.indent.or(label.indent).or(Some(0));
            token.after_gap |= label.after_gap;
        }
        kept.push(token);
    }
    kept
}

fn label_at(text: &str, tokens: &[Token], at: usize) -> Option<Label> {
    let first = &tokens[at];
    let is_open = first.kind == Kind::Open;
    let word = tokens.get(at + usize::from(is_open))?;
    let (&[letter], false) = (word.word.as_bytes(), first.glued || word.cut_out) else {
        return None;
    };
    let end = at + usize::from(is_open) + 1;
    if word.bracketed {
        let (tokens, is_certain) = (at..end, false);
        let is_lower = text[word.span.clone()].contains(char::is_lowercase);
        return (first.starts_line() || is_lower).then_some(Label {
            letter,
            tokens,
            is_certain,
        });
    }
    let closer = tokens.get(end).filter(|token| token.glued)?;
    let is_closed = closer.kind == Kind::Close;
    let is_after_open = at > 0 && tokens[at - 1].kind == Kind::Open;
    let is_set_off =
        (is_closed && !is_after_open) || (!is_open && &text[closer.span.clone()] == ".");
    is_set_off.then_some(Label {
        letter,
        tokens: at..end + 1,
        is_certain: is_closed && first.starts_line(),
    })
}
