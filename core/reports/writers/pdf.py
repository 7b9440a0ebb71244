"""PDF, set by typst. The report reaches the template as JSON, so none of its text is ever read as markup."""

import json

import resources
from core.reports.drawing import svg
from core.reports.fonts import FAMILIES, font_files
from core.reports.model import Report
from core.reports.writers.pages import laid_out


def write(report: Report) -> bytes:
    import typst

    pages = laid_out(report, lambda chart, width, height: svg(chart, width, height).decode())
    # The machine's own fonts stay available, for the scripts that ours lack.
    content: bytes = typst.compile(
        resources.FOLDER / "templates" / "report.typ",
        font_paths=sorted({path.parent for path in font_files()}),
        sys_inputs={"report": json.dumps(pages), "fonts": json.dumps(FAMILIES)},
    )
    return content
