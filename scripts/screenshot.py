"""Make docs/view.png anew, with the bundled model and the chromium on the PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from heidelneural import Document, Tagger
from heidelneural.formats import html

TEXT = """\
The harbour bridge reopened yesterday after 12 days of repairs. It was built in 1932 and last \
inspected in October 2019. Ferries ran every day.

Der Stadtrat berät morgen über einen Neubau.

Las obras empezarán el 3 de mayo de 2024.

افتُتح الجسر أمس أمام السيارات."""


def main() -> None:
    with Tagger() as tagger, sync_playwright() as playwright:
        document = tagger.process(Document(TEXT, id="harbour-bridge", dct="2022-03-15"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 740})
        page.set_content(html.page(document, tagger.version).decode())
        page.click("mark")
        page.screenshot(path=Path(__file__).parents[1] / "docs/view.png")


if __name__ == "__main__":
    main()
