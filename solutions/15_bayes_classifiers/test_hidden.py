"""Hidden checks for Bayes classifiers."""

import numpy as np

from autograder.checks import as_integers, core, expect

SHAPES = [(5, 2), (3, 3), (1, 4)]


def distributions(rng, rows, size):
    return rng.dirichlet(np.full(size, 3), rows)


def joint_table(rng, m, k):
    return distributions(rng, 1, m * k).reshape(m, k)


def class_labels(rng, k):
    """Classes of 4, 7, 10, ... rows, so that the priors matter."""
    return rng.permutation(np.repeat(np.arange(k), 4 + 3 * np.arange(k)))


def categorical(rng, n, sizes):
    return rng.integers(sizes, size=(n, len(sizes)))


def categorical_problems(rng):
    for sizes, k in [([3, 2, 4], 2), ([2, 5], 3), ([3, 3, 2, 2], 4)]:
        y = class_labels(rng, k)
        yield categorical(rng, len(y), sizes), y, np.array(sizes), k


class TestPosterior:
    @core
    def test_random(self, agree, rng):
        """Follows Bayes' rule on random data."""
        for n, k in SHAPES:
            agree(distributions(rng, 1, k)[0], rng.uniform(0.1, 3, (n, k)))

    def test_extremes(self, agree, rng):
        """Works with zeros, integers and tiny likelihoods."""
        agree(np.array([0.3, 0, 0.7]), rng.integers(1, 9, (2, 3)) * [[1, 1, 0], [1, 1, 1]])
        agree(np.array([0.3, 0.7]), rng.uniform(1, 9, (3, 2)) * 1e-30)


class TestPosteriorFromLogs:
    @core
    def test_random(self, agree, rng):
        """Normalises each row."""
        for shape in SHAPES:
            agree(rng.normal(-3, 2, shape))

    def test_extremes(self, agree, rng):
        """Works on rows of very different sizes, on integers and with -inf."""
        agree(rng.integers(3, size=(3, 4)) + np.array([[-999_000], [0], [999_000]]))
        agree(rng.normal(size=(2, 3)) + np.array([[-np.inf, 0, 0], [-2000, -np.inf, 0]]))
        agree(np.array([[-np.inf, -999_000, -999_002]]))


class TestMinRiskDecision:
    def decides(self, student, posteriors, loss):
        actions = student.min_risk_decision(posteriors, loss)
        actions = as_integers(actions, (len(posteriors),), below=len(loss))
        risks = np.sum(posteriors * loss[actions], axis=1)
        expect(risks, (posteriors @ loss.T).min(axis=1), what="the risk of the action")

    @core
    def test_random(self, student, rng):
        """Takes the action of least risk when errors have different costs."""
        share = rng.permutation(np.linspace(0.02, 0.98, 25))
        self.decides(
            student, np.column_stack([share, 1 - share]), np.array([[0, rng.uniform(3, 6)], [1, 0]])
        )
        self.decides(
            student, rng.dirichlet(np.ones(3), 20), rng.uniform(1, 5, (3, 3)) * (1 - np.eye(3))
        )

    def test_other_actions(self, student, rng):
        """Works with more or fewer actions than classes."""
        for actions in (2, 5):
            self.decides(student, rng.dirichlet(np.ones(3), 12), rng.integers(9, size=(actions, 3)))

    def test_ties(self, student):
        """Takes one of the best actions in a tie."""
        self.decides(
            student, np.array([[0.5, 0.5], [1, 0]]), np.array([[4, 4], [0, 2], [2, 0], [0, 2]])
        )

    def test_costly_diagonal(self, student):
        """Counts the cost of an action that matches the class."""
        self.decides(student, np.array([[0.8, 0.2], [0.1, 0.9]]), np.array([[5, 1], [2, 3]]))


class TestBayesError:
    @core
    def test_random(self, agree, rng):
        """Is the least error on random tables."""
        for shape in SHAPES:
            agree(joint_table(rng, *shape))

    def test_extremes(self, agree, rng):
        """Works with an impossible x, tied classes and no noise at all."""
        agree(rng.permutation([[0, 0, 0], [0.2, 0.2, 0.1], [0, 0.4, 0.1]]))
        agree(np.array([[0, 1], [0, 0]]))


class TestErrorDecomposition:
    def problem(self, rng, m, k):
        """Hypothesis 0 is worst, 1 fits the sample, and 2 misses the Bayes classifier once."""
        joint = joint_table(rng, m, k)
        worst, best = joint.argmin(axis=1), joint.argmax(axis=1)
        hypotheses = np.array([worst, np.r_[worst[:2], best[2:]], np.r_[worst[:1], best[1:]]])
        counts = rng.integers(3, size=(m, k))
        counts[np.arange(m), hypotheses[1]] += 5
        return joint, hypotheses, counts

    @core
    def test_random(self, agree, rng):
        """Measures each of the four steps in true error."""
        for m, k in [(4, 2), (3, 3), (5, 4)]:
            joint, hypotheses, counts = self.problem(rng, m, k)
            order = rng.permutation(3)
            agree(joint, hypotheses[order], counts, int(order.argmin()))

    def test_lucky_search(self, agree, rng):
        """Has a last part that is zero or negative."""
        for found in (1, 2):
            agree(*self.problem(rng, 4, 3), found)

    def test_uneven_counts(self, agree, rng):
        """Counts every training example, so that one common x outweighs several rare ones."""
        counts = rng.permutation([[9, 2], [0, 1], [0, 2], [1, 2]])
        agree(joint_table(rng, 4, 2), np.array([[1, 1, 1, 1], [0, 0, 0, 0]]), counts, 0)

    def test_one_hypothesis(self, agree, rng):
        """Works when there is nothing to choose."""
        joint, hypotheses, counts = self.problem(rng, 4, 2)
        agree(joint, hypotheses[:1], counts, 0)


class TestGaussianMle:
    @core
    def test_random(self, agree, rng):
        """Matches the formulas on random data."""
        for shape in [(7, 2), (3, 3), (2, 4)]:
            agree(rng.normal(3, 2, shape))

    def test_shapes(self, agree, rng):
        """Keeps its shapes for one row or one column, and works on integers."""
        agree(rng.normal(size=(1, 3)))
        agree(rng.integers(9, size=(6, 1)))

    def test_tiny(self, agree, rng):
        """Adds nothing to a tiny covariance."""
        agree(rng.normal(0, 1e-6, (6, 2)), atol=1e-20)


class TestSmoothedFrequencies:
    @core
    def test_random(self, agree, rng):
        """Adds 1 to each count by default."""
        for size in (2, 3, 6):
            agree(np.r_[np.arange(size), rng.integers(size, size=7)], size)

    def test_alpha(self, agree, rng):
        """Uses the alpha given."""
        for alpha in (0, 0.3, 4):
            agree(rng.choice([0, 2, 3], 7), 4, alpha=alpha)

    def test_unseen(self, agree, rng):
        """Gives a share to values that never occur, even with no data."""
        agree(rng.integers(1, 3, 5), 5)
        agree(np.array([], dtype=int), 3, alpha=0.5)


class TestFitCategoricalNb:
    @core
    def test_random(self, agree, rng):
        """Smooths the priors and the tables."""
        for problem in categorical_problems(rng):
            agree(*problem)

    def test_alpha(self, agree, rng):
        """Uses the alpha given."""
        for problem, alpha in zip(categorical_problems(rng), (0, 0.4, 3), strict=True):
            agree(*problem, alpha=alpha)

    def test_unseen(self, agree, rng):
        """Has room for values and classes that never occur."""
        X, y, sizes, _ = next(categorical_problems(rng))
        agree(X, 2 * y, sizes + 1, 4)


class TestCategoricalLogLikelihoods:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random tables."""
        for (n, k), sizes in zip(SHAPES, [[3, 2, 4], [3, 3, 3], [5]], strict=True):
            agree(categorical(rng, n, sizes), [distributions(rng, k, size) for size in sizes])

    def test_zero(self, agree, rng):
        """Gives -inf where a factor is 0, and only there."""
        tables = [np.array([[1, 0], [0, 1]]), distributions(rng, 2, 3)]
        agree(np.array([[0, 2], [1, 0], [1, 1]]), tables)

    def test_many_columns(self, agree, rng):
        """Stays finite with 500 columns."""
        agree(categorical(rng, 2, [8] * 500), [distributions(rng, 2, 8) for _ in range(500)])

    def test_tiny_factor(self, agree, rng):
        """Uses a tiny factor as it is."""
        agree(np.array([[0], [1]]), [np.array([[rng.uniform(1, 9) * 1e-30, 1], [0.5, 0.5]])])


class TestFitGaussianNb:
    @core
    def test_random(self, agree, rng):
        """Gives the maximum-likelihood estimates by default."""
        for k, d in [(2, 3), (3, 3), (4, 1)]:
            y = class_labels(rng, k)
            agree(rng.normal(2, 3, (len(y), d)), y, k)

    def test_unbiased(self, agree, rng):
        """Uses ddof, and works on integers."""
        agree(rng.integers(20, size=(11, 3)), class_labels(rng, 2), 2, ddof=1)

    def test_no_spread(self, agree, rng):
        """Adds nothing to a variance that is 0 or tiny."""
        agree(rng.normal(size=(4, 2)) * [1000, 0], np.array([1, 1, 0, 1]), 2, atol=1e-8)
        agree(rng.uniform(1e-6, 9e-6, (11, 2)), class_labels(rng, 2), 2, atol=0)


class TestGaussianLogLikelihoods:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for (n, k), d in zip(SHAPES, [3, 3, 1], strict=True):
            agree(rng.normal(size=(n, d)), rng.normal(size=(k, d)), rng.uniform(1.5, 4, (k, d)))

    def test_extremes(self, agree, rng):
        """Stays finite far away and with many features, and works on integers."""
        agree(
            rng.integers(200, 300, (3, 2)), rng.integers(5, size=(2, 2)), rng.integers(1, 4, (2, 2))
        )
        agree(rng.normal(size=(2, 400)), rng.normal(size=(3, 400)), rng.uniform(50, 90, (3, 400)))

    def test_tiny_variances(self, agree, rng):
        """Uses the variances as they are, however small."""
        agree(*rng.uniform(0, 1e-6, (2, 3, 2)), rng.uniform(1e-12, 9e-12, (3, 2)))


class TestNaiveBayes:
    def problems(self, rng, d=2):
        for X, y, sizes, k in categorical_problems(rng):
            # The new rows repeat categories from training, so that some class allows each.
            new = X[:5], rng.normal(size=(5, d))
            yield (X, rng.normal(size=(len(y), d))), y, new, sizes, k

    @core
    def test_random(self, agree, rng):
        """Gives the posteriors with the default settings."""
        for problem in self.problems(rng):
            agree(*problem)

    def test_settings(self, agree, rng):
        """Uses alpha and ddof."""
        for problem, alpha in zip(self.problems(rng), (0, 0.4, 3), strict=True):
            agree(*problem, alpha=alpha, ddof=1)

    def test_tiny_densities(self, agree, rng):
        """Works when every density is too small for a float."""
        y = np.repeat([0, 1], [4, 2])
        # Both classes have the same numeric means and variances, so the categories decide.
        train = categorical(rng, 6, [3]), np.array([[1], [3], [1], [3], [1], [3]])
        agree(train, y, (np.array([[0], [3]]), np.array([[90], [-70]])), np.array([4]), 2)

    def test_small_units(self, agree, rng):
        """Adds nothing to the variances, when one column is in far smaller units."""
        y, units = np.repeat([0, 1], [3, 2]), [1e-6, 1]
        numeric = np.array([[1, 2], [2, 5], [4, 3], [3, 1], [7, 4]]) * units
        new = categorical(rng, 3, [3]), rng.uniform(2, 4, (3, 2)) * units
        agree((categorical(rng, 5, [3]), numeric), y, new, np.array([3]), 2)

    def test_ruled_out(self, agree, rng):
        """Gives 0 to a class that a category rules out, however well its numbers fit."""
        y = np.array([0, 0, 1, 1])
        train = y[:, None], np.array([[0], [2], [80], [82]])
        new = np.array([[0], [1], [1]]), np.array([[81], [rng.uniform(0, 2)], [81]])
        agree(train, y, new, np.array([2]), 2, alpha=0)


class TestOneDependenceTables:
    @core
    def test_random(self, agree, rng):
        """Matches the formulas for any two columns."""
        pairs = [(2, 0), (0, 1), (1, 3)]
        for (X, y, sizes, k), pair in zip(categorical_problems(rng), pairs, strict=True):
            # Every row occurs twice, so that some count is above 1.
            agree(np.tile(X, (2, 1)), np.tile(y, 2), *pair, sizes, k)

    def test_unseen(self, agree, rng):
        """Has room for values and classes that never occur."""
        X, y, sizes, k = next(categorical_problems(rng))
        agree(X, y, 1, 2, sizes + 1, k + 1)


class TestAode:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for X, y, sizes, k in categorical_problems(rng):
            agree(X, y, X[:4], sizes, k)

    def test_rare_values(self, agree, rng):
        """Chooses the parents row by row, and falls back on naive Bayes if there are none."""
        # In each column, the value v occurs v times.
        X = np.column_stack([rng.permutation([1, 2, 2, 3, 3, 3, 4, 4, 4, 4]) for _ in range(3)])
        y = rng.permutation([0] * 7 + [1] * 3)
        X_new = np.array([[0, 0, 0], [1, 0, 2], [2, 1, 2], [3, 4, 1], [0, 2, 3]])
        for options in ({}, {"min_count": 0}, {"min_count": 3}):
            agree(X, y, X_new, np.array([5, 5, 6]), 2, **options)

    def test_many_columns(self, agree, rng):
        """Works with 20 columns, where every score is tiny."""
        sizes = np.full(20, 9)
        X = categorical(rng, 5, sizes - 1)
        # Only the first column is a parent: the others have a value that was never seen.
        agree(X, np.array([0, 1, 0, 0, 1]), np.array([[X[0, 0], *[8] * 19]]), sizes, 2)


def bell(A, B):
    return 2 * np.exp(-np.sum((A[:, None] - B) ** 2, axis=2) / 2)


def quadratic(A, B):
    return (1 + A @ B.T) ** 2


class TestGpRegression:
    @core
    def test_random(self, agree, rng):
        """Matches the formulas for any kernel."""
        for n, m, d, kernel in [(6, 3, 1, bell), (4, 4, 2, quadratic), (3, 5, 3, bell)]:
            X, X_new = rng.normal(size=(n, d)), rng.normal(size=(m, d))
            agree(X, rng.normal(3, 1, n), X_new, kernel, rng.uniform(0.3, 0.7))

    def test_no_noise(self, agree, rng):
        """Passes through the targets when there is no noise."""
        X = rng.permutation([[0], [2], [5], [7]])
        # The tolerance leaves room for a tiny constant on the diagonal.
        agree(X, rng.integers(1, 9, 4), np.array([[2], [3], [30]]), bell, 0, atol=1e-5)

    def test_repeated_rows(self, agree, rng):
        """Works with a repeated input, and for one new row."""
        agree(np.array([[1], [1], [2]]), rng.normal(size=3), np.array([[1]]), quadratic, 3)
