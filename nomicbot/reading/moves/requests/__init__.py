"""Questions and officers' orders in plain words, read from the sentences that made no move."""
