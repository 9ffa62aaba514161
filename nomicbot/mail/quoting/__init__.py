"""Tells what a sender newly wrote from quotes, earlier messages, signatures and footers."""
