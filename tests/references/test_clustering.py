import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import data, finite_differences, reference
from scipy import linalg, stats
from scipy.cluster import hierarchy, vq
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN, KMeans, SpectralClustering
from sklearn.datasets import make_moons
from sklearn.metrics import rand_score
from sklearn.metrics.pairwise import rbf_kernel

ours = reference("clustering")
X = np.random.default_rng(0).normal(size=(50, 2))
start = X[:4]


def test_kmeans_steps():
    labels, distances = vq.vq(X, start)
    assert_array_equal(ours.assign_clusters(X, start), labels)
    assert_allclose(ours.update_centers(X, labels, start), vq.kmeans2(X, start, iter=1)[0])
    assert_allclose(ours.seeding_probabilities(X, start), distances**2 / (distances @ distances))


@pytest.mark.parametrize("max_iter", [1, 2, 100])
def test_kmeans_and_its_objective(max_iter):
    model = KMeans(4, init=start, n_init=1, max_iter=max_iter, tol=0).fit(X)
    centers, labels = ours.kmeans(X, start, max_iter)
    assert_allclose(centers, model.cluster_centers_)
    assert_array_equal(labels, model.labels_)
    assert_allclose(ours.kmeans_objective(X, labels, centers), model.inertia_)


def test_kmeans_plus_plus_draws_each_pair_as_often_as_it_should():
    rng, points = np.random.default_rng(0), np.array([[0], [1], [3]])
    draws = [ours.kmeans_plus_plus(points, 2, rng).ravel() for _ in range(1500)]
    _, counts = np.unique(draws, axis=0, return_counts=True)
    chances = np.array([1 / 10, 9 / 10, 1 / 5, 4 / 5, 9 / 13, 4 / 13]) / 3
    assert stats.chisquare(counts, 1500 * chances).pvalue > 0.001


def test_kmeans_restarts():
    iris = data("iris").matrix()
    _, labels = ours.kmeans_restarts(iris, 3, 20, np.random.default_rng(0))
    assert rand_score(labels, KMeans(3, n_init=20, random_state=0).fit_predict(iris)) == 1


@pytest.mark.parametrize(("label", "sign"), [(0, 1), (1, -1)])
def test_lvq_step_descends_the_signed_squared_distance(label, sign):
    slope = finite_differences(lambda p: sign * cdist(X[9:10], p).min() ** 2 / 2, start)
    assert_allclose(ours.lvq_step(start, np.zeros(4), X[9], label, 0.3), start - 0.3 * slope)


def test_lvq_with_one_prototype_is_a_moving_average():
    weights = 0.1 * 0.9 ** np.arange(100)[::-1]
    expected = 0.9**100 * start[:1] + weights @ np.vstack([X, X])
    assert_allclose(ours.lvq(start[:1], np.zeros(1), X, np.zeros(50), 0.1, 2), expected)


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_linkage(linkage):
    tree = hierarchy.linkage(X, linkage)
    for k in (2, 7):
        assert (
            rand_score(ours.agglomerative(X, k, linkage), hierarchy.fcluster(tree, k, "maxclust"))
            == 1
        )
    halves = hierarchy.fcluster(tree, 2, "maxclust")
    assert_allclose(ours.linkage_distance(X[halves == 1], X[halves == 2], linkage), tree[-1, 2])


@pytest.mark.parametrize(("eps", "min_pts"), [(0.3, 1), (0.4, 3), (0.55, 5)])
def test_dbscan(eps, min_pts):
    model = DBSCAN(eps, min_samples=min_pts).fit(X)
    assert_array_equal(
        np.flatnonzero(ours.core_points(X, eps, min_pts)), model.core_sample_indices_
    )
    assert_array_equal(ours.dbscan(X, eps, min_pts), model.labels_)


def test_affinity_and_embedding():
    W = rbf_kernel(X, gamma=1 / (2 * 0.7**2)) - np.eye(50)
    assert_allclose(ours.gaussian_affinity(X, 0.7), W, atol=1e-12)
    _, vectors = linalg.eigh(csgraph.laplacian(W), subset_by_index=[0, 2])
    basis = ours.spectral_embedding(W, 3)
    assert_allclose(basis @ basis.T, vectors @ vectors.T, atol=1e-9)


def test_spectral_clustering():
    moons, truth = make_moons(80, noise=0.04, random_state=0)
    labels = ours.spectral_clustering(moons, 2, 0.1, np.random.default_rng(0))
    theirs = SpectralClustering(2, gamma=50, random_state=0).fit_predict(moons)
    assert rand_score(labels, theirs) == rand_score(labels, truth) == 1
