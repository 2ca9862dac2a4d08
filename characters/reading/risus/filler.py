"""Put the lines of one Risus character on a draft."""

import re

from characters.reading.blocks import Block, Entry
from characters.reading.drafts import quoted
from characters.reading.filler import Filler
from characters.reading.lines import fold
from characters.reading.risus import suspicions
from characters.reading.risus._boundaries import description_in
from characters.reading.risus.cliches import read_listing
from characters.reading.risus.draft import ClicheDraft, RisusDraft
from characters.reading.risus.labels import LISTS, NO_CLICHES, Field
from characters.reading.risus.ratings import fault
from characters.reading.risus.resources import is_resource, read_attributes, resource_named, take_resources

_GLOSS_OPENERS = tuple("(abcdefghijklmnopqrstuvwxyz")
_ENDS_RATED = re.compile(r"[(\[][1-6][)\]]\.?$")
_GEAR = re.compile(r"\+(\d\d?|100)(?: ?(?:d6?|die|dice))?(?: (?:from|with) (.++)| gear)", re.I)
_NOT_A_CLICHE = re.compile(
    r"(?:hook|tale|sidekick|shield-?mate)(?:$|:| [-–—(])"
    r"|(?:total(?: dice)?|dice (?:spent|total|left)|(?:bonus|unspent) dic?e|wounds|xp|hp|age)$",
    re.I,
)


def _is_gloss(entry: Entry) -> bool:
    return entry.is_plain and not entry.line.after_blank and (entry.continues or entry.text[:1] in _GLOSS_OPENERS)


class RisusFiller(Filler):
    def __init__(self) -> None:
        self.risus = RisusDraft()
        self.last_cliche: ClicheDraft | None = None
        self.under: Entry | None = None
        super().__init__(self.risus)

    def fill(self, block: Block) -> None:
        super().fill(block)
        if doubt := suspicions.doubt_about_line_above_cliches(block):
            self.risus.doubt(doubt)
        for doubt in suspicions.doubts_about_numbers(self.risus.cliches):
            self.risus.doubt(doubt)

    def take(self, entry: Entry) -> None:
        draft = self.risus
        above, self.last_cliche = self.last_cliche, None
        self.under = entry if entry.field else self.under if entry.continues else None
        field = self.under.field if self.under else None
        if entry.field is Field.CLICHES and entry.text == NO_CLICHES:
            return
        if entry.has_stats:
            self._take_cliches(entry)
        elif field in (Field.LIGHT_ATTRIBUTES, Field.DARK_ATTRIBUTES):
            draft.attributes += read_attributes(entry.text, dark=field is Field.DARK_ATTRIBUTES)
        elif entry.field in LISTS:
            self._take_unrated(entry)
        elif entry.field in (Field.HOOK, Field.TALE):
            self.open = draft.hook if entry.field is Field.HOOK else draft.tale
            self.open += [entry.text] if entry.text else []
            if _ENDS_RATED.search(entry.text[-10:]):
                draft.doubt(f"{quoted(entry.text)} was read as text, though it ends like a cliché.")
        elif entry.field is Field.TOOLS:
            self.keep_labelled(entry)
            if re.search(r"\+ ?\d", entry.text):
                draft.doubt("Gear with bonus dice was kept in the notes. Give it to a cliché on the sheet.")
        elif entry.field is Field.SIDEKICK_OF and not draft.sidekick_of:
            draft.sidekick_of = entry.text
        elif entry.field is Field.RESOURCE:
            self._take_rest(entry.text)
        elif entry.field is Field.QUEST and not draft.quest:
            draft.quest = entry.text
        elif entry.field is Field.TRAITS:
            self._take_traits(entry)
        elif entry.field is Field.SIDEKICK:
            self.keep_labelled(entry)
            draft.doubt("A sidekick was kept in the notes. To play it, paste it as a character of its own.")
        elif above and _is_gloss(entry):
            self.last_cliche = above if entry.continues else None
            draft.notes.append(f"{above.name}: {entry.text.strip('()')}")
        else:
            super().take(entry)

    def _take_traits(self, entry: Entry) -> None:
        traits = {fold(trait) for trait in entry.text.split(",")}
        self.risus.grunts |= "grunt squad" in traits
        self.risus.important |= "important" in traits
        if traits - {"grunt squad", "important", ""}:
            self.keep_labelled(entry)

    def _take_unrated(self, entry: Entry) -> None:
        if entry.text:
            self.risus.set_aside(f"{entry.label}: {entry.text}", "No dice were found")

    def _take_rest(self, text: str) -> None:
        if rest := take_resources(self.risus, text) if is_resource(text) else text:
            self.risus.set_aside(rest)

    def _take_cliches(self, entry: Entry) -> None:
        listing = read_listing(entry.text, sure=True)
        if listing is None:
            self.risus.set_aside(entry.text)
            return
        first = listing.cliches[0]
        if listing.head and not listing.lead and listing.joint != " (" and len(listing.head.split()) < 6:
            first.name = f"{listing.head}{listing.joint}{first.name}".replace("\t", " ")
            if entry.field is None:
                self.risus.doubt(f"{quoted(first.name)} was read as the name of one cliché.")
        elif listing.head:
            self.risus.set_aside(listing.head)
        if listing.lead:
            self.risus.description.append(listing.lead)
            self.risus.doubt(f"{quoted(listing.lead)} was read as description, not as part of a cliché.")
        for cliche in listing.cliches:
            if fold(entry.label).startswith("quirk") and "quirk" not in cliche.tags:
                cliche.tags.append("quirk")
            if entry.field is not Field.CLICHES:
                cliche.doubt = cliche.doubt or suspicions.doubt_about_unlabelled(cliche.name)
            self._take_cliche(cliche)
        if not self.risus.name and description_in(entry.text):
            self.open, self.last_cliche = self.risus.description, None
            self.open.append(listing.rest)
        else:
            self._take_rest(listing.rest)

    def _take_cliche(self, cliche: ClicheDraft) -> None:
        draft = self.risus
        written = f"{cliche.name} ({cliche.dice}{'' if cliche.sides == 6 else f'd{cliche.sides}'}) {cliche.gloss}"
        if resource_named(cliche.name) or cliche.name.lower().startswith("questing dice"):
            self._take_rest(written.strip())
        elif _NOT_A_CLICHE.match(cliche.name):
            draft.set_aside(written.strip(), "This isn’t a cliché")
        elif problem := fault(cliche):
            draft.set_aside(written.strip(), problem)
        else:
            draft.cliches.append(cliche)
            self.last_cliche = cliche
            if doubt := cliche.doubt or suspicions.doubt_about_cliche(cliche.name):
                draft.doubt(doubt)
            self._take_gloss(cliche)

    def _take_gloss(self, cliche: ClicheDraft) -> None:
        if is_resource(cliche.gloss):
            self._take_rest(cliche.gloss)
        elif gear := _GEAR.fullmatch(cliche.gloss):
            cliche.gear, cliche.gear_name = int(gear[1]), gear[2] or ""
        elif fold(cliche.gloss) == "grunt squad":
            self.risus.grunts = True
        elif cliche.gloss:
            self.risus.notes.append(f"{cliche.name}: {cliche.gloss}")
            if re.search(r"[(\[]\d\d?[)\]]", cliche.gloss):
                self.risus.doubt(f"{quoted(cliche.gloss)} was read as a remark on a cliché, not as one.")
