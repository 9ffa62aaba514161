"""Joining and leaving as people word them."""

from nomicbot.reading.moves import Join, Leave
from nomicbot.reading.moves.answering.asked import Asked
from nomicbot.reading.moves.answering.lexicon import Lexicon
from nomicbot.reading.moves.answering.remarks import Remark, Reply
from nomicbot.reading.moves.answering.weights import IDLE, SURE, UNSURE, Heard, weight
from nomicbot.reading.moves.members import name_nearby

_GAME = "(the|this|your) (game|nomic)|nomic"
_JOINING = Lexicon(
    "register joining",
    join="""join|joining|play|playing|take part|taking part|participate|participating|register|registering
        |enrol|enroll|(sign|signing) [me] up|(count|deal|let|put) me in
        |(add|include|register|enrol|enroll|enter) me|(im|I am) in
        |(be|become) [a] [new] (player|member|part)|be (added|included)|(want|get|jump|jumping) in
        |put (me|my name) down""",
    keen="""room for|(a|any) (spot|space|seat|place) for|new player|(have|give it) a (go|try|shot)
        |(im|I am) (game|keen|up for)|me too|get involved|interested|reporting for duty|(add|put) my name
        |in please|where do I sign|get in on""",
    glad="(would|id) (love|like) to|love|delighted|glad|happy|fun|great|yes|sure|why not|go on|accept|lets",
    filler=f"""{_GAME}|can|could|may I|you|like|would be|should be|sounds|list|players|player|new|let|us
        |up|if (possible|I can|I could|theres room|youll have me)|if (its|it is|im) not too late|too late
        |how do|a go""",
    watching="watch|watching|lurk|lurking|spectate|observe|observer|spectator|watcher",
)
_LEAVING = Lexicon(
    "resign leaving unsubscribe",
    leave=f"""quit|quitting|resign|resigning|resignation|forfeit|forfeiting|deregister|unregister|retire
        |retiring|(drop|dropping|bow|bowing|pull|pulling|opt|opting|tap|tapping
        |duck|ducking|back|backing|sign|signing) out|(step|stepping|stand|standing) (down|away|back|aside)
        |(take|count|deal|sign) me (out|off)
        |(remove|delete|unsubscribe|deregister|unregister) (me|my name)|take my (name off|leave)
        |(stop|stopping|done|finished) playing
        |(leave|leaving|exit|exiting|(withdraw|withdrawing) from|done with
        |out of|(give|giving) up [on]) ({_GAME})|(call|calling) it (a day|quits)
        |(throw|throwing) in the towel|(hang|hanging) up my|no longer (wish|want) to play
        |(cant|cannot|wont|dont want to) [be] (play|playing|continue|continuing
        |carry on|keep playing) [any more|anymore]""",
    going="leave|leaving|(im|I am) (out|done|off)|withdraw|goodbye|farewell|unsubscribe",
    filler=f"{_GAME}|can|could|you|time|for|good|list|players|regret|think|sadly|all|guys|folks|everyone|effective",
)


def _is_own(remark: Remark) -> bool:
    return (
        remark.plain
        or remark.has("keen")
        or remark.words[:2] == ["joining", "as"]
        or remark.says("i", "im", "id", "ill", "me")
    ) and not remark.has("not")


def joining(reply: Reply, asked: Asked) -> list[Heard]:
    """A stranger who speaks of playing means this game. One who was invited need only sound glad."""
    remarks, found = reply.remarks(_JOINING), []
    wary = any(remark.has("watching") or (remark.has("join") and remark.has("not")) for remark in remarks)
    for remark in filter(_is_own, remarks):
        if remark.has("join", "keen") or (asked.invited and remark.plain and remark.has("glad")):
            most = SURE if remark.has("join") and not remark.says("how") else UNSURE
            level = min(weight(remark, remarks, request=True) - wary, most)
            found.append(Heard(Join(name=name_nearby(reply.page, remark.start)), level, remark.sentence))
    return [max(found, key=lambda each: each.weight)] if found else []


def may_leave(reply: Reply) -> bool:
    return reply.mentions(_LEAVING, "leave", "going")


def leaving(reply: Reply, asked: Asked) -> list[Heard]:
    """Never more than a question, since a player who has left may lose what they hold."""
    remarks = reply.remarks(_LEAVING) if may_leave(reply) else []
    for remark in filter(_is_own, remarks):
        # Under a ballot or a proposal, "I'm out" is about that.
        going = remark.has("going") and remark.plain and not (asked.in_hand or asked.case_in_hand)
        if (remark.has("leave") or going) and weight(remark, remarks, request=remark.plain) > IDLE:
            return [Heard(Leave(), UNSURE, remark.sentence)]
    return []
