"""One press makes rules of the talents whose text reads whole. A player's press asks the GM for them."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.log import Log, writing
from characters._as_written import put_in_force
from encounters._abilities import proposals
from encounters._abilities.holders import CharacterHolder, find_character
from encounters._abilities.talents import shown_talents
from encounters.play import holds
from encounters.stage._talents import Talent
from encounters.views.replies import refused_aloud
from rulebook._worded import Sits, WordedRule
from rulebook.lines import listed
from rulebook.refusal import Refusal
from rulebook.story import Story
from rulebook.table import AnyTable, Table


@gm_only
@require_POST
def press(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    try:
        with writing(audience.campaign, audience.name) as log:
            play(log, find_character(log.campaign, key), request.POST.get("as-written", ""))
    except Refusal as refusal:
        return trigger_client_event(refused_aloud(str(refusal)), "changed")
    return trigger_client_event(HttpResponse(status=204), "changed")


def play(log: Log, holder: CharacterHolder, versions: str) -> None:
    """Raises Refusal."""
    if not (chosen := _chosen(holder, versions)):
        return
    table: AnyTable = Table(log.campaign.rules, {holder.key: holder.sheet})
    holds.refuse_if_held(holds.open_questions(log.campaign), table, [holder.key])
    after, story = holder.sheet.copy(), Story()
    for talent in after._talents:
        talent.as_written = any(talent.key == each.key for each in chosen)
    put_in_force(log, [after])
    names = listed(*(f"“{each.name}”" for each in chosen))
    story.tell("{}’s {} {} played as written.", after, names, "are" if chosen[1:] else "is")
    for each in chosen:
        story.explain(f"{each.name}: {each.offer}")
    holder.save(log, after, story)


def ask(log: Log, hero: CharacterHolder, versions: str) -> None:
    """Raises Refusal."""
    for talent in _chosen(hero, versions):
        hero = find_character(log.campaign, hero.key)
        earlier = next((each for each in hero.sheet.proposals if each.part == talent.key), None)
        if not earlier or earlier.is_declined:
            rule = WordedRule("", talent.name, talent.offer, Sits.GIVEN)
            proposals.propose(log, hero, rule, talent.key, earlier.rule.key if earlier else "")


def _chosen(holder: CharacterHolder, versions: str) -> list[Talent]:
    """One that has got a rule since the page was drawn keeps it."""
    talents = shown_talents(holder)
    chosen = []
    for version in dict.fromkeys(versions.split()):
        talent = talents.get(version.rpartition("-")[0])
        if talent and talent.ability:
            continue
        if not (talent and talent.offer and talent.version == version):
            raise Refusal(f"{holder.name}’s sheet has been edited meanwhile, so nothing was changed. Read it again.")
        chosen.append(talent)
    return chosen
