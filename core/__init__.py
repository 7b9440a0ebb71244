"""All of Common Ground's computation. Nothing here imports Qt."""

__version__ = "1.5.1"
