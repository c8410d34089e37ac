"""The component on a live cassis CAS."""

import cassis

from heidelneural import Tagger
from heidelneural.formats.uima import names, typesystem


def example(examples, name):
    return cassis.load_cas_from_xmi(
        examples / name, cassis.load_typesystem(examples / "TypeSystem.xml")
    )


def test_a_dkpro_cas_gets_timexes_and_their_types_once(tagger, examples):
    cas = example(examples, "en.xmi")
    tagger.annotate(cas)
    first = cas.to_xmi()
    values = {each.get_covered_text(): each.timexValue for each in cas.select(names.TIMEX)}
    assert values["yesterday"] == "2022-03-14"
    tagger.annotate(cas)
    assert cas.to_xmi().count("Timex") == first.count("Timex")


def test_new_spans_replace_old_ones_unless_they_are_referred_to(tagger):
    types = cassis.TypeSystem()
    typesystem.product().add_to(types)
    link = types.create_type("my.Link")
    types.create_feature(link, "to", "uima.cas.FSArray")
    cas = cassis.Cas(types, sofa_string="😀 We met on 4 May 2019.")
    linked, unlinked = (types.get_type(names.TIMEX)(begin=b, end=b + 2) for b in (2, 5))
    array = types.get_type("uima.cas.FSArray")(elements=[linked])
    cas.add_all([linked, unlinked, link(begin=0, end=1, to=array)])
    Tagger(spans="neural").borrow(tagger).annotate(cas)
    found = [(each.get_covered_text(), each.timexValue) for each in cas.select(names.TIMEX)]
    assert found == [("We", None), ("4 May 2019", "2019-05-04")]
