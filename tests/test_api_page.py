import doctest


def test_the_examples_in_the_api_page_run(examples, monkeypatch):
    monkeypatch.chdir(examples.parent)
    results = doctest.testfile("docs/api.md", module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)
