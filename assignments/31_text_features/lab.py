"""Lab: a small search engine, and word vectors, on forty model-written passages."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure

# Each query, under the title to show for it.
QUERIES = {
    "why does the sky grow dark": "why does the sky grow dark",
    "dough in a hot oven": "dough in a hot oven",
    "training error (in Chinese)": "训练误差",
}
WINDOW = 8

# The figures show these titles in English, for a reader who has no Chinese.
TRANSLATIONS = {
    "月亮": "The Moon (in Chinese)",
    "太阳": "The Sun (in Chinese)",
    "米饭": "Rice (in Chinese)",
    "饺子": "Dumplings (in Chinese)",
    "过拟合": "Overfitting (in Chinese)",
    "梯度下降": "Gradient descent (in Chinese)",
    "二胡": "The erhu (in Chinese)",
    "鼓": "Drums (in Chinese)",
}


@figure
def search_engine(student: Student, data: Datasets, fig: Figure) -> None:
    """Your search engine at work.

    Predict: the last query is 训练误差, "training error". There are passages on that subject in
    both languages. Which will it find?

    A passage scores well when it shares rare words with the query, and next to nothing when it
    shares only "the". The Chinese query finds the two Chinese passages on training, and none of
    the English ones: a bag of words knows spelling, not meaning.

    Try: add your own to `QUERIES`. Does "planets" find the same passages as "planet"?
    """
    table = data("passages")
    names = [TRANSLATIONS.get(title, title) for title in table["title"]]
    fig.set_size_inches(9, 1.5 * len(QUERIES))
    axes = fig.subplots(len(QUERIES), 1, sharex=True, squeeze=False)[:, 0]
    for ax, (title, query) in zip(axes, QUERIES.items(), strict=True):
        indices, scores = student.search(table["text"].tolist(), query, 4)
        ax.barh(range(len(scores)), scores)
        ax.set_yticks(range(len(scores)), [names[int(i)] for i in indices])
        ax.set(title=title, ylim=(3.5, -0.5))
    ax.set(xlabel="cosine similarity")


@figure
def what_idf_does(student: Student, data: Datasets, fig: Figure) -> None:
    """The similarity of every pair of English passages, in order of subject.

    With raw counts, "the" and "a" make passages on different subjects alike. TF-IDF all but
    removes those words, and what remains lies mostly in the four blocks of one subject each.
    The two colour scales differ, and each passage's similarity to itself is left blank.
    """
    table = data("passages")
    english = table["language"] == "en"
    documents = [student.tokenize(text) for text in table["text"][english].tolist()]
    counts = student.bag_of_words(documents, student.build_vocabulary(documents))
    subjects = table["subject"][english][::8]
    views = {"counts": counts, "TF-IDF": student.tf_idf(counts, counts)}
    for ax, (title, vectors) in zip(fig.subplots(1, 2), views.items(), strict=True):
        similarity = np.where(
            np.eye(len(vectors)), np.nan, student.cosine_similarity(vectors, vectors)
        )
        fig.colorbar(ax.imshow(similarity, cmap="Blues"), label="cosine")
        ax.set(title=title, xticks=[])
        ax.set_yticks(np.arange(4) * 8 + 3.5, subjects)


@figure
def word_neighbours(student: Student, data: Datasets, fig: Figure) -> None:
    """The cosines between word vectors of six numbers, made from co-occurrence alone.

    Nothing tells the method about subjects, yet the words of each resemble one another, and
    form a block. With so little text, that is about all that the vectors know.

    Try: set `WINDOW` to 1. Are the adjacent words alone enough to form the blocks?
    """
    table = data("passages")
    documents = [
        student.tokenize(text) for text in table["text"][table["language"] == "en"].tolist()
    ]
    vocabulary = student.build_vocabulary(documents, 2)
    sentences = [[vocabulary[t] for t in document if t in vocabulary] for document in documents]
    vectors = student.word_vectors(
        student.ppmi(student.cooccurrence(sentences, len(vocabulary), WINDOW)), 6
    )
    words = ["sun", "moon", "planet", "star", "flour", "salt", "oven", "pot"]
    words += ["model", "error", "loss", "data", "melody", "chord", "guitar", "rhythm"]
    chosen = np.asarray(vectors)[[vocabulary[word] for word in words]]
    fig.set_size_inches(9, 4.5)
    ax = fig.subplots()
    fig.colorbar(ax.imshow(student.cosine_similarity(chosen, chosen), cmap="RdBu", vmin=-1, vmax=1))
    ax.set_xticks(range(len(words)), words, rotation=90)
    ax.set_yticks(range(len(words)), words)
