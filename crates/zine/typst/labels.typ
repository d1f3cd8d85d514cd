// Address labels: 21 to a sheet of A4 (63.5 by 38.1 mm), or 30 to one of Letter (2⅝ by 1 inch).

#let data = json("data.json")

#let stock = if data.paper == "a4" {
  (paper: "a4", top: 15.15mm, left: 7.21mm, gap: 2.54mm, size: (63.5mm, 38.1mm), rows: 7)
} else {
  (paper: "us-letter", top: 0.5in, left: 0.1875in, gap: 0.125in, size: (2.625in, 1in), rows: 10)
}
#let (width, height) = stock.size
#let edge = (x: 4mm, y: 2.4mm)

#set document(title: data.title + ": labels")
#set page(paper: stock.paper, margin: (top: stock.top, left: stock.left, rest: 0pt))
#set text(font: ("Alegreya", "DejaVu Sans Mono"), size: 11pt, number-type: "lining")
#set par(leading: 0.5em)

// A long address is set smaller, and never runs on to the next label.
#let sticker(it) = context {
  let body = box[#text(0.68em)[#data.title · #it.code · #it.balance]\ #strong(it.name)\ #it.address]
  let size = measure(body)
  let fit = calc.min(1, (width - 2 * edge.x) / size.width, (height - 2 * edge.y) / size.height)
  pad(left: edge.x, text(11pt * fit * 0.99, body))
}

#for sheet in data.labels.chunks(3 * stock.rows) {
  pagebreak(weak: true)
  grid(
    columns: (width,) * 3,
    rows: height,
    column-gutter: stock.gap,
    align: horizon,
    ..sheet.map(sticker),
  )
}
