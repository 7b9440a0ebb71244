"""From a grid and what is settled about it to data, with the account. Nothing is guessed here."""
