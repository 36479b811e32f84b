"""Hidden checks for density estimation."""

import numpy as np

from autograder.checks import core, expect

# Rows, columns and components.
SHAPES = [(6, 1, 2), (3, 3, 3), (5, 2, 4)]


def covariance(rng, d):
    A = rng.normal(size=(d, d))
    return A @ A.T + np.eye(d)


def mixture(rng, d, k):
    covariances = np.array([covariance(rng, d) for _ in range(k)])
    return rng.dirichlet(np.full(k, 4)), rng.normal(size=(k, d)), covariances


def mixture_problems(rng):
    return [(rng.normal(size=(n, d)), *mixture(rng, d, k)) for n, d, k in SHAPES]


def integer_mixture_problem(rng):
    X, means = rng.integers(4, size=(4, 2)), rng.integers(4, size=(2, 2))
    return X, np.array([0.25, 0.75]), means, np.array([[[2, 1], [1, 2]], [[3, 0], [0, 1]]])


def light_component_problem(rng):
    """A component of tiny weight, and rows so near to it that it still matters."""
    X, means = rng.uniform(11.5, 12, (3, 1)), np.array([[0], [12]])
    return X, np.array([1, 1e-30]), means, np.ones((2, 1, 1))


def clusters(rng, d, k):
    """Fixed data and a start, turned and moved at random. EM then takes the same steps."""
    fixed = np.random.default_rng(10 * d + k)
    centres = 3.0 * np.outer(np.arange(k), np.ones(d))
    X = np.repeat(centres, 12 + 4 * np.arange(k), axis=0)
    X += fixed.normal(size=X.shape)
    turn, shift = np.linalg.qr(rng.normal(size=(d, d)))[0], rng.normal(0, 3, d)
    start = np.full(k, 1 / k), (centres / 2 + 1) @ turn + shift, np.array([4 * np.eye(d)] * k)
    return rng.permutation(X) @ turn + shift, start


class TestKde:
    @core
    def test_random(self, agree, rng):
        """Matches the formula in any dimension."""
        for n, d, m in SHAPES:
            agree(rng.normal(size=(n, d)), rng.normal(size=(m, d)), rng.uniform(1.2, 1.8))

    def test_shapes(self, agree, rng):
        """Works for one row, one new row and integers."""
        agree(rng.integers(3, size=(1, 2)), rng.integers(3, size=(3, 2)), 3)
        agree(rng.uniform(size=(4, 2)), rng.uniform(size=(1, 2)), 0.4)

    def test_tails(self, agree, rng):
        """Is accurate many bandwidths from the data."""
        agree(rng.uniform(size=(4, 2)), rng.uniform(6, 8, (3, 2)), 0.8, atol=0)


class TestLeaveOneOutScore:
    @core
    def test_random(self, agree, rng):
        """Scores each row on the others."""
        for n, d, _ in SHAPES:
            agree(rng.uniform(0, 3, (n, d)), rng.uniform(0.6, 0.9))

    def test_copies(self, agree, rng):
        """Keeps copies of the row that is left out, on integers."""
        agree(rng.permutation([[0, 1], [0, 1], [2, 1], [3, 3]]), 2)

    def test_narrow(self, agree, rng):
        """Is accurate when a row's own bump dwarfs the others."""
        agree(np.array([[0.0], [rng.uniform(1, 2)]]), 0.1)


class TestGaussianLogDensity:
    @core
    def test_random(self, agree, rng):
        """Matches the formula for correlated features."""
        for n, d, _ in SHAPES:
            agree(rng.normal(size=(n, d)), rng.normal(size=d), covariance(rng, d))

    def test_far_away(self, agree, rng):
        """Stays finite far from the mean, for one row of integers."""
        agree(rng.integers(200, 300, (1, 2)), np.array([1, 2]), np.array([[2, -1], [-1, 3]]))

    def test_extreme_determinants(self, agree, rng):
        """Stays finite when the determinant is too small or too large for a float."""
        for scale in (1e-5, 1e5):
            agree(scale * rng.normal(size=(2, 50)), np.zeros(50), scale**2 * covariance(rng, 50))


class TestGmmLogDensity:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random mixtures."""
        for problem in mixture_problems(rng):
            agree(*problem)

    def test_far_away(self, agree, rng):
        """Stays finite for a distant row among near ones."""
        agree(rng.uniform(1, 2, (3, 2)) * [[1], [500], [-1]], *mixture(rng, 2, 3))

    def test_shapes(self, agree, rng):
        """Works on integers, and for one row and one component."""
        agree(*integer_mixture_problem(rng))
        agree(rng.normal(size=(1, 2)), *mixture(rng, 2, 1))

    def test_tiny_weight(self, agree, rng):
        """Uses a tiny weight as it is."""
        agree(*light_component_problem(rng))


class TestEStep:
    @core
    def test_random(self, agree, rng):
        """Follows Bayes' rule on random mixtures."""
        for problem in mixture_problems(rng):
            agree(*problem)

    def test_far_away(self, agree, rng):
        """Works for a distant row among near ones."""
        means, covariances = np.array([[0, -1], [0, 1]]), np.array([np.eye(2)] * 2)
        agree(
            rng.uniform(0.5, 1, (2, 2)) * [[1, 1], [200, 1]],
            np.array([0.4, 0.6]),
            means,
            covariances,
        )

    def test_shapes(self, agree, rng):
        """Works on integers, and for one row and one component."""
        agree(*integer_mixture_problem(rng))
        agree(rng.normal(size=(1, 2)), *mixture(rng, 2, 1))

    def test_tiny_weight(self, agree, rng):
        """Uses a tiny weight as it is."""
        agree(*light_component_problem(rng))


class TestMStep:
    @core
    def test_random(self, agree, rng):
        """Matches the formulas on random responsibilities."""
        for n, d, k in SHAPES:
            agree(rng.normal(2, 1, (n, d)), rng.dirichlet(np.ones(k), n))

    def test_reg(self, agree, rng):
        """Adds reg to the diagonals, and nothing by default."""
        X, responsibilities = rng.normal(size=(7, 3)), rng.dirichlet(np.ones(2), 7)
        agree(X, responsibilities, reg=rng.uniform(0.1, 0.9))
        agree(X / 1000, responsibilities)

    def test_integers(self, agree, rng):
        """Works on integers, and for one component."""
        agree(rng.integers(9, size=(5, 2)), np.eye(2, dtype=int)[[0, 1, 1, 0, 1]])
        agree(rng.integers(9, size=(5, 2)), np.ones((5, 1), dtype=int))

    def test_tiny_component(self, agree, rng):
        """Adds nothing to a tiny N_j."""
        agree(rng.normal(2, 1, (5, 2)), np.column_stack([np.ones(5), rng.uniform(1, 9, 5) * 1e-20]))


class TestFitGmm:
    @core
    def test_random(self, agree, rng):
        """Takes each step from the mixture before."""
        for d, k, steps in [(1, 2, 3), (2, 3, 4), (3, 2, 2)]:
            agree(*clusters(rng, d, k), max_steps=steps)

    def test_stopping(self, agree, rng):
        """Stops after the first step that gains less than tol."""
        agree(*clusters(rng, 2, 2))
        agree(*clusters(rng, 2, 3), max_steps=30, tol=0.01)

    def test_step_counts(self, agree, rng):
        """Takes no steps if asked, and at most 100 by default."""
        X, start = clusters(rng, 1, 2)
        agree(X, start, max_steps=0)
        agree(X, start, tol=-1.0)

    def test_reg(self, agree, rng):
        """Uses reg, and stops at a step that lowers the score."""
        agree(*clusters(rng, 2, 2), max_steps=3, reg=0.3)
        agree(*clusters(rng, 2, 2), max_steps=5, reg=50.0)

    def test_integers(self, agree, rng):
        """Works from integer data and an integer start."""
        start = np.array([0.5, 0.5]), np.array([[1], [6]]), np.array([[[4]], [[4]]])
        agree(rng.permutation([[0], [1], [3], [5], [8], [9]]), start, max_steps=2)

    def test_negative_tol(self, agree, rng):
        """Goes on after a fall that a negative tol allows."""
        agree(*clusters(rng, 2, 2), max_steps=3, tol=-10.0, reg=50.0)


class TestReparameterise:
    @core
    def test_random(self, agree, rng):
        """Matches the formula for one draw."""
        for n, q, _ in SHAPES:
            agree(*rng.normal(size=(3, n, q)))

    def test_several_draws(self, agree, rng):
        """Works for several draws, and on integers."""
        agree(*rng.integers(-3, 4, (2, 3, 2)), rng.normal(size=(3, 3, 2)))


class TestKlToStandardNormal:
    @core
    def test_random(self, agree, rng):
        """Matches the formula on random data."""
        for n, q, _ in SHAPES:
            agree(*rng.normal(size=(2, n, q)))

    def test_integers(self, agree, rng):
        """Works for one row of integers."""
        agree(*rng.integers(-3, 4, (2, 1, 4)))

    def test_extreme_variances(self, agree, rng):
        """Uses very small and very large variances as they are."""
        agree(rng.normal(size=(2, 2)), rng.uniform(40, 50, (2, 2)) * [[-1], [1]])


class TestElbo:
    def problem(self, rng, s, n, q, d):
        W = rng.normal(size=(q, d))

        def decoder(codes):
            return np.tanh(np.einsum("iq,qd->id", codes, W))

        return (
            rng.normal(size=(n, d)),
            *rng.normal(size=(2, n, q)),
            rng.normal(size=(s, n, q)),
            decoder,
        )

    @core
    def test_random(self, agree, rng):
        """Matches the formula for any number of draws."""
        for shape in [(1, 4, 2, 3), (3, 3, 3, 3), (5, 1, 1, 2)]:
            agree(*self.problem(rng, *shape))

    def test_sigma(self, agree, rng):
        """Uses sigma, stays finite for a very bad fit, and works on integers."""
        X, *rest = self.problem(rng, 2, 3, 2, 4)
        agree(X, *rest, sigma=rng.uniform(2.5, 4))
        agree(rng.integers(5, 9, X.shape), *rest, sigma=0.05)


class TestDiscriminatorLoss:
    @core
    def test_random(self, agree, rng):
        """Averages the two groups apart."""
        for real, fake in [(4, 4), (6, 2), (1, 5)]:
            agree(rng.normal(1, 2, real), rng.normal(-1, 2, fake))

    def test_large_logits(self, agree, rng):
        """Is accurate for large logits of either sign, on integers."""
        for size in (40, 1000, 10**6):
            agree(rng.permutation([size, -size, 1]), np.array([size, -size]))


class TestGeneratorLoss:
    @core
    def test_random(self, agree, rng):
        """Matches both formulas."""
        for n in (1, 5):
            agree(rng.normal(-1, 2, n))
            agree(rng.normal(-1, 2, n), saturating=True)

    def test_large_logits(self, agree, rng):
        """Is accurate for large logits of either sign, on integers."""
        for size in (40, 1000, 10**6):
            for saturating in (False, True):
                agree(rng.permutation([size, -size, 1]), saturating=saturating)


class TestBestDiscriminator:
    @core
    def test_random(self, agree, rng):
        """Minimises the loss at each point."""
        for m in (1, 4, 7):
            agree(*rng.uniform(0.1, 2, (2, m)))

    def test_zeros(self, agree, rng):
        """Works where either density is 0, or both, on integers."""
        agree(*rng.permutation([[0, 0], [0, 2], [3, 0], [1, 2]]).T)

    def test_tiny(self, agree, rng):
        """Is exact in the far tails."""
        agree(*rng.uniform(1, 9, (2, 4)) * 1e-40)


class TestFindAnomalies:
    def flags(self, student, reference, rng, d, k, **options):
        X, start = clusters(rng, d, k)
        fitted, _ = reference.fit_gmm(X, start)
        threshold = np.quantile(
            reference.gmm_log_density(X, *fitted), options.get("fraction", 0.05)
        )
        # Grade the rows nearest to the threshold on each side, but none that rounding could move.
        pool = X.mean(axis=0) + rng.normal(0, 3, (3000, d))
        gaps = reference.gmm_log_density(pool, *fitted) - threshold
        pool, gaps = pool[np.argsort(gaps)], np.sort(gaps)
        below, above = pool[gaps < -0.01][-15:], pool[gaps > 0.01][: 4 * d]
        order = rng.permutation(len(below) + len(above))
        found = student.find_anomalies(X, np.vstack([below, above])[order], start, **options)
        expect(found, order < len(below))

    @core
    def test_random(self, student, reference, rng):
        """Draws the line at the training rows' quantile."""
        self.flags(student, reference, rng, 2, 2)
        self.flags(student, reference, rng, 1, 2, fraction=0.3)

    def test_no_false_alarms(self, student, reference, rng):
        """With a fraction of 0, flags only what is rarer than every training row."""
        self.flags(student, reference, rng, 2, 3, fraction=0)

    def test_one_row(self, agree, rng):
        """Judges a single row of integers, however distant."""
        X, start = (
            rng.permutation([[0], [2], [3], [7]]),
            (np.ones(1), np.array([[0]]), np.array([[[1]]])),
        )
        for x in (3, 5000):
            agree(X, np.array([[x]]), start)

    def test_small_units(self, agree, rng):
        """Adds nothing to the covariances, however small they are."""
        X = rng.permutation([[-30, -1], [-30, 1], [30, -1], [30, 1], [0, 0]]) * 1e-6
        start = np.ones(1), np.zeros((1, 2)), np.array([np.eye(2)])
        agree(X, np.array([[0, 9], [33, 0]]) * 1e-6, start)
