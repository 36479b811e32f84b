"""Known wrong answers for decision trees."""

import numpy as np

from autograder.variants import mistake, reference, slip

UNWEIGHTED = {"right": "len(branch) / len(y) * impurity(branch)", "wrong": "impurity(branch)"}
LABELS_AS_INDICES = {"right": "np.unique(y, return_counts=True)[1]", "wrong": "np.bincount(y)"}
FIRST_SEEN = {"right": "np.bincount(y).argmax()", "wrong": "max(y, key=list(y).count)"}
FIRST_SEEN_WINS = "A tie between labels goes to the one seen first. It should go to the lowest."

slip(
    "gini",
    "This is the sum of the squared shares, which measures purity. The impurity is what it lacks "
    "of 1.",
    right="1 - np.sum",
    wrong="np.sum",
)
slip(
    "gini",
    "This is 2p(1 - p) for one label's share p, which is right only with two labels.",
    right="1 - np.sum(_shares(y) ** 2)",
    wrong="2 * _shares(y)[0] * (1 - _shares(y)[0])",
)
slip(
    "gini",
    "Labels are used as indices, which fails for strings and negative numbers.",
    **LABELS_AS_INDICES,
    edge=True,
)

slip(
    "entropy",
    "The entropy is in nats. Trees measure it in bits, with logarithms to base 2.",
    right="np.log2(p)",
    wrong="np.log(p)",
)
slip(
    "entropy",
    "The base of the logarithm is the number of labels. It should be 2, however many there are.",
    right="p * np.log2(p)",
    wrong="p * np.log(p) / np.log(max(len(p), 2))",
)
slip(
    "entropy",
    "This takes the logarithm of 2p. The 2 is the base.",
    right="np.log2(p)",
    wrong="np.log(2 * p)",
)
slip(
    "entropy",
    "A label that does not occur gives 0 times log 0, which is NaN. It should add nothing.",
    **LABELS_AS_INDICES,
    edge=True,
)

slip(
    "misclassification",
    "This is the rarest label's share. Every label but the commonest counts as wrong.",
    right="1 - _shares(y).max()",
    wrong="_shares(y).min()",
)
slip(
    "misclassification",
    "This is the share that is right, not the share that is wrong.",
    right="1 - ",
    wrong="",
)

slip(
    "information_gain",
    "The branches' entropies are added up without being weighted by their shares of the rows.",
    **UNWEIGHTED,
)
slip(
    "information_gain",
    "Every branch counts equally. A larger branch should count for more.",
    right="len(branch) / len(y)",
    wrong="1 / len(branches)",
)
slip(
    "information_gain",
    "This is the entropy left after the split. The gain is how far it has fallen.",
    right="entropy(y) - ",
    wrong="",
)

slip(
    "gain_ratio",
    "The gain is divided by the entropy of the labels. The intrinsic value is that of the "
    "attribute.",
    right="entropy(values)",
    wrong="entropy(y)",
)
slip(
    "gain_ratio",
    "The intrinsic value is in nats while the gain is in bits.",
    right="entropy(values)",
    wrong="entropy(values) * np.log(2)",
)
slip(
    "gain_ratio",
    "An attribute with one value gives 0 / 0. Its ratio is defined as 0.",
    right="return 0.0",
    wrong="return np.nan",
    edge=True,
)

slip(
    "c45_attribute",
    "The highest gain wins, as in ID3. In C4.5 the gain only draws up the shortlist.",
    right="gain_ratio(X[:, j], y)",
    wrong="gains[j]",
)
slip(
    "c45_attribute",
    "The highest ratio wins outright. Columns of low gain must be dropped first.",
    right="max(candidates,",
    wrong="max(range(len(gains)),",
)
slip(
    "c45_attribute",
    "A column of exactly average gain is kept, as many programs do. Here it must be above the "
    "mean.",
    right="> gains.mean()",
    wrong=">= gains.mean()",
    edge=True,
)
slip(
    "c45_attribute",
    "When all gains are equal none is above the mean, and no candidate is left.",
    right=" or range(len(gains))",
    wrong="",
    edge=True,
)

slip(
    "gain_with_missing",
    "The gain is not scaled by rho, so a column loses nothing for its gaps.",
    right="rho * gain",
    wrong="gain",
)
slip(
    "gain_with_missing",
    "rho is the known share of the rows. It should be the known share of the weight.",
    right="weights[known].sum() / weights.sum()",
    wrong="known.mean()",
)
slip(
    "gain_with_missing",
    "The branches are weighted by their numbers of rows, and not by those rows' weights.",
    right="weights[rows].sum() / weights.sum()",
    wrong="rows.mean()",
)
slip(
    "gain_with_missing",
    "The missing rows count as known, as when values are compared with np.nan. NaN differs from "
    "everything, even from itself, so only np.isnan finds it.",
    right="~np.isnan(values)",
    wrong="values != np.nan",
)

slip(
    "branch_weights",
    "The category's share is taken of all the weight, so the missing rows lose some of theirs. "
    "Only known rows count.",
    right="weights[~missing].sum()",
    wrong="weights.sum()",
)
slip(
    "branch_weights",
    "The category's share is counted in rows. It is a share of weight.",
    right="weights[inside].sum() / weights[~missing].sum()",
    wrong="inside.sum() / (~missing).sum()",
)
slip(
    "branch_weights",
    "A missing row's weight is replaced by the share. It should be multiplied by it.",
    right="weights * np.where(missing, share, inside)",
    wrong="np.where(missing, share, weights * inside)",
)
slip(
    "branch_weights",
    "No row is found to be missing, as when values are compared with np.nan. NaN equals nothing, "
    "not even itself, so only np.isnan finds it.",
    right="np.isnan(values)",
    wrong="values == np.nan",
)
slip(
    "branch_weights",
    "For integer weights, the missing rows' fractions are cut off. An array of integers cannot "
    "hold them.",
    right="weights * np.where(missing, share, inside)",
    wrong="(weights * np.where(missing, share, inside)).astype(weights.dtype)",
    edge=True,
)

slip(
    "best_threshold",
    "The threshold is the lower of two neighbouring values, not their midpoint.",
    right="(low + high) / 2",
    wrong="low",
)
slip(
    "best_threshold",
    "Equal values are paired too, which gives thresholds that lie in no gap.",
    right="distinct = np.unique",
    wrong="distinct = np.sort",
    edge=True,
)
slip(
    "best_threshold",
    "A split that gains nothing is discarded. None is only for values that are all equal.",
    right="max(splits,",
    wrong="max([s for s in splits if s[1] > 0],",
    edge=True,
)

slip("best_split", rule_out="The two sides' impurities are not weighted by size", **UNWEIGHTED)
slip(
    "best_split",
    rule_out="This split is the best by entropy",
    right="y, gini)",
    wrong="y, entropy)",
)
slip(
    "best_split",
    rule_out="A split that gains nothing is discarded",
    right="min(splits,",
    wrong="min([s for s in splits if cost(s) < impurity(y) - 1e-12],",
    edge=True,
)
slip(
    "best_split",
    rule_out="Constant columns have no split with two sides",
    right="in _midpoints(values)",
    wrong="in _midpoints(values) or values[:1]",
    edge=True,
)

slip("regression_split", rule_out="The two sides' errors are not weighted by size", **UNWEIGHTED)
slip(
    "regression_split",
    rule_out="The sides are scored by their standard deviations",
    right="np.var",
    wrong="np.std",
)
slip(
    "regression_split",
    rule_out="Each side's size is counted twice",
    right="np.var",
    wrong="lambda side: len(side) * np.var(side)",
)

slip(
    "multivariate_split",
    "w[0] is the threshold itself. Moved to the other side of the inequality, it changes sign.",
    right="-split[1]",
    wrong="split[1]",
)
slip(
    "multivariate_split",
    "The direction is fitted without a bias, which tilts it unless the data is centred.",
    right="np.ones",
    wrong="np.zeros",
)
slip(
    "multivariate_split",
    "w[0] is the bias of the least-squares fit. It should be chosen afresh, by the Gini impurity.",
    right="-split[1]",
    wrong="np.mean(y - X @ direction)",
)
slip(
    "multivariate_split",
    "The cut is the best by entropy. It should be the best by the Gini impurity.",
    right="best_split((X @ direction)[:, None], y)",
    wrong="_purest_split((X @ direction)[:, None], y, entropy)",
)

slip(
    "predict_id3",
    "A category that has no child raises an error. The row should stop at that node.",
    right=' and x[node["feature"]] in node["children"]',
    wrong="",
    edge=True,
)
slip(
    "predict_id3",
    "A row with an unseen category takes the root's label, and not that of the node where it "
    "stops.",
    right='return node["label"]',
    wrong='return (tree if "children" in node else node)["label"]',
    edge=True,
)
slip(
    "predict_id3",
    "Rows go down one level only. A child may have children of its own.",
    right="while ",
    wrong="if ",
)

slip(
    "grow_id3",
    "The tree stops where no column gains anything. It should go on, since a later split may gain.",
    right="if len(set(values)) > 1",
    wrong="if information_gain(values, y) > 1e-12",
    edge=True,
)
slip(
    "grow_id3",
    "Columns are chosen by gain ratio. ID3 goes by the gain itself.",
    right="information_gain(",
    wrong="gain_ratio(",
)
slip(
    "grow_id3",
    "A node whose rows share one label is split further. It should be a leaf.",
    right="len(set(y)) == 1 or ",
    wrong="",
)
slip(
    "grow_id3",
    "A node takes the label of its first row, not the commonest label.",
    right="np.bincount(y).argmax()",
    wrong="y[0]",
)
slip(
    "grow_id3",
    "A tie between labels goes to the highest. It should go to the lowest.",
    right="np.bincount(y).argmax()",
    wrong="y.max() - np.bincount(y)[::-1].argmax()",
    edge=True,
)
slip(
    "grow_id3",
    "Columns are chosen by the Gini impurity. ID3 goes by the information gain.",
    right="information_gain(X[:, j], y)",
    wrong="-_impurity_after(X[:, j], y, gini)",
)
slip("grow_id3", FIRST_SEEN_WINS, **FIRST_SEEN, edge=True)
slip(
    "grow_id3",
    "Rows that agree in every column but differ in their labels raise an error. No column can "
    "part them, so they make a leaf.",
    right=" or not varying",
    wrong="",
    edge=True,
)
slip(
    "grow_id3",
    "Below the root, the features have the wrong numbers, as when a used column is deleted and "
    "the later ones shift. Each must be a column of the original X.",
    right="grow_id3(X[values == v],",
    wrong="grow_id3(np.delete(X[values == v], feature, axis=1),",
)


@mistake(
    "grow_id3",
    "A node gets a leaf for a category that none of its rows has, as in some books. Here it has "
    "children only for the categories that occur in its rows.",
    edge=True,
)
def a_child_for_every_category(X, y):
    tree = reference.grow_id3(X, y)
    nodes = [tree]
    for node in nodes:
        if "children" in node:
            nodes.extend(node["children"].values())
            for category in np.unique(X[:, node["feature"]]).tolist():
                node["children"].setdefault(category, {"label": node["label"]})
    return tree


slip(
    "grow_pre_pruned",
    "A split is made when it is only as good as the leaf. It must be strictly better.",
    right="<= _hits",
    wrong="< _hits",
    edge=True,
)
slip(
    "grow_pre_pruned",
    "Splits are judged on the training rows, where they nearly always help.",
    right="_hits(node, X_val, y_val) <= _hits(leaf, X_val, y_val)",
    wrong="_hits(node, X, y) <= _hits(leaf, X, y)",
)
slip(
    "grow_pre_pruned",
    "A child is judged on all the validation rows, and not just on those that reach it.",
    right="X_val[held_out], y_val[held_out]",
    wrong="X_val, y_val",
)
slip(
    "grow_pre_pruned",
    "A validation row whose category has no child counts against the split. It takes the node's "
    "own label, and may well be right.",
    right="_hits(node, X_val, y_val)",
    wrong='_hits({**node, "label": -1}, X_val, y_val)',
    edge=True,
)
slip("grow_pre_pruned", FIRST_SEEN_WINS, **FIRST_SEEN, edge=True)

slip(
    "post_prune",
    "A subtree is pruned when a leaf is only as good, as many programs do. Here the leaf must be "
    "strictly better.",
    right="> _hits",
    wrong=">= _hits",
    edge=True,
)
slip(
    "post_prune",
    "A node is judged before its children are pruned, so a subtree that pruning would have mended "
    "is lost.",
    right="_hits(subtree,",
    wrong="_hits(tree,",
)
slip(
    "post_prune",
    "A child is judged on all the validation rows, and not just on those that reach it.",
    right="X_val[rows], y_val[rows]",
    wrong="X_val, y_val",
)
slip(
    "post_prune",
    "A validation row whose category has no child counts against the subtree. It takes the node's "
    "own label, and may well be right.",
    right="_hits(subtree,",
    wrong='_hits({**subtree, "label": -1},',
    edge=True,
)
slip(
    "post_prune",
    "The given tree is changed. A node keeps its children in a dict of their own, which even a "
    "copy of the node shares with the original. Build new nodes.",
    right="children = {}",
    wrong='children = tree["children"]',
    edge=True,
)

slip(
    "predict_cart",
    "A row that is exactly on the threshold goes right. It should go left.",
    right="<=",
    wrong="<",
    edge=True,
)
slip(
    "predict_cart", "Left and right are swapped. The smaller values go left.", right="<=", wrong=">"
)
slip(
    "predict_cart",
    "Rows go down one level only. A child may have children of its own.",
    right="while ",
    wrong="if ",
)

slip(
    "grow_cart",
    rule_out="The tree is one level too shallow",
    right="max_depth == 0",
    wrong="max_depth in (0, 1)",
)
slip(
    "grow_cart",
    rule_out="The depth limit does not get nearer on every way down",
    right="max_depth - 1",
    wrong="max_depth",
)
slip(
    "grow_cart",
    rule_out="A node whose rows share one label is split further",
    right=" or len(set(y)) == 1",
    wrong="",
)


@mistake("grow_cart", rule_out="max_depth=0 is taken for no limit")
def zero_as_none(X, y, max_depth=None):
    return reference.grow_cart(X, y, max_depth or None)


slip(
    "grow_cart", rule_out="A tie between labels goes to the one seen first", **FIRST_SEEN, edge=True
)
slip(
    "grow_cart",
    rule_out="The tree stops where no split gains anything",
    right="feature, threshold = split",
    wrong="feature, threshold = split\n"
    "    if np.isclose(_impurity_after(X[:, feature] <= threshold, y, gini), gini(y)):\n"
    "        return _leaf(y)",
    edge=True,
)
slip(
    "grow_cart",
    "Rows that agree in every column but differ in their labels raise an error. They have no "
    "split, so they make a leaf.",
    right="(split := best_split(X, y)) is None",
    wrong="(split := best_split(X, y)) is False",
    edge=True,
)


@mistake("grow_cart", rule_out="A split whose two leaves have the same label", edge=True)
def merges_equal_leaves(X, y, max_depth=None):
    def merged(node):
        if "left" not in node:
            return node
        left, right = merged(node["left"]), merged(node["right"])
        if left == right == {"label": node["label"]}:
            return left
        return {**node, "left": left, "right": right}

    return merged(reference.grow_cart(X, y, max_depth))


slip(
    "predict_regression_tree",
    "The predictions are cut down to integers. A regression tree predicts real numbers.",
    right="[value(tree, x) for x in X]",
    wrong="[int(value(tree, x)) for x in X]",
)
slip(
    "predict_regression_tree",
    "Every row goes down to a leaf, even where max_depth should stop it sooner.",
    right="depth != max_depth",
    wrong="max_depth != 0",
)
slip(
    "predict_regression_tree",
    "A max_depth of 0 is taken for no limit. Only None means that.",
    right="depth != max_depth",
    wrong="(not max_depth or depth < max_depth)",
    edge=True,
)
slip(
    "predict_regression_tree",
    "A row that is on the threshold goes right. It should go left.",
    right="<=",
    wrong="<",
    edge=True,
)

slip(
    "grow_regression_tree",
    "A node's value is the median of its rows. It is the mean that has the least squared error.",
    right="y.mean()",
    wrong="np.median(y)",
)
slip(
    "grow_regression_tree",
    "A node with exactly min_rows rows is made a leaf. Only one with fewer should be.",
    right="len(y) < min_rows",
    wrong="len(y) <= min_rows",
)
slip(
    "grow_regression_tree",
    "Rows that share one y are split further, though their error is already 0.",
    right="len(set(y)) == 1",
    wrong="False",
    edge=True,
)


@mistake("grow_regression_tree", "min_rows is not passed on to the sides, which grow in full.")
def limit_at_the_root_only(X, y, min_rows=2):
    return {"value": y.mean()} if len(y) < min_rows else reference.grow_regression_tree(X, y)
