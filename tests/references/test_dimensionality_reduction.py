import numpy as np
from numpy.testing import assert_allclose
from oracles import finite_differences, reference
from scipy import optimize
from scipy.spatial.distance import cdist, squareform
from sklearn.decomposition import PCA, KernelPCA
from sklearn.manifold import Isomap, LocallyLinearEmbedding
from sklearn.manifold._locally_linear import barycenter_kneighbors_graph
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import NearestNeighbors, NeighborhoodComponentsAnalysis

ours = reference("dimensionality_reduction")
rng = np.random.default_rng(0)
X, Z = rng.normal(1, [3, 2, 1, 0.5], (25, 4)), rng.normal(size=(25, 2))
D = cdist(X, X)


def assert_columns(actual, expected):
    assert_allclose(actual * np.sign(np.sum(actual * expected, axis=0)), expected, atol=1e-7)


def test_pca():
    model = PCA(2).fit(X)
    mean, W, variances = ours.pca_fit(X, 2)
    assert_columns(W, model.components_.T)
    assert_allclose(variances, model.explained_variance_ * 24 / 25)
    assert_allclose(ours.explained_variance(X, 2), model.explained_variance_ratio_)
    assert_columns(ours.pca_project(X + 1, mean, W), model.transform(X + 1))
    assert_allclose(ours.pca_reconstruct(Z, mean, model.components_.T), model.inverse_transform(Z))


def test_kernel_pca():
    expected = KernelPCA(3, kernel="rbf", gamma=0.1).fit_transform(X)
    assert_columns(ours.kernel_pca(rbf_kernel(X, gamma=0.1), 3), expected)


def test_mds():
    assert_columns(ours.mds(D, 3), PCA(3).fit_transform(X))


def test_geodesic_distances_and_isomap():
    model = Isomap(n_neighbors=4).fit(X)
    assert_allclose(ours.geodesic_distances(X, 4), model.dist_matrix_)
    assert_columns(ours.isomap(X, 4, 2), model.embedding_)


def test_lle():
    weights = ours.lle_weights(X, 6)
    assert_allclose(weights, barycenter_kneighbors_graph(X, 6).toarray())
    model = LocallyLinearEmbedding(n_neighbors=6, eigen_solver="dense").fit(X)
    assert_columns(ours.lle_embed(weights, 2), model.embedding_)


def test_tsne():
    P = _joint_probabilities(D**2, 6.0, 0)
    assert_allclose(ours.tsne_affinities(D, 6.0), squareform(P), atol=1e-6)

    def gradient(Z):
        return _kl_divergence(Z.ravel(), P, 1, 25, 2)[1].reshape(25, 2)

    assert_allclose(ours.tsne_gradient(squareform(P), Z), gradient(Z), atol=1e-12)
    first = Z - 3 * gradient(Z)
    assert_allclose(ours.tsne(X, Z, 6.0, 3, 2), first - 3 * gradient(first), atol=1e-5)


def test_umap_graph():
    def excess(sigma, gaps):
        return np.exp(-gaps / sigma).sum() - np.log2(5)

    absent = np.ones((25, 25))
    for i, (far, near) in enumerate(zip(*NearestNeighbors().fit(X).kneighbors(), strict=True)):
        sigma = optimize.brentq(excess, 1e-6, 100, args=(far - far[0],))
        absent[i, near] -= np.exp((far[0] - far) / sigma)
    assert_allclose(ours.umap_graph(D, 5), 1 - absent * absent.T, atol=1e-8)


def test_train_autoencoder():
    E, F = rng.normal(0, 0.3, (4, 2)), rng.normal(0, 0.3, (2, 4))

    def cost(E, F):
        return np.sum((X @ E @ F - X) ** 2) / 25

    encoder, decoder = ours.train_autoencoder(X, E, F, 1.0, 1)
    assert_allclose(E - encoder, finite_differences(lambda V: cost(V, F), E), atol=1e-6)
    assert_allclose(F - decoder, finite_differences(lambda V: cost(E, V), F), atol=1e-6)
    encoder, decoder = ours.train_autoencoder(X - X.mean(axis=0), E, F, 0.01, 3000)
    W = PCA(2).fit(X).components_
    assert_allclose(encoder @ decoder, W.T @ W, atol=1e-4)


def test_mahalanobis():
    M = np.linalg.inv(np.cov(X.T))
    assert_allclose(ours.mahalanobis(X, X[:3] + 1, M), cdist(X, X[:3] + 1, "mahalanobis", VI=M))


def test_nca_objective():
    y, A = np.arange(25) % 3, rng.normal(0, 0.3, (4, 2))
    model = NeighborhoodComponentsAnalysis()
    model.n_iter_ = 1
    total, gradient = model._loss_grad_lbfgs(A.T.ravel(), X, y[:, None] == y)
    objective, slope = ours.nca_objective(X, y, A)
    assert_allclose(objective, total / 25)
    assert_allclose(slope, gradient.reshape(2, 4).T / 25)
