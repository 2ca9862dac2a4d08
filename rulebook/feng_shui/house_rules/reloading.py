from rulebook.feng_shui import settings
from rulebook.feng_shui.book import Book, Price
from rulebook.feng_shui.sheet import FengShuiSheet, Weapon
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, sequence_number
from rulebook.rules import Rules, Setting, Switch

REPEAT = Setting("reload-every-sequence", "Repeat the check in every later sequence", False)


def simple_price(rules: Rules) -> Price:
    return Price(settings.CLEAR_SHOTS.of(rules), settings.CLEAR_FORTUNE.of(rules))


class SimpleReloading(Book):
    switch = Switch(
        "simple-reloading",
        "Simple reloading",
        "Ammunition is checked once a fight, as each shooter first acts in sequence 2. "
        "An empty gun costs 6 shots, a change of attack or 1 Fortune.",
        (REPEAT,),
        lab="ask=reload&reload=4&sequences=3",
    )

    def end_sequence(self, play: FengShuiPlay, sheet: FengShuiSheet, fired: list[Weapon]) -> None:
        if fired and (sequence_number(play.table) == 1 or REPEAT.of(self.rules)):
            play.table.fighters[sheet.key].reload_due = fired[-1].key

    def check_due(self, table: FengShuiTable, sheet: FengShuiSheet) -> Weapon | None:
        gun = sheet.weapon(table.fighters[sheet.key].reload_due)
        return gun if gun and gun.reload is not None and gun.works else None

    def reload_price(self, gun: Weapon) -> Price:
        return simple_price(self.rules)
