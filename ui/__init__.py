"""The window and the batch commands. Nothing here computes a result."""
