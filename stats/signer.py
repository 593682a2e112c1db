"""Prints the checks that an engine's signatures fail, with the public and the private key."""

from __future__ import annotations

import json
import sys

import falcon
from falcon import stats
from falcon._research.signing import sign_with_entropy

if __name__ == "__main__":
    key = falcon.PrivateKey.from_seed(bytes(32), backend=sys.argv[1])
    messages = [b"%32d" % number for number in range(2000)]
    signed = [(sign_with_entropy(key, message, entropy=message), message) for message in messages]
    reports = [stats.validate_signatures(known, signed) for known in (key.public_key(), key)]
    print(json.dumps([[c.name for c in report.checks if not c.passed] for report in reports]))
