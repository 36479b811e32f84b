"""Sealing a stand-in's answer, so that only code that makes the same call can read it.

A worker then learns nothing from a table of answers that it could not have learnt by asking.
"""

import hashlib
from typing import Any

import msgspec

from autograder.sandbox.worker.packets import Call

LABEL_BYTES = 16


class Seal:
    """The key to one answer, which is made from the arguments of its call."""

    def __init__(self, call: Call) -> None:
        self._keys = hashlib.shake_128(digest_of(call))
        self.label = self._keys.digest(LABEL_BYTES)  # What the answer is filed under.

    def close(self, packed: Any) -> bytes:
        return self._masked(msgspec.msgpack.encode(packed))

    def open(self, sealed: bytes) -> Any:
        return msgspec.msgpack.decode(self._masked(sealed))

    def _masked(self, data: bytes) -> bytes:
        """Masking twice gives the data back. The mask follows the label, which does not show it."""
        mask = self._keys.digest(LABEL_BYTES + len(data))[LABEL_BYTES:]
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))


def digest_of(call: Call) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode([call.args, call.kwargs])).digest()
