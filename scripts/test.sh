#!/usr/bin/env bash
# Lint, type-check and test everything, in a virtual environment that this script makes.
# On Debian it first installs the programs that are missing, with sudo unless run as root.
set -euo pipefail
cd "$(dirname "$0")/.."
venv=${HEIDELNEURAL_TEST_VENV:-$PWD/.venv}

scripts/test_setup.sh "$venv"
export PATH=$venv/bin:$PATH OMP_NUM_THREADS=1
# Without compiled files, each command that a test starts would compile all that it imports.
unset PYTHONDONTWRITEBYTECODE

ruff check .
ruff format --check .

# Two lanes, one for each core. All that builds the Java modules is in the second.
heavy=(tests/test_shells.py tests/test_view.py tests/batch/test_spark.py)
second_lane() {
  mypy && mvn -B -q -f java/pom.xml -Pstrict verify &&
    pytest -q -p no:cacheprovider "${heavy[@]}" && scripts/test_install.sh
}
log=$(mktemp)
trap 'rm -f "$log"' EXIT
second_lane >"$log" 2>&1 &
second=$!
status=0
pytest -q --durations=10 "${heavy[@]/#/--ignore=}" || status=$?
wait "$second" || status=$?
cat "$log"
exit "$status"
