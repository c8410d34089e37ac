import pytest

from heidelneural import Document, Tagger, Timex
from heidelneural.document import Metadata
from heidelneural.renewal import fill_gaps, keep_old_values


@pytest.mark.parametrize(
    ("kind", "old", "new", "kept"),
    [
        ("DATE", "1987-03-05", "XXXX-03-05", True),
        ("DATE", "XXXX-03", "XXXX-XX-XX", True),
        ("DATE", "PRESENT_REF", "XXXX-XX-XX", True),
        ("TIME", "2022-03-14TEV", "XXXX-XX-XXT20:00", True),
        ("DURATION", "PT3H", "PXD", True),
        ("DATE", "1987-03-05", "1988", False),
        ("DATE", "1987", "PAST_REF", False),
        ("DATE", "199", "199X", False),
        ("DATE", "XXXX", "XXXX-XX-XX", False),
        ("DATE", "", "XXXX", False),
        ("DATE", "0-W05", "XXXX-W05", False),
        ("TIME", "UNDEF-this-hour-MINUS-3", "XXXX-XX-XXTXX", False),
        ("SET", "P1W", "XXXX-WXX-1", False),
    ],
)
def test_an_old_value_stays_where_the_new_one_knows_less(kind, old, new, kept):
    document = Document("x", timexes=(Timex(0, 1, type=kind, value=old),))
    [timex] = keep_old_values(document, [Timex(0, 1, type=kind, value=new, source=0)])
    assert (timex.value, timex.kept, timex.source) == (old if kept else new, kept, 0)


@pytest.mark.filterwarnings("ignore::heidelneural.MissingDctWarning")
def test_only_given_spans_keep_their_values(tagger):
    document = Document("It rained yesterday.", timexes=(Timex(10, 19, value="2022-03-14"),))
    assert [each.value for each in tagger.process(document).timexes] == ["2022-03-14"]
    anew = Tagger(spans="neural").borrow(tagger).process(document)
    assert [each.value for each in anew.timexes] == ["XXXX-XX-XX"]


def test_the_document_wins_over_options_and_they_over_earlier_ones():
    document = Document("", lang="de", supplied=Metadata("fr", "narrative", "2001-01-01"))
    result = fill_gaps(document, Metadata("en", None, "2022-03-15"))
    assert (result.lang, result.domain, result.dct) == ("de", "narrative", "2022-03-15")
    assert result.supplied == (None, "narrative", "2022-03-15")
    bare = fill_gaps(Document(""), Metadata())
    assert (bare.domain, bare.supplied) == ("news", Metadata())
