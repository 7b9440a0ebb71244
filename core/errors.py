"""The errors that are meant for the user's eyes."""


class InputError(Exception):
    """A file or a setting cannot be used. The message names the cause and the way out, in plain words.

    `option` is the command-line option that settles it. The commands append it and the window leaves it out.
    """

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option
