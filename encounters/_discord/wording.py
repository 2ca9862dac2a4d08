"""What each post should say now. All of it is read through a spectator's sight."""

from collections.abc import Iterator
from functools import cached_property
from zoneinfo import ZoneInfo

from campaigns import presence
from campaigns._isolating import isolated
from campaigns.audience import Audience, Role
from campaigns.models import Entry, Standing
from campaigns.models._remote import DiscordLink, DiscordPost, Rolls
from encounters._discord.webhook import Message
from encounters._pictures_seen import pictures_for
from encounters.history._passages import Passage, Style
from encounters.history.markdown import CHAT_LIMIT, _chat_length, escaped, in_parts
from encounters.history.reading import BULKY
from encounters.history.recap import recap_of
from encounters.play.scene import Place, load_scene, running_fight
from encounters.players._table_view import _is_a_result, _result
from encounters.visibility import SeenEntry, sight_of
from rulebook._mending import Mend
from rulebook.fights import End, Start
from rulebook.lines import Line, Name, plain
from rulebook.story import Cluster, Mark, Roll

# In characters as typed. Escaped, each may count as two, and both must still fit in one message.
LONGEST_SENTENCE, LONGEST_NARRATION = 400, 450
MOST_ROLLS = 12
_TITLE_AND_DATE = 2  # the passages of a recap with nothing to tell


class Wording:
    def __init__(self, link: DiscordLink) -> None:
        self.link, self.campaign = link, link.campaign
        self.sight = sight_of(Audience(self.campaign, Role.SPECTATOR, ""))
        self.entries = self.campaign.entries.defer(*BULKY, "progress_data")

    def messages(self, post: DiscordPost) -> list[Message]:
        """None, if it shouldn't be in the channel. What was posted stays true even once its kind is switched off."""
        link, is_posted = self.link, bool(post.sent)
        if post.kind == DiscordPost.Kind.ENTRY:
            return self._entry(int(post.about), is_posted)
        if post.kind == DiscordPost.Kind.HANDOUT:
            return self._handout(post.about) if link.handouts or is_posted else []
        if post.kind == DiscordPost.Kind.RECAP:
            return self._recap(int(post.about)) if link.recaps or is_posted else []
        turn, message = self.turn
        return [message] if message and turn == post.about else []

    @cached_property
    def turn(self) -> tuple[str, Message | None]:
        """What tells this turn from the next, and its announcement."""
        campaign = self.campaign
        if not (self.link.turns and (fight := running_fight(campaign))):
            return "", None
        table = self.sight.table(load_scene(campaign, Place(fight.key)).table)
        foes = [campaign.game.strength(table, key) for key in table.present() if key not in self.sight.party]
        if not (turns := campaign.game._turns(table)) or (foes and not any(foes)):  # nobody is called to a won fight
            return "", None
        turn, seats = turns[0], dict(presence.claims(campaign))
        user = campaign.seats.filter(id=seats.get(turn.key, 0)).values_list("discord_id", flat=True).first() or ""
        whose = f"**{_text(table.sheets[turn.key].name)}**" + "’s team" * bool(turn.helpers)
        content = f"▶ {whose} is up" + f" ({turn.when})" * bool(turn.when) + f" <@{user}>" * bool(user)
        return f"{fight.key} {turn.key} {turn.round} {turn.when}", Message(content, user)

    def first_version(self, entry: Entry) -> Entry:
        """The entry that this one undoes, redoes, amends or reveals, at any remove. They share one message."""
        while entry.refers_to is not None and entry.kind != Mend.KIND:
            entry = self.entries.get(number=entry.refers_to)
        return entry

    def _entry(self, number: int, is_posted: bool) -> list[Message]:
        entry = self.entries.get(number=number)
        while entry.standing == Standing.AMENDED:
            amendments = self.entries.filter(number__gt=entry.number, refers_to=entry.number, kind=entry.kind)
            entry = amendments.exclude(standing=Standing.UNDONE).earliest("number")
        seen = self.sight.entry(entry)
        if seen is None:
            return []
        if seen.standing == Standing.UNDONE:
            struck = _line(seen.sentence) or _text(_cut(seen.narration, LONGEST_SENTENCE))
            return [Message(f"~~{struck}~~ (undone)")] if is_posted else []
        result = _result(entry, seen, self.sight, pictures_for(self.sight.audience))
        is_big = bool(result.mood) or seen.kind in (Start.KIND, End.KIND)
        is_wanted = self.link.rolls == Rolls.ALL or (self.link.rolls == Rolls.BIG and is_big)
        if not (is_posted or (is_wanted and _is_a_result(entry, seen))):
            return []
        title = " · ".join(filter(None, (result.kicker, result.title)))
        content = _fitted([title and f"### {title}", *_told(seen, is_amended=entry.number != number)])
        return [Message(content)] if content else []

    def _handout(self, key: str) -> list[Message]:
        handout = self.campaign.handouts.filter(key=key, shown__isnull=False).first()
        if handout is None:
            return []
        picture = self.campaign.pictures.filter(key=handout.picture).values_list("whole", flat=True).first()
        first, *rest = in_parts([Passage(Style.HEADING, handout.title), Passage(Style.TEXT, handout.text)])
        return [Message(first, picture=bytes(picture or b"")), *map(Message, rest)] if first or picture else []

    def _recap(self, number: int) -> list[Message]:
        passages = recap_of(self.sight, self.campaign.sessions.get(number=number), ZoneInfo(self.link.zone))
        return list(map(Message, in_parts(passages))) if len(passages) > _TITLE_AND_DATE else []


def greeting(link: DiscordLink) -> Message:
    advice = " For a mention on your turn, press **Discord ping** under your sheet." * link.turns
    return Message(f"Boxcars will post **{_text(link.campaign.name)}** here.{advice}")


def _told(seen: SeenEntry, is_amended: bool) -> Iterator[str]:
    yield _line(seen.sentence) + " (amended)" * is_amended
    yield seen.narration.strip() and f"> {_text(_cut(seen.narration, LONGEST_NARRATION))}"
    if not seen.folded and len(seen.rolls) <= MOST_ROLLS:
        yield from (f"-# {_roll(roll)}" for roll in seen.rolls)
    yield from (f"-# {_line(remark)}" for remark in seen.remarks)


def _fitted(lines: list[str]) -> str:
    """As many of the first as one message holds."""
    lines = list(filter(None, lines))
    while _chat_length("\n".join(lines)) > CHAT_LIMIT:
        lines.pop()
    return "\n".join(lines)


def _roll(roll: Roll) -> str:
    result = roll.result and "→ " * ("=" not in roll.result) + _text(roll.result)
    parts = [_text(plain(roll.label)), *map(_faces, roll.clusters), result]
    return " ".join(filter(None, parts)) + " (typed)" * roll.typed


def _faces(cluster: Cluster) -> str:
    """Those that didn't count are in brackets."""
    faces = " ".join(f"({die.face})" if die.mark is Mark.FADED else str(die.face) for die in cluster.dice)
    return faces and f"{_text(cluster.sign)}`{faces}`"


def _line(line: Line) -> str:
    """With its names in bold, unless it has to be cut."""
    if len(plain(line)) > LONGEST_SENTENCE:
        return _text(_cut(plain(line), LONGEST_SENTENCE))
    told, words = "", ""
    for span in line:
        if isinstance(span, Name):
            told, words = f"{told}{_words(words)}**{_text(span.text)}**", ""
        else:
            words += plain((span,))  # escaped as one, or two harmless pieces could make a link
    return (told + _words(words)).strip()


def _words(text: str) -> str:
    """Keeps the spaces at its ends."""
    return " " * text[:1].isspace() + _text(text) + " " * (text[-1:].isspace() and not text.isspace())


def _text(text: str) -> str:
    return escaped(isolated(" ".join(text.split())))


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
