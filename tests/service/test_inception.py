"""INCEpTION's external recommender, over real HTTP."""

import cassis
import pytest

from heidelneural.formats.uima import names, typesystem

LAYER = "webanno.custom.Timex"
TEXT = "😀 She arrived yesterday and will stay for 3 weeks."


@pytest.fixture(scope="module")
def types():
    types = cassis.load_typesystem(typesystem.product().xml.decode())
    layer = types.create_type(LAYER)
    for name in ("value", "value_score_explanation", "timexType", "timex3Class", "kind"):
        types.create_feature(layer, name, "uima.cas.String")
    types.create_feature(layer, "value_score", "uima.cas.Double")
    types.create_feature(layer, "inception_internal_predicted", "uima.cas.Boolean")
    return types


def request(types, **metadata):
    cas = cassis.Cas(types, sofa_string=TEXT)
    describe = types.get_type(names.DKPRO_METADATA)
    cas.add(describe(begin=0, end=len(TEXT), documentId="ann", documentTitle="2022-03-15.txt"))
    cas.add(types.get_type(LAYER)(begin=14, end=23, value="by the user"))
    return {
        "typeSystem": types.to_xml(),
        "document": {"xmi": cas.to_xmi(), "documentId": 1, "userId": "ann"},
        "metadata": {"layer": LAYER, "feature": "value", "projectId": 1} | metadata,
    }


def suggestions(service, types, **metadata):
    reply = service.ok("/predict", request(types, **metadata))
    spans = cassis.load_cas_from_xmi(reply["document"], types).select(LAYER)
    assert [each.value for each in spans if not each.inception_internal_predicted] == [
        "by the user"
    ]
    return [each for each in spans if each.inception_internal_predicted]


def test_suggestions_have_values_and_scores(service, types):
    found = suggestions(service, types)
    assert [(each.get_covered_text(), each.value) for each in found] == [
        ("yesterday", "2022-03-14"),
        ("3 weeks", "P3W"),
    ]
    assert all(0 < each.value_score <= 1 for each in found)
    assert found[0].value_score_explanation == "DATE UNDEF-last-day, counted from 2022-03-15"


def test_a_feature_for_the_type_gets_the_type(service, types):
    found = suggestions(service, types, feature="timexType")
    assert [(each.timexType, each.value) for each in found] == [("DATE", None), ("DURATION", None)]


def test_e3cs_name_for_the_type_is_known(service, types):
    assert suggestions(service, types, feature="timex3Class")[0].timex3Class == "DATE"


def test_with_existing_spans_only_the_layers_own_get_suggestions_as_mapped(serve, types):
    with serve(
        "--spans=existing", "--dct=2020-03-01", "--features=value=value,type=kind"
    ) as service:
        assert [each.kind for each in suggestions(service, types, feature="kind")] == ["DATE"]
        assert "one of: value, kind" in service.refusal("/predict", request(types, feature="mod"))
        assert [each.value for each in suggestions(service, types)] == ["2020-02-29"]


def test_training_is_accepted(service):
    assert service.send("/train", {"documents": []}) == (204, b"")


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        ({"layer": "webanno.custom.Other"}, "no span layer webanno.custom.Other"),
        ({"feature": "value_score"}, "no string feature value_score"),
        ({"layer": names.DCT}, "lacks inception_internal_predicted"),
    ],
)
def test_a_wrong_layer_or_feature_is_named(service, types, metadata, cause):
    assert cause in service.refusal("/predict", request(types, **metadata))


def test_a_damaged_cas_is_refused(service, types):
    damaged = request(types)
    damaged["document"]["xmi"] = damaged["document"]["xmi"].replace('xmi:id="', 'xmi:id="x')
    assert "the CAS is damaged" in service.refusal("/predict", damaged)
