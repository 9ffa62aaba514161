"""Keeps the journal, the state and the outbox, in SQLite or PostgreSQL."""

from nomicbot.store.entries import Entry, Mail, Priority
from nomicbot.store.errors import Busy, StoreTrouble
from nomicbot.store.outbox import Backlog, Failure, Queued
from nomicbot.store.store import Store

__all__ = ["Backlog", "Busy", "Entry", "Failure", "Mail", "Priority", "Queued", "Store", "StoreTrouble"]
