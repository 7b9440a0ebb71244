"""Tables and charts, which the window and the reports share, and the reports made of them."""
