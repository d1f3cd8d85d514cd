//! Replies in the shapes that mail programs give them. Each quotes a receipt with other orders in it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::{Mail, Post};

/// `shape` makes the last headers and the body of a reply that orders A Par - Pic and F Bre - Eng.
#[track_caller]
fn check(shape: impl Fn(&Mail) -> Vec<u8>) {
    let post = Post::new(&[]);
    let old = post.say("Finch", "A Par - Bur\nA Mar - Spa\nF Bre - MAO");
    post.say("Finch", "A Mar - Pie");
    let raw = [post.headers("Finch").into_bytes(), shape(&old)].concat();
    let lines = raw.split(|&it| it == b'\n');
    post.deliver_late(&Vec::from_iter(lines).join(&b"\r\n"[..]), post.now.get());
    assert_eq!(
        post.on_file("France"),
        ["A Mar - Pie", "A Par - Pic", "F Bre - Eng"]
    );
    let kept = post
        .game()
        .sent_orders(None)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .text;
    let words = kept
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|part| !part.is_empty());
    assert_eq!(
        Vec::from_iter(words).join(" "),
        "A Par Pic F Bre Eng",
        "{kept}"
    );
}

fn inner(html: &str) -> &str {
    html.split_once("<body")
        .unwrap()
        .1
        .split_once('>')
        .unwrap()
        .1
        .split("</body>")
        .next()
        .unwrap()
}

fn quoted_printable(text: &str) -> String {
    let byte = |it: u8| match it {
        b'=' | 127.. => format!("={it:02X}"),
        _ => char::from(it).to_string(),
    };
    let line = |text: &str| {
        Vec::from_iter(
            text.as_bytes()
                .chunks(25)
                .map(|chunk| chunk.iter().copied().map(byte).collect::<String>()),
        )
        .join("=\n")
    };
    Vec::from_iter(text.lines().map(line)).join("\n")
}

fn part(kind: &str, text: &str) -> String {
    let head = format!(
        "Content-Type: text/{kind}; charset=UTF-8\nContent-Transfer-Encoding: quoted-printable"
    );
    format!("{head}\n\n{}\n", quoted_printable(text))
}

fn alternative(text: &str, html: &str) -> String {
    let (text, html) = (part("plain", text), part("html", html));
    format!("Content-Type: multipart/alternative; boundary=\"B\"\n\n--B\n{text}--B\n{html}--B--\n")
}

fn replying(to: &Mail, rest: String) -> Vec<u8> {
    format!(
        "Subject: Re: {}\nIn-Reply-To: <{}>\nMIME-Version: 1.0\n{rest}",
        to.subject, to.id
    )
    .into_bytes()
}

fn gmail_html(to: &Mail) -> String {
    format!(
        "<div dir=\"ltr\">A Par -&gt; Pic<div>F Bre&nbsp;- Eng</div></div><br><div class=\"gmail_quote\">\
         <div dir=\"ltr\" class=\"gmail_attr\">On Mon, Jan 4, 2027 at 12:00\u{202f}PM Chancery &lt;\
         <a href=\"mailto:judge@example.org\">judge@example.org</a>&gt; wrote:<br></div>\
         <blockquote class=\"gmail_quote\">{}</blockquote></div><div><br clear=\"all\"></div>\
         <span class=\"gmail_signature_prefix\">-- </span><br><div class=\"gmail_signature\">Finch, Paris - Gascony line</div>",
        inner(&to.html)
    )
}

#[test]
fn gmail() {
    check(|to| {
        let attribution = "On Mon, Jan 4, 2027 at 12:00\u{202f}PM Chancery of the Club <\njudge@example.org> wrote:";
        let text = format!(
            "A Par -> Pic\nF Bre - Eng\n\n{attribution}\n\n{}",
            to.quoted()
        );
        replying(to, alternative(&text, &gmail_html(to)))
    });
}

#[test]
fn gmail_in_html_alone() {
    check(|to| replying(to, part("html", &gmail_html(to))));
}

const OUTLOOK_HEAD: &str = "From: Chancery <judge@example.org>\nSent: Monday, January 4, 2027 12:00 PM\n\
    To: finch@example.org\nSubject: Vienna";

#[test]
fn outlook_which_marks_no_quoted_line() {
    check(|to| {
        let lead = "A Par \u{2013} Pic\nF Bre \u{2013} Eng\n\nGet Outlook for iOS<https://aka.ms/o0ukef>\n________________________________";
        let text = format!("{lead}\n{OUTLOOK_HEAD}\n\n{}", to.text);
        let bytes = Vec::from_iter(text.chars().map(|letter| {
            if letter == '\u{2013}' {
                0x96
            } else {
                letter as u8
            }
        }));
        let head =
            "Content-Type: text/plain; charset=\"Windows-1252\"\nContent-Transfer-Encoding: base64";
        replying(to, format!("{head}\n\n{}\n", STANDARD.encode(bytes)))
    });
}

#[test]
fn outlook_in_html_alone_and_in_german() {
    check(|to| {
        let html = format!(
            "<html><head><style>p {{margin:0}}</style></head><body><p class=MsoNormal>A Par - Pic<o:p></o:p></p>\
             <p class=MsoNormal>F Bre - Eng</p><p>&nbsp;</p><hr><div id=\"divRplyFwdMsg\"><b>Von:</b> Chancery<br>\
             <b>Gesendet:</b> Montag, 4. Januar 2027<br><b>An:</b> Finch<br><b>Betreff:</b> Vienna</div>{}</body></html>",
            inner(&to.html)
        );
        replying(to, part("html", &html))
    });
}

#[test]
fn outlook_answered_from_below_and_in_an_unknown_language() {
    check(|to| {
        replying(
            to,
            format!(
                "\n{OUTLOOK_HEAD}\n\n{}\nA Par - Pic\nF Bre - Eng\n",
                to.text
            ),
        )
    });
    check(|to| replying(to, format!("\nA Par - Pic\nF Bre - Eng\n\n{}", to.text)));
}

#[test]
fn apple_mail_which_quotes_its_own_attribution() {
    let attribution = "On 4 Jan 2027, at 12:00, Chancery &lt;judge@example.org&gt; wrote:";
    let html = |to: &Mail| {
        format!(
            "<html><body dir=\"auto\">A Par \u{2014} Pic<div>F Bre - Eng<br><br><div dir=\"ltr\">Sent from my iPhone</div>\
             <div dir=\"ltr\"><br><blockquote type=\"cite\">{attribution}<br><br></blockquote></div>\
             <blockquote type=\"cite\">\u{feff}{}</blockquote></div></body></html>",
            inner(&to.html)
        )
    };
    check(|to| {
        let text = format!(
            "A Par \u{2014} Pic\nF Bre - Eng\n\nSent from my iPhone\n\n> {attribution}\n> \n{}",
            to.quoted()
        );
        replying(to, alternative(&text, &html(to)))
    });
    check(|to| replying(to, part("html", &html(to))));
}

#[test]
fn mutt_between_the_quoted_lines_and_flowed() {
    check(|to| {
        let (above, below) = to
            .quoted()
            .split_once("> A Mar - Spa\n")
            .map(|it| (it.0.to_owned(), it.1.to_owned()))
            .unwrap();
        let head = "Content-Type: text/plain; charset=us-ascii; format=flowed\nContent-Disposition: inline";
        let attribution = "On Mon, Jan 04, 2027 at 12:00:00PM +0000, Chancery wrote:";
        let body = format!(
            "{attribution}\n{above}\nA Par \n- Pic\n\n> A Mar - \n> Spa\n{below}\nF Bre - Eng\n\n-- \nFinch\nA Mar H\n"
        );
        replying(to, format!("{head}\n\n{body}"))
    });
}

#[test]
fn a_program_that_loses_the_thread_but_quotes_the_code() {
    check(|to| {
        let body = format!(
            "A Par - Pic\nF Bre - Eng\n\n-----Original Message-----\n{}",
            to.text
        );
        let utf16 = Vec::from_iter(body.encode_utf16().flat_map(u16::to_le_bytes));
        let head = "Content-Type: text/plain; charset=utf-16le\nContent-Transfer-Encoding: base64";
        format!("{head}\n\n{}\n", STANDARD.encode(utf16)).into_bytes()
    });
}

#[test]
fn yahoo_and_a_picture_between_two_texts() {
    check(|to| {
        let tail = format!(
            "F Bre - Eng\n\n   On Monday, 4 January 2027 at 12:00:00 GMT, Chancery <judge@example.org> wrote:\n\n{}",
            to.text
        );
        let picture = "Content-Type: image/png\nContent-Disposition: inline\nContent-Transfer-Encoding: base64\n\niVBORw0KGgo=\n";
        let (first, last) = (part("plain", "A Par - Pic"), part("plain", &tail));
        replying(
            to,
            format!(
                "Content-Type: multipart/mixed; boundary=M\n\n--M\n{first}--M\n{picture}--M\n{last}--M--\n"
            ),
        )
    });
}
