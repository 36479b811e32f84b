"""The part of a topic's translations that students get."""

from collections.abc import Iterable, Iterator

from autograder.common.files import hash_of
from autograder.course.texts import Text, check_texts, lab_texts, settings_texts, stub_texts
from autograder.course.topic import HANDED_OUT_CATALOGUES, Topic
from autograder.course.topic_files import CHECK_HELPERS, PUBLIC_CHECKS
from autograder.student.edition.check_files import with_helpers, without_checks
from autograder.variants.catalogue import Catalogue


def public_catalogues(topic: Topic) -> dict[str, bytes]:
    """A compiled catalogue for each of the topic's languages, by its path from the topic's folder.

    It holds the texts of the files that are handed out, and the diagnoses of their exercises.
    """
    if topic.secret is None:  # It was handed out itself, so all that it has is public.
        paths = topic.folder.glob(f"{HANDED_OUT_CATALOGUES}/*.mo")
        return {f"{HANDED_OUT_CATALOGUES}/{path.name}": path.read_bytes() for path in paths}
    if not topic.languages:
        return {}
    texts, part = list(_handed_out_texts(topic)), _part_of(topic)
    return {
        f"{HANDED_OUT_CATALOGUES}/{code}{part}.mo": _compiled(topic, code, texts)
        for code in topic.languages
    }


def _part_of(topic: Topic) -> str:
    """A part of a topic has a file name of its own, so that two parts add up in one folder."""
    is_whole = topic.exercises.keys() == topic.whole.exercises.keys()
    return "" if is_whole else f".{hash_of((), sorted(topic.exercises))[:8]}"


def _handed_out_texts(topic: Topic) -> Iterator[Text]:
    yield from settings_texts(topic)
    yield from stub_texts(topic.stub)
    yield from check_texts(_public_checks(topic).encode(), PUBLIC_CHECKS)
    yield from lab_texts(topic)
    variants = Catalogue(topic.whole)
    for name in topic.exercises:
        yield from (Text(mistake.diagnosis, name) for mistake in variants.mistakes(name))


def _public_checks(topic: Topic) -> str:
    """The checks of the exercises that are handed out, with their helpers."""
    paths = (topic.folder / PUBLIC_CHECKS, topic.folder / CHECK_HELPERS)
    checks, helpers = (path.read_text("utf-8-sig") if path.is_file() else "" for path in paths)
    if unassigned := topic.whole.exercises.keys() - topic.exercises.keys():
        return without_checks(with_helpers(checks, helpers), unassigned)
    return f"{helpers}\n{checks}"


def _compiled(topic: Topic, code: str, texts: Iterable[Text]) -> bytes:
    import polib  # An edition that was installed with an earlier mlcourse runs without it.

    wanted = {(text.context, text.english) for text in texts}
    compiled = polib.POFile()
    compiled.metadata = {"Language": code, "Content-Type": "text/plain; charset=UTF-8"}
    for context in {context for context, _ in wanted}:
        compiled.extend(
            polib.POEntry(msgctxt=context or None, msgid=english, msgstr=translation)
            for english, translation in topic.catalogue(code, context).entries.items()
            if (context, english) in wanted
        )
    return compiled.to_binary()
