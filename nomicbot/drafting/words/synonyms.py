"""Words that mean alike, which a pattern names as `$name`."""

from nomicbot.english.dates import WEEKDAYS

MAKING = (
    "build",
    "craft",
    "forge",
    "brew",
    "bake",
    "buy",
    "purchase",
    "construct",
    "hire",
    "recruit",
    "plant",
)
MACROS = {
    "a": "a|an",
    "any": "a|an|any|each|every",
    "the": "the|that|this|said",
    "player": "[active] player|person",
    "players": "[active] players|people|persons",
    "anyone": "$any [single|given] $player|anyone|everyone|someone|[all [of] [the]|the] $players|those|all",
    "nobody": "nobody|no $player|no $players|none",
    "who": "who|that",
    "is": "[will|shall|must|should|would] be~",
    "gets": "$is|[will|shall] get~|have~ been",
    "will": "will|shall|must|should|have~ to|get~ to|(is|are) (to|required to)",
    "may": "may|can|could|(shall|will) be (allowed|permitted|entitled|able) to|have~ the (right|option) to"
    "|(is|are) (allowed|permitted|free|able|entitled) to|get~ to|(may|can) (choose|opt|elect) to",
    "maynot": "(may|can|must|shall|will|should) (not|never|no longer)"
    "|(is|are) not (allowed|permitted|able|eligible) to"
    "|(is|are) (unable|forbidden|ineligible) to"
    "|(is|are) (barred|banned|prohibited|forbidden) from|do~ not get to"
    "|(shall|will) (not|never) be (allowed|permitted|able|entitled) to"
    "|(is|are) never (allowed|permitted) to",
    "not": "[do~|have~|will] (not|never) [yet]|fail~ to|neglect~ to",
    "when": "when|whenever|on each occasion (that|when|on which)|once|as soon as|after"
    "|(each|every|any) time [that]|anytime|the (moment|instant) [that]|the (minute|second) [that]"
    "|at the (moment|time|point|instant) (that|when)|as and when|by the time",
    "if": "if|where|if and when|provided [that]|providing [that]|(as|so) long as|while"
    "|on [the] condition that|in the event that"
    "|should|in case|assuming|in the case that|in any case where|if ever|supposing|on condition",
    "unless": "unless|except (if|when|where|while)",
    "and": "and|but|while|whereas|after which|whereupon|and afterwards|though|although",
    "has": "have~|hold~|own~|possess~|carry~|keep~|possess~|command~",
    "gain": "gain~|get~|receive~|earn~|score~|win~|collect~|acquire~|obtain~|accrue~|pick~ up|net~|bag~"
    "|pocket~|draw~|find~|harvest~|gather~|yield~|regain~|recover~|$gets $awarded"
    "|be~ entitled to|bank~|scoop~|reap~|rack~ up|take~ home|rake~ in|come~ into|inherit~"
    "|accumulate~|amass~|enjoy~|haul~ in|snag~|land~|unlock~|heal~|discover~|mine~|catch~"
    "|extract~|advance~|claim~|rack~ up|clock~ up|notch~ up|chalk~ up|walk~ away with"
    "|regenerate~|restore~|salvage~|scavenge~|forage~|sprout~|take~ on|recruit~|recharge~"
    "|replenish~",
    "lose": "lose~|forfeit~|drop~|shed~|$gets $docked [by]|burn~ through|bleed~|leak~|surrender~|relinquish~"
    "|$is (down|out)",
    "awarded": "awarded|given|granted|paid|credited [with]|handed|presented with|compensated [with]|gifted"
    "|endowed with|provided with|rewarded [with]|issued [with]|dealt|allotted|refunded|reimbursed|allocated"
    "|allowed|assigned|staked|spotted|slipped|tossed|sent|blessed with|decorated with|honoured with"
    "|honored with|saddled with|marked with|branded with|stuck with|shown|owed|due|furnished with"
    "|supplied with",
    "docked": "docked|fined|penalized|penalised|deducted|taxed|debited|levied|assessed|stripped of"
    "|relieved of|billed|dinged|knocked down|deprived of|marked down",
    "pay": "pay~|spend~|expend~|give~ up|sacrifice~|discard~|destroy~|burn~|surrender~|use~ [up]"
    "|hand~ in|$gets charged|eat~|consume~|drink~|throw~ (away|out)|cough~ up|fork~ (out|over)"
    "|lodge~|stake~|ante~ [up]|tithe~|tender~|part~ with|shell~ out|stump~ up|chip~ in"
    "|put~ (up|down)|lay~ (down|out)|hand~ (over|back)|turn~ in|cash~ in|trade~ in|relinquish~"
    "|$gets billed|$is liable (for|to pay)|owe~|render~ [up]",
    "give": "give~|transfer~|pay~|send~|donate~|gift~|hand~ [over]|pass~|tip~|grant~|contribute~|wire~"
    "|toss~|throw~|lob~|fling~|ship~|slip~|deliver~|remit~|cede~|give~ away|offload~|bestow~"
    "|assign~|convey~|route~|beam~|channel~|mail~|post~|share~|slide~|forward~|move~|chuck~"
    "|flick~|foist~|bequeath~|present~|venmo~|kick~|fork~ over|sign~ over|render~",
    "award": "award~|give~|grant~|pay~|credit~|issue~|add~|bestow~|hand~|deal~|allot~|confer~|distribute~"
    "|hand~ out|pay~ out|dole~ out|send~|mail~",
    "steal": "steal~|take~|seize~|swipe~|pinch~|nick~|grab~|pilfer~|loot~|siphon~|drain~|snatch~|claim~"
    "|collect~|withdraw~|rob~|filch~|lift~|poach~|rustle~|extort~|plunder~|pickpocket~"
    "|confiscate~|yoink~|nab~|purloin~|palm~|mug~|leech~|sap~|skim~|appropriate~|requisition~"
    "|commandeer~|carry~ off|make~ off with|extract~|thieve~|burgle~|raid~|embezzle~|snag~"
    "|pocket~|help~ themselves to|expropriate~|levy~|tax~|capture~|annex~|conquer~",
    "buy": "buy|purchase|hire|recruit|order|sign|enlist|lease|procure|subscribe for|pick up|book|employ",
    "make": "build|craft|smith|knit|sew|carve|weave|raise|commission|rent|construct|make|create|claim"
    "|acquire|obtain|forge|brew|bake|plant|found|erect|get|gain|take|receive|mint|produce|summon"
    "|train|collect|harvest|gather|mine|draw|earn|adopt|assemble|manufacture|cook|grow|clear|dig"
    "|sow|fashion|whittle|print|breed|hatch|conjure|erect|establish|open|launch|install|distill"
    "|distil|fabricate|synthesize|synthesise|spin|mould|mold|sculpt|tame|catch|enchant|scribe"
    "|inscribe|prepare|mix|put up|set up|take out|obtain|muster|levy|settle",
    "swap": "upgrade|merge|fuse|transmute|melt [down]|barter|craft|forge|exchange|trade [in]|convert|swap"
    "|cash in|redeem|turn [in]|change|spend|pay|hand in|sell|smelt"
    "|refine|combine|cash|cash out|cash up|transform|mill|grind|press|distill|distil|process|spin|condense"
    "|compress|forge|bake|brew|weave|return|surrender|give up|break|split|promote",
    "remove": "melt [down]|scrap|recycle|dismantle|salvage|smash|open|crack [open]|slaughter|butcher"
    "|redeem|cash in|hand in|turn in|offer up|quaff|destroy|discard|burn|expunge|remove|erase"
    "|eat|drink|consume|sacrifice|use|spend|clear|cancel|shed|throw away|give up|pay off"
    "|get rid of|fix|repay|heal|cure|atone for|work off|wipe|wash away|wash off|scrub|purge"
    "|absolve|lift|delete|demolish|tear down|disband|release|retire|break|shatter|annul|revoke"
    "|buy off|strike|cleanse|discharge|forgive|pardon|dispel|blow up|pull up|weed out|mend|drop",
    "rise": "tick~ up|recharge~|regenerate~|increase~|go~ up|rise~|grow~|climb~|improve~"
    "|$gets (increased|raised|incremented|boosted)|$gets (topped up|recharged|replenished)"
    "|advance~|move~ up|creep~ up",
    "fall": "(burn~|tick~|run~|count~|wear~|come~|move~) down|dwindle~|diminish~|decrease~|go~ down"
    "|fall~|drop~|shrink~|decline~|decay~|$gets (decreased|reduced|lowered|decremented|cut)"
    "|wear~ off",
    "raise": "increase~|raise~|increment~|boost~",
    "lower": "decrease~|reduce~|lower~|decrement~|cut~",
    "start": "(start~|begin~) [out|off] [the game|play]|kick~ off",
    "more": "more|greater|higher|larger|bigger",
    "less": "less|fewer|lower|smaller",
    "most": "most|highest|greatest|largest|biggest|top|best",
    "least": "fewest|least|lowest|smallest|worst",
    "fresh": "single|extra|more|additional|new|unowned|unclaimed|vacant",
    "extra": "extra|more|additional|further|bonus|new|free|pity|consolation|shiny|nice|lovely|fresh|whole"
    "|welcome|participation|penalty|measly|big|little",
    "fee": "fee|surcharge|commission|upkeep|tithe|rent|duty|dues|tariff|deduction|fine|penalty|tax|cost"
    "|price|toll|charge|levy|deposit|stake|ante|premium|overhead|bill|forfeit|excise|tribute"
    "|postage|fare|expenditure|expense|outlay|subscription|contribution|bond|surety|damages|board",
    "bonus": "bonus|payout|honorarium|pension|subsidy|handout|reward|salary|wage|income|allowance|stipend"
    "|prize|payment|grant|dividend|bounty|total|sum|award|gift|benefit|rebate|bursary|ration|consolation"
    "|compensation|credit|windfall|tip|purse|comp|dole|commission|royalty|endowment|package",
    "stat": "stat|statistic|attribute|score|value|number|counter|count|rating|level|total|balance"
    "|quantity|property|resource|amount|integer|meter|track|tally|currency|commodity|asset"
    "|variable|item|tally|pool|reserve|store|stock|stash|supply|gauge|switch|entity|entities"
    "|objects|things|items|tokens|characteristic|trait",
    "called": "called|named|known as|termed",
    "proposal": "proposal|motion|bill|rule change|rule-change|proposed (rule|change)|prop",
    "proposals": "proposals|motions|bills|rule changes|rule-changes|props",
    "case": "cfj|cfjs|cases|case|call for judgement|request for judgement|rfj",
    "author": "author|proposer|proponent|submitter|sponsor|creator|writer|mover|originator|maker",
    "submit": "make~|submit~|propose~|post~|write~|create~|author~|put~ (forward|up|in)|introduce~"
    "|file~|open~|move~|table~|bring~|lodge~|send~ [in]|offer~|publish~|start~",
    "adopted": "adopted|passed|enacted|accepted|approved|ratified|carried|voted (in|through)|successful"
    "|agreed to|merged|voted into law|made law|signed into law",
    "rejected": "rejected|defeated|failed|voted down|turned down|shot down|unsuccessful|not $adopted"
    "|negatived|lost|thrown out|struck down|voted out|declined|denied",
    "passes": "pass~|succeed~|carry~|go~ through|$gets $adopted|end~ up (passing|[being] $adopted)"
    "|become~ (law|a rule)|get~ (through|in)|make~ it [through|in]|win~"
    "|come~ into (force|effect)|take~ effect|(scrape~|squeak~|sail~) (through|in|by)",
    "fails": "fail~ [to pass]|do~ not pass|$gets $rejected|end~ up (failing|[being] $rejected)|lose~"
    "|flop~|bomb~|tank~|go~ down|die~|fall~|do~ not"
    " ($adopted|succeed|carry|go through|get through|make it|get $adopted)"
    "|fail~ to (be $adopted|carry)|go~ down to defeat|sink~",
    "for": "for|in favour [of]|yes [on|to]|yea [on]|aye [on]|in support [of]",
    "against": "against|no [on|to]|nay [on]",
    "open": "under consideration|on the go|in the works|before the players|unsettled|unfinished|in flight"
    "|in the queue|awaiting (resolution|a (vote|result|decision))"
    "|up for [a] vote|not [yet] (decided|resolved)|(being debated|in debate|under (debate|discussion)) or"
    " [being] voted on|open|pending|outstanding|active|unresolved|undecided|live|in (play|progress)"
    "|on the table"
    "|(being debated|in debate|under (debate|discussion)) or (voted on|being voted on|in voting|up for"
    " a vote)|going|running|on the floor|in the air|in the pipeline|alive|awaiting (a|their) (fate"
    "|outcome)|still to be (decided|resolved)|before the (house|assembly)",
    "win": "win~ [the game]|$gets [declared|named|crowned] (the|a) winner [of the game]|become~ the winner"
    "|[have~] (achieve~|attain~) victory|have~ won [the game]|$is victorious"
    "|$gets (declared|named|crowned|proclaimed) [the] (victor|champion|victorious)"
    "|$is [the] (victor|champion)|take~ the game|claim~ (victory|the win)"
    "|$gets (declared|deemed) to have won [the game]|win~ (together|jointly)|emerge~ victorious",
    "ends": "end~|close~|finish~|conclude~|be~ (over|complete|closed)|come~ to an end|expire~|run~ out"
    "|elapse~|have~ (ended|finished|closed|concluded)|be~ completed",
    "atmost": "[up] to $a (maximum|max|limit|cap) of|up to|[with $a] (maximum|max) [of]|at most|capped at"
    "|but (no|not) more than|to $a (maximum|max|limit|cap|total) of|up to $a total of"
    "|subject to $a (maximum|cap|limit) of|limited to",
    "atleast": "[down] to $a (minimum|min|floor) of|down to|[with $a] (minimum|min) [of]|at least",
    "wholenumber": "($a|the) [nearest|next] (whole number|integer|whole point|point|whole)",
    "span": "hour|hours|day|days|week|weeks",
    "others": "(every|any|each) other $player|all [the] other $players|(everyone|anyone) else"
    "|all [the] others|the (rest|field)",
    "numbered": "odd-numbered|even-numbered",
    "moreless": "more|less|fewer",
    "must": "must|have to|has to|need to|needs to",
    "atatime": "at (a|one) time|in one go|(per|in (one|any one|$a single|any single|each)) (transfer|gift"
    "|transaction|payment|trade|purchase|theft|donation|tip|go|message|action|move)",
    "sending": "transfer|gift|payment|amount|sum|donation|transaction|tip",
    "void": "fail~|do~ not (work|count|happen|go through)|have~ no effect"
    "|$is (void|invalid|ineffective|refused|ignored|not (allowed|permitted|possible))",
    "timing": "adoption|enactment|rejection|resolution|submission|assignment|judgement|withdrawal",
    "selves": "themselves",
    "updown": "up|down",
    "motive": "encourage|discourage|prevent|stop|keep|reduce|help|avoid|celebrate|ensure|speed|reward|curb"
    "|promote|deter|combat|spice|liven|make (things|sure|life|up)|get things|thank|honour|honor"
    "|recognise|recognize|compensate|punish|give|get (us|people|the)|liven up|stir",
    "ahead": "ahead of|behind",
    "higherlower": "higher|lower",
    "sign": "negative|positive|even|odd",
    "verdict": "true|false|rejected",
    "towards": "to|from|on|at|with|against",
    "moreorless": "$more|$less",
    "drawing": "draw|borrow|fetch|retrieve|scoop|pull",
    "into": "for|into|to|in exchange for",
    "trade": "$buy|$sell",
    "sell": "sell|pawn|flog|hawk|peddle|export|fence|unload",
    "nomore": "only|just|at most|up to|(no|not|never) more than|$a (maximum|max|limit) of|max|maximum"
    "|limit|limited to|limit of",
    "seize": "take|steal|seize|grab|claim|capture|snatch|pick up|usurp",
    "spend": "pay|spend|combine|shatter|break|surrender|forfeit|hand in|trade in|cash in|turn in|redeem"
    "|exchange"
    "|trade|fire|invest|drink|offer|expend|use|sacrifice|discard|destroy|burn|give up|consume|eat",
    "withdraw": "withdraw|retrieve",
    "adjust": "increase|raise|upgrade|improve|advance|boost|decrease|reduce|lower",
    "losing": "loses|pays",
    "each": "each|apiece|per",
    "cost": "cost~|take~|require~|need~|use~ [up]",
    "article": "a|an|the|their",
    "preposition": "to|at|on|in|into|with|from|for|as|against|upon",
    "gone": "$removed|$perishes",
    "removed": "$gets (destroyed|lost|wiped [out]|cleared|removed|forfeited|revoked|zeroed|emptied"
    "|discarded|thrown (out|away)|taken away|confiscated|eaten|burned|burnt)|$is gone|expire~"
    "|vanish~|disappear~|$gets (expunged|erased|deleted|lifted|discharged|annulled|cancelled"
    "|canceled|purged|struck off|wiped clean|rubbed out|swept away|washed away|vented|dumped"
    "|forgiven|reset|seized)|cease~ to exist|$is forfeit|reset~|$gets thrown"
    "|$gets (jettisoned|turned away|written off)",
    "perishes": "burst~|pop~|explode~|wander~ (off|away)|fly~ away|flee~|bolt~|crumble~|rust~|wilt~|break~"
    "|sink~|lapse~|go~ (away|poof)|spoil~|rot~|melt~ [away]|die~|evaporate~|go~ (bad|off)"
    "|run~ away|escape~|decay~|wither~|perish~|dissipate~|fade~|dissolve~|go~ stale|blow~ away"
    "|drip~ away|burn~ out|fall~ off|go~ up in smoke|come~ off|leak~ [away]|drain~ [away]"
    "|wear~ off|turn~ to dust|go~ rotten|fall~ (out|away)|go~ (mouldy|moldy|sour)|fall~ down"
    "|collapse~|desert~|starve~|wear~ out|disband~|heal~|close~|go~ overboard",
    "thisway": "[in] this (way|manner|fashion)|like this|(under|from|through|by) this [rule]|thus",
    "further": "further|additional|subsequent|later|extra|other",
    "given": "given [away]|transferred|sent|paid|traded|donated|gifted|passed|handed over",
    "later": "later [on]|afterwards|thereafter|subsequently|in [the] future"
    "|after (that|this [rule [$passes]])|hereafter|from now on|mid-game|late",
    "fewer": "if (that is|they have|there (is|are)|it is) $less [than (that|<number>)]"
    "|whichever is (less|fewer|smaller|lower)|if $less",
    "particle": "in|out|up|down|off|around|away|over",
    "purse": "score|total|balance|account|tally|count|stash|stack|purse|wallet|pocket|pockets|hoard|stores"
    "|stock|supply|inventory|holdings|holding|possession|collection|pile|coffers|record|name|pack|bag",
    "yields": "give~|earn~|get~|grant~|net~|win~|yield~|pay~ [out]|bring~ [in]|score~|provide~|produce~"
    "|generate~|award~|bestow~|confer~|fetch~|restore~|buy~|land~|bag~|$is worth"
    "|$gets rewarded with|entitle~",
    "drains": "remove~|deduct~|subtract~|drain~|take~|knock~|strip~|dock~|sap~|shave~|strike~|erase~"
    "|expunge~",
    "scaled": "doubled|doubles|tripled|triples",
    "shop": "[general|village|game] (shop|store|market|bank|merchant|vendor|bazaar|smith|blacksmith|trader"
    "|exchange|shopkeeper|stall|kiosk)|shoppe|dock|docks|port|quartermaster|grocer|chandler|company|treasury"
    "|trading post|black market|mint|canteen|tavern|pawnshop|harbour|harbor|depot|armoury|armory|house|state"
    "|supply",
    "becomes": "[$gets] (change~|fuse~|merge~|combine~|turn~|convert~|transform~|hatch~|melt~|exchange~"
    "|trade~"
    "|condense~|upgrade~|cash~|swap~|crystallize~|evolve~|compress~) [in] (into|for"
    "|to)|become~|$gets replaced (by|with)",
    "makes": "|".join(f"{verb}~" for verb in MAKING),
    "regular": "daily|weekly|monthly|one-time|one-off",
    "pastime": "nap|rest|break|bath|walk|stroll|breather|holiday|bow",
    "period": "day|week|month",
    "stretch": "day|week|month|quarter|year",
    "weekdays": "|".join(f"{day}s" for day in WEEKDAYS).lower(),
    "weekday": "|".join(f"{day}|{day}s" for day in WEEKDAYS).lower(),
    "this": "this|that|it|doing (so|this|that)|(this|that|the|such an) (action|move)",
    "holds": "$has|wear~|occupy~|bear~",
    "produces": "produce~|yield~|generate~|pay~ [out]|give~|make~|bring~ [in]|lay~|grow~|bear~|provide~"
    "|grant~|mine~|catch~|spawn~|drop~|turn~ out|breed~|dig~ up|find~",
    "plus": "plus|and",
    "choose": "name|choose|pick|nominate|designate|appoint|select|adopt|take|declare|make",
    "erases": "remove~|expunge~|destroy~|clear~|erase~|purge~|delete~|heal~|cure~|mend~|wipe~|cancel~"
    "|sweep~ away",
    "token": "thank they|thanks|gesture|token|courtesy|reward|welcome|gift|apology|incentive|treat"
    "|consolation",
    "night": "night",
}
