import csv

import pytest

import main


@pytest.fixture
def run(capsys):
    def command(*arguments, code=0):
        assert main.main(list(map(str, arguments))) == code
        out, command.err = capsys.readouterr()
        return list(csv.DictReader(out.splitlines()))

    return command
