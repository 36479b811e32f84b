"""Public checks for linear regression."""

import numpy as np
import pytest

from autograder.checks import as_array, core, expect

# The lesson's example: y = 1 + 2x.
X_LINE = np.array([[0.0], [1.0], [2.0]])
Y_LINE = np.array([1.0, 3.0, 5.0])

# No plane fits these exactly.
X_PLANE = np.array([[0.0, 1.0], [1.0, 0.0], [2.0, 2.0], [3.0, 1.0], [1.5, 4.0]])
Y_PLANE = np.array([1.0, 2.5, 2.0, 6.0, -1.0])
W_PLANE = np.array([0.5, 2.0, -1.5])

X_INTEGERS = np.array([[0], [1], [3]])
Y_INTEGERS = np.array([1, 2, 2])


class TestAddIntercept:
    @core
    def test_examples(self, student):
        """Puts a column of ones first."""
        expect(student.add_intercept(X_LINE), [[1, 0], [1, 1], [1, 2]])
        expect(student.add_intercept(np.array([[2.5, -3.0]])), [[1, 2.5, -3]])


class TestPredict:
    @core
    def test_examples(self, student):
        """Adds the bias to the weighted sum of each row."""
        expect(student.predict(X_LINE, np.array([1.0, 2.0])), [1, 3, 5])
        expect(student.predict(X_PLANE, W_PLANE), [-1, 2.5, 1.5, 5, -2.5])

    def test_one_row(self, student):
        """Returns a vector even for one row."""
        expect(student.predict(np.array([[2, 3]]), W_PLANE), [0.0])


class TestCost:
    @core
    def test_examples(self, student):
        """Is half the mean squared error when there is no penalty."""
        expect(student.cost(X_LINE, Y_LINE, np.array([0.0, 1.0])), 14 / 6)
        expect(student.cost(X_PLANE, Y_PLANE, W_PLANE), 0.75)

    def test_penalty(self, student):
        """Adds the penalty on the weights, but not on the bias."""
        expect(student.cost(X_LINE, Y_LINE, np.array([1.0, 2.0]), lam=1.0), 2.0)
        expect(student.cost(X_PLANE, Y_PLANE, W_PLANE, lam=0.4), 2.0)


class TestNormalEquation:
    @core
    def test_examples(self, student):
        """Finds the best line or plane, bias first."""
        expect(student.normal_equation(X_LINE, Y_LINE), [1, 2])
        expect(student.normal_equation(X_PLANE, Y_PLANE), [1.55, 1.7, -1.25])

    def test_two_points(self, student):
        """Passes exactly through two points."""
        expect(student.normal_equation(np.array([[2.0], [3.0]]), np.array([5.0, 8.0])), [-1, 3])

    def test_integers(self, student):
        """Gives fractional weights for integer data."""
        expect(student.normal_equation(X_INTEGERS, Y_INTEGERS), [9 / 7, 2 / 7])

    def test_small_units(self, student):
        """Adds no penalty, which would show on features that are small."""
        expect(student.normal_equation(X_LINE / 1000, Y_LINE), [1, 2000])


class TestLeastSquares:
    @core
    def test_examples(self, student):
        """Finds the best line or plane, bias first."""
        expect(student.least_squares(X_INTEGERS, Y_INTEGERS), [9 / 7, 2 / 7])
        expect(student.least_squares(X_PLANE, Y_PLANE), [1.55, 1.7, -1.25])

    def test_dependent_columns(self, student):
        """Still fits when one column repeats another."""
        X = np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]])
        w = as_array(student.least_squares(X, Y_LINE), (3,))
        expect(w[0] + X @ w[1:], Y_LINE, what="the prediction")

    def test_few_rows(self, student):
        """Fits exactly with more columns than rows."""
        X = np.array([[1.0, 0.0, 2.0], [0.0, 1.0, 1.0]])
        w = as_array(student.least_squares(X, np.array([4.0, -1.0])), (4,))
        expect(w[0] + X @ w[1:], [4, -1], what="the prediction")

    def test_longley(self, student, data):
        """Has 9 correct digits on Longley's nearly collinear data."""
        table = data("longley").matrix()
        exact = [
            -3482258.63459582,
            15.0618722713733,
            -0.0358191792925910,
            -2.02022980381683,
            -1.03322686717359,
            -0.0511041056535807,
            1829.15146461355,
        ]
        expect(student.least_squares(table[:, 1:], table[:, 0]), exact, rtol=1e-9, atol=0)


class TestRidge:
    @core
    def test_examples(self, student):
        """Minimises the penalised cost."""
        expect(student.ridge(X_LINE, Y_LINE, 1.0), [2.2, 0.8])
        expect(student.ridge(X_PLANE, Y_PLANE, 0.3), [1.8440919, 1.2746171, -1.0350109])

    def test_bias_is_free(self, student):
        """Fits a constant target with the bias alone."""
        expect(student.ridge(X_LINE, np.array([7.0, 7.0, 7.0]), 5.0), [7, 0])

    def test_few_rows(self, student):
        """Works with more columns than rows, and on integers."""
        X, y = np.array([[1, 0, 2], [0, 1, 1]]), np.array([4, -1])
        expect(student.ridge(X, y, 0.25), [-0.375, 1.25, -1.25, 1.25])


class TestGradient:
    @core
    def test_examples(self, student):
        """Is the slope of the cost when there is no penalty."""
        expect(student.gradient(X_LINE, Y_LINE, np.array([0.0, 1.0])), [-2, -8 / 3])
        expect(student.gradient(X_PLANE, Y_PLANE, W_PLANE), [-1.0, -1.25, -2.0])

    def test_penalty(self, student):
        """Adds the penalty's slope for the weights, but not for the bias."""
        expect(student.gradient(X_LINE, Y_LINE, np.array([2.2, 0.8]), lam=1.0), [0, 0])
        expect(student.gradient(X_LINE, Y_LINE, np.array([1, 2]), lam=0.25), [0, 0.5])


class TestGradientDescent:
    @core
    def test_examples(self, student):
        """Returns the start and the point after each step."""
        path = student.gradient_descent(X_LINE, Y_LINE, np.zeros(2), 0.3, 2)
        expect(path, [[0.0, 0.0], [0.9, 1.3], [1.14, 1.68]])
        path = student.gradient_descent(X_PLANE, Y_PLANE, W_PLANE, 0.1, 1)
        expect(path, [[0.5, 2.0, -1.5], [0.6, 2.125, -1.3]])

    def test_penalty(self, student):
        """Follows the penalised cost, also from an integer start."""
        path = student.gradient_descent(X_LINE, Y_LINE, np.array([1, 2]), 0.1, 1, lam=1.0)
        expect(path, [[1, 2], [1, 1.8]])

    def test_no_steps(self, student):
        """Returns the start alone for no steps."""
        expect(student.gradient_descent(X_LINE, Y_LINE, np.array([3.0, 4.0]), 0.1, 0), [[3, 4]])

    def test_no_safeguards(self, student):
        """Keeps stepping at the minimum, and when too high a rate makes the cost rise."""
        expect(student.gradient_descent(X_LINE, Y_LINE, np.array([1, 2]), 0.1, 2), [[1, 2]] * 3)
        path = student.gradient_descent(X_LINE, Y_LINE, np.zeros(2), 3.0, 4)
        expect(path, [[0.0, 0.0], [9.0, 13.0], [-48.0, -66.0], [303.0, 421.0], [-1860.0, -2580.0]])


class TestGaussianLogLikelihood:
    @core
    def test_examples(self, student):
        """Sums the log-density over the examples."""
        expect(student.gaussian_log_likelihood(X_LINE, Y_LINE, np.array([1, 2]), 1.0), -2.7568156)
        expect(student.gaussian_log_likelihood(X_PLANE, Y_PLANE, W_PLANE, 2.0), -8.9979286)

    def test_tiny_density(self, student):
        """Stays finite for a very bad fit."""
        expect(student.gaussian_log_likelihood(X_LINE, Y_LINE, np.zeros(2), 0.1), -1745.8491)


class TestMapEstimate:
    @core
    def test_examples(self, student):
        """Balances the noise against the prior."""
        expect(student.map_estimate(X_LINE, Y_LINE, 1.0, 1.0), [5 / 3, 4 / 3])
        expect(student.map_estimate(X_LINE, Y_LINE, 2.0, 1.5), [2.5, 0.5])
        expect(student.map_estimate(X_PLANE, Y_PLANE, 0.5, 3.0), [1.7238159, 1.4576384, -1.1314209])


class TestProject:
    @core
    def test_examples(self, student):
        """Finds the nearest point of the span."""
        expect(student.project(np.array([[1.0], [2.0]]), np.array([3.0, 1.0])), [1, 2])
        expect(student.project(X_PLANE[:3], Y_LINE), [0.33333333, 2.3333333, 5.3333333])

    def test_dependent_columns(self, student):
        """Is not troubled by a column that adds nothing to the span."""
        expect(student.project(np.array([[1, 2], [1, 2], [0, 0]]), Y_LINE), [2, 2, 0])

    def test_small_units(self, student):
        """Finds the same point when the columns are short."""
        expect(student.project(np.array([[1e-5], [2e-5]]), np.array([3.0, 1.0])), [1, 2])


class TestFitOutputs:
    @core
    def test_examples(self, student):
        """Gives each output a column of weights."""
        Y = np.array([[1.0, 4.0, 0.0], [3.0, 3.0, 0.0], [5.0, 2.0, 3.0]])
        expect(student.fit_outputs(X_LINE, Y), [[1, 4, -0.5], [2, -1, 1.5]])
        expect(student.fit_outputs(X_PLANE, X_PLANE), [[0, 0], [1, 0], [0, 1]])

    def test_one_output(self, student):
        """Returns a matrix even for one output."""
        expect(student.fit_outputs(X_INTEGERS, Y_INTEGERS[:, None]), [[9 / 7], [2 / 7]])

    def test_small_units(self, student):
        """Adds no penalty, which would show on features that are small."""
        expect(student.fit_outputs(X_LINE / 1000, Y_LINE[:, None]), [[1], [2000]])


class TestFitLogLinear:
    @core
    def test_examples(self, student):
        """Fits a line to the logarithm of the targets."""
        expect(student.fit_log_linear(X_LINE, np.array([3, 6, 12])), np.log([3, 2]))
        expect(student.fit_log_linear(X_LINE, Y_LINE / 2), [-0.59518274, 0.80471896])

    def test_not_positive(self, student):
        """Raises ValueError for a target that is zero or negative."""
        for y in ([1.0, -2.0, 3.0], [1.0, 0.0, 3.0]):
            with pytest.raises(ValueError):
                student.fit_log_linear(X_LINE, np.array(y))

    def test_small_units(self, student):
        """Adds no penalty, which would show on features that are small."""
        expect(student.fit_log_linear(X_LINE / 1000, np.exp(Y_LINE)), [1, 2000])


class TestPredictWithLink:
    @core
    def test_examples(self, student):
        """Fits on the link's scale and predicts on the targets'."""
        X_new = np.array([[3.0], [4.0]])
        doubling, squares = np.array([3.0, 6.0, 12.0]), np.array([1.0, 9.0, 25.0])
        expect(student.predict_with_link(X_LINE, doubling, X_new, np.log, np.exp), [24, 48])
        expect(student.predict_with_link(X_LINE, squares, X_new, np.sqrt, np.square), [49, 81])

    def test_small_units(self, student):
        """Adds no penalty, which would show on features that are small."""
        X = X_LINE / 1000
        expect(student.predict_with_link(X, Y_LINE**2, X, np.sqrt, np.square), [1, 9, 25])
