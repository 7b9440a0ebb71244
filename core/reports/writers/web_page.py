"""One HTML file that needs no other, and runs no script."""

from base64 import b64encode

import resources
from core.reports.model import Report
from core.reports.writers.pages import laid_out


def write(report: Report) -> bytes:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["base64"] = lambda content: b64encode(content).decode()
    template = environment.from_string((resources.FOLDER / "templates" / "report.html").read_text(encoding="utf-8"))
    return template.render(laid_out(report, "svg")).encode()
