"""Tell a page's reader what the tagger lacked, and where to give it."""

from heidelneural import cir, settings
from heidelneural.document import Document, Timex
from heidelneural.values import moment
from heidelneural.wording import listed, unknown_fields


def language_note(document: Document, *, served: bool) -> str | None:
    if settings.is_gap(document.lang) or settings.known_code(document.lang):
        return None
    where = "under “Language”" if served else "with --language and --override language"
    return (
        f"“{document.lang}” is no known language, so the model read the text without one. "
        f"Give a code such as de or en-GB {where}."
    )


def missing_note(timex: Timex, document: Document, *, served: bool) -> str | None:
    """Explain a value's X digits. Those of a set, such as "every Monday", lack nothing."""
    value = moment(timex.value)
    if value is None or value.is_known or timex.type == "SET":
        return None
    fields = unknown_fields(value)
    lack = f"No {listed(fields, 'or')}"
    point = cir.point(timex.cir)
    if timex.cir and not (point and point.is_relative):
        return f"{lack}: the words name none."
    written = document.at(timex.start).dct
    dct = "fill in “Written on”" if served else "give --dct"
    if document.domain == "narrative":
        news = "choose the domain news" if served else "give --domain news"
        fix = news if written else f"{news} and {dct}"
        return f"{lack}: no earlier date gives it. To count from the day of writing, {fix}."
    if not written:
        return f"{lack}: {dct}, the date that it counts from."
    if (day := moment(written)) and not day.day:
        return f"{lack}: {dct} with a whole date."
    if fields == ["time"] and "T" not in written:
        return f"{lack}: {dct} with a time, as in {written}T12:00."
    return f"{lack}: the date that it counts from does not tell. Correct it, if you know."
