"""The page and the service's text box, in headless Chromium."""

import csv
import shutil
import threading
from datetime import date, timedelta

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from heidelneural import Document, Timex
from heidelneural.formats import html
from heidelneural.formats.record import ReadOptions
from heidelneural.service.app import create_app
from heidelneural.service.context import Context
from heidelneural.service.server import listen
from heidelneural.training import corpus

# Milliseconds. It ends a hang, and must not fail a busy machine.
PATIENCE = 180_000
expect.set_options(timeout=PATIENCE)


def marked(text, *timexes, **fields):
    """Make a document from a text and, for each timex, its words, type and value."""
    found = (
        Timex(text.index(words), text.index(words) + len(words), words, type, value)
        for words, type, value in timexes
    )
    return Document(text, timexes=tuple(found), **fields)


TRIP = marked(
    "She came yesterday for three weeks, as in 2019. On Monday it rained.",
    ("yesterday", "DATE", "2022-03-14"),
    ("three weeks", "DURATION", "P3W"),
    ("2019", "DATE", "2019"),
    ("Monday", "DATE", "2022-03-14"),
    dct="2022-03-15",
)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        page.set_default_timeout(PATIENCE)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        yield page
        assert errors == []


@pytest.fixture
def show(page, tmp_path):
    def show(document):
        (tmp_path / "page.html").write_bytes(html.page(document, "a model"))
        page.goto((tmp_path / "page.html").as_uri())

    return show


@pytest.fixture(scope="module")
def service(tagger):
    context = Context({}, ReadOptions())
    context.tagger.borrow(tagger)
    app = create_app(context, token="secret", max_size=1)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server.should_exit = True
        thread.join()


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def focused(page):
    return page.evaluate("document.activeElement.textContent")


def test_the_command_writes_one_page_with_all_about_each_timex(page, cli, files, tmp_path):
    files({"in/rain.txt": "😀 It rained yesterday."})
    assert cli("tag", "in", "-o", "out", "--to", "html", "--dct", "2022-03-15").exit_code == 0
    address, requests = (tmp_path / "out/rain.html").as_uri(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    assert requests == [address]
    assert texts(page, "mark.date") == ["yesterday"]
    *facts, confidence = texts(page, "tbody tr > *")
    value = "2022-03-14 Monday 14 March 2022"
    assert facts == ["yesterday", "DATE", value, "UNDEF-last-day", "2022-03-15"]
    assert 0 < float(confidence) <= 1
    assert texts(page, ".stop b") == ["2022-03-14", "2022-03-15"]


def test_a_click_chooses_in_all_three_panes(page, show):
    show(TRIP)
    page.click("mark:text('2019')")
    assert texts(page, ".stop.chosen b, mark.chosen, tr.chosen th") == ["2019"] * 3
    assert texts(page, "#chosen") == ["2019 · Type DATE · Value 2019, the year 2019"]
    for mention in ("yesterday", "Monday", "yesterday"):
        page.click(".stop:has-text('2022-03-14')")
        assert texts(page, "mark.chosen") == [mention]


def test_the_keyboard_reaches_every_timex_with_one_tab_stop_a_pane(page, show):
    show(TRIP)
    page.focus("#save-corrections")
    for key, chosen in [
        ("Tab", None),
        ("Enter", "2019"),
        ("ArrowRight", "yesterday"),
        ("Space", "Monday"),
        ("Tab", "Monday"),
        ("Home", "yesterday"),
        ("ArrowRight", "three weeks"),
        ("Tab", "three weeks"),
        ("ArrowDown", "2019"),
        ("End", "Monday"),
        ("ArrowDown", "Monday"),
    ]:
        page.keyboard.press(key)
        assert texts(page, "mark.chosen") == ([chosen] if chosen else []), key
    assert page.evaluate("document.activeElement.matches('tr.chosen')")
    assert page.locator("[tabindex='0']").count() == 3


def test_types_differ_in_more_than_colour(page, show):
    types = ["DATE", "TIME", "DURATION", "SET", "TEMPONYM"]
    show(marked(" ".join(types), *((each, each, "") for each in types)))
    styles = "marks => marks.map(mark => getComputedStyle(mark).textDecorationStyle)"
    assert len(set(page.locator("mark").evaluate_all(styles))) == 5


def test_right_to_left_lines_run_that_way_though_they_begin_in_latin(page, show):
    text = "BBC: وصل الرئيس أمس وسيغادر غدا\nHe came today."
    found = [
        ("أمس", "DATE", "2022-03-14"),
        ("غدا", "DATE", "2022-03-16"),
        ("today", "DATE", "2022"),
    ]
    show(marked(text, *found, lang="arabic"))
    first, second, english = (mark.bounding_box()["x"] for mark in page.locator("mark").all())
    assert first > second > english
    assert page.get_attribute("#text .pane", "lang") == "ar"
    page.click("mark >> nth=0")
    page.keyboard.press("ArrowLeft")
    assert focused(page) == "غدا"


def test_text_stays_text(page, show):
    markup = "\"'></title></script><img src=x onerror=alert(1)><!-- &amp; {{ 7 * 7 }}"
    text = f"\n  {markup}\r\n\r\n\ttoday "
    strings = dict.fromkeys(["type", "cir", "mod", "anchor"], markup)
    timexes = (
        Timex(3, 3 + len(markup), markup, value="2022", **strings),
        Timex(0, 1, value=markup),
    )
    show(Document(text, id=markup, lang=markup, domain=markup, dct=markup, timexes=timexes))
    assert texts(page, "#text .pane") == [text]
    assert page.title() == f"{markup} · heidelneural"
    page.click("mark >> nth=1")
    assert texts(page, "h1, .stop bdi, mark.chosen") == [markup] * 3
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_characters_that_html_cannot_hold_are_replaced(page, show):
    show(Document("a\0b\ud800c"))
    assert texts(page, "#text .pane") == ["a\ufffdb\ufffdc"]


def test_overlapping_and_empty_spans_leave_the_text_whole(page, show):
    text = "from May\nto June 2020"
    spans = [(0, 16), (5, 8), (12, 21), (21, 21)]
    show(Document(text, timexes=tuple(Timex(a, b, text[a:b], "DATE", "2020") for a, b in spans)))
    assert texts(page, "#text .pane") == [text]
    for row, (start, end) in enumerate(spans):
        page.click(f"tbody tr >> nth={row}")
        assert "".join(texts(page, "mark.chosen")) == text[start:end]


@pytest.mark.parametrize("text", ["", "The cat sat on the mat."])
def test_a_text_without_timexes_says_so(page, show, text):
    show(Document(text))
    assert texts(page, "#text .pane") == [text]
    expect(page.get_by_text("No temporal expression was found.")).to_be_visible()


def test_thousands_of_timexes_stay_within_reach(page, show):
    days = [str(date(2000, 1, 1) + timedelta(n)) for n in range(2000)]
    timexes = (Timex(11 * n, 11 * n + 10, day, "DATE", day) for n, day in enumerate(days))
    show(Document(" ".join(days), timexes=tuple(timexes)))
    page.click("mark >> nth=0")
    page.keyboard.press("End")
    assert texts(page, ".stop.chosen b, mark.chosen, tr.chosen th") == [days[-1]] * 3
    for item in page.locator(".chosen").all():
        expect(item).to_be_in_viewport()


def test_a_narrow_screen_does_not_scroll_sideways(page, show):
    page.set_viewport_size({"width": 360, "height": 640})
    show(marked("x" * 200 + " today", ("today", "DATE", "2022-03-15"), id="y" * 200))
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_text_box_asks_for_the_token_and_shows_results_and_errors(page, service):
    page.goto(service)
    page.fill("textarea", "<b>Gestern</b> regnete es. Im Mai 2019 auch.")
    page.get_by_label("Written on").fill("2022-03-15")
    page.get_by_role("button", name="Tag").click()
    expect(page.get_by_role("alert")).to_contain_text("wants its token")
    page.keyboard.type("sécret…")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That token is wrong")
    page.keyboard.type("guess")
    with page.expect_response("**/view"):
        page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That token is wrong")

    page.keyboard.type("secret")
    page.keyboard.press("Enter")
    expect(page.locator("#text")).to_contain_text("<b>Gestern</b> regnete es.")
    page.click("mark:has-text('2019')")
    expect(page.locator("tr.chosen")).to_contain_text("2019-05")

    page.get_by_label("Written on").fill("03/04/2021")
    page.locator("textarea").press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("or 2021-04-03. The results below are")
    assert "2019-05" in texts(page, "td b")

    page.click("[name=reject]")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    assert page.input_value("textarea").startswith("<b>Gestern</b>")
    assert texts(page, "tr.rejected b") == ["2019-05"]


@pytest.fixture
def tag(page, service):
    page.goto(service)
    page.evaluate("document.querySelector('[name=token]').value = 'secret'")

    def tag(text, **fields):
        for name, value in {"text": text, **fields}.items():
            page.fill(f"#box [name={name}]", value)
        page.get_by_role("button", name="Tag").click()

    return tag


def test_a_second_request_takes_the_place_of_one_that_runs(page, tag):
    page.route(
        "**/view", lambda route: None if "1999" in route.request.post_data else route.fallback()
    )
    tag("It was built in 1999.")
    expect(page.get_by_role("status")).to_have_text("Tagging…")
    tag("It was built in 2005.")
    expect(page.locator("td b")).to_have_text("2005")
    assert texts(page, "#problem") == [""]


def test_the_text_box_says_what_is_missing_in_its_own_words(page, tag):
    tag("It rained yesterday.", lang="elvish")
    expect(page.locator("#language-note")).to_contain_text("“elvish” is no known language")
    expect(page.locator("td .note")).to_contain_text("No year, month or day: fill in “Written on”")
    page.route("**/view", lambda route: route.fallback(url=f"{route.request.url}?spans=heideltime"))
    tag("It rained yesterday.", lang="")
    expect(page.get_by_role("alert")).to_contain_text("language. Fill in “Language”.")


@pytest.mark.parametrize("window", [(1280, 800), (800, 600)])
def test_every_stop_of_a_long_timeline_brings_its_words_into_sight(page, tag, window):
    page.set_viewport_size(dict(zip(("width", "height"), window, strict=True)))
    years = [str(1900 + 37 * n % 100) for n in range(40)]
    tag("".join(f"The bridge was painted in May {year}.\n\n" for year in years))
    expect(page.locator("button.stop")).to_have_count(40)
    hidden = """stops => stops.filter((stop) => {
        stop.scrollIntoView({block: "nearest"});
        stop.click();
        const {x, y, height} = document.querySelector("mark.chosen").getBoundingClientRect();
        return !document.elementFromPoint(x + 2, y + height / 2)?.matches("mark.chosen");
    }).length"""
    assert page.locator("button.stop").evaluate_all(hidden) == 0
    page.click("#overview span >> nth=0", position={"x": 2, "y": 5})
    assert texts(page, ".stop.chosen b") == [f"{min(years)}-05"]
    expect(page.locator("mark.chosen")).to_be_in_viewport()


def saved(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_the_files_are_those_of_the_command(page, cli, files, tmp_path):
    files({"in/rain.txt": "😀 Es regnete <b>gestern</b>,\r\nund im März 1999."})
    for to in ("html", "csv", "jsonl", "timeml"):
        cli("tag", "in", "-o", "out", "--to", to, "--dct", "2022-03-15")
    page.goto((tmp_path / "out/rain.html").as_uri())
    for button in ("CSV", "JSONL", "TimeML"):
        path = saved(page, button, tmp_path)
        content = path.read_bytes().removeprefix("\ufeff".encode())
        assert content == (tmp_path / "out" / path.name).read_bytes()
    rows = csv.DictReader((tmp_path / "rain.csv").read_text("utf-8-sig").splitlines())
    assert "1999-03" in [row["value"] for row in rows]


def select(page, words):
    page.evaluate(
        """words => {
            const nodes = document.createTreeWalker(document.querySelector("#text .pane"), 4);
            while (!nodes.nextNode().data.includes(words));
            const [node, at] = [nodes.currentNode, nodes.currentNode.data.indexOf(words)];
            getSelection().setBaseAndExtent(node, at, node, at + words.length);
        }""",
        words,
    )
    expect(page.locator("#corrected-words")).to_have_text(words.strip())


def correct(page, value):
    page.fill("#correction [name=value]", value)
    page.keyboard.press("Enter")


def test_corrections_are_saved_as_gold_for_finetune(page, show, tmp_path):
    text = (
        "😀 She came yesterday\r\nfor three weeks, as in 2019. May we meet at noon, on Monday 7th?"
    )
    found = [("yesterday", "DATE", "2022-03-13"), ("three weeks", "DURATION", "P3W")]
    found += [("2019", "DATE", "2019"), ("May", "DATE", "2022-05"), ("Monday 7th", "DATE", "2022")]
    show(marked(text, *found, dct="2022-03-15", lang="en", extra={"labels": "weak"}))
    page.click("mark:text('yesterday')")
    for wrong in ("last day", "2022-02-30"):
        correct(page, wrong)
        assert "is no TIMEX3 value" in page.evaluate("document.activeElement.validationMessage")
    correct(page, "2022-03-14")
    for words, buttons in [("May", ["reject"]), ("2019", ["reject", "undo"])]:
        page.click(f"mark:text('{words}')")
        for button in buttons:
            page.click(f"[name={button}]")
    for words, value in [(" noon", "2022-03-21t12:00"), ("Monday", "2022-03-21")]:
        select(page, words)
        correct(page, value)
    saved(page, "Save corrections (5)", tmp_path)
    page.reload()
    assert texts(page, "#text .pane") == [text]
    assert texts(page, "tr.rejected th") == ["May", "Monday 7th"]

    path = saved(page, "Save corrections (5)", tmp_path)
    (gold,) = corpus.read_labelled(path)
    assert (corpus.kind_of(gold), gold.text, gold.lang, gold.dct) == (
        "gold",
        text,
        "en",
        "2022-03-15",
    )
    assert [(text[t.start : t.end], t.type, t.value) for t in gold.timexes] == [
        ("yesterday", "DATE", "2022-03-14"),
        ("three weeks", "DURATION", "P3W"),
        ("2019", "DATE", "2019"),
        ("noon", "TIME", "2022-03-21T12:00"),
        ("Monday", "DATE", "2022-03-21"),
    ]


def test_a_timex_can_be_added_where_none_was_found(page, show):
    show(Document("We met on Founders' Day."))
    select(page, "Founders' Day")
    correct(page, "2022-05-09")
    assert texts(page, "mark.chosen, tr.chosen b") == ["Founders' Day", "2022-05-09"]
