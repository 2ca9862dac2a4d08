import pytest

from characters.models import Character

HERO = "Hero {}: Nun (4), Spy (3), Cook (3)\n\n"
FOE = "Foe {}: Biter (3)\n\n"


def many(form, names):
    return "".join(map(form.format, names))


def saved(box):
    box.press(box.all(".primary")[0])
    return "".join(character.shelf[0] for character in Character.objects.order_by("id"))


@pytest.mark.parametrize(
    ("text", "shelves"),
    [
        (HERO.format("A") + many(FOE, "BC"), "pbb"),
        (many(HERO, "AB") + many(FOE, "CDEFGHIJ"), "ppbbbbbbbb"),
        (many(FOE, "ABCD") + HERO.format("E") + many(FOE, "FGHIJ"), "b" * 10),
        ("# The party\n\n" + FOE.format("A") + "# Villains\n\n" + HERO.format("B"), "pb"),
        ("Ann\nNun (4)\nHook: Geese\nEnemies:\nthe duke\n\n" + HERO.format("B"), "pp"),
        ("Name,Type,Clichés\nAnn,PC,Nun (4)\nWolf,NPC,Biter (3)\nBo,PC,Spy (2)", "pbp"),
    ],
    ids=["by looks", "a party first", "a strong foe", "headings", "a hero's enemies", "a column"],
)
def test_heroes_and_foes_each_go_on_their_own_shelf(box, text, shelves):
    assert saved(box.type(text)) == shelves


def test_a_heading_that_sorted_them_is_not_flagged_or_kept(box):
    box.type("Heroes\n\n" + FOE.format("A") + "Foes:\n\n" + FOE.format("B"))
    assert box.all(".warning") == []
    assert saved(box) == "pb"
    assert not Character.objects.exclude(notes="").exists()


def test_one_tick_overrules_the_guess(box):
    box.type(many(FOE, "ABC")).tick("To the party instead", at=1)
    assert box.all(".primary") == ["Add 1 to the party and 2 to the bestiary"]
    assert saved(box) == "bpb"


def test_all_can_still_go_on_one_shelf(box):
    box.type(HERO.format("A") + FOE.format("B")).press("All to the bestiary")
    assert set(Character.objects.values_list("shelf", flat=True)) == {"bestiary"}


def test_a_feng_shui_kind_decides_however_long_the_list(feng_shui_box):
    rows = [f"{name},{'Hero' if name in 'CG' else 'Boss'},13,13,6,7" for name in "ABCDEFGHIJ"]
    assert saved(feng_shui_box.type("\n".join(["Name,Kind,Attack,Def,Tou,Spd", *rows]))) == "bbpbbbpbbb"


def test_feng_shui_foes_under_their_heading_are_no_heroes(feng_shui_box):
    stats = "Guns 13, Def 13, Tou 6, Spd 7"
    assert saved(feng_shui_box.type(f"# Heroes\n\nKit\n{stats}\n\n# Foes\n\nMo\n{stats}")) == "pb"
    assert [character.traits["kind"] for character in Character.objects.order_by("id")] == ["hero", "featured"]
