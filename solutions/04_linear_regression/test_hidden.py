"""Hidden checks for linear regression."""

import numpy as np
import pytest

from autograder.checks import as_array, core, expect

SHAPES = [(8, 1), (12, 3), (30, 5)]


def problem(rng, n, d):
    """Data off centre, so that a forgotten bias shows, with weights that are not its best."""
    X = rng.normal(1, 2, (n, d))
    return X, 3 + X @ rng.normal(size=d) + rng.normal(size=n), rng.normal(size=d + 1)


def problems(rng):
    return [problem(rng, n, d) for n, d in SHAPES]


def integer_problem(rng):
    # The fixed rows keep the columns independent, whatever is drawn.
    X = np.vstack([[[0, 0], [3, 0], [0, 3]], rng.integers(-5, 6, (6, 2))])
    return X, rng.integers(1, 10, len(X)), rng.integers(1, 5, 3)


def dependent_problems(rng):
    """A repeated, a constant and a zero column. Small integers make the dependence exact."""
    X, y, _ = integer_problem(rng)
    extras = [X[:, 0], np.full(len(X), 2), np.zeros(len(X))]
    return [(np.column_stack([extra, X]).astype(float), y.astype(float)) for extra in extras]


class TestAddIntercept:
    @core
    def test_random(self, agree, rng):
        """Works for any number of rows and columns."""
        for shape in [(4, 1), (1, 3), (3, 3), (5, 2)]:
            agree(rng.normal(size=shape))

    def test_ones_already(self, agree, rng):
        """Adds its column even to integers that begin with ones."""
        agree(np.column_stack([[1, 1, 1], rng.integers(9, size=3)]))


class TestPredict:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for X, _, w in problems(rng):
            agree(X, w)

    def test_shapes(self, agree, rng):
        """Works for one row, a square matrix and integers."""
        agree(rng.normal(size=(1, 3)), rng.normal(size=4))
        agree(rng.integers(9, size=(3, 3)), rng.normal(size=4))


class TestCost:
    @core
    def test_random(self, agree, rng):
        """Matches the formula without a penalty."""
        for X, y, w in problems(rng):
            agree(X, y, w)

    def test_penalty(self, agree, rng):
        """Matches the formula with a penalty."""
        for X, y, w in problems(rng):
            agree(X, y, w, lam=rng.uniform(0.1, 3))

    def test_integers(self, agree, rng):
        """Works on integers."""
        agree(*integer_problem(rng), lam=1)


class TestNormalEquation:
    @core
    def test_random(self, agree, rng):
        """Minimises the squared error on random data."""
        for X, y, _ in problems(rng):
            agree(X, y)

    def test_square(self, agree, rng):
        """Works when the design matrix is square."""
        X = np.array([[0, 1], [4, 0], [1, 5]]) + rng.uniform(size=(3, 2))
        agree(X, rng.normal(size=3))

    def test_integers(self, agree, rng):
        """Works on integers."""
        agree(*integer_problem(rng)[:2])

    def test_small_units(self, agree, rng):
        """Adds no penalty, which would show on features that are small."""
        X, y, _ = problem(rng, 12, 2)
        agree(X / 1000, y)


class TestLeastSquares:
    @core
    def test_random(self, agree, rng):
        """Minimises the squared error on random data."""
        for X, y, _ in [*problems(rng), integer_problem(rng)]:
            agree(X, y)

    def test_dependent_columns(self, student, reference, rng):
        """Finds a best fit when columns are dependent."""
        for X, y in dependent_problems(rng):
            w = as_array(student.least_squares(X, y), (4,))
            best = reference.predict(X, reference.least_squares(X, y))
            expect(reference.predict(X, w), best, atol=1e-7, what="the prediction")

    def test_few_rows(self, student, reference, rng):
        """Fits exactly when n <= d."""
        for n, d in [(1, 2), (3, 3), (4, 7)]:
            X, y, _ = problem(rng, n, d)
            w = as_array(student.least_squares(X, y), (d + 1,))
            expect(reference.predict(X, w), y, atol=1e-7, what="the prediction")

    def test_longley(self, agree, data, rng):
        """Keeps 9 digits on Longley's data."""
        table = data("longley").matrix()
        # A power of two changes the answer, but not one rounding error.
        agree(table[:, 1:], table[:, 0] * 2.0 ** rng.integers(1, 9), rtol=1e-9, atol=0)


class TestRidge:
    @core
    def test_random(self, agree, rng):
        """Minimises the penalised cost on random data."""
        for X, y, _ in problems(rng):
            agree(X, y, rng.uniform(0.1, 3))

    def test_strengths(self, agree, rng):
        """Works for a very weak and a very strong penalty."""
        X, y, _ = problem(rng, 12, 3)
        agree(X, y, 1e-4)
        agree(X, y, 1e4)

    def test_no_unique_fit(self, agree, rng):
        """Works with dependent columns and with n <= d."""
        for X, y in [*dependent_problems(rng), problem(rng, 3, 6)[:2], problem(rng, 1, 2)[:2]]:
            agree(X, y, 0.5)

    def test_integers(self, agree, rng):
        """Works on integers."""
        agree(*integer_problem(rng)[:2], 0.35)


class TestGradient:
    @core
    def test_random(self, agree, rng):
        """Is the slope of the cost without a penalty."""
        for X, y, w in problems(rng):
            agree(X, y, w)

    def test_penalty(self, agree, rng):
        """Is the slope of the cost with a penalty."""
        for X, y, w in problems(rng):
            agree(X, y, w, lam=rng.uniform(0.1, 3))

    def test_integers(self, agree, rng):
        """Works on integers."""
        agree(*integer_problem(rng), lam=0.3)


class TestGradientDescent:
    @core
    def test_random(self, agree, rng):
        """Takes each step from the point before."""
        for X, y, start in problems(rng):
            agree(X, y, start, rng.uniform(0.01, 0.03), int(rng.integers(3, 9)))

    def test_penalty(self, agree, rng):
        """Follows the penalised cost."""
        agree(*problem(rng, 10, 3), 0.02, 6, lam=rng.uniform(0.5, 3))

    def test_step_counts(self, agree, rng):
        """Takes exactly the steps asked for: none, or more than it needs."""
        X, y, start = problem(rng, 20, 1)
        agree(X, y, start, 0.05, 0)
        agree(X, y, start, 0.05, 600)

    def test_integers(self, agree, rng):
        """Works from an integer start."""
        agree(*integer_problem(rng), 0.02, 3)

    def test_no_safeguards(self, agree, rng):
        """Keeps stepping at the minimum, and when too high a rate makes the cost rise."""
        X, y, w = integer_problem(rng)
        agree(X, w[0] + X @ w[1:], w, 0.01, 3)
        agree(X, y + 0.5, w, 3.0, 5)


class TestGaussianLogLikelihood:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for X, y, w in problems(rng):
            agree(X, y, w, rng.uniform(4, 8))

    def test_tiny_density(self, agree, rng):
        """Stays finite for many examples and for a very bad fit."""
        agree(*problem(rng, 1000, 2), 3.0)
        agree(*problem(rng, 10, 2), 0.01)

    def test_integers(self, agree, rng):
        """Works on integers."""
        agree(*integer_problem(rng), 3)


class TestMapEstimate:
    @core
    def test_random(self, agree, rng):
        """Maximises the posterior on random data."""
        for X, y, _ in problems(rng):
            agree(X, y, rng.uniform(1.5, 3), rng.uniform(2, 5))

    def test_few_rows(self, agree, rng):
        """Works with n <= d, and on integers."""
        agree(*problem(rng, 3, 5)[:2], 0.5, 0.7)
        agree(*integer_problem(rng)[:2], 2, 1)


class TestProject:
    @core
    def test_random(self, agree, rng):
        """Finds the nearest point of the span."""
        for A, y, _ in problems(rng):
            agree(A, y)

    def test_dependent_columns(self, agree, rng):
        """Works with dependent columns."""
        for A, y in dependent_problems(rng):
            agree(A, y, atol=1e-7)

    def test_whole_space(self, agree, rng):
        """Returns y itself when the columns span everything."""
        agree(rng.normal(size=(3, 6)), rng.integers(1, 9, 3))

    def test_small_units(self, agree, rng):
        """Finds the same point when the columns are short."""
        A, y, _ = problem(rng, 12, 2)
        agree(A / 1e5, y)


class TestFitOutputs:
    @core
    def test_random(self, agree, rng):
        """Fits each output by least squares."""
        for (n, d), k in zip(SHAPES, [3, 4, 2], strict=True):
            agree(problem(rng, n, d)[0], rng.normal(2, 1, (n, k)))

    def test_one_output(self, agree, rng):
        """Works for one output, and on integers."""
        X, y, _ = integer_problem(rng)
        agree(X, y[:, None])

    def test_small_units(self, agree, rng):
        """Adds no penalty, which would show on features that are small."""
        X, y, _ = problem(rng, 12, 2)
        agree(X / 1000, np.column_stack([y, y**2]))


class TestFitLogLinear:
    @core
    def test_random(self, agree, rng):
        """Fits the logarithm of the targets."""
        for X, y, _ in problems(rng):
            agree(X, np.exp(y / 5))

    def test_extremes(self, agree, rng):
        """Works on tiny targets and on integers."""
        X, y, _ = integer_problem(rng)
        agree(X, y * 1e-12)
        agree(X, y)

    def test_not_positive(self, student, rng):
        """Raises ValueError if any one target is zero or negative."""
        X, y, _ = integer_problem(rng)
        for value in (-0.5, 0.0):
            with pytest.raises(ValueError):
                student.fit_log_linear(X, np.append(y[1:], value))

    def test_small_units(self, agree, rng):
        """Adds no penalty, which would show on features that are small."""
        X, y, _ = problem(rng, 12, 2)
        agree(X / 1000, np.exp(y / 5))


class TestPredictWithLink:
    @core
    def test_random(self, agree, rng):
        """Works for any link."""
        links = [(np.log, np.exp), (np.arcsinh, np.sinh), (np.cbrt, lambda z: z**3)]
        for (X, y, _), (link, inverse) in zip(problems(rng), links, strict=True):
            agree(X, np.exp(y / 5), rng.normal(size=(4, X.shape[1])), link, inverse)

    def test_one_row(self, agree, rng):
        """Predicts for one new row, from negative integer targets."""
        X, y, _ = integer_problem(rng)
        agree(X, -y, np.array([[2, 1]]), np.arcsinh, np.sinh)

    def test_small_units(self, agree, rng):
        """Adds no penalty, which would show on features that are small."""
        X, y, _ = problem(rng, 12, 2)
        agree(X / 1000, np.exp(y / 5), rng.normal(size=(4, 2)) / 1000, np.log, np.exp)
