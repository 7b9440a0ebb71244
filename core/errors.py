"""The errors that are meant for the user's eyes."""

from enum import StrEnum, auto


class Setting(StrEnum):
    """What the user can change to settle an error. The window and the commands each say where to find it."""

    # Reading. Each has the name of its field in `ReadOptions`.
    ANSWERS = auto()
    AS_LOWEST = auto()
    BEST = auto()
    BLANKS = auto()
    COLUMNS = auto()
    COMMAS = auto()
    DATES = auto()
    DECIMAL = auto()
    ENCODING = auto()
    FRACTIONS = auto()
    GROUP_COLUMN = auto()
    IGNORE = auto()
    ITEM = auto()
    ITEMS_FILE = auto()
    LAYOUT = auto()
    MISSING = auto()
    PART = auto()
    RATING = auto()
    SAME_NAMES = auto()
    SAME_TITLES = auto()
    SCALE = auto()
    SCALES = auto()
    SEPARATOR = auto()
    SHEET = auto()
    SKIP_ROWS = auto()
    TIME = auto()
    UNNAMED = auto()
    USER = auto()
    VALUES = auto()
    ZEROS = auto()

    # Groups
    GROUP_COUNT = auto()
    GROUP_SIZE = auto()
    MEMBERS_FILE = auto()
    MIN_SIZE = auto()
    SEED = auto()
    USERS_FILE = auto()

    # Lists
    APPROVAL = auto()
    BALANCE = auto()
    HIDE_SEEN = auto()
    METHODS = auto()
    MIN_RATERS = auto()
    MISERY = auto()
    PREDICTOR = auto()
    RESPECTED = auto()
    STRENGTH = auto()
    TOP = auto()
    UL_WEIGHTS = auto()
    VARIANT = auto()
    VARIETY = auto()

    # Rules and final lists
    ACCEPT_DOUBTS = auto()
    EXCLUDE = auto()
    ONLY = auto()
    PIN = auto()
    VETOES = auto()

    # What groups chose
    CHOICES = auto()
    TEST_CHOICES = auto()

    # Meetings
    ABSENCES = auto()
    MEETINGS = auto()
    PICKS = auto()
    REST = auto()
    RULE = auto()

    # Evaluation
    METRICS = auto()
    PROTOCOL = auto()
    REFERENCE = auto()
    REPEATS = auto()
    SPLIT = auto()
    TUNE_METRIC = auto()
    TUNE_STEPS = auto()

    # Sessions and reports
    ADD = auto()
    REFRESH = auto()
    REPLACE = auto()
    REPORT_FILE = auto()
    SESSION_FILE = auto()


class InputError(Exception):
    """A file or a setting cannot be used. The message names the cause, in plain words, and `settings` settle it."""

    def __init__(self, message: str, settings: Setting | tuple[Setting, ...] = ()) -> None:
        super().__init__(message)
        self.settings = (settings,) if isinstance(settings, Setting) else settings
