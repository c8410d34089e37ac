import doctest
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text()


def test_the_first_command_prints_what_the_readme_shows(cli, examples):
    result = cli("tag", examples, "-o", "tagged")
    assert f"```text\n{result.stderr}```" in README


def test_the_text_example(cli):
    text, command, shown = re.search(
        r'\$ echo "(.*)" \| heidelneural (.*)\n([^`]*)', README
    ).groups()
    assert cli(*shlex.split(command), stdin=f"{text}\n").stdout.strip() == shown.strip()


@pytest.mark.parametrize("sample", ["mail.csv", "letter.xml"])
def test_the_jobs_on_the_samples(cli, sample):
    arguments, look, shown = re.search(
        rf"\$ heidelneural tag docs/samples/{sample} (.*)\n\$ (.*)\n([^`]*)", README
    ).groups()
    assert cli("tag", ROOT / "docs/samples" / sample, *shlex.split(arguments)).exit_code == 0
    printed = subprocess.check_output(shlex.split(look), encoding="utf-8")
    assert re.sub(r'cert="\w+"', 'cert="high"', printed) == shown


def test_the_python_example():
    assert doctest.testfile(str(ROOT / "README.md"), module_relative=False) == (0, 2)


def test_links_between_the_pages_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("heidelneural/**/*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, (page.name, path, anchor)
