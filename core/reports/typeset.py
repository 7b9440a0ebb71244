"""A table for a paper, as LaTeX and as the clipboard carries it to Word."""

import re
import unicodedata
from html import escape

from core.reports.clipboard import html_table
from core.reports.delimited import delimited
from core.text import one_line
from core.views.publication import BETTER, WORSE, PrintedFigure, PublicationTable

_IN_LATEX = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    # After the end of a row, these two would be read as its options.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    **{letter: rf"$\{unicodedata.name(letter).split()[-1].lower()}$" for letter in "αβγδεζηθικμνξπρστυφχψω"},
    "λ": r"$\lambda$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "≈": r"$\approx$",
    "±": r"$\pm$",
    "−": "$-$",
    BETTER: r"$\uparrow$",
    WORSE: r"$\downarrow$",
}
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_BEYOND_LATIN = re.compile("[^\0-\u017f–—‘’“”…€]")
_MARKS = {BETTER: r"\rlap{$^\uparrow$}", WORSE: r"\rlap{$^\downarrow$}", "": ""}
_SHRUNK_IF_TOO_WIDE = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


def as_latex(table: PublicationTable) -> str:
    span = len(table.subheads)
    count = span * len(table.heads)
    heads = [rf"\multicolumn{{{span}}}{{c}}{{{_latex(name)}}}" for name in table.heads]
    body = [" & ".join((_latex(name), *map(_latex_entry, entries))) + r" \\" for name, entries in table.rows]
    if 0 < table.first_baseline < len(body):
        body.insert(table.first_baseline, r"\midrule")
    lines = (
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{_latex(table.caption)}}}",
        _SHRUNK_IF_TOO_WIDE,
        rf"\begin{{tabular}}{{l{'r' * count}}}",
        r"\toprule",
        " & ".join(("", *heads)) + r" \\",
        " ".join(rf"\cmidrule(lr){{{start}-{start + span - 1}}}" for start in range(2, count + 2, span)),
        " & ".join(("Method", *table.subheads * len(table.heads))) + r" \\",
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}}",
        r"\end{table}",
    )
    text = "\n".join(lines)
    engine = ", and XeLaTeX or LuaLaTeX with a font for its names" if _BEYOND_LATIN.search(text) else ""
    return f"% Needs \\usepackage{{booktabs,graphicx}}{engine}\n{text}\n"


def _latex(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", one_line(text).translate(str.maketrans(_IN_LATEX)))


def _latex_entry(entry: PrintedFigure) -> str:
    figure = rf"\textbf{{{_latex(entry.figure)}}}" if entry.is_best else _latex(entry.figure)
    return figure + (rf"\,$\pm$\,{entry.interval}" if entry.interval else "") + _MARKS[entry.mark]


def for_word(table: PublicationTable) -> tuple[str, str]:
    """The table as tab-separated text, and as HTML with the three rules that journals ask for."""
    titles = ["Method", *(f"{head} {subhead}".replace(" @", "@") for head in table.heads for subhead in table.subheads)]
    texts = ([name, *(cell.figure + _interval(cell) + cell.mark for cell in cells)] for name, cells in table.rows)
    spans = (_cell(_html(name), "center", "top", "bottom", span=len(table.subheads)) for name in table.heads)
    lengths = (_cell(length, "center", "bottom") for length in table.subheads * len(table.heads))
    rows = [[_cell("", "left", "top"), *spans], [_cell("Method", "left", "bottom"), *lengths]]
    for place, (name, entries) in enumerate(table.rows, 1):
        rules = ["bottom"] if place in (table.first_baseline, len(table.rows)) else []
        rows.append([_cell(content, "left", *rules) for content in (_html(name), *map(_html_entry, entries))])
    return delimited([[table.caption], titles, *texts], "\t"), html_table(rows, f"<p>{_html(table.caption)}</p>")


def _cell(content: str, side: str, *rules: str, span: int = 1) -> str:
    borders = "".join(f";border-{edge}:1px solid gray" for edge in rules)
    return f'<td colspan="{span}" align="{side}" style="padding:1px 6px;white-space:nowrap{borders}">{content}</td>'


def _html(text: str) -> str:
    return escape(one_line(text))


def _interval(entry: PrintedFigure) -> str:
    return entry.interval and f" ± {entry.interval}"


def _html_entry(entry: PrintedFigure) -> str:
    figure = f"<b>{entry.figure}</b>" if entry.is_best else entry.figure
    return figure + _interval(entry) + (entry.mark and f"<sup>{entry.mark}</sup>")
