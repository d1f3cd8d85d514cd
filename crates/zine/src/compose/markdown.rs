//! Markdown to blocks. HTML in it stays text.

use chancery_document::{Block, Cell, Mark, Span, Table};
use pulldown_cmark::{
    Alignment, CodeBlockKind, Event, HeadingLevel, OffsetIter, Options, Parser, Tag, TagEnd,
};

use super::{Composer, diagram, proof};
use crate::picture_key;

/// Lists and quotations that lie deeper are set at this depth.
const MAX_DEPTH: usize = 5;
/// The most paragraphs, items and emphasised phrases in one text. Each costs Typst some memory.
const MAX_ELEMENTS: usize = 2000;
const MAX_DIAGRAMS: usize = 30;
/// The most cells in a table. Short rows are filled up, so a small text can ask for very many.
const MAX_CELLS: usize = 5000;

fn parser(text: &str) -> Parser<'_> {
    let extensions = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    Parser::new_ext(text, extensions | Options::ENABLE_SMART_PUNCTUATION)
}

/// The paths of the pictures that `text` shows.
pub fn pictures_in(text: &str) -> Vec<String> {
    let path = |event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.replace("%20", " ")),
        _ => None,
    };
    parser(text).filter_map(path).collect()
}

fn is_element(event: &Event) -> bool {
    match event {
        Event::Start(tag) => *tag != Tag::TableCell,
        other => matches!(other, Event::Code(_) | Event::Rule | Event::HardBreak),
    }
}

/// A link can lead to a page or a mailbox, and never run anything.
fn safe_link(target: &str) -> Option<String> {
    let (scheme, rest) = target.split_once(':')?;
    let is_known = ["http", "https", "mailto"].contains(&&*scheme.to_lowercase());
    let is_whole = !rest.is_empty() && target.len() <= 2000;
    (is_known && is_whole).then(|| target.to_owned())
}

/// The blocks of one container, and the paragraph that is being gathered.
#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    spans: Vec<Span>,
    marks: Vec<Mark>,
    link: Option<String>,
}

impl Flow {
    fn add(&mut self, text: &str) {
        let mut marks = Vec::new();
        for &mark in &self.marks {
            marks.extend((!marks.contains(&mark)).then_some(mark));
        }
        let (text, link) = (text.replace('\t', " "), self.link.clone());
        match self.spans.last_mut() {
            Some(last) if (&last.marks, &last.link) == (&marks, &link) => last.text += &text,
            _ => self.spans.push(Span { text, marks, link }),
        }
    }

    fn end_paragraph(&mut self) {
        let mut spans = std::mem::take(&mut self.spans);
        if let Some(first) = spans.first_mut() {
            first.text = first.text.trim_start().to_owned();
        }
        if let Some(last) = spans.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        if spans.iter().any(|span| !span.text.is_empty()) {
            self.blocks.push(Block::Paragraph { spans });
        }
    }

    fn extend(&mut self, blocks: impl IntoIterator<Item = Block>) {
        self.end_paragraph();
        self.blocks.extend(blocks);
    }
}

struct Reader<'a, 'b> {
    composer: &'a mut Composer<'b>,
    text: &'a str,
    events: OffsetIter<'a>,
    /// What to call the text.
    place: &'a str,
    /// The article whose pictures it may show.
    article: Option<u32>,
    diagrams: usize,
}

impl Composer<'_> {
    pub(super) fn markdown(&mut self, text: &str, place: &str, article: Option<u32>) -> Vec<Block> {
        if parser(text).filter(is_element).count() > MAX_ELEMENTS {
            let cause = format!("it has more than {MAX_ELEMENTS} paragraphs, items and emphases");
            self.faults.push(format!("in {place}: {cause}"));
            return Vec::new();
        }
        let mut reader = Reader {
            composer: self,
            text,
            events: parser(text).into_offset_iter(),
            place,
            article,
            diagrams: 0,
        };
        reader.blocks(0)
    }
}

impl Reader<'_, '_> {
    fn fault(&mut self, offset: usize, cause: &str) {
        let line = 1 + self
            .text
            .bytes()
            .take(offset)
            .filter(|&it| it == b'\n')
            .count();
        let fault = format!("in {}, line {line}: {cause}", self.place);
        self.composer.faults.push(fault);
    }

    /// Reads to the end of the container that has just begun.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let (mut flow, mut flattened) = (Flow::default(), 0);
        while let Some((event, range)) = self.events.next() {
            match event {
                Event::Start(Tag::BlockQuote(_) | Tag::List(_) | Tag::Item)
                    if depth == MAX_DEPTH =>
                {
                    flow.end_paragraph();
                    flattened += 1;
                }
                Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_) | TagEnd::Item) => {
                    match flattened {
                        0 => break,
                        _ => flattened -= 1,
                    }
                }
                Event::Start(tag) => self.start(tag, range.start, depth, &mut flow),
                Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {
                    flow.marks.pop();
                }
                Event::End(TagEnd::Link) => flow.link = None,
                Event::End(_) => flow.end_paragraph(),
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => flow.add(&text),
                Event::Code(text) => {
                    flow.marks.push(Mark::Code);
                    flow.add(&text);
                    flow.marks.pop();
                }
                Event::SoftBreak => flow.add(" "),
                Event::HardBreak => flow.add("\n"),
                Event::Rule => flow.extend([Block::Rule]),
                _ => {}
            }
        }
        flow.end_paragraph();
        flow.blocks
    }

    fn start(&mut self, tag: Tag, offset: usize, depth: usize, flow: &mut Flow) {
        match tag {
            Tag::Emphasis => flow.marks.push(Mark::Italic),
            Tag::Strong => flow.marks.push(Mark::Bold),
            Tag::Strikethrough => flow.marks.push(Mark::Struck),
            Tag::Link { dest_url, .. } => flow.link = safe_link(&dest_url),
            Tag::Heading { level, .. } => flow.extend([match (self.words(), level) {
                (text, HeadingLevel::H1 | HeadingLevel::H2) => Block::Heading { text },
                (text, _) => Block::Rubric { text },
            }]),
            Tag::BlockQuote(_) => flow.extend([Block::Quote {
                blocks: self.blocks(depth + 1),
            }]),
            Tag::List(start) => {
                let mut items = Vec::new();
                while let Some((Event::Start(Tag::Item), _)) = self.events.next() {
                    items.push(self.blocks(depth + 1));
                }
                flow.extend([Block::List { start, items }]);
            }
            Tag::CodeBlock(kind) => flow.extend(self.code(&kind, offset)),
            Tag::Table(alignments) => flow.extend([self.table(&alignments, offset)]),
            Tag::Image { dest_url, .. } => flow.extend([self.picture(&dest_url, offset)]),
            _ => flow.end_paragraph(),
        }
    }

    /// Reads to the end of the element that has just begun, and keeps only its words.
    fn words(&mut self) -> String {
        let (mut words, mut open) = (String::new(), 0);
        for (event, _) in self.events.by_ref() {
            match event {
                Event::Start(_) => open += 1,
                Event::End(_) if open == 0 => break,
                Event::End(_) => open -= 1,
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => words += &text,
                _ => words.push(' '),
            }
        }
        words.replace('\t', "    ")
    }

    fn code(&mut self, kind: &CodeBlockKind, offset: usize) -> Vec<Block> {
        let text = self.words().trim_end().to_owned();
        let has_room = self.diagrams < MAX_DIAGRAMS;
        let options = match kind {
            CodeBlockKind::Fenced(info) if info.is_empty() && has_room => {
                diagram::reads_as_orders(&text).then(Vec::new)
            }
            CodeBlockKind::Fenced(info) => diagram::options(info),
            CodeBlockKind::Indented => None,
        };
        let question = match kind {
            CodeBlockKind::Fenced(info) => proof::words(info),
            CodeBlockKind::Indented => None,
        };
        let Some(words) = question.as_ref().or(options.as_ref()) else {
            return vec![Block::Verbatim { text }];
        };
        self.diagrams += 1;
        let drawn = match has_room {
            true if question.is_some() => self.composer.proof(words, &text),
            true => self.composer.diagram(words, &text),
            false => Err((
                0,
                format!("a text may have at most {MAX_DIAGRAMS} diagrams"),
            )),
        };
        drawn.unwrap_or_else(|(at, cause)| {
            let lines_in = 1 + text.bytes().take(at).filter(|&it| it == b'\n').count();
            let lines = self.text[offset..].split_inclusive('\n').take(lines_in);
            self.fault(offset + lines.map(str::len).sum::<usize>(), &cause);
            vec![Block::Verbatim { text }]
        })
    }

    fn table(&mut self, alignments: &[Alignment], offset: usize) -> Block {
        let mut rows = Vec::<Vec<String>>::new();
        while let Some((event, _)) = self.events.next() {
            match event {
                Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
                Event::Start(Tag::TableCell) => {
                    let cell = self.words();
                    rows.last_mut()
                        .into_iter()
                        .for_each(|it| it.push(cell.clone()));
                }
                Event::End(TagEnd::Table) => break,
                _ => {}
            }
        }
        if rows.len() * alignments.len() > MAX_CELLS {
            self.fault(
                offset,
                &format!("a table may have at most {MAX_CELLS} cells"),
            );
            return Block::Rule;
        }
        let mut rows = rows.into_iter();
        Block::Table(Table {
            numeric: alignments
                .iter()
                .map(|&it| it == Alignment::Right)
                .collect(),
            head: rows.next().unwrap_or_default(),
            rows: rows
                .map(|row| row.into_iter().map(Cell::Text).collect())
                .collect(),
            caption: None,
        })
    }

    /// Only the article's stored pictures can be shown. No path is ever opened.
    fn picture(&mut self, path: &str, offset: usize) -> Block {
        let (caption, pictures) = (self.words(), self.composer.material.pictures);
        let own = self
            .article
            .and_then(|article| pictures.get(&(article, picture_key(path))));
        let Some(picture) = own else {
            self.fault(offset, &format!("`{path}` is not one of its pictures"));
            return Block::text(format!("[{caption}]"));
        };
        let (extension, bytes) = picture.in_ink(self.composer.settings.ink);
        Block::Figure(self.composer.figure(extension, bytes, &caption))
    }
}
