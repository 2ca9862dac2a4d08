"""Keeps a typed name from disturbing the text around it.

Names reach a page inside hundreds of sentences and labels, some stored long ago, so this is done once, to the finished
page. Only what is read changes: the values of fields stay as they were typed.
"""

import re
import unicodedata

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

_RIGHT_TO_LEFT = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_OVERRIDES = "\u202a-\u202e\u2066-\u2069"
_ACCENTS = "\u0300-\u036f\u0483-\u0489\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff"
_ISOLATED = "\u2067\\g<0>\u2069"

_ASCII = bytes(range(128))
_UNRULY = re.compile(f"[{_RIGHT_TO_LEFT}{_OVERRIDES}{_ACCENTS}]")
_OVERRIDE = re.compile(f"[{_OVERRIDES}]")
_STACK = re.compile(f"([{_ACCENTS}]{{3}})[{_ACCENTS}]+")  # no language needs a fourth
_LETTERS = f"[{_RIGHT_TO_LEFT}][{_RIGHT_TO_LEFT}{_ACCENTS}\u200c\u200d]*+"
# Words with what a name may hold between them.
_RUN = re.compile(rf"{_LETTERS}(?>(?:(?:[ '’\"-]|&#x27;|&#39;|&quot;|&#34;){{1,3}}{_LETTERS})*)")
_NUMBERED = re.compile(rf"{_RUN.pattern}(?: \d+)+")  # as in Guard 2
# With no English in it, so all of it runs right to left.
_SENTENCE = re.compile(rf"{_LETTERS}(?>(?:{_LETTERS}|[\s\d.,:;!?()'’\"“”«»\u200c-]|&#?\w+;)*)")
_WORDS_IN_A_NAME = 3
# Templates escape every < and > that was typed, so these are all the page's own.
_MARKUP = re.compile(r"(<textarea\b.*?</textarea>|<bdi\b.*?</bdi>|<[^>]*>)", re.DOTALL)
_SHOWN_ATTRIBUTE = re.compile(r'( (?:title|placeholder|data-confirm)=")([^"]*)')


def tamed(text: str) -> str:
    """Without direction overrides, or accents piled into the lines above and below."""
    return _STACK.sub(r"\1", _OVERRIDE.sub("", text))


def isolated(text: str) -> str:
    """An English line in which each right-to-left name keeps its place, and leaves numbers and punctuation theirs."""
    if not _UNRULY.search(text):
        return text
    text = tamed(text)
    whole = text.strip().rstrip(",:")  # what joins it to its neighbours stays outside
    if _NUMBERED.fullmatch(whole) or (len(whole.split()) > _WORDS_IN_A_NAME and _SENTENCE.fullmatch(whole)):
        return text.replace(whole, f"\u2067{whole}\u2069")
    return _RUN.sub(_ISOLATED, text)


def reads_right_to_left(text: str) -> bool:
    """By most of its words, since an English line may well start with a Hebrew name."""
    if not _UNRULY.search(text):
        return False
    directions = [{*map(unicodedata.bidirectional, word)} for word in text.split()]
    return sum(bool(word & {"R", "AL"}) for word in directions) > sum("L" in word for word in directions)


def isolated_html(html: str) -> str:
    # Nearly all of a page is ASCII, which is eight times quicker to drop than to search.
    if not _UNRULY.search(html.encode().translate(None, _ASCII).decode()):
        return html
    pieces = _MARKUP.split(html)
    pieces[::2] = map(isolated, pieces[::2])
    pieces[1::2] = map(_isolated_tag, pieces[1::2])
    return "".join(pieces)


def _isolated_tag(tag: str) -> str:
    if tag.startswith(("<textarea", "<bdi")):
        return tag
    return _SHOWN_ATTRIBUTE.sub(lambda found: found[1] + isolated(found[2]), tag)


class IsolatingMiddleware(MiddlewareMixin):
    """For pages, and the plain refusals that a page shows at its top."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, HttpResponse):
            kind = response.get("Content-Type", "")
            if kind.startswith("text/html"):
                response.content = isolated_html(response.text)
            elif kind.startswith("text/plain") and response.status_code >= 400:
                response.content = isolated(response.text)
        return response
