import unicodedata
from itertools import groupby, permutations

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from oracles import data, finite_differences, reference
from scipy import special, stats
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import mean_squared_error
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

ours = reference("text_features")
rng = np.random.default_rng(0)
texts = data("passages")["text"].tolist()
documents = [ours.tokenize(text) for text in texts]
vectorizer = CountVectorizer(analyzer=ours.tokenize).fit(texts)
counts = vectorizer.transform(texts).toarray()
idf = TfidfTransformer(smooth_idf=False).fit(counts).idf_ - 1
C = rng.poisson(1.5, (5, 7))


def test_tokenize_against_the_unicode_database():
    def kind(character):
        return unicodedata.name(character).split()[0]

    for text in texts:
        runs = [(script, "".join(run).lower()) for script, run in groupby(text, kind)]
        expected = [
            [run] if script == "LATIN" else list(run)
            for script, run in runs
            if script in ("LATIN", "CJK")
        ]
        assert ours.tokenize(text) == [token for tokens in expected for token in tokens]


def test_ngrams():
    analyse = CountVectorizer(token_pattern=r"\w+", ngram_range=(3, 3)).build_analyzer()
    assert ours.ngrams(documents[0], 3) == analyse(texts[0])


def test_vocabulary_and_bag_of_words():
    assert ours.build_vocabulary(documents) == vectorizer.vocabulary_
    frequent = vectorizer.get_feature_names_out()[counts.sum(axis=0) >= 3]
    assert list(ours.build_vocabulary(documents, 3)) == list(frequent)
    assert_array_equal(ours.bag_of_words(documents, vectorizer.vocabulary_), counts)


def test_tf_idf():
    assert_allclose(ours.term_frequency(counts), normalize(counts, "l1"))
    assert_allclose(ours.inverse_document_frequency(counts), idf)
    assert_allclose(ours.tf_idf(counts[:5], counts), normalize(counts[:5], "l1") * idf)


def test_cosine_similarity():
    assert_allclose(
        ours.cosine_similarity(counts[:5], counts), cosine_similarity(counts[:5], counts)
    )


def test_cooccurrence_by_brute_force():
    sentences, expected = rng.integers(5, size=(3, 9)).tolist(), np.zeros((5, 5))
    for sentence in sentences:
        for (i, first), (j, second) in permutations(enumerate(sentence), 2):
            expected[first, second] += abs(i - j) <= 3
    assert_array_equal(ours.cooccurrence(sentences, 5, 3), expected)


def test_ppmi():
    ratios = C / stats.contingency.expected_freq(C)
    assert_allclose(ours.ppmi(C), special.xlogy(ratios > 1, ratios), atol=1e-12)


def test_word_vectors():
    svd = TruncatedSVD(3, algorithm="arpack")
    expected = svd.fit_transform(C.astype(float)) / np.sqrt(svd.singular_values_)
    vectors = ours.word_vectors(C, 3)
    assert_allclose(vectors * np.sign(np.sum(vectors * expected, axis=0)), expected)


def test_skip_gram_step():
    def cost(tables):
        scores = tables[1] @ tables[0, 1]
        return -special.log_expit(scores[2]) - special.log_expit(-scores[[3, 2, 3]]).sum()

    tables = rng.normal(size=(2, 4, 3))
    stepped = ours.skip_gram_step(*tables, 1, 2, np.array([3, 2, 3]), 0.3)
    assert_allclose(stepped, tables - 0.3 * finite_differences(cost, tables), atol=1e-8)


def test_glove_loss():
    U, V, b, c = (rng.normal(size=shape) for shape in [(5, 2), (7, 2), 5, 7])
    weights = np.where(C < 3, (C / 3) ** 0.75, 1)[C > 0]
    predicted = (U @ V.T + np.add.outer(b, c))[C > 0]
    error = mean_squared_error(np.log(C[C > 0]), predicted, sample_weight=weights)
    assert_allclose(ours.glove_loss(C, U, V, b, c, x_max=3), error * weights.sum())


def test_mask_tokens():
    inputs, targets = ours.mask_tokens(np.full(50000, 1), 4, np.random.default_rng(0))
    outcomes = np.bincount(np.where(targets == 1, inputs, 5))
    expected = np.append(0.15 * np.array([0.025, 0.125, 0.025, 0.025, 0.8]), 0.85)
    assert stats.chisquare(outcomes, 50000 * expected).pvalue > 0.001


def test_search():
    query = "the light of a distant star, 太阳"
    index = NearestNeighbors(n_neighbors=5, metric="cosine").fit(counts * idf)
    distances, nearest = index.kneighbors(vectorizer.transform([query]).toarray() * idf)
    indices, scores = ours.search(texts, query, 5)
    assert_array_equal(indices, nearest[0])
    assert_allclose(scores, 1 - distances[0])
