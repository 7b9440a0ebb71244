"""Tables and charts as plain values, for the window and the reports alike."""
