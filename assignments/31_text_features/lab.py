"""Lab: a small search engine, and word vectors, on forty model-written passages."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure


@figure
def search_engine(student: Student, data: Datasets, fig: Figure) -> None:
    """Your search engine, on three queries.

    The rare words of a query decide its ranking. The last query is 训练误差, "training error".
    It finds the Chinese passages on that subject, shown by row number, and none of the English
    ones: a bag of words knows spelling, not meaning. Put your own queries in lab.py.
    """
    table = data("passages")
    names = [
        title if title.isascii() else f"row {row} (Chinese, {table['subject'][row]})"
        for row, title in enumerate(table["title"])
    ]
    queries = {
        "why does the sky grow dark": "why does the sky grow dark",
        "dough in a hot oven": "dough in a hot oven",
        "(in Chinese) training error": "训练误差",
    }
    fig.set_size_inches(9, 4.5)
    for ax, (title, query) in zip(fig.subplots(3, 1, sharex=True), queries.items(), strict=True):
        indices, scores = student.search(table["text"].tolist(), query, 4)
        ax.barh([names[int(i)] for i in indices], scores)
        ax.set(title=title, ylim=(3.5, -0.5))
    ax.set(xlabel="cosine similarity")


@figure
def what_idf_does(student: Student, data: Datasets, fig: Figure) -> None:
    """The similarity of every pair of English passages, in order of subject.

    With raw counts, "the" and "a" make passages on different subjects alike. TF-IDF all but
    removes those words, and what remains lies mostly in the four blocks of one subject each.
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
        fig.colorbar(ax.imshow(similarity, cmap="Blues"))
        ax.set(title=title, xticks=[])
        ax.set_yticks(np.arange(4) * 8 + 3.5, subjects)


@figure
def word_neighbours(student: Student, data: Datasets, fig: Figure) -> None:
    """The cosines between word vectors of six numbers, made from co-occurrence alone.

    Nothing tells the method about subjects, yet the words of each resemble one another, and
    form a block. With so little text, that is about all that the vectors know.
    """
    table = data("passages")
    documents = [
        student.tokenize(text) for text in table["text"][table["language"] == "en"].tolist()
    ]
    vocabulary = student.build_vocabulary(documents, 2)
    sentences = [[vocabulary[t] for t in document if t in vocabulary] for document in documents]
    vectors = student.word_vectors(
        student.ppmi(student.cooccurrence(sentences, len(vocabulary), 8)), 6
    )
    words = ["sun", "moon", "planet", "star", "flour", "salt", "oven", "pot"]
    words += ["model", "error", "loss", "data", "melody", "chord", "guitar", "rhythm"]
    chosen = np.asarray(vectors)[[vocabulary[word] for word in words]]
    fig.set_size_inches(9, 4.5)
    ax = fig.subplots()
    fig.colorbar(ax.imshow(student.cosine_similarity(chosen, chosen), cmap="RdBu", vmin=-1, vmax=1))
    ax.set_xticks(range(len(words)), words, rotation=90)
    ax.set_yticks(range(len(words)), words)
