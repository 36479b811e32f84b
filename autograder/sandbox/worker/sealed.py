"""Sealing a stand-in's answer, so that only code that makes the same call can read it.

A worker then learns nothing from a table of answers that it could not have learnt by asking.
"""

import hashlib

import msgspec

from autograder.sandbox.worker.packets import Call

LABEL_BYTES = 16


class Key:
    """A stream of bytes that only the arguments of one call produce.

    Its first bytes are the label that the answer is filed under. The rest are a one-time pad.
    """

    def __init__(self, call: Call) -> None:
        self._stream = hashlib.shake_128(digest_of(call))
        self.label = self._stream.digest(LABEL_BYTES)

    def applied_to(self, data: bytes) -> bytes:
        """Seal an answer, or unseal one that is sealed."""
        pad = self._stream.digest(LABEL_BYTES + len(data))[LABEL_BYTES:]
        return (int.from_bytes(data) ^ int.from_bytes(pad)).to_bytes(len(data))


def digest_of(call: Call) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode([call.args, call.kwargs])).digest()
