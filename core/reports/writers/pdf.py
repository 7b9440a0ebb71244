"""PDF, set by typst. The report reaches the template as JSON, so none of its text is ever read as markup."""

import json

import resources
from core.reports.fonts import FAMILIES, font_files
from core.reports.model import Report
from core.reports.writers.pages import laid_out


def write(report: Report) -> bytes:
    import typst

    pages = json.dumps(laid_out(report, "svg"), default=bytes.decode)
    # The machine's own fonts stay available, for the scripts that ours lack.
    content: bytes = typst.compile(
        resources.FOLDER / "templates" / "report.typ",
        font_paths=sorted({path.parent for path in font_files()}),
        sys_inputs={"report": pages, "fonts": json.dumps(FAMILIES)},
    )
    return content
