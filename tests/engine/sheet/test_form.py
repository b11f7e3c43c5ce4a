"""What the author of a game can get wrong."""

import pytest

from overseer.engine import Form, Label, Sheet, Takes
from overseer.engine.sheet import read_sheet


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([Label("Might", also=("M",)), Label("Magic", also=("M",))], "both Might and Magic"),
        ([Label("Name", Takes.TEXT)], "both Name and Name"),
        ([Label("Slot 1")], "no digits"),
        ([Label("Sleight of the Hand")], "three words"),
    ],
)
def test_a_label_that_no_sheet_could_give_is_an_error(labels, cause):
    with pytest.raises(ValueError, match=cause):
        Form(*labels)


def test_a_title_may_have_hyphens_and_accents():
    form = Form(Label("Self-Control"), Label("Élan"))
    sheet = read_sheet(form, "Name: Ash\nself control 3, ELAN 2")
    assert sheet.numbers == read_sheet(form, sheet.printed()).numbers == {"self_control": 3, "elan": 2}


@pytest.mark.parametrize("method", [Sheet.number, Sheet.compare, Sheet.stated])
def test_a_key_that_the_form_lacks_is_an_error_and_never_a_default(method):
    with pytest.raises(KeyError, match="mihgt"):
        method(Sheet(Form(Label("Might"))), "mihgt", 0)
