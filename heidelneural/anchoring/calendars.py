"""Other calendars' dates, and holidays by name, in the Gregorian calendar."""

from datetime import date, timedelta
from functools import lru_cache

from heidelneural.cir import Point
from heidelneural.values import Moment

# The Gregorian year before each era's first.
_YEAR_ZERO = {
    **{"MEIJI": 1867, "TAISHO": 1911, "SHOWA": 1925, "HEISEI": 1988, "REIWA": 2018},
    **{"MINGUO": 1911, "BUDDHIST": -543},
}
_MODULES = {"PERSIAN": "persian", "HIJRI": "islamic", "HEBREW": "hebrew"}
_TISHREI = 7

# The country to ask if the text's own has no such day, and the day's names in `holidays`.
_HOLIDAYS = {
    "labor-day": ("US", "Labor Day", "Labour Day", "Workers' Day", "May Day", "Labor and"),
    "thanksgiving": ("US", "Thanksgiving Day"),
    "memorial-day": ("US", "Memorial Day"),
    "mlk-day": ("US", "Martin Luther King"),
    "presidents-day": ("US", "Washington's Birthday"),
    "columbus-day": ("US", "Columbus Day"),
    "mothers-day": ("US", "Mother's Day"),
    "fathers-day": ("US", "Father's Day"),
    "independence-day": ("", "Independence Day"),
    "national-day": ("", "National Day"),
    "midsummer": ("SE", "Midsummer Day"),
    "lunar-new-year": ("CN", "Chinese New Year (", "Korean New Year", "Lunar New Year"),
    "qingming": ("CN", "Tomb-Sweeping Day"),
    "dragon-boat": ("CN", "Dragon Boat Festival"),
    "mid-autumn": ("CN", "Mid-Autumn Festival", "Chuseok"),
    "double-ninth": ("HK", "Double Ninth Festival"),
    "vesak": ("ID", "Vesak", "Visakha Bucha", "Buddha's Birthday", "Buddha Purnima"),
    "eid-al-fitr": ("AE", "Eid al-Fitr"),
    "eid-al-adha": ("AE", "Eid al-Adha"),
    "ashura": ("IQ", "Ashura"),
    "mawlid": ("AE", "Prophet's Birthday"),
    "islamic-new-year": ("AE", "Islamic New Year"),
    "nowruz": ("IR", "Nowruz"),
    "diwali": ("IN", "Diwali"),
    "holi": ("IN", "Holi"),
    "passover": ("IL", "Pesach"),
    "shavuot": ("IL", "Shavuot"),
    "rosh-hashanah": ("IL", "Rosh Hashanah"),
    "yom-kippur": ("IL", "Yom Kippur"),
    "sukkot": ("IL", "Sukkot"),
    "hanukkah": ("IL", "Hanukkah"),
    "purim": ("IL", "Purim"),
}
# The library also lists the eves of some holidays, under names that begin alike.
_NOT_THE_DAY = ("Eve", "(from", "Holika", "Joint")


def gregorian_year(era: str, year: str) -> int:
    """令和3年 is 2021."""
    return _YEAR_ZERO[era] + int(year)


def convert(point: Point, year: int) -> Moment | None:
    """Give the day of a calendar with months of its own. None if it has no such day.

    A month or a year becomes the Gregorian one that its middle falls in.
    """
    import convertdate

    calendar = getattr(convertdate, _MODULES[point.era])
    first_month = _TISHREI if point.era == "HEBREW" else 1
    month, day = point.month or first_month, int(point.day or 15)
    try:
        found = date(*calendar.to_gregorian(year, month, day))
        if calendar.from_gregorian(found.year, found.month, found.day) != (year, month, day):
            return None
        found += timedelta(days=0 if point.month else 165)
    except (ValueError, OverflowError):
        return None
    whole = Moment.of(found)
    return Moment(whole.year, whole.part if point.month else "", whole.day if point.day else "")


def date_in(calendar: str, day: date) -> tuple[int, int, int]:
    """Give a day's year, month and day in a calendar with months of its own."""
    import convertdate

    module = getattr(convertdate, _MODULES[calendar])
    year, month, number = module.from_gregorian(day.year, day.month, day.day)
    return int(year), int(month), int(number)


@lru_cache(maxsize=4096)
def holiday(name: str, year: int, country: str | None) -> date | None:
    """Give a holiday's first day, in the text's country if that keeps it."""
    usual, *names = _HOLIDAYS.get(name, ("",))
    for place in filter(None, (country, usual)):
        for day, title in _holidays(place, year):
            if title.startswith(tuple(names)) and not any(w in title for w in _NOT_THE_DAY):
                return day
    return None


@lru_cache(maxsize=256)
def _holidays(country: str, year: int) -> list[tuple[date, str]]:
    import warnings

    import holidays

    try:
        kinds = holidays.country_holidays(country).supported_categories
        with warnings.catch_warnings(action="ignore"):  # It warns of years outside its tables.
            days = holidays.country_holidays(
                country, years=year, observed=False, language="en_US", categories=kinds
            )
    except (NotImplementedError, ValueError, OverflowError):
        return []
    return sorted((day, title) for day in days for title in days.get_list(day))
