"""Bytes to text, and telling text from binary data."""

import io
import random

import pytest

from falcon import _text
from falcon._keyfiles import armor

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_text(encoding):
    data = "z;\u03bc\r\n1;2\n".encode(encoding)
    assert _text.decode(data) == "z;\u03bc\r\n1;2\n"
    assert list(_text.reader(io.BufferedReader(io.BytesIO(data)))) == ["z;\u03bc\n", "1;2\n"]


@pytest.mark.parametrize(
    ("content", "password"),
    [
        ("pâté".encode("utf-8-sig"), "pâté".encode()),
        ("pâté".encode("utf-16"), "pâté".encode()),
        ("\ufeffpâté".encode("utf-16-be"), "pâté".encode()),
        (b"p\xe2t\xe9", b"p\xe2t\xe9"),
        (b"p\0w\0", b"p\0w\0"),
        (b"\0\x81\x93\x07", b"\0\x81\x93\x07"),
        (b"\xff\xfe\0\0a", "\0\ufffd".encode()),
    ],
)
def test_a_password_file_gives_the_bytes_that_it_gave_in_the_first_release(content, password):
    assert _text.password_file(content) == password


@pytest.mark.parametrize(
    "start", [b"9\0", b"9\0#\0", b"#\0", b"\0#", b"\0A\0#", b"9\0\0\0", b"\0\0", b"\xff\xfe"]
)
def test_binary_data_that_starts_like_wide_text_stays_binary(start):
    for seed in range(50):
        data = start + random.Random(seed).randbytes(650)
        assert armor.split(data) == [armor.Block("binary", data)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_long_comment_in_another_script_is_still_a_comment(encoding):
    text = "# " + "\u03bc" * 100 + "\n09ab\n"
    assert armor.split(text.encode(encoding)) == [armor.Block("hex", "09ab")]
