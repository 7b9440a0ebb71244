"""One piece of work. It is a value: a change gives a new session that shares whatever stayed the same."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from core.aggregation import UL_PRESETS, UlWeights
from core.data import Dataset, Groups
from core.evaluation import Evaluation, EvaluationSettings, Plan, Protocol, Tuning
from core.grouping import GroupingSettings, GroupSource
from core.reading import Account, Reading
from core.session.settings import Settings

_DEFAULTS = EvaluationSettings()


@dataclass(frozen=True, eq=False)
class Session:
    dataset: Dataset
    account: Account
    settings: Settings
    groups: Groups
    opened: tuple[str, ...] = ()  # the files, folder or zip that the user chose, to read them again
    own_groups: Groups | None = None  # the user's own, kept while detected or sampled ones are in use
    notes: str = ""
    evaluation: Evaluation | None = None
    replication: Evaluation | None = None
    sweep: Evaluation | None = None
    tuning: Tuning | None = None

    @classmethod
    def of(cls, reading: Reading, paths: Sequence[Path], settings: Settings, groups: Groups) -> "Session":
        return cls(reading.dataset, reading.account, settings, groups, tuple(str(path.absolute()) for path in paths))

    @property
    def title(self) -> str:
        return self.account.sources[0].name

    @property
    def stem(self) -> str:
        """A name to suggest for files."""
        stem = Path(self.title).stem
        return stem if len(stem) > 2 else "ratings"

    def with_groups(self, groups: Groups, settings: Settings) -> "Session":
        """Names stay only with the very same people."""
        if settings.grouping.source is GroupSource.LISTED:
            return replace(self, settings=settings, groups=groups, own_groups=groups)
        was_made = self.settings.grouping.source is not GroupSource.LISTED
        is_same = was_made and groups.has_members_of(self.groups)
        return replace(self, settings=settings, groups=self.groups if is_same else groups)

    def with_own_groups(self, groups: Groups) -> "Session":
        return self.with_groups(groups, self.settings.changed("grouping", source=GroupSource.LISTED).suited_to(groups))

    def with_group_name(self, position: int, name: str) -> "Session":
        groups = self.groups.renamed(position, name)
        is_own = self.settings.grouping.source is GroupSource.LISTED
        return replace(self, groups=groups, own_groups=groups if is_own else self.own_groups)

    def with_tuning(self, tuning: Tuning) -> "Session":
        settings = self.settings.changed("lists.tuning", ul=tuning.weights[tuning.best()])
        return replace(self, tuning=tuning, settings=settings)

    def with_evaluation(self, evaluation: Evaluation) -> "Session":
        if evaluation.plan.settings.protocol is Protocol.PUBLISHED:
            return replace(self, replication=evaluation)
        return replace(self, sweep=evaluation) if evaluation.is_sweep else replace(self, evaluation=evaluation)

    # Each plan holds only the settings that its numbers depend on, so that no other change outdates a result.

    def held_out_plan(self) -> Plan:
        plan = self._plan()
        own = replace(plan.settings, sweep_method=_DEFAULTS.sweep_method, sweep_approaches=_DEFAULTS.sweep_approaches)
        if self.tuning is not None and plan.replace_ul:
            own = replace(own, tune_metric=self.tuning.metric, tune_steps=self.tuning.plan.settings.tune_steps)
        elif not own.with_tuned_ul:
            own = replace(own, tune_metric=_DEFAULTS.tune_metric, tune_steps=_DEFAULTS.tune_steps)
        return replace(plan, settings=own)

    def published_plan(self) -> Plan:
        return Plan(self.settings.published, seed=self.settings.seed, scale=self.dataset.ratings.scale)

    def sweep_plan(self) -> Plan:
        """It tries every strength itself, so applying one of its points leaves it current."""
        plan = self._plan()
        own = replace(
            plan.settings, with_tuned_ul=False, tune_metric=_DEFAULTS.tune_metric, tune_steps=_DEFAULTS.tune_steps
        )
        lists = replace(plan.lists, methods=(own.sweep_method,), variety=None)
        weights_from_results = own.sweep_method == "UL" and self._weights_are_from_results()
        optimistic = ("Upward leveling's weights",) if weights_from_results else ()
        return replace(plan, settings=own, lists=lists, replace_ul=False, optimistic=optimistic)

    def tuning_plan(self) -> Plan:
        """The groups in use come first; the other numbers of groups are for the chart against gamma."""
        plan = self._plan()
        own = plan.settings
        counts = () if plan.groups is not None else tuple(dict.fromkeys((len(self.groups), *own.counts)))
        settings = EvaluationSettings(counts=counts, tune_metric=own.tune_metric, tune_steps=own.tune_steps)
        lists = replace(plan.lists, methods=("UL",), tuning=replace(plan.lists.tuning, ul=UlWeights()))
        return replace(plan, settings=settings, lists=lists, replace_ul=False, optimistic=())

    def is_current(self, result: Evaluation | Tuning) -> bool:
        if isinstance(result, Tuning):
            return result.plan.matches(self.tuning_plan())
        if result.plan.settings.protocol is Protocol.PUBLISHED:
            return result.plan.matches(self.published_plan())
        return result.plan.matches(self.sweep_plan() if result.is_sweep else self.held_out_plan())

    def _plan(self) -> Plan:
        settings, lists = self.settings, self.settings.lists
        is_own = settings.grouping.source is GroupSource.LISTED
        is_tuned = self.tuning is not None and lists.tuning.ul == self.tuning.weights[self.tuning.best()]
        picked = {
            "Upward leveling's weights": self._weights_are_from_results() and not is_tuned,
            "the variety": lists.variety is not None and lists.variety == settings.picked_variety,
        }
        return Plan(
            replace(settings.held_out, counts=()) if is_own else settings.held_out,
            GroupingSettings(GroupSource.LISTED) if is_own else settings.grouping,
            lists,
            settings.seed,
            self.groups if is_own else None,
            replace_ul=is_tuned,
            optimistic=tuple(what for what, was_picked in picked.items() if was_picked),
            scale=self.dataset.ratings.scale,
        )

    def _weights_are_from_results(self) -> bool:
        """Once the heat map has been seen, any weights but a preset's count as picked from it."""
        return self.tuning is not None and all(self.settings.lists.tuning.ul != own for _, own in UL_PRESETS.values())
