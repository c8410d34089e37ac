import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from heidelneural.document import Bounds, Interval
from heidelneural.errors import DocumentError, LossWarning

DCT = '<DCT><TIMEX3 tid="t0" value="2022-03-15" functionInDocument="CREATION_TIME"/></DCT>'
NEW = '<TIMEX3 tid="t1" type="DATE" value="X">'


def timeml(text, rest=""):
    return f"<TimeML><DOCID>d</DOCID>{DCT}<TEXT>{text}</TEXT>{rest}</TimeML>"


def body(output):
    return output.data.decode().partition("<TEXT>")[2].partition("</TEXT>")[0]


@settings(derandomize=True, deadline=None)
@given(*[st.text("a <>&\"'\r\n\t]😀é\u0301\xa0")] * 2)
def test_text_and_offsets_come_back(read, write, before, after):
    text = f"{before}1999{after}"
    output = write(read(text, "text"), "timeml", {"1999": "1999"}, dct="2022-03-15")
    again = read(output.data, "timeml").document
    assert (again.text, again.dct, again.id) == (text, "2022-03-15", "news/a")
    assert [(each.start, each.text) for each in again.timexes] == [(len(before), "1999")]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("<s>last year</s>", f"<s>{NEW}last year</TIMEX3></s>"),
        ("<w>last</w> <w>year</w>", f"{NEW}<w>last</w> <w>year</w></TIMEX3>"),
        ("<s><w>last</w> year.</s>", f"<s>{NEW}<w>last</w> year</TIMEX3>.</s>"),
        (
            "a<!--b--><br/>last<?c d?> year<br/>",
            f"a<!--b--><br/>{NEW}last<?c d?> year</TIMEX3><br/>",
        ),
        ('last <TIMEX3 tid="t9">year</TIMEX3>', f"{NEW}last year</TIMEX3>"),
        (
            '<TIMEX3 tid="t9" value="1" mod="END" comment="mine">last year</TIMEX3>',
            '<TIMEX3 tid="t9" value="X" comment="mine" type="DATE">last year</TIMEX3>',
        ),
    ],
)
def test_a_timex_is_spliced_into_other_markup(read, write, given, expected):
    assert body(write(read(timeml(given), "timeml"), "timeml", {"last year": "X"})) == expected


def test_a_linked_timex_and_all_else_stay(read, write):
    text = '<EVENT eid="e1">Left</EVENT> <TIMEX3 tid="t1">then</TIMEX3><TIMEX3 tid="t2"/>'
    given = timeml(text, '<TLINK eventID="e1" relatedToTime="t1"/>')
    assert write(read(given, "timeml"), "timeml", {}).data.decode().splitlines()[1] == given


def test_a_span_that_crosses_markup_is_reported(read, write):
    source = read(timeml("<s>At last</s> year"), "timeml")
    with pytest.warns(LossWarning, match="'last year'"):
        assert body(write(source, "timeml", {"last year": "X"})) == "<s>At last</s> year"


def test_intervals_wrap_their_timexes_once(read, write):
    bounds = Bounds("a", "b", "c", "d")
    intervals = (Interval(0, 9, bounds, 0, 1), Interval(0, 4, bounds, 0, 0))
    values = {"1990": "1990", "1999": "1999"}
    first = write(read("1990-1999", "text"), "timeml", values, intervals=intervals).data
    assert write(read(first, "timeml"), "timeml", values, intervals=intervals).data == first
    root = etree.fromstring(first)
    assert root.xpath("TEXT/TIMEX3INTERVAL/TIMEX3INTERVAL[@latestEnd='d']/TIMEX3/text()") == [
        "1990"
    ]


def test_heideltimes_unescaped_output_is_read(read):
    stock = '<?xml version="1.0"?>\n<!DOCTYPE TimeML SYSTEM "TimeML.dtd">\n<TimeML>\n'
    document = read(f"{stock}AT&T <3 {NEW}today</TIMEX3>\n</TimeML>\n\n", "timeml").document
    assert document.text == "\nAT&T <3 today\n"
    assert [(each.start, each.text) for each in document.timexes] == [(9, "today")]


def test_a_form_feed_becomes_a_space_with_a_warning(read, write):
    with pytest.warns(LossWarning):
        output = write(read("a\f1999", "text"), "timeml", {"1999": "X"})
    assert body(output) == f"a {NEW}1999</TIMEX3>"


@pytest.mark.parametrize(
    ("data", "cause"),
    [("<html/>", "not TimeML"), (timeml("a", "<TEXT/>"), "several"), (timeml("&"), "well-formed")],
)
def test_refusals(read, data, cause):
    with pytest.raises(DocumentError, match=cause):
        read(data, "timeml")
