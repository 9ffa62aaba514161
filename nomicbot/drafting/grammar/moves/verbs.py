"""Words that mean alike in a move, which its patterns name as `$name`."""

MOVE_MACROS = {
    "leaving": "leave|upload|offer|hand over",
    "foist": "bestow|foist|unload|offload|dump|confer|share|palm off|lavish|pin|plant",
    "bribe": "bribe|present|stake|reward|supply|provide|sponsor|treat",
    "recipient": "the (recipient|receiver|other $player|target|beneficiary|payee|addressee|donee|transferee)",
    "naming": "name~|specify~|target~|choose~|pick~|nominate~",
    "throwing": "throw|fling|hurl|lob|toss|chuck|fire|launch|shoot",
}
