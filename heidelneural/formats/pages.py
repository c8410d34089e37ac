"""Fill a template of `view/`, as one file that loads nothing and runs only its own script."""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from heidelneural.document import TIMEX_TYPES

_NOT_IN_HTML = re.compile("[\0\ud800-\udfff]")


def render(
    template: str,
    *,
    title: str | None,
    version: str,
    styles: Sequence[str] = ("page.css", "document.css"),
    scripts: Sequence[str] = (),
    connects: bool = False,
    **content: Any,
) -> bytes:
    """Only a page that `connects` may call the service that it is from."""
    style, script = ("".join(map(_asset, names)) for names in (styles, scripts))
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    ) + ("; connect-src 'self'" if connects else "")
    frame = {"title": title, "version": version, "style": style, "script": script, "policy": policy}
    markup = _environment().get_template(template).render(frame | content)
    # A parser would turn a bare carriage return into a line feed.
    return _NOT_IN_HTML.sub("\ufffd", markup).replace("\r", "&#13;").encode()


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


@cache
def _asset(name: str) -> str:
    return (resources.files("heidelneural.formats") / "view" / name).read_text(encoding="utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("heidelneural.formats", "view"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        kind=lambda name: name.lower() if name in TIMEX_TYPES else "other",
        number="{:,}".format,
    )
    return environment
