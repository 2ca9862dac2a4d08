"""What a page's buttons do to the campaign. Each raises Refusal."""

from dataclasses import replace

from campaigns._pictures import handouts
from campaigns.log import Deed, Log
from characters._library import library_of
from characters.pasting._from_library import stocked
from characters.storage import NewCharacter, copy_of, create_characters, load_sheet, unused_name
from encounters import mustering
from encounters._notebook.adventure import Adventure, RollList, Showable
from encounters._notebook.directory import Directory
from encounters._notebook.outline import Scene
from encounters._notebook.pages import Page
from encounters._notebook.stat_lines import Foe
from encounters.models import Fight
from encounters.play import acting
from rulebook import limits
from rulebook.refusal import Refusal
from rulebook.table import Shelf, Status


def mustered(foes: list[Foe], directory: Directory) -> list[Foe]:
    """Without the [[names]] that aren't of the bestiary."""
    return [foe for foe in foes if foe.reading or directory.foe(foe.name)]


def add_to_bestiary(log: Log, foe: Foe) -> None:
    directory = Directory(log.campaign)
    if not directory.foe(foe.name):
        create_characters(log.campaign, [_as_character(foe, directory)])


def add_to_fight(log: Log, fight: Fight, foe: Foe, once: str) -> None:
    if not log.has(once):
        newcomer = _as_character(foe, Directory(log.campaign))
        mustering.add_foes(log, fight, [newcomer] * foe.count, mustering.Entrance(once=once))


def make_fight(log: Log, page: Page, adventure: Adventure, scene: Scene) -> Fight:
    """A scene has one fight at a time, so a second click makes no second one."""
    campaign, directory = log.campaign, Directory(log.campaign)
    if (made := directory.fight_of(page, scene)) and made.status != Status.ENDED:
        return made
    foes = mustered(adventure.foes.get(scene.anchor, []), directory)
    if not foes:
        raise Refusal("That scene has no foes any more.")
    if sum(foe.count for foe in foes) > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants.")
    title = scene.title[: limits.NAME_LENGTH] or f"Fight {campaign.fights.count() + 1}"
    name = unused_name(title, campaign.fights.filter(removed=False).values_list("name", flat=True))
    fight = mustering.prepare_fight(campaign, name, key=directory.next_key(page, scene))
    for is_later in (False, True):
        coming = [foe for foe in foes if foe.is_later == is_later]
        if wave := [new for foe in coming for new in [_as_character(foe, directory)] * foe.count]:
            mustering.add_foes(log, fight, wave, mustering.Entrance(waiting=is_later))
    return fight


def show(log: Log, showable: Showable) -> None:
    if showable.picture and showable.picture not in Directory(log.campaign).pictures:
        raise Refusal("That picture is no longer stored. Add it to the page again.")
    if len(showable.text) > limits.TEXT_LENGTH:
        raise Refusal(f"A passage that is shown holds at most {limits.TEXT_LENGTH:,} characters.")
    handouts.show(log, showable.title, showable.text, showable.picture)


def roll_on(log: Log, listed: RollList, fight_key: str, once: str) -> int:
    """The number that came up. It is logged as a secret story note, which the GM can reveal."""
    if earlier := once and log.campaign.entries.filter(once=once, kind="note").first():
        return sum(int(roll.result) for roll in earlier.story.rolls) + listed.dice.offset
    number, story = listed.dice.roll(acting.DICE, listed.title)
    words = listed.items[number - listed.first][: limits.TEXT_LENGTH]
    acting.open_session_if_due(log)
    log.append(Deed("note", "note", story, fight_key=fight_key, narration=words, secret=True, undoable=True, once=once))
    return number


def _as_character(foe: Foe, directory: Directory) -> NewCharacter:
    """A namesake in the bestiary, who may have been given abilities, stands in if the numbers are the same."""
    campaign, kept = directory.campaign, directory.foe(foe.name)
    game, rules = campaign.game, campaign.rules
    written = foe.reading and stocked(library_of(campaign), foe.reading).reading
    if kept:
        sheet = load_sheet(campaign, kept)
        if not written or game.summary(sheet, rules) == game.summary(written.sheet, rules):
            return copy_of(kept, sheet, kept.name, Shelf.BESTIARY)
    assert written
    newcomer = NewCharacter(written.sheet, written.description, written.notes)
    return replace(newcomer, portrait=kept.portrait) if kept else newcomer
