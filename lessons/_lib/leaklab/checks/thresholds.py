"""Every limit that `check_split` rests on, with its reason.

Chance says whether an effect is real, but not how large one must be to matter, so
most of these are judgements. `make bench-accuracy` shows what a change to one costs.
"""

# How much is looked at. A report says so wherever one of these cuts it short.
SAMPLE_ROWS = 2000  # enough to know a share to within about 2%
FOLLOWED_UP = 300  # rows that get slow work, such as reading word by word
WIDE = 60  # columns; a copy or a unit shows in any few dozen
DENSE_CELLS = 50_000_000  # of a sparse matrix, which is 400 MB once it is dense
ARRAY_ELEMENTS = 256  # of each image or embedding, for nearness; equality sees all

# What a column is.
ALL_DIFFERENT = 0.9  # distinct values a row: an id, allowing for a few copies
VARIED = 0.25  # and enough of them that their spacing shows how often they tie
ID_STEP = 3  # row numbers still look like that with two rows in three removed
FINE_VALUES, FINE_TIES = 8, 0.3  # if coarser, distance says no more than equality does
DEFAULT = 0.02  # a value in this share of rows may be a default, such as -999
HUGE = 1e100  # a code for "unknown", whose square would overflow
TEXT = (3, 0.4), (8, 0.1)  # words, distinct share: a category's name is short or recurs
DATE_WORDS = 8  # with more, it is a text that starts with a date, as in a log
LONG_ARRAY = 8  # elements; shorter lists, such as tags, can be equal by chance
MOST_CLASSES = 20  # a number with more values is an amount
REBALANCED = 0.2  # in a class's share between the sides: more than a shuffle gives

# How little is too little to judge.
CLASS_ROWS = 4  # the fewest rows that make a pattern and not an accident
FLAG_ROWS = 10  # ten heads and ten tails do not line up by luck
FEWEST_ROWS = 30  # the usual least for trusting a mean and its standard error
NARROW = 5  # in fewer columns, rows are alike by chance
FEWEST_UNITS, MANY_UNITS = 16, 30  # fewer are species or shops, and then districts
RAREST = 1 / 80  # of test rows: an inferred sign in fewer is too often noise
SOME = 0.1  # of rows: enough to move a score
NEW_ROWS = 0.5  # of its rows must be new, for a second finding of one kind to be shown

# Chance.
ALARM = 3e-4  # for one test; about 30 are made, for 1% of false alarms in all
SLACK = 3  # times an estimate of chance, which columns that depend on others lower
EXCESS, UNSEEN = 1.5, 2  # times a rate that was counted, with a pair added for luck
LEAK_CHANCE_SHARE = 0.1  # if chance may explain more of the matches, it is a suspect
CHANCE_CELLS, CHANCE_ROWS = 400_000, (2000, 20_000)  # near misses show in this many
MOST_PARTS, RANDOM_CUTS = 24, 12  # the cost grows with both, and the estimate hardly
UNUSUAL_SHARES = 0.5, 0.2  # copies stand out best among the rarest rows
MISSES_DUE = 3  # the rule of three: none seen is then unlikely at 5%
COMPUTED = 2e-4  # of variance left: a column that was worked out and then rounded

# Edited rows and texts.
DECIMALS = 7  # finer rounding leaves a near-copy, which is found as one
EDITED_CHANCE_SHARE = 0.05  # half that for equal rows, since several keys are tried
RAREST_EDITS = 1 / 60  # real tables have a few such pairs: semi-detached houses
MOST_WORDS, USUAL_TEXTS = 60, 1500  # a copy shows by then, and so does each template
STOCK_WORDS = 4  # anyone may write a shorter text, or twice that if it is common
OWN_PAIRS = 3  # of words that no other text has; a template's rare slot gives two
RARE_TEXT = 1e-7  # twins expected; low, since bigrams make templates look too rare
JACCARD = 0.7  # of words in common: one or two changed in a sentence of ten
SHARED_OPENING = 8  # an opening that more texts share points at none of them
BESIDE_TEXT = 3  # in a table with more features, the text is not the whole row

# The model that remembers. Each ratio is of its squared errors.
MEMORY_ROWS, TREES = 4000, 20  # a third of a second, and a ratio to within about 10%
MEMORY_ERRORS = 2  # standard errors; fewer than usual, as it must be large as well
REPEATS_RATIO = 1.1  # low, as chance twins add noise and give under 1
UNIT_RATIO = 2  # a district or a make gives less, given the other columns
SERIES_RATIO = 1.25  # a smooth effect of a date, such as age, gives less
RATIO_STEPS = REPEATS_RATIO, SERIES_RATIO, 1.5, 2, 5  # all the precision that it has
TIME_BLOCKS = 10  # each long enough to be forecast, and short enough to keep a trend
TIME_RUN_ROWS = 100  # a long series is sampled in runs, so that neighbours survive

# A column that names units.
UNIT_DISTINCT = 0.75  # distinct values a row: with more there are too few repeats
UNIT_ON_TARGET, UNIT_ON_INPUTS = 0.3, 0.15  # correlations; a category moves only one
UNIT_TARGET_ERRORS, UNIT_INPUT_ERRORS = 4, 2  # any column may pass; many inputs must

# Distance between rows, and near-copies.
SPACE_COLUMNS = 32  # a near-copy is near in any few dozen, so more add only cost
FEWEST_PIXELS = 16  # a 4 by 4 image
WINSORISE = 0.95  # leaves out codes for "unknown", which are rarer than 1 in 20
RIDGE = 0.2  # of the mean variance, so that whitening does not blow up noise
TIE_DISTANCE = 0.4  # steps: how far apart two values that round alike usually were
SEARCH_PAIRS, SEARCH_ROWS = 12e6, (128, 600)  # fewer rows as each search gets longer
NEIGHBOURS = 64  # reaches past a cluster of 24 rows; larger ones are thinned
INNER_NEIGHBOURS = 8  # a row with up to this many copies still has room around it
THINNER, NEAR_SLACK = 0.8, 2  # real tables are thinner in places than on average
NEAR_CHANCES = 1e-2, 1e-3, 1e-5, 1e-8  # from many loose pairs to a few tight ones
NEAR_RATIOS = 0.05, 0.1, 0.2, 0.3, 0.45  # likewise; beyond these nothing is near
SURE_RATIO, SURE_SHARE = 0.1, 0.04  # a leak needs pairs this tight, and this many

# Blends.
OVERSAMPLED = 0.25  # of the largest class: nobody oversamples to less
BLEND_ROWS, BLEND_CELLS, BLEND_COLUMNS = 60, 1_000_000, 256  # a tenth of a second
ROUNDING, BLEND_LENGTH = 3e-7, 4  # single precision; and times the rounding, for a line

# Clusters. A scale is three neighbours: inside the cluster, at its edge, and beyond.
CLUSTER_SCALES = [(1, 2, 8), (1, 3, 12), (2, 4, 16), (3, 6, 24), (4, 8, 32)]
CLUSTER_SCALES += [(6, 10, 32), (8, 12, 40), (10, 16, 48), (14, 20, 64), (16, 24, 64)]
THINNING, THINNED_ROWS = 5, 200  # each round shrinks clusters fivefold, and is cheap
JUMP = 1.4  # independent rows give 1, but a curved sheet can give up to about this
JUMP_ERRORS = 5  # standard errors, not 3, since rows of one cluster share their luck
GAP_JUMP = 2.2  # a jump this large means empty space between clusters
MOST_JUMP = 0.7  # of rows: by chance half of them jump a little
SLIGHT_JUMP = 1.15  # is enough if the target agrees; an intricate rule gives less
LABEL_NEAREST, LABEL_BEYOND = 0.55, 0.85  # it halves the loss, where they barely help
CROSSING = 0.5  # of what a shuffle gives; a right split gives far less

# Giveaways. An error is the share of the target's variation that is left.
GIVEAWAY_CELLS = 200_000  # a wide table gives up rows, and never columns
COMMON_CLASS_ROWS = 50  # are kept beside a rare class, to show what is usual
AMOUNT_ERROR = 0.03  # an R² of 0.97, which one honest measurement seldom reaches
CLASS_ERROR = 0.05  # two classes 4.3 standard deviations apart: an AUC of 0.999
RECODED_ERROR = 0.22  # a flag that agrees with the class in 19 rows out of 20
TYPOS = 0.1  # of rows may differ, in a column that otherwise equals the target
SURE_ERROR = 0.001  # no measurement is this good: a leak
TIGHT, LOOSE = 0.01, 0.1  # of variance within classes: a noisy code, or a measurement
STRONG_ERROR = 0.4  # if other columns reach this, the classes are simply far apart
LUCKY_COLUMN = 1e-3  # the chance that any of the columns does as well by luck
STRENGTH_LAGS = 8  # neighbours, which cut the noise in a ranking to about a third
HISTORY_ROWS = 5000  # the latest, which hold several days of every shop
LAGGED = 0.8  # of values are other rows' targets: a lag, allowing for the first rows
RIVAL_TIMES = 3  # errors within this factor are about as good
GAP_CORRELATION = 0.88  # Matthews', of gaps with classes: right in 19 rows out of 20
FLAG_CORRELATION = 0.95  # more, since honest amounts are often 0 for most of a class

# Formulas.
EXACT_ERROR = 1e-6  # what rounding to the penny leaves
SUM_ERROR = 0.012  # a fee or a tax may be left out; honest weights are seldom all 1
PRODUCT_ERROR = 0.002  # less, since in logarithms honest weights often are
NEAR_ONE = 0.25  # a fee that grows with one part raises its weight
MOST_WEIGHTED = 5  # a longer exact rule is more likely the task itself
MOST_TERMS, FORMULA_ROWS = 30, 100  # a questionnaire's total, with three rows a term
