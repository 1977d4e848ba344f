from datetime import date

import pytest

from hub.common.dates import read_date, readings


@pytest.mark.parametrize(
    "text",
    [
        "Donnerstag, 7. Mai 2026 um 08:15:00 Mitteleuropäische Sommerzeit",
        "Donnerstag, 07.05.2026",
        "jeudi 7 mai 2026 à 08h15",
        "jue, 7 may 2026 a las 8:15",
        "7 de maio de 2026 às 08:15",
        "7 maja 2026",
        "чт, 7 мая 2026 г. в 08:15",
        "2026년 5월 7일 오전 8:15",
        "2026. május 7. 8:15",
        "Thursday, May 7, 2026 at 8:15:00 AM Central European Summer Time",
        "Thu, May 7, 2026 at 8:15\u202fAM",
    ],
)
def test_a_date_in_any_language(text):
    assert read_date(text, any_language=True) == date(2026, 5, 7)


@pytest.mark.parametrize("text", ["Mai 2026", "vor 3 Tagen", "31. Februar 2026", "2026-02-30"])
def test_a_partial_relative_or_impossible_date_is_no_date(text):
    assert readings(text, any_language=True) == []


def test_an_ambiguous_date_stays_ambiguous():
    assert len(readings("Thu 03/04/2026 8:15 Pacific Time", any_language=True)) == 2


def test_pages_are_read_without_the_slow_library():
    assert readings("7. Mai 2026") == []
