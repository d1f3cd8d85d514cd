// The masthead, the contents, and how sections fall into pages.

#let height-of(body, width: column-width) = measure(block(width: width, body)).height
#let join(pieces) = pieces.map(it => it.body).join(default: [])

// Joins the pieces that belong together, and gives each result its `height`.
#let measured(pieces) = {
  let (joined, before, waiting) = ((), [], [])
  for (index, it) in pieces.enumerate() {
    waiting += it.body
    let next = pieces.at(index + 1, default: none)
    if next != none and (it.sticky or next.trails) { continue }
    // The gap above a piece shows only when another comes before it.
    let height = height-of(before + waiting) - height-of(before)
    joined.push((body: waiting, height: height, rigid: it.rigid))
    (before, waiting) = (block(spacing: 1em), [])
  }
  joined
}
#let length-of(pieces) = pieces.map(it => it.height).sum(default: 0pt)

// Foresees the last page of columns that begin with `room`: its first whole piece, what runs over
// to it from the page before, the height of its columns, and how much of them is left.
#let last-page(pieces, room) = {
  let (first, carried, column, reached) = (0, 0pt, 0, 0pt)
  for (index, it) in pieces.enumerate() {
    let (rest, is-begun) = (it.height, false)
    while reached + rest > room {
      if reached == 0pt or not (it.rigid or room - reached < 18mm) {
        (rest, is-begun) = (rest - (room - reached) + 5mm, true)
      }
      (column, reached) = (column + 1, 0pt)
      if calc.even(column) {
        (first, carried, room) = if is-begun { (index + 1, rest, full-height) } else {
          (index, 0pt, full-height)
        }
      }
    }
    reached += rest
  }
  let left = room - reached + if calc.even(column) { room } else { 0pt }
  (first: first, carried: carried, room: room, left: left, is-only: column < 2)
}

// The columns of the last page are made even.
#let two-columns(pieces, room) = {
  let last = last-page(pieces, room)
  let total = last.carried + length-of(pieces.slice(last.first))
  let (best, reached) = ((index: pieces.len(), height: total), last.carried)
  for index in range(last.first, pieces.len()) {
    reached += pieces.at(index).height
    let taller = calc.max(reached, total - reached - 4mm)
    if taller < best.height { best = (index: index + 1, height: taller) }
  }
  // A break that fell a column later than was foreseen would cost a page.
  let limit = last.room - if last.is-only { 2mm } else { 30mm }
  columns(2, gutter: gutter, if best.height > limit or best.index == pieces.len() {
    join(pieces)
  } else {
    join(pieces.slice(0, best.index))
    colbreak(weak: true)
    join(pieces.slice(best.index))
  })
}

// The largest size, up to `largest`, at which `body` fits on one line.
#let fitted(body, largest, smallest) = {
  let size = largest * calc.min(1, full-width / measure(text(largest, body)).width * 0.99)
  text(calc.max(size, smallest), body)
}

#let masthead() = block(width: 100%, spacing: 0pt, inset: (bottom: 6mm), {
  set align(center)
  set block(spacing: 0pt)
  block(fitted(capitals(issue.zine), 58pt, 22pt))
  if issue.motto != none { block(above: 5.5mm, text(12.5pt, emph(issue.motto))) }
  v(6mm)
  line(length: 100%, stroke: 2pt + accent)
  v(2.4pt)
  block(stroke: (y: 0.5pt + ink), inset: (y: 0.55em), grid(
    columns: (1fr, 2fr, 1fr),
    align: (left, center, right),
    ..(
      [Number #issue.number],
      if issue.editor != none [Edited by #issue.editor] else [],
      date,
    ).map(capitals),
  ))
})

#let contents(sections) = {
  let page-of(index) = context {
    let place = query(<section>).at(index).location()
    link(place, text(ink, str(place.page())))
  }
  let line(index, section) = {
    let indent = if section.rank == "under" { 1em } else { 0pt }
    block(spacing: 0.72em, inset: (left: indent), par(hanging-indent: 1em, {
      strong(section.title)
      if section.subtitle != none [ #emph(section.subtitle)]
      box(width: 1fr, inset: (x: 0.3em), repeat(gap: 0.25em, text(faint)[.]))
      box(width: 1.2em, align(right, page-of(index)))
    }))
  }
  if sections != () { piece(subhead[Contents], sticky: true) } else { () }
  for (index, section) in sections.enumerate() {
    piece(line(index, section))
  }
}

#let title(section, body) = [#metadata(section.title)<section>#heading(body)]
#let kicker(section) = if section.kicker != none {
  block(below: 0.75em, capitals(size: 9pt, fill: accent, section.kicker))
}
#let headline(section, size) = if section.headline != none {
  block(above: 0.9em, text(size, accent, par(leading: 0.4em, emph(section.headline))))
}

#let column-head(section) = {
  set par(leading: 0.45em)
  let frame = block.with(width: 100%, sticky: true, breakable: false, above: 2.3em, below: 1.2em)
  let subtitle = if section.subtitle != none {
    block(above: 0.85em, text(faint, emph(section.subtitle)))
  }
  if section.rank == "banner" {
    frame(stroke: (y: 1.6pt + accent), inset: (y: 0.9em), fill: tint, align(center, {
      title(section, capitals(size: 19pt, section.title))
      subtitle
    }))
  } else {
    let is-main = section.rank == "main"
    let frame = if is-main { frame.with(stroke: (top: 1pt + ink), inset: (top: 0.8em)) } else {
      frame.with(above: 1.7em, below: 1em)
    }
    frame({
      kicker(section)
      block(title(section, text(if is-main { 17pt } else { 13pt }, strong(section.title))))
      subtitle
      headline(section, 12.5pt)
    })
  }
}

#let flowing(sections) = {
  let own(section) = piece(column-head(section), sticky: true) + pieces(section.blocks)
  measured(sections.map(own).flatten())
}

#let page-head(section) = block(width: 100%, spacing: 0pt, inset: (bottom: 4.5mm), {
  kicker(section)
  block(above: 0pt, par(leading: 0.9em, {
    box(title(section, text(25pt, strong(section.title))))
    if section.subtitle != none [#h(0.8em) #text(14pt, faint, emph(section.subtitle))]
  }))
  v(0.35em)
  headline(section, 15pt)
})

// A run begins a page. It has a `head` across the page, and under that columns with this `room`.
#let run(head, body, sections: ()) = {
  let room = full-height - height-of(head, width: full-width)
  (head: head, body: body, room: room, sections: sections)
}

// The map takes what room the text leaves, so that a report fills one page if it can.
#let mapped(section) = {
  let (head, body) = (page-head(section), measured(pieces(section.blocks)))
  let drawn = image.with(section.map.file, alt: section.map.caption)
  let (gap, slack) = (5.5mm, 12mm)
  let room = full-height - height-of(head, width: full-width) - gap
  let largest = calc.min(measure(drawn(width: full-width)).height, room * 0.8)
  let spare = room - length-of(body) / 2 - slack
  let height = if spare > largest * 0.66 { calc.min(spare, largest) } else { largest }
  let map = block(width: 100%, spacing: 0pt, inset: (bottom: gap), align(center, drawn(height: height)))
  run(head + map, body, sections: (section,))
}

// Sections that stay together: one alone, or a banner with those under it.
#let clusters(sections) = sections.fold((), (clusters, section) => {
  if section.rank == "under" { clusters.last().push(section) } else { clusters.push((section,)) }
  clusters
})

#let front(sections) = measured(contents(sections) + pieces(issue.front))

// The front page has the first section with no map, and any other that fits there. The rest go
// into the largest gap, if they fit or the gap is large, and otherwise at the back.
#let lay-out() = {
  let mapped = issue.sections.filter(it => it.map != none).map(mapped)
  let runs = (run(masthead(), front(issue.sections)), ..mapped)
  for (place, cluster) in clusters(issue.sections.filter(it => it.map == none)).enumerate() {
    let (body, gaps) = (flowing(cluster), runs.map(it => last-page(it.body, it.room).left))
    let largest = calc.max(..gaps)
    let leads = place == 0 or gaps.first() > length-of(body) + 10mm
    let host = if leads { 0 } else { gaps.position(it => it == largest) }
    if not leads and largest < calc.min(length-of(body) + 16mm, full-height * 0.6) {
      host = runs.len()
      runs.push(run([], ()))
    }
    runs.at(host).body += body
    runs.at(host).sections += cluster
  }
  let front = front(runs.map(it => it.sections).flatten())
  runs.first().body = front + runs.first().body.slice(front.len())
  runs
}

#let running-head = context if here().page() > 1 {
  let starts = query(<section>).filter(it => it.location().page() <= here().page())
  let has-begun(start) = {
    let (page, x, y) = start.location().position()
    page < here().page() or (x < column-width and y < margin.top + 20mm)
  }
  let subject = starts.filter(has-begun).at(-1, default: (value: "")).value
  set text(8.5pt, faint)
  block(stroke: (bottom: 0.5pt + ink), inset: (bottom: 0.6em), grid(
    columns: (auto, 1fr),
    column-gutter: 2em,
    capitals[#issue.zine #issue.number], align(right, emph(subject)),
  ))
}

#set page(
  width: sheet.at(0),
  height: sheet.at(1),
  margin: margin,
  header: running-head,
  header-ascent: 5mm,
  footer: context align(center, text(9.5pt, counter(page).display())),
)

#context for run in lay-out() {
  pagebreak(weak: true)
  run.head
  two-columns(run.body, run.room)
}
