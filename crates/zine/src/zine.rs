//! A zine, and the draft of its next issue. Its serde names are part of the stored format.

use chancery_desk::{self as desk, Carrier, Desk, Name, Stage, one_line, prose};
use chancery_game::Variant;
use chancery_records::Subject;
use serde::{Deserialize, Serialize};

use crate::{Carried, Done, Money, Settings, ZineError, require};

const MAX_GAMES: usize = 300;
const MAX_ARTICLES: usize = 40;
const MAX_EXTRAS: usize = 20;
const MAX_STANDBYS: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zine {
    name: String,
    /// It is random, and tells this zine's feed from any other's.
    pub(crate) id: u64,
    settings: Settings,
    last_published: Option<u32>,
    games: Vec<Listing>,
    standbys: Vec<Name>,
    articles: Vec<Article>,
    articles_written: u32,
    extras: Vec<Extra>,
}

/// One game in a zine, and how much of it has been printed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    pub game: String,
    pub headline: Option<String>,
    /// In Markdown.
    pub commentary: Option<String>,
    /// The zine's own, if absent.
    pub fee: Option<Money>,
    pub deposit: Option<Money>,
    /// How many of the desk's publications.
    pub(crate) reports: usize,
    /// The highest number of any press.
    pub(crate) press: u32,
    pub(crate) is_introduced: bool,
    pub(crate) is_summed_up: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Article {
    /// 0 for one that is new.
    pub number: u32,
    pub title: String,
    pub author: Option<String>,
    /// It goes in the letter column.
    pub is_letter: bool,
    pub sub_zine: Option<String>,
    pub sub_editor: Option<String>,
    /// In Markdown.
    pub text: String,
}

/// What the editor has asked for in this issue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extra {
    /// `sources` are the variant's files.
    Rules {
        title: String,
        sources: Vec<String>,
    },
    HouseRules {
        game: String,
    },
    Records(Subject),
}

impl Article {
    /// The heading on the first line of `text`, if it has one.
    pub fn heading_of(text: &str) -> Option<&str> {
        let heading = text.trim_start().lines().next()?.strip_prefix('#')?;
        Some(heading.strip_prefix(char::is_whitespace)?.trim())
    }

    /// Its text, with a blank line in place of a heading that only repeats its title.
    pub(crate) fn body(&self) -> &str {
        let words = |text: &str| String::from_iter(text.split_whitespace());
        let repeats =
            Self::heading_of(&self.text).is_some_and(|text| words(text) == words(&self.title));
        match self.text.find('\n').filter(|_| repeats) {
            Some(end) => &self.text[end..],
            None if repeats => "",
            None => &self.text,
        }
    }
}

impl Extra {
    pub fn rules_of(variant: &Variant) -> Self {
        Self::Rules {
            title: variant.title().to_owned(),
            sources: variant.sources().to_vec(),
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Rules { title, .. } => format!("The rules of {title}"),
            Self::HouseRules { game } => format!("The house rules of {game}"),
            Self::Records(subject) => subject.words(),
        }
    }
}

/// A zine's name as it is in paths and file names. No two zines may share one.
pub fn slug(name: &str) -> String {
    let words = name.split(|letter: char| letter.is_whitespace() || letter == '-');
    let words = words.map(chancery_records::sheet::folded);
    let slug = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    match slug.is_empty() {
        true => "zine".to_owned(),
        false => slug,
    }
}

/// A blank line is none.
fn line_if_any(what: &'static str, text: Option<&str>) -> Done<Option<String>> {
    let text = text.filter(|text| !text.trim().is_empty());
    Ok(text.map(|text| one_line(what, text)).transpose()?)
}

impl Listing {
    /// The publications that it has yet to print, the corrected ones among them.
    pub fn unprinted<'a>(&self, desk: &'a Desk) -> &'a [desk::Report] {
        desk.reports().get(self.reports..).unwrap_or_default()
    }

    /// How many of its publications the zine has printed.
    pub fn printed(&self) -> usize {
        self.reports
    }

    pub fn set_headline(&mut self, text: &str) -> Done {
        self.headline = line_if_any("a headline", Some(text))?;
        Ok(())
    }

    pub fn set_commentary(&mut self, text: &str) -> Done {
        self.commentary = (!text.trim().is_empty()).then(|| prose(text)).transpose()?;
        Ok(())
    }

    pub fn set_charges(&mut self, fee: Option<Money>, deposit: Option<Money>) -> Done {
        let mut sums = fee.iter().chain(&deposit);
        require(sums.all(|&it| it >= Money::ZERO), ZineError::NoAmount)?;
        (self.fee, self.deposit) = (fee, deposit);
        Ok(())
    }

    /// The game fee and the NMR deposit, where there are any.
    pub(crate) fn charges(&self, settings: &Settings) -> [Option<Money>; 2] {
        let sums = [
            self.fee.or(settings.game_fee),
            self.deposit.or(settings.deposit),
        ];
        sums.map(|sum| sum.filter(|&it| it > Money::ZERO))
    }
}

impl Zine {
    pub fn new(name: &str, settings: Settings, id: u64) -> Done<Self> {
        Ok(Self {
            name: one_line("a zine's name", name)?,
            id,
            settings,
            last_published: None,
            games: Vec::new(),
            standbys: Vec::new(),
            articles: Vec::new(),
            articles_written: 0,
            extras: Vec::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rename(&mut self, name: &str) -> Done {
        self.name = one_line("a zine's name", name)?;
        Ok(())
    }

    pub fn slug(&self) -> String {
        slug(&self.name)
    }

    /// The draft's.
    pub fn number(&self) -> u32 {
        self.settings.number
    }

    pub fn last_published(&self) -> Option<u32> {
        self.last_published
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn configure(&mut self, settings: Settings) -> Done {
        if let Some(last) = self.last_published.filter(|&it| it >= settings.number) {
            return Err(ZineError::NumberUsed(last));
        }
        self.settings = settings;
        Ok(())
    }

    /// What its games must know of it.
    pub fn carrier(&self) -> Carrier {
        self.settings.carrier(&self.name)
    }

    pub fn games(&self) -> &[Listing] {
        &self.games
    }

    fn place_of(&self, game: &str) -> Done<usize> {
        let key = game.trim().to_lowercase();
        let place = self
            .games
            .iter()
            .position(|listing| listing.game.to_lowercase() == key);
        place.ok_or_else(|| ZineError::NotCarried(game.to_owned()))
    }

    pub fn listed(&self, game: &str) -> Done<&Listing> {
        Ok(&self.games[self.place_of(game)?])
    }

    pub fn listing(&mut self, game: &str) -> Done<&mut Listing> {
        let place = self.place_of(game)?;
        Ok(&mut self.games[place])
    }

    /// A game in mid-play comes in with its latest moves, and not with its whole past.
    pub fn carry(&mut self, desk: &Desk) -> Done {
        if self.place_of(desk.name()).is_ok() {
            return Ok(());
        }
        require(
            self.games.len() < MAX_GAMES,
            ZineError::TooMany(MAX_GAMES, "games"),
        )?;
        let issues = desk.reports();
        let latest_moves = issues
            .iter()
            .rposition(|report| !report.struck && desk.moves_in(report).is_some());
        self.games.push(Listing {
            game: desk.name().to_owned(),
            reports: latest_moves.unwrap_or_default(),
            is_introduced: latest_moves.is_some(),
            ..Listing::default()
        });
        Ok(())
    }

    pub fn drop_game(&mut self, game: &str) -> Done {
        let dropped = self.games.remove(self.place_of(game)?);
        self.extras
            .retain(|extra| !matches!(extra, Extra::HouseRules { game } if *game == dropped.game));
        Ok(())
    }

    /// Those who are asked, in this order, once a game's own list has run out.
    pub fn standbys(&self) -> &[Name] {
        &self.standbys
    }

    pub fn list_standbys(&mut self, people: Vec<Name>) -> Done {
        let too_many = ZineError::TooMany(MAX_STANDBYS, "standbys");
        require(people.len() <= MAX_STANDBYS, too_many)?;
        self.standbys.clear();
        for person in people {
            if !self.standbys.contains(&person) {
                self.standbys.push(person);
            }
        }
        Ok(())
    }

    pub fn articles(&self) -> &[Article] {
        &self.articles
    }

    fn article_place(&self, number: u32) -> Done<usize> {
        let place = self
            .articles
            .iter()
            .position(|article| article.number == number);
        place.ok_or(ZineError::NoSuchPiece("article", number))
    }

    pub fn article(&self, number: u32) -> Done<&Article> {
        Ok(&self.articles[self.article_place(number)?])
    }

    /// Adds `article`, or puts it in place of the one with its number. Gives that number.
    pub fn write(&mut self, article: Article) -> Done<u32> {
        let mut article = Article {
            title: one_line("a title", &article.title)?,
            author: line_if_any("an author", article.author.as_deref())?,
            sub_zine: line_if_any("a sub-zine's name", article.sub_zine.as_deref())?,
            sub_editor: line_if_any("an editor's name", article.sub_editor.as_deref())?,
            text: prose(&article.text)?,
            ..article
        };
        if article.number > 0 {
            let (place, number) = (self.article_place(article.number)?, article.number);
            self.articles[place] = article;
            return Ok(number);
        }
        let too_many = ZineError::TooMany(MAX_ARTICLES, "articles in an issue");
        require(self.articles.len() < MAX_ARTICLES, too_many)?;
        self.articles_written += 1;
        article.number = self.articles_written;
        self.articles.push(article);
        Ok(self.articles_written)
    }

    pub fn remove_article(&mut self, number: u32) -> Done {
        self.articles.remove(self.article_place(number)?);
        Ok(())
    }

    /// `place` counts from 1.
    pub fn move_article(&mut self, number: u32, place: usize) -> Done {
        let article = self.articles.remove(self.article_place(number)?);
        let place = place.saturating_sub(1).min(self.articles.len());
        self.articles.insert(place, article);
        Ok(())
    }

    pub fn extras(&self) -> &[Extra] {
        &self.extras
    }

    /// The records that the draft is to print.
    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.extras.iter().filter_map(|extra| match extra {
            Extra::Records(subject) => Some(subject),
            _ => None,
        })
    }

    pub fn include(&mut self, mut extra: Extra) -> Done {
        if let Extra::HouseRules { game } = &mut extra {
            *game = self.listing(game)?.game.clone();
        }
        if !self.extras.contains(&extra) {
            let too_many = ZineError::TooMany(MAX_EXTRAS, "extras in an issue");
            require(self.extras.len() < MAX_EXTRAS, too_many)?;
            self.extras.push(extra);
        }
        Ok(())
    }

    /// `number` counts from 1.
    pub fn exclude(&mut self, number: u32) -> Done {
        let exists = (1..=self.extras.len()).contains(&(number as usize));
        require(exists, ZineError::NoSuchPiece("extra", number))?;
        self.extras.remove(number as usize - 1);
        Ok(())
    }

    /// The draft, made from `games`, is published. Begins the next.
    pub fn begin_next_issue(&mut self, games: &[Carried]) {
        self.last_published = Some(self.number());
        self.settings.number += 1;
        self.articles.clear();
        self.extras.clear();
        for game in games {
            let Ok(listing) = self.listing(&game.listing.game) else {
                continue;
            };
            (listing.headline, listing.commentary) = (None, None);
            listing.reports = game.desk.reports().len();
            listing.press = game.last_press();
            listing.is_introduced = game.is_introduced_by_now();
            listing.is_summed_up = matches!(game.desk.stage(), Stage::Ended(_));
        }
    }
}
