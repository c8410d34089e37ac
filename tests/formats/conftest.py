from dataclasses import replace
from pathlib import PurePath

import pytest

from heidelneural.document import Timex
from heidelneural.formats.record import ReadOptions, Record
from heidelneural.formats.source import Source

XMI = """<?xml version="{version}" encoding="UTF-8"?>
<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
 xmlns:tcas="http:///uima/tcas.ecore" xmlns:my="http:///org/example.ecore"
 xmlns:ht="http:///de/unihd/dbs/uima/types/heideltime.ecore"
 xmlns:meta="http:///de/tudarmstadt/ukp/dkpro/core/api/metadata/type.ecore"
 xmlns:seg="http:///de/tudarmstadt/ukp/dkpro/core/api/segmentation/type.ecore"
 xmlns:pos="http:///de/tudarmstadt/ukp/dkpro/core/api/lexmorph/type/pos.ecore" xmi:version="2.0">
<cas:NULL xmi:id="0"/>{body}
<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" mimeType="text" sofaString="{text}"/>
<cas:View sofa="1" members="{members}"/>
</xmi:XMI>"""


@pytest.fixture(scope="session")
def xmi():
    """Make an XMI file. The annotations, as in `my:Name begin="0"`, get the ids from 10 on."""

    def make(text, *annotations, rest="", version="1.0"):
        ids = range(10, 10 + len(annotations))
        body = "".join(
            f'\n<{each} xmi:id="{n}" sofa="1"/>' for n, each in zip(ids, annotations, strict=True)
        )
        members = " ".join(map(str, ids))
        return XMI.format(version=version, body=body + rest, text=text, members=members).encode()

    return make


@pytest.fixture(scope="session")
def read():
    def source(data, kind, *, types=None, name="news/a.txt", **options):
        data = data.encode() if isinstance(data, str) else data
        return Source(Record(data, kind, PurePath(name), types), ReadOptions(**options))

    return source


@pytest.fixture(scope="session")
def write():
    """Write dates, given as {phrase: value}, linked to old timexes as the tagger links them."""

    def rendered(source, to, values, **fields):
        document = source.document
        old = {(each.start, each.end): index for index, each in enumerate(document.timexes)}
        timexes = []
        for phrase, value in values.items():
            start = document.text.index(phrase)
            span = start, start + len(phrase)
            extra = document.timexes[old[span]].extra if span in old else {}
            timexes.append(Timex(*span, phrase, "DATE", value, source=old.get(span), extra=extra))
        return source.render(replace(document, timexes=tuple(timexes), **fields), to, "v1")

    return rendered
