"""Records as checked rows of a new campaign. Nothing here touches the database."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from django.db.models import Model

from campaigns.log import as_json, search_columns
from campaigns.models import Campaign, Entry, GameSession
from campaigns.models._notebook import FIRST_PAGE, MOST_PAGES, NotebookPage
from campaigns.models._revisions import RuleRevision, as_stored
from characters.models import PART_MODELS, Character
from encounters.archive import checks, records
from encounters.archive._pictures import PictureRows
from encounters.archive.checks import Unfit, checked_piece, require, require_known
from encounters.archive.columns import copied
from encounters.archive.inserting import EntryRow, Row
from encounters.archive.records import AnyRecord, Json
from encounters.archive.trying_out import try_follow_ups, try_table
from encounters.models import Combatant, Fight, OpenQuestion
from encounters.play.scene import snapshot_of
from rulebook import limits
from rulebook._worded import Revision
from rulebook.changes import Change, Holder, part_type
from rulebook.fights import Start
from rulebook.lines import Name
from rulebook.rules import Rules
from rulebook.table import AnyTable, Party, Piece, Table


class Snapshot(msgspec.Struct):
    sheets: list[Json]
    fighters: list[Json]
    fight: Json
    party: Json = {}


class RowMaker:
    """Remembers what it has made, so a record may refer only to those before it, and so only to this campaign.

    Its methods raise Unfit, ValidationError or BadArchive.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.game = campaign, campaign.game
        self.sessions: dict[int, GameSession] = {}
        self.characters: set[str] = set()
        self.fighters: dict[str, set[str]] = {}  # by the key of their fight
        self.entries = 0
        self._rules: Rules | None = None
        self._rule_settings: Json = {}
        self._revisions: dict[str, Revision] = {}
        self._pages = {FIRST_PAGE}
        self._pictures = PictureRows(campaign)

    def rows(self, record: AnyRecord) -> Sequence[Row]:
        match record:
            case records._RevisionRecord():
                return [self._revision(record)]
            case records._PictureRecord():
                return [self._pictures.picture(record)]
            case records._HandoutRecord():
                return [self._pictures.handout(record)]
            case records._PageRecord():
                return [self._page(record)]
            case records.SessionRecord():
                return [self._session(record)]
            case records.CharacterRecord():
                return list(self._character(record))
            case records.FightRecord():
                return list(self._fight(record))
            case records.EntryRecord():
                return [self._entry(record)]
            case records.QuestionRecord():
                return [self._question(record)]
        raise Unfit("an archive holds only one campaign")

    def session(self, number: int | None) -> GameSession | None:
        require(number is None or number in self.sessions, f"there is no game session {number}")
        return self.sessions.get(number or 0)

    def _revision(self, record: records._RevisionRecord) -> RuleRevision:
        require(record.key not in self._revisions, "a revision comes twice")
        revision = self._revisions[record.key] = checks._checked_revision(record.key, record.rules)
        checks._require_sound_library(revision, self.game)
        return RuleRevision(campaign=self.campaign, key=revision.key, rules_data=as_json(revision.rules))

    def _filled_in(self, data: Json) -> Rules:
        """The loader's work, for revisions that may not be stored yet."""
        rules = checks.checked_rules(data, self.game)
        if rules.revision is None:
            return rules
        require(rules.revision.key in self._revisions, "its house rules name a revision that isn't in the archive")
        return msgspec.structs.replace(rules, revision=self._revisions[rules.revision.key])

    def _page(self, record: records._PageRecord) -> NotebookPage:
        require(record.key not in self._pages, "two pages of the notebook have the same key")
        require(len(self._pages) <= MOST_PAGES, f"a notebook holds at most {MOST_PAGES} pages besides the first")
        self._pages.add(record.key)
        return NotebookPage(campaign=self.campaign, **copied(NotebookPage, record))

    def _session(self, record: records.SessionRecord) -> GameSession:
        require(record.number not in self.sessions, f"game session {record.number} comes twice")
        self.sessions[record.number] = GameSession(campaign=self.campaign, **copied(GameSession, record))
        return self.sessions[record.number]

    def _character(self, record: records.CharacterRecord) -> Iterator[Model]:
        sheet_type = self.game.sheet_type
        sheet = checked_piece(record.now, sheet_type)
        require(sheet.key not in self.characters, "two characters have the same key")
        require(sum(not part.removed for part in record.parts) <= limits.SHEET_ROWS, "a sheet has too many rows")
        self._pictures.require_known(record.portrait)
        self.characters.add(sheet.key)
        character = Character(
            campaign=self.campaign,
            key=sheet.key,
            initial=_initial(record.initial, sheet),
            **copied(Character, record),
            **Character.trait_columns(sheet, apart=sheet.PARTS),
            **Character.play_columns(sheet),
        )
        yield character
        model = PART_MODELS[sheet_type.PARTS]
        for each in record.parts:
            part = checked_piece(each.now, part_type(sheet_type))
            columns = model.trait_columns(part) | model.play_columns(part) | copied(model, each)
            yield model(character=character, key=part.key, **columns)

    def _fight(self, record: records.FightRecord) -> Iterator[Model]:
        piece = checked_piece(record.now, self.game.fight_type)
        require(piece.key not in self.fighters and piece.key not in self.characters, "a fight's key is already taken")
        self._pictures.require_known(record.backdrop)
        columns = Fight.play_columns(piece) | copied(Fight, record) | {"key": piece.key, "name": piece.name}
        yield (fight := Fight(campaign=self.campaign, initial=_initial(record.initial, piece), **columns))
        self.fighters[piece.key] = set()
        for each in record.combatants:
            fighter = checked_piece(each.now, self.game.fighter_type)
            require_known([fighter.key], self.characters)
            self.fighters[piece.key].add(fighter.key)
            yield Combatant(
                fight=fight,
                key=fighter.key,
                initial=_initial(each.initial, fighter),
                **Combatant.play_columns(fighter),
            )
        for each_initial in (record.initial, *(each.initial for each in record.combatants)):
            checks.require_pointers_lead_to(self.game, self.fighters[piece.key], each_initial.items())

    def _entry(self, record: records.EntryRecord) -> EntryRow:
        self.entries += 1
        require(record.number == self.entries, f"entry {self.entries} should come here, not entry {record.number}")
        require((record.refers_to or 0) < record.number, "it refers to an entry that isn't before it")
        self._require_fight(record.fight_key)
        if record.rules is not None:
            self._rules = self._filled_in(record.rules)
            self._rule_settings = as_stored(self._rules)
        require(self._rules is not None, "the first entry must give its rules")
        story, cast = checks.checked_story(record.story, self.characters), msgspec.convert(record.cast, list[Name])
        require(all(member.key for member in cast), "someone in its cast has no key")
        require_known((member.key for member in cast), self.characters)
        checks.require_modest(record.action, largest=float("inf"))
        progress = None if record.progress is None else checks.checked_progress(record.progress, self.characters)
        if story.flags:
            try_follow_ups(self.game, record, story)
        return dict(
            once="",
            campaign=self.campaign,
            session=self.session(record.session),
            **copied(Entry, record),
            **search_columns(story, cast, record.narration),
            rule_settings=self._rule_settings,
            story_data=story,
            cast_data=cast,
            changes_data=self._changes(record),
            action_data=record.action,
            progress_data=progress,
            snapshot=self._snapshot(record),
        )

    def _changes(self, record: records.EntryRecord) -> list[Change]:
        """That each is to a play value, and of the right type, is shown afterwards by replaying the whole log."""
        checks.require_modest(record.changes)
        changes = msgspec.convert(record.changes, list[Change])
        here, where = (
            self.fighters.get(record.fight_key, self.characters),
            "its fight" if record.fight_key else "the campaign",
        )
        for change in changes:
            if change.holder is Holder.SHEET:
                require_known([change.key], here, where)
            elif change.holder is Holder.PARTY:
                require(change.key == Party().key and not change.part, "it changes a party that isn't there")
            else:
                checks.require_pointers_lead_to(self.game, here, [(change.field, change.after)])
            if not change.field:
                require((change.before is None) != (change.after is None), "a part must either come or go")
                part = checked_piece(change.before or change.after, part_type(self.game.sheet_type))
                require(part.key == change.part, "a part has two keys")
            elif change.holder is Holder.FIGHTER and change.field in Combatant.COLUMNS:
                longest = max(len(str(change.before)), len(str(change.after)))
                require(longest <= limits.NAME_LENGTH, f"`{change.field}` is too long")
        return changes

    def _snapshot(self, record: records.EntryRecord) -> Any:
        if record.snapshot is None:
            require(record.kind != Start.KIND, "the start of a fight has no snapshot")
            return None
        snapshot = msgspec.convert(record.snapshot, Snapshot)
        sheets = [checked_piece(sheet, self.game.sheet_type) for sheet in snapshot.sheets]
        fighters = [checked_piece(fighter, self.game.fighter_type) for fighter in snapshot.fighters]
        fight = checked_piece(snapshot.fight, self.game.fight_type)
        party = checks._checked_party(snapshot.party)
        rules = self._rules or self.campaign.rules
        table: AnyTable = Table(rules, {s.key: s for s in sheets}, {f.key: f for f in fighters}, fight, party)
        require(fight.key == record.fight_key, "its snapshot is of another fight")
        require(table.sheets.keys() == table.fighters.keys(), "its snapshot's sheets and fighters don't match")
        require_known(table.sheets, self.fighters[fight.key], "its fight")
        try_table(self.game, table, f"The fight “{fight.name}”")
        return snapshot_of(table)

    def _question(self, record: records.QuestionRecord) -> OpenQuestion:
        self._require_fight(record.fight_key)
        require(record.kind in self.game.actions, f"{self.game.name} has no action “{record.kind}”")
        require_known(record.held, self.fighters.get(record.fight_key, self.characters), "its place")
        require_known([record.addressee], record.held, "the roll")
        checks.require_modest(record.held)
        return OpenQuestion(
            campaign=self.campaign,
            **copied(OpenQuestion, record),
            action_data=as_json(msgspec.convert(record.action, self.game.actions[record.kind])),
            rule_settings=as_stored(self._filled_in(record.rules)),
            progress_data=as_json(checks.checked_progress(record.progress, self.characters)),
        )

    def _require_fight(self, key: str) -> None:
        require(not key or key in self.fighters, "it belongs to a fight that isn't in the campaign")


def _initial(data: Json, now: Piece) -> Any:
    initial = checked_piece(data, type(now))
    require(initial.key == now.key, "`initial` and `now` have different keys")
    return as_json(initial)
