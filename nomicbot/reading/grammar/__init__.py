"""The grammar of moves.

Tools: `page` (tokens and sentences), `enclosures` (braces, quotations, rules of dashes), `patterns` (the
notation), `slots`, `forms` (the table's rows), `courtesies`, `slips`, `hints`, and `mood` and `leads` (is it
said in earnest?).

Families of moves, each with a table of `FORMS`: `members`, `proposals`, `votes`, `cases`, `judgements`,
`suggestions` and `casual`, which `families` gathers. To teach the bot a new wording, add a word or a row to
one of those tables. Votes with no verb are read by `ballots`, `headings` and `replies`.
"""
