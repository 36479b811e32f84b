"""Public checks for Bayes classifiers."""

import numpy as np

from autograder.checks import as_array, as_integers, as_parts, core, expect, require, rule_out

# The lesson's example.
X_SMALL = np.array([[0, 0], [0, 1], [1, 0], [2, 1], [2, 1]])
Y_SMALL = np.array([0, 0, 0, 1, 1])
SIZES = np.array([3, 2])
TABLES = [
    np.array([[3 / 6, 2 / 6, 1 / 6], [1 / 5, 1 / 5, 3 / 5]]),
    np.array([[0.6, 0.4], [0.25, 0.75]]),
]

# Numeric columns for the same five rows.
X_NUMERIC = np.array([[1, 4, 0], [2, 6, 0], [6, 8, 3], [3, 1, 1], [7, 2, 5]])
MEANS = np.array([[3, 6, 1], [5, 1.5, 3]])
VARIANCES = np.array([[14 / 3, 8 / 3, 2], [4, 0.25, 4]])

JOINT = np.array([[0.3, 0.1], [0.05, 0.25], [0.2, 0.1]])


class TestPosterior:
    @core
    def test_examples(self, student):
        """Weighs the likelihoods by the priors, and normalises each row."""
        priors = np.array([0.25, 0.75])
        expect(
            student.posterior(priors, np.array([[0.3, 0.1], [0.2, 0.6]])), [[0.5, 0.5], [0.1, 0.9]]
        )
        expect(
            student.posterior(np.array([0.5, 0.25, 0.25]), np.array([[1, 0, 6]])), [[0.25, 0, 0.75]]
        )


class TestPosteriorFromLogs:
    @core
    def test_examples(self, student):
        """Undoes the logarithm, and normalises each row."""
        expect(
            student.posterior_from_logs(np.log([[0.1, 0.3], [0.2, 0.05]])),
            [[0.25, 0.75], [0.8, 0.2]],
        )
        expect(student.posterior_from_logs(np.array([[-2, -2, -2, -2]])), [[0.25] * 4])

    def test_tiny(self, student):
        """Works when a row's probabilities are all too small for a float."""
        expect(student.posterior_from_logs(np.array([[-5000.0, -5000.0]])), [[0.5, 0.5]])
        log_joint = np.array([[-5000, -5000, -np.inf], [-1, -np.inf, -np.inf]])
        expect(student.posterior_from_logs(log_joint), [[0.5, 0.5, 0], [1, 0, 0]])

    def test_impossible_class(self, student):
        """Ranks -inf below even the lowest finite entry."""
        expect(student.posterior_from_logs(np.array([[-1e6, -np.inf]])), [[1, 0]])


class TestMinRiskDecision:
    @core
    def test_examples(self, student):
        """Takes the action of least expected loss."""
        posteriors = np.array([[0.9, 0.1], [0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])
        expect(student.min_risk_decision(posteriors, np.array([[0, 1], [1, 0]])), [0, 0, 1, 1])
        expect(student.min_risk_decision(posteriors, np.array([[0, 3], [1, 0]])), [0, 1, 1, 1])

    def test_third_action(self, student):
        """Can choose an action that is no class, such as asking an expert."""
        posteriors, loss = np.array([[0.55, 0.45], [0.1, 0.9]]), np.array([[0, 5], [5, 0], [1, 1]])
        expect(student.min_risk_decision(posteriors, loss), [2, 1])

    def test_tie(self, student):
        """Takes one of the best actions in a tie."""
        actions = student.min_risk_decision(
            np.array([[0.5, 0.5]]), np.array([[9, 9], [0, 1], [1, 0]])
        )
        require(as_integers(actions, (1,), below=3)[0] > 0, "Action 0 has the highest risk.")

    def test_costly_diagonal(self, student):
        """Counts the cost of an action that matches the class."""
        expect(student.min_risk_decision(np.array([[0.9, 0.1]]), np.array([[3, 1], [1, 0]])), [1])


class TestBayesError:
    @core
    def test_examples(self, student):
        """Adds up what the most probable class leaves at each x."""
        expect(student.bayes_error(JOINT), 0.25)
        expect(student.bayes_error(np.array([[0.4, 0.2, 0.1], [0.1, 0.05, 0.15]])), 0.45)

    def test_impossible_input(self, student):
        """Allows an x of probability 0."""
        expect(student.bayes_error(np.array([[0, 0], [0.75, 0.25]])), 0.25)


class TestErrorDecomposition:
    @core
    def test_examples(self, student):
        """Measures each of the four steps in true error."""
        hypotheses = np.array([[0, 0, 0], [1, 1, 1], [0, 1, 1], [1, 0, 1]])
        counts = np.array([[1, 3], [0, 2], [1, 2]])
        expect(student.error_decomposition(JOINT, hypotheses, counts, 3), (0.25, 0.1, 0.2, 0.2))
        expect(student.error_decomposition(JOINT, hypotheses[:2], counts, 1), (0.25, 0.2, 0.1, 0.0))

    def test_lucky_search(self, student):
        """Has a negative last part when the search misses in a good direction."""
        hypotheses, counts = np.array([[0, 1, 0], [1, 1, 1]]), np.array([[0, 1], [0, 1], [0, 1]])
        expect(student.error_decomposition(JOINT, hypotheses, counts, 0), (0.25, 0.0, 0.3, -0.3))


class TestGaussianMle:
    @core
    def test_examples(self, student):
        """Gives the mean, and the covariance divided by n."""
        expect(student.gaussian_mle(np.array([[1], [2], [6]])), ([3], [[14 / 3]]))
        expect(student.gaussian_mle(X_SMALL), ([1, 0.6], [[0.8, 0.2], [0.2, 0.24]]))

    def test_tiny(self, student):
        """Adds nothing to a tiny covariance."""
        expect(student.gaussian_mle(np.array([[1e-6], [3e-6]])), ([2e-6], [[1e-12]]), atol=0)


class TestSmoothedFrequencies:
    @core
    def test_examples(self, student):
        """Adds 1 to each count by default."""
        expect(student.smoothed_frequencies(Y_SMALL, 2), [4 / 7, 3 / 7])
        expect(student.smoothed_frequencies(np.array([2, 0, 2, 1, 2]), 3), [0.25, 0.25, 0.5])

    def test_alpha(self, student):
        """Uses the alpha given."""
        expect(student.smoothed_frequencies(Y_SMALL, 2, alpha=0), [0.6, 0.4])
        expect(student.smoothed_frequencies(Y_SMALL, 2, alpha=2.5), [0.55, 0.45])

    def test_unseen(self, student):
        """Gives a share to values that never occur."""
        expect(student.smoothed_frequencies(np.array([0, 0, 1]), 3), [3 / 6, 2 / 6, 1 / 6])
        expect(student.smoothed_frequencies(np.array([], dtype=int), 2), [0.5, 0.5])


class TestFitCategoricalNb:
    @core
    def test_examples(self, student):
        """Smooths the priors and each class's row of each table."""
        expect(student.fit_categorical_nb(X_SMALL, Y_SMALL, SIZES, 2), ([4 / 7, 3 / 7], TABLES))
        model = student.fit_categorical_nb(X_SMALL[:, 1:], Y_SMALL, SIZES[1:], 2, alpha=0)
        expect(model, ([0.6, 0.4], [[[2 / 3, 1 / 3], [0, 1]]]))

    def test_unseen(self, student):
        """Has room for a value and a class that never occur."""
        model = student.fit_categorical_nb(np.array([[0], [0]]), np.array([0, 0]), np.array([2]), 2)
        expect(model, ([0.75, 0.25], [[[0.75, 0.25], [0.5, 0.5]]]))


class TestCategoricalLogLikelihoods:
    @core
    def test_examples(self, student):
        """Adds the logarithms of the entries that a row picks."""
        expect(
            student.categorical_log_likelihoods(np.array([[1, 1]]), TABLES),
            np.log([[2 / 15, 0.15]]),
        )
        expected = np.log([[0.3, 0.05], [0.2, 0.15], [0.2, 0.05]])
        expect(student.categorical_log_likelihoods(X_SMALL[:3], TABLES), expected)

    def test_zero(self, student):
        """Gives -inf for an impossible row."""
        tables = [np.array([[0.5, 0.5], [0, 1]])]
        expect(
            student.categorical_log_likelihoods(np.array([[0]]), tables), [[np.log(0.5), -np.inf]]
        )

    def test_many_columns(self, student):
        """Stays finite with 400 columns."""
        X, tables = np.zeros((1, 400), dtype=int), [np.array([[0.1, 0.9], [0.5, 0.5]])] * 400
        expect(student.categorical_log_likelihoods(X, tables), 400 * np.log([[0.1, 0.5]]))

    def test_tiny_factor(self, student):
        """Uses a tiny factor as it is."""
        tables = [np.array([[1, 1e-20], [0.5, 0.5]])]
        expect(student.categorical_log_likelihoods(np.array([[1]]), tables), np.log([[1e-20, 0.5]]))


class TestFitGaussianNb:
    @core
    def test_examples(self, student):
        """Summarises each feature within each class."""
        expect(student.fit_gaussian_nb(X_NUMERIC, Y_SMALL, 2), (MEANS, VARIANCES))
        expect(
            student.fit_gaussian_nb(X_NUMERIC[:, :1], 1 - Y_SMALL, 2), ([[5], [3]], [[4], [14 / 3]])
        )

    def test_unbiased(self, student):
        """Divides by one row fewer with ddof = 1."""
        expect(
            student.fit_gaussian_nb(X_NUMERIC, Y_SMALL, 2, ddof=1),
            (MEANS, [[7, 4, 3], [8, 0.5, 8]]),
        )

    def test_no_spread(self, student):
        """Adds nothing to a variance of 0."""
        _, variances = as_parts(student.fit_gaussian_nb(np.full((2, 1), 3), Y_SMALL[:2], 1), 2)
        variances = as_array(variances, (1, 1), "the variances")
        rule_out(
            1e-15 < variances[0, 0] < 0.01,
            "A variance of 0 is raised a little, as libraries do. Here it must be left as it is.",
        )
        expect(variances, [[0]], what="the variance")


class TestGaussianLogLikelihoods:
    @core
    def test_examples(self, student):
        """Sums the normal log-densities over the features."""
        expect(
            student.gaussian_log_likelihoods(X_NUMERIC[3:], MEANS, VARIANCES),
            [[-9.0515263, -4.9499628], [-13.078312, -4.9499628]],
        )
        expect(
            student.gaussian_log_likelihoods(np.array([[2]]), np.array([[0]]), np.array([[4]])),
            [[-2.1120857]],
        )

    def test_far_away(self, student):
        """Stays finite far from the mean."""
        expect(
            student.gaussian_log_likelihoods(np.array([[100]]), np.array([[0]]), np.array([[1]])),
            [[-5000.9189]],
        )

    def test_tiny_variance(self, student):
        """Uses the variance as it is, however small."""
        zero = np.zeros((1, 1))
        expect(student.gaussian_log_likelihoods(zero, zero, np.array([[1e-12]])), [[12.896572]])


TRAIN = X_SMALL, X_NUMERIC[:, :1]
NEW = np.array([[1, 1], [2, 0], [0, 0]]), np.array([[4.0], [5.5], [1.0]])
FAR = np.array([[1, 1]]), np.array([[500.0]])


class TestNaiveBayes:
    @core
    def test_examples(self, student):
        """Combines the prior with both kinds of column."""
        expect(
            student.naive_bayes(TRAIN, Y_SMALL, NEW, SIZES, 2),
            [[0.527642, 0.472358], [0.30295805, 0.69704195], [0.97271608, 0.027283919]],
        )
        expect(
            student.naive_bayes(TRAIN, Y_SMALL, NEW, SIZES, 2, alpha=0.5, ddof=1),
            [[0.60899734, 0.39100266], [0.36203047, 0.63796953], [0.97806308, 0.021936923]],
        )

    def test_far_away(self, student):
        """Works for a row whose density is too small for a float."""
        expect(student.naive_bayes(TRAIN, Y_SMALL, FAR, SIZES, 2), [[1, 0]])

    def test_penguins(self, student, data):
        """Names penguins that it has not seen, from their island and measurements."""
        penguins = data("penguins").complete()
        y, island = penguins.labels("species")[0], penguins.labels("island")[0][:, None]
        sizes = penguins.matrix("bill_length_mm", "bill_depth_mm", "flipper_length_mm")
        train, new = (island[::2], sizes[::2]), (island[1::2], sizes[1::2])
        posteriors = as_array(student.naive_bayes(train, y[::2], new, np.array([3]), 3), (166, 3))
        require(np.mean(posteriors.argmax(axis=1) == y[1::2]) > 0.9, "Over 10% are named wrongly.")

    def test_small_units(self, student):
        """Gives the same posteriors when the numbers are in tiny units."""
        train, new = (TRAIN[0], TRAIN[1] * 1e-6), (NEW[0][:1], NEW[1][:1] * 1e-6)
        expect(student.naive_bayes(train, Y_SMALL, new, SIZES, 2), [[0.527642, 0.472358]])

    def test_ruled_out(self, student):
        """Gives 0 to a class that a category rules out, however well its numbers fit."""
        train = Y_SMALL[:, None], np.array([[0], [1], [2], [20], [22]])
        new = np.array([[1]]), np.array([[1]])
        expect(student.naive_bayes(train, Y_SMALL, new, np.array([2]), 2, alpha=0), [[0, 1]])


class TestOneDependenceTables:
    @core
    def test_examples(self, student):
        """Smooths the joint table as a whole, and the conditional one row by row."""
        joint = np.array([[3, 2, 1], [1, 1, 3]]) / 11
        conditional = [
            [[0.5, 0.5], [2 / 3, 1 / 3], [0.5, 0.5]],
            [[0.5, 0.5], [0.5, 0.5], [0.25, 0.75]],
        ]
        expect(
            student.one_dependence_tables(X_SMALL, Y_SMALL, 0, 1, SIZES, 2), (joint, conditional)
        )
        joint = np.array([[3, 2], [1, 3]]) / 9
        conditional = [[[0.4, 0.4, 0.2], [0.5, 0.25, 0.25]], [[1 / 3] * 3, [0.2, 0.2, 0.6]]]
        expect(
            student.one_dependence_tables(X_SMALL, Y_SMALL, 1, 0, SIZES, 2), (joint, conditional)
        )


X_WIDE = np.column_stack([X_SMALL, [1, 1, 0, 1, 0]])
NEW_WIDE, SIZES_WIDE = np.array([[1, 1, 0], [0, 0, 1], [2, 1, 1]]), np.array([3, 2, 2])


class TestAode:
    @core
    def test_examples(self, student):
        """Adds the estimates of all the parents, then normalises."""
        expect(
            student.aode(X_SMALL, Y_SMALL, np.array([[1, 1]]), SIZES, 2), [[0.50884956, 0.49115044]]
        )
        expect(
            student.aode(X_WIDE, Y_SMALL, NEW_WIDE, SIZES_WIDE, 2),
            [[0.50756901, 0.49243099], [0.81818182, 0.18181818], [0.25199362, 0.74800638]],
        )

    def test_rare_values(self, student):
        """Uses a parent only if its value has been seen min_count times."""
        expect(
            student.aode(X_WIDE, Y_SMALL, NEW_WIDE, SIZES_WIDE, 2, min_count=3),
            [[0.35714286, 0.64285714], [0.84375, 0.15625], [0.28787879, 0.71212121]],
        )

    def test_no_parent(self, student):
        """Falls back on naive Bayes."""
        expect(
            student.aode(X_SMALL, Y_SMALL, np.array([[1, 1]]), SIZES, 2, min_count=9),
            [[32 / 59, 27 / 59]],
        )

    def test_many_columns(self, student):
        """Works with 20 columns, where every score is tiny."""
        X, X_new = np.zeros((1, 20), dtype=int), np.array([[0, *[1] * 19]])
        odds = 2 * (7 / 8) ** 19
        expect(
            student.aode(X, np.array([0]), X_new, np.full(20, 7), 2),
            [[odds / (odds + 1), 1 / (odds + 1)]],
        )


def random_walk(A, B):
    """The covariance of a random walk that starts from 0 at time 0."""
    return np.minimum(A, B.T)


TIMES, HEIGHTS, NEW_TIMES = np.array([[1], [3]]), np.array([2, 6]), np.array([[0.5], [2], [5]])


class TestGpRegression:
    @core
    def test_examples(self, student):
        """Gives the mean and the variance of f, from noisy targets."""
        expect(
            student.gp_regression(TIMES[:1], HEIGHTS[:1], TIMES, random_walk, 1.0),
            ([1, 1], [0.5, 2.5]),
        )
        expect(
            student.gp_regression(TIMES, HEIGHTS, NEW_TIMES, random_walk, 2.0),
            ([0.52941176, 1.8823529, 2.7058824], [0.42647059, 1.3235294, 3.6470588]),
        )

    def test_no_noise(self, student):
        """Joins the points when there is no noise."""
        expect(
            student.gp_regression(TIMES, HEIGHTS, NEW_TIMES, random_walk, 0),
            ([1, 4, 6], [0.25, 0.5, 2]),
        )
