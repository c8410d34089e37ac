"""What holds for every row of the table of formats."""

from pathlib import PurePath

import pytest

from heidelneural.formats import kinds


@pytest.mark.parametrize("name", kinds.OUTPUTS)
def test_an_output_is_told_by_its_name_and_read_back(read, write, name):
    kind = kinds.FORMATS[name]
    output = write(read("In 1999.", "text"), name, {"1999": "1999-07"})
    assert b"1999-07" in kind.header() + output.data or name == "bcas"  # It is compressed.
    assert kinds.by_name(PurePath(f"a{kind.extensions[0].upper()}.gz")) == name.removesuffix(
        "-excel"
    )
    if (kind.reader and kind.has_timexes) or name == "tei":
        assert kinds.by_content(output.data[: kinds.HEAD_BYTES]) == name
        [timex] = read(output.data, name).document.timexes
        assert (timex.start, timex.value) == (3, "1999-07")


@pytest.mark.parametrize("name", kinds.INPUTS)
def test_each_input_has_an_output(name):
    assert (kinds.FORMATS[name].becomes or name) in kinds.OUTPUTS
