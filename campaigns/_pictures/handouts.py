"""Putting a picture or a passage in front of the whole table."""

from campaigns._pictures.storing import discard
from campaigns.log import Log
from campaigns.models._pictures import Handout
from rulebook import limits


def prepare(log: Log, title: str = "", text: str = "", picture: str = "") -> Handout:
    """`picture` is the key of a stored one. The same thing again makes no second handout."""
    content = {"title": title[: limits.NAME_LENGTH], "text": text[: limits.TEXT_LENGTH], "picture": picture}
    return log.campaign.handouts.filter(**content).first() or log.campaign.handouts.create(**content)


def show(log: Log, title: str = "", text: str = "", picture: str = "") -> Handout:
    handout = prepare(log, title, text, picture)
    put_up(log, handout)
    return handout


def put_up(log: Log, handout: Handout) -> None:
    """One that is up already only comes to the front, so a form that is sent again doesn't reach Discord twice."""
    handout.raised = log.now
    if log.campaign.showing != handout.key:
        handout.shown = log.now
    handout.save(update_fields=["shown", "raised"])
    _set_showing(log, handout.key)


def take_down(log: Log, handout: Handout) -> None:
    """Players keep it. A stale page can't take down what has been put up since."""
    if log.campaign.showing == handout.key:
        _set_showing(log, "")


def take_back(log: Log, handout: Handout) -> None:
    """It is the GM's alone again."""
    take_down(log, handout)
    handout.shown = None
    handout.save(update_fields=["shown"])


def delete(log: Log, handout: Handout) -> None:
    take_down(log, handout)
    handout.delete()
    discard(log.campaign, handout.picture)


def _set_showing(log: Log, key: str) -> None:
    log.campaign.showing = key
    log.campaign.save(update_fields=["showing"])
