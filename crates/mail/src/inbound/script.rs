//! Sorts the lines of a message into njudge's commands, press, and the rest, which is orders.

/// The e-mail judges have these, and Chancery does not.
const LACKING: [&str; 19] = [
    "REGISTER",
    "IAMALSO",
    "WHOIS",
    "WHOGAME",
    "GETDEDICATION",
    "INFOPLAYER",
    "VERSION",
    "CREATE",
    "OBSERVE",
    "WATCH",
    "BECOME",
    "TERMINATE",
    "PREDICT",
    "PROMOTE",
    "DIARY",
    "UNSTART",
    "FORCE",
    "GET",
    "MAP",
];
pub const UNADDRESSED: &str = "its first line does not say who is to read it; \
    begin it with PRESS TO and the powers, with BROADCAST, or with POSTAL PRESS";
/// The most commands in one message.
const MAX_COMMANDS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Help,
    List,
    History,
    Summary,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audience {
    /// As it was written: `FRG`, `Turkey` or `ALL BUT F`.
    To(String),
    All,
    /// With the next results.
    Postal,
    /// Its first line does not say, or asks for what Chancery lacks. This is why it is not sent.
    Unclear(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press {
    pub audience: Audience,
    pub is_grey: bool,
    pub text: String,
    /// It had its `ENDPRESS`.
    pub is_closed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// With the name of a game, if one was given.
    Ask(Query, String),
    /// The setting in capitals, and what follows it.
    Set(String, String),
    Press(Press),
    Resign,
    Stop,
    Process,
    Rollback(String),
    Pause,
    Resume,
    Eject(String),
    Lacking(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SignOn {
    /// `Fgame`, or `France game`.
    pub seat: String,
    pub password: String,
}

/// All that comes under one `SIGNON`, or under none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    pub sign_on: Option<SignOn>,
    pub instructions: Vec<Instruction>,
    pub orders: String,
    /// All its lines but the `SIGNON`.
    pub source: String,
}

enum Line {
    SignOn(SignOn),
    SignOff,
    EndPress,
    Do(Instruction),
    Other,
}

/// A line that opens press in any of njudge's forms. What follows is never orders, even if the
/// press cannot be sent.
fn press(words: &[&str], capitals: &[&str]) -> Option<Instruction> {
    let (is_grey, is_white) = (
        |text: &&str| ["GREY", "GRAY", "+G", "+A", "-W"].contains(text),
        |text: &&str| ["WHITE", "+W", "-G", "-A"].contains(text),
    );
    let written = words.iter().zip(capitals);
    let (written, plain): (Vec<_>, Vec<_>) = written
        .filter(|it| !is_grey(it.1) && !is_white(it.1))
        .map(|it| (*it.0, *it.1))
        .unzip();
    let is_option =
        |text: &&str| text.starts_with(['+', '-']) || ["FAKE", "NO", "PARTIAL"].contains(text);
    let audience = match plain[..] {
        ["POSTALPRESS"] | ["POSTAL", "PRESS"] => Audience::Postal,
        ["BROADCAST"] | ["PRESS" | "BROADCAST", "TO", "ALL"] => Audience::All,
        ["DIARY"] | ["DIARY", "RECORD"] => Audience::Unclear("Chancery keeps no diary"),
        ["PRESS" | "BROADCAST", ref rest @ ..]
            if rest.iter().any(|text| is_option(text) && text.len() > 1)
                && (rest.contains(&"TO") || rest.iter().all(is_option)) =>
        {
            Audience::Unclear("Chancery has no such option for press")
        }
        ["PRESS" | "BROADCAST", "TO", _, ..] => Audience::To(written[2..].join(" ")),
        ["PRESS"] | ["PRESS" | "BROADCAST", "TO"] => Audience::Unclear(UNADDRESSED),
        _ => return None,
    };
    Some(Instruction::Press(Press {
        audience,
        is_grey: capitals.iter().any(is_grey),
        text: String::new(),
        is_closed: false,
    }))
}

/// A sentence that merely begins with a command's word is no command.
fn classify(line: &str) -> Line {
    let words: Vec<_> = line.split_whitespace().collect();
    let capitals: Vec<_> = words
        .iter()
        .map(|word| word.trim_end_matches(':').to_uppercase())
        .collect();
    let capitals: Vec<_> = capitals.iter().map(String::as_str).collect();
    let rest = |from: usize| words[from..].join(" ");
    let is_shouted = || words[0] == capitals[0];
    if let Some(press) = press(&words, &capitals) {
        return Line::Do(press);
    }
    let ask = |query| Instruction::Ask(query, rest(1));
    Line::Do(match capitals[..] {
        ["SIGNON", ..] | ["SIGN", "ON", _, _, ..] if capitals[0] == "SIGNON" || is_shouted() => {
            let first = 1 + usize::from(capitals[0] == "SIGN");
            let (password, seat) = words[first..].split_last().unwrap_or((&"", &[]));
            let (seat, password) = (seat.join(" "), (*password).to_owned());
            return Line::SignOn(SignOn { seat, password });
        }
        ["SIGNOFF"] | ["SIGN", "OFF"] => return Line::SignOff,
        ["ENDPRESS" | "ENDBROADCAST" | "ENDDIARY"] | ["END", "PRESS" | "BROADCAST" | "DIARY"] => {
            return Line::EndPress;
        }
        ["HELP"] => ask(Query::Help),
        ["LIST", ..] if words.len() <= 2 || is_shouted() => ask(Query::List),
        ["HISTORY", ..] if words.len() <= 2 || is_shouted() => ask(Query::History),
        ["SUMMARY", ..] if words.len() <= 2 || is_shouted() => ask(Query::Summary),
        ["SET", "NO", name, ..] => Instruction::Set(format!("NO{name}"), rest(3)),
        ["SET", name, ..] => Instruction::Set(name.to_owned(), rest(2)),
        ["RESIGN"] => Instruction::Resign,
        ["STOP" | "UNSUBSCRIBE"] => Instruction::Stop,
        ["PROCESS"] => Instruction::Process,
        ["ROLLBACK", ..] => Instruction::Rollback(rest(1)),
        ["PAUSE"] => Instruction::Pause,
        ["RESUME"] => Instruction::Resume,
        ["EJECT", _, ..] => Instruction::Eject(rest(1)),
        [name, ..]
            if LACKING.contains(&name)
                && words.len() <= 3
                && (words.len() == 1 || is_shouted()) =>
        {
            Instruction::Lacking(name.to_owned())
        }
        _ => return Line::Other,
    })
}

/// Within press only a line that can be nothing else ends it, so that prose is safe there.
fn ends_press(line: &Line) -> bool {
    !matches!(line, Line::Other | Line::Do(_)) || matches!(line, Line::Do(Instruction::Press(_)))
}

/// Whether `text` has a line that would be a command outside press.
pub fn has_commands(text: &str) -> bool {
    text.lines()
        .any(|line| !matches!(classify(line), Line::Other))
}

/// `text`, up to any `SIGNOFF` or `ENDPRESS`.
pub fn until_the_end(text: &str) -> String {
    let goes_on = |text: &&str| !matches!(classify(text), Line::SignOff | Line::EndPress);
    Vec::from_iter(text.lines().take_while(goes_on)).join("\n")
}

/// There is always one. What comes before the first `SIGNON` goes with it.
pub fn scripts(text: &str) -> Vec<Script> {
    let (mut done, mut script, mut is_in_press) = (Vec::new(), Script::default(), false);
    let mut since_command = 0;
    for source in text.lines() {
        let line = classify(source);
        if !matches!(line, Line::SignOn(_)) {
            script.source.extend([source, "\n"]);
        }
        if is_in_press && let Some(Instruction::Press(press)) = script.instructions.last_mut() {
            if !ends_press(&line) {
                press.text.extend([source, "\n"]);
                continue;
            }
            (press.is_closed, is_in_press) = (matches!(line, Line::EndPress), false);
            if press.is_closed {
                continue;
            }
        }
        match line {
            Line::SignOff => break,
            Line::SignOn(sign_on) => {
                if script.sign_on.is_some() {
                    done.push(std::mem::take(&mut script));
                }
                (script.sign_on, since_command) = (Some(sign_on), script.orders.len());
            }
            Line::Do(instruction) => {
                is_in_press = matches!(instruction, Instruction::Press(_));
                since_command = script.orders.len();
                script.instructions.push(instruction);
            }
            Line::Other => script.orders.extend([source, "\n"]),
            // What stands above it was press, whose first line has not been recognised.
            Line::EndPress if !script.orders[since_command..].trim().is_empty() => {
                script.instructions.push(Instruction::Press(Press {
                    audience: Audience::Unclear(UNADDRESSED),
                    is_grey: false,
                    text: script.orders.split_off(since_command),
                    is_closed: true,
                }));
            }
            Line::EndPress => {}
        }
    }
    done.push(script);
    done
}

/// Whether a message is too long-winded to act on.
pub fn is_excessive(scripts: &[Script]) -> bool {
    let commands = scripts.iter().map(|script| script.instructions.len() + 4);
    commands.sum::<usize>() > MAX_COMMANDS
}
