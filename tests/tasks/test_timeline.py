from datetime import date

from making import make_rows, solve


def test_days_between_dates_and_last_tuesday():
    text = "The Kent vote took place on 19 January 2023. The Avon gala went ahead on 10 April 2023."
    assert solve("timeline", text, "By how many days did the Avon gala follow the Kent vote?") == 81
    text = 'A diary entry for Friday, 14 April 2023 speaks of attending the Avon gala "last Tuesday".'
    assert solve("timeline", text, "When exactly did the Avon gala happen?") == "2023-04-11"


def test_a_weekday_in_the_text_is_the_real_one():
    told = [s for _, reading in make_rows({"name": "timeline"}, 20) for s in reading.stated if s.kind == "last"]
    assert told
    for statement in told:
        day, month, year = statement["date"].split()
        months = [date(2000, n, 1).strftime("%B") for n in range(1, 13)]
        assert date(int(year), months.index(month) + 1, int(day)).strftime("%A") == statement["today"]
