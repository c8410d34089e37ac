import json
from decimal import Decimal

import pytest

from heidelneural.document import Bounds, Interval
from heidelneural.errors import DocumentError


def test_unknown_keys_and_spellings_pass_through(read, write):
    row = {
        "id": 7,
        "dct": "2022-03-15 10:00+02:00",
        "source": {"page": [1, None]},
        "text": "\ud83d today",
        "timexes": [{"start": 2, "end": 7, "value": "old", "by": "me"}],
    }
    source = read(json.dumps(row), "jsonl")
    output = write(
        source, "jsonl", {"today": "2022-03-15"}, dct="2022-03-15T10:00:00+02:00", lang="en"
    )
    timex = {
        "start": 2,
        "end": 7,
        "text": "today",
        "type": "DATE",
        "value": "2022-03-15",
        "period_start": "2022-03-15T00:00:00",
        "period_end": "2022-03-16T00:00:00",
        "grain": "day",
        "by": "me",
    }
    assert json.loads(output.data.decode()) == row | {"lang": "en", "timexes": [timex]}


def test_intervals_are_listed(read, write):
    interval = Interval(0, 4, Bounds("a", "b", "c", "d"), 0, 0)
    output = write(read("1999", "text"), "jsonl", {"1999": "1999"}, intervals=(interval,))
    (row,) = json.loads(output.data)["intervals"]
    assert (row["text"], row["earliest_begin"], row["latest_end"]) == ("1999", "a", "d")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a"', "broken"),
        ('{"n": 1e99999999999999999999}', "out of all range"),
        ('["a"]', "not an object"),
        ('{"body": "a"}', 'no "text"'),
        ('{"text": "a", "dct": [2022]}', '"dct" is not a string'),
        ('{"text": "a", "timexes": {}}', "not a list"),
        ('{"text": "a", "timexes": [{"start": "0", "end": 1}]}', "no offsets"),
        pytest.param('{"text": ' + "[" * 100_000, "nested", id="deep"),
        (b'{"text": "M\xe4rz"}', "--encoding"),
    ],
)
def test_refusals(read, line, cause):
    with pytest.raises(DocumentError, match=cause):
        read(line, "jsonl")


def test_offsets_as_a_data_frame_writes_them(read):
    (timex,) = read(
        '{"text": "ab", "timexes": [{"start": 0.0, "end": 1.0}]}', "jsonl"
    ).document.timexes
    assert "ab"[timex.start : timex.end] == "a"


def test_numbers_that_no_float_holds_pass_through(read, write):
    line = '{"text": "", "timexes": [], "n": [1e400, -1e-400, 0.12345678901234567890123, 1.50]}'
    output = write(read(line, "jsonl"), "jsonl", {}).data
    assert json.loads(output, parse_float=Decimal) == json.loads(line, parse_float=Decimal)
