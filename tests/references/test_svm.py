import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import reference
from scipy import linalg, optimize
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import hinge_loss, mean_absolute_error, pairwise
from sklearn.svm import SVC, SVR

ours = reference("svm")
rng = np.random.default_rng(0)
X, X_new = rng.normal(size=(30, 3)), rng.normal(size=(20, 3))
targets = X[:, 0] - X[:, 1] + rng.normal(0.5, 1, 30)
y, C = np.where(targets > 0, 1, -1), 0.8
K, K_RBF = X @ X.T, pairwise.rbf_kernel(X, gamma=0.5)
svc = SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
w, alpha = np.r_[svc.intercept_, svc.coef_[0]], np.zeros(30)
alpha[svc.support_] = np.abs(svc.dual_coef_[0])


def test_margins_and_slacks():
    scores = svc.decision_function(X)
    assert_allclose(ours.functional_margins(X, y, w), y * scores)
    assert_allclose(ours.slacks(X, y, w).mean(), hinge_loss(y, scores))
    to_plane = np.linalg.pinv(svc.coef_) @ scores[None]
    distances = np.linalg.norm(to_plane, axis=0)
    assert_allclose(
        ours.geometric_margins(X, y, w), np.where(svc.predict(X) == y, 1, -1) * distances
    )


def test_the_objectives_meet_at_libsvms_optimum():
    primal = linalg.norm(svc.coef_) ** 2 / 2 + C * 30 * hinge_loss(y, svc.decision_function(X))
    assert_allclose(ours.primal_objective(X, y, w, C), primal)
    assert_allclose(ours.dual_objective(K, y, alpha), primal, rtol=1e-5)


def test_kernels():
    assert_allclose(ours.linear_kernel(X, X_new), pairwise.linear_kernel(X, X_new))
    assert_allclose(
        ours.polynomial_kernel(X, X_new, 3, 0.5), pairwise.polynomial_kernel(X, X_new, 3, 1, 0.5)
    )
    assert_allclose(ours.rbf_kernel(X, X_new, 2), pairwise.rbf_kernel(X, X_new, 1 / 8))
    assert_allclose(
        ours.sigmoid_kernel(X, X_new, 0.3, -1), pairwise.sigmoid_kernel(X, X_new, 0.3, -1)
    )


def test_is_mercer():
    assert ours.is_mercer(K) and ours.is_mercer(K_RBF)
    sigmoid = pairwise.sigmoid_kernel([[1], [2]], gamma=1, coef0=0)
    assert_allclose(linalg.eigvalsh(sigmoid)[0], -0.091, atol=1e-3)
    assert not ours.is_mercer(sigmoid)


def test_decision_function():
    assert_allclose(
        ours.decision_function(X_new @ X.T, y, alpha, w[0]), svc.decision_function(X_new)
    )


def test_support_vectors():
    free, bounded = ours.support_vectors(alpha, C)
    assert sorted([*free, *bounded]) == sorted(svc.support_)
    assert_array_equal(free, np.flatnonzero(np.abs(y * svc.decision_function(X) - 1) < 1e-4))


def test_kkt_violations():
    assert len(ours.kkt_violations(K, y, alpha, w[0], C)) == 0
    on_margin = np.flatnonzero(np.abs(y * svc.decision_function(X) - 1) < 1e-4)
    assert_array_equal(ours.kkt_violations(K, y, alpha, w[0] + 0.002, C), on_margin)


@pytest.mark.parametrize(("i", "j"), [(0, 1), (2, 7), (9, 3), (4, 5), (11, 20)])
def test_smo_step_against_a_general_solver(i, j):
    start = alpha / 2
    bounds = [(0, C) if k in (i, j) else (a, a) for k, a in enumerate(start)]
    best = optimize.minimize(
        lambda a: -ours.dual_objective(K, y, a),
        start,
        method="SLSQP",
        bounds=bounds,
        constraints={"type": "eq", "fun": lambda a: a @ y},
        tol=1e-12,
    )
    assert_allclose(ours.smo_step(K, y, start, i, j, C), best.x, atol=1e-5)


def test_smo():
    found, b = ours.smo(K, y, C, 1e-6)
    assert_allclose(np.r_[found, b], np.r_[alpha, w[0]], atol=1e-3)


def test_epsilon_insensitive_loss():
    # The loss is the mean of the distances to the tube's two edges, less epsilon.
    edges = [
        mean_absolute_error([targets], [X[:, 0] + e], multioutput="raw_values") for e in (-0.4, 0.4)
    ]
    expected = np.mean(edges, axis=0) - 0.4
    assert_allclose(ours.epsilon_insensitive_loss(targets, X[:, 0], 0.4), expected, atol=1e-12)


@pytest.mark.parametrize("gram", [K, K_RBF])
def test_fit_svr(gram):
    model = SVR(kernel="precomputed", C=C, epsilon=0.3, tol=1e-9).fit(gram, targets)
    beta, b = ours.fit_svr(gram, targets, C, 0.3)
    assert_allclose(gram @ beta + b, model.predict(gram), atol=1e-3)


def test_kernel_ridge():
    model = KernelRidge(alpha=30 * 0.2, kernel="precomputed").fit(K_RBF, targets)
    assert_allclose(ours.kernel_ridge(K_RBF, targets, 0.2), model.dual_coef_)


def test_svm_classify():
    expected = SVC(C=3, gamma=0.5).fit(X, y).predict(X_new)
    assert_array_equal(ours.svm_classify(X, y, X_new, ours.rbf_kernel, 3), expected)
