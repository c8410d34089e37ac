"""XMI and JSON CAS files, read and written."""

import json
import re

import cassis
import pytest
from lxml import etree

from heidelneural.document import Bounds, Interval, Token
from heidelneural.errors import DocumentError
from heidelneural.formats.uima import convert, names
from heidelneural.formats.uima.casjson import JsonFile
from heidelneural.formats.uima.typesystem import Feature, Type, TypeSystem

OLD = 'ht:Timex3 begin="3" end="8" timexId="t1" timexType="DATE" timexValue="old"'
LINKS = {"to": Feature(names.TIMEX), "count": Feature("uima.cas.Integer")}
LINKS |= {"all": Feature("uima.cas.FSArray")}
TYPES = TypeSystem(
    [
        ("org.example.Link", Type(names.ANNOTATION, LINKS)),
        ("org.example.Mine", Type(names.TIMEX, {"note": Feature(names.STRING)})),
    ]
).xml
SECOND_VIEW = '<cas:Sofa xmi:id="2" sofaNum="2" sofaID="de" sofaString="😀😀 heute"/>'


def attributes(output, name):
    return [dict(each.items()) for each in etree.fromstring(output.data).iter(f"{{*}}{name}")]


@pytest.fixture(params=["xmi", "cas-json"])
def kind(request):
    return request.param


@pytest.fixture
def opened(read, write, kind):
    """Read an XMI file as it is, or as the JSON CAS that cassis makes of it."""

    def source(data, **options):
        if kind == "cas-json":
            types = cassis.load_typesystem(
                write(read(data, "xmi", types=TYPES), "xmi", {}).typesystem.decode()
            )
            data = cassis.load_cas_from_xmi(data.decode(), types).to_json()
        return read(data, kind, types=TYPES, **options)

    return source


@pytest.fixture
def loaded(kind):
    def cas(output):
        if kind == "cas-json" and b'"sofaNum": 2' in output.data:  # cassis reads only one view.
            file = convert.to_xmi(JsonFile(json.loads(output.data)))
            return cassis.load_cas_from_xmi(file.serialize().decode(), file.types.for_cassis)
        if kind == "cas-json":
            return cassis.load_cas_from_json(output.data.decode())
        return cassis.load_cas_from_xmi(
            output.data.decode(), cassis.load_typesystem(output.typesystem.decode())
        )

    return cas


def test_dkpros_types_are_read_without_a_type_system(read, xmi):
    data = xmi(
        "😀 Go on",
        'meta:DocumentMetaData begin="0" end="8" language="en" documentId="d"',
        'meta:MetaDataStringField key="dct" value="20220315"',
        'meta:MetaDataStringField key="domain" value="narrative"',
        'seg:Sentence begin="3" end="8"',
        'seg:Token begin="6" end="8"',
        'seg:Token begin="3" end="5" pos="30"',
        rest='<pos:POS_VERB xmi:id="30" sofa="1" begin="3" end="5" PosValue="VB"/>',
    )
    document = read(
        data, "xmi", with_tokens=True, segment_type="segmentation.type.Sentence"
    ).document
    assert (document.id, document.lang, document.dct) == ("d", "en", "20220315")
    assert (document.domain, document.sentences, document.segments) == (
        "narrative",
        ((2, 7),),
        ((2, 7),),
    )
    assert document.tokens == (Token(2, 4, "VB"), Token(5, 7))


def test_a_new_timex_is_tied_to_heideltimes_tokens(opened, write, loaded, xmi, kind):
    data = xmi(
        "😀 last year.",
        'tcas:DocumentAnnotation begin="0" end="13" language="x-unspecified"',
        'ht:Dct begin="0" end="0" value="2022.03.15T00:00" timexId="t1"',
        'ht:Sentence begin="0" end="13" sentenceId="4" filename="f"',
        *(
            f'ht:Token begin="{b}" end="{e}" tokenId="{b}"'
            for b, e in [(0, 2), (3, 7), (8, 12), (12, 13)]
        ),
    )
    source = opened(data)
    assert (source.document.lang, source.document.dct) == (None, "2022.03.15T00:00")
    (timex,) = loaded(write(source, kind, {"last year": "2021"})).select(names.TIMEX)
    assert (timex.get_covered_text(), timex.timexValue, timex.timexId) == (
        "last year",
        "2021",
        "t2",
    )
    assert (timex.sentId, timex.filename, timex.firstTokId) == (4, "f", 3)
    assert (timex.allTokIds, timex.timexMod, timex.emptyValue) == ("BEGIN<-->3<-->8", "", "")


def test_a_kept_timex_keeps_its_id_and_subtype_also_in_a_second_run(
    opened, read, write, loaded, xmi, kind
):
    data = xmi("😀 today", OLD.replace("ht:Timex3", 'my:Mine note="n"'))
    first = write(opened(data), kind, {"today": "2022-03-15"})
    second = write(read(first.data, kind, types=first.typesystem), kind, {"today": "2022-03-15"})
    assert second == first
    (detail,) = loaded(second).select(names.DETAILS)
    assert (detail.replacedValue, detail.modelVersion) == ("old", "v1")
    assert (detail.timex.xmiID, detail.timex.note, detail.timex.timexValue) == (
        10,
        "n",
        "2022-03-15",
    )


@pytest.mark.parametrize(
    ("other", "stays"),
    [
        ('my:Link to="10"', True),
        ('my:Link all="11 10"', True),
        ('my:Link count="10"', False),
        ('ht:Timex3Interval beginTimex="t1"', True),
    ],
)
def test_an_old_timex_goes_unless_it_is_referred_to(opened, write, loaded, xmi, kind, other, stays):
    output = write(opened(xmi("😀 today", OLD, f'{other} begin="0" end="2"')), kind, {})
    assert (10 in [each.xmiID for each in loaded(output).select(names.TIMEX)]) == stays


def test_a_dropped_timex_takes_its_details_along(read, write, loaded, kind):
    tagged = write(read("today", "text"), kind, {"today": "X"})
    cas = loaded(write(read(tagged.data, kind), kind, {}))
    assert cas.select(names.TIMEX) == cas.select(names.DETAILS) == []


def test_temponyms_and_intervals_are_no_spans(opened, xmi):
    others = OLD.replace("DATE", "TEMPONYM"), OLD.replace("Timex3", "Timex3Interval")
    assert opened(xmi("😀 today", *others)).document.timexes == ()


def test_intervals_are_written_once(read, write, loaded, kind):
    intervals = (Interval(0, 9, Bounds("eb", "lb", "ee", "le"), 0, 1, "P9Y"),)
    values = {"1990": "1990", "1999": "1999"}
    first = write(read("1990-1999", "text"), kind, values, intervals=intervals)
    assert write(read(first.data, kind), kind, values, intervals=intervals).data == first.data
    (found,) = loaded(first).select(names.INTERVAL)
    assert (found.beginTimex, found.endTimex, found.TimexValueEE) == ("t1", "t2", "ee")


def test_another_view_takes_the_dct_of_the_initial_one(opened, write, loaded, xmi, kind):
    data = xmi("😀 today", OLD, 'ht:Dct begin="0" end="0" value="20220315"', rest=SECOND_VIEW)
    source = opened(data, view="de")
    assert (source.document.text, source.document.dct) == ("😀😀 heute", "20220315")
    cas = loaded(write(source, kind, {"heute": "X"}))
    assert [each.get_covered_text() for each in cas.get_view("de").select(names.TIMEX)] == ["heute"]
    assert [each.timexValue for each in cas.select(names.TIMEX)] == ["old"]


def test_unknown_types_and_features_pass_through_and_may_refer(read, write, xmi):
    unknown = '<my:Odd xmi:id="99" of="10"><tags>a b</tags></my:Odd><!-- mine -->'
    output = write(
        read(xmi("😀 today", f'{OLD} extra="e"', rest=unknown), "xmi"), "xmi", {"😀": "X"}
    )
    assert unknown.encode() in output.data
    old, new = attributes(output, "Timex3")
    assert (old["extra"], old["timexValue"], new["end"]) == ("e", "old", "2")
    assert new["{http://www.omg.org/XMI}id"] == "100"


def test_an_undeclared_subtype_of_timex3_is_recognized(read, xmi):
    document = read(xmi("😀 today", OLD.replace("ht:Timex3", "my:Mine")), "xmi").document
    assert [each.text for each in document.timexes] == ["today"]


def test_xml_1_1_keeps_its_control_characters_through_both_formats(read, write, xmi):
    source = read(xmi("a&#12;&#x1B;&#133;today", version="1.1"), "xmi")
    assert source.document.text == "a\f\x1b\x85today"
    as_json = write(source, "cas-json", {"today": "X"})
    back = write(read(as_json.data, "cas-json"), "xmi", {"today": "X"})
    assert back.data.startswith(b'<?xml version="1.1"')
    assert b'sofaString="a&#12;&#27;&#133;today"' in back.data


def test_converting_keeps_unindexed_offsets_after_an_emoji(read, write, xmi):
    data = xmi(
        "😀 today", 'my:Link begin="0" end="2" to="50"', rest=f'<{OLD} xmi:id="50" sofa="1"/>'
    )
    as_json = write(read(data, "xmi", types=TYPES), "cas-json", {})
    (timex,) = attributes(write(read(as_json.data, "cas-json"), "xmi", {}), "Timex3")
    assert (timex["begin"], timex["end"]) == ("3", "8")


def test_converting_refuses_to_lose_an_unknown_type(read, write, xmi):
    with pytest.raises(DocumentError, match=r"would lose data.*org\.example\.Odd"):
        write(read(xmi("a", "my:Odd"), "xmi"), "cas-json", {})


def test_json_with_structures_by_id(read, write):
    sofa = {"%TYPE": names.SOFA, "sofaNum": 1, "sofaID": "_InitialView", "sofaString": "\0 today"}
    data = json.dumps({"%FEATURE_STRUCTURES": {"1": sofa, "2": {"%TYPE": "my.Odd", "@a": 1}}})
    output = write(read(data, "cas-json"), "cas-json", {"today": "X"})
    structures = json.loads(output.data)["%FEATURE_STRUCTURES"]
    assert (structures["2"], structures["3"]["begin"]) == ({"%TYPE": "my.Odd", "@a": 1}, 2)
    with pytest.raises(DocumentError, match=r"U\+0000"):
        write(read(data, "cas-json"), "xmi", {})


def test_a_new_cas_holds_the_metadata(read, write, kind):
    row = {
        "id": "a",
        "lang": "de",
        "domain": "narrative",
        "dct": "2022-03-15",
        "text": "😀\r\nheute",
    }
    output = write(read(json.dumps(row), "jsonl"), kind, {"heute": "X"})
    document = read(output.data, kind).document
    assert {key: getattr(document, key) for key in row} == row
    assert [(each.start, each.value) for each in document.timexes] == [(3, "X")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'begin="3"', b'begin="three"', "damaged.*three"),
        (b'xmi:id="10"', b'xmi:id="1"', "used twice"),
        (b'sofa="1"/>', b'sofa="7"/>', "7 is missing"),
        (b"sofaString", b"sofaURI", "has no text"),
        (b"_InitialView", b"other", "--view: other"),
        (b"xmi:XMI", b"CAS", "not xmi:XMI"),
    ],
)
def test_refusals(read, xmi, old, new, cause):
    with pytest.raises(DocumentError, match=cause):
        read(xmi("😀 today", OLD).replace(old, new), "xmi")


@pytest.mark.parametrize("feature", ["from", "class", "type", "xmiID", "a b"])
def test_a_feature_that_python_cannot_name(read, write, xmi, feature):
    types = TypeSystem([(names.TIMEX, Type(names.ANNOTATION, {feature: Feature(names.STRING)}))])
    source = read(xmi("😀 today", f'{OLD} class="mine"'), "xmi", types=types.xml)
    (timex,) = attributes(write(source, "xmi", {"today": "X"}), "Timex3")
    assert (timex["class"], timex["timexValue"]) == ("mine", "X")


def test_json_with_numbers_in_quotes(read, write):
    tagged = write(read("today", "text"), "cas-json", {"today": "X"}).data
    content = json.loads(tagged, parse_int=str)
    assert [each.text for each in read(json.dumps(content), "cas-json").document.timexes] == [
        "today"
    ]


def test_json_whose_text_is_no_string(read, write):
    data = write(read("today", "text"), "cas-json", {}).data.replace(b'"today"', b"[]")
    with pytest.raises(DocumentError, match="not a string"):
        read(data, "cas-json")


@pytest.mark.parametrize("mark", ["", "^"])
@pytest.mark.parametrize(("encoding", "begin"), [("UTF-8", 11), ("UTF-16", 6), ("UTF-32", 5)])
def test_json_offsets_count_as_the_header_says(read, write, encoding, begin, mark):
    sofa = {
        "%TYPE": names.SOFA,
        "sofaNum": 1,
        "sofaID": "_InitialView",
        "sofaString": "😀é€a now 1999",
    }
    timex = {"%TYPE": names.TIMEX, "@sofa": 1, f"{mark}begin": begin, f"{mark}end": begin + 3}
    content = {
        "%HEADER": {"offset-encoding": encoding},
        "%FEATURE_STRUCTURES": [{"%ID": 1} | sofa, {"%ID": 2} | timex],
        "%VIEWS": {"_InitialView": {"%SOFA": 1, "%MEMBERS": [2]}},
    }
    for to in ("cas-json", "xmi"):
        source = read(json.dumps(content), "cas-json")
        assert [each.text for each in source.document.timexes] == ["now"]
        output = write(source, to, {"now": "X", "1999": "X"})
        assert [each.text for each in read(output.data, to).document.timexes] == ["now", "1999"]
    with pytest.raises(DocumentError, match="offset-encoding 'UTF-7' is unknown"):
        read(json.dumps(content).replace(encoding, "UTF-7"), "cas-json")


@pytest.mark.parametrize("pattern", [rb"<cas:(Sofa|View) .*", rb"members="])
def test_a_delta_is_named(read, xmi, pattern):
    data = re.sub(pattern, b"added_members=" if pattern == b"members=" else b"", xmi("a", OLD))
    with pytest.raises(DocumentError, match="delta XMI"):
        read(data, "xmi")
