"""Putting a suspect pair into words, and its code side by side."""

from collections.abc import Collection, Iterator, Mapping

from autograder.classroom.reports.quoting import quoted
from autograder.classroom.similarity.authors import Author
from autograder.classroom.similarity.evidence import Likeness
from autograder.classroom.similarity.findings import Line, Match, SideBySide
from autograder.classroom.similarity.search import Suspect
from autograder.common.messages import Message, message
from autograder.common.text import listing
from autograder.source.program import Program

MOST_EXERCISES_SHOWN = 8


def describe(
    suspect: Suspect, reference: Author, exercises: Mapping[str, Collection[str]], with_code: bool
) -> Match:
    """`exercises` has the names of each topic's."""
    author, other = suspect.author, suspect.other
    likenesses = [own for evidence in suspect.evidence.values() for own in evidence.likenesses]
    weightiest = sorted(likenesses, key=lambda own: -own.bits)
    shown = weightiest[:MOST_EXERCISES_SHOWN] if with_code else []
    topics = {own.topic for own in shown}
    programs = {(a, topic): Program(a.sources[topic]) for a in (author, other) for topic in topics}

    def lines(writer: Author, own: Likeness) -> list[Line]:
        statements = (s for answer in writer.answers[own.topic].values() for s in answer.items())
        shared = {n for key, statement in statements if key in own.shared for n in statement.lines}
        code = quoted(programs[writer, own.topic], own.exercise, exercises[own.topic])
        return [Line(number, text, number in shared) for number, text in code]

    return Match(
        author.name,
        other.name,
        other.kind,
        other.term,
        exercises=[_name(own) for own in likenesses],
        evidence=list(_sentences(suspect, likenesses, reference)),
        code=[SideBySide(_name(s), _remark(s), lines(author, s), lines(other, s)) for s in shown],
    )


def _name(likeness: Likeness) -> str:
    return f"{likeness.topic}.{likeness.exercise}"


def _sentences(
    suspect: Suspect, likenesses: list[Likeness], reference: Author
) -> Iterator[Message]:
    yield message(
        "In {topics}, {alike} of the {compared} answers that are long enough to compare are "
        "alike, with {statements} statements that differ at most in names and layout.",
        topics=listing(list(suspect.evidence)),
        alike=len(likenesses),
        compared=sum(evidence.compared for evidence in suspect.evidence.values()),
        statements=sum(len(own.shared) for own in likenesses),
    )
    if unique := sum(not own.others for own in likenesses):
        yield message("Nobody else wrote {count} of them this way.", count=unique)
    ring = max(evidence.ring.bit_count() for evidence in suspect.evidence.values())
    if ring == 1:
        yield message("1 other wrote most of them too, in at least one topic.")
    elif ring:
        yield message("{count} others wrote most of them too, in at least one topic.", count=ring)
    ours = sum(own.shared <= reference.statements(own.topic) for own in likenesses)
    if ours and suspect.other is not reference:
        yield message("The reference has {count} of them too.", count=ours)
    if wrong := [own.exercise for own in likenesses if own.has_same_output]:
        yield message(
            "Both give the same wrong output, which is no known mistake's, in {exercises}.",
            exercises=listing(wrong),
        )


def _remark(likeness: Likeness) -> Message:
    few = {0: message("nobody else wrote it this way"), 1: message("1 other wrote it this way")}
    many = message("{count} others wrote it this way", count=likeness.others)
    rarity = few.get(likeness.others, many)
    if likeness.has_same_output:
        return message("{rarity}; the same wrong output", rarity=rarity)
    return rarity
