"""What judge and worker say to each other. As bytes, a packet is its length, then MessagePack."""

import builtins
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import msgspec
from msgspec import Struct

from autograder.common.messages import Message, in_english, message, verbatim
from autograder.common.results import SYNTAX_ERRORS
from autograder.sandbox.worker.evidence import FloatErrors, Place, Scene
from autograder.sandbox.worker.wire import Function, clean_text, pack
from autograder.source.positions import Span

HEADER_BYTES = 4
MAX_PACKET_BYTES = 16_000_000
MAX_TEXT = 2000  # The most characters that are kept of an error, or of what was printed.
MAX_BRACES = 10  # In a worker's `Message`. Each placeholder and each level of nesting takes one.


class Ready(Struct, tag=True):
    """The first packet from a worker's process."""

    pid: int


class Raised(Struct, tag=True):
    """The reply to a call that ended in an exception."""

    kind: str  # The name of the exception's class.
    text: str  # Its text, as Python gives it.
    builtin: str = "Exception"  # The nearest built-in class, so that the other side can catch it.
    line: int | None = None  # The line of the topic's file that raised it, or led to `origin`.
    printed: str = ""  # The start of what the call printed.
    reason: Message | None = None  # Our own sentence, if there is one to show in place of `text`.
    scene: Scene | None = None  # What the failing statement worked with, for a diagnosis.
    origin: Place | None = None  # Where it was raised, if that is in a file that is imported.

    def __post_init__(self) -> None:
        if self.reason and not _is_short(self.reason):
            self.reason = None

    @property
    def problem(self) -> Message:
        """What to tell the student."""
        if self.kind in SYNTAX_ERRORS and self.text and not self.reason:
            return message("{kind}: {reason}", kind=self.kind, reason=Message(self.text[:MAX_TEXT]))
        return self.reason or verbatim(f"{self.kind}: {self.text}".removesuffix(": ")[:MAX_TEXT])

    def result(self) -> NoReturn:
        """Do here what the call did on the other side."""
        raise rebuild_error(self)


class Returned(Struct, tag=True):
    """The reply to a call that returned. Its values are packed until a session unpacks them."""

    value: Any = None
    changed: dict[int, Any] = {}  # New values of arguments, by position among args and then kwargs.
    shares_memory: bool = False  # Whether the result is a view of an argument.
    overflowed: bool = False  # Whether a NumPy operation overflowed during the call.
    printed: str = ""  # The start of what the call printed.
    float_errors: FloatErrors = []  # The first places at which NumPy made an inf or a NaN.

    def result(self) -> Any:
        """Do here what the call did on the other side."""
        return self.value


class Statement(Struct, array_like=True, eq=False):
    """A top-level statement, with what the judge has found out about it."""

    line: int  # That of its keyword, which for a definition comes after any decorator.
    span: Span  # Where it stands in the file, with its decorators.
    uses: set[str]  # The global names that it reads.
    calls: set[str]  # The names that it calls.
    overwrites: set[str]  # Those that it assigns to or deletes, unless it is a definition.
    is_definition: bool  # Whether it defines a function or a class.
    may_hang: bool
    binds: set[str]  # The global names that it gives a value.
    starred: str | None = None  # The module from which it imports `*`, if any.
    only_name: int | None = None  # Of an import of several names, the place of the one to import.
    idle_imports: list[int] = []  # In a function's body, the places of statements to leave out.


class SourceFile(Struct):
    """One of a student's files, as a worker is to run it."""

    text: str  # The file, less whatever does not parse.
    statements: list[Statement]
    broken: dict[str, Raised]  # Names whose definitions do not parse.
    only_lines: set[int] | None  # The lines whose statements are to be run, if not all.
    fatal_lines: dict[int, Message] = {}  # Lines to skip since they stopped a worker, and how.


class Load(Struct, tag=True):
    """The request to run a student's files, which comes before any call."""

    files: dict[str, SourceFile]  # The topic's file and all that it imports, by module.
    name: str  # By which the others may import the topic's file.
    barred: Mapping[str, Sequence[str]]  # What each exercise may not call, such as "numpy.cov".
    memory_mb: float  # The limit on memory, for a worker that sets its own.
    refusals: bool  # Without them, a forbidden call meets the confinement itself.


class Reached(Struct, tag=True):
    """Sent before a top-level statement runs, so that the judge knows which one hung."""

    place: Place


class StandIn(Struct, array_like=True):
    """A function of the judge's that replaces one of the student's, for the length of a call."""

    handle: int
    answers: dict[bytes, bytes] = {}  # Some that it has given before, sealed and by label.


class Call(Struct, tag=True):
    """The request to call a function on the other side. Either side may make it."""

    target: str | int  # An exercise, or the handle of a lent function.
    args: list[Any]  # Each is packed.
    kwargs: dict[str, Any]  # Each value is packed.
    stand_ins: dict[str, StandIn] = {}  # By the name of the function that each replaces.

    @staticmethod
    def of(target: str | int, args: Any, kwargs: Any, lent: list[Function]) -> "Call":
        """Pack the arguments, and add any function among them to `lent`."""
        packed = [pack(value, lent) for value in args]
        return Call(target, packed, {name: pack(value, lent) for name, value in kwargs.items()})

    def arguments(self, unpack: Function) -> tuple[list[Any], dict[str, Any]]:
        """Return the args and the kwargs, with each value put through `unpack`."""
        return [*map(unpack, self.args)], {k: unpack(value) for k, value in self.kwargs.items()}


Reply = Returned | Raised
Packet = Ready | Load | Reached | Call | Reply
decode = msgspec.msgpack.Decoder(Packet).decode


def encode(packet: Packet) -> bytes:
    body = msgspec.msgpack.encode(packet)
    return len(body).to_bytes(HEADER_BYTES) + body


def _is_short(reason: Message) -> bool:
    """A forged message could nest and repeat its values until its text filled the memory."""
    stored = repr(reason)
    is_safe_to_expand = len(stored) <= MAX_TEXT and stored.count("{") <= MAX_BRACES
    return is_safe_to_expand and len(in_english(reason)) <= MAX_TEXT


class RemoteError(Exception):
    """An exception from the other side. It is also of its built-in class, to be caught as such."""

    raised: Raised


CATCHABLE = "ValueError TypeError KeyError IndexError ZeroDivisionError OverflowError RuntimeError"
_REMOTE = {n: type(n, (RemoteError, getattr(builtins, n)), {}) for n in CATCHABLE.split()}


def describe_error(error: BaseException) -> Raised:
    """Turn an exception into data. Our own exceptions have a `Message` as their argument."""
    if isinstance(error, RemoteError):
        return error.raised
    builtin = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    text, line = (error.msg, error.lineno) if isinstance(error, SyntaxError) else (error, None)
    reason = next((argument for argument in error.args if isinstance(argument, Message)), None)
    name = type(error).__name__.lstrip("_")  # NumPy raises a private _ArrayMemoryError.
    return Raised(name, clean_text(str(text)[:MAX_TEXT]), builtin.__name__, line, reason=reason)


def rebuild_error(raised: Raised) -> RemoteError:
    """Undo `describe_error`, as far as that is safe."""
    error: RemoteError = _REMOTE.get(raised.builtin, RemoteError)(in_english(raised.problem))
    error.raised = raised
    return error
