"""Reports: their sections, the drawing of charts, and a writer for each format."""
