"""What each row and column is, with the evidence and how sure it is. A doubt becomes a question."""
