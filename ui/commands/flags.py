"""How the commands name the way out of an error."""

from core.errors import InputError, Setting

_NAMED_OTHERWISE = {
    Setting.GROUP_COUNT: "groups",
    Setting.GROUP_SIZE: "size",
    Setting.ITEMS_FILE: "items",
    Setting.MEMBERS_FILE: "members",
    Setting.REPORT_FILE: "out",
    Setting.SESSION_FILE: "save",
    Setting.TUNE_METRIC: "tune",
    Setting.UL_WEIGHTS: "ul",
    Setting.USERS_FILE: "users",
    Setting.VARIETY: "rerank",
}


def flag_of(setting: Setting) -> str:
    return f"--{_NAMED_OTHERWISE.get(setting, setting.replace('_', '-'))}"


def with_way_out(error: InputError) -> str:
    flags = ", ".join(map(flag_of, error.settings))
    return f"{error} (Option{'s' * (len(error.settings) > 1)}: {flags})" if flags else str(error)
