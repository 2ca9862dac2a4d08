"""An evening of random play, with players at the table."""

from contextlib import suppress

from campaigns.log import writing
from campaigns.models import Campaign
from characters.storage import on_shelf
from encounters.play.acting import GM_DICE
from encounters.players import seating
from rulebook.fights import Arrange, Conceal, End, Pause
from rulebook.refusal import Refusal
from rulebook.table import Shelf
from rulebook.viewer import GM
from tests.encounters.archive.played import Player
from tests.seating import change_settings, seat_player


class Evening(Player):
    """With two players, and a GM who also changes what they may see and do."""

    def __init__(self, gm, game_id, seed):
        super().__init__(gm, game_id, seed)
        self.campaign = Campaign.objects.get(id=self.campaign.id)  # the one it was made with remembers nothing
        self.heroes = list(on_shelf(self.campaign, Shelf.PARTY).order_by("id"))
        self.seats = [seat_player(self.campaign, hero, name=hero.key).seat for hero in self.heroes[:2]]

    def step(self):
        moves = [self.change_setting, self.reassign, self.mask, self.mask, self.ask_for_dice, self.pause, self.end]
        moves += [self.arrange, self.arrange]
        with suppress(Refusal):
            if self.campaign.questions.exists():
                self.settle()
            elif self.random.random() < 0.3:
                self.random.choice(moves)()
            else:
                self.play(1)

    def change_setting(self):
        name = self.random.choice(["players_roll", "players_see_numbers", "players_see_odds"])
        change_settings(self.campaign, **{name: not getattr(Campaign.objects.get(id=self.campaign.id), name)})

    def reassign(self):
        with writing(self.campaign, "gm") as log:
            seating.assign(log, self.random.choice(self.heroes).key, self.random.choice([*self.seats, None]))

    def mask(self):
        foe = self.random.choice([key for key, sheet in self.table.sheets.items() if not sheet.is_hero])
        hidden, ask_first = (self.random.random() < 0.4 for _ in range(2))
        self.send(Conceal(who=foe, hidden=hidden, alias=self.random.choice(["", "A shape"]), ask_first=ask_first))

    def arrange(self):
        key = self.random.choice(self.table.present())
        changes = [{"keeps_order": not self.table.fight.keeps_order}, {"order": (key,)}, {"sides": {key: "Rebels"}}]
        self.send(Arrange(**self.random.choice(changes)))

    def ask_for_dice(self):
        self.send(self.game.default_action(self.table, GM, None), real_dice={GM_DICE: True})

    def pause(self):
        self.send(Pause())

    def end(self):
        self.send(self.game.actions[End.KIND]())
