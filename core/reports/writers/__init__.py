"""One writer for each format. Each turns a report into the bytes of a file."""
