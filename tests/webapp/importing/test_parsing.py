import csv
import io
from datetime import date, datetime

from hypothesis import given
from hypothesis import strategies as st

from webapp.importing.dates import DAY_FIRST, MONTH_FIRST, read_date
from webapp.importing.tables import csv_rows

SPELLINGS = [
    ("%Y-%m-%d", DAY_FIRST),
    ("%Y/%m/%d", DAY_FIRST),
    ("%d.%m.%Y", DAY_FIRST),
    ("%m/%d/%Y %H:%M", MONTH_FIRST),
    ("%a, %d %b %Y 23:30:00 -0500", MONTH_FIRST),
    ("%Y%m%d", DAY_FIRST),
]
cells = st.text(st.sampled_from('ab é,;\t|"\n😀'), max_size=8).map(lambda text: f"x{text}")


@given(st.dates(date(1990, 1, 1), date(2026, 1, 1)), st.sampled_from(SPELLINGS))
def test_a_day_is_read_back_from_each_spelling(day, spelling):
    assert read_date(day.strftime(spelling[0]), spelling[1]).date() == day


@given(st.text(max_size=30) | st.text("0123456789/-:.TZ+ ", max_size=30))
def test_any_text_is_a_date_or_none(text):
    assert isinstance(read_date(text, DAY_FIRST), datetime | None)


@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_wrote_is_read_back(rows, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows([("id", "text"), *rows])
    read = csv_rows(lambda: io.StringIO(file.getvalue(), newline=""))
    assert [tuple(row.cells.values()) for row in read] == rows
