"""Hidden checks for regression metrics."""

import numpy as np
import pytest

from autograder.checks import core, expect, require


def problem(rng, shape):
    """Positive targets, and predictions that err on both sides but mostly above."""
    y = rng.uniform(2, 20, shape)
    return y, y + rng.normal(0.7, 2, shape)


def problems(rng):
    return [problem(rng, n) for n in (6, 13, 40)]


def integers(rng):
    """Distinct positive targets, each predicted wrongly."""
    y = rng.permutation(20)[:7] + 1
    return y, y + rng.choice([-3, -1, 2, 4], 7)


def tiny(rng):
    y, y_pred = problem(rng, 8)
    return y * 1e-12, y_pred * 1e-12


class ErrorSize:
    """MSE, RMSE and MAE take the same inputs."""

    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for y, y_pred in problems(rng):
            agree(y, y_pred)

    def test_outputs(self, agree, rng):
        """Pools several outputs into one number."""
        for shape in [(5, 3), (4, 4), (6, 1), (1, 3)]:
            agree(*problem(rng, shape))

    def test_edges(self, agree, rng):
        """Works on integers, one example, negative targets, tiny units and a perfect fit."""
        y, y_pred = integers(rng)
        agree(y, y_pred)
        agree(y[:1], y_pred[:1])
        agree(-y, y_pred)
        agree(*tiny(rng), atol=0)
        agree(y, y)


class TestMse(ErrorSize):
    pass


class TestRmse(ErrorSize):
    pass


class TestMae(ErrorSize):
    pass


class TestMape:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for y, y_pred in problems(rng):
            agree(y, y_pred)

    def test_signs(self, agree, rng):
        """Works with negative targets, a prediction of 0, integers and one example."""
        y, y_pred = integers(rng)
        agree(y * np.resize([1, -1], 7), y_pred)
        agree(np.array([1]), np.array([0]))

    def test_small_units(self, agree, rng):
        """Does not depend on the units."""
        agree(*tiny(rng))

    def test_zero_target(self, student, rng):
        """Raises ValueError if any target is 0, even one that is predicted exactly."""
        y, y_pred = problem(rng, 5)
        for guess in (1.5, 0.0):
            with pytest.raises(ValueError):
                student.mape(np.insert(y, 2, 0), np.insert(y_pred, 2, guess))


class TestRSquared:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for y, y_pred in problems(rng):
            agree(y, y_pred)

    def test_range(self, agree, rng):
        """Works for perfect, constant and very bad predictions, and on integers."""
        y, y_pred = integers(rng)
        agree(y, y)
        agree(y, np.full(7, 4))
        agree(y, y_pred + 50)

    def test_small_spread(self, agree, rng):
        """Accepts targets that are tiny, or all equal but one."""
        agree(*tiny(rng))
        agree(np.array([3.0, 3.0, 3.5, 3.0]), rng.normal(size=4))

    def test_equal_targets(self, student, rng):
        """Raises ValueError for equal targets, even if their mean is rounded."""
        for y in (np.full(4, 5), np.full(3, 0.7), np.full(6, 0.1), np.array([2.5])):
            with pytest.raises(ValueError):
                student.r_squared(y, rng.normal(size=len(y)))


class TestAdjustedRSquared:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for (y, y_pred), p in zip(problems(rng), [2, 5, 11], strict=True):
            agree(y, y_pred, p)

    def test_limits(self, agree, rng):
        """Works from no features up to n - 2, on integers, and below 0."""
        y, y_pred = integers(rng)
        agree(y, y_pred, 0)
        agree(y, y_pred + 50, 5)

    def test_too_many_features(self, student, rng):
        """Raises ValueError unless n > p + 1."""
        for p in (6, 7, 20):
            with pytest.raises(ValueError):
                student.adjusted_r_squared(*problem(rng, 7), p)

    def test_small_units(self, agree, rng):
        """Does not depend on the units."""
        agree(*tiny(rng), 2)


class TestSkillScore:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for y, y_pred in problems(rng):
            agree(y, y_pred, y + rng.normal(0, 4, len(y)))

    def test_one_number(self, agree, rng):
        """Takes one number as the baseline, also beside integer targets."""
        agree(*integers(rng), 7.6)
        agree(*problem(rng, 1), 0)

    def test_extremes(self, agree, rng):
        """Works for a model that loses to the baseline, and in tiny units."""
        y, y_pred = integers(rng)
        agree(y, y_pred + 9, y + 1)
        y, y_pred = tiny(rng)
        agree(y, y_pred, 2 * y)


class TestGaussianNll:
    @core
    def test_random(self, agree, rng):
        """Matches the formula with a sigma for each example."""
        for y, y_pred in problems(rng):
            agree(y, y_pred, rng.uniform(1, 4, len(y)))

    def test_one_number(self, agree, rng):
        """Takes one sigma for every example, and integers."""
        agree(*problem(rng, 9), rng.uniform(2, 4))
        agree(*integers(rng), 3)
        agree(*integers(rng), rng.integers(2, 5, 7))

    def test_extremes(self, agree, rng):
        """Works where the densities are tiny, and where they are huge."""
        agree(*integers(rng), np.full(7, 0.003))
        agree(*tiny(rng), np.full(8, 2e-12))


class TestIntervalCoverage:
    @core
    def test_random(self, agree, rng):
        """Counts the targets inside their own intervals."""
        for n in (101, 203, 307):
            agree(*problem(rng, n), rng.uniform(0.3, 2, n), z=rng.uniform(0.6, 1.5))

    def test_default(self, agree, rng):
        """Uses z = 1.96 unless told otherwise."""
        sigma = rng.uniform(2, 3)
        agree(sigma * np.array([1.959, -1.959, 1.961, -1.961, 0.5]), np.zeros(5), sigma)

    def test_ends(self, agree, rng):
        """Includes both ends of the interval, on integers."""
        y, _ = integers(rng)
        agree(y, y + np.array([6, -6, -6, 7, -7, 0, 5]), 2, z=3)

    def test_small_units(self, agree, rng):
        """Does not depend on the units."""
        sigma = rng.uniform(1, 2) * 1e-13
        agree(sigma * np.array([1.9, -2.1, 0.5, 3.0]), np.zeros(4), sigma)


class TestCalibrateSigma:
    @core
    def test_random(self, agree, rng):
        """Finds the best scale on random data."""
        for y, y_pred in problems(rng):
            agree(y, y_pred, rng.uniform(0.5, 4, len(y)))

    def test_far_off(self, agree, rng):
        """Mends a sigma that is far too small or far too large."""
        for scale in (1e-4, 1e4):
            agree(*problem(rng, 8), scale * rng.uniform(1, 2, 8))

    def test_integers(self, agree, rng):
        """Works on integers, and for one example."""
        agree(*integers(rng), rng.integers(1, 5, 7))
        agree(*problem(rng, 1), np.array([2.0]))

    def test_small_units(self, agree, rng):
        """Works in tiny units."""
        agree(*tiny(rng), rng.uniform(1, 2, 8) * 1e-12, atol=0)


def contest(rng):
    """Targets, and rivals in any order, of which RMSE, MAE and MAPE each prefer another."""
    y = np.array([1, 2, 20, 50, 100]) * rng.uniform(1, 1.1, 5)
    rivals = [y + 3, y - [0, 0, 10, 0, 0], y * 0.92, y * 1.5, y + 40]
    names = [f"model {number}" for number in rng.choice(10**6, 5, replace=False)]
    return y, {names[i]: rivals[i] for i in rng.permutation(5)}


class TestBestModels:
    @core
    def test_random(self, agree, rng):
        """Lets each metric choose its own winner."""
        for _ in range(4):
            agree(*contest(rng))

    def test_poor_models(self, agree, rng):
        """Picks the least bad of poor models, and the only one of one."""
        y, _ = integers(rng)
        agree(y, {"far": y + 9000, "zero": 0 * y, "farther": y - 20000})
        agree(y, {"far": y + 5000, "less far": y - 4000})
        agree(y, {"only": y + 100})

    def test_ties(self, student, rng):
        """Names one of the best when models tie."""
        y, _ = integers(rng)
        found = student.best_models(y, {"a": y + 5, "b": y + 1, "c": y - 1, "d": y - 4})
        require(isinstance(found, dict), "The result is not a dict.")
        allowed = {
            metric: "c" if str(found.get(metric)) == "c" else "b"
            for metric in ("rmse", "mae", "mape", "r_squared")
        }
        expect(found, allowed)

    def test_units(self, agree, rng):
        """Works with negative targets, and in tiny units."""
        y, predictions = contest(rng)
        for unit in (-1, 1e-15):
            agree(y * unit, {name: y_pred * unit for name, y_pred in predictions.items()})


def fit_line(X, y):
    line = np.polyfit(np.sum(X, axis=1), y, 1)
    return lambda rows: np.polyval(line, np.sum(rows, axis=1))


def fit_largest(X, y):
    """Its training errors do not average 0, so their RMSE is not their standard deviation."""
    return lambda rows: np.full(len(rows), np.max(y))


def sample(rng, n, d):
    X = rng.normal(1, 2, (n, d))
    return X, X.sum(axis=1) + rng.normal(size=n)


class TestEvaluate:
    @core
    def test_random(self, agree, rng):
        """Learns from the training set, and scores the test set."""
        for n, m, d in [(12, 5, 1), (9, 9, 3), (8, 20, 2)]:
            agree(fit_line, *sample(rng, n, d), *sample(rng, m, d))

    def test_small_units(self, agree, rng):
        """Works in tiny units."""
        (X_train, y_train), (X_test, y_test) = sample(rng, 9, 2), sample(rng, 6, 2)
        agree(fit_line, X_train, y_train * 1e-12, X_test, y_test * 1e-12)

    def test_other_learner(self, agree, rng):
        """Works for a biased learner, on integers, and with a target of 0."""
        y_train, y_test = integers(rng)[0], np.append(integers(rng)[0][:4], 0)
        agree(
            fit_largest, rng.integers(9, size=(7, 2)), y_train, rng.integers(9, size=(5, 2)), y_test
        )

    def test_poor_model(self, agree, rng):
        """Gives negative scores to a model that loses to the mean."""
        (X_train, y_train), test = sample(rng, 9, 2), sample(rng, 6, 2)
        agree(fit_largest, X_train, np.append(y_train[1:], 500), *test)
