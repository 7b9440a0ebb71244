"""The four pages, in the order of the work, and the welcome page before them."""
