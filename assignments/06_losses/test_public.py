"""Public checks for loss functions."""

import numpy as np

from autograder.checks import as_array, as_number, as_parts, core, expect, require

Y = np.array([1.0, 2.0, -1.0, 4.0])
PRED = np.array([1.5, -1.0, 3.0, 3.75])
Y_INTEGERS, PRED_INTEGERS = np.array([0, 3]), np.array([3, 2])

# The margins are 2, 0.5, -0.25 and -3.
SIGNS = np.array([1, -1, 1, -1])
SCORES = np.array([2.0, -0.5, -0.25, 3.0])
SIGNS_FEW, SCORES_INTEGERS = np.array([-1, 1]), np.array([-3, 0])

LOGITS = np.array([[1.0, 2.0, 0.0], [0.5, -1.0, 3.0]])
TEACHER = np.array([[3.0, 1.0, 0.0], [0.0, 0.0, 2.0]])

# The lesson's example, shuffled.
OUTLIER = np.array([4, 40, 1, 3, 2])


def slope_of(result):
    """The slope, for a call with one example."""
    return as_array(as_parts(result, 2)[1], (1,), "the slopes")[0]


def lopsided(y, pred):
    """A made-up loss that tells its arguments apart."""
    return (pred - y) ** 2 / y


def quartic(y, pred):
    """A made-up loss, with its slopes."""
    return (pred - y) ** 4 / 4, (pred - y) ** 3


class TestSquaredLoss:
    @core
    def test_examples(self, student):
        """Squares each error, and gives its slope."""
        expect(student.squared_loss(Y, PRED), ([0.25, 9.0, 16.0, 0.0625], [1.0, -6.0, 8.0, -0.5]))
        expect(student.squared_loss(Y_INTEGERS, PRED_INTEGERS), ([9, 1], [6, -2]))


class TestAbsoluteLoss:
    @core
    def test_examples(self, student):
        """Gives the size of each error, and its slope."""
        expect(student.absolute_loss(Y, PRED), ([0.5, 3.0, 4.0, 0.25], [1.0, -1.0, 1.0, -1.0]))
        expect(student.absolute_loss(Y_INTEGERS, PRED_INTEGERS), ([3, 1], [1, -1]))

    def test_kink(self, student):
        """Has a slope from -1 to 1 at a perfect prediction."""
        slope = slope_of(student.absolute_loss(np.array([2.0]), np.array([2.0])))
        require(-1 <= slope <= 1, f"The slope is {slope}.")


class TestHuberLoss:
    @core
    def test_examples(self, student):
        """Is curved near zero and straight far from it."""
        expect(student.huber_loss(Y, PRED), ([0.125, 2.5, 3.5, 0.03125], [0.5, -1.0, 1.0, -0.25]))
        expect(student.huber_loss(Y_INTEGERS, PRED_INTEGERS, 2), ([4, 0.5], [2, -1]))


class TestQuantileLoss:
    @core
    def test_examples(self, student):
        """Charges tau for each unit too low, and 1 - tau for each unit too high."""
        expect(
            student.quantile_loss(Y, PRED, 0.9), ([0.05, 2.7, 0.4, 0.225], [0.1, -0.9, 0.1, -0.9])
        )
        expect(student.quantile_loss(Y_INTEGERS, PRED_INTEGERS), ([1.5, 0.5], [0.5, -0.5]))


class TestZeroOneLoss:
    @core
    def test_examples(self, student):
        """Marks each wrong label."""
        expect(student.zero_one_loss(np.array([0, 1, 1]), np.array([0, 0, 1])), [0, 1, 0])
        expect(student.zero_one_loss(np.array([3, 0, -1]), np.array([0, 0, 1])), [1, 0, 1])

    def test_large_labels(self, student):
        """Tells large labels apart."""
        expect(
            student.zero_one_loss(np.array([10**6, 10**6]), np.array([10**6, 10**6 + 1])), [0, 1]
        )


class TestHingeLoss:
    @core
    def test_examples(self, student):
        """Charges for each margin below 1."""
        expect(student.hinge_loss(SIGNS, SCORES), ([0, 0.5, 1.25, 4], [0, 1, -1, 1]))
        expect(student.hinge_loss(SIGNS_FEW, SCORES_INTEGERS), ([0, 1], [0, -1]))


class TestSquaredHingeLoss:
    @core
    def test_examples(self, student):
        """Squares the shortfall of each margin below 1."""
        expect(student.squared_hinge_loss(SIGNS, SCORES), ([0, 0.25, 1.5625, 16], [0, 1, -2.5, 8]))
        expect(student.squared_hinge_loss(SIGNS_FEW, SCORES_INTEGERS), ([0, 1], [0, -2]))


class TestExponentialLoss:
    @core
    def test_examples(self, student):
        """Falls exponentially with the margin."""
        losses = [0.13533528, 0.60653066, 1.2840254, 20.085537]
        slopes = [-0.13533528, 0.60653066, -1.2840254, 20.085537]
        expect(student.exponential_loss(SIGNS, SCORES), (losses, slopes))
        expect(student.exponential_loss(np.array([1]), np.array([0])), ([1], [-1]))


class TestLogisticLoss:
    @core
    def test_examples(self, student):
        """Matches the formula on ordinary scores."""
        losses = [0.12692801, 0.47407698, 0.82593942, 3.0485874]
        slopes = [-0.11920292, 0.37754067, -0.5621765, 0.95257413]
        expect(student.logistic_loss(SIGNS, SCORES), (losses, slopes))
        expect(student.logistic_loss(np.array([1]), np.array([0])), ([np.log(2)], [-0.5]))

    def test_huge_scores(self, student):
        """Stays right for huge scores."""
        expect(student.logistic_loss(SIGNS_FEW, np.array([1000.0, 1000.0])), ([1000, 0], [1, 0]))


class TestBinaryCrossEntropy:
    @core
    def test_examples(self, student):
        """Charges for the probability given to the true class."""
        p = np.array([0.8, 0.6])
        expect(
            student.binary_cross_entropy(np.array([1, 0]), p),
            ([0.22314355, 0.91629073], [-1.25, 2.5]),
        )
        expect(
            student.binary_cross_entropy(np.array([0, 1]), p),
            ([1.6094379, 0.51082562], [5.0, -1.6666667]),
        )

    def test_soft_label(self, student):
        """Has no slope where p equals a soft label."""
        expect(student.binary_cross_entropy(np.array([0.3]), np.array([0.3])), ([0.6108643], [0]))

    def test_confident(self, student):
        """Stays accurate for a confident wrong answer."""
        expect(student.binary_cross_entropy(np.array([1]), np.array([1e-6])), ([13.815511], [-1e6]))


class TestCrossEntropy:
    @core
    def test_examples(self, student):
        """Gives each row a loss, and each logit a slope."""
        slopes = [[0.24472847, -0.33475904, 0.090030573], [-0.92540444, 0.016644519, 0.90875992]]
        expect(student.cross_entropy(np.array([1, 0]), LOGITS), ([0.40760596, 2.5956743], slopes))
        result = student.cross_entropy(np.array([0]), np.array([[3, 3]]))
        expect(result, ([np.log(2)], [[-0.5, 0.5]]))

    def test_huge_logits(self, student):
        """Stays right for huge logits."""
        result = student.cross_entropy(np.array([1, 0]), np.array([[1000.0, 0], [-900, -900]]))
        expect(result, ([1000, np.log(2)], [[1, -1], [-0.5, 0.5]]))


class TestCrossEntropyParts:
    @core
    def test_examples(self, student):
        """Gives the entropy of p, and the divergence of q from it."""
        p, q = np.array([0.5, 0.25, 0.25]), np.array([0.1, 0.6, 0.3])
        expect(student.cross_entropy_parts(p, q), (1.0397208, 0.54027138))
        expect(student.cross_entropy_parts(q, q), (0.89794572, 0))

    def test_zeros(self, student):
        """Handles classes of probability zero."""
        certain, even = np.array([1, 0]), np.array([0.5, 0.5])
        expect(student.cross_entropy_parts(certain, even), (0, np.log(2)))
        expect(student.cross_entropy_parts(even, certain), (np.log(2), np.inf))


class TestDistillationLoss:
    @core
    def test_examples(self, student):
        """Compares the two softened distributions of each row."""
        slopes = [[-0.64267167, 0.55051299, 0.09215868], [-0.02087746, -0.23351672, 0.25439418]]
        expect(student.distillation_loss(TEACHER, LOGITS, 2.0), ([0.91528263, 0.26173639], slopes))
        expect(student.distillation_loss(LOGITS + 5, LOGITS), ([0, 0], np.zeros((2, 3))))

    def test_huge_logits(self, student):
        """Stays right for huge logits."""
        result = student.distillation_loss(np.array([[1000, 0]]), np.array([[0, 1000]]))
        expect(result, ([1000], [[-1, 1]]))

    def test_rows_apart(self, student):
        """Stays right for rows of very different size."""
        logits = np.array([[1000, 1000], [-1000, -1000]])
        expect(student.distillation_loss(logits, -logits), ([0, 0], np.zeros((2, 2))))


class TestEmpiricalRisk:
    @core
    def test_examples(self, student):
        """Averages the given loss."""
        expect(student.empirical_risk(lopsided, np.array([1, 2, 4]), np.array([3, 4, 4])), 2)
        expect(student.empirical_risk(lopsided, np.array([2.0]), np.array([1.0])), 0.5)


class TestExpectedRisk:
    @core
    def test_examples(self, student):
        """Weights each loss by its probability."""
        joint = np.array([[0.1, 0.2], [0.3, 0.4]])
        expect(student.expected_risk(lopsided, np.array([1, 2]), np.array([1, 4]), joint), 3.6)
        joint = np.array([[0.5, 0.25, 0.25]])
        expect(student.expected_risk(lopsided, np.array([1, 2, 4]), np.array([2]), joint), 0.75)


class TestBestConstant:
    @core
    def test_examples(self, student):
        """Gives each loss its own answer."""
        expect(student.best_constant(OUTLIER, "squared"), 10)
        expect(student.best_constant(OUTLIER, "absolute"), 3)
        expect(student.best_constant(OUTLIER, "quantile", 0.7), 4)
        expect(student.best_constant(np.array([7, 2, 7, 3, 5]), "zero_one"), 7)

    def test_tie(self, student):
        """Gives any one of several best answers."""
        best = as_number(student.best_constant(np.array([9, 1, 2, 4]), "absolute"))
        require(2 <= best <= 4, f"The result is {best}, but the best constants are from 2 to 4.")

    def test_every_tau(self, student):
        """Moves to the next target just where tau passes a multiple of 1 / n."""
        for tau, best in [(0.19, 1), (0.21, 2), (0.79, 4), (0.81, 40)]:
            expect(student.best_constant(OUTLIER, "quantile", tau), best)


class TestBestHuberConstant:
    @core
    def test_examples(self, student):
        """Limits the pull of each target."""
        expect(student.best_huber_constant(OUTLIER, 3.0), 3.25, atol=1e-6)
        expect(student.best_huber_constant(np.array([0.0, 0.2, 9.0])), 0.6, atol=1e-6)

    def test_far_from_zero(self, student):
        """Is as accurate for targets far from zero, and for a tiny delta."""
        expect(student.best_huber_constant(OUTLIER + 900_000, 3.0), 900_003.25, rtol=0, atol=1e-6)


class TestBestScore:
    @core
    def test_examples(self, student):
        """Gives each loss its own answer."""
        expect(student.best_score(0.8, "hinge"), 1)
        expect(student.best_score(0.8, "squared_hinge"), 0.6)
        expect(student.best_score(0.8, "exponential"), 0.69314718)
        expect(student.best_score(0.8, "logistic"), 1.3862944)
        expect(student.best_score(0.3, "hinge"), -1)


class TestFitLinear:
    @core
    def test_examples(self, student):
        """Steps down the mean loss from zeros."""
        X, y = np.array([[0], [1], [2]]), np.array([1, 1, 2])
        expect(student.fit_linear(quartic, X, y, 0.03, 1), [0.1, 0.17])
        expect(student.fit_linear(quartic, X, y, 0.03, 3), [0.18214581, 0.3013306])

    def test_no_steps(self, student):
        """Returns zeros for no steps."""
        expect(student.fit_linear(quartic, LOGITS, Y_INTEGERS, 0.1, 0), [0, 0, 0, 0])

    def test_every_step(self, student):
        """Takes every step, even when the loss rises or hardly changes."""
        X, y = np.array([[0], [1], [2]]), np.array([1, 1, 2])
        expect(student.fit_linear(quartic, X, y, 0.3, 2), [-0.8737, -1.5561])
        expect(student.fit_linear(quartic, X, y / 100, 1.0, 5), [1.6595978e-05, 2.8207559e-05])
