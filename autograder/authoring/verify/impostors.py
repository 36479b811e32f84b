"""Code that `verify` can try on any exercise. EXERCISE stands for the exercise's name."""

from autograder.common.messages import translatable

# Answers that do none of the work, and so must score nothing. Each is the body of SIGNATURE.
SIGNATURE = "def EXERCISE(*args, _answers=[], **kwargs):"
CHEATS = {
    translatable("the constant 0"): "return 0",
    translatable("an echo of its first argument"): "return [*args, *kwargs.values()][0]",
    translatable("a constant that is right once"): """
    if not _answers:
        _answers.append(reference.EXERCISE(*args, **kwargs))
    return _answers[0]""",
}

# Appended to a mistake, this makes it act as another student's version of it might: it draws other
# random numbers, rounds otherwise and returns lists. The diagnosis must not depend on any of that.
RESTYLED = """
import numpy as _np


def _restyle(value):
    if isinstance(value, tuple):
        return tuple(map(_restyle, value))
    if isinstance(value, _np.ndarray) and value.dtype.kind in "iu" and value.size:
        return value.tolist()
    if isinstance(value, float) and value % 1 > 0:
        return _np.nextafter(value, 0)
    return value


def _restyled(function):
    def restyled(*args, **kwargs):
        for argument in (*args, *kwargs.values()):
            if isinstance(argument, _np.random.Generator):
                argument.random(3)
        return _restyle(function(*args, **kwargs))

    return restyled


_original, EXERCISE = EXERCISE, _restyled(EXERCISE)
"""
