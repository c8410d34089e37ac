import zipfile

import cassis
import pytest

from heidelneural.errors import DocumentError
from heidelneural.formats.uima import names, typesystem
from heidelneural.formats.uima.typesystem import Feature, Type, TypeSystem
from heidelneural.heideltime.jvm import JARS


def test_heideltimes_own_file_is_repaired_and_is_the_one_shipped():
    with zipfile.ZipFile(JARS / "heideltime.jar") as jar:
        stock = typesystem.parse(jar.read("desc/type/HeidelTime_TypeSystem.xml"))
    assert (
        cassis.load_typesystem(stock.xml.decode())
        .get_type(names.INTERVAL)
        .get_feature("emptyValue")
    )
    assert stock.xml == typesystem.load(typesystem.FOLDER / "HeidelTime.xml").xml


def test_imports_are_followed_and_allowed_values_kept(tmp_path):
    (tmp_path / "more").mkdir()
    colour = Type(names.STRING, allowed=(("red", "warm"),))
    (tmp_path / "more/Colour.xml").write_bytes(TypeSystem([("my.Colour", colour)], ["Main"]).xml)
    (tmp_path / "Main.xml").write_text(
        '<typeSystemDescription><imports><import location="more/Colour.xml"/>'
        '<import name="on.the.ClassPath"/></imports></typeSystemDescription>'
    )
    loaded = typesystem.parse(typesystem.load(tmp_path / "Main.xml").xml)
    assert (loaded.types, loaded.imports) == ({"my.Colour": colour}, ["on.the.ClassPath"])
    (tmp_path / "more/Colour.xml").unlink()
    with pytest.raises(DocumentError, match=r"Colour\.xml: No such file"):
        typesystem.load(tmp_path / "Main.xml")


def test_merging_joins_features_and_keeps_the_narrower_supertype():
    mine = TypeSystem(
        [
            (names.TIMEX, Type(names.ANNOTATION, {"note": Feature(names.STRING)})),
            (names.INTERVAL, Type(names.ANNOTATION)),
        ]
    )
    assert {"note", "timexValue"} < (mine | typesystem.product()).features(names.INTERVAL).keys()


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        (Type(names.ANNOTATION, {"sentId": Feature(names.STRING)}), "sentId is declared as"),
        (Type(names.TIMEX), "inherits from itself"),
    ],
)
def test_what_cannot_be_merged_is_refused(declared, cause):
    with pytest.raises(DocumentError, match=cause):
        TypeSystem([(names.TIMEX, declared)]) | typesystem.product()
