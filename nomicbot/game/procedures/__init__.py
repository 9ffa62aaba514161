"""The procedures of a Nomic. At each decision they ask the rules, by the questions in `questions.py`."""
