"""The advice, the method and the final lists that follow from it, and the tables that hand those over."""
