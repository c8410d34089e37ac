"""DUUI's exchange without Lua, over real HTTP."""

import cassis
import pytest

from heidelneural.formats.uima import names

TEXT = "😀 She arrived yesterday."


@pytest.fixture(scope="module")
def types(service):
    """The user's own type, and those that the component announces."""
    merged = cassis.load_typesystem(service.ok("/v1/typesystem").decode())
    merged.create_type("org.example.Note")
    return merged


def request(types, text=TEXT, **params):
    cas = cassis.Cas(types, sofa_string="Nothing here.")
    cas.add(types.get_type("org.example.Note")(begin=0, end=7))
    cas.create_view("second").sofa_string = text
    return {
        "cas": cas.to_xmi(),
        "typesystem": types.to_xml(),
        "typesystem_hash": 1,
        "cas_hash": 2,
        "compression": "none",
        "params": {"view": "second"} | params,
    }


def test_the_component_describes_itself(service):
    assert service.send("/v1/communication_layer")[0] == 404
    assert service.ok("/v1/documentation")["annotator_name"] == "heidelneural"
    assert names.TIMEX in service.ok("/v1/details/input_output")["outputs"]


@pytest.mark.parametrize(
    ("params", "value"),
    [
        ({"dct": "2022-03-15", "min_confidence": "0.01", "others": "x"}, "2022-03-14"),
        ({"document_creation_time": "2020-03-01T10:00:00Z"}, "2020-02-29"),
        ({}, "XXXX-XX-XX"),
    ],
)
def test_the_whole_cas_comes_back_with_timexes(service, types, params, value):
    reply = service.ok("/v1/process", request(types, **params))
    cas = cassis.load_cas_from_xmi(reply["cas"], types)
    [timex] = cas.get_view("second").select(names.TIMEX)
    assert (timex.get_covered_text(), timex.timexValue) == ("yesterday", value)
    assert [note.get_covered_text() for note in cas.select("org.example.Note")] == ["Nothing"]


def test_duuis_check_at_start_up_passes(service, types):
    cas = cassis.Cas(types, sofa_string="Hello World!")
    reply = service.ok("/v1/process", {"cas": cas.to_xmi(), "params": None})
    assert cassis.load_cas_from_xmi(reply["cas"], types).sofa_string == "Hello World!"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cas": "<xmi"}, "not well-formed"),
        ({"typesystem": "<a"}, "not well-formed"),
        ({"compression": "zstd"}, "compression"),
        ({"params": {"view": "third"}}, "no view third"),
    ],
)
def test_a_bad_request_gets_its_cause(service, types, change, cause):
    assert cause in service.refusal("/v1/process", request(types) | change)


def test_the_source_view_is_a_parameter(service, types):
    body = request(types) | {"params": {"sourceView": "second"}}
    cas = cassis.load_cas_from_xmi(service.ok("/v1/process", body)["cas"], types)
    assert len(cas.get_view("second").select(names.TIMEX)) == 1
    body["params"] = {"sourceView": "third"}
    assert "with the parameter view: " in service.refusal("/v1/process", body)


def test_a_parameter_names_ones_own_type(service):
    types = cassis.load_typesystem(service.ok("/v1/typesystem").decode())
    types.create_type("org.example.Note")
    time = types.create_type(names.DUUI_TIME)
    for feature in ("value", "identifier"):
        types.create_feature(time, feature, names.STRING)
    reply = service.ok("/v1/process", request(types, timex_type="duui", dct="2022-03-15"))
    view = cassis.load_cas_from_xmi(reply["cas"], types).get_view("second")
    assert [(each.value, each.identifier) for each in view.select(time)] == [("DATE", "2022-03-14")]
    assert not view.select(names.TIMEX)
    assert "org.example.Note" in service.refusal("/v1/process", request(types, timex_type="Not"))
