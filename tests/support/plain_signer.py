"""The plain signer of the C core, with its trace."""

import numpy as np

import falcon
from falcon._errors import check
from falcon._native import ffi, lib, workspace
from falcon._research.signing import TRACED_LEAF


class PlainSigner:
    def __init__(self, encoded, backend):
        self.logn = encoded[0] & 15
        size = lib.falcon_size(lib.FALCON_SIZE_LOADED_PRIVATE_KEY, 0, self.logn)
        self.memory = ffi.new("uint64_t[]", size // 8)
        self.key = ffi.cast("falcon_private_key *", self.memory)
        assert backend in falcon.backends()
        engine = getattr(lib, f"FALCON_ENGINE_{backend.upper()}")
        work = workspace(lib.falcon_size(lib.FALCON_SIZE_WORK_LOAD, 0, self.logn))
        check(lib.falcon_load_private_key(self.key, size, engine, 0, encoded, len(encoded), *work))

    def _call(self, function, *inputs):
        leaves = np.empty(1 << self.logn, TRACED_LEAF)
        out = ffi.new("uint8_t[]", lib.FALCON_ALGORAND_BUFFER_BYTES)
        length = ffi.new("size_t *", len(out))
        work = workspace(lib.falcon_plain_workspace(self.logn))
        check(function(self.key, *inputs, out, length, ffi.from_buffer(leaves), *work))
        return bytes(out[0 : length[0]]), leaves

    def sign(self, message, seed, nonce, padded=False):
        format = lib.FALCON_FORMAT_PADDED if padded else lib.FALCON_FORMAT_COMPRESSED
        inputs = format, seed, len(seed), nonce, message, len(message)
        return self._call(lib.falcon_plain_sign, *inputs)

    def sign_as_algorand(self, message):
        return self._call(lib.falcon_algorand_sign, message, len(message))
