"""Right answers for dimensionality reduction, written in other ways."""

import heapq
import math

import numpy as np

from autograder.variants import alternative, reference


def nearest(D, i, count):
    return sorted((j for j in range(len(D)) if j != i), key=lambda j: D[i][j])[:count]


def table(X):
    return np.array([[math.sqrt(sum((a - b) ** 2)) for b in X] for a in X])


@alternative("pca_project")
def row_by_row(X, mean, W):
    return [W.T @ x - W.T @ mean for x in X]


@alternative("pca_reconstruct")
def with_a_pseudoinverse(Z, mean, W):
    return Z @ np.linalg.pinv(W) + mean


@alternative("pca_fit")
def by_svd(X, k):
    # Other signs than the reference's, and another basis where eigenvalues repeat.
    _, singular, directions = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return X.mean(axis=0), -directions[:k].T, singular[:k] ** 2 / len(X)


@alternative("explained_variance")
def from_singular_values(X, k):
    squares = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2
    return squares[:k] / squares.sum()


@alternative("kernel_pca")
def subtracts_means(K, k):
    values, vectors = np.linalg.eigh(-(K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()))
    return vectors[:, :k] * np.sqrt(np.clip(-values[:k], 0, None))


@alternative("mds")
def from_the_first_point(D, k):
    return -reference.kernel_pca((D[0] ** 2 + D[:, [0]] ** 2 - D**2) / 2, k)


@alternative("geodesic_distances")
def dijkstra(X, neighbours):
    D, n = table(X), len(X)
    near = [nearest(D, i, neighbours) for i in range(n)]
    paths = np.full((n, n), np.inf)
    for source in range(n):
        heap = [(0, source)]
        while heap:
            length, i = heapq.heappop(heap)
            if length < paths[source, i]:
                paths[source, i] = length
                for j in range(n):
                    if j in near[i] or i in near[j]:
                        heapq.heappush(heap, (length + D[i, j], j))
    return paths


@alternative("isomap")
def mirrored(X, neighbours, k):
    paths = reference.geodesic_distances(X, neighbours)
    if paths[0].max() == np.inf:
        raise ValueError("not connected")
    return reference.mds(paths, k) * (-1) ** np.arange(1, k + 1)


@alternative("lle_weights")
def from_the_inverse(X, neighbours, reg=1e-3):
    D, weights = table(X), np.zeros((len(X), len(X)))
    for i in range(len(X)):
        near = nearest(D, i, neighbours)
        N = X[i] - X[near]
        inverse = np.linalg.inv(N @ N.T + reg * np.sum(N**2) * np.eye(neighbours))
        weights[i, near] = inverse.sum(axis=1) / inverse.sum()
    return weights


@alternative("lle_embed")
def singular_vectors(weights, k):
    return np.linalg.svd(weights - np.eye(len(weights)))[2][::-1][1 : k + 1].T


@alternative("tsne_affinities")
def doubling_then_bisection(D, perplexity):
    P = np.zeros(D.shape)
    for i, row in enumerate(D):
        squares = np.delete(row, i) ** 2.0
        squares -= squares.min()
        low, beta, high = 0, 1.0, np.inf
        for _ in range(200):
            powers = np.exp(-beta * squares)
            p = powers / powers.sum()
            excess = np.log(powers.sum()) + beta * p @ squares - np.log(perplexity)
            if abs(excess) < 1e-5:
                break
            low, high = (beta, high) if excess > 0 else (low, beta)
            beta = 2 * beta if high == np.inf else (low + high) / 2
        P[i] = np.insert(p, i, 0)
    return (P + P.T) / (2 * len(D))


@alternative("tsne_gradient")
def pair_by_pair(P, Z):
    t = 1 / (1 + table(Z) ** 2)
    Q, rows = t / (t.sum() - len(Z)), range(len(Z))
    return [4 * sum((P[i, j] - Q[i, j]) * t[i, j] * (Z[i] - Z[j]) for j in rows) for i in rows]


@alternative("umap_graph")
def newton_on_the_rate(D, neighbours):
    A = np.zeros(D.shape)
    for i in range(len(D)):
        near = nearest(D, i, neighbours)
        gaps, rate = D[i, near] - D[i, near[0]], 0.0
        while (excess := np.exp(-rate * gaps).sum() - math.log2(neighbours)) > 1e-5:
            rate += excess / (gaps @ np.exp(-rate * gaps))
        A[i, near] = np.exp(-rate * gaps)
    return 1 - (1 - A) * (1 - A.T)


@alternative("train_autoencoder")
def from_second_moments(X, encoder, decoder, lr, steps):
    S = X.T @ X / len(X)
    for _ in range(steps):
        G = 2 * lr * (S @ encoder @ decoder - S)
        encoder, decoder = encoder - G @ decoder.T, decoder - encoder.T @ G
    return [encoder, decoder]


@alternative("mahalanobis")
def map_then_measure(X, Y, M):
    values, vectors = np.linalg.eigh(M)
    A = vectors * np.sqrt(np.abs(values))
    return [[math.dist(x, y) for y in Y @ A] for x in X @ A]


@alternative("nca_objective")
def sum_of_outer_products(X, y, A):
    total, gradient = 0, np.zeros(A.shape)
    for i in range(len(X)):
        gaps, same = np.delete(X, i, axis=0) - X[i], np.delete(y, i) == y[i]
        scores = -np.sum((gaps @ A) ** 2, axis=1).astype(float)
        p = np.exp(scores - np.logaddexp.reduce(scores))
        total += p @ same
        gradient += 2 * gaps.T * (p * (p @ same - same)) @ gaps @ A
    return total / len(X), gradient / len(X)


@alternative("tsne")
def with_a_coarser_search(X, start, perplexity, lr, steps):
    P, Z = reference.tsne_affinities(table(X), perplexity * (1 + 2e-5)), start.astype(float)
    for _ in range(steps):
        Z -= lr * reference.tsne_gradient(P, Z)
    return Z
