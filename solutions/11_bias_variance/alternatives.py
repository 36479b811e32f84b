"""Right answers for bias and variance, written in other ways."""

import numpy as np

from autograder.variants import alternative, reference


@alternative("powers")
def python_numbers(x, degree):
    return [[value**j for j in range(degree + 1)] for value in x.tolist()]


@alternative("predict_polynomial")
def horner(x, w):
    total = np.zeros(len(x))
    for coefficient in w[::-1]:
        total = total * x + coefficient
    return total


@alternative("fit_polynomial")
def normal_equation(x, y, degree):
    A = np.vander(x, degree + 1, increasing=True)
    return np.linalg.inv(A.T @ A) @ A.T @ y


@alternative("squared_bias")
def error_minus_variance(predictions, truth):
    return np.mean((truth - predictions) ** 2, axis=0) - np.var(predictions, axis=0)


@alternative("prediction_variance")
def from_moments(predictions):
    return [np.mean(column**2) - np.mean(column) ** 2 for column in predictions.T]


@alternative("decompose")
def bias_as_the_remainder(predictions, truth, sigma):
    variance = np.mean((predictions - predictions.mean(axis=0)) ** 2)
    return np.array([np.mean((predictions - truth) ** 2) - variance, variance, sigma * sigma])


@alternative("noisy_targets")
def column_by_column(truth, sigma, m, rng):
    return np.column_stack([value - sigma * rng.standard_normal(m) for value in truth])


@alternative("many_fits")
def one_solve(x, targets, degree, x_new):
    A = reference.powers(x, degree)
    return (reference.powers(x_new, degree) @ np.linalg.solve(A.T @ A, A.T @ targets.T)).T


@alternative("simulate")
def draws_transposed(f, x, degree, x_new, sigma, m, rng):
    weights = np.polyfit(x, rng.normal(f(x)[:, None], sigma, (len(x), m)), degree)
    predictions = np.vander(x_new, degree + 1) @ weights
    return list(reference.decompose(predictions.T, f(x_new), sigma))


@alternative("exact_decomposition")
def covariance_of_the_weights(f, x, degree, x_new, sigma):
    A, B = reference.powers(x, degree), reference.powers(x_new, degree)
    inverse = np.linalg.inv(A.T @ A)
    bias = B @ inverse @ A.T @ f(x) - f(x_new)
    return np.mean(bias**2), sigma**2 * np.diag(B @ inverse @ B.T).mean(), sigma**2


@alternative("best_degree")
def highest_of_a_tie(x, targets, degrees, x_new, truth):
    errors = [np.mean((reference.many_fits(x, targets, d, x_new) - truth) ** 2) for d in degrees]
    return np.array(degrees)[np.isclose(errors, min(errors))].max()


@alternative("learning_curve")
def as_one_table(x, y, x_val, y_val, degree, sizes):
    def errors(size):
        model = np.poly1d(np.polyfit(x[:size], y[:size], degree))
        return np.mean((model(x) - y)[:size] ** 2), np.mean((model(x_val) - y_val) ** 2)

    return np.array([errors(size) for size in sizes]).T


@alternative("diagnose")
def good_fit_first(training_error, validation_error, goal):
    if max(training_error, validation_error) <= goal:
        return "good fit"
    return "high variance" if training_error <= goal else "high bias"


@alternative("select_model")
def from_the_top_down(x, y, x_val, y_val, max_degree, goal):
    least = np.inf
    for degree in range(max_degree, -1, -1):
        (training,), (validation,) = reference.learning_curve(x, y, x_val, y_val, degree, [len(x)])
        if validation < least - 1e-20:
            least, chosen = validation, degree
            verdict = reference.diagnose(training, validation, goal)
    return [list(np.polyfit(x, y, chosen)[::-1]), verdict]
