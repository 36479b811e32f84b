"""The figures of the project on images."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure

NAMES = [
    "T-shirt",
    "trousers",
    "pullover",
    "dress",
    "coat",
    "sandal",
    "shirt",
    "sneaker",
    "bag",
    "boot",
]
TITLES = [
    "0 T-shirt",
    "1 trousers",
    "2 pullover",
    "3 dress",
    "4 coat",
    "5 sandal",
    "6 shirt",
    "7 sneaker",
    "8 bag",
    "9 boot",
]
TRAINING_IMAGES = 3000


@figure
def garments(student: Student, data: Datasets, fig: Figure) -> None:
    """Two images of each class, and its template."""
    X, y = (data("fashion")[column][:TRAINING_IMAGES] for column in ("image", "label"))
    axes = fig.subplots(3, 10, subplot_kw={"xticks": [], "yticks": []})
    for label, column in enumerate(axes.T):
        members = X[y == label]
        for ax, image in zip(column, [*members[:2], members.mean(axis=0)], strict=True):
            ax.imshow(image, cmap="gray", vmin=0, vmax=255)
        column[0].set_title(TITLES[label], fontsize=9)
    axes[2, 0].set_ylabel("mean")
    fig.set_size_inches(9, 3)


@figure
def errors(student: Student, data: Datasets, fig: Figure) -> None:
    """The worst errors of the templates, on the last 500 training images."""
    X, y = (data("fashion")[column][:TRAINING_IMAGES] for column in ("image", "label"))
    X_val, y_val = X[-500:], y[-500:]
    scores = student.template_scores(X[:-500], y[:-500], X_val)
    for ax, row in zip(fig.subplots(1, 8), student.worst_errors(scores, y_val, 8), strict=True):
        ax.imshow(X_val[row], cmap="gray", vmin=0, vmax=255)
        ax.set_title(f"{NAMES[y_val[row]]}\nas {NAMES[scores[row].argmax()]}", fontsize=9)
        ax.axis("off")
    fig.set_size_inches(9, 1.6)


@figure
def edges(student: Student, data: Datasets, fig: Figure) -> None:
    """An image, its two gradients and its histograms."""
    images = data("fashion")["image"][1:2]
    across, down = student.image_gradients(images)
    axes = fig.subplots(1, 4, subplot_kw={"xticks": [], "yticks": []})
    axes[0].imshow(images[0], cmap="gray")
    for ax, gradient in zip(axes[1:3], (across, down), strict=True):
        ax.imshow(gradient[0], cmap="RdBu_r", vmin=-255, vmax=255)
    histograms = student.orientation_histograms(images, 4, 8)[0]
    i, j, b = np.indices(histograms.shape).reshape(3, -1)
    rays = 2.4 * histograms.ravel() / histograms.max() * np.exp(2j * np.pi * b / 8)
    x, y = 4 * j + 1.5, 4 * i + 1.5
    axes[3].imshow(images[0], cmap="gray_r", alpha=0.15)
    axes[3].plot([x, x + rays.real], [y, y + rays.imag], color="black", linewidth=1.2)
    axes[3].set(xlim=(-0.5, 27.5), ylim=(27.5, -0.5))
    titles = ["the image", "across (red is above 0)", "down", "7 by 7 histograms"]
    for ax, title in zip(axes, titles, strict=True):
        ax.set_title(title, fontsize=10)
    fig.set_size_inches(9, 2.5)
