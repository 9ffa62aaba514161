"""Moves on proposals, and where a proposal's title and text lie."""
