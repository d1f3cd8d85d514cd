use crate::*;

const NASTY: &str =
    "**bold** [b]x[/b] <@123> @everyone <script>\n# head\n- item\n1. one\n```\n[/quote][/code] `";

fn doc(text: &str) -> Document {
    let mut doc = Document::new("A *game*");
    doc.verbatim(text);
    doc.quote("[i]Paris[/i]:", text);
    doc.list(Some("Notes"), vec![text.to_owned()]);
    doc
}

#[test]
fn users_text_stays_text() {
    let pages = [Markup::Markdown, Markup::Discord, Markup::Bbcode]
        .map(|markup| doc(NASTY).render(markup).concat());
    insta::assert_snapshot!(pages.join("\n\n=====\n\n").replace('\u{200b}', "·"));
}

#[test]
fn a_bare_address_is_no_link() {
    let mut doc = Document::new("Press");
    doc.quote(
        "Paris:",
        "See https://example.org/x, www.example.org and discord.gg/abc.",
    );
    for markup in [Markup::Markdown, Markup::Discord, Markup::Bbcode] {
        let text = doc.render(markup).concat();
        check(&text, &["!://", "!www.e"]);
        assert!(markup == Markup::Bbcode || !text.contains("discord.gg"));
    }
}

#[test]
fn discord_gets_whole_messages_of_2000_characters_at_most() {
    for piece in [
        "A Par - Bur  succeeds\n",
        "word ",
        "*",
        "🦀",
        "`@",
        "line\n\n",
    ] {
        let text = piece.repeat(3000);
        let messages = doc(&text).render(Markup::Discord);
        for message in &messages {
            assert!(
                (1..=2000).contains(&message.encode_utf16().count()),
                "{piece}"
            );
            assert_eq!(message.matches("```").count() % 2, 0);
        }
        let mark = piece
            .chars()
            .find(|letter| !"`*".contains(*letter))
            .unwrap_or('*');
        assert!(messages.concat().matches(mark).count() >= 3 * text.matches(mark).count());
    }
}
