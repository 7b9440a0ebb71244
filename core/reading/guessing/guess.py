"""A guess, its evidence and how sure it is. One that is in doubt is never acted on: it becomes a question."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from core.reading.options import OpenQuestion

T = TypeVar("T")


class Sureness(IntEnum):
    DOUBTFUL = 0  # enough to speak against another reading, but not to carry this one
    LIKELY = 1  # enough, as long as nothing speaks against it
    STATED = 2  # the file says so in words, which outweighs all that merely looks otherwise


@dataclass(frozen=True)
class Guess(Generic[T]):
    value: T
    evidence: str  # a sentence, which may quote the file
    sureness: Sureness = Sureness.LIKELY


def weigh(clues: Iterable[Guess[T]], otherwise: T) -> Guess[T]:
    """The best supported value. It is in doubt if no clue carries it, or if one speaks for another."""
    ranked = sorted(clues, key=lambda clue: -clue.sureness)
    if not ranked:
        return Guess(otherwise, "", Sureness.DOUBTFUL)
    best = ranked[0]
    rival = next((clue for clue in ranked if clue.value != best.value), None)
    if rival is None or best.sureness is Sureness.STATED is not rival.sureness:
        return best
    return Guess(best.value, f"{best.evidence} {rival.evidence}", Sureness.DOUBTFUL)


class Evidence:
    """The evidence of the guesses that a reading rests on."""

    def __init__(self) -> None:
        self.sentences: list[str] = []

    def add(self, sentence: str) -> None:
        if sentence and sentence not in self.sentences:
            self.sentences.append(sentence)

    def accept(self, guess: Guess[T], question: OpenQuestion) -> T:
        """The value, unless it is in doubt. The question is then raised, with the evidence before it."""
        if guess.sureness is Sureness.DOUBTFUL:
            question.args = (f"{guess.evidence} {question}".strip(),)
            raise question
        self.add(guess.evidence)
        return guess.value
