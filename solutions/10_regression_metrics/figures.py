"""The figures of the lesson on regression metrics."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure

# The four targets and predictions that the lesson scores by hand.
Y = np.array([1.0, 2.0, 4.0, 5.0])
Y_HAT = np.array([2.0, 2.0, 3.0, 7.0])


@figure
def nile(solution: Student, data: Datasets, fig: Figure) -> None:
    """Two forecasts of the Nile's flow in each of the last 30 years of the record."""
    years, flow = data("nile")["year"], data("nile")["volume"]
    ten_years = [flow[i - 10 : i].mean() for i in range(70, 100)]
    forecasts = {
        "the same as last year": flow[69:-1],
        "the mean of the last ten years": np.array(ten_years),
    }
    ax = fig.subplots()
    ax.plot(years[70:], flow[70:], "ko-", markersize=4, label="what happened")
    for name, forecast in forecasts.items():
        ax.plot(years[70:], forecast, ".--", label=f"forecast: {name}")
    ax.set(xlabel="year", ylabel="flow at Aswan (10⁸ m³)")
    ax.legend(loc="upper left")


@figure
def two_models(solution: Student, data: Datasets, fig: Figure) -> None:
    """Made-up errors that MAE and RMSE rank in opposite orders."""
    fig.set_size_inches(9, 3)
    models = {"Steady": np.array([2, -2, 2, 2, -2]), "One blunder": np.array([0, 0, 0, 7, 0])}
    panels = fig.subplots(1, 2, sharey=True)
    for ax, (title, errors) in zip(panels, models.items(), strict=True):
        mae, rmse = solution.mae(errors, np.zeros(5)), solution.rmse(errors, np.zeros(5))
        ax.bar_label(ax.bar(range(1, 6), np.abs(errors), color="lightgrey"), padding=3)
        ax.axhline(mae, color="C0", lw=2, label=f"MAE = {mae:.2f}")
        ax.axhline(rmse, color="C1", lw=2, linestyle="--", label=f"RMSE = {rmse:.2f}")
        ax.set(title=title, xlabel="example", ylim=(0, 8))
        ax.legend(loc="upper left")
    panels[0].set_ylabel("size of the error")


@figure
def two_sums(solution: Student, data: Datasets, fig: Figure) -> None:
    """The errors of the mean and those of the model, whose squares make TSS and RSS."""
    fig.set_size_inches(9, 3.2)
    examples = np.arange(1, 5)

    def written_out(squares: np.ndarray) -> str:
        return " + ".join(f"{square:g}" for square in squares) + f" = {squares.sum():g}"

    rivals = {
        f"Always the mean: TSS = {written_out((Y - Y.mean()) ** 2)}": np.full(4, Y.mean()),
        f"The model: RSS = {written_out((Y - Y_HAT) ** 2)}": Y_HAT,
    }
    panels = fig.subplots(1, 2, sharey=True)
    for ax, (title, predicted) in zip(panels, rivals.items(), strict=True):
        ax.vlines(examples, Y, predicted, color="C1", label="error")
        ax.plot(examples, predicted, "C0_", markersize=24, markeredgewidth=2, label="prediction")
        ax.plot(examples, Y, "ko", label="target")
        ax.set(title=title, xlabel="example", xticks=examples)
        ax.set(xlim=(0.5, 4.5))
    panels[0].set_ylabel("y")
    panels[0].legend(loc="upper left", markerscale=0.7)


@figure
def confidence(solution: Student, data: Datasets, fig: Figure) -> None:
    """The same predictions of made-up targets, with three claims about their accuracy."""
    fig.set_size_inches(9, 3.2)
    x = np.linspace(0, 10, 100)
    y = x + np.random.default_rng(3).normal(size=100)
    claims = {"Overconfident": 0.4, "Calibrated": 1.0, "Vague": 3.0}
    panels = fig.subplots(1, 3, sharey=True)
    for ax, (title, sigma) in zip(panels, claims.items(), strict=True):
        ax.fill_between(x, x - 1.96 * sigma, x + 1.96 * sigma, alpha=0.25, label="± 1.96 σ")
        ax.plot(x, x, label="prediction")
        ax.scatter(x, y, s=5, color="black", label="target")
        coverage, nll = solution.interval_coverage(y, x, sigma), solution.gaussian_nll(y, x, sigma)
        ax.set_title(f"{title}: σ = {sigma:g}\ncoverage {coverage:.0%}, NLL {nll:.2f}")
        ax.set_xlabel("x")
    panels[0].set_ylabel("y")
    panels[0].legend(loc="upper left")
