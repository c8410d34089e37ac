"""A user's own HeidelTime resources."""

import re
import shutil
import zipfile

import pytest

from heidelneural.document import Bounds
from heidelneural.errors import SettingError, SetupError
from heidelneural.heideltime.gateway import Gateway
from heidelneural.heideltime.jvm import JARS

RULE = 'RULENAME="day",EXTRACTION="%reDay",NORM_VALUE="%normDay(group(1))"'


def values(document):
    return [timex.value for timex in document.timexes]


@pytest.mark.parametrize(("name", "given"), [("English", "."), ("en", "en")])
def test_own_rules_replace_those_of_their_language_only(tag, write_rules, tmp_path, name, given):
    write_rules(tmp_path / "my rulés" / name)
    with Gateway(rules=tmp_path / "my rulés" / given) as gateway:
        document = tag("Not today, but yestreen or övermorrow.", using=gateway)
        assert values(document) == ["2022-03-14", "2022-03-17"]
        assert values(tag("Sie kam heute.", "de", using=gateway)) == ["2022-03-15"]


def test_a_copy_of_heideltimes_rules_tags_as_they_do(tag, tmp_path):
    with zipfile.ZipFile(JARS / "heideltime.jar") as jar:
        jar.extractall(tmp_path, [name for name in jar.namelist() if name.startswith("german/")])
    text = "Von 1990 bis 1995 kam sie jeden Montag, zuletzt gestern um 9 Uhr."
    with Gateway(rules=tmp_path) as gateway:
        document = tag(text, "de", using=gateway)
        assert gateway.intervals(document, "german")[0].duration == "P5Y"
    assert document == tag(text, "de")


def test_temponyms_come_on_request(tag, write_rules, tmp_path):
    """HeidelTime's own tables take too long to load, and are loaded in the same way."""
    with Gateway(rules=write_rules(tmp_path / "english")) as gateway:
        assert tag("At the Great Exhibition.", using=gateway).timexes == ()
        [timex] = tag("At the Great Exhibition.", using=gateway, types=["TEMPONYM"]).timexes
    assert (timex.text, timex.type, timex.value) == ("Great Exhibition", "TEMPONYM", "1851-10-15")
    assert timex.bounds == Bounds("1851-05-01", "1851-05-01", "1851-10-15", "1851-10-15")


def test_a_percent_sign_from_the_text_does_not_hang_a_rule(tag, write_rules, tmp_path):
    rule = r'RULENAME="year",EXTRACTION="anno (\S+)",NORM_VALUE="group(1)"'
    with Gateway(rules=write_rules(tmp_path / "english", rule)) as gateway:
        assert values(tag("It was anno 50% or anno 1851", using=gateway)) == ["1851"]


def test_a_bad_rule_is_named_with_its_file_and_line(tag, write_rules, tmp_path):
    faults = {
        "en": (RULE.replace("%reDay", "%reDays"), "%reDays is not defined. Mend the name, or add"),
        "de": (RULE.replace("%normDay", "%normDays"), "%normDays is not defined"),
        "fr": (RULE.replace("%reDay", "(%reDay"), "the rule is no regular expression (Unclosed"),
        "es": (RULE + ',FAST_CHECK="[a"', "the rule is no regular expression"),
        "it": (RULE.replace("group(1)", "group1"), 'NORM_VALUE="%normDay(group1)" holds an unfin'),
        "nl": (RULE.replace(",NORM", ", NORM"), "HeidelTime cannot read this rule"),
    }
    for code, (rule, _) in faults.items():
        write_rules(tmp_path / code, rule)
    with Gateway(rules=tmp_path) as gateway:
        for code, (_, message) in faults.items():
            place = f"{tmp_path.resolve() / code / 'rules/resources_rules_daterules.txt'}, line 2: "
            with pytest.raises(SetupError, match=re.escape(place + message)):
                tag("yestreen", code, using=gateway)


def test_a_folder_without_rules_is_refused(write_rules, tmp_path):
    with pytest.raises(SettingError, match="no such folder"):
        Gateway(rules=tmp_path / "missing")
    with pytest.raises(SettingError, match="no HeidelTime resources are here"):
        Gateway(rules=tmp_path)
    shutil.rmtree(write_rules(tmp_path / "en") / "repattern")
    with pytest.raises(SettingError, match="repattern: HeidelTime needs a file here"):
        Gateway(rules=tmp_path)
