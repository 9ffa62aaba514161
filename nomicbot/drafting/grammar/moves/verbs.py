"""Words that mean alike in a move, which its patterns name as `$name`."""

MOVE_MACROS = {
    "leaving": "leave|upload|offer|hand over",
    "foist": "bestow|foist|unload|offload|dump|confer|share|palm off|lavish|pin|plant",
    "bribe": "bribe|present|stake|reward|supply|provide|sponsor|treat",
    "recipient": "that $player|the (recipient|receiver|other $player|target|beneficiary|payee|addressee|donee"
    "|transferee)",
    "fleece": "shake down|hold up|blackmail|fleece|swindle|con",
    "yielding": "eat|drink|consume|quaff|scrap|recycle|salvage|dismantle|melt [down]|burn|open|smash"
    "|crack [open]|slaughter|butcher|sacrifice|harvest",
    "using": "eating|drinking|using|selling|opening|burning|redeeming|cashing",
    "labouring": "mining|fishing|training|hunting|farming|foraging|digging|meditating|praying"
    "|exploring|prospecting",
    "wrecking": "destroy|remove|burn|kill|smash|break|sink|wreck",
    "measure": "parcel|plot|acre|head|loaf|cup|glass|ration|dose|level|share|load",
    "inflict": "award|grant|assign|deal|inflict|issue",
    "naming": "name~|specify~|target~|choose~|pick~|nominate~",
    "throwing": "throw|fling|hurl|lob|toss|chuck|fire|launch|shoot",
}
