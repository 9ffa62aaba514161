"""A mailing-list bot that runs Nomic."""
