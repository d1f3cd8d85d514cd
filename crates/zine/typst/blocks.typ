// Each kind of block in an issue.

#let marks = (
  bold: strong,
  italic: emph,
  code: text.with(font: "DejaVu Sans Mono", size: 0.8em),
  struck: strike,
  underlined: underline,
)

#let inline(spans) = for span in spans {
  let body = span.marks.fold([#span.text], (body, mark) => marks.at(mark)(body))
  if span.link == none { body } else { link(span.link, body) }
}

#let subhead(title) = block(sticky: true, above: 1.35em, below: 0.7em, heading(
  level: 2,
  bookmarked: false,
  capitals(size: 10.5pt, fill: accent, title),
))

#let entry(head, body) = block(spacing: 0.72em, par(hanging-indent: 1em, {
  if head != none [#capitals(head)#h(0.2em) ]
  body
}))

#let notice(it) = block(
  width: 100%,
  above: 1.3em,
  below: 1em,
  inset: (x: 0.8em, y: 0.8em),
  stroke: 0.6pt + accent,
  fill: tint,
  breakable: it.lines.join(default: "").len() > 600,
  align(center, {
    capitals(fill: accent, it.title)
    for line in it.lines [\ #line]
  }),
)

#let press(it) = block(spacing: 0.95em, par({
  if it.dateline != none [#capitals(it.dateline + ".") ]
  it.text.replace("\t", "    ")
  if it.signature != none [ #h(0.2em)#text(faint, emph[Signed~by~#it.signature])]
}))

// The most rows in a table that is kept in one column.
#let short-table = 12

#let ruled-table(it) = {
  let count = it.numeric.len()
  let is-bare = it.head == ()
  // The last column of words takes up the slack.
  let elastic = range(count).filter(x => not it.numeric.at(x)).at(-1, default: 0)
  let is-wordy(x) = it.rows.any(row => row.at(x).clusters().len() > 26)
  set text(size: if count > 12 { 7pt } else { 9.5pt }, number-width: "tabular")
  block(breakable: it.rows.len() > short-table, table(
    columns: if is-bare { (1fr, 1.15fr) } else {
      range(count).map(x => if x == elastic or is-wordy(x) { 1fr } else { auto })
    },
    align: it.numeric.map(numeric => if numeric { right } else { left }),
    inset: (x, _) => (
      left: if x > 0 { 0.7em } else if is-bare { 1em } else { 0pt },
      right: 0pt,
      y: if is-bare { 0.27em } else { 0.36em },
    ),
    stroke: (_, y) => if not is-bare {
      (top: if y == 1 { 0.5pt + ink }, bottom: if y > 0 { hairline })
    },
    ..if not is-bare { (table.header(..it.head.map(capitals.with(size: 0.88em))),) },
    ..it.rows.flatten(),
  ))
}

#let picture(it) = block(breakable: false, width: 100%, spacing: 1.1em, layout(room => {
  let drawn = image.with(it.file, alt: if it.caption == "" { "A picture" } else { it.caption })
  let tallest = full-height * 0.45
  let is-tall = measure(drawn(width: room.width)).height > tallest
  align(center, {
    if is-tall { drawn(height: tallest) } else { drawn(width: room.width) }
    if it.caption != "" { block(above: 0.7em, text(9pt, faint, emph(it.caption))) }
  })
}))

// An array of one. A column may not end after a `sticky` piece or within a `rigid` one, and is
// not evened out before one that `trails`.
#let piece(body, sticky: false, rigid: false, trails: false) = (
  (body: body, sticky: sticky, rigid: rigid, trails: trails),
)

#let pieces(blocks, justify: true) = {
  let joined(blocks) = pieces(blocks, justify: false).map(it => it.body).join(default: [])
  ()
  for it in blocks {
    if it.kind == "heading" {
      piece(subhead(it.text), sticky: true)
    } else if it.kind == "rubric" {
      piece(block(sticky: true, below: 0.45em, capitals(it.text)), sticky: true)
    } else if it.kind == "paragraph" {
      let body = par(justify: justify, text(hyphenate: justify, inline(it.spans)))
      let leads-on = it.spans.last().text.ends-with(":")
      piece(block(width: 100%, sticky: leads-on, body), sticky: leads-on)
    } else if it.kind == "entry" {
      piece(entry(it.head, inline(it.spans)))
    } else if it.kind == "address" {
      piece(entry(it.person, it.text))
    } else if it.kind == "small_print" {
      piece(block(above: 1.2em, text(8.3pt, faint, par(it.text))))
    } else if it.kind == "list" {
      for (index, item) in it.items.enumerate() {
        let body = joined(item)
        let item = if it.start == none { list(body) } else { enum(start: it.start + index, body) }
        piece(block(spacing: 0.72em, item))
      }
    } else if it.kind == "quote" {
      let edge = (left: 1pt + hairline.paint)
      piece(block(inset: (left: 1em, y: 0.25em), stroke: edge, joined(it.blocks)))
    } else if it.kind == "verbatim" {
      piece(raw(it.text, block: true))
    } else if it.kind == "rule" {
      piece(block(width: 100%, spacing: 1.3em, align(center, line(length: 30%, stroke: 0.5pt))))
    } else if it.kind == "table" {
      piece(ruled-table(it), rigid: it.rows.len() <= short-table)
    } else if it.kind == "figure" {
      piece(picture(it), rigid: true)
    } else if it.kind == "notice" {
      piece(notice(it), rigid: true, trails: true)
    } else if it.kind == "results" {
      pieces(it.blocks)
    } else if it.kind == "press" {
      piece(press(it))
    } else {
      panic("no way to set a block of the kind " + it.kind)
    }
  }
}

