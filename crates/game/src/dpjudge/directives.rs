//! Reads a map, one directive a line.

use super::{ImportError, Map, Names, Place, Word};

type Read<T = ()> = Result<T, ImportError>;
type Reader<'a> = dyn FnMut(&str) -> Result<String, String> + 'a;

/// The most files in one map.
const MAX_FILES: usize = 32;

/// Directives that change play in a way that no variant file can say.
const UNSUPPORTED: [&str; 14] = [
    "FLOW",
    "IN",
    "NEWYEAR",
    "HOME",
    "HOMES",
    "INHABITS",
    "CENTERS",
    "OWNS",
    "RESERVES",
    "MILITIA",
    "CONTROL",
    "ROTATE",
    "LEAGUE",
    "PARTISANS",
];
/// Directives that matter only to DPjudge's own pictures.
const COSMETIC: [&str; 3] = ["FLAG", "ROOTMAP", "TEXTONLY"];

fn kind(word: &str) -> Option<&'static str> {
    Some(match word {
        "LAND" => "land",
        "COAST" => "coast",
        "WATER" => "sea",
        "PORT" => "port",
        "SHUT" => "impassable",
        _ => return None,
    })
}

fn unsupported(word: &Word, what: &str) -> ImportError {
    word.error(format!(
        "{what} changes play in a way that Chancery cannot import"
    ))
}

/// Refuses a code that has any mark, such as `~` or `*`, on it.
fn plain(word: &Word) -> Read<Word> {
    match word
        .text
        .chars()
        .find(|&it| !it.is_alphanumeric() && it != '/')
    {
        Some(mark) => Err(unsupported(word, &format!("the mark `{mark}`"))),
        None => Ok(word.clone()),
    }
}

/// The `X` of `-X`.
fn negated(word: &Word) -> Option<String> {
    word.text.strip_prefix('-').map(str::to_uppercase)
}

impl Map {
    pub(super) fn include(&mut self, name: &Word, read: &mut Reader) -> Read {
        let stem = name.text.trim_end_matches(".map");
        if self.included.iter().any(|text| text == stem) {
            return Ok(());
        }
        if self.included.len() == MAX_FILES {
            return Err(name.error(format!("a map may be made of at most {MAX_FILES} files")));
        }
        self.included.push(stem.to_owned());
        let text = read(&name.text).map_err(|why| name.error(why))?;
        let word = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            Word {
                text: part.to_owned(),
                file: name.text.clone(),
                span: start..start + part.len(),
            }
        };
        for line in text.split(['\n', '\r']).map(str::trim) {
            let parts = line.split(|letter: char| letter.is_whitespace() || letter == ',');
            let words: Vec<_> = parts.filter(|part| !part.is_empty()).map(word).collect();
            match (words.split_first(), line.split_once('=')) {
                (None, _) => {}
                _ if line.starts_with('#') => {}
                (_, Some((name, codes))) => self.name(&word(name), codes)?,
                (Some((first, rest)), None) => self.directive(first, rest, read)?,
            }
        }
        Ok(())
    }

    fn directive(&mut self, first: &Word, rest: &[Word], read: &mut Reader) -> Read {
        let keyword = first.upper();
        match (keyword.as_str(), rest) {
            ("USE" | "USES" | "MAP", [_, ..]) => {
                return rest.iter().try_for_each(|word| self.include(word, read));
            }
            (word, [code, neighbors @ ..]) if kind(word).is_some() || word == "AMEND" => {
                return self.place(kind(word), code, neighbors);
            }
            ("A" | "F", [at]) => {
                let owner = self.current.clone();
                let owner = owner.ok_or_else(|| first.error("a unit must follow its power"))?;
                self.units.insert(at.space(), (owner, keyword, plain(at)?));
            }
            ("UNITS", []) => self
                .units
                .retain(|_, unit| Some(&unit.0) != self.current.as_ref()),
            ("UNOWNED" | "NEUTRAL", _) => return self.centers(None, rest),
            ("DROP", _) => rest.iter().for_each(|word| self.drop(&word.upper())),
            ("UNPLAYED", _) => {
                for key in self.nations_in(rest)? {
                    self.nations.remove(&key);
                    self.units.retain(|_, unit| unit.0 != key);
                }
            }
            ("DUMMY" | "DUMMIES", _) => {
                for key in self.nations_in(rest)? {
                    self.nations.entry(key).or_default().dummy = true;
                }
            }
            ("VICTORY", [count]) => {
                let parsed = count.text.parse();
                self.victory = Some(parsed.map_err(|_| count.error("this is not a number"))?);
            }
            ("VICTORY", [_, second, ..]) => {
                return Err(unsupported(second, "a VICTORY for each year"));
            }
            ("BEGIN", [season, year, phase]) => self.start = Some(start(season, year, phase)?),
            ("RULE" | "RULES", _) => match rest.iter().find(|word| word.upper() != "BUILD_ANY") {
                Some(rule) => return Err(unsupported(rule, &format!("the rule {}", rule.text))),
                None => self.build_any |= !rest.is_empty(),
            },
            (word, _) if COSMETIC.contains(&word) => {}
            (word, _) if UNSUPPORTED.contains(&word) => return Err(unsupported(first, word)),
            ("USE" | "MAP" | "A" | "F" | "UNITS" | "VICTORY" | "BEGIN", _) => {
                return Err(
                    first.error(format!("this {keyword} line has the wrong number of words"))
                );
            }
            _ => return self.nation(first, rest),
        }
        Ok(())
    }

    /// `[OLD ->] Full Name = code alias…`
    fn name(&mut self, name: &Word, codes: &str) -> Read {
        let mut codes = codes
            .split_whitespace()
            .map(|word| word.trim_end_matches('?'));
        let code = codes.next().map(str::to_uppercase);
        let code = code.ok_or_else(|| name.error("a code must follow the `=`"))?;
        let full = match name.text.split_once("->") {
            Some((old, full)) => {
                self.rename(name, old.trim(), &code)?;
                full
            }
            None => &name.text,
        };
        let aliases = codes.filter(|code| !code.contains(['/', '(']));
        let names = Names {
            name: full.trim().to_owned(),
            aliases: aliases.map(|alias| alias.replace('+', " ")).collect(),
        };
        self.names.insert(code, names);
        Ok(())
    }

    fn rename(&mut self, line: &Word, old: &str, new: &str) -> Read {
        let by_name = self
            .names
            .iter()
            .find(|name| name.1.name.eq_ignore_ascii_case(old));
        let old = by_name.map_or(old.to_uppercase(), |it| it.0.clone());
        let known = self.names.remove(&old);
        known.ok_or_else(|| {
            line.error(format!("{old} cannot be renamed: there is no such space"))
        })?;
        let respell = |word: &mut Word| {
            if word.upper() == old {
                let (first, rest) = new.split_at(new.ceil_char_boundary(1));
                word.text = match (word.is_lower_case(), word.is_capitalised()) {
                    (true, _) => new.to_lowercase(),
                    (_, true) => first.to_owned() + &rest.to_lowercase(),
                    _ => new.to_owned(),
                };
            }
        };
        for place in self.places.values_mut() {
            place
                .neighbors
                .iter_mut()
                .chain([&mut place.code])
                .for_each(respell);
        }
        self.centers.values_mut().for_each(|it| respell(&mut it.0));
        self.units.values_mut().for_each(|it| respell(&mut it.2));
        let places = std::mem::take(&mut self.places).into_values();
        self.places = places.map(|place| (place.code.upper(), place)).collect();
        let centers = std::mem::take(&mut self.centers).into_values();
        self.centers = centers.map(|center| (center.0.space(), center)).collect();
        let units = std::mem::take(&mut self.units).into_values();
        self.units = units.map(|unit| (unit.2.space(), unit)).collect();
        Ok(())
    }

    /// With no `kind`, it amends the place.
    fn place(&mut self, kind: Option<&'static str>, code: &Word, rest: &[Word]) -> Read {
        let neighbors = match rest.split_first() {
            Some((abuts, neighbors)) if abuts.upper() == "ABUTS" => neighbors,
            Some((other, _)) => return Err(other.error("ABUTS should stand here")),
            None => &[],
        };
        let old = self.places.remove(&code.upper());
        let unknown = || code.error("there is no such space to amend");
        let mut place = Place {
            code: plain(code)?,
            kind: kind
                .or(old.as_ref().map(|place| place.kind))
                .ok_or_else(unknown)?,
            neighbors: Vec::new(),
        };
        if let Some(old) = old.filter(|_| kind.is_none() || rest.is_empty()) {
            place.neighbors = old.neighbors;
        }
        for word in neighbors {
            let gone = negated(word).unwrap_or(word.upper());
            place.neighbors.retain(|word| word.upper() != gone);
            if negated(word).is_none() {
                place.neighbors.push(plain(word)?);
            }
        }
        self.dropped.remove(&code.space());
        self.places.insert(code.upper(), place);
        Ok(())
    }

    fn drop(&mut self, code: &str) {
        let stays = |word: &Word| word.upper() != code && word.space() != code;
        self.places.retain(|_, place| stays(&place.code));
        self.places
            .values_mut()
            .for_each(|place| place.neighbors.retain(stays));
        self.centers.retain(|_, center| stays(&center.0));
        self.units.retain(|_, unit| stays(&unit.2));
        self.dropped.insert(code.to_owned());
    }

    /// `POWER (ADJECTIVE:LETTER) centre…`
    fn nation(&mut self, name: &Word, rest: &[Word]) -> Read {
        let key = name.upper().replace('+', "-");
        let (brackets, centers) = match rest.split_first() {
            Some((first, centers)) if first.text.starts_with('(') => (Some(first), centers),
            _ => (None, rest),
        };
        let is_code = |word: &Word| word.text.trim_start_matches('-').len() <= 3;
        let lists_centers = !centers.is_empty() && centers.iter().all(is_code);
        if brackets.is_none() && !lists_centers && !self.nations.contains_key(&key) {
            return Err(name.error(format!(
                "`{}` is neither a directive nor a power",
                name.text
            )));
        }
        let nation = self.nations.entry(key.clone()).or_default();
        if let Some(brackets) = brackets {
            let mut parts = brackets.text.trim_matches(['(', ')']).split(':');
            let mut part = || {
                parts
                    .next()
                    .filter(|part| !part.is_empty())
                    .map(|part| part.replace('+', " "))
            };
            (nation.adjective, nation.letter) = (part(), part());
        }
        self.current = Some(key.clone());
        self.centers(Some(key), centers)
    }

    fn centers(&mut self, home_of: Option<String>, words: &[Word]) -> Read {
        for word in words {
            match negated(word) {
                Some(code) if home_of.is_none() => drop(self.centers.remove(&code)),
                Some(code) => self
                    .centers
                    .get_mut(&code)
                    .into_iter()
                    .for_each(|center| center.1 = None),
                None => drop(
                    self.centers
                        .insert(word.space(), (plain(word)?, home_of.clone())),
                ),
            }
        }
        Ok(())
    }

    /// A list of powers, `ALL`, or `ALL EXCEPT` a list. An empty list means the current power.
    fn nations_in(&self, words: &[Word]) -> Read<Vec<String>> {
        let all = words.first().is_some_and(|word| word.upper() == "ALL");
        let listed = words
            .iter()
            .filter(|word| !["ALL", "EXCEPT"].contains(&&*word.upper()));
        let key = |word: &Word| match self.nations.contains_key(&word.upper()) {
            true => Ok(word.upper()),
            false => Err(word.error("no power of this name has been declared")),
        };
        let listed: Vec<_> = listed.map(key).collect::<Read<_>>()?;
        Ok(match (all, words.is_empty()) {
            (true, _) => self
                .nations
                .keys()
                .filter(|key| !listed.contains(key))
                .cloned()
                .collect(),
            (_, true) => self.current.iter().cloned().collect(),
            _ => listed,
        })
    }
}

fn start(season: &Word, year: &Word, phase: &Word) -> Read<String> {
    let number: u32 = year
        .text
        .parse()
        .map_err(|_| year.error("this is not a year"))?;
    match (season.upper().as_str(), phase.upper().as_str()) {
        ("SPRING", "MOVEMENT") => Ok(format!("S{number}M")),
        ("FALL", "MOVEMENT") => Ok(format!("F{number}M")),
        ("WINTER", "ADJUSTMENTS") => Ok(format!("W{number}A")),
        _ => Err(unsupported(
            season,
            &format!("a start in {} {}", season.text, phase.text),
        )),
    }
}
