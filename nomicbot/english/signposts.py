"""The few words of the bot's own that it must know again, in a reply or in a stored preview.

Whatever writes one and whatever reads it both take it from here. Mail and games of earlier releases hold
them too, so none may be reworded.
"""

# In subjects.
BALLOT = "[Ballot]"
DIGEST = "[Digest]"
OFFICERS = "[Officers]"

# At the start of a line that a reply may quote.
TO_VOTE = "To vote,"
FOR_A_SECRET_VOTE = "For a secret vote"
READING = "HOW THE BOT READS IT"
QUEUE_ITEM = "Item {}, of "
SUGGESTION = "SUGGESTION"
HOW_TO_ANSWER = "HOW TO ANSWER"

# In a proposal's preview.
PROSE_ALONE = "in prose alone"
UNDER_RULE = "Under "  # It begins the last paragraph, if that says what the proposal needs.
