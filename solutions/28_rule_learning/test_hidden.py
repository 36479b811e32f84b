"""Hidden checks for rule learning."""

from itertools import product

import numpy as np

from autograder.checks import as_integers, as_parts, core, expect, require

# Every combination of three columns, whose categories are not all from 0.
GRID = np.array(list(product([0, 1], [-1, 0, 1], [0, 1, 5])))
RULES = [[], [(1, -1)], [(2, 5), (0, 0)], [(1, 0), (2, 1), (0, 1)], [(0, 7)]]
# Beams of width 1, 2 and 50 cover this table with three different rule sets.
NARROW_MISS = "000100011011", "001010110001", "100000001011", "001110111101", "001000101110"


def table(rng, *columns):
    """(X, y) from a string of digits for each column, the last being y.

    Shuffling the rows and shifting the categories change no tie, so a table that was made to
    show one mistake does so on every seed.
    """
    digits = rng.permutation(np.array([list(map(int, column)) for column in columns]).T)
    return digits[:, :-1] + rng.integers(3), digits[:, -1]


def on_grid(rng):
    """Each combination once as a positive, once as a negative, and then seven more at random."""
    X = np.vstack([GRID, GRID, rng.choice(GRID, 7)])
    y = np.concatenate([[1] * 18, [0] * 18, rng.integers(2, size=7)])
    order = rng.permutation(len(y))
    return X[order], y[order]


def noisy(rng, n=24, classes=2):
    X = rng.integers([2, 3, 2, 3], size=(n, 4)) - 1
    pattern = ((X[:, 1] == 1) + (X[:, 0] == X[:, 2]) * (X[:, 3] + 1)) % classes
    return X, np.where(rng.random(n) < 0.3, rng.integers(classes, size=n), pattern)


def random_rule(rng, X, length):
    """A rule that covers at least one row of X."""
    x = rng.choice(X)
    return [(int(j), int(x[j])) for j in rng.permutation(len(x))[:length]]


def as_conditions(result):
    return [tuple(as_integers(item, (2,), "a condition").tolist()) for item in as_parts(result)]


class TestCovers:
    @core
    def test_random(self, agree, rng):
        """Covers the rows that meet every condition."""
        for rule in RULES[1:4]:
            agree(rule, rng.permutation(GRID))

    def test_extremes(self, agree, rng):
        """Works for the empty rule, an unseen category, and few rows or none."""
        for rule, n in product(RULES, [0, 1, 3]):
            agree(rule, rng.choice(GRID, n))


class TestCoverage:
    @core
    def test_random(self, agree, rng):
        """Matches the definition for rules of any length."""
        X, y = on_grid(rng)
        for rule in RULES[:4]:
            agree(rule, X, y)
        agree([(0, 1)], GRID, (GRID[:, 0] * GRID[:, 1] == 1).astype(int))
        agree([(0, 1)], GRID, GRID[:, 0])

    def test_extremes(self, agree, rng):
        """Works when a rule covers nothing, or rows of one kind only."""
        agree(RULES[4], *on_grid(rng))
        for label in (0, 1):
            agree(RULES[2], GRID, np.full(18, label))


class TestRuleAccuracy(TestCoverage):
    """The same inputs."""


class TestMEstimate(TestCoverage):
    def test_m(self, agree, rng):
        """Works for any m."""
        for m in (0.5, 7):
            agree(RULES[2], *on_grid(rng), m=m)


class TestFoilGain:
    @core
    def test_random(self, agree, rng):
        """Is the rise in log-accuracy, times the positive rows kept."""
        for _ in range(4):
            X, y = on_grid(rng)
            *rule, condition = random_rule(rng, X, int(rng.integers(1, 4)))
            agree(rule, condition, X, y)
        y = (GRID.sum(axis=1) > 0).astype(int)
        agree([], (1, 0), GRID, y)
        agree([(0, 0)], (1, -1), GRID, y)

    def test_no_positives(self, agree, rng):
        """Is 0 when no positive row is left, or none was covered to begin with."""
        X = rng.permutation(GRID)
        for rule, condition in [([], (0, 0)), ([], (1, 9)), ([(0, 0)], (1, 1))]:
            agree(rule, condition, X, X[:, 0])


class TestCandidateConditions:
    def check(self, student, reference, *problem):
        result = student.candidate_conditions(*problem)
        found = as_conditions(list(result) if isinstance(result, set) else result)
        expect(found, set(reference.candidate_conditions(*problem)))

    @core
    def test_random(self, student, reference, rng):
        """Offers the conditions on unused columns that keep a positive row."""
        for length in range(4):
            X, y = noisy(rng)
            self.check(student, reference, random_rule(rng, X, length), X, y)
        for rule in RULES[:3]:
            self.check(student, reference, rule, GRID, (GRID.sum(axis=1) > 1).astype(int))

    def test_none_left(self, student, reference, rng):
        """Offers nothing once every column is used, or no positive row is covered."""
        for rule in RULES[3:]:
            self.check(student, reference, rule, *on_grid(rng))


class TestGrowRule:
    def check(self, student, reference, X, y):
        rule = as_conditions(student.grow_rule(X, y))
        for k in range(len(rule) + 1):
            start = rule[:k]
            options = reference.candidate_conditions(start, X, y)
            gains = {option: reference.foil_gain(start, option, X, y) for option in options}
            best = max(gains.values(), default=0)
            if k == len(rule):
                require(best <= 1e-9, f"The rule stops, although a condition gains {best:.4g}.")
            else:
                require(best > 1e-9, f"The rule goes on after {start}, where no condition gains.")
                chosen = gains.get(rule[k], 0)
                require(chosen >= best - 1e-9, f"After {start}, {rule[k]} is not a best condition.")

    @core
    def test_random(self, student, reference, rng):
        """Adds a condition of highest gain, until none gains."""
        self.check(
            student, reference, *table(rng, "1001111010", "1111011111", "1000111101", "0100111111")
        )
        for n in (10, 20, 30, 40):
            self.check(student, reference, *noisy(rng, n))

    def test_long_rule(self, student, reference, rng):
        """Uses every column if it must, and takes a gain however small."""
        self.check(student, reference, GRID, (np.arange(18) == rng.integers(18)).astype(int))
        self.check(student, reference, *table(rng, "0" * 40 + "1", "10" * 20 + "0"))
        # Shedding one negative row of 2000 gains 0.0007 bits.
        self.check(student, reference, *table(rng, "0" * 2000 + "1", "1" + "0" * 2000))

    def test_no_gain(self, student, reference, rng):
        """Stays empty for exclusive-or, and for rows of one kind."""
        for y in ("0110", "0000", "1111"):
            self.check(student, reference, *table(rng, "0011", "0101", y))


class TestBeamSearch:
    @core
    def test_random(self, agree, rng):
        """Returns the best rule of any length up to the limit."""
        for width, max_length in product([1, 2, 4], [1, 2, 3]):
            agree(*noisy(rng), width, max_length)

    def test_width(self, agree, rng):
        """Keeps just `width` rules in the beam."""
        for width in (1, 2, 50):
            agree(*table(rng, "1111110000", "0011010011", "1100010101", "1111000110"), width, 2)

    def test_copies(self, agree, rng):
        """Gives the same conditions only one place in the beam."""
        columns = "001000000001", "000010110100", "001100000101", "000110000111", "000000001110"
        agree(*table(rng, *columns), 2, 3)

    def test_ties(self, agree, rng):
        """Breaks a tie by positive rows, then length, then the conditions."""
        agree(*table(rng, "0112", "1110"), 1, 1)
        agree(*table(rng, "000", "210", "210", "110"), 3, 2)
        agree(*table(rng, "0011", "0101", "0110"), 3, 2)

    def test_limits(self, agree, rng):
        """Works for no rounds, more rounds than columns, and rows of one kind."""
        for y, max_length in product(["0001", "0000", "1111"], [0, 5]):
            agree(*table(rng, "0011", "0101", y), 2, max_length)

    def test_past_a_pure_rule(self, agree, rng):
        """Goes on after a rule of accuracy 1, since a longer one may cover more."""
        agree(*table(rng, "210122", "002010", "101102", "110001"), 2, 2)


class TestPredictRuleSet:
    @core
    def test_random(self, agree, rng):
        """Calls a row positive if any rule covers it."""
        agree(RULES[1:], rng.permutation(GRID))
        for count in (1, 2, 4):
            agree([random_rule(rng, GRID, 2) for _ in range(count)], GRID)

    def test_extremes(self, agree, rng):
        """Works for no rules, an empty rule, and no rows."""
        for rules, n in product([[], [[]], RULES], [0, 3]):
            agree(rules, rng.choice(GRID, n))


class TestSequentialCovering:
    def check(self, student, reference, *problem, **options):
        # As a tuple, so that no rules differ from one empty rule.
        expected = tuple(reference.sequential_covering(*problem, **options))
        expect(student.sequential_covering(*problem, **options), expected)

    @core
    def test_random(self, student, reference, rng):
        """Learns each rule on the rows that the earlier ones leave."""
        for width, max_length in [(1, 2), (3, 1), (2, 3)]:
            self.check(student, reference, *noisy(rng, 18), width, max_length)

    def test_impure_rules(self, student, reference, rng):
        """Removes covered negative rows too, and by default keeps an accuracy of just 0.5."""
        self.check(student, reference, *table(rng, "1121112211", "0202112210", "1111000110"), 1, 1)
        self.check(student, reference, *table(rng, "0" * 21, "1" * 10 + "0" * 11), 1, 1)

    def test_min_accuracy(self, student, reference, rng):
        """Stops at the first rule that is not accurate enough."""
        X, y = table(rng, "0011112222", "1111101000")
        for least in (0.0, 0.75, 1.0):
            self.check(student, reference, X, y, 2, 1, min_accuracy=least)

    def test_one_kind(self, student, reference, rng):
        """Learns the empty rule from positive rows alone, and no rule without any."""
        for n, label in [(5, 1), (5, 0), (0, 0)]:
            X, y = rng.choice(GRID, n), np.full(n, label)
            self.check(student, reference, X, y, 2, 2, min_accuracy=0.0)

    def test_width(self, student, reference, rng):
        """Searches with a beam of the given width."""
        for width in (1, 2, 50):
            self.check(student, reference, *table(rng, *NARROW_MISS), width, 2)


class TestPruneRule:
    @core
    def test_random(self, agree, rng):
        """Keeps the most accurate prefix."""
        for length in (1, 2, 3, 3, 4, 4):
            X, y = noisy(rng, 40)
            agree(random_rule(rng, X, length), X, y)

    def test_every_length(self, agree, rng):
        """Tries every prefix, past a dip and up to the whole rule."""
        rule, X = (
            [(2, 1), (0, 1), (1, 1)],
            np.array([[1, 1, 1]] * 2 + [[1, 0, 1]] + [[0, 0, 1]] * 3),
        )
        for y in ([1, 0, 0, 1, 1, 1], [1, 0, 1, 0, 0, 0], [1, 1, 0, 0, 0, 0]):
            order = rng.permutation(6)
            agree(rule, X[order], np.array(y)[order])

    def test_shortest(self, agree, rng):
        """Gives a tie to the shortest prefix, but keeps one condition."""
        X = rng.permutation(GRID)
        for rule in ([(0, 1), (1, 1)], [(0, 0), (2, 5)], [(1, 7), (0, 1)]):
            agree(rule, X, X[:, 0])

    def test_nothing_covered(self, agree, rng):
        """Rates a prefix that covers no row no higher than one that is always wrong."""
        X = rng.permutation(GRID)
        agree([(0, 0), (1, 7)], X, X[:, 0])


class TestReducedErrorPrune:
    def check(self, student, reference, *problem):
        expected = tuple(reference.reduced_error_prune(*problem))
        expect(student.reduced_error_prune(*problem), expected)

    @core
    def test_random(self, student, reference, rng):
        """Deletes rules and last conditions for as long as the errors fall."""
        for count in (1, 2, 3, 4, 5, 6, 6, 6):
            X, y = noisy(rng)
            rules = [random_rule(rng, X, int(rng.integers(1, 4))) for _ in range(count)]
            self.check(student, reference, rules, X, y)

    def test_best_step(self, student, reference, rng):
        """Takes the step that helps most, and none that does not help."""
        X, y = table(rng, "001111000", "010000000", "011001100", "100000011")
        rules = [[(0, 0), (2, 1)], [(2, 0), (1, 1)], [(0, 1)]]
        self.check(student, reference, rules, X - X.min(), y)

    def test_ties(self, student, reference, rng):
        """Prefers the earliest rule, and deleting it to shortening it."""
        X, y = table(rng, "0000", "0011", "0011")
        self.check(student, reference, [[(0, 0), (1, 0)]], X - X.min(), y)
        X, y = table(rng, "01", "01", "01")
        self.check(student, reference, [[(0, 1), (1, 0)], [(1, 1), (0, 0)]], X - X.min(), y)

    def test_extremes(self, student, reference, rng):
        """May delete every rule, but never empties one."""
        for rules, label in product([[], [[]], [[(0, 1)]], RULES[1:]], [0, 1]):
            self.check(student, reference, rules, rng.permutation(GRID), np.full(18, label))

    def test_one_condition(self, student, reference, rng):
        """Drops only the last condition in a step, even if dropping others would help."""
        rules = [[(int(column), 0) for column in rng.permutation(3)]]
        for row in 1 - np.eye(3, dtype=int):
            self.check(student, reference, rules, np.array([row, row]), np.array([1, 1]))
            self.check(student, reference, rules, 1 - row[None], np.array([1]))


class TestPredictDecisionList:
    @core
    def test_random(self, agree, rng):
        """Takes the label of the first rule that covers each row."""
        for default in (2, 5, 0):
            entries = list(zip(RULES[1:], rng.permutation(4).tolist(), strict=True))
            agree(entries, default, rng.permutation(GRID))

    def test_default_label(self, agree, rng):
        """Lets a rule settle a row even with the default's own label."""
        for label in (0, 1):
            agree([(RULES[1], label), ([], 2), (RULES[2], 3)], label, rng.permutation(GRID))

    def test_no_entries(self, agree, rng):
        """Gives every row the default when there are no entries."""
        agree([], int(rng.integers(1, 9)), GRID[:1])


class TestLearnDecisionList:
    @core
    def test_random(self, agree, rng):
        """Learns rules for the rarer labels first, and leaves the commonest as the default."""
        for classes, width, max_length in [(2, 1, 2), (3, 2, 1), (4, 2, 3)]:
            agree(*noisy(rng, 20, classes), width, max_length)

    def test_remaining_rows(self, agree, rng):
        """Learns each label's rules on the rows that no earlier rule covers."""
        agree(*table(rng, "112001120", "211100101", "000111121"), 1, 1)

    def test_order(self, agree, rng):
        """Orders the labels once, with the lower first in a tie, and skips absent ones."""
        agree(*table(rng, "001122", "552277"), 1, 1)
        # Label 0's rule removes two rows of label 2, which is then no longer the commonest.
        agree(*table(rng, "000001111222", "000221111222"), 1, 1)

    def test_default(self, agree, rng):
        """Keeps the commonest label of all as the default, whichever rows are left."""
        agree(*table(rng, "00000011111", "00044411234"), 1, 1)
        # No row is left by label 2's turn.
        agree(*table(rng, "0011", "0213"), 1, 1)

    def test_one_label(self, agree, rng):
        """Needs no rule when only one label occurs."""
        agree(GRID, np.full(18, rng.integers(5)), 2, 2)

    def test_width(self, agree, rng):
        """Searches with a beam of the given width."""
        for width in (1, 2, 50):
            agree(*table(rng, *NARROW_MISS), width, 2)
