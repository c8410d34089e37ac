"""The names that CIRs and values are spelled with."""

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
SEASONS = ("SP", "SU", "FA", "WI")
DAY_PARTS = ("MO", "MI", "MD", "AF", "EV", "NI", "DT")
DATE_UNITS = {
    **{"D": "day", "W": "week", "WE": "weekend", "M": "month"},
    **{"Q": "quarter", "Y": "year", "DE": "decade", "CE": "century"},
}
TIME_UNITS = {"H": "hour", "M": "minute", "S": "second"}
MODS = (
    *("START", "MID", "END", "APPROX"),
    *("LESS_THAN", "MORE_THAN", "EQUAL_OR_LESS", "EQUAL_OR_MORE"),
)

ERAS = ("MEIJI", "TAISHO", "SHOWA", "HEISEI", "REIWA", "MINGUO", "BUDDHIST")
"""Counts of years that keep the Gregorian months."""
CALENDARS = ("PERSIAN", "HIJRI", "HEBREW")
"""Calendars with months of their own."""

HOLIDAYS = (
    *("labor-day", "thanksgiving", "memorial-day", "mlk-day", "presidents-day", "columbus-day"),
    *("mothers-day", "fathers-day", "independence-day", "national-day", "midsummer"),
    *("lunar-new-year", "qingming", "dragon-boat", "mid-autumn", "double-ninth", "vesak"),
    *("eid-al-fitr", "eid-al-adha", "ashura", "mawlid", "islamic-new-year", "nowruz"),
    *("diwali", "holi", "passover", "shavuot", "rosh-hashanah", "yom-kippur", "sukkot"),
    *("hanukkah", "purim"),
)
"""The holidays whose day depends on the country, or on a calendar that HeidelTime lacks."""
