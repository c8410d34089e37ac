#!/usr/bin/env bash
# Install the committed tree as a wheel and with pip from git, and tag the examples with each,
# outside the checkout and without torch.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$checkout/examples" .

tag_examples() {
  venv/bin/heidelneural tag examples -o "$1"
  for input in examples/*.xmi; do
    grep -q 'timexValue="[0-9P]' "$1/$(basename "$input")"
  done
  test -f "$1/TypeSystem.xml"
}

git clone -q "$checkout" clone
uv build -q --wheel -o dist clone
uv venv -q venv
uv pip install -q -p venv/bin/python pip dist/*.whl
venv/bin/python -c 'import importlib.util as u, sys; sys.exit(u.find_spec("torch") is not None)'
ls venv/lib/*/site-packages/heidelneural-*.dist-info/licenses/licenses/{Apache-2.0,py4j}.txt >/dev/null
tag_examples from-wheel

uv pip uninstall -q -p venv/bin/python heidelneural
venv/bin/pip install -q --disable-pip-version-check "git+file://$checkout"
tag_examples from-git
diff -r -x '.*' from-wheel from-git
echo "Both installations tag the examples."
