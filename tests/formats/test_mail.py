"""E-mail, and what its quotes count from."""

import json
from email.message import EmailMessage

import pytest

from heidelneural.formats.mail.dates import date_in

SENT = "Tue, 15 Mar 2022 10:00:00 +0100"
THREAD = """It rained yesterday.

On Thu, Mar 10, 2022 at 9:15 AM Ann Example <
ann@example.org> wrote:

> It snowed yesterday. We had agreed with all of them to meet again on 20
> April 2022.
>
> Am 01.03.2022 um 08:00 schrieb Bob:
>> It hailed yesterday.

Mine again: it was cold yesterday.

> And it froze yesterday.
"""
VALUES = ["2022-03-14", "2022-03-09", "2022-02-28", "2022-03-14", "2022-03-09"]


def message(body, date=SENT, **content):
    made = EmailMessage()
    made["From"], made["Subject"], made["Date"] = "Zoë <z@example.org>", "Grüße", date
    made.set_content(body, **content)
    return made


def yesterdays(row):
    return [timex["value"] for timex in row["timexes"] if timex["text"] == "yesterday"]


@pytest.mark.parametrize(
    ("line", "dct"),
    [
        ("On Mon, Mar 14, 2022 at 9:15\u202fPM Ann <a@b.c> wrote:", "2022-03-14T21:15:00"),
        ("On 14 Mar 2022, at 09:15, Ann May wrote:", "2022-03-14T09:15:00"),
        ("On Mon, Mar 14, 2022 at 12:15:03AM -0500, Ann wrote:", "2022-03-14T00:15:03-05:00"),
        ("On Mon Mar 14 09:15:00 2022, Ann wrote:", "2022-03-14T09:15:00"),
        ("On 2022-03-14 09:15, Ann wrote:", "2022-03-14T09:15:00"),
        ("On 3/4/22 9:15 AM, Ann wrote:", "2022-03-04T09:15:00"),
        ("On 11/03/2022, Ann wrote:", "2022-03-11"),
        ("Am Mo., 14. März 2022 um 09:15 Uhr schrieb Ann:", "2022-03-14T09:15:00"),
        ("Le mar. 1 févr. 2022 à 09:15, Ann a écrit :", "2022-02-01T09:15:00"),
        ("El mar, 1 de febrero de 2022, Ann escribió:", "2022-02-01"),
        ("пн, 14 марта 2022 г. в 09:15, Ann <a@b.c>:", "2022-03-14T09:15:00"),
        ("Ann 于2022年3月14日周一 下午3:15写道：", "2022-03-14T15:15:00"),
        ("On 30/02/2022, Ann wrote:", None),
        ("Ann wrote:", None),
    ],
)
def test_the_date_of_an_attribution(line, dct):
    assert date_in(line, SENT) == dct


@pytest.mark.parametrize(
    ("body", "dct"),
    [
        (
            "-----Original Message-----\nFrom: A\nSent: Monday, March 7, 2022\nSubject: x\n\n",
            "03-07",
        ),
        ("Von: A\nBetreff: 1. Mai 2021\nGesendet: Montag, 7. März 2022 09:15\n\n", "03-07"),
        ("On 7 March 2022, a@example.org wrote:\n\n", "03-07"),
        ("On 7 March 2022, the paper wrote:\n\n", "03-15"),
        ("From: London\nTo: Paris\nDate: 7 March 2022\n\n", "03-15"),
        ("Ann wrote:\n> ", None),
        ("The plan for 7 March 2022:\n> ", None),
    ],
)
def test_what_dates_a_quote(read, body, dct):
    document = read(message(f"Hello.\n\n{body}Quoted.").as_bytes(), "eml").document
    found = document.at(document.text.index("Quoted")).dct
    assert (found and found.replace(SENT, "2022-03-15")[5:10]) == dct


def test_quotes_count_from_their_own_dates_in_a_second_run_too(cli, files):
    files({"a.eml": message(THREAD, cte="base64").as_bytes()})
    first = cli("tag", "a.eml").stdout
    row = json.loads(first)
    assert (row["dct"], row["from"]) == ("2022-03-15T10:00:00+01:00", "Zoë <z@example.org>")
    assert yesterdays(row) == VALUES
    assert "2022-04-20" in [timex["value"] for timex in row["timexes"]]
    assert yesterdays(json.loads(cli("tag", "-", stdin=first).stdout)) == VALUES
    assert ",2022-03-10T09:15:00," in cli("tag", "a.eml", "--to", "csv").stdout


def test_html_is_read_and_an_attachment_is_not(read):
    html = (
        "<style>p {}</style><p>Sch&ouml;n\n<b>so</b>.</p><div>On 7 Mar 2022, Ann wrote:<br></div>"
        "<blockquote><div>Größer</div></blockquote>Bye"
    )
    made = message(html, subtype="html", charset="iso-8859-1")
    made.add_attachment("In 1999.", filename="a.txt")
    document = read(made.as_bytes(), "eml").document
    assert document.text == "Grüße\n\nSchön so.\n\nOn 7 Mar 2022, Ann wrote:\n\n> Größer\n\nBye\n"
    assert [document.at(document.text.index(w)).dct for w in ("Größer", "Bye")] == [
        "2022-03-07",
        SENT,
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_bad_message_in_a_mailbox_costs_only_itself(cli, files, newline):
    envelope = "From z@example.org Tue Mar 15 10:00:00 2022\n"
    dates = [SENT, "soon", "1 Jun 2021 08:00 GMT"]
    body = "It rained yesterday.\n\nFrom here on.\n>From there.\n\n"
    mailbox = "".join(f"{envelope}Date: {each}\n\n{body}" for each in dates)
    files({"Inbox": mailbox.replace("\n", newline)})
    result = cli("tag", "Inbox")
    rows = [*map(json.loads, result.stdout.splitlines())]
    assert [*map(yesterdays, rows)] == [["2022-03-14"], ["2021-05-31"]]
    assert rows[0]["text"].endswith("From here on.\nFrom there.\n")
    assert result.stderr.startswith("Inbox:9: the creation date 'soon'")


def test_a_file_that_is_no_mail_is_named(cli, files):
    files({"a.eml": "Just words.", "b.mbox": "Just words."})
    said = cli("tag", "a.eml", "b.mbox").stderr
    assert "a.eml: it has no mail headers" in said
    assert "b.mbox: it does not begin with a From line" in said
