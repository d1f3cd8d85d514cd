//! What mail programs, forums and terminals leave in pasted text.

/// No tag or escape is longer. The bound keeps reading linear.
const MAX_WIDTH: usize = 24;
/// No mailbox or domain has a longer name.
const MAX_NAME: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Markup {
    /// It changes only how the text looks.
    Style,
    Space,
    LineBreak,
    Arrow,
    Ampersand,
    /// Text that is struck out begins or ends.
    Strike(bool),
}

/// The markup that `text` starts with, and its width.
pub(super) fn at_start(text: &str) -> Option<(Markup, usize)> {
    let opener = text.chars().next()?;
    let closer = match opener {
        '<' => b'>',
        '[' => b']',
        '&' => b';',
        '\u{1b}' => b'm',
        _ => return None,
    };
    let end = text
        .bytes()
        .take(MAX_WIDTH)
        .position(|byte| byte == closer)?;
    let inside = text[1..end].trim().to_ascii_lowercase();
    let markup = match opener {
        '&' => entity(&inside)?,
        '\u{1b}' => colour(&inside)?,
        _ => tag(&inside, opener == '[')?,
    };
    Some((markup, end + 1))
}

/// The width of the web or e-mail address that `text` starts with. `mar-spa@x.org` is no move.
pub(super) fn address_width(text: &str) -> Option<usize> {
    let name_width = |text: &str| {
        let belongs = |it: &u8| it.is_ascii_alphanumeric() || b"._+-".contains(it);
        text.bytes().take(MAX_NAME).take_while(belongs).count()
    };
    if ["http://", "https://", "www."]
        .iter()
        .any(|it| text.starts_with(it))
    {
        let ends = |c: char| c.is_whitespace() || ")]>".contains(c);
        return Some(text.find(ends).unwrap_or(text.len()));
    }
    let mailbox = name_width(text);
    let rest = text[mailbox..].strip_prefix('@')?;
    let domain = rest[..name_width(rest)].trim_end_matches('.');
    domain.contains('.').then_some(mailbox + 1 + domain.len())
}

/// The width of the name of an emoji, such as `:crossed_swords:`, that `text` starts with.
pub(super) fn emoji_width(text: &str) -> Option<usize> {
    let name = text.strip_prefix(':')?;
    let belongs = |it: &u8| it.is_ascii_lowercase() || it.is_ascii_digit() || *it == b'_';
    let width = name.bytes().take(MAX_WIDTH).take_while(belongs).count();
    (width > 0 && name[width..].starts_with(':')).then_some(width + 2)
}

fn entity(name: &str) -> Option<Markup> {
    match name {
        "nbsp" => Some(Markup::Space),
        "gt" | "rarr" => Some(Markup::Arrow),
        "amp" => Some(Markup::Ampersand),
        _ => None,
    }
}

fn colour(code: &str) -> Option<Markup> {
    let mut numbers = code.strip_prefix('[')?.bytes();
    let is_colour = numbers.all(|byte| byte.is_ascii_digit() || byte == b';');
    is_colour.then_some(Markup::Style)
}

fn tag(inside: &str, square: bool) -> Option<Markup> {
    let closes = inside.starts_with('/');
    let name = inside.trim_matches(['/', ' ']).split('=').next()?;
    match name {
        "br" | "p" | "div" | "li" if !square => Some(Markup::LineBreak),
        // `[S]` is a support.
        "s" if square && !closes => None,
        "s" | "strike" | "del" => Some(Markup::Strike(!closes)),
        "b" | "i" | "u" | "em" | "strong" | "color" | "size" | "*" => Some(Markup::Style),
        _ => closes.then_some(Markup::Style),
    }
}
