"""The analyst's rules about what a list may, and must, hold."""

from core.rules.conditions import Comparator, Condition
from core.rules.exclusions import Exclusion
from core.rules.pins import Pin
from core.rules.quotas import Quota
from core.rules.rule import Rule
from core.rules.rulebook import RuleBook
from core.rules.rules import NO_RULES, Rules
from core.rules.vetoes import Vetoes

__all__ = ["NO_RULES", "Comparator", "Condition", "Exclusion", "Pin", "Quota", "Rule", "RuleBook", "Rules", "Vetoes"]
