"""Zones, the ends of durations and anchors, in each format."""

import csv
import json
from dataclasses import replace

import pytest
from lxml import etree

from heidelneural.document import Timex
from heidelneural.errors import LossWarning
from heidelneural.formats import kinds
from heidelneural.formats.uima import names, typesystem
from heidelneural.formats.uima.typesystem import TypeSystem

DCT = "2022-03-15"
TEXT = "three days after 28 June, then 15:00 CET"
ENDS = {"begin_point": "2022-06-28", "end_point": "2022-07-01"}
LINKED = (
    Timex(0, 10, "three days", "DURATION", "P3D", begin_index=1, **ENDS),
    Timex(17, 24, "28 June", "DATE", "2022-06-28", anchor=DCT),
    Timex(31, 40, "15:00 CET", "TIME", "2022-06-28T15:00", anchor_index=1, zone="CET"),
)
BARE = tuple(Timex(t.start, t.end, t.text, t.type, t.value) for t in LINKED)
NEW_KEYS = ("zone", "begin_point", "end_point")


@pytest.fixture
def tag(read):
    def rendered(data, kind, to, timexes=LINKED, *, renew=True, dct=DCT, types=None):
        source = read(data, kind, types=types)
        old = source.document.timexes if renew else ()
        renewed = [
            replace(t, source=n, extra=old[n].extra) if old else t for n, t in enumerate(timexes)
        ]
        return source.render(
            replace(source.document, dct=dct, timexes=tuple(renewed)), to, "v1"
        ).data

    return rendered


def links(data):
    keys = ("tid", "value", "beginPoint", "endPoint", "anchorTimeID")
    return [[*map(each.get, keys)] for each in etree.fromstring(data).iterfind("TEXT//TIMEX3")]


def test_timeml_links_by_ids_and_adds_a_point_that_has_no_words(tag):
    assert links(tag(TEXT, "text", "timeml")) == [
        ["t1", "P3D", "t2", "t4", None],
        ["t4", "2022-07-01", None, None, None],
        ["t2", "2022-06-28", None, None, "t0"],
        ["t3", "2022-06-28T15:00", None, None, "t2"],
    ]


def test_timeml_is_the_same_after_a_second_run(tag):
    first = tag(TEXT, "text", "timeml")
    assert tag(first, "timeml", "timeml") == first
    assert len(links(tag(first, "timeml", "timeml", renew=False))) == 4


def test_a_point_that_a_link_names_stays_and_is_used_again(tag):
    link = b'<TLINK timeID="t4" relatedToTime="t0"/></TimeML>'
    first = tag(TEXT, "text", "timeml").replace(b"</TimeML>", link)
    assert tag(first, "timeml", "timeml") == first
    assert b'tid="t4"' in tag(first, "timeml", "timeml", BARE)


def test_no_anchor_names_a_dct_that_was_not_used(tag):
    first = tag(TEXT, "text", "timeml", dct="1999-01-01")
    assert links(tag(first, "timeml", "timeml"))[2] == ["t2", "2022-06-28", None, None, None]


@pytest.mark.parametrize("kind", ["timeml", "jsonl", "xmi", "cas-json"])
def test_stale_links_and_zones_go(tag, kind):
    first = tag(TEXT, "text", kind)
    assert b"2022-07-01" in first
    assert tag(first, kind, kind, BARE) == tag(TEXT, "text", kind, BARE)


def test_rows_have_them_where_set(tag):
    expected = [ENDS, {}, {"zone": "CET"}]
    rows = json.loads(tag(TEXT, "text", "jsonl"))["timexes"]
    assert [{key: row[key] for key in NEW_KEYS if key in row} for row in rows] == expected
    lines = (kinds.FORMATS["csv"].header() + tag(TEXT, "text", "csv")).decode().splitlines()
    assert [row[15:18] for row in csv.reader(lines)] == [
        list(NEW_KEYS),
        *([each.get(key, "") for key in NEW_KEYS] for each in expected),
    ]


def test_details_get_them_under_a_type_system_that_lacks_them(read, tag):
    types = dict(typesystem.product().types)
    features = {k: v for k, v in types[names.DETAILS].features.items() if k not in NEW_KEYS}
    types[names.DETAILS] = replace(types[names.DETAILS], features=features)
    first = tag(TEXT, "text", "xmi", BARE)
    content = json.loads(tag(first, "xmi", "cas-json", types=TypeSystem(types.items()).xml))
    details = [each for each in content["%FEATURE_STRUCTURES"] if each["%TYPE"] == names.DETAILS]
    assert (details[0]["end_point"], details[2]["zone"]) == ("2022-07-01", "CET")
    assert set(NEW_KEYS) < content["%TYPES"][names.DETAILS].keys()


@pytest.mark.parametrize(
    "marked",
    [
        'last <TIMEX3 tid="t1">year</TIMEX3>',
        '<TIMEX3 tid="t1">the last year</TIMEX3>',
        'last <EVENT eid="e1">year</EVENT>',
        '<SIGNAL sid="s1">last</SIGNAL> year',
        'last <TIMEX3 tid="t1"/>year',
    ],
)
def test_no_timex_is_nested_with_one_that_stays(read, write, marked):
    given = f'<TimeML><TEXT>{marked}</TEXT><TLINK relatedToTime="t1"/></TimeML>'
    with pytest.warns(LossWarning, match="'last year' is not tagged"):
        output = write(read(given, "timeml"), "timeml", {"last year": "2021"})
    assert output.data.decode().splitlines()[1] == given
