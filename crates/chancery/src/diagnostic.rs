//! Errors and warnings, shown under the text that they are about.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use chancery_game::FileError;
use chancery_notation::{Problem, Severity, Span};
use serde::Serialize;

use crate::files::Source;

/// More than this are only counted.
const MAX_SHOWN: usize = 100;

/// A problem with its place in a file, ready to print as text or JSON.
#[derive(Debug, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    severity: &'static str,
    message: String,
    help: Option<String>,
    file: Option<String>,
    #[serde(flatten)]
    place: Option<Place>,
}

#[derive(Debug, Serialize)]
struct Place {
    line: usize,
    column: usize,
    text: String,
    #[serde(skip)]
    excerpt: String,
    #[serde(skip)]
    within: Span,
}

impl Place {
    fn new(text: &str, span: Span) -> Self {
        let start = text.floor_char_boundary(span.start);
        let end = text.ceil_char_boundary(span.end).max(start);
        let first = text[..start].rfind('\n').map_or(0, |it| it + 1);
        let last = text[end..].find('\n').map_or(text.len(), |it| end + it);
        Self {
            line: 1 + text[..first].matches('\n').count(),
            column: 1 + text[first..start].chars().count(),
            text: text[start..end].to_owned(),
            excerpt: text[first..last].to_owned(),
            within: start - first..end - first,
        }
    }
}

impl Diagnostic {
    pub fn error(source: &Source, span: Option<Span>, message: impl Into<String>) -> Self {
        Self {
            severity: "error",
            message: message.into(),
            help: None,
            file: Some(source.name.clone()),
            place: span.map(|span| Place::new(&source.text, span)),
        }
    }

    pub fn in_file(source: &Source, error: FileError) -> Self {
        let span = Some(error.span).filter(|span| span.end > 0);
        Self::error(source, span, error.message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            severity: "warning",
            message: message.into(),
            help: None,
            file: None,
            place: None,
        }
    }

    pub fn new(source: &Source, problem: &Problem) -> Self {
        let is_error = problem.severity == Severity::Error;
        Self {
            severity: if is_error { "error" } else { "warning" },
            help: problem.help.clone(),
            ..Self::error(source, problem.span.clone(), &problem.message)
        }
    }

    /// The first of `problems`, errors before warnings if some must be left out.
    pub fn all<'a>(problems: impl IntoIterator<Item = (&'a Source, &'a Problem)>) -> Vec<Self> {
        let mut problems: Vec<_> = problems.into_iter().collect();
        if problems.len() > MAX_SHOWN {
            problems.sort_by_key(|problem| problem.1.severity != Severity::Error);
        }
        Diagnostics::first_of(&problems, |it| Self::new(it.0, it.1)).0
    }

    pub fn render(&self, label: Option<&str>) -> String {
        let level = if self.severity == "error" {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let level = match label {
            Some(label) => level.with_name(label),
            None => level,
        };
        let title = match (&self.place, &self.file) {
            (None, Some(file)) if self.severity == "error" => format!("{file}: {}", self.message),
            _ => self.message.clone(),
        };
        let snippet = self.place.iter().map(|place| {
            Snippet::source(&place.excerpt)
                .line_start(place.line)
                .path(self.file.as_deref())
                .annotation(AnnotationKind::Primary.span(place.within.clone()))
        });
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let group = Group::with_title(level.primary_title(title)).elements(snippet);
        let gap = if self.place.is_some() { "\n\n" } else { "\n" };
        Renderer::styled().render(&[group.elements(help)]) + gap
    }

    /// The same, for where it does not stop the command.
    pub fn softened(self) -> Self {
        let severity = "warning";
        Self { severity, ..self }
    }

    pub fn show(&self) {
        // With nowhere to report to, there is nothing to do about a failure.
        let _ = anstream::stderr().write_all(self.render(None).as_bytes());
    }
}

/// Several problems that stop a command together.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.first().map_or("", |diagnostic| &diagnostic.message))]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// As many of `problems` as are shown, and a count of the rest.
    pub fn first_of<'a, T>(problems: &'a [T], place: impl Fn(&'a T) -> Diagnostic) -> Self {
        let hidden = problems.len().saturating_sub(MAX_SHOWN);
        let more =
            (hidden > 0).then(|| Diagnostic::warning(format!("{hidden} more are not shown")));
        Self(
            problems
                .iter()
                .take(MAX_SHOWN)
                .map(place)
                .chain(more)
                .collect(),
        )
    }
}

pub fn fatal(error: &anyhow::Error) {
    if let Some(Diagnostics(all)) = error.downcast_ref() {
        return all.iter().for_each(Diagnostic::show);
    }
    match error.downcast_ref::<Diagnostic>() {
        Some(diagnostic) => diagnostic.show(),
        None => Diagnostic {
            severity: "error",
            ..Diagnostic::warning(format!("{error:#}"))
        }
        .show(),
    }
}
