"""Public checks for rule learning. All the data is made up."""

import numpy as np

from autograder.checks import as_integers, as_parts, core, expect, rule_out


def table(*columns):
    """(X, y) from one string of digits for each column. The last is y."""
    digits = np.array([list(map(int, column)) for column in columns]).T
    return digits[:, :-1], digits[:, -1]


# The lesson's example: sky, wind, and whether to cycle.
X, Y = table("000111122", "001001101", "111110000")
CLEAR, GREY, RAIN, CALM, GALE = (0, 0), (0, 1), (0, 2), (1, 0), (1, 1)
SNOW = (0, 3)

# Beams of different widths cover this table with different rules.
NARROW_MISS = table("011000000111", "101111001100", "100101110110", "110010110010", "111100001000")


def as_conditions(result):
    items = as_parts(list(result) if isinstance(result, set) else result)
    return [tuple(as_integers(item, (2,), "a condition").tolist()) for item in items]


class TestCovers:
    @core
    def test_examples(self, student):
        """Covers the rows that meet every condition."""
        expect(student.covers([GREY], X), np.isin(np.arange(9), [3, 4, 5, 6]))
        expect(student.covers([CALM, GREY], X), np.isin(np.arange(9), [3, 4]))

    def test_empty_rule(self, student):
        """Covers every row with the empty rule."""
        expect(student.covers([], X[:2]), [True, True])


class TestCoverage:
    @core
    def test_examples(self, student):
        """Counts the covered rows of each kind."""
        expect(student.coverage([CALM], X, Y), (4, 1))
        expect(student.coverage([GREY, GALE], X, Y), (0, 2))

    def test_extremes(self, student):
        """Works for rules that cover everything and nothing."""
        expect(student.coverage([], X, Y), (5, 4))
        expect(student.coverage([SNOW], X, Y), (0, 0))


class TestRuleAccuracy:
    @core
    def test_examples(self, student):
        """Is the positive share of the covered rows."""
        expect(student.rule_accuracy([CALM], X, Y), 0.8)
        expect(student.rule_accuracy([GALE], X, Y), 0.25)

    def test_covers_nothing(self, student):
        """Is 0 for a rule that covers nothing."""
        expect(student.rule_accuracy([SNOW], X, Y), 0)


class TestMEstimate:
    @core
    def test_examples(self, student):
        """Pulls the accuracy towards the prior."""
        expect(student.m_estimate([CLEAR], X, Y), 37 / 45)
        expect(student.m_estimate([CALM], X, Y, m=9), 9 / 14)

    def test_covers_nothing(self, student):
        """Is the prior for a rule that covers nothing."""
        expect(student.m_estimate([SNOW], X, Y), 5 / 9)


class TestFoilGain:
    @core
    def test_examples(self, student):
        """Is the rise in log-accuracy, times the positive rows kept."""
        expect(student.foil_gain([], CLEAR, X, Y), 2.5439907)
        expect(student.foil_gain([GREY], CALM, X, Y), 2)

    def test_bad_conditions(self, student):
        """Is negative if the accuracy falls, but 0 if no positive row is left."""
        expect(student.foil_gain([], GALE, X, Y), -1.1520031)
        expect(student.foil_gain([], RAIN, X, Y), 0)


class TestCandidateConditions:
    @core
    def test_examples(self, student):
        """Offers the conditions on unused columns that keep a positive row."""
        found = as_conditions(student.candidate_conditions([], X, Y))
        rule_out(RAIN in found, "A condition that only negative rows meet is offered.")
        rule_out(len(set(found)) < len(found), "A condition is listed more than once.")
        expect(found, {CLEAR, GREY, CALM, GALE})
        found = as_conditions(student.candidate_conditions([GREY], X, Y))
        rule_out(CLEAR in found or GREY in found, "A column that the rule already uses is offered.")
        rule_out(
            GALE in found,
            "A condition is offered although no positive row meets both it and the rule.",
        )
        expect(found, {CALM})

    def test_none_left(self, student):
        """Offers nothing once every column is used."""
        expect(as_conditions(student.candidate_conditions([GREY, CALM], X, Y)), set())


class TestGrowRule:
    @core
    def test_examples(self, student):
        """Adds the condition of highest gain, until none gains."""
        expect(student.grow_rule(X, Y), [CLEAR])
        expect(student.grow_rule(X[3:], Y[3:]), [CALM, GREY])

    def test_pure_sliver(self, student):
        """Prefers a large and nearly pure group to a single row."""
        X, y = table("1001111010", "1111011111", "1000111101", "0100111111")
        expect(student.grow_rule(X, y), [(2, 1), (0, 0)])

    def test_one_kind(self, student):
        """Stays empty when all the rows are of one kind."""
        expect(student.grow_rule(X[:5], Y[:5]), [])
        expect(student.grow_rule(X[5:], Y[5:]), [])


class TestBeamSearch:
    @core
    def test_examples(self, student):
        """Returns the best rule of any length up to the limit."""
        expect(student.beam_search(X, Y, 2, 2), [CLEAR])
        expect(student.beam_search(X[3:], Y[3:], 2, 1), [CALM])
        expect(student.beam_search(X[3:], Y[3:], 2, 2), [GREY, CALM])

    def test_width(self, student):
        """Finds with a wider beam what a narrow one misses."""
        X, y = table("1111110000", "0011010011", "1100010101", "1111000110")
        expect(student.beam_search(X, y, 1, 2), [(0, 1)])
        expect(student.beam_search(X, y, 2, 2), [(1, 0), (2, 1)])

    def test_copies(self, student):
        """Gives the same conditions only one place in the beam."""
        X, y = table("001000000001", "000010110100", "001100000101", "000110000111", "000000001110")
        expect(student.beam_search(X, y, 2, 3), [(0, 0), (1, 1), (2, 1)])

    def test_ties(self, student):
        """Breaks a tie by the positive rows covered, and then by the conditions."""
        expect(student.beam_search(*table("0112", "1110"), 1, 1), [(0, 1)])
        expect(student.beam_search(*table("210", "110"), 1, 1), [(0, 1)])

    def test_past_a_pure_rule(self, student):
        """Goes on after a rule of accuracy 1, since a longer one may cover more."""
        X, y = table("121112", "210202", "112010", "110100")
        expect(student.beam_search(X, y, 2, 2), [(0, 1), (1, 2)])


class TestPredictRuleSet:
    @core
    def test_examples(self, student):
        """Calls a row positive if any rule covers it."""
        expect(student.predict_rule_set([[CLEAR], [CALM, GREY]], X), Y)
        expect(student.predict_rule_set([[CLEAR], [CALM]], X), [1, 1, 1, 1, 1, 0, 0, 1, 0])

    def test_extremes(self, student):
        """Tells having no rules from having an empty rule."""
        expect(student.predict_rule_set([], X[:2]), [0, 0])
        expect(student.predict_rule_set([[]], X[:2]), [1, 1])


class TestSequentialCovering:
    @core
    def test_examples(self, student):
        """Learns each rule on the rows that the earlier ones leave."""
        expect(student.sequential_covering(X, Y, 2, 2), ([CLEAR], [GREY, CALM]))
        expect(student.sequential_covering(X, Y, 2, 1), ([CLEAR], [CALM]))

    def test_impure_rules(self, student):
        """Removes covered negative rows too, and keeps a rule of exactly min_accuracy."""
        X, y = table("1121112211", "0202112210", "1111000110")
        expect(student.sequential_covering(X, y, 1, 1), ([(1, 2)], [(0, 2)], [(1, 0)]))

    def test_min_accuracy(self, student):
        """Stops at the first rule that is not accurate enough."""
        expect(student.sequential_covering(X, Y, 2, 1, min_accuracy=0.9), ([CLEAR],))

    def test_width(self, student):
        """Searches with a beam of the given width."""
        rules = ([(0, 1), (2, 0)], [(2, 0), (3, 0)], [(0, 0), (1, 1)])
        expect(student.sequential_covering(*NARROW_MISS, 2, 2), rules)


class TestPruneRule:
    @core
    def test_examples(self, student):
        """Keeps the most accurate prefix."""
        expect(student.prune_rule([CALM, GREY], X, Y), [CALM, GREY])
        expect(student.prune_rule([CALM, RAIN], X, Y), [CALM])

    def test_dip(self, student):
        """Looks past a prefix that is worse than its neighbours."""
        X, y = table("111000", "110000", "111111", "100111")
        expect(student.prune_rule([(2, 1), (0, 1), (1, 1)], X, y), [(2, 1)])

    def test_shortest(self, student):
        """Gives a tie to the shortest prefix, but keeps one condition."""
        expect(student.prune_rule([CLEAR, CALM], X, Y), [CLEAR])
        expect(student.prune_rule([RAIN, CALM], X, Y), [RAIN])

    def test_nothing_covered(self, student):
        """Rates a prefix that covers no row no higher than one that is always wrong."""
        expect(student.prune_rule([GALE, SNOW], X[5:], Y[5:]), [GALE])


class TestReducedErrorPrune:
    @core
    def test_examples(self, student):
        """Deletes rules and last conditions that cause errors."""
        rules = [[CLEAR, GALE], [RAIN], [CALM, GREY]]
        expect(student.reduced_error_prune(rules, X, Y), ([CLEAR], [CALM, GREY]))
        expect(student.reduced_error_prune([[RAIN]], X, Y), ())

    def test_best_step(self, student):
        """Takes the step that helps most, and none that does not help."""
        X, y = table("001111000", "010000000", "011001100", "100000011")
        rules = [[(0, 0), (2, 1)], [(2, 0), (1, 1)], [(0, 1)]]
        expect(student.reduced_error_prune(rules, X, y), ([(0, 0)], [(2, 0), (1, 1)]))

    def test_one_condition(self, student):
        """Drops only the last condition in a step, even if dropping others would help."""
        rule = [(0, 0), (1, 0), (2, 0)]
        for row in ([0, 1, 1], [1, 0, 0]):
            expect(student.reduced_error_prune([rule], np.array([row]), np.array([1])), (rule,))


class TestPredictDecisionList:
    @core
    def test_examples(self, student):
        """Takes the label of the first rule that covers each row."""
        entries = [([RAIN], 0), ([CALM], 2)]
        expect(student.predict_decision_list(entries, 1, X), [2, 2, 1, 2, 2, 1, 1, 0, 0])
        expect(student.predict_decision_list(entries[::-1], 3, X[6:]), [3, 2, 0])

    def test_no_entries(self, student):
        """Gives every row the default when there are no entries."""
        expect(student.predict_decision_list([], 4, X[:2]), [4, 4])


class TestLearnDecisionList:
    @core
    def test_examples(self, student):
        """Learns rules for the rarer labels first, and leaves the commonest as the default."""
        expect(student.learn_decision_list(X, Y, 2, 2), ([([RAIN], 0), ([GREY, GALE], 0)], 1))
        result = student.learn_decision_list(*table("112001120", "211100101", "000111121"), 1, 1)
        expect(result, ([([(0, 2)], 2), ([(1, 2)], 0)], 1))

    def test_default(self, student):
        """Keeps the commonest label of all as the default, whichever rows are left."""
        result = student.learn_decision_list(*table("0000111", "0033123"), 1, 1)
        expect(result, ([([(0, 0)], 0)], 3))

    def test_one_label(self, student):
        """Needs no rule when only one label occurs."""
        expect(student.learn_decision_list(X, np.full(9, 3), 2, 2), ([], 3))

    def test_width(self, student):
        """Searches with a beam of the given width."""
        entries = [([(0, 1), (2, 0)], 1), ([(2, 0), (3, 0)], 1), ([(0, 0), (1, 1)], 1)]
        expect(student.learn_decision_list(*NARROW_MISS, 2, 2), (entries, 0))
