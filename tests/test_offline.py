"""No test here lets ONNX Runtime load with its telemetry on."""

import os
import subprocess
import sys

import pytest

from heidelneural import SettingError, Tagger

VARIABLE = "ORT_DISABLE_TELEMETRY"
# Ends the process before ONNX Runtime loads, unless the variable is set by then.
GUARDED_RUN = f"""
import os, sys
def guard(event, args):
    if event == "import" and args[0] == "onnxruntime" and os.environ.get("{VARIABLE}") != "1":
        os._exit(9)
sys.addaudithook(guard)
from heidelneural.cli import main
main(["tag", "-", "--dct", "2022-03-15"])
"""


def python(code, stdin="", **variables):
    own = {k: v for k, v in os.environ.items() if k != VARIABLE and not k.startswith("XDG_")}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, input=stdin, env=own | variables, capture_output=True, text=True)


@pytest.mark.parametrize(("variables", "expected"), [({}, "1"), ({VARIABLE: "0"}, "0")])
def test_the_import_switches_telemetry_off_unless_the_user_chose(variables, expected):
    code = "import os, sys, heidelneural.batch.worker\n"
    code += f"print(os.environ['{VARIABLE}'], 'onnxruntime' in sys.modules)"
    assert python(code, **variables).stdout.split() == [expected, "False"]


def test_a_run_leaves_an_empty_home_empty(tmp_path):
    result = python(GUARDED_RUN, "It rained yesterday.", HOME=str(tmp_path))
    assert (result.returncode, 'value="2022-03-14"' in result.stdout) == (0, True)
    assert list(tmp_path.iterdir()) == []


def test_threads_are_a_number_or_auto(tagger, monkeypatch):
    own = Tagger()
    own.gateway = tagger.gateway
    monkeypatch.setenv("HEIDELNEURAL_THREADS", "many")
    with pytest.raises(SettingError, match="HEIDELNEURAL_THREADS is 'many'"):
        own.tag("It was built in 1999.")
    monkeypatch.setenv("HEIDELNEURAL_THREADS", "auto")
    assert [timex.value for timex in own.tag("It was built in 1999.")] == ["1999"]
