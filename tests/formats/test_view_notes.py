import pytest

from heidelneural import Document, Timex
from heidelneural.formats.view_notes import language_note, missing_note

DCT = "2022-03-15"


@pytest.mark.parametrize(
    ("value", "cir", "document", "note"),
    [
        ("XXXX-05-03", "UNDEF-year-05-03", {}, "No year: give --dct,"),
        ("XXXX-XX-XX", "UNDEF-last-day", {"domain": "narrative", "dct": DCT}, "--domain news."),
        (
            "1851-03-XX",
            "UNDEF-last-day",
            {"dct": "1851-03"},
            "No day: give --dct with a whole date",
        ),
        ("XXXX-WI", "XXXX-WI", {}, "No year: the words name none."),
        (f"{DCT}TXX:XX", "UNDEF-this-hour-MINUS-3", {"dct": DCT}, f"as in {DCT}T12:00"),
        ("2019-XX-XX", "UNDEF-REF-day-PLUS-2", {"dct": DCT}, "No month or day: the date that"),
    ],
)
def test_an_unknown_is_named_with_its_remedy(value, cir, document, note):
    timex = Timex(0, 0, type="DATE", value=value, cir=cir)
    assert note in missing_note(timex, Document("", **document), served=False)


@pytest.mark.parametrize(("type", "value"), [("SET", "XXXX-WXX-1"), ("DURATION", "PXM")])
def test_sets_and_lengths_lack_nothing(type, value):
    assert missing_note(Timex(0, 0, type=type, value=value), Document(""), served=False) is None


def test_only_an_unknown_language_gets_a_note():
    names = (None, "x-unspecified", "german", "en-GB", "elvish")
    notes = [language_note(Document("", lang=name), served=False) for name in names]
    assert [bool(note) for note in notes] == [False, False, False, False, True]
