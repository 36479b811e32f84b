"""A stored result holds no finished sentence, so it can be shown in another language."""

from contextlib import closing

import msgspec
import polib
from compatibility.kit import sample
from support import write

from autograder.classroom.grading.grader import Grader, GraderSetup
from autograder.common.messages import in_language
from autograder.common.results import ExerciseResult
from autograder.common.verdicts import final_verdict
from autograder.course.course import Course

# In a language that the engine has no catalogue for, since a new one must need no code.
SPANISH = {
    "{status}, {score} of {points} points": "de {points} puntos, {score}",
    "The file has no function {name}.": "Falta la función {name}.",
    "Lies halfway between the extremes.": "Está a medio camino entre los extremos.",
}


def compiled(translations):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalogue.extend(polib.POEntry(msgid=key, msgstr=text) for key, text in translations.items())
    return catalogue.to_binary()


def test_a_result_stored_in_english_is_shown_in_another_language(tmp_path):
    course = sample("course", tmp_path)
    setup = GraderSetup(course, (Course(course).topic("middles"),), seed=1, confined=False)
    with closing(Grader(setup)) as grader:
        stored = msgspec.json.encode(grader.grade_code("middles", "def midrange(x): return 0.25"))
    results = msgspec.json.decode(stored, type=list[ExerciseResult])
    assert "The file has no function halves." in final_verdict(results[1])

    with in_language("es", [write(tmp_path / "es.mo", compiled(SPANISH))]):
        failed, missing = map(final_verdict, results)
    assert "midrange: de 1 puntos, 0" in failed
    assert "Está a medio camino entre los extremos." in failed
    assert "Falta la función halves." in missing
    assert "Lies halfway" not in failed
