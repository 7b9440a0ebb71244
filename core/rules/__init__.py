"""The analyst's rules about what a list may, and must, hold."""

from core.rules.conditions import Comparator, Condition
from core.rules.rulebook import RuleBook
from core.rules.rules import NO_RULES, Exclusion, Pin, Rule, Rules, Vetoes

__all__ = ["NO_RULES", "Comparator", "Condition", "Exclusion", "Pin", "Rule", "RuleBook", "Rules", "Vetoes"]
