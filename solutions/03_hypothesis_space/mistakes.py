"""Known wrong answers for hypothesis spaces."""

import numpy as np

from autograder.variants import mistake, reference, slip

slip(
    "count_hypotheses",
    "None, the hypothesis that covers nothing, is not counted.",
    right="sizes) + 1",
    wrong="sizes)",
)
slip(
    "count_hypotheses",
    "The wildcard is not counted. It is one more choice for each attribute.",
    right="size + 1",
    wrong="size",
)
slip(
    "count_hypotheses",
    "Each attribute has an empty choice of its own. All such hypotheses cover nothing, so they "
    "are one and the same.",
    right="size + 1 for size in sizes) + 1",
    wrong="size + 2 for size in sizes)",
)
slip(
    "count_hypotheses",
    "The product has overflowed. NumPy's integers have 64 bits, while Python's have no limit.",
    right="math.prod(size + 1 for size in sizes)",
    wrong="np.prod(np.array(sizes) + 1)",
    edge=True,
)

slip(
    "count_concepts",
    "The sizes are added. An instance combines one value of each attribute, so they multiply.",
    right="math.prod",
    wrong="sum",
)
slip(
    "count_concepts",
    "This is the number of instances. A concept is a labelling of them all.",
    right="2 ** ",
    wrong="",
)
slip(
    "count_concepts",
    "The power has overflowed. NumPy's integers have 64 bits, while Python's have no limit.",
    right="math.prod",
    wrong="np.prod",
    edge=True,
)

slip(
    "covers",
    "One matching attribute is taken as enough. A conjunction needs them all.",
    right="np.all",
    wrong="np.any",
)
slip(
    "covers",
    "-1 is compared like a value, so a wildcard matches nothing.",
    right=" | (demands == ANY)",
    wrong="",
)
slip(
    "covers",
    "None covers every row. It is the hypothesis that covers nothing.",
    right="np.zeros",
    wrong="np.ones",
    edge=True,
)

slip(
    "is_consistent",
    "Only the positive examples are tested. Covering a negative one is an error too.",
    right="== y",
    wrong=">= y",
)
slip(
    "is_consistent",
    "Only the negative examples are tested. Missing a positive one is an error too.",
    right="== y",
    wrong="<= y",
)
slip(
    "is_consistent",
    "One right example is taken as enough. All must be right.",
    right="np.all",
    wrong="np.any",
)


@mistake(
    "is_consistent",
    "None is always rejected. It is consistent as long as no example is positive.",
    edge=True,
)
def never_none(h, X, y):
    return h is not None and reference.is_consistent(h, X, y)


slip(
    "all_hypotheses",
    rule_out="None, the hypothesis that covers nothing",
    right="None, ",
    wrong="",
    edge=True,
)
slip(
    "all_hypotheses",
    rule_out="No hypothesis has a wildcard",
    right="range(ANY, size)",
    wrong="range(size)",
)

slip(
    "at_least_as_general",
    "The attributes are compared the wrong way round. It is g that may have the extra wildcards.",
    right="zip(g, h,",
    wrong="zip(h, g,",
)
slip(
    "at_least_as_general",
    "A hypothesis is not found as general as itself. The order is not strict.",
    right="return all(",
    wrong="return g != h and all(",
    edge=True,
)
slip(
    "at_least_as_general",
    "Only the wildcards are compared. Where both make a demand, it must be the same one.",
    right="ours in (ANY, theirs)",
    wrong="ours == ANY or theirs != ANY",
)
slip(
    "at_least_as_general",
    "None is not found as general as itself. If h covers nothing, any g covers all of that.",
    right="return True",
    wrong="return g is not None",
    edge=True,
)

slip(
    "most_specific",
    "Negative examples widen the hypothesis too. Only the positive ones need covering.",
    right="X[y == 1]",
    wrong="X",
)
slip(
    "most_specific",
    "A demand survives a positive example that refutes it. Every positive one counts.",
    right="len(set(values)) == 1",
    wrong="values[0] == values[-1]",
)
slip(
    "most_specific",
    "With no positive example the result covers everything. The most specific hypothesis then "
    "covers nothing.",
    right="return None",
    wrong="return (ANY,) * X.shape[1]",
    edge=True,
)


@mistake(
    "most_specific",
    "The result is None when a negative example is covered. Here negative examples are ignored.",
    edge=True,
)
def gives_up_on_a_contradiction(X, y):
    h = reference.most_specific(X, y)
    return h if reference.is_consistent(h, X, y) else None


slip(
    "version_space",
    rule_out="A hypothesis that covers the negative example is kept",
    right="is_consistent(h, X, y)",
    wrong="covers(h, X[y == 1]).all()",
)
slip(
    "version_space",
    rule_out="None is missing",
    right="if is_consistent",
    wrong="if h and is_consistent",
    edge=True,
)
slip(
    "version_space",
    rule_out="A value beyond those in X is never tried",
    right="all_hypotheses(sizes)",
    wrong="all_hypotheses(X.max(axis=0) + 1)",
    edge=True,
)

slip("most_general", rule_out="Nothing is kept", right="g != h and ", wrong="")
slip(
    "most_general",
    rule_out="This is the most specific hypothesis",
    right="general(g, h)",
    wrong="general(h, g)",
)


@mistake("most_general", rule_out="More wildcards do not make a hypothesis more general")
def most_wildcards(hypotheses):
    counts = [-1 if h is None else h.count(-1) for h in hypotheses]
    return [h for h, count in zip(hypotheses, counts, strict=True) if count == max(counts)]


slip(
    "version_space_vote",
    "These are numbers of votes, not shares of the version space.",
    right="np.mean",
    wrong="np.sum",
)
slip(
    "version_space_vote",
    "The vote is rounded to a decision. The share itself shows how sure the version space is.",
    right="axis=0)",
    wrong="axis=0) > 0.5",
)
slip(
    "version_space_vote",
    "An empty version space gives NaN. With nobody to vote, it should raise ValueError.",
    right="if not space",
    wrong="if False",
    edge=True,
)
slip(
    "version_space_vote",
    "None has no vote. With no positive example it is in the version space, and counts like any "
    "other.",
    right="for h in space]",
    wrong="for h in space if h]",
    edge=True,
)

slip(
    "off_training_error",
    "Errors on the training instances are counted too.",
    right="wrong[train] = False",
    wrong="pass",
)
slip(
    "off_training_error",
    "The error is divided by the probability of being unseen, as some authors do. Here it is the "
    "plain sum.",
    right="p[wrong].sum()",
    wrong="p[wrong].sum() / np.delete(p, train).sum()",
)
slip(
    "off_training_error",
    "All instances count equally. Each should count by its probability.",
    right="p[wrong].sum()",
    wrong="wrong.mean()",
)


@mistake(
    "off_training_error",
    "An instance that `train` lists twice is taken off twice. Being seen once or often is the "
    "same.",
    edge=True,
)
def subtracts_the_seen(predicted, target, train, p):
    errors = p * (predicted != target)
    return errors.sum() - errors[train].sum()


slip(
    "all_targets",
    "The lowest bit comes first. Column 0 should hold the highest.",
    right="repeat=n)))",
    wrong="repeat=n)))[:, ::-1]",
)
slip(
    "all_targets",
    "The labels are -1 and 1. Here they are 0 and 1.",
    right="[0, 1]",
    wrong="[-1, 1]",
)
slip(
    "all_targets",
    "The last labelling, all ones, is missing. The rows run from 0 to 2^n - 1 inclusive.",
    right="repeat=n))",
    wrong="repeat=n))[:-1]",
)

slip(
    "no_free_lunch",
    "The learner is shown every instance with its label. It may see only the training ones.",
    right="instances[train], target[train]",
    wrong="instances, target",
)
slip(
    "no_free_lunch",
    "Errors on the training instances are counted too. The theorem is about the others.",
    right="target, train, p)",
    wrong="target, train[:0], p)",
)
slip(
    "no_free_lunch",
    "An instance that `train` lists twice reaches the learner only once. Repeats should be kept.",
    right="instances[train], target[train]",
    wrong="instances[np.unique(train)], target[np.unique(train)]",
    edge=True,
)


@mistake(
    "no_free_lunch", "This is the mean over all targets. The result should hold one error for each."
)
def only_the_mean(learner, instances, train, p):
    return np.mean(reference.no_free_lunch(learner, instances, train, p))
