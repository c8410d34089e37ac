"""Each kind of wording that temporal taggers get wrong, and seeded sweeps over every value."""

import random
import re

import pytest

from heidelneural import Document, Tagger
from heidelneural.training.labels import forms
from heidelneural.training.labels.anchored import with_values
from heidelneural.training.labels.spelling import spell

DCT = "2023-06-14T12:00"  # A Wednesday.
MARK = re.compile(r"\[([^|]*)\|([^\]]*)\]")

KINDS = [
    ("en", "The gates open at [4 PM today|2023-06-14T16:00]."),
    ("en", "Lunch is served [tomorrow at 12:15 pm|2023-06-15T12:15]."),
    ("en", "The baby woke [today at 12:40 am|2023-06-14T00:40]."),
    ("en", "Voting will close at [noon Friday|2023-06-16T12:00]."),
    ("zh", "比赛[后天晚上八点|2023-06-16T20:00]举行。"),
    ("en", "Orders rose in [Q2 2019|2019-Q2] and fell in [H1 2020|2020-H1]."),
    ("de", "Die Mieten stiegen im [3. Quartal 2011|2011-Q3]."),
    ("zh", "[2010年第4季度|2010-Q4]产量下降。"),
    ("en", "Output in [2Q19|2019-Q2] beat the plan for [FY20|FY2020]."),
    ("en", "He died on [the twenty-third of April 1998|1998-04-23]."),
    ("es", "Nació el [veintisiete de mayo de 2004|2004-05-27]."),
    ("it", "Si sposarono il [ventotto luglio 2012|2012-07-28]."),
    ("pl", "Wyjechał [dwudziestego piątego marca 2015 roku|2015-03-25]."),
    ("en", "The school opened in [nineteen eighty-four|1984]."),
    ("zh", "该校创办于[一九八五年|1985]。"),
    ("zh", "协议于[二〇一八年七月九日|2018-07-09]生效。"),
    ("es", "Recibo del [14-abr-19|2019-04-14]."),
    ("tr", "Mektup [3 Eki 2001|2001-10-03] tarihinde geldi."),
    ("en", "Last login: [Mon Feb 11 22:05:31 2019|2019-02-11T22:05:31]"),
    ("de", "Er kam im [März 92|1992-03] nach Köln."),
    ("en", "The battle was fought on [2 September 31 BC|BC0031-09-02]."),
    ("fr", "Le bus passera [demain à quinze heures|2023-06-15T15:00]."),
    ("nl", "De trein vertrekt [morgenochtend om half negen|2023-06-15T08:30]."),
    ("de", "Wir treffen uns [morgen früh um viertel vor neun|2023-06-15T08:45]."),
    ("ja", "試合は[明日の午後6時|2023-06-15T18:00]に始まります。"),
    ("fr", "Il a neigé [hier|2023-06-13]."),
    ("de", "Ich wohne hier seit der Heirat."),
    ("de", "Das Haus stammt aus den [sechziger Jahren|196]."),
    ("ar", "غادر الوزير [قبل أسبوعين|2023-W22]."),
    ("hi", "हम [कल|2023-06-15] मुंबई जाएँगे।"),
    ("hi", "वह [कल|2023-06-13] घर आया था।"),
    ("de", "Sie lebte [zwei Jahre und sieben Monate|P2Y7M] in Rom."),
    ("en", "You may stay for [a week|P1W] or [ten days|P10D]."),
    ("en", "Pain for [2 wks|P2W], last seen [4 mos ago|2023-02]."),
    ("en", "Ring 555 1974 or visit 1840 Oak Street."),
    ("en", "June Carter and April Moss left the room."),
    ("en", "We spoke on [Monday last week|2023-06-05]."),
    ("de", "Er kommt am [Dienstag nächster Woche|2023-06-20]."),
    ("zh", "他们[下周五|2023-06-23]出发。"),
    ("en", "The shop will shut [the week after next|2023-W26]."),
    ("de", "Die Ware kommt in [KW 31|2023-W31]."),
    ("en", "The bill is due on [the 3rd of next month|2023-07-03]."),
    ("en", "We vote on [the second Tuesday of November 2024|2024-11-12]."),
    ("en", "The lease ended on [the last day of April 2021|2021-04-30]."),
    ("en", "The oven will switch off [in 1.5 hours|2023-06-14T13:30]."),
    ("es", "Llegaremos el [martes 20 a las 18:00|2023-06-20T18:00]."),
    ("ja", "番組は[6月18日26時|2023-06-19T02:00]に放送されます。"),
    ("ru", "Рынок работает [по субботам|XXXX-WXX-6]."),
    ("en", "They moved on [Labor Day 2019|2019-09-02]."),
    ("zh", "她[2019年中秋节|2019-09-13]结婚。"),
    ("ja", "本法は[平成12年4月1日|2000-04-01]から施行する。"),
    ("zh", "本規則於[民國99年5月3日|2010-05-03]公布。"),
    ("th", "โรงเรียนเปิดเมื่อ [พ.ศ. 2525|1982]"),
    ("fa", "او در [۲۲ بهمن ۱۳۵۷|1979-02-11] به دنیا آمد."),
    ("en", "Payment is due within [sixty (60) days|P60D]."),
    ("en", "Your note of [the 19th ult.|2023-05-19] is at hand."),
    ("en", "see you [tmrw at 5pm|2023-06-15T17:00]"),
    ("en", "The pact was signed on [October\n4, 1993|1993-10-04] in Oslo."),
    ("en", "The reef took [2,000 years|P2000Y] to form."),
    ("en", "Rents have soared in [recent years|PAST_REF]."),
    ("es", "La ex alcaldesa no respondió."),
    ("zh", "我们要实现这个目标。"),
    ("es", "La operación duró [tres horas y 20 minutos|PT3H20M]."),
]


def wrong(tagger, cases):
    """List the marked texts whose values are not exactly those found."""
    documents = [Document(MARK.sub(r"\1", text), lang=lang, dct=DCT) for lang, text in cases]
    return [
        (text, [(timex.text, timex.value) for timex in result.timexes])
        for (_, text), result in zip(cases, tagger.pipe(documents), strict=True)
        if [timex.value for timex in result.timexes] != [value for _, value in MARK.findall(text)]
    ]


@pytest.mark.parametrize("case", KINDS, ids=lambda case: case[1][:30])
def test_kinds(tagger, case):
    assert wrong(tagger, [case]) == []


def test_every_hour_of_the_twelve_hour_clock(tagger):
    rng, cases = random.Random(0), []
    for hour in range(24):
        for marks in (("am", "pm"), ("a.m.", "p.m."), ("AM", "PM")):
            minute = rng.randrange(60)
            clock = f"{hour % 12 or 12}:{minute:02} {marks[hour // 12]}"
            cases.append(
                ("en", f"It starts [tomorrow at {clock}|2023-06-15T{hour:02}:{minute:02}] sharp.")
            )
    assert wrong(tagger, cases) == []


def test_every_quarter(tagger):
    wordings = {"en": "Q{} {}", "de": "{}. Quartal {}", "fr": "T{} {}", "zh": "{1}年第{0}季度"}
    cases = [
        (lang, f"[{wording.format(quarter, year)}|{year}-Q{quarter}]")
        for lang, wording in wordings.items()
        for quarter in range(1, 5)
        for year in (1998, 2004, 2021)
    ]
    assert wrong(tagger, cases) == []


@pytest.mark.parametrize(
    ("lang", "rules", "sentence"),
    [
        ("en", "ordinal", "It was signed on [the {} of March 2011|{}]."),
        ("de", "ordinal-n", "Es geschah am [{} März 2011|{}]."),
        ("es", "numbering", "Ocurrió el [{} de marzo de 2011|{}]."),
        ("zh", "numbering", "事情发生在[2011年3月{}日|{}]。"),
    ],
)
def test_every_day_in_words(tagger, lang, rules, sentence):
    days = range(1, 32)
    cases = [(lang, sentence.format(spell(lang, rules, day), f"2011-03-{day:02}")) for day in days]
    assert wrong(tagger, cases) == []


@pytest.mark.parametrize("make", [forms.spellings, forms.layouts])
def test_generated_forms(tagger, make):
    made = [each for lang in ("en", "de", "fr", "ru", "ja", "ar") for each in make(lang, 50, 1)]
    golds = list(with_values(made, tagger.gateway))
    found = Tagger(spans="neural").borrow(tagger).pipe(golds)
    right = [
        [timex.value for timex in gold.timexes] == [timex.value for timex in result.timexes]
        for gold, result in zip(golds, found, strict=True)
    ]
    assert sum(right) >= 0.98 * len(right)


@pytest.mark.parametrize("lang", ["en-US", "en-GB", "de", None])
def test_an_open_order_of_day_and_month_uses_both_numbers(tagger, lang):
    pairs = [(first, second) for first in range(1, 13) for second in range(1, 13)]
    documents = [Document(f"It was on {a:02}/{b:02}/2014.", lang=lang) for a, b in pairs]
    for (a, b), result in zip(pairs, tagger.pipe(documents), strict=True):
        month_first, day_first = [f"2014-{a:02}-{b:02}"], [f"2014-{b:02}-{a:02}"]
        right = {"en-US": [month_first], None: [month_first, day_first]}.get(lang, [day_first])
        assert [timex.value for timex in result.timexes] in right
