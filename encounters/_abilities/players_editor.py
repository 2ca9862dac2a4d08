"""The editor for a player. Its hints and warnings draw only on what that player can read elsewhere."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import structs

from campaigns._worded_rules import open_rules, worded_rules
from encounters._abilities.holders import CharacterHolder
from encounters._rule_editor.editor import Editor, language_of
from rulebook._worded import Revision
from rulebook.rules import Rules
from rulebook.sentences._chips import Names
from rulebook.sentences._drafts import Draft, draft_of


@dataclass(frozen=True, kw_only=True)
class PlayersEditor(Editor):
    hero: CharacterHolder

    @cached_property
    def rules(self) -> Rules:
        """The table's, and this hero's own."""
        known = [*open_rules(worded_rules(self.campaign)), *dict.fromkeys(each.rule for each in self.hero.abilities)]
        return structs.replace(self.campaign.rules, revision=Revision.of(known) if known else None)

    @cached_property
    def draft(self) -> Draft:
        return draft_of(language_of(self.campaign), self.form.typed, self.rules, self.names(), False, self.opened)

    def names(self) -> Names:
        return Names(conditions=self.hero.sheet.conditions, parts=list(self.hero.parts.values()))
