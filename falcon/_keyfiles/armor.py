"""Cutting a file into blocks: PEM, OpenSSH lines, JSON, hex or base64, however it was saved."""

from __future__ import annotations

import base64
import itertools
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .. import _text

MAX_FILE_BYTES = 1 << 20

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_PEM_MARKER = re.compile(r"-----(BEGIN|END)\s([A-Za-z0-9][A-Za-z0-9\s#._+-]{0,62}?)-----")
# Blanks, invisible marks, and line ends as JSON and .env files escape them.
_FILLER = re.compile(r"[\s\ufeff\u200b]+|\\[nr]")
_COMMENT = re.compile(r"#[^\r\n]*")
_HEX = re.compile(r"(?:0[xX])?([0-9a-fA-F][0-9a-fA-F:]*)")
_BASE64 = re.compile(r"([A-Za-z0-9+/_-]*)={0,2}")
_SSH_KEY = re.compile(r"(?<!\S)(?:ssh|ecdsa|sk)-\S{1,99}\s+(AAAA\S*)")
_SHORTEST_BASE64_LINE = 20  # shorter runs of letters are prose


class ArmorError(ValueError):
    """Text that is damaged."""


@dataclass(frozen=True)
class Block:
    """One item of a file. The encoding "text" is any other text, kept as it was."""

    encoding: Literal["PEM", "OpenSSH", "JSON", "hex", "base64", "binary", "text"]
    body: str | bytes | None = field(repr=False)  # None for a PEM block that lacks a line
    label: str = ""  # an SSH key and a JWK get the label that they would have in PEM
    lacks: Literal["BEGIN", "END"] = "END"
    commented: bool = field(default=False, compare=False)  # its BEGIN line comes after a #

    def decode(self) -> bytes:
        """Decoding is deferred, so that a block nobody wants cannot spoil its file."""
        if self.body is None:
            raise _no_line(f"{self.lacks} {self.label}")
        if isinstance(self.body, bytes):
            return self.body
        if self.encoding == "hex":
            if len(self.body) % 2:
                raise ArmorError("the hex text is truncated: it has an odd number of digits")
            return bytes.fromhex(self.body)
        match = _BASE64.fullmatch(self.body)
        if match is None:
            raise ArmorError(f"the {self.encoding} text has characters that are not base64")
        if len(match[1]) % 4 == 1:
            raise ArmorError("the base64 text is truncated or damaged: it ends inside a byte")
        return base64.urlsafe_b64decode(match[1] + "==")  # takes both alphabets


def split(content: bytes) -> list[Block]:
    """The PEM blocks, JWKs or SSH keys of *content*, or else the one block that it is."""
    text = _text.decode(content).rstrip("\x00\x1a")
    # Binary data with an early zero byte decodes as UTF-16, to characters far from ASCII.
    far_from_ascii = 2 * len(text.encode("ascii", "ignore")) < len(text)
    if _CONTROL.search(text) or (far_from_ascii and content[:2].count(0) == 1):
        return [Block("binary", content)]
    if blocks := _pem_blocks(text):
        return blocks
    if "-----BEGIN" in text or "-----END" in text:
        raise _no_line("BEGIN")
    if re.match(r'\s*(\{\s*["}]|\[\s*[]{"0-9])', text):
        return _json_blocks(text)
    if _SSH_KEY.search(_COMMENT.sub("", text)):
        return _ssh_blocks(text)
    words = [word for word in _FILLER.split(_COMMENT.sub("", text)) if word]
    compact = "".join(words)
    if match := _HEX.fullmatch(compact):
        return [Block("hex", match[1].replace(":", ""))]
    is_base64 = _BASE64.fullmatch(compact) and all(
        len(word) >= _SHORTEST_BASE64_LINE for word in words[:-1]
    )
    if words and is_base64:
        return [Block("base64", compact)]
    if far_from_ascii:
        return [Block("binary", content)]
    return [Block("text", content) if words else Block("base64", "")]


def jwk_blocks(value: object) -> list[Block]:
    """The keys of a JWK or of a set of them. Any other JSON is one block without a label."""
    keys = value.get("keys", [value]) if isinstance(value, Mapping) else value
    if keys and isinstance(keys, list) and all(isinstance(k, Mapping) and "kty" in k for k in keys):
        return [_jwk_block(key) for key in keys]
    return [Block("JSON", b"")]


def to_pem(label: str, data: bytes) -> bytes:
    body = base64.b64encode(data).decode()
    lines = [body[start : start + 64] for start in range(0, len(body), 64)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""]).encode()


def _pem_blocks(text: str) -> list[Block]:
    """A damaged block keeps its place, so that the next one is not taken for it."""
    blocks = []
    comments = (comment.span() for comment in _COMMENT.finditer(text))
    commented = {found.start() for span in comments for found in _PEM_MARKER.finditer(text, *span)}
    for marker, following in itertools.pairwise([None, *_PEM_MARKER.finditer(text), None]):
        begun, ended = _label(marker, "BEGIN"), _label(following, "END")
        if marker and following and begun and begun == ended:
            body = _FILLER.sub("", text[marker.end() : following.start()])
            blocks.append(Block("PEM", body, begun, commented=marker.start() in commented))
            continue
        if begun:
            blocks.append(Block("PEM", None, begun, lacks="END"))
        if ended:
            blocks.append(Block("PEM", None, ended, lacks="BEGIN"))
    return blocks


def _label(marker: re.Match[str] | None, kind: str) -> str:
    return " ".join(marker[2].upper().split()) if marker and marker[1] == kind else ""


def _json_blocks(text: str) -> list[Block]:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        problem = f"is truncated or damaged at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError):
        problem = "is nested too deeply, or has a number that is too long"
    else:
        return jwk_blocks(value)
    # Raised outside the handler, since the decoder's exception holds the whole text.
    raise ArmorError(f"the JSON {problem}")


def _jwk_block(key: Mapping[str, object]) -> Block:
    names = [name for name in ("kty", "alg", "pub", "priv") if name in key]
    members = {name: key[name] if isinstance(key[name], str) else None for name in names}
    label = "PRIVATE KEY" if "priv" in key else "PUBLIC KEY"
    return Block("JSON", json.dumps(members).encode(), label)


def _ssh_blocks(text: str) -> list[Block]:
    """Options before a key limit or revoke it, so a line that has any is refused."""
    blocks = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if match := _SSH_KEY.match(line):
            blocks.append(Block("OpenSSH", match[1], "PUBLIC KEY"))
        elif line and not line.startswith("#"):
            raise ArmorError(f"line {number} of this SSH file is not a key type and then a key")
    return blocks


def _no_line(line: str) -> ArmorError:
    return ArmorError(f"the PEM block is truncated or damaged: it has no intact {line} line")
