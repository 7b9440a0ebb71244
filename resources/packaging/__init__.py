"""Setting up a checkout, and building and checking what is given to users. None of it is in the wheel."""
