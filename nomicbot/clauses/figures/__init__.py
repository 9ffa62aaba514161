"""Ties a clause's figures to its rule's prose, and keeps them tied when the prose changes."""
