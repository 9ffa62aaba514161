"""What the grid asks of the rules, and tells them."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

LONGEST_SIDE = 32
HIGHEST_VALUE = 9
SIZE = ask(
    "the size of the grid",
    "list",
    doc=f"Its rows and columns, up to {LONGEST_SIDE} each and counted from 0. No answer, no grid.",
)
TOP = ask("the highest value of a cell", "whole", doc=f"Up to {HIGHEST_VALUE}. 1 if no rule answers.")
GRID_CHANGED = tell(
    "the grid is changed",
    {"source": "any", "cells": "list", "manner": "text"},
    "`cells` are those whose value changes. The manner is what `redraw` called it, or else empty.",
)
