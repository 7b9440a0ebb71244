"""A Word document. Its looks are in named styles, so that the reader can restyle it."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Emu, Mm, Pt, RGBColor

from core.reports.model import Report
from core.reports.writers.pages import TEXT_WIDTH, PageData, laid_out
from core.text import shortened

_INK, _ACCENT, _FAINT, _RULE, _TINT = "1D2530", "0B6FB0", "5D6773", "DDE2E8", "EDF5FB"
_MARKS = {"better": (" ▲", "00785A"), "worse": (" ▼", "B84A00"), "": ("\xa0" * 5, _FAINT)}
_TINTED = f'w:val="clear" w:color="auto" w:fill="{_TINT}"'
_PIXEL = 9525  # in Word's unit of length, the EMU
# Size, colour, bold, and the points before and after.
_STYLES = {
    "Normal": (10.5, _INK, False, 0, 6),
    "Title": (24, _INK, True, 0, 4),
    "Subtitle": (10, _FAINT, False, 0, 10),
    "Heading 1": (16, _ACCENT, True, 18, 6),
    "Heading 2": (12.5, _INK, True, 14, 4),
    "Caption": (10, _INK, True, 10, 3),
    "Footer": (8.5, _FAINT, False, 0, 0),
    "Callout": (10.5, _INK, False, 0, 8),
    "Callout headline": (13, _INK, True, 0, 6),
    "Cell": (9, _INK, False, 1.5, 1.5),
    "Column heading": (9, _INK, True, 2, 2),
    "Card text": (8.5, _FAINT, False, 0, 4),
    "Card entry": (9, _INK, False, 0, 0),
    "Note": (8.5, _FAINT, False, 3, 10),
}


def write(report: Report) -> bytes:
    pages = laid_out(report, "png")
    document: Any = Document()
    _set_up(document, pages["title"])
    document.add_paragraph(pages["title"], "Title")
    document.add_paragraph(pages["subtitle"], "Subtitle")
    for notice in pages["notices"]:
        document.add_paragraph(notice, "Callout")
    for part in pages["parts"]:
        if part["opens"]:
            document.add_paragraph(part["opens"], "Title").paragraph_format.page_break_before = True
        document.add_heading(part["title"], 1)
        for block in part["blocks"]:
            _add(document, block)
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def _element(name: str, attributes: str = "", inside: str = "") -> Any:
    return parse_xml(f"<w:{name} {nsdecls('w')} {attributes}>{inside}</w:{name}>")


def _set_up(document: Any, title: str) -> None:
    properties, section = document.core_properties, document.sections[0]
    properties.title, properties.author, properties.comments = title, "Common Ground", ""
    properties.created = properties.modified = datetime.now(UTC)
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = Emu((Mm(210) - TEXT_WIDTH * _PIXEL) // 2)
    section.top_margin = section.bottom_margin = Mm(20)
    for name, (size, colour, bold, before, after) in _STYLES.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
        style = document.styles[name]
        style.element.remove_all("w:rPr")
        if name.startswith("Callout"):
            sides = {"top": _TINT, "left": _ACCENT, "bottom": _TINT, "right": _TINT}.items()
            edge = "".join(f'<w:{side} w:val="single" w:sz="24" w:space="7" w:color="{ink}"/>' for side, ink in sides)
            style.element.get_or_add_pPr().extend([_element("pBdr", inside=edge), _element("shd", _TINTED)])
            style.paragraph_format.left_indent = style.paragraph_format.right_indent = Pt(10)
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.bold, font.color.rgb = "Calibri", Pt(size), bold, RGBColor.from_string(colour)
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        spacing.line_spacing = 1.1 if size > 9 else 1.0
    document.styles["Caption"].paragraph_format.keep_with_next = True
    document.styles["Card text"].paragraph_format.right_indent = Pt(14)
    stops = document.styles["Footer"].paragraph_format.tab_stops
    stops.clear_all()
    stops.add_tab_stop(Emu(TEXT_WIDTH * _PIXEL), WD_TAB_ALIGNMENT.RIGHT)
    footer = section.footer.paragraphs[0]
    for words, field in ((f"{shortened(title, 45)}\tPage ", "PAGE"), (" of ", "NUMPAGES")):
        footer.add_run(words)
        footer._p.append(_element("fldSimple", f'w:instr="{field}"', "<w:r><w:t>1</w:t></w:r>"))


def _add(document: Any, block: PageData) -> None:
    match block["kind"]:
        case "heading":
            document.add_heading(block["text"], 2)
        case "paragraph":
            document.add_paragraph(block["text"]).paragraph_format.keep_with_next = block["introduces"]
        case "points":
            for text in block["texts"]:
                document.add_paragraph(text, "List Bullet")
        case "callout":
            document.add_paragraph(block["headline"], "Callout headline")
            for text in block["texts"]:
                document.add_paragraph(text, "Callout")
        case "facts":
            _add_facts(document, block)
        case "table":
            _add_table(document, block)
        case "cards":
            _add_cards(document, block["rows"])
        case "charts":
            paragraph = document.add_paragraph()
            paragraph.paragraph_format.keep_with_next = True
            for chart in block["charts"]:
                picture = paragraph.add_run().add_picture(io.BytesIO(chart["picture"]), Emu(block["width"] * _PIXEL))
                picture._inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))
                picture._inline.docPr.set("descr", chart["title"])
            document.add_paragraph(block["caption"], "Note")


def _add_cards(document: Any, rows: list[list[PageData]]) -> None:
    styles = {name: document.styles[name].style_id for name in ("Caption", "Card text", "Card entry")}
    for cards, paragraphs in zip(rows, _grid(document, "", len(rows), (0.5, 0.5), has_header=False), strict=True):
        for card, title in zip(cards, paragraphs, strict=False):
            title.add_run(card["title"])
            title._p.style, title.paragraph_format.keep_with_next = styles["Caption"], False
            entries = [(f"{place}.  {entry}", "Card entry") for place, entry in enumerate(card["entries"], 1)]
            for text, style in ((card["text"], "Card text"), *entries, (card["note"], "Card text")):
                title._parent.add_paragraph(text)._p.style = styles[style]


def _add_facts(document: Any, block: PageData) -> None:
    count = len(block["pairs"])
    for place, row in enumerate(_grid(document, block["title"], count, (0.3, 0.7), has_header=False)):
        for paragraph, text in zip(row, block["pairs"][place], strict=True):
            paragraph.add_run(text).bold = True if paragraph is row[0] else None
            paragraph.paragraph_format.keep_with_next = place < min(count if block["is_short"] else 2, count - 1)
    document.add_paragraph(style="Cell")


def _add_table(document: Any, block: PageData) -> None:
    columns, rows = block["columns"], block["rows"]
    grid = _grid(document, block["title"], 1 + len(rows), [column["share"] for column in columns], has_header=True)
    for place, row in enumerate(grid):
        for position, (paragraph, column) in enumerate(zip(row, columns, strict=True)):
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if column["is_number"] else None
            paragraph.paragraph_format.keep_with_next = block["is_short"] or place < 3 or place == len(rows)
            paragraph.paragraph_format.left_indent = Pt(8) if column["starts_set"] else None
            if not place:
                paragraph.paragraph_format.right_indent = Pt(8) if column["has_marks"] else None
                paragraph.add_run(column["title"])
                continue
            cell = rows[place - 1][position]
            paragraph.add_run(cell["text"])
            if column["has_marks"]:
                for text, colour in ((cell["interval"], _FAINT), _MARKS[cell["verdict"]]):
                    font = paragraph.add_run(text).font
                    font.color.rgb, font.size = RGBColor.from_string(colour), Pt(8)
    document.add_paragraph(block["note"], "Note")


def _grid(document: Any, title: str, rows: int, shares: Sequence[float], has_header: bool) -> list[list[Any]]:
    """Add an empty table under its title, and return the paragraph of each cell."""
    if title:
        document.add_paragraph(title, "Caption")
    table = document.add_table(rows, len(shares))
    table.autofit = False
    widths = [Emu(round(share * TEXT_WIDTH * _PIXEL)) for share in shares]
    for column, width in zip(table.columns, widths, strict=True):
        column.width = width
    settings = table._tbl.tblPr
    lines = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="{_RULE}"/>' for side in ("top", "bottom", "insideH"))
    settings.insert_element_before(_element("tblBorders", inside=lines), "w:tblLayout", "w:tblLook")
    margins = "".join(f'<w:{side} w:w="60" w:type="dxa"/>' for side in ("left", "right"))
    settings.insert_element_before(_element("tblCellMar", inside=margins), "w:tblLook")
    # Looking a style up by its name takes longer than all the rest of a cell.
    plain, heading = (document.styles[name].style_id for name in ("Cell", "Column heading"))
    paragraphs = []
    for place, row in enumerate(table.rows):
        is_header = has_header and not place
        row._tr.get_or_add_trPr().extend(map(_element, ["cantSplit", "tblHeader"] if is_header else ["cantSplit"]))
        for cell, width in zip(row.cells, widths, strict=True):
            cell.width, cell.paragraphs[0]._p.style = width, heading if is_header else plain
            if is_header:
                cell._tc.tcPr.append(_element("shd", _TINTED))
        paragraphs.append([cell.paragraphs[0] for cell in row.cells])
    return paragraphs
