"""The limits of the checks that run code again, each with its reason."""

PROCEDURE_CALLS = 8  # each may fit a large model
MOMENTS = 8  # of a test period: its start, its end, and every day of a week
BUILD_CALLS = 150  # of a builder: two for each cut, and one for each of 100 gaps
SET_UP_CALLS, CALLS_A_CUT = 8, 4  # to learn how it orders rows; and the most at a cut
EVEN_CUTS, WEEK = 12, 7  # spread over the table, and in a row to meet each weekday
CUTS_AT_GAPS = 4  # for each column: a fill may leak at some gaps only
CODE_ROWS = 5  # whole numbers with fewer rows for each value are amounts, not codes
ONE_CLASS = 0.7  # of changed labels: it moves any balance, and leaves every class
SAME_ORDER = 1 - 1e-12  # a correlation this close to 1 is the time in other units
