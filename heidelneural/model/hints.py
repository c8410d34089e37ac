"""What a document's language settles where the text alone cannot: the order of day and month."""

import re
from functools import lru_cache

from heidelneural.errors import DocumentError
from heidelneural.settings import language_code

_TWO_NUMBERS = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-])(\d\d?)(?![\d:])(?:\2(\d{4}|\d\d))?")
_MONTH_DAY = re.compile(r"(?:\d{4}|UNDEF-year|UNDEF-century\d\d)-(\d\d)-(\d\d)")


def order_day_and_month(text: str, cir: str, language: str | None) -> str:
    """Read `03/09/2014` as March in `en-US`, and as September in `en-GB` or `de`."""
    written, read = _TWO_NUMBERS.search(text), _MONTH_DAY.match(cir)
    if not (language and written and read):
        return cir
    first, second = int(written[1]), int(written[3])
    if max(first, second) > 12 or sorted((first, second)) != sorted(map(int, read.groups())):
        return cir
    order = _order(language)
    # Dots mean day first wherever the month does not come first with dots.
    if order is None or (order == "Md" and written[2] == "."):
        return cir
    month, day = (first, second) if order == "Md" else (second, first)
    return f"{cir[: read.start(1)]}{month:02}-{day:02}{cir[read.end(2) :]}"


@lru_cache(maxsize=1024)
def _order(language: str) -> str | None:
    """Give CLDR's order of day and month, if it has one with the year last."""
    from babel import Locale, UnknownLocaleError

    try:
        code = language_code(language)
    except DocumentError:
        return None
    region = re.search(r"[-_]([A-Za-z]{2})$", language.strip())
    for name in (*([f"{code}_{region[1].upper()}"] if region else []), code):
        try:
            pattern = Locale.parse(name).date_formats["short"].pattern
        except (UnknownLocaleError, ValueError):
            continue
        order = "".join(dict.fromkeys(re.findall("[yMd]", pattern)))
        return {"Mdy": "Md", "dMy": "dM"}.get(order)
    return None
