"""Hidden checks for linear classification."""

import numpy as np
import pytest

from autograder.checks import as_array, core, expect, require

SHAPES = [(9, 1), (14, 3), (25, 2)]
ARRAY_SHAPES = [(5,), (3, 4), (2, 3, 2)]
EXACT = {"rtol": 0, "atol": 1e-12}
TAILS = np.array([15, 20, 26, 37, 400, 710, 800, 1e6, 1e308])


def labels(rng, n, k):
    """Every class occurs, in no order, and class 0 is the largest."""
    return rng.permutation(np.r_[np.arange(n - 3) % k, 0, 0, 0])


def problem(rng, n, d):
    """Data off centre, so that a forgotten bias shows, with small weights."""
    return rng.normal(0.5, 1, (n, d)), labels(rng, n, 2), rng.uniform(-0.5, 0.5, d + 1)


def problems(rng):
    return [problem(rng, n, d) for n, d in SHAPES]


def integer_problem(rng):
    # The fixed rows occur in both classes, so no draw is separable or singular.
    X = np.vstack([[[0, 0], [2, 0], [0, 2]] * 2, rng.integers(-2, 3, (5, 2))])
    return X, np.r_[0, 0, 0, 1, 1, 1, rng.integers(2, size=5)], rng.choice([-1, 1], 3)


def overlapping(rng, n, d):
    """Two classes that share d + 1 spanning points, so the likelihood has one maximum."""
    X, y, _ = problem(rng, n, d)
    shared = np.vstack([np.zeros(d), 2 * np.eye(d)])
    return np.vstack([X + y[:, None], shared, shared]), np.r_[y, np.repeat([0, 1], d + 1)]


def blobs(rng, n, d, k):
    """Training rows around one centre for each class, and new rows all over the place."""
    y = labels(rng, n, k)
    X = rng.normal(1, 2, (k, d))[y] + rng.normal(size=(n, d))
    return X, y, rng.normal(1, 3, (60, d))


def lopsided(X, y):
    """A learner that notices which rows it gets and which class is 1, but not their order."""
    X, y = np.asarray(X), np.asarray(y)
    require(set(y) == {0, 1}, "fit must be given labels 0 and 1, and both must occur.")
    m0, m1 = X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)
    return np.r_[(m0 @ m0 - m1 @ m1) / 2 - 0.7, m1 - 0.8 * m0]


def require_flat(slope, limit):
    steepest = np.abs(slope).max()
    # The 1% allows for another order of arithmetic in the student's own stopping test.
    require(steepest <= 1.01 * limit, f"The gradient at the result has an entry of {steepest:.2g}.")


class TestUnitStep:
    @core
    def test_random(self, agree, rng):
        """Works for any shape."""
        for shape in ARRAY_SHAPES:
            agree(rng.normal(size=shape))

    def test_zero(self, agree, rng):
        """Is 0.5 at zero and nowhere near it, for integers too."""
        agree(rng.permutation([0.0, -0.0, 1e-300, -1e-300]))
        agree(rng.permutation(7) - 3)


class TestSignRule:
    @core
    def test_random(self, agree, rng):
        """Gives each row the sign of its score."""
        for d in (1, 2, 4):
            agree(
                rng.normal(0, 3, (40, d)), rng.uniform(0.5, 1, d + 1) * rng.choice([-1, 1], d + 1)
            )

    def test_boundary(self, agree, rng):
        """Gives +1 on the boundary and -1 just below it, also for integers and one row."""
        X = rng.integers(1, 9, (4, 2))
        agree(X, np.r_[-X[0] @ [2, 3], 2, 3])
        agree(np.array([[-1e-20]]), np.array([0.0, 1.0]))


class TestSigmoid:
    @core
    def test_random(self, agree, rng):
        """Matches the formula for any shape."""
        for shape in ARRAY_SHAPES:
            agree(rng.normal(0, 3, shape), **EXACT)

    def test_extremes(self, agree, rng):
        """Is within 1e-12 in both tails."""
        agree(rng.permutation(np.r_[-TAILS, 0, TAILS]), **EXACT)

    def test_integers(self, agree, rng):
        """Works on integers, and on an array with no axes."""
        agree(rng.integers(-9, 10, (2, 4)), **EXACT)
        agree(np.array(rng.normal()), **EXACT)


class TestSigmoidSlope:
    @core
    def test_random(self, agree, rng):
        """Is the derivative for any shape."""
        for shape in ARRAY_SHAPES:
            agree(rng.normal(0, 3, shape), **EXACT)

    def test_extremes(self, agree, rng):
        """Is within 1e-12 in both tails, and on integers."""
        agree(rng.permutation(np.r_[-TAILS, 0, TAILS]), **EXACT)
        agree(rng.integers(-9, 10, 6), **EXACT)


class TestLogit:
    @core
    def test_random(self, agree, rng):
        """Matches the formula for any shape."""
        for shape in ARRAY_SHAPES:
            agree(rng.uniform(0.01, 0.99, shape))

    def test_extremes(self, agree, rng):
        """Does not clip probabilities near 0 or 1."""
        agree(rng.permutation([1e-200, 1e-17, 1e-9, 1 - 2.0**-30]))

    def test_out_of_range(self, student, rng):
        """Raises ValueError if any one entry is not strictly between 0 and 1."""
        for bad in (0, 1, -0.1, 1.1):
            with pytest.raises(ValueError):
                student.logit(np.append(rng.uniform(0.1, 0.9, 5), bad).reshape(2, 3))


def huge_scores(rng):
    """Rows far apart from each other, and rows whose entries are far apart."""
    apart = rng.normal(size=(4, 3)) + np.array([[9e5], [-9e5], [800], [0]])
    return [apart, apart.T, np.array([1e6, -1e6, 1e6 - 1])]


class TestSoftmax:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on vectors and matrices."""
        for shape in [(4,), (3, 3), (2, 5)]:
            agree(rng.normal(1, 3, shape))

    def test_shapes(self, agree, rng):
        """Works for any number of axes, for one class, and on integers."""
        for shape in [(2, 2, 2), (2, 1, 3, 4), (3, 1), (1, 3)]:
            agree(rng.normal(1, 3, shape))
        agree(rng.integers(-5, 6, (3, 4)))

    def test_extremes(self, agree, rng):
        """Stays accurate for huge scores."""
        for z in huge_scores(rng):
            agree(z)


class TestLogSoftmax:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on vectors and matrices."""
        for shape in [(4,), (3, 3), (2, 5)]:
            agree(rng.normal(1, 2, shape))

    def test_shapes(self, agree, rng):
        """Works for any number of axes, for one class, and on integers."""
        for shape in [(2, 2, 2), (2, 1, 3, 4), (3, 1), (1, 3)]:
            agree(rng.normal(1, 2, shape))
        agree(rng.integers(-5, 6, (3, 4)))

    def test_extremes(self, agree, rng):
        """Stays accurate for huge scores."""
        for z in huge_scores(rng):
            agree(z, atol=1e-8)


class TestLogLikelihood:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for X, y, w in problems(rng):
            agree(X, y, w)

    def test_confident(self, agree, rng):
        """Stays accurate for huge scores, and for many examples."""
        for size in (40, 900, 1e6):
            X = size * rng.uniform(0.9, 1, (4, 1)) * [[1], [1], [-1], [-1]]
            agree(X, np.array([0, 1, 0, 1]), np.array([0.0, 1.0]))
        agree(*problem(rng, 1500, 1))

    def test_integers(self, agree, rng):
        """Works on integers."""
        agree(*integer_problem(rng))


class TestLogisticGradient:
    @core
    def test_random(self, agree, rng):
        """Is the slope of the cost without a penalty."""
        for X, y, w in problems(rng):
            agree(X, y, w)

    def test_penalty(self, agree, rng):
        """Is the slope of the cost with a penalty."""
        for X, y, w in problems(rng):
            agree(X, y, w, lam=rng.uniform(0.1, 3))

    def test_extremes(self, agree, rng):
        """Works on integers, and for huge scores."""
        agree(*integer_problem(rng), lam=0.3)
        X, y, w = problem(rng, 10, 2)
        agree(X, y, 1e4 * w)


class TestNewtonStep:
    @core
    def test_random(self, agree, rng):
        """Takes one step without a penalty."""
        for X, y, w in problems(rng):
            agree(X, y, w)

    def test_penalty(self, agree, rng):
        """Takes one step with a penalty, also with n <= d."""
        for X, y, w in [*problems(rng), problem(rng, 5, 6)]:
            agree(X, y, w, lam=rng.uniform(0.1, 3))

    def test_integers(self, agree, rng):
        """Works on integers."""
        agree(*integer_problem(rng), lam=0.3)

    def test_small_units(self, agree, rng):
        """Adds nothing to the Hessian, which would show on features that are small."""
        X, y, w = problem(rng, 14, 2)
        agree(X / 1e4, y, w * [1, 1e4, 1e4])

    def test_overshoot(self, agree, rng):
        """Takes the full step even when it raises the cost."""
        X, y = np.array([[-1], [-1], [1], [1]]), np.array([0, 1, 0, 1])
        agree(X, y, np.array([0.2, rng.uniform(3, 4)]))


class TestFitLogistic:
    def check(self, student, reference, X, y, **penalty):
        w = as_array(student.fit_logistic(X, y, **penalty), (X.shape[1] + 1,))
        require_flat(reference.logistic_gradient(X, y, w, **penalty), 1e-6)

    @core
    def test_random(self, student, reference, rng):
        """Reaches the minimum without a penalty."""
        for n, d in SHAPES:
            self.check(student, reference, *overlapping(rng, n, d))

    def test_penalty(self, student, reference, rng):
        """Reaches the minimum with a penalty, also with n <= d and on integers."""
        for X, y, _ in [*problems(rng), problem(rng, 5, 6), integer_problem(rng)]:
            self.check(student, reference, X, y, lam=rng.uniform(0.1, 1))

    def test_separable(self, student, reference, rng):
        """Keeps going when separable classes and a weak penalty put the minimum far away."""
        y = np.arange(12) % 2
        X = rng.uniform(1, 2, (12, 1)) * (2 * y[:, None] - 1)
        self.check(student, reference, X, y, lam=1e-5)

    def test_scales(self, student, reference, rng):
        """Copes with features on very different scales."""
        X, y = overlapping(rng, 20, 2)
        self.check(student, reference, X * [100, 0.01], y)

    def test_swapped_labels(self, student, reference, rng):
        """Moves off the start whether the gradient there is all negative or all positive."""
        X, y = rng.uniform(1, 2, (8, 2)), np.array([1, 1, 1, 0, 1, 1, 1, 1])
        self.check(student, reference, X, y, lam=0.5)
        self.check(student, reference, X, 1 - y, lam=0.5)

    def test_many_steps(self, student, reference, rng):
        """Takes as many steps as it needs, for separable classes in large units."""
        X = 1e5 * rng.uniform(1, 2, (4, 1))
        self.check(student, reference, np.vstack([-X, X]), np.repeat([0, 1], 4), lam=0.01)


def softmax_problem(rng, n, d, k):
    return rng.normal(0.5, 1, (n, d)), labels(rng, n, k), rng.normal(size=(d + 1, k))


class TestSoftmaxGradient:
    @core
    def test_random(self, agree, rng):
        """Is the slope of the cost without a penalty."""
        for n, d, k in [(9, 1, 3), (12, 3, 2), (10, 3, 4)]:
            agree(*softmax_problem(rng, n, d, k))

    def test_penalty(self, agree, rng):
        """Is the slope of the cost with a penalty."""
        for n, d, k in [(9, 2, 3), (12, 2, 5)]:
            agree(*softmax_problem(rng, n, d, k), lam=rng.uniform(0.1, 3))

    def test_absent_classes(self, agree, rng):
        """Works when classes are missing from y, and on integers."""
        X, y, _ = integer_problem(rng)
        agree(X, 2 * y, rng.integers(-2, 3, (3, 4)), lam=0.3)

    def test_extremes(self, agree, rng):
        """Stays finite for huge scores."""
        X, y, W = softmax_problem(rng, 9, 2, 3)
        agree(X, y, 1e4 * W)


class TestFitSoftmax:
    def check(self, student, reference, X, y, k, lam):
        W = as_array(student.fit_softmax(X, y, k, lam), (X.shape[1] + 1, k))
        require_flat(reference.softmax_gradient(X, y, W, lam), 1e-4)

    @core
    def test_random(self, student, reference, rng):
        """Reaches a minimum for any number of classes."""
        for n, d, k in [(9, 2, 2), (12, 1, 4)]:
            X, y, _ = softmax_problem(rng, n, d, k)
            self.check(student, reference, X, y, k, rng.uniform(0.2, 0.5))

    def test_strengths(self, student, reference, rng):
        """Reaches a minimum under a weak and a strong penalty."""
        y = labels(rng, 9, 3)
        X = np.array([[-1, -1], [1, 0], [0, 1]])[y] + rng.uniform(-0.5, 0.5, (9, 2))
        self.check(student, reference, X, y, 3, 0.01)
        self.check(student, reference, X, y, 3, 6.0)

    def test_integers(self, student, reference, rng):
        """Works on integers, also when none is positive."""
        X, y, _ = integer_problem(rng)
        self.check(student, reference, X, y, 2, 1)
        self.check(student, reference, X - 2, y, 2, 0.5)

    def test_large_units(self, student, reference, rng):
        """Reaches a minimum when a large feature calls for many short steps."""
        X = rng.uniform(14, 16) * np.repeat([[-1], [1]], [3, 5], axis=0)
        y = np.array([0, 1, 1, 0, 1, 1, 1, 1])
        self.check(student, reference, X, y, 2, rng.uniform(0.1, 0.5))


class TestFitLda:
    @core
    def test_random(self, agree, rng):
        """Matches the formula for classes of unequal size."""
        for n, d in SHAPES:
            agree(*blobs(rng, n + 1, d, 2)[:2])

    def test_small_class(self, agree, rng):
        """Works on integers, with a class of one row on either side."""
        X = np.vstack([[[9, 7], [0, 0], [3, 0], [0, 3]], rng.integers(-4, 5, (4, 2))])
        y = np.array([1, 0, 0, 0, 0, 0, 0, 0])
        agree(X, y)
        agree(X, 1 - y)

    def test_small_units(self, agree, rng):
        """Adds nothing to the scatter, which would show on features that are small."""
        X, y, _ = blobs(rng, 20, 3, 2)
        agree(X / 1e4, y)


class TestOneVsRest:
    @core
    def test_random(self, agree, rng):
        """Picks the highest score for any number of classes."""
        for n, d, k in [(12, 1, 2), (15, 2, 3), (20, 3, 5)]:
            X, y, X_new = blobs(rng, n, d, k)
            agree(X, y, k, X_new, lopsided)

    def test_large_scores(self, agree, rng):
        """Tells scores apart when all are far below zero, or far above."""
        X, y, X_new = blobs(rng, 16, 2, 4)
        agree(X, y, 4, X_new, lambda X, y: lopsided(X, y) - [1000, 0, 0])
        agree(X, y, 4, X_new, lambda X, y: lopsided(X, y) + np.array([1000, 0, 0]))

    def test_tie(self, agree, rng):
        """Gives a tie to the lowest class, for one row of integers."""
        y = rng.permutation([0, 1, 1, 2, 2, 3])
        X = rng.integers(9, size=(6, 1))
        agree(X, y, 4, X[:1], lambda X, y: np.array([np.sum(y), 1.0]))

    def test_two_classes(self, agree, rng):
        """Fits once for each class, even when there are only two."""
        X, y, _ = problem(rng, 9, 1)
        for classes in (y, 1 - y):
            agree(X, classes, 2, X, lambda X, y: np.array([np.sum(y), 0.0]))


def tournament(winner):
    """A learner whose pair (i, j) scores winner[i, j] everywhere. X's column holds the class."""

    def fit(X, y):
        classes = np.asarray(X).astype(int)
        return np.array([winner[classes.min(), classes.max()], 0.0])

    return fit


class TestOneVsOne:
    @core
    def test_random(self, agree, rng):
        """Counts the votes for any number of classes."""
        for n, d, k in [(12, 1, 2), (15, 2, 3), (20, 3, 5)]:
            X, y, X_new = blobs(rng, n, d, k)
            agree(X, y, k, X_new, lopsided)

    def test_boundary(self, agree, rng):
        """Gives the vote to the higher class at a score of 0."""
        y = labels(rng, 9, 3)
        agree(y[:, None], y, 3, np.array([[1], [2]]), tournament(np.zeros((3, 3))))

    def test_tie(self, agree, rng):
        """Counts votes, not scores, and gives a tie to the lowest class."""
        # Class 0 always loses, and 1, 2 and 3 beat each other in a circle.
        scores = np.ones((4, 4))
        scores[1, 3], scores[2, 3] = -1, rng.uniform(5, 9)
        y = labels(rng, 11, 4)
        agree(y[:, None], y, 4, np.array([[1]]), tournament(scores))


class TestEcocDecode:
    @core
    def test_random(self, agree, rng):
        """Finds the nearest codeword of a code without zeros."""
        for k, b in [(3, 7), (5, 9), (8, 6)]:
            agree(rng.choice([-1, 1], (k, b)), rng.choice([-1, 1], (20, b)))

    def test_zeros(self, agree, rng):
        """Weighs zeros by the distance asked for, Hamming by default."""
        for _ in range(3):
            # Codewords range from no zeros to mostly zeros, so that their cost matters.
            kept = rng.uniform(size=(6, 9)) < np.linspace(0.3, 1, 6)[:, None]
            code = rng.permutation(rng.choice([-1, 1], (6, 9)) * kept)
            outputs = rng.choice([-1, 1], (40, 9))
            agree(code, outputs)
            agree(code, outputs, distance="hamming")
            agree(code.astype(float), outputs.astype(float), distance="euclidean")

    def test_tie(self, agree):
        """Gives a tie to the lowest class."""
        code = np.array([[-1, -1, -1], [1, 1, -1], [1, -1, 1], [-1, 1, 1]])
        for distance in ("hamming", "euclidean"):
            agree(code, np.array([[1, 1, 1]]), distance=distance)


class TestEcocClassify:
    BINARY = np.array(
        [[1, -1, -1, 1, 1], [-1, 1, -1, 1, -1], [-1, -1, 1, -1, 1], [1, 1, 1, -1, -1]]
    )
    TERNARY = np.array([[1, 0, 0, 0, 0], [-1, 1, 1, -1, 1], [0, -1, 1, 1, 0], [1, 1, -1, 0, -1]])

    def check(self, student, reference, X, y, code, X_new, lam):
        """Compares only the rows clear of every boundary, where a fit's last digits are moot."""
        for marks in code[y].T:
            w = reference.fit_logistic(X[marks != 0], marks[marks != 0] > 0, lam)
            X_new = X_new[np.abs(w[0] + X_new @ w[1:]) > 0.01]
        expected = reference.ecoc_classify(X, y, code, X_new, lam)
        expect(student.ecoc_classify(X, y, code, X_new, lam), expected)

    def corners(self, rng):
        """Four classes that overlap around the corners of a square, and new rows among them."""
        y = labels(rng, 23, 4)
        X = np.array([[0, 0], [2, 0], [0, 2], [2, 2]])[y] + rng.uniform(-1.2, 1.2, (23, 2))
        return X, y, rng.uniform(-3, 5, (150, 2))

    @core
    def test_random(self, student, reference, rng):
        """Trains and decodes with a code of signs, under a weak and a strong penalty."""
        for lam in (0.05, 2.0):
            X, y, X_new = self.corners(rng)
            self.check(student, reference, X, y, rng.permutation(self.BINARY), X_new, lam)

    def test_left_out(self, student, reference, rng):
        """Leaves out the classes marked 0, and decodes by Hamming distance."""
        X, y, X_new = self.corners(rng)
        for code in (self.TERNARY, self.TERNARY[::-1]):
            self.check(student, reference, X, y, code, X_new, 0.1)

    def test_integers(self, student, reference, rng):
        """Works on integers."""
        X, y, X_new = self.corners(rng)
        X, X_new = X.round().astype(int), X_new.round().astype(int)
        self.check(student, reference, X, y, self.BINARY, X_new, 0.2)
