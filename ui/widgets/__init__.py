"""Parts that several pages and dialogs use."""
