"""Results turned into tables and charts, by page."""
