"""What every refusal of a key file must look like."""

import re
import traceback

import pytest

import falcon


def refused(load, source, cause, **keywords):
    """The error names the cause in a short line, and shows no key material."""
    with pytest.raises(falcon.InvalidKey, match=cause) as caught:
        load(source, **keywords)
    message = str(caught.value)
    assert len(message) < 300
    assert message.isprintable()
    shown = "".join(traceback.format_exception(caught.type, caught.value, None))
    assert not re.search(r"[A-Za-z0-9+/_-]{48}|\\x[0-9a-f]{2}", shown)
    return message
