"""What the shipped model, the anchoring and their wiring give, under one frozen clock."""

import re

import pytest

from heidelneural import Document, MissingDctWarning, Tagger, Timex
from heidelneural.cir.values import is_value

DCT = "2023-06-14T12:00"  # A Wednesday.
MARK = re.compile(r"\[([^|]*)\|([^\]]*)\]")
STILL_WRONG = pytest.mark.xfail(strict=True, reason="the bundled model gets this wrong")

NEWS = [
    ("en", "Parcel 2020417 is on its way."),
    pytest.param("en", "Guards may march in, though the second gate is locked.", marks=STILL_WRONG),
    pytest.param("en", "She was away from [1771|1771] to [1775|1775].", marks=STILL_WRONG),
    ("en", "A 52-year-old teacher was given 40 mg."),
    ("fr", "Une patiente âgée de 47 ans consulte pour une toux."),
    ("en", "The server crashed [two hours ago|2023-06-14T10:00]."),
    ("de", "Der Zug fährt [in vier Stunden|2023-06-14T16:00] ab."),
    ("fr", "Le train partira [dans deux heures|2023-06-14T14:00]."),
    ("en", "She ran the race in [three hours|PT3H]."),
    ("en", "They will sign it [next Thursday morning|2023-06-15TMO]."),
    ("en", "The pool will close [next week|2023-W25]."),
    ("en", "Rents fell [this week|2023-W24]."),
    ("en", "Profits bottomed out [three quarters ago|2022-Q3]."),
    ("en", "The mine will shut in [the fourth quarter|2023-Q4]."),
    ("en", "The library will be shut on [Easter Monday|2024-04-01]."),
    ("en", "The storm hit on [NOV. 9, 2016|2016-11-09] in Maine."),
    ("en", "The invoice was paid on [17-Aug-12|2012-08-17]."),
    ("en", "The door opened on [11/23/2015 7:45 PM|2015-11-23T19:45]."),
    ("en-US", "It was filed on [04/07/2016|2016-04-07]."),
    ("en-GB", "It was filed on [04/07/2016|2016-07-04]."),
    ("de", "Die Firma wurde am [04.07.2016|2016-07-04] gegründet."),
    ("fr", "Le concert aura lieu [le jeudi 6 juillet à 20h15|2023-07-06T20:15]."),
    ("fr", "La piscine rouvrira [lun. 3 juillet|2023-07-03]."),
    ("en", "🎉 We won [yesterday|2023-06-13] & danced <a lot> for [five hours|PT5H]."),
    ("en", "The club plays [every Thursday|XXXX-WXX-4]."),
    ("pl", "[Jutro|2023-06-15] ruszy remont, który potrwa [dwa miesiące|P2M]."),
    ("pl", "Strajk wybuchł w [październiku|2022-10]."),
    ("el", "Το μουσείο άνοιξε στις [9 Ιουνίου 1985|1985-06-09]."),
    ("uk", "Школу збудували [п'ять років тому|2018]."),
    ("ro", "Prețurile vor crește [anul viitor|2024]."),
    ("ca", "La fira s'inaugurarà [divendres|2023-06-16]."),
    ("id", "Harga beras naik [bulan lalu|2023-05]."),
    ("tr", "Fabrika [geçen ay|2023-05] kapandı."),
    ("eu", "Kontzertua [atzo|2023-06-13] izan zen."),
    ("ja", "その橋は[2008年4月12日|2008-04-12]に完成した。"),
    ("zh", "会议将于[明天|2023-06-15]举行。"),
    ("ar", "افتتح المتحف في [٢٣ أبريل ٢٠١١|2011-04-23]."),
    ("hi", "यह स्कूल [पिछले महीने|2023-05] खुला था।"),
    ("es", "El puente se inauguró [el 7 de mayo de 1992|1992-05-07]."),
    ("en", "The fleet sailed on [4 Sep-\ntember 1805|1805-09-04]."),
    ("de", "Der Brief ist vom [3. Auguſt 1791|1791-08-03]."),
    ("en", "The mill burned down on [2O Novcmber l9O5|1905-11-20]."),
]
NARRATIVES = [
    ("en", "The temple dates from [the 3rd century BC|BC02]."),
    ("en", "He was born in [63 BC|BC0063] and died in [AD 14|0014]."),
    (
        "en",
        "The march began on [4 May 1848|1848-05-04]. [Three days later|1848-05-07] it was over.",
    ),
]


def check(tagger, language, marked, **options):
    """Each expected span must meet one found span with its value. Their edges may differ."""
    text, expected = MARK.sub(r"\1", marked), MARK.findall(marked)
    found = tagger.tag(text, language=language, **options)
    assert [timex.value for timex in found] == [value for _, value in expected]
    for timex, (words, _) in zip(found, expected, strict=True):
        assert timex.text == text[timex.start : timex.end]
        assert timex.start < text.index(words) + len(words)
        assert text.index(words) < timex.end


@pytest.mark.parametrize(("language", "marked"), NEWS)
def test_news(tagger, language, marked):
    check(tagger, language, marked, dct=DCT)


@pytest.mark.parametrize(("language", "marked"), NARRATIVES)
def test_narratives(tagger, language, marked):
    check(tagger, language, marked, domain="narrative")


@pytest.mark.parametrize(
    ("language", "past", "future"),
    [
        ("en", "The road was closed on Saturday.", "The road will be closed on Saturday."),
        ("de", "Die Halle wurde am Samstag eröffnet.", "Die Halle wird am Samstag eröffnet."),
        ("es", "El juicio empezó el sábado.", "El juicio empezará el sábado."),
        pytest.param(
            "pl",
            "Most został otwarty w sobotę.",
            "Most zostanie otwarty w sobotę.",
            marks=STILL_WRONG,
        ),
        ("ru", "Музей был закрыт в субботу.", "Музей будет закрыт в субботу."),
    ],
)
def test_the_verb_gives_the_direction_and_the_next_sentence_s_does_not(
    tagger, language, past, future
):
    found = tagger.tag(f"{past} {future} {past}", DCT, language=language)
    assert [timex.value for timex in found] == ["2023-06-10", "2023-06-17", "2023-06-10"]


def test_a_two_digit_year_takes_its_century_from_an_old_dct(tagger):
    check(tagger, "en", "The bill was paid on [17-Aug-84|1784-08-17].", dct="1786-02-01")


@pytest.mark.parametrize(
    ("text", "attributes"),
    [
        ("It lasted about three hours.", ("APPROX", None, None)),
        ("Das Werk schloss Ende 2019.", ("END", None, None)),
        ("Il court tous les jours.", (None, "EVERY", None)),
        ("She swims twice a week.", (None, None, "2X")),
    ],
)
def test_mod_quant_and_freq(tagger, text, attributes):
    assert [(t.mod, t.quant, t.freq) for t in tagger.tag(text, DCT)] == [attributes]


def test_a_missing_dct_gives_x_digits_and_one_warning(tagger):
    own = Tagger().borrow(tagger)
    with pytest.warns(MissingDctWarning, match="--dct") as warned:
        results = list(own.pipe(["It opened on 3 May 2001. It shut yesterday."] * 2))
    assert len(warned) == 1
    assert [timex.value for timex in results[1].timexes] == ["2001-05-03", "XXXX-XX-XX"]


def test_existing_spans_get_new_values_and_no_company(tagger):
    old = Timex(11, 20, type="DATE", value="wrong", mod="APPROX")
    document = Document("It snowed, yesterday as in 1999.", dct=DCT, timexes=(old,))
    (timex,) = tagger.process(document).timexes
    assert (timex.text, timex.value, timex.mod) == ("yesterday", "2023-06-13", "APPROX")


def test_any_span_of_any_type_gets_a_well_formed_value(tagger):
    text = "On 30 February 2021 at 25:61, 99999999 years ago, Easter 0 BC, ☃ UNDEF-x, 29.02.2023"
    words = [match.span() for match in re.finditer(r"\S+", text)]
    spans = [(first[0], last[1]) for first, last in zip(words, words[2:], strict=False)]
    for kind in ("DATE", "TIME", "DURATION", "SET"):
        timexes = tuple(Timex(*span, type=kind) for span in spans)
        for domain in ("news", "narrative"):
            found = tagger.process(Document(text, domain=domain, dct=DCT, timexes=timexes)).timexes
            assert len(found) == len(spans)
            assert all(is_value(timex.value) for timex in found)


def test_both_adds_what_only_the_rules_find(tagger):
    text = "Gestern blieb die Kirche zu. Sie öffnet wieder an Fronleichnam und am Volkstrauertag."
    with Tagger(spans="both") as own:
        both = own.tag(text, DCT, language="de")
    by_model = tagger.tag(text, DCT, language="de")
    assert [timex for timex in both if timex.confidence is not None] == by_model
    assert (both[-1].text, both[-1].value) == ("Volkstrauertag", "2023-11-12")
    assert len(both) == 3 > len(by_model)


def test_min_confidence_drops_the_less_certain(tagger):
    text = "Signed on 5 March 2020, the deal is to start in the spring, and to last a few years."
    every = tagger.tag(text, DCT)
    best = max(every, key=lambda timex: timex.confidence)
    assert len(every) > 1
    assert best.value == "2020-03-05"
    assert Tagger(min_confidence=best.confidence).borrow(tagger).tag(text, DCT) == [best]
