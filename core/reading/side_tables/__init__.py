"""The files that come beside the ratings. `opening` reads any of them, and each kind has a module that declares it."""
