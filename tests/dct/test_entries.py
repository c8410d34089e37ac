"""Parts with a creation time of their own, and the dates that open them."""

import json
import re

import pytest

from heidelneural import Document, DocumentError, Part, Tagger, Timex
from heidelneural.dct.entries import date_entries

LONG = "We talked it over for a long while and then agreed to meet on"


def entries(marked, dct_format=None, **fields):
    """Give the DCTs of a text's parts. Its timexes are written as {words|CIR}."""
    text, timexes = "", []
    for plain, words, cir in re.findall(r"([^{]*)(?:\{(.*?)\|(.*?)\})?", marked):
        text += plain + words
        if words:
            timexes.append(Timex(len(text) - len(words), len(text), words, "DATE", cir=cir))
    document, _ = date_entries(Document(text, inline_dct=True, **fields), timexes, dct_format)
    return [part.dct for part in document.parts]


@pytest.mark.parametrize(
    ("text", "dcts"),
    [
        (
            "## {30 December 1850|1850-12-30}\nA.\n{2 January|UNDEF-year-01-02}. B.\n"
            "{3rd|UNDEF-month-03}. C.\n{Sunday|UNDEF-day-sunday}\nD.\n{1st|UNDEF-month-01}: E.",
            ["1850-12-30", "1851-01-02", "1851-01-03", "1851-01-05", "1851-02-01"],
        ),
        ("{March 1851|1851-03}\n\n{5th|UNDEF-month-05}. A.", ["1851-03", "1851-03-05"]),
        ("Date: {Monday|UNDEF-day-monday}, {7 March 2022|2022-03-07}", ["2022-03-07"]),
        ("{5 Jan 2022|2022-01-05}\n{20 Dec|UNDEF-year-12-20}", ["2022-01-05", "2021-12-20"]),
        ("{2 January|UNDEF-year-01-02}\nA.", [""]),
        ("2022-03-15T10:31:07.5Z a\r2022-03-16 b", ["2022-03-15T10:31:07Z", "2022-03-16"]),
        (
            "[03/04/22, 9:05 PM] A: a\n[13/04/22, 12:05 AM] B: b",
            ["2022-04-03T21:05:00", "2022-04-13T00:05:00"],
        ),
        ("03.04.2022 a\n1.2.10 A section\n10.0.0.1 up\n31.02.2022 b", ["2022-04-03"]),
        ("{Yesterday|UNDEF-last-day}\n{Monday|UNDEF-day-monday} we go.\n{1999|1999} was good.", []),
        ("We met on {3 May 2020|2020-05-03}.", []),
        (LONG + "\n{3 May 2020|2020-05-03} in Paris.", []),
        (LONG + "\n\n{3 May 2020|2020-05-03}. In Paris.", ["2020-05-03"]),
    ],
)
def test_what_opens_an_entry(text, dcts):
    assert entries(text) == dcts


@pytest.mark.parametrize(
    ("cir", "after"),
    [
        ("UNDEF-this-dayT09:00", "2022-03-24T09:00"),
        *((each, each) for each in ("UNDEF-next-dayT09:00", "UNDEF-day-monday", "2022-04-05")),
    ],
)
def test_only_its_time_belongs_to_the_date_of_an_entry(cir, after):
    found = [Timex(0, 1, "a", "DATE", cir="2022-03-24"), Timex(3, 4, "b", "TIME", cir=cir)]
    assert date_entries(Document("a. b", inline_dct=True), found)[1][1].cir == after


def test_the_order_of_day_and_month_is_never_guessed():
    line = "03/04/2022 A: hello"
    assert entries(line, lang="en-US") == entries(line, "%m/%d/%Y", lang="de") == ["2022-03-04"]
    assert entries(line, lang="en-GB") == ["2022-04-03"]
    with pytest.raises(DocumentError, match="03/04/2022, which opens a line, is ambiguous"):
        entries(line)


def test_an_entry_ends_with_the_part_that_it_is_in():
    parts = (Part(0, 13, "2020-01-01"),)
    assert entries("a\n2021-02-03\nb", parts=parts) == ["2020-01-01", "2021-02-03"]


def test_a_diary(cli):
    diary = (
        "I began yesterday.\n\n# 30 December 2021\nIt rained yesterday.\n\n"
        "# 2 January\nIt snowed yesterday.\n"
    )
    options = ("--dct-from", "inline", "--dct", "2021-06-01", "--to", "jsonl")
    result = cli("tag", "-", *options, stdin=diary)
    values = [timex["value"] for timex in json.loads(result.stdout)["timexes"]]
    assert values == ["2021-05-31", "2021-12-30", "2021-12-29", "2022-01-02", "2022-01-01"]
    assert "--dct-from dated 1 document" in result.stderr
    assert "dated no document" in cli("tag", "-", *options, stdin="No date.").stderr


@pytest.mark.parametrize(
    "options", [{}, {"spans": "heideltime", "normalizer": "heideltime", "anchoring": "stock"}]
)
def test_each_part_has_its_own_dct(tagger, options):
    parts = (Part(21, 42, "1 June 2021"), Part(42, 63, ""))
    document = Document("It rained yesterday.\n" * 4, lang="en", dct="2022-03-15", parts=parts)
    values = [t.value for t in Tagger(**options).borrow(tagger).process(document).timexes]
    assert values == ["2022-03-14", "2021-05-31", "XXXX-XX-XX", "2022-03-14"]


def test_each_part_has_its_own_language(tagger):
    line = "It was on 03/09/2014.\n"
    document = Document(line * 2, lang="en-US", parts=(Part(22, 44, lang="en-GB"),))
    found = [(timex.start, timex.value) for timex in tagger.process(document).timexes]
    assert found == [(10, "2014-03-09"), (32, "2014-09-03")]


def test_parts_that_overlap_are_refused(tagger):
    with pytest.raises(DocumentError, match="the part at 1-3 overlaps"):
        tagger.process(Document("abc", parts=(Part(0, 2), Part(1, 3))))
