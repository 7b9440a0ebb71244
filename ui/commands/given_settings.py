"""The settings that the options for groups, lists, rules and evaluation stand for."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.aggregation import METHODS, UL_PRESETS, UlWeights
from core.data import Dataset, Scale
from core.errors import InputError, Setting
from core.evaluation import Protocol, Split
from core.evaluation.published import METRIC_KEYS
from core.grouping import Description, GroupSource
from core.limits import check_sizes
from core.lists import ONLY_NEW, TUNED, Entrant
from core.lists.purpose import Purpose
from core.metrics import CHOICE_METRICS, METRICS
from core.prediction import PREDICTORS
from core.reranking import RERANKERS, Variety
from core.rules import Condition, Quota
from core.rules.pins import pins_from_texts
from core.session import Session, Settings
from core.session.evidence import decision_request
from core.session.variants import with_variants
from core.words import listing
from ui.commands.flags import flag_of


def check_limits(args: argparse.Namespace) -> None:
    """Refuse a job that is too large before any file is read."""
    given = vars(args)
    check_sizes(given.get("top") or (), given.get("groups") or (), given.get("repeats") or 1)


def with_grouping(settings: Settings, args: argparse.Namespace) -> Settings:
    sources = {
        GroupSource.LISTED: _given(args, "members", "group_column"),
        GroupSource.SAMPLED: _given(args, "sample", "size"),
        GroupSource.DETECTED: _given(args, "grouping", "min_size"),
    }
    chosen = {source: given[0] for source, given in sources.items() if given}
    clashing = [*sources[GroupSource.LISTED], *_given(args, "groups")] if GroupSource.LISTED in chosen else []
    if len(chosen) > 1 or len(clashing) > 1:
        first, second, *_ = chosen.values() if len(chosen) > 1 else clashing
        raise InputError(f"{first} and {second} ask for groups in two different ways. Use one of them.")
    source = next(iter(chosen), settings.grouping.source)
    if args.groups and source is GroupSource.LISTED:
        source = GroupSource.DETECTED
    if source is not settings.grouping.source:
        settings = settings.changed("grouping", source=source, count=None)
    settings = with_given(settings, "", seed=args.seed)
    return with_given(
        settings,
        "grouping",
        count=args.groups and args.groups[0],
        description=args.grouping and Description(args.grouping),
        min_size=args.min_size,
        sampling=args.sample and args.sample[0],
        size=args.size and args.size[0],
    )


def with_lists(settings: Settings, args: argparse.Namespace, dataset: Dataset) -> Settings:
    scale, settings = dataset.ratings.scale, with_given(settings, "", title=getattr(args, "title", None))
    if args.purpose:
        settings = replace(settings, purpose=Purpose(args.purpose)).with_repeats_for(Purpose(args.purpose))
    if args.period is not None and dataset.ratings.times is None:
        raise InputError("The data has no dates, so no period can be set.", Setting.PERIOD)
    settings = with_rules(settings, args, dataset)
    settings = with_given(
        settings,
        "lists.method_settings",
        approval=_threshold(args.approval, scale, Setting.APPROVAL),
        misery=_threshold(args.misery, scale, Setting.MISERY),
        ul=None if args.ul is None else _weights(args.ul),
        respected=args.respected,
        days=args.period,
    )
    settings = with_given(
        settings, "lists.filters", hide_seen=args.hide_seen, min_raters=args.min_raters, well_known=args.well_known
    )
    variants = _variants(args.variant or ())
    if args.methods:
        known = _variants_by_key(settings, *variants)
        keys = [key for key in args.methods if not ("protocol" in args and _is_tuned(key))]
        methods = tuple(dict.fromkeys(METHODS[key].key for key in keys if key.casefold() not in known))
        named_variants = tuple(dict.fromkeys(known[key.casefold()] for key in keys if key.casefold() in known))
        settings = settings.with_methods(methods, named_variants)
    settings = with_variants(settings, *variants)
    if args.top and settings.lists.top not in args.top:
        settings = settings.changed("lists", top=args.top[0])
    if args.predictor:
        predictor = None if args.predictor == "none" else PREDICTORS[args.predictor].key
        settings = settings.changed("lists", predictor=predictor)
    return settings if getattr(args, "sweep", False) else _with_variety(settings, args)


def with_rules(settings: Settings, args: argparse.Namespace, dataset: Dataset) -> Settings:
    """The settings with the rules of the options added to their own."""
    rules = settings.lists.rules.adding(*(Condition.from_text(dataset, text) for text in args.only or ()))
    pins = pins_from_texts(dataset, args.pin or [], rules.pins)
    for text in args.pin_for or ():
        group, _, item = map(str.strip, text.partition("="))
        if not (group and item):
            raise InputError(f"A pin for one group is like 2=ITEM@1, which “{text}” is not.", Setting.PIN_FOR)
        pins += pins_from_texts(dataset, [item], (*rules.pins, *pins), group)
    if not pins:
        refuse(args, "No pin is given", "pin_if_new")
    rules = rules.adding(*(replace(pin, only_if_new=args.pin_if_new) for pin in pins))
    rules = rules.adding(*(Quota.from_text(dataset, text) for text in args.at_most or ()))
    return settings.changed("lists", rules=rules)


def with_method(session: Session, args: argparse.Namespace, is_new: bool) -> Session:
    """The session with the method asked for. Rating files come with no advice, so they get the usual one."""
    if args.method is None:
        return session.with_method(decision_request(session).usual_entrant) if is_new else session
    variant = _variants_by_key(session.settings).get(args.method.casefold())
    try:
        return session.with_method(variant or Entrant.of(args.method))
    except InputError as error:
        raise InputError(str(error), Setting.METHOD) from error


def with_evaluation(settings: Settings, args: argparse.Namespace, dataset: Dataset, is_new: bool) -> Settings:
    common = {"counts": args.groups, "tops": args.top, "repeats": args.repeats}
    if args.protocol == Protocol.PUBLISHED:
        refuse(args, "The published protocol follows the paper's own rules", *_FIXED_BY_THE_PAPER)
        _require_among(args, METRIC_KEYS)
        return with_given(settings, "published", **common, search_weights=args.search_weights or None)
    if args.search_weights:
        raise InputError("The paper's search belongs to the published protocol.", Setting.PROTOCOL)
    if args.protocol == Protocol.CHOICES:
        refuse(args, "The choices protocol hides choices, and no rating", *_OF_HIDDEN_RATINGS)
        _require_among(args, CHOICE_METRICS)
        if args.test_choices and args.repeats != 1:
            refuse(args, "Test choices are the same every time", "repeats")
        return with_given(settings, "by_choices", tops=args.top, repeats=args.repeats)
    if args.test_choices or any(key in METHODS and Entrant.of(key).needs_choices for key in args.methods or ()):
        raise InputError(
            "Test choices, and methods that go by choices, belong to the choices protocol.", Setting.PROTOCOL
        )
    if _split(args) is Split.TIME and args.repeats != 1:
        refuse(args, "A test on later periods draws nothing by lot", "repeats")
    if args.list_counts:
        refuse(args, "The study of numbers of lists makes its own groups, and goes by NDCG", *_FIXED_BY_THE_STUDY)
    if args.sweep:
        refuse(args, "A sweep sets the strengths itself", "strength", "balance", "reference", "tune", "tune_steps")
        refuse(args, "A sweep takes one method as it stands", "variant")
        if len(args.methods or ()) > 1:
            raise InputError("A sweep takes one method at a time.", Setting.METHODS)
    metrics = [METRICS[key] for key in args.metrics or ()]
    for metric in metrics:
        if missing := metric.missing(dataset):
            raise InputError(
                f"{metric.name} ({metric.key}) cannot be measured on this data. {missing}", Setting.METRICS
            )
    keys = tuple(dict.fromkeys(metric.key for metric in metrics or (METRICS if is_new else ()))) or None
    if args.metrics:
        settings = settings.changed("", shown_metrics=keys)
    return with_given(
        settings,
        "held_out",
        **common,
        split=_split(args),
        metrics=keys,
        with_tuned_ul=bool(args.tune) or any(map(_is_tuned, args.methods or ())) or None,
        tune_metric=args.tune and METRICS[args.tune].key,
        tune_steps=args.tune_steps,
        sweep_method=METHODS[args.methods[0]].key if args.sweep and args.methods else None,
        sweep_approaches=tuple(RERANKERS[key].key for key in args.rerank) if args.sweep and args.rerank else None,
    )


def _split(args: argparse.Namespace) -> Split | None:
    """The split that the options ask for. Only a random one is repeated, and only a back-test has periods."""
    if args.split:
        return Split(args.split)
    return Split.TIME if args.period is not None else None if args.repeats is None else Split.RANDOM


_FIXED_BY_THE_PAPER = (
    *("grouping", "min_size", "members", "group_column", "sample", "size", "methods", "ul", "approval", "misery"),
    *("min_raters", "hide_seen", "respected", "predictor", "rerank", "strength", "balance", "split", "tune", "sweep"),
    *("tune_steps", "well_known", "list_counts", "purpose", "exclude", "vetoes", "only", "pin", "at_most"),
    *("variant", "choices", "test_choices", "period", "pin_for", "pin_if_new"),
)
_OF_HIDDEN_RATINGS = ("split", "tune", "tune_steps", "sweep", "list_counts")
_FIXED_BY_THE_STUDY = ("members", "group_column", "sample", "size", "metrics", "reference", "tune", "sweep")


def _require_among(args: argparse.Namespace, metrics: Sequence[str]) -> None:
    if any(key.casefold() not in metrics for key in args.metrics or ()):
        raise InputError(f"The {args.protocol} protocol measures only {listing(metrics)}.", Setting.METRICS)


def _with_variety(settings: Settings, args: argparse.Namespace) -> Settings:
    if args.rerank and len(args.rerank) > 1:
        raise InputError("Lists take one approach to variety at a time; only a sweep takes several.", Setting.VARIETY)
    if args.rerank:
        settings = settings.changed("lists", variety=None if args.rerank == ("none",) else Variety(args.rerank[0]))
    if settings.lists.variety is not None:
        if settings.lists.variety.key != "mmr":
            refuse(args, "Only mmr has a balance", "balance")
        return with_given(settings, "lists.variety", strength=args.strength, balance=args.balance)
    if unused := _given(args, "strength", "balance"):
        raise InputError(f"{unused[0]} needs an approach to variety.", Setting.VARIETY)
    return settings


def with_given(settings: Settings, part: str, **values: Any) -> Settings:
    """The settings with those of the values that are not None."""
    return settings.changed(part, **{name: value for name, value in values.items() if value is not None})


def _given(args: argparse.Namespace, *names: str) -> list[str]:
    return [flag_of(name) for name in names if getattr(args, name) is not None and getattr(args, name) is not False]


def refuse(args: argparse.Namespace, why: str, *names: str) -> None:
    """Refuse options that would have no effect, as giving one is a misunderstanding."""
    if given := _given(args, *names):
        raise InputError(f"{why}, so {given[0]} does not apply.")


def _variants_by_key(settings: Settings, *new: Entrant) -> dict[str, Entrant]:
    return {variant.key.casefold(): variant for variant in (*settings.lists.variants, *new, ONLY_NEW)}


def _is_tuned(key: str) -> bool:
    return key.casefold() == TUNED.key.casefold()


def _threshold(rating: float | None, scale: Scale, setting: Setting) -> float | None:
    if rating is not None and not scale.low <= rating <= scale.high:
        raise InputError(f"The threshold {rating:g} lies outside the scale, which is {scale}.", setting)
    return None if rating is None else scale.to_stars(rating)


def _variants(texts: Sequence[str]) -> list[Entrant]:
    variants: dict[str, Entrant] = {}
    for text in texts:
        name, _, weights = text.rpartition("=")
        try:
            variant = Entrant.variant(name, _weights(weights))
        except InputError as error:
            raise InputError(f"“{text}” is not a variant such as Calm=0.2,0.1,0.7. {error}", Setting.VARIANT) from error
        if variants.setdefault(variant.key.casefold(), variant).ul != variant.ul:
            raise InputError(f"Two variants are called “{variant.label}”.", Setting.VARIANT)
    return list(variants.values())


def _weights(text: str) -> UlWeights:
    if text in UL_PRESETS:
        return UL_PRESETS[text][1]
    try:
        average, approval, agreement = map(float, text.split(","))
    except ValueError:
        raise InputError(
            f"The weights are three numbers, such as 0.4,0.2,0.4, which “{text}” is not.", Setting.UL_WEIGHTS
        ) from None
    return UlWeights(average, approval, agreement)
