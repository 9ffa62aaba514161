"""Turns the game's notices into text. The wording is in templates/, and the facts are the public record's."""
