// All text arrives as strings, which typst shows as they are. Nothing here may call `eval` or import a package.
#let report = json(bytes(sys.inputs.report))
#let (ink, accent, faint, rule, tint) = ("#1d2530", "#0b6fb0", "#5d6773", "#dde2e8", "#edf5fb").map(rgb)
#let marks = (better: text(fill: rgb("#00785a"), "▲"), worse: text(fill: rgb("#b84a00"), "▼"))
#let pixel = 0.75pt

#set document(title: report.title, author: "Common Ground")
#set text(font: json(bytes(sys.inputs.fonts)), size: 9.5pt, fill: ink, lang: "en", ligatures: false)
#set par(leading: 0.65em, spacing: 1.1em)
#set list(indent: 2pt, spacing: 0.9em, marker: text(fill: accent, "•"))
#set page(paper: "a4", margin: (x: (210mm - 660 * pixel) / 2, top: 19mm, bottom: 21mm), footer: context {
  set text(size: 7.5pt, fill: faint)
  let letters = report.title.clusters()
  if letters.len() > 50 { letters.slice(0, 49).join() + "…" } else { report.title }
  h(1fr)
  [Page #counter(page).display() of #counter(page).final().first()]
})
#show heading.where(level: 1): it => block(
  above: 24pt, below: 11pt, sticky: true, width: 100%, inset: (bottom: 6pt), stroke: (bottom: 0.8pt + accent),
  text(size: 14pt, fill: accent, it.body),
)
#show heading.where(level: 2): set text(size: 11.5pt)
#show heading.where(level: 2): set block(above: 20pt, below: 9pt)
// A very long word may break anywhere, or it would run over its neighbours.
#let long-word = regex("[!-~\u{a1}-\u{52f}]{22,}")
#show long-word: it => it.text.clusters().join(h(0.001pt))

// In a box, a long word moves to the next line, and breaks only if it is wider than that.
#let whole-words(words) = words.split(" ").map(word => if long-word in word { box(word) } else { word }).join(" ")
#let note(words) = if words != "" { block(above: 6pt, par(leading: 0.5em, text(size: 7.5pt, fill: faint, words))) }
#let caption(words) = block(below: 6pt, sticky: true, text(weight: "bold", words))
#let ruled(..cells) = {
  set text(size: 8.3pt)
  set par(leading: 0.5em)
  set table.cell(breakable: false)
  table(stroke: (x, y) => (bottom: 0.4pt + rule), inset: (x: 4pt, y: 3.3pt), ..cells)
}

#let cell(column, own) = {
  own.text
  if column.has_marks {
    text(size: 7.3pt, fill: faint, own.interval)
    box(width: 9pt, align(right, text(size: 7pt, marks.at(own.verdict, default: none))))
  }
}

#let data-table(it) = block(above: 16pt, below: 14pt, breakable: not it.is_short, {
  caption(it.title)
  ruled(
    columns: it.columns.map(column => column.share * 1fr),
    align: (x, y) => (if it.columns.at(x).is_number { right } else { left }) + (if y == 0 { bottom } else { top }),
    inset: (x, y) => (
      y: 3.7pt,
      left: if it.columns.at(x).starts_set { 12pt } else { 4pt },
      right: if y == 0 and it.columns.at(x).has_marks { 13pt } else { 4pt },
    ),
    fill: (x, y) => if y == 0 { tint },
    table.header(..it.columns.map(column => strong(column.title))),
    ..it.rows.map(row => it.columns.zip(row).map(pair => cell(..pair))).flatten(),
  )
  note(it.note)
})

#let facts(it) = block(above: 14pt, below: 12pt, breakable: not it.is_short, {
  caption(it.title)
  ruled(
    columns: (3fr, 7fr),
    table.hline(stroke: 0.4pt + rule),
    ..it.pairs.map(((name, value)) => (text(fill: faint, name), value)).flatten(),
  )
})

#let callout(headline, texts) = block(width: 100%, fill: tint, stroke: (left: 3pt + accent), inset: 13pt, {
  block(sticky: texts != (), par(leading: 0.55em, text(size: 12pt, weight: "bold", headline)))
  if texts != () { block(above: 11pt, list(..texts)) }
})

#let charts(it) = block(above: 18pt, below: 16pt, breakable: false, {
  let drawn(chart) = image(bytes(chart.picture), format: "svg", width: it.width * pixel, alt: chart.title)
  stack(dir: ltr, spacing: 1fr, ..it.charts.map(drawn))
  note(it.caption)
})

#let card(it) = {
  set par(leading: 0.5em)
  block(below: 6pt, text(size: 10pt, weight: "bold", it.title))
  block(below: 8pt, text(size: 7.8pt, fill: faint, it.text))
  text(size: 8.5pt, enum(spacing: 0.55em, numbering: n => text(fill: accent, str(n)), body-indent: 6pt, ..it.entries))
  note(it.note)
}

#let cards(it) = for row in it.rows {
  block(above: 8pt, below: 8pt, breakable: false, grid(
    columns: (1fr, 1fr), column-gutter: 8pt,
    ..row.map(own => grid.cell(stroke: (top: 1.5pt + accent, rest: 0.5pt + rule), inset: 9pt, card(own))),
  ))
}

#block(below: 12pt, par(leading: 0.6em, text(size: 23pt, weight: "bold", whole-words(report.title))))
#text(fill: faint, report.subtitle)
#for notice in report.notices {
  block(width: 100%, fill: rgb("#fdf4e1"), stroke: (left: 3pt + rgb("#e69f00")), inset: 9pt, notice)
}

#for part in report.parts {
  if part.opens != "" {
    pagebreak()
    text(size: 19pt, weight: "bold", part.opens)
  }
  heading(level: 1, part.title)
  for it in part.blocks {
    if it.kind == "heading" { heading(level: 2, it.text) }
    else if it.kind == "paragraph" { block(sticky: it.introduces, par(it.text)) }
    else if it.kind == "points" { list(..it.texts) }
    else if it.kind == "callout" { callout(it.headline, it.texts) }
    else if it.kind == "facts" { facts(it) }
    else if it.kind == "table" { data-table(it) }
    else if it.kind == "cards" { cards(it) }
    else { charts(it) }
  }
}
