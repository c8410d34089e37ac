"""The page and the service's text box, in headless Chromium."""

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
    with browser.new_page() as page:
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
    assert facts == ["yesterday", "DATE", "2022-03-14", "UNDEF-last-day", "2022-03-15"]
    assert 0 < float(confidence) <= 1
    assert texts(page, ".stop b") == ["2022-03-14", "2022-03-15"]


def test_a_click_chooses_in_all_three_panes(page, show):
    show(TRIP)
    page.click("mark:text('2019')")
    assert texts(page, ".stop.chosen b, mark.chosen, tr.chosen th") == ["2019"] * 3
    assert texts(page, "#chosen") == ["2019 · Type DATE · Value 2019"]
    for mention in ("yesterday", "Monday", "yesterday"):
        page.click(".stop:has-text('2022-03-14')")
        assert texts(page, "mark.chosen") == [mention]


def test_the_keyboard_reaches_every_timex_with_one_tab_stop_a_pane(page, show):
    show(TRIP)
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
    page.get_by_label("Text").fill("<b>Gestern</b> regnete es. Im Mai 2019 auch.")
    page.get_by_label("Written on").fill("2022-03-15")
    page.get_by_role("button", name="Tag").click()
    expect(page.get_by_role("alert")).to_contain_text("token")

    page.keyboard.type("secret")
    page.keyboard.press("Enter")
    expect(page.locator("#text")).to_contain_text("<b>Gestern</b> regnete es.")
    page.click("mark:has-text('2019')")
    expect(page.locator("tr.chosen")).to_contain_text("2019-05")

    page.get_by_label("Written on").fill("2022-02-30")
    page.locator("textarea").press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("2022-02-30 is impossible")
    assert page.locator("mark").count() == 0
