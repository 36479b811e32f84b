"""Public checks for decision trees. All the data is made up."""

import numpy as np
from check_helpers import DIAGONAL, DIAGONAL_LABELS, MIXED, RIVAL_LABELS, RIVALS

from autograder.checks import as_array, as_number, as_parts, core, expect, require, rule_out

# The lesson's example.
SKY = np.array([0, 0, 0, 1, 1, 2, 2, 2])
WIND = np.array([0, 0, 1, 0, 1, 0, 1, 1])
CYCLE = np.array([1, 1, 1, 1, 0, 0, 0, 0])
DAYS = np.column_stack([SKY, WIND])

# With one more day, no node has two equally common labels.
NINE_DAYS, NINE_LABELS = np.vstack([DAYS, [1, 1]]), np.append(CYCLE, 0)

YES, NO = {"label": 1}, {"label": 0}
GREY = {"label": 0, "feature": 1, "children": {0: YES, 1: NO}}
TREE = {"label": 0, "feature": 0, "children": {0: YES, 1: GREY, 2: NO}}
STUMP = {"label": 0, "feature": 0, "children": {0: YES, 1: NO, 2: NO}}
RIVAL_TREE = {
    "label": 1,
    "feature": 0,
    "children": {0: {"label": 1, "feature": 1, "children": {0: NO, 1: YES}}, 1: {"label": 2}},
}

# Information gain prefers the second column, and the gain ratio the first.
FINE, FINE_LABELS = np.array([[0, 3], [0, 5], [1, 7], [1, 9]]), np.array([0, 1, 2, 2])
FINE_TREE = {
    "label": 2,
    "feature": 1,
    "children": {3: NO, 5: YES, 7: {"label": 2}, 9: {"label": 2}},
}

STEPS = np.arange(9.0)  # A value for each label of MIXED.

GAPPY = np.array([0, 0, np.nan, 1, 1, 2, np.nan, 2])
WEIGHTS = np.array([1, 0.5, 2, 1, 3, 1, 0.25, 1])


def expect_between(threshold, low, high, what):
    threshold = as_number(threshold, what)
    require(low <= threshold < high, f"{what} is {threshold:g}, not from {low} to below {high}.")


def expect_split(split, feature, low, high):
    """Any threshold from low to below high makes the same split."""
    found, threshold = as_parts(split, 2)
    expect(found, feature, what="the feature")
    expect_between(threshold, low, high, "the threshold")


def rows_on_the_left(split, y):
    """How many rows go left when `split` is given the labels y at 0, 1, 2, ..."""
    values = np.arange(len(y), dtype=float)
    feature, threshold = as_parts(split(values[:, None], np.array(y)), 2)
    expect(feature, 0, what="the feature")
    return int(np.sum(values <= as_number(threshold, "the threshold")))


def depth(node):
    if not isinstance(node, dict) or "left" not in node:
        return 0
    return 1 + max(depth(node["left"]), depth(node.get("right")))


def cart(label, feature, threshold, left, right):
    return {
        "label": label,
        "feature": feature,
        "threshold": threshold,
        "left": left,
        "right": right,
    }


def expect_cart(node, wanted, what="the tree"):
    """Compare two trees. In `wanted`, each threshold is a range (low, high)."""
    require(isinstance(node, dict), f"{what} is not a dict.")
    expect(set(node), set(wanted), what=f"the set of keys of {what}")
    for key, value in wanted.items():
        if key == "threshold":
            expect_between(node[key], *value, f"{what}[{key!r}]")
        elif key in ("left", "right"):
            expect_cart(node[key], value, f"{what}[{key!r}]")
        else:
            expect(node[key], value, what=f"{what}[{key!r}]")


class TestGini:
    @core
    def test_examples(self, student):
        """Is 1 less the sum of the squared shares."""
        expect(student.gini(CYCLE), 0.5)
        expect(student.gini(np.array([0, 1, 1, 2])), 0.625)

    def test_any_labels(self, student):
        """Takes any integers or strings, even if all are the same."""
        expect(student.gini(np.array(["no", "yes", "yes"])), 4 / 9)
        expect(student.gini(np.array([-1, -1])), 0)


class TestEntropy:
    @core
    def test_examples(self, student):
        """Measures the entropy in bits."""
        expect(student.entropy(np.array([0, 1, 1, 1])), 0.81127812)
        expect(student.entropy(np.array([0, 1, 1, 2])), 1.5)

    def test_any_labels(self, student):
        """Takes any integers or strings, even if all are the same."""
        expect(student.entropy(np.array([0, 2])), 1)
        expect(student.entropy(np.array([1, 1])), 0)
        expect(student.entropy(np.array(["no", "yes", "maybe"])), np.log2(3))
        expect(student.entropy(np.array([-1, 1])), 1)


class TestMisclassification:
    @core
    def test_examples(self, student):
        """Is the share outside the commonest label."""
        expect(student.misclassification(np.array([0, 1, 1, 1])), 0.25)
        expect(student.misclassification(MIXED), 4 / 9)

    def test_any_labels(self, student):
        """Takes any integers or strings, even if all are the same."""
        expect(student.misclassification(np.array(["no", "yes"])), 0.5)
        expect(student.misclassification(np.array([-1, -1])), 0)


class TestInformationGain:
    @core
    def test_examples(self, student):
        """Is the fall in entropy, with branches weighted by size."""
        expect(student.information_gain(SKY, CYCLE), 0.75)
        expect(student.information_gain(WIND, CYCLE), 0.18872188)

    def test_one_value(self, student):
        """Is 0 for an attribute with one value."""
        expect(student.information_gain(np.array([0, 0, 0]), np.array([0, 1, 1])), 0)

    def test_any_values(self, student):
        """Takes strings and negative numbers."""
        labels = np.array(["no", "maybe", "yes", "yes"])
        expect(student.information_gain(np.array(["grey", "grey", "blue", "blue"]), labels), 1)
        expect(student.information_gain(np.array([7, 7, -1, -1]), np.array([-1, 0, 1, 1])), 1)


class TestGainRatio:
    @core
    def test_examples(self, student):
        """Divides the gain by the intrinsic value."""
        expect(student.gain_ratio(SKY, CYCLE), 0.48037566)
        expect(student.gain_ratio(np.arange(8), CYCLE), 1 / 3)

    def test_one_value(self, student):
        """Is 0 for an attribute with one value."""
        expect(student.gain_ratio(np.array([0, 0, 0]), np.array([0, 1, 1])), 0)

    def test_any_values(self, student):
        """Takes strings and negative numbers."""
        labels = np.array(["no", "maybe", "yes", "yes"])
        expect(student.gain_ratio(np.array(["grey", "grey", "blue", "blue"]), labels), 1)
        expect(student.gain_ratio(np.array([7, 7, -1, -1]), np.array([-1, 0, 1, 1])), 1)


class TestC45Attribute:
    @core
    def test_examples(self, student):
        """Picks the best ratio among the columns of above-average gain."""
        expect(student.c45_attribute(DAYS, CYCLE), 0)
        expect(student.c45_attribute(np.column_stack([WIND, np.arange(8), SKY]), CYCLE), 2)

    @core
    def test_lopsided_split(self, student):
        """Passes over a column whose ratio is the best but whose gain is low."""
        columns = [
            [4, 4, 4, 3, 1, 0, 5, 5, 0, 1],  # Gain 0.41, ratio 0.18.
            [1, 2, 1, 0, 0, 2, 0, 1, 2, 0],  # Gain 0.33, ratio 0.21.
            [1, 1, 1, 1, 0, 1, 1, 1, 0, 0],  # Gain 0.19, ratio 0.22.
            [0, 1, 1, 1, 0, 0, 0, 1, 0, 1],  # Gain 0.03, ratio 0.03.
        ]
        y = np.array([1, 0, 1, 0, 0, 1, 0, 0, 0, 0])
        expect(student.c45_attribute(np.column_stack(columns), y), 1)

    @core
    def test_mean_gain(self, student):
        """Takes the mean over all columns, and then lets the ratio alone decide."""
        odd = np.arange(8) % 2
        X = np.column_stack([np.arange(8), CYCLE, odd, 1 - odd])  # Gains 2, 1, 0 and 0.
        expect(student.c45_attribute(X, np.arange(8) // 2), 1)

    def test_average_gain(self, student):
        """Drops a column of exactly average gain."""
        X = np.column_stack([np.arange(8), CYCLE, np.arange(8) % 2])  # Gains 2, 1 and 0.
        expect(student.c45_attribute(X, np.arange(8) // 2), 0)

    def test_equal_gains(self, student):
        """Lets every column compete when the gains are equal."""
        expect(student.c45_attribute(np.column_stack([np.arange(8), CYCLE]), CYCLE), 1)


class TestGainWithMissing:
    @core
    def test_examples(self, student):
        """Scales the gain on the known rows by their share."""
        expect(student.gain_with_missing(GAPPY, CYCLE, np.ones(8)), 0.5)
        expect(student.gain_with_missing(SKY.astype(float), CYCLE, np.ones(8)), 0.75)

    @core
    def test_weights(self, student):
        """Counts each row by its weight."""
        expect(student.gain_with_missing(GAPPY, CYCLE, WEIGHTS), 0.37354936)

    def test_nothing_known(self, student):
        """Is 0 when no value is known."""
        expect(student.gain_with_missing(np.full(8, np.nan), CYCLE, WEIGHTS), 0)

    def test_any_labels(self, student):
        """Takes strings and negative labels."""
        for y in (np.array(["no", "yes"])[CYCLE], 2 * CYCLE - 1):
            expect(student.gain_with_missing(GAPPY, y, WEIGHTS), 0.37354936)

    def test_integers(self, student):
        """Works on integer weights."""
        expect(student.gain_with_missing(GAPPY, CYCLE, np.full(8, 2)), 0.5)


class TestBranchWeights:
    @core
    def test_examples(self, student):
        """Keeps the branch's own rows, and a part of each missing row."""
        expect(student.branch_weights(GAPPY, np.ones(8), 1.0), [0, 0, 1 / 3, 1, 1, 0, 1 / 3, 0])
        expect(student.branch_weights(GAPPY, WEIGHTS, 0.0), [1, 0.5, 0.4, 0, 0, 0, 0.05, 0])

    def test_integers(self, student):
        """Works on integer weights."""
        expect(student.branch_weights(GAPPY, np.full(8, 2), 0.0), [2, 2, 2 / 3, 0, 0, 0, 2 / 3, 0])


class TestBestThreshold:
    @core
    def test_examples(self, student):
        """Returns the best midpoint and its gain."""
        expect(student.best_threshold(STEPS, MIXED), (2.5, 0.61219722))
        values = np.array([8.0, 1.0, 9.0, 3.0])
        expect(student.best_threshold(values, np.array([1, 0, 1, 0])), (5.5, 1))
        expect(student.best_threshold(values, np.array([1, 0, 1, 1])), (2, 0.81127812))
        expect(student.best_threshold(values, np.array([1, 1, 0, 1])), (8.5, 0.81127812))

    def test_repeated_values(self, student):
        """Cuts only between distinct values, and returns None if all are equal."""
        values, y = np.array([1.0, 1.0, 1.0, 2.0]), np.array([0, 0, 1, 1])
        expect(student.best_threshold(values, y), (1.5, 0.31127812))
        expect(student.best_threshold(np.array([2.0, 2.0]), np.array([0, 1])), None)

    def test_no_gain(self, student):
        """Returns a threshold even when it gains nothing."""
        expect(student.best_threshold(np.array([1.0, 2.0]), np.array([0, 0])), (1.5, 0))

    def test_any_labels(self, student):
        """Takes strings and negative labels."""
        for y in (np.array(["no", "yes", "maybe"])[MIXED], MIXED - 1):
            expect(student.best_threshold(STEPS, y), (2.5, 0.61219722))


class TestBestSplit:
    @core
    def test_examples(self, student):
        """Finds the lowest weighted Gini impurity over all columns."""
        zigzag = np.array([0, 0, 1, 1, 2, 0, 0, 2, 1, 2])
        cuts = [rows_on_the_left(student.best_split, y) for y in (zigzag, MIXED)]
        rule_out(
            cuts == [9, 2],
            "The two sides' impurities are not weighted by size, so a tiny pure side looks too "
            "good.",
        )
        rule_out(
            cuts == [7, 3], "This split is the best by entropy. CART goes by the Gini impurity."
        )
        expect_split(student.best_split(STEPS[:, None], MIXED), 0, 4, 5)
        expect_split(student.best_split(np.arange(10.0)[:, None], zigzag), 0, 1, 2)
        X = np.array([[1.0, 8.0], [2.0, 1.0], [3.0, 9.0], [4.0, 3.0]])
        expect_split(student.best_split(X, np.array([1, 0, 1, 0])), 1, 3, 8)

    @core
    def test_every_gap(self, student):
        """Tries every gap of a column, from the first to the last."""
        for cut in (1, 38, 119):
            y = (np.arange(120) < cut).astype(int)
            expect_split(student.best_split(np.arange(120.0)[:, None], y), 0, cut - 1, cut)

    def test_no_gain(self, student):
        """Returns a split even when it gains nothing."""
        split = student.best_split(STEPS[:2, None], np.array([0, 0]))
        rule_out(
            split is None,
            "A split that gains nothing is discarded. None is only for constant columns.",
        )
        expect_split(split, 0, 0, 1)

    def test_repeated_values(self, student):
        """Cuts only between distinct values, and returns None if every column is constant."""
        X = np.array([[5.0, 1.0], [5.0, 1.0], [5.0, 1.0], [5.0, 2.0]])
        expect_split(student.best_split(X, np.array([0, 0, 1, 1])), 1, 1, 2)
        split = student.best_split(X[:2], np.array([0, 1]))
        rule_out(
            isinstance(split, tuple | list),
            "Constant columns have no split with two sides, so the result should be None alone.",
        )
        expect(split, None)

    def test_any_labels(self, student):
        """Takes strings and negative labels."""
        for y in (np.array(["no", "no", "yes"]), np.array([-1, -1, 1])):
            expect_split(student.best_split(STEPS[:3, None], y), 0, 1, 2)


class TestRegressionSplit:
    @core
    def test_examples(self, student):
        """Finds the lowest weighted mean squared error over all columns."""
        bumpy = np.array([0.0, 0, 2, 6, 0, 9, 1])
        wavy = np.array([3.0, 0, 5, 9, 5, 2, 1, 6, 8])
        cuts = [rows_on_the_left(student.regression_split, y) for y in (wavy, bumpy)]
        rule_out(
            cuts == [8, 1],
            "The two sides' errors are not weighted by size, so a tiny side looks too good.",
        )
        rule_out(
            cuts == [7, 2],
            "The sides are scored by their standard deviations. The squared error has no root.",
        )
        rule_out(
            cuts == [4, 5],
            "Each side's size is counted twice: its summed squared error is weighted by size "
            "again.",
        )
        expect_split(student.regression_split(STEPS[:7, None], bumpy), 0, 2, 3)
        expect_split(student.regression_split(STEPS[:, None], wavy), 0, 1, 2)
        X = np.array([[1.0, 8.0], [2.0, 1.0], [3.0, 9.0], [4.0, 3.0]])
        expect_split(student.regression_split(X, np.array([5.5, 0.5, 6.0, 1.0])), 1, 3, 8)

    @core
    def test_every_gap(self, student):
        """Tries every gap of a column, from the first to the last."""
        for cut in (1, 38, 119):
            y = (np.arange(120) < cut).astype(float)
            expect_split(student.regression_split(np.arange(120.0)[:, None], y), 0, cut - 1, cut)

    def test_repeated_values(self, student):
        """Cuts only between distinct values, and returns None if every column is constant."""
        X = np.array([[5.0, 1.0], [5.0, 1.0], [5.0, 1.0], [5.0, 2.0]])
        y = np.array([0.0, 0.5, 3.0, 3.5])
        expect_split(student.regression_split(X, y), 1, 1, 2)
        expect(student.regression_split(X[:2], y[:2]), None)

    def test_no_gain(self, student):
        """Returns a split even when it gains nothing."""
        expect_split(student.regression_split(STEPS[:2, None], np.array([3.0, 3.0])), 0, 0, 1)


class TestMultivariateSplit:
    @core
    def test_examples(self, student):
        """Cuts across the least-squares direction, where the impurity is lowest."""
        X = np.array([[0.0, 1], [2, 3], [4, 6], [1, 0], [3, 2], [7, 4]])
        for y, weights, low, high in [
            (np.array([0, 0, 0, 1, 1, 1]), [0.25786164, -0.29200359], -0.189578, 0.292004),
            (np.array([0, 0, 0, 0, 0, 1]), [0.19496855, -0.098831986], -0.969452, -0.387241),
        ]:
            w = as_array(student.multivariate_split(X, y), (3,))
            expect(w[1:], weights, what="w[1:]")
            expect_between(w[0], low, high, "w[0]")

    @core
    def test_gini(self, student):
        """Cuts by the Gini impurity, where entropy or the error rate would cut elsewhere."""
        for y, low, high in [
            ([1, 0, 0, 1, 1, 0, 1, 1], -0.178572, -0.119047),
            ([0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0], -0.318182, -0.254545),
        ]:
            w = student.multivariate_split(np.arange(len(y), dtype=float)[:, None], np.array(y))
            expect_between(as_array(w, (2,))[0], low, high, "w[0]")


class TestPredictId3:
    @core
    def test_examples(self, student):
        """Follows each row down to its leaf."""
        expect(student.predict_id3(TREE, DAYS), CYCLE)
        expect(student.predict_id3(GREY, DAYS), 1 - WIND)

    def test_unseen_category(self, student):
        """Stops at a node that has no child for the row."""
        tree = {"label": 2, "feature": 0, "children": {0: YES, 1: {**GREY, "label": 3}}}
        expect(student.predict_id3(tree, np.array([[5, 0], [1, 5]])), [2, 3])

    def test_small(self, student):
        """Works for a single leaf, and for no rows."""
        expect(student.predict_id3(YES, DAYS[:2]), [1, 1])
        expect(student.predict_id3(TREE, DAYS[:0]), [])


class TestGrowId3:
    @core
    def test_examples(self, student):
        """Splits until the leaves are pure, and labels every node."""
        expect(student.grow_id3(NINE_DAYS, NINE_LABELS), TREE)
        expect(student.grow_id3(DAYS, np.ones(8, int)), YES)

    @core
    def test_by_gain(self, student):
        """Chooses the column by its gain, not its gain ratio or Gini impurity."""
        expect(student.grow_id3(FINE, FINE_LABELS), FINE_TREE)
        expect(student.grow_id3(RIVALS, RIVAL_LABELS), RIVAL_TREE)

    def test_no_gain(self, student):
        """Splits on a column that varies, even for no gain."""
        tree = student.grow_id3(DIAGONAL, DIAGONAL_LABELS)
        require(isinstance(tree, dict), "The tree is not a dict.")
        first, second = (2, 1) if tree.get("feature") == 2 else (1, 2)
        children = {
            a: {"label": 0, "feature": second, "children": {0: NO, 1: NO, 2: NO, a: YES}}
            for a in range(3)
        }
        expect(tree, {"label": 0, "feature": first, "children": children})

    def test_tied_labels(self, student):
        """Gives a node the lowest of its equally common labels."""
        X = np.array([[0], [0], [1], [1]])
        for y, children in [([1, 1, 0, 0], {0: YES, 1: NO}), ([0, 0, 1, 1], {0: NO, 1: YES})]:
            tree = {"label": 0, "feature": 0, "children": children}
            expect(student.grow_id3(X, np.array(y)), tree)

    def test_equal_rows(self, student):
        """Stops at rows that agree in every column."""
        expect(student.grow_id3(np.zeros((3, 2), int), np.array([0, 2, 2])), {"label": 2})

    def test_absent_category(self, student):
        """Makes no child for a category that none of the node's rows has."""
        X, y = np.vstack([NINE_DAYS, [2, 2]]), np.append(NINE_LABELS, 0)
        expect(student.grow_id3(X, y), TREE)


class TestGrowPrePruned:
    @core
    def test_examples(self, student):
        """Makes only the splits that help on the validation rows."""
        expect(student.grow_pre_pruned(NINE_DAYS, NINE_LABELS, DAYS, CYCLE), TREE)
        X_val = np.array([[0, 0], [0, 0], [1, 0], [2, 1]])
        for y_val, tree in [([1, 1, 0, 0], STUMP), ([0, 0, 1, 0], NO)]:
            expect(student.grow_pre_pruned(NINE_DAYS, NINE_LABELS, X_val, np.array(y_val)), tree)

    @core
    def test_by_gain(self, student):
        """Chooses the column by its gain, not its gain ratio or Gini impurity."""
        expect(student.grow_pre_pruned(FINE, FINE_LABELS, FINE, FINE_LABELS), FINE_TREE)
        expect(student.grow_pre_pruned(RIVALS, RIVAL_LABELS, RIVALS, RIVAL_LABELS), RIVAL_TREE)

    def test_no_better(self, student):
        """Refuses a split that is only as good, however much a later one would help."""
        X_val, y_val = np.array([[1, 0]]), np.array([1])
        expect(student.grow_pre_pruned(NINE_DAYS, NINE_LABELS, X_val, y_val), NO)

    def test_unseen_category(self, student):
        """Gives a validation row of an unseen category the node's own label."""
        X_val, y_val = np.array([[0, 0], [1, 0], [9, 0], [9, 0]]), np.array([1, 0, 0, 0])
        expect(student.grow_pre_pruned(NINE_DAYS, NINE_LABELS, X_val, y_val), STUMP)

    def test_tied_labels(self, student):
        """Gives a node the lowest of its equally common labels."""
        X, y = np.array([[0], [0], [1], [1]]), np.array([1, 1, 0, 0])
        tree = {"label": 0, "feature": 0, "children": {0: YES, 1: NO}}
        expect(student.grow_pre_pruned(X, y, X, y), tree)

    def test_equal_rows(self, student):
        """Stops at rows that agree in every column."""
        X, y = np.array([[0], [0], [0], [1], [1]]), np.array([1, 1, 0, 0, 0])
        tree = {"label": 0, "feature": 0, "children": {0: YES, 1: NO}}
        expect(student.grow_pre_pruned(X, y, X, y), tree)


class TestPostPrune:
    @core
    def test_examples(self, student):
        """Replaces a subtree wherever a leaf does better."""
        expect(student.post_prune(TREE, DAYS, CYCLE), TREE)
        X_val = np.array([[0, 0], [0, 0], [1, 0]])
        expect(student.post_prune(TREE, X_val, np.array([1, 1, 0])), STUMP)
        expect(student.post_prune(TREE, X_val, np.array([0, 0, 1])), NO)

    @core
    def test_children_first(self, student):
        """Judges a node by its subtree as already pruned."""
        X_val, y_val = np.array([[0, 0], [1, 0], [1, 0]]), np.array([1, 0, 0])
        expect(student.post_prune(TREE, X_val, y_val), STUMP)

    def test_no_better(self, student):
        """Keeps a subtree that is as good as a leaf, or that no row reaches."""
        expect(student.post_prune(TREE, np.array([[2, 0]]), np.array([0])), TREE)

    def test_unseen_category(self, student):
        """Gives a validation row of an unseen category the node's own label."""
        X_val, y_val = np.array([[0, 0], [9, 0], [9, 0]]), np.array([1, 0, 0])
        expect(student.post_prune(STUMP, X_val, y_val), STUMP)


class TestPredictCart:
    TREE = cart(0, 1, 2.0, YES, cart(0, 0, -1.5, {"label": 2}, NO))

    @core
    def test_examples(self, student):
        """Follows each row down to its leaf."""
        X = np.array([[0.0, 1.0], [-2.0, 3.0], [4.0, 2.5]])
        expect(student.predict_cart(self.TREE, X), [1, 2, 0])
        expect(student.predict_cart(self.TREE["right"], X), [0, 2, 0])

    def test_on_the_threshold(self, student):
        """Sends a row that is on the threshold left."""
        expect(student.predict_cart(self.TREE, np.array([[0.0, 2.0]])), [1])

    def test_leaf(self, student):
        """Works for a single leaf."""
        expect(student.predict_cart(YES, STEPS[:3, None]), [1, 1, 1])


class TestGrowCart:
    X, y = np.arange(11.0)[:, None], np.array([0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 1])

    @core
    def test_examples(self, student):
        """Makes the best split at each node until the leaves are pure."""
        tree = student.grow_cart(self.X, np.ones(11, int))
        rule_out(
            depth(tree) > 0,
            "A node whose rows share one label is split further. It should be a leaf.",
        )
        expect_cart(tree, YES)
        right = cart(1, 0, (7, 8), YES, cart(0, 0, (9, 10), NO, YES))
        expect_cart(student.grow_cart(self.X, self.y), cart(0, 0, (4, 5), NO, right))
        X = np.array([[1.0, 8.0], [2.0, 1.0], [3.0, 9.0]])
        expect_cart(student.grow_cart(X, np.array([1, 0, 1])), cart(1, 1, (1, 8), NO, YES))

    @core
    def test_depth(self, student):
        """Stops at max_depth, with the root at depth 0."""
        depths = [depth(student.grow_cart(self.X, self.y, max_depth=k)) for k in (2, 1, 0)]
        rule_out(
            depths == [1, 0, 0],
            "The tree is one level too shallow. The root is at depth 0, so max_depth=1 allows one "
            "split.",
        )
        rule_out(
            depths == [3, 3, 0],
            "The depth limit does not get nearer on every way down. Each child, left and right, "
            "has one level less to use.",
        )
        rule_out(
            depths == [2, 1, 3],
            "max_depth=0 is taken for no limit. Both 0 and None are false in Python.",
        )
        expect_cart(student.grow_cart(self.X, self.y, max_depth=0), NO)
        expect_cart(student.grow_cart(self.X, self.y, max_depth=1), cart(0, 0, (4, 5), NO, YES))

    @core
    def test_gini(self, student):
        """Splits by the Gini impurity, where entropy would cut elsewhere."""
        tree = student.grow_cart(STEPS[:, None], MIXED, max_depth=1)
        expect_cart(tree, cart(1, 0, (4, 5), NO, YES))

    def test_equal_leaves(self, student):
        """Keeps a split whose two leaves have the same label."""
        tree = student.grow_cart(STEPS[:6, None], np.array([0, 0, 1, 0, 0, 0]), max_depth=1)
        rule_out(
            tree == NO,
            "A split whose two leaves have the same label is left out. It should stay.",
        )
        expect_cart(tree, cart(0, 0, (2, 3), NO, NO))

    def test_tied_labels(self, student):
        """Gives a node the lowest of its equally common labels."""
        X = STEPS[:4, None]
        trees = [student.grow_cart(X, np.array(y)) for y in ([1, 1, 0, 0], [0, 0, 1, 1])]
        rule_out(
            [tree.get("label") for tree in trees if isinstance(tree, dict)] == [1, 0],
            "A tie between labels goes to the one seen first. It should go to the lowest.",
        )
        expect_cart(trees[0], cart(0, 0, (1, 2), YES, NO))
        expect_cart(trees[1], cart(0, 0, (1, 2), NO, YES))

    def test_equal_rows(self, student):
        """Stops at rows that agree in every column."""
        expect_cart(student.grow_cart(np.ones((3, 2)), np.array([2, 1, 1])), YES)

    def test_no_gain(self, student):
        """Splits even for no gain."""
        tree = student.grow_cart(DIAGONAL.astype(float), DIAGONAL_LABELS)
        require(isinstance(tree, dict), "The tree is not a dict.")
        rule_out(
            tree == NO,
            "The tree stops where no split gains anything. It should go on, since a later split "
            "may gain.",
        )
        require(depth(tree) >= 3, "The tree is too shallow for all its leaves to be pure.")


def fork(value, feature, threshold, left, right):
    return {
        "value": value,
        "feature": feature,
        "threshold": threshold,
        "left": left,
        "right": right,
    }


FORKS = fork(4.5, 1, 2.0, {"value": -1.5}, fork(7.5, 0, 0.5, {"value": 6.25}, {"value": 8.75}))
FORK_ROWS = np.array([[0.0, 3.0], [3.0, 1.0], [1.0, 2.5]])


class TestPredictRegressionTree:
    @core
    def test_examples(self, student):
        """Gives each row the value of the node at which it stops."""
        expect(student.predict_regression_tree(FORKS, FORK_ROWS), [6.25, -1.5, 8.75])
        expect(student.predict_regression_tree(FORKS, FORK_ROWS, max_depth=1), [7.5, -1.5, 7.5])
        expect(student.predict_regression_tree(FORKS, FORK_ROWS, max_depth=5), [6.25, -1.5, 8.75])

    def test_on_the_threshold(self, student):
        """Sends a row that is on the threshold to the left."""
        X = np.array([[1.0, 2.0], [0.5, 3.0]])
        expect(student.predict_regression_tree(FORKS, X), [-1.5, 6.25])

    def test_depth_zero(self, student):
        """Gives the root's value when max_depth is 0."""
        expect(student.predict_regression_tree(FORKS, FORK_ROWS, max_depth=0), [4.5, 4.5, 4.5])


def with_midpoints(node):
    """Move each threshold to the middle of its gap, where the features are 0, 1, 2 and so on."""
    require(isinstance(node, dict), "Every node must be a dict.")
    if not {"threshold", "left", "right"} <= node.keys():
        return node
    sides = {side: with_midpoints(node[side]) for side in ("left", "right")}
    return {**node, **sides, "threshold": np.floor(as_number(node["threshold"])) + 0.5}


class TestGrowRegressionTree:
    def grow(self, student, columns, y, **options):
        X = np.column_stack(columns).astype(float)
        return with_midpoints(student.grow_regression_tree(X, np.array(y), **options))

    @core
    def test_examples(self, student):
        """Splits by squared error, and gives every node the mean of its rows."""
        tree = self.grow(student, [[1, 2, 3]], [1.0, 2.0, 7.5])
        low = fork(1.5, 0, 1.5, {"value": 1}, {"value": 2})
        expect(tree, fork(3.5, 0, 2.5, low, {"value": 7.5}), what="the tree")

        tree = self.grow(student, [[3, 2, 1]], [1.0, 2.0, 7.5])
        high = fork(1.5, 0, 2.5, {"value": 2}, {"value": 1})
        expect(tree, fork(3.5, 0, 1.5, {"value": 7.5}, high), what="the tree")

        columns = [[1, 2, 3, 1, 2, 3], [0, 0, 0, 1, 1, 1]]
        tree = self.grow(student, columns, [1.0, 2.0, 7.5, 20.0, 21.0, 26.5], min_rows=4)
        expect(tree, fork(13, 1, 0.5, {"value": 3.5}, {"value": 22.5}), what="the tree")

        y = [1.0, 2.0, 7.5, 20.0, 21.0]
        tree = self.grow(student, [[1, 2, 3, 4, 5]], y, min_rows=3)
        low = fork(3.5, 0, 2.5, {"value": 1.5}, {"value": 7.5})
        expect(tree, fork(10.3, 0, 3.5, low, {"value": 20.5}), what="the tree")

    def test_one_target(self, student):
        """Makes a leaf of rows that share one y."""
        tree = self.grow(student, [[1, 2, 3, 4]], [2.5, 2.5, 2.5, 6.5])
        expect(tree, fork(3.5, 0, 3.5, {"value": 2.5}, {"value": 6.5}), what="the tree")

    def test_equal_rows(self, student):
        """Makes a leaf of rows that agree in every column."""
        tree = self.grow(student, [[1, 1, 2]], [1.0, 2.0, 7.5])
        expect(tree, fork(3.5, 0, 1.5, {"value": 1.5}, {"value": 7.5}), what="the tree")
