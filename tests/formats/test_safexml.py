import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from heidelneural.errors import DocumentError
from heidelneural.formats import safexml


@settings(derandomize=True, deadline=None)
@given(st.text('a \x01\f\x1b\x7f\r\n\t\x85\u2028<&#;"é😀'))
def test_any_text_survives_in_an_attribute(text):
    tree = safexml.Tree(etree.Element("a"))
    tree.root.set("text", tree.hide(text))
    again = safexml.parse(tree.serialize())
    assert again.reveal(again.root.get("text")) == text


@pytest.mark.parametrize("use", ["<a>&e;</a>", '<a b="&e;"/>'])
@pytest.mark.parametrize(
    "doctype",
    ['[<!ENTITY e SYSTEM "{folder}/e.txt">]', '[<!ENTITY e "x">]', 'SYSTEM "{folder}/a.dtd"'],
)
def test_entities_are_refused_and_never_loaded(tmp_path, doctype, use):
    (tmp_path / "e.txt").write_text("loaded")
    (tmp_path / "a.dtd").write_text('<!ENTITY e "loaded">')
    with pytest.raises(DocumentError, match=r"(?i)entit") as refusal:
        safexml.parse(f"<!DOCTYPE a {doctype.format(folder=tmp_path)}>{use}".encode())
    assert "loaded" not in str(refusal.value).replace(str(tmp_path), "")


def test_a_dtd_is_not_read(tmp_path):
    (tmp_path / "a.dtd").write_text('<!ATTLIST a b CDATA "loaded">')
    assert safexml.parse(f'<!DOCTYPE a SYSTEM "{tmp_path}/a.dtd"><a/>'.encode()).root.items() == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not well-formed"),
        (b"<a>&#12;</a>", "not well-formed"),
        (b"<a>" * 3000 + b"</a>" * 3000, "nested"),
        (b'<?xml version="1.1"?><a>&#12;&#xFDDC;</a>', "noncharacters"),
    ],
    ids=["empty", "form feed in 1.0", "deep", "stand-in"],
)
def test_refusals(data, cause):
    with pytest.raises(DocumentError, match=cause):
        safexml.parse(data)


def test_an_attribute_may_exceed_ten_megabytes():
    assert len(safexml.parse(b'<a b="%s"/>' % (b"x" * 11_000_000)).root.get("b")) == 11_000_000
