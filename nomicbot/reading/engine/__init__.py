"""The notation for all English that the bot reads.

`page` splits text into tokens. A pattern, written in the `notation`, is matched by `patterns`, and `slots`
fill its gaps. `sentences`, `enclosures` and `courtesies` say where things end, and `limits` bound the work.
"""
