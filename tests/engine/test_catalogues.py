import pytest

from overseer.refusal import Refusal
from tests.playing import checked, rules

PIKE = '[weapons.Pike]\nkind = "heavy"\ndamage = "2d10"\n'


def weapons(catalogue):
    return rules("corps", catalogue).rulebook.catalogue.sections["weapons"]


@pytest.mark.parametrize(
    "typed",
    [
        f"House weapons\n=====\n\n```toml\n{PIKE}```",
        f"[code]\n{PIKE}[/code]",
        "[weapons.“Pike”]\nkind = “heavy”\ndamage = ‘2d10’",
        '[Weapons.Pike]\nKind = "Heavy"\nDAMAGE = "2d10"\nTwo-Handed = false',
    ],
)
def test_a_catalogue_as_people_write_it_reads_as_a_clean_one(typed):
    assert weapons(typed) == weapons(PIKE)


@pytest.mark.parametrize("name", ["Grande Épée", "Hob's Bane", "Hob’s Bane"])
def test_a_name_needs_no_quotation_marks(name):
    sheet = f"Name: Odo\nWeapon: 🗡️ {name.upper()}"
    assert checked("corps", sheet, PIKE.replace("Pike", name)).character.fighter.weapon == name


def test_case_and_spelling_do_not_count_in_nested_keys_or_lists():
    item = '[items.Ring]\nprice = 1\nequip = 0\nbonus = {"Physical Power" = 1, defence = 2}\nalso = "Band"'
    ring = rules("kowsauni", item).rulebook.catalogue.sections["items"]["ring"]
    assert (ring["bonus"], ring["also"]) == ({"physical_power": 1, "defense": 2}, ("Band",))


def test_sound_toml_is_never_mended():
    assert weapons(PIKE + 'about = "Of 6”, “long”"')["pike"]["about"] == "Of 6”, “long”"


def test_an_entry_adds_to_ours_or_replaces_one_of_its_name():
    assert weapons(PIKE).keys() - weapons("").keys() == {"pike"}
    assert weapons(PIKE.replace("Pike", "DAGGER"))["dagger"]["damage"] == "2d10"


@pytest.mark.parametrize(
    ("catalogue", "cause"),
    [
        (PIKE + "reach = 2", r"house.toml, \[weapons.Pike\], reach: There is no such field"),
        (PIKE.replace("2d10", "9999999d999999999"), r"\[weapons.Pike\], damage: .*limit"),
        (PIKE.replace("2d10", "1d0"), r"\[weapons.Pike\], damage: .*limit"),
        (PIKE.replace("2d10", "+".join("1" * 600)), r"\[weapons.Pike\], damage: .*limit"),
        (PIKE.replace("weapons", "wepons"), r"“wepons” is not a section"),
        ("[weapons]\nkind = 3", r"\[weapons.kind\] must be a table"),
        ("[weapons.Pike", "house.toml is not valid TOML"),
        (f"Title\n{PIKE}ranged = True", r"line 5.*“ranged = True”.*lower case"),
        (PIKE + PIKE.replace("Pike", "PIKE"), r"\[weapons.PIKE\] is given twice"),
        (PIKE + 'Kind = "agile"', "Kind: There is no such field"),
        (PIKE + 'name = "Lance"', "name is in its heading"),
        (PIKE.replace("Pike", '"Pike, long"'), "cannot be listed on a sheet"),
        (PIKE + 'weight = "100001"', "weight: It is past the limit"),
        ("a." * 5_000 + "b = 1", "limit of 20 dots"),
        ("a = " + "9" * 5_000, "number too long"),
    ],
    ids=lambda text: text[-20:],
)
def test_an_error_names_the_file_the_entry_and_the_field(catalogue, cause):
    with pytest.raises(Refusal, match=cause):
        weapons(catalogue)


def test_an_entry_named_like_a_line_of_biography_is_not_lost_in_silence():
    sheet = checked("corps", "Name: Odo\nSkills: Athletics 2, History 1").sheet
    assert "“History”" in " ".join(sheet.warnings)


def test_an_entry_parted_from_its_list_is_not_lost_in_silence():
    sheet = checked("corps", "Name: Odo\nSpells:\nMend\n\nFirebolt").sheet
    assert "“Firebolt” is only a note" in " ".join(sheet.warnings)
