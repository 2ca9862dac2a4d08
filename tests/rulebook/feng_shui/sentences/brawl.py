"""A fight under worded rules, played one action after another."""

from msgspec import structs

from rulebook._worded import Revision, Sits, WordedRule
from rulebook.dice import GivenDice
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.state import standing
from rulebook.play import Asked, resolve
from rulebook.sentences._asking import USE, Reaction
from rulebook.viewer import GM
from tests.rulebook.feng_shui.cast import BOOK, GAME, fight, foe, hero, mooks, play, swerve, told, working
from tests.rulebook.playing import play_through

YES, NO = Reaction(choice=USE), Reaction()
NUMBERS = {"attack": 13, "defense": 13, "toughness": 5, "speed": 7, "attack_skill": "Martial Arts"}


class Brawl:
    """Ada and Bo against Brute, Crook and five Goons, all on shot 10. An even blow deals 2 wounds.

    A keyword gives that character a rule, or a list of them: Ada's are "Ada 1", "Ada 2" and so on.
    """

    def __init__(self, everyone="", on_the_fight="", under=BOOK, **own):
        sheets = [
            *(hero(key, **NUMBERS) for key in ("ada", "bo")),
            *(foe(key, **NUMBERS) for key in ("brute", "crook")),
        ]
        self.table = fight(*sheets, mooks(), under=under)
        written = [WordedRule("table", "Table", everyone), WordedRule("fight", "Fight", on_the_fight, Sits.GIVEN)]
        self.table.fight.abilities = ("fight",)
        for key, texts in own.items():
            for number, text in enumerate([texts] if isinstance(texts, str) else texts, 1):
                written.append(WordedRule(f"{key}{number}", f"{key.title()} {number}", text, Sits.GIVEN))
                self[key].abilities += (f"{key}{number}",)
        written = [rule for rule in written if rule.text]
        for rule in written:
            assert LANGUAGE.read(rule.text, under, rule.sits, on_a_foe=True).fault is None, rule.text
        self.table.rules = structs.replace(under, revision=Revision.of(written))

    def __getitem__(self, key):
        return self.table.sheets[key]

    def set(self, key, **fields):
        for name, value in fields.items():
            setattr(self[key] if hasattr(self[key], name) else self.table.fighters[key], name, value)
        return self

    def shot(self, key):
        return self.table.fighters[key].shot

    def do(self, action, faces=(), replies=(), typing=()):
        return self._keep(play(self.table, action, faces, replies, typing))

    def answering(self, action, faces, reply_to):
        dice = GivenDice(faces)
        self._keep(play_through(GAME, self.table, action, dice, reply_to))
        assert not dice.left
        return self

    def attack(self, who, targets, roll=0, then=(), replies=(), **fields):
        """`roll` is the swerve, and `then` the faces after it."""
        return self.do(Attack(who=who, targets=tuple(targets.split()), **fields), [*swerve(roll), *then], replies)

    def new_sequence(self, first=(), replies=()):
        """Everyone rolls a 3, for shot 10."""
        return self.do(Initiative(early=True), [*first, *[3] * len(standing(self.table))], replies)

    def question(self, action, faces=()):
        try:
            resolve(GAME, self.table, action, GivenDice(faces))
        except Asked as asked:
            return asked.question
        raise AssertionError("nothing is asked")

    def board(self, viewer=GM):
        return GAME.board(self.table, GAME.default_action(self.table, viewer, None), viewer)

    def card(self, key, viewer=GM):
        return next(card for card in self.board(viewer).cards if card.key == key)

    def tags(self, key, viewer=GM):
        return [tag.text for tag in self.card(key, viewer).tags]

    def button(self, key):
        [offer] = self.card(key).offers
        return offer

    def _keep(self, result):
        self.before, self.result, self.table = self.table, result, result.table
        self.told, self.working = told(result), working(result)
        return self
