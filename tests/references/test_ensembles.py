import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import reference
from scipy import stats
from sklearn import ensemble
from sklearn.base import clone
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import cohen_kappa_score, confusion_matrix, hamming_loss, matthews_corrcoef
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

ours = reference("ensembles")
rng = np.random.default_rng(0)
X, X_new = rng.normal(size=(60, 3)), rng.normal(size=(40, 3))
target = X[:, 0] + X[:, 1] ** 2 + rng.normal(0, 0.5, 60)
labels, signs = np.digitize(target, [0, 1.5]), np.where(target > 0.7, 1, -1)
REGRESSORS = {"line": LinearRegression(), "near": KNeighborsRegressor(3)}


def learner(model):
    return lambda *data: clone(model).fit(*data).predict


def test_average_and_ambiguity():
    weights = np.array([3, 1])
    model = ensemble.VotingRegressor(list(REGRESSORS.items()), weights=weights).fit(X, target)
    outputs = model.transform(X).T
    assert_allclose(ours.average(outputs, weights), model.predict(X))
    members_error = np.mean((outputs - target) ** 2, axis=1) @ weights / 4
    gain = members_error - np.mean((model.predict(X) - target) ** 2)
    assert_allclose(ours.ambiguity(outputs, weights), gain)


def test_votes():
    members = [("a", GaussianNB()), ("b", LogisticRegression()), ("c", KNeighborsClassifier(1))]
    hard = ensemble.VotingClassifier(members, weights=[1, 2, 3]).fit(X, labels)
    votes = hard.transform(X_new).T
    assert_array_equal(ours.plurality_vote(votes, np.array([1, 2, 3])), hard.predict(X_new))
    soft = ensemble.VotingClassifier(members, voting="soft", flatten_transform=False).fit(X, labels)
    assert_array_equal(ours.soft_vote(soft.transform(X_new)), soft.predict(X_new))
    votes = rng.integers(3, size=(4, 50))
    mode = stats.mode(votes)
    assert_array_equal(ours.majority_vote(votes), np.where(mode.count > 2, mode.mode, -1))


@pytest.mark.parametrize("members", [1, 4, 21, 200])
def test_majority_error(members):
    wrong = stats.binom(members, 0.3)
    expected = wrong.sf(members / 2) + wrong.pmf(members / 2) / 2
    assert_allclose(ours.majority_error(members, 0.3), expected)


def test_pair_diversity():
    pair = signs, np.where(X[:, 0] > 0.3, 1, -1)
    odds = stats.fisher_exact(confusion_matrix(*pair)).statistic
    q = (odds - 1) / (odds + 1)
    expected = hamming_loss(*pair), matthews_corrcoef(*pair), q, cohen_kappa_score(*pair)
    assert_allclose(ours.pair_diversity(*pair), expected)


def test_draws_are_uniform():
    rng = np.random.default_rng(1)
    assert stats.chisquare(np.bincount(ours.draw_samples(3, 2000, rng) @ [9, 3, 1])).pvalue > 0.01
    subsets = np.unique(np.sort(ours.draw_features(5, 2, 2000, rng)), axis=0, return_counts=True)[1]
    assert len(subsets) == 10
    assert stats.chisquare(subsets).pvalue > 0.01


def test_bagging():
    model = ensemble.BaggingRegressor(LinearRegression(), 5, random_state=0).fit(X, target)
    samples = np.array(model.estimators_samples_)
    found = ours.bagging(learner(LinearRegression()), X, target, X_new, samples)
    assert_allclose(found, model.predict(X_new))


def test_out_of_bag_error():
    model = ensemble.RandomForestClassifier(20, oob_score=True, random_state=0).fit(X, labels)
    votes = np.array([tree.predict(X) for tree in model.estimators_]).astype(int)
    found = ours.out_of_bag_error(votes, np.array(model.estimators_samples_), labels)
    assert_allclose(found, 1 - model.oob_score_)


def test_random_forest_on_scikit_learns_own_trees(monkeypatch):
    model = ensemble.RandomForestClassifier(20, oob_score=True, random_state=0).fit(X, labels)
    monkeypatch.setattr(ours, "draw_samples", lambda *_: np.array(model.estimators_samples_))
    trees = zip(model.estimators_, model.estimators_samples_, strict=True)

    def grow(X_tree, y_tree, features):
        tree, rows = next(trees)
        assert_array_equal(np.column_stack([X_tree, y_tree]), np.column_stack([X, labels])[rows])
        return lambda X: tree.predict(X).astype(int)

    found, error = ours.random_forest(grow, X, labels, X_new, 20, 2, rng)
    assert_array_equal(found, model.predict(X_new))
    assert_allclose(error, 1 - model.oob_score_)


def test_adaboost():
    stump = DecisionTreeClassifier(max_depth=1, random_state=0)
    model = ensemble.AdaBoostClassifier(stump, n_estimators=8, random_state=0).fit(X, signs)
    alphas, scores = ours.adaboost(learner(stump), X, signs, X_new, 8)
    assert_allclose(alphas, model.estimator_weights_ / 2)
    assert_allclose(list(map(ours.adaboost_alpha, model.estimator_errors_)), alphas)
    assert_array_equal(np.sign(scores), model.predict(X_new))
    first, second = (member.predict(X) for member in model.estimators_[:2])
    weights = ours.adaboost_reweight(np.ones(60), signs, first, alphas[0])
    assert_allclose(weights @ (second != signs), model.estimator_errors_[1])


def test_gradient_boosting():
    model = ensemble.GradientBoostingRegressor(n_estimators=8, max_depth=1).fit(X, target)
    stages = ours.gradient_boosting(
        learner(DecisionTreeRegressor(max_depth=1)), X, target, X_new, 8
    )
    assert_allclose(stages, [model.init_.predict(X_new), *model.staged_predict(X_new)])


def test_out_of_fold_and_stacking():
    folds = np.arange(60) % 4
    split, learners = PredefinedSplit(folds), list(map(learner, REGRESSORS.values()))
    expected = [cross_val_predict(model, X, target, cv=split) for model in REGRESSORS.values()]
    assert_allclose(ours.out_of_fold(learners, X, target, folds).T, expected)
    model = ensemble.StackingRegressor(list(REGRESSORS.items()), LinearRegression(), cv=split)
    found = ours.stacking(learners, learner(LinearRegression()), X, target, X_new, folds)
    assert_allclose(found, model.fit(X, target).predict(X_new))
