"""The grid, in which ratings are typed and corrected."""
