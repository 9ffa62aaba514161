"""From the text of a clause to its blocks: scanner, lexer, grammar, declarations."""
