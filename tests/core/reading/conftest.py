import io

import pytest
import xlsxwriter

from core.reading import OpenQuestion, ReadOptions, read


@pytest.fixture
def saved(tmp_path):
    """Write a file: text, bytes, or a workbook from its sheets' rows."""

    def save(content, name="data.csv"):
        if isinstance(content, dict):
            stream = io.BytesIO()
            with xlsxwriter.Workbook(stream, {"default_date_format": "dd/mm/yyyy"}) as book:
                for title, rows in content.items():
                    sheet = book.add_worksheet(title)
                    for at, row in enumerate(rows):
                        sheet.write_row(at, 0, row)
            content = stream.getvalue()
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def reading_of(saved):
    return lambda content, **options: read([saved(content)], ReadOptions(**options))


@pytest.fixture
def question_of(reading_of):
    def asked(content, **options):
        with pytest.raises(OpenQuestion) as raised:
            reading_of(content, **options)
        return raised.value

    return asked
