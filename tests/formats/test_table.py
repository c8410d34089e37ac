import csv
import io

import pytest


def rows(output):
    return list(csv.reader(io.StringIO(output.data.decode(), newline="")))


def test_a_row_for_each_timex(read, write):
    output = write(
        read('"May",\n1999 or 2000', "text"), "csv", {'"May",\n1999': "1999-05", "2000": "2000"}
    )
    assert [row[:9] for row in rows(output)] == [
        ["news/a.txt", "news/a", "", "", "0", "11", '"May",\n1999', "DATE", "1999-05"],
        ["news/a.txt", "news/a", "", "", "15", "19", "2000", "DATE", "2000"],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+3 days", "-2 h", "@noon", "\t=A1"])
def test_no_text_becomes_a_formula(read, write, text):
    (row,) = rows(write(read(text, "text"), "csv", {text: "X"}, id=text))
    assert row[1] == row[6] == f"'{text}"
