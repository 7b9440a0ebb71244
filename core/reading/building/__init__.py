"""From a table and what is settled about it to ratings. Nothing is guessed here."""
