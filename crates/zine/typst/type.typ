// The type, the colours and the measures. This file, blocks.typ and pages.typ are set as one.

#let issue = json("data.json")

#let in-color = issue.ink == "color"
#let ink = if in-color { rgb("#1f1810") } else { black }
#let accent = if in-color { rgb("#9c2a1a") } else { black }
#let faint = if in-color { rgb("#5d5345") } else { luma(50) }
#let hairline = 0.3pt + if in-color { rgb("#b9ad92") } else { luma(130) }
#let tint = if in-color { rgb("#f9f2df") } else { none }

#let sheet = if issue.paper == "a4" { (210mm, 297mm) } else { (8.5in, 11in) }
#let margin = (x: 16mm, top: 21mm, bottom: 19mm)
#let gutter = 7mm
#let full-width = sheet.at(0) - 2 * margin.x
#let full-height = sheet.at(1) - margin.top - margin.bottom
#let column-width = (full-width - gutter) / 2

#let capitals = text.with(font: "Alegreya SC", weight: "bold", tracking: 0.02em)

#let published = {
  let (year, month, day) = issue.date.split("-").map(int)
  datetime(year: year, month: month, day: day)
}
#let date = published.display("[day padding:none] [month repr:long] [year]")

#set document(title: issue.zine + " " + str(issue.number), date: published)
#set document(author: issue.editor) if issue.editor != none
#set text(
  font: ("Alegreya", "DejaVu Sans Mono"),
  size: 10pt,
  fill: ink,
  lang: "en",
  number-type: "lining",
  hyphenate: false,
)
#set par(leading: 0.56em, spacing: 1.05em)
#set block(spacing: 1.05em)
#set list(marker: text(accent)[•], body-indent: 0.55em)
#set underline(offset: 0.17em, stroke: 0.6pt + accent, evade: false)
#show link: set text(accent)
#show raw: set text(font: "DejaVu Sans Mono", size: 7.4pt)
#show heading: it => it.body
#show heading: set text(size: 10pt, weight: "regular")

// An order stays whole at its hyphen, and a mark at its slashes.
#show regex("[AF]\u{a0}[^ ]{1,20}-[^ ]{1,10}|/[a-z]{1,3}/"): box
// A word that is wider than its column may break after any twelve letters.
#show regex("[^ \n]{36,}"): it => it.text.clusters().chunks(12).map(part => box(part.join())).join()

