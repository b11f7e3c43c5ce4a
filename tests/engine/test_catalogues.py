import pytest

from overseer.refusal import Refusal
from tests.playing import checked, rules

PIKE = '[weapons.Pike]\nkind = "heavy"\ndamage = "2d10"\n'


def weapons(catalogue):
    return rules("corps", catalogue).rulebook.catalogue.sections["weapons"]


def test_a_catalogue_pasted_from_a_page_reads_as_a_clean_one():
    assert weapons("\ufeff" + PIKE.replace(" ", "\xa0").replace("\n", "\r\n")) == weapons(PIKE)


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
    ],
    ids=lambda text: text[-20:],
)
def test_an_error_names_the_file_the_entry_and_the_field(catalogue, cause):
    with pytest.raises(Refusal, match=cause):
        weapons(catalogue)


def test_an_entry_named_like_a_line_of_biography_is_not_lost_in_silence():
    sheet = checked("corps", "Name: Odo\nSkills: Athletics 2, History 1").sheet
    assert "“History”" in " ".join(sheet.warnings)
