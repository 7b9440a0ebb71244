"""The grid of ratings, and the edits that typing or pasting into it makes."""
