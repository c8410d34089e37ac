"""Read the zone beside a clock time. Names are those of the tz database and of CLDR."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

# Where two places share an abbreviation, such as CST or IST, the first has it.
_PLACES = """
    America/New_York America/Chicago America/Denver America/Los_Angeles America/Anchorage
    Pacific/Honolulu America/Halifax America/St_Johns Europe/London Europe/Berlin Europe/Lisbon
    Europe/Athens Europe/Moscow Asia/Kolkata Asia/Karachi Asia/Tokyo Asia/Seoul Asia/Hong_Kong
    Asia/Jakarta Asia/Makassar Asia/Jayapura Asia/Jerusalem Australia/Sydney Australia/Adelaide
    Australia/Perth Pacific/Auckland Africa/Johannesburg Africa/Lagos Africa/Maputo Africa/Nairobi
"""
# These leave it to the date whether it is summer.
_GENERIC = dict(zip(("ET", "CT", "MT", "PT"), _PLACES.split(), strict=False))
_LOCAL_NAMES = ("de", "fr_CA")
_NAME = re.compile(r"(?<![^\W\d])([A-ZА-Я]{2,5}|мск)(?![^\W\d])")
_OFFSET = re.compile(
    r"(?:(?:UTC|GMT) ?|\d:\d\d(?= ?\+)\s?|(?:\d:\d\d:|\dT\d\d:)\d\d(?:[.,]\d+)? ?)"
    r"([-+−]) ?(1[0-4]|0?\d)(?::?(00|30|45))?(?![:\d])"
)
_ZULU = re.compile(r"\d:\d\d(?:[.,]\d+)?Z\b")


def zone_in(text: str) -> str | None:
    """Give the zone that these words name: UTC, an abbreviation such as CET, or +09:00."""
    if offset := _OFFSET.search(text):
        return f"{'+' if offset[1] == '+' else '-'}{int(offset[2]):02}:{offset[3] or '00'}"
    if _ZULU.search(text):
        return "UTC"
    return next(filter(None, map(_known_name, _NAME.findall(text))), None)


def zone_info(zone: str) -> tzinfo | None:
    """Give the rules of a zone that `zone_in` found, or that ends a value."""
    if offset := re.fullmatch(r"([+-]\d\d):?(\d\d)?", zone):
        minutes = int(offset[2] or 0) * (-1 if zone[0] == "-" else 1)
        return timezone(timedelta(hours=int(offset[1]), minutes=minutes))
    if zone in _GENERIC:
        return ZoneInfo(_GENERIC[zone])
    return UTC if zone in ("Z", "UTC", "GMT") else _abbreviations().get(zone)


@lru_cache(maxsize=1024)
def _known_name(name: str) -> str | None:
    if name in ("AM", "PM"):
        return None
    if name in ("UTC", "GMT", *_GENERIC) or name in _abbreviations():
        return name
    return "MSK" if name.upper() == "МСК" else _local_names().get(name)


@cache
def _abbreviations() -> dict[str, tzinfo]:
    found: dict[str, tzinfo] = {}
    for place in _PLACES.split():
        for month in (1, 7):
            time = datetime(2020, month, 15, tzinfo=ZoneInfo(place))
            found.setdefault(time.tzname() or "", timezone(time.utcoffset() or timedelta()))
    return found


@cache
def _local_names() -> dict[str, str]:
    """Map names such as MESZ to the tz database's."""
    from babel.dates import get_timezone_name

    found: dict[str, str] = {}
    for place in _PLACES.split():
        for month in (1, 7):
            time = datetime(2020, month, 15, tzinfo=ZoneInfo(place))
            for locale in _LOCAL_NAMES:
                found.setdefault(
                    get_timezone_name(time, "short", locale=locale), time.tzname() or ""
                )
    return found
