"""Prints the seconds of one evaluation. It runs as it stands on this release and on the first."""

import sys
import time
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from inspect import get_annotations
from pathlib import Path

from core.aggregation import FAIR_METHODS, PAPER_METHODS
from core.data import Scale
from core.evaluation import evaluate
from core.lists import ListSettings
from core.reading import ReadOptions, read

# The first version has other names for these two.
PLAN = get_annotations(evaluate)["plan"]()
MEMBERS = "core.reading.members" if find_spec("core.reading.members") else "core.reading.side_tables.members"


def movielens(data, *further):
    return read([data / "ml-100k/u.data"]).dataset, replace(PLAN, lists=ListSettings((*further, *PAPER_METHODS)))


def households(data):
    dataset = read([data / "camra2011/userRatingTrain.txt"], ReadOptions(scale=Scale(0, 100))).dataset
    groups = import_module(MEMBERS).read_members(data / "camra2011/groupMember.txt", dataset.ratings.users)
    return dataset, replace(PLAN, lists=ListSettings((*FAIR_METHODS, *PAPER_METHODS, "FC")), groups=groups)


CASES = {"the 15": movielens, "with FC": lambda data: movielens(data, "FC"), "households": households}

if __name__ == "__main__":
    import_module("sklearn.cluster")  # as in a warm worker
    dataset, plan = CASES[sys.argv[2]](Path(sys.argv[1]))
    started = time.perf_counter()
    evaluate(dataset, plan)
    print(time.perf_counter() - started)
