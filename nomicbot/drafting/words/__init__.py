"""The words that the grammar is made of: their classes, their synonyms, and what is only colour."""
