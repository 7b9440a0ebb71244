"""The next pick for one group, and its history."""
