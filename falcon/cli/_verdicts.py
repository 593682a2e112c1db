"""Which key made each signature of a file, or else the likely reason why none did."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, field

from .. import InvalidSignature, PublicKey, Verifier
from .._keyfiles.armor import MAX_FILE_BYTES
from .._profiles import SCHEMES
from . import _inputs, _signatures
from ._console import CommandError, explain
from ._inputs import input_name


@dataclass(frozen=True)
class TrustedKey:
    key: PublicKey
    file: str
    scheme_assumed: bool  # neither its file nor an option names the scheme


# The fields of these two are the keys of the JSON output. `valid` is None for "could not tell".


@dataclass
class SignatureVerdict:
    file: str
    valid: bool | None = None
    key: str | None = None
    fingerprint: str | None = None
    problem: str | None = None


@dataclass
class FileVerdict:
    file: str
    valid: bool | None = None
    problem: str | None = None
    signatures: list[SignatureVerdict] = field(default_factory=list)


@dataclass
class _Attempt:
    """One signature on its way through the file, under each key that can have made it."""

    verdict: SignatureVerdict
    signature: bytes
    verifiers: list[tuple[TrustedKey, Verifier]] = field(default_factory=list)


def judge(
    path: str,
    signature_paths: list[str],
    keys: list[TrustedKey],
    format: str | None,
    context: bytes,
) -> FileVerdict:
    """Reads the file once. With no *signature_paths*, the signature is FILE.sig."""
    verdicts = [SignatureVerdict(each) for each in signature_paths or [path + _signatures.SUFFIX]]
    try:
        _inputs.check_source(path)
        attempts = [
            _Attempt(verdict, signature)
            for verdict in verdicts
            if (signature := _read(verdict, typed=bool(signature_paths))) is not None
        ]
        for attempt in attempts:
            for trusted in keys:
                with contextlib.suppress(InvalidSignature):
                    verifier = trusted.key.verifier(
                        attempt.signature, format=format, context=context
                    )
                    attempt.verifiers.append((trusted, verifier))
        _feed(path, [verifier for attempt in attempts for _, verifier in attempt.verifiers])
    except OSError as error:
        valid = False if any(each.valid is False for each in verdicts) else None
        return FileVerdict(path, valid, explain(error), verdicts)

    # By fingerprint, so that the same raw key under two schemes is still one signer.
    signed: dict[str, str] = {}
    for attempt in attempts:
        _conclude(attempt, signed, keys, format)
    return _sum_up(path, verdicts)


def _read(verdict: SignatureVerdict, *, typed: bool) -> bytes | None:
    """None, with the cause in *verdict*, if there is nothing to verify."""
    read = _inputs.read_start if typed else _inputs.read_regular
    try:
        return _signatures.unwrap(read(verdict.file, MAX_FILE_BYTES))
    except InvalidSignature as error:
        verdict.valid, verdict.problem = False, str(error)
    except (CommandError, OSError) as error:
        verdict.problem = explain(error)
    return None


def _feed(path: str, verifiers: list[Verifier]) -> None:
    def update(chunk: bytes) -> None:
        for verifier in verifiers:
            verifier.update(chunk)

    if verifiers:
        _inputs.stream(path, update)


def _conclude(
    attempt: _Attempt, signed: dict[str, str], keys: list[TrustedKey], format: str | None
) -> None:
    """*signed* maps the fingerprint of each key that has been counted to its signature's file."""
    verdict = attempt.verdict
    verdict.valid = False
    for trusted, verifier in attempt.verifiers:
        try:
            verifier.finalize()
        except InvalidSignature:
            continue
        verdict.key, verdict.fingerprint = trusted.file, trusted.key.fingerprint()
        if verdict.fingerprint not in signed:
            signed[verdict.fingerprint] = verdict.file
            verdict.valid, verdict.problem = True, None
            return
        verdict.problem = (
            f"the same key made {input_name(signed[verdict.fingerprint])}, "
            "and each signature needs a different key"
        )
    verdict.problem = verdict.problem or _likely_cause(attempt.signature, keys, format)


def _sum_up(path: str, verdicts: list[SignatureVerdict]) -> FileVerdict:
    problems = [
        f"{input_name(each.file)}: {each.problem}"
        if each.valid is False and len(verdicts) > 1
        else each.problem
        for each in verdicts
    ]
    outcomes = {each.valid for each in verdicts}
    valid = False if False in outcomes else None if None in outcomes else True
    return FileVerdict(path, valid, "; ".join(filter(None, problems)) or None, verdicts)


def _likely_cause(signature: bytes, keys: list[TrustedKey], wanted_format: str | None) -> str:
    form = _signatures.examine(signature)
    if form is None:
        return "the signature file holds no Falcon signature in any form known here"
    if form.problem:
        return f"the signature is malformed: {form.problem}"
    mismatches = [_signatures.mismatch(form, each.key.degree, each.key.scheme) for each in keys]
    fitting = [each for each, mismatch in zip(keys, mismatches, strict=True) if mismatch is None]
    if not fitting:
        return "; ".join(dict.fromkeys(filter(None, mismatches)))
    if not set(form.formats) & ({wanted_format} if wanted_format else {"compressed", "padded"}):
        return f"the signature's format is {form.formats[0]}: it needs --format {form.formats[0]}"
    causes = ["the file has changed", "another key signed it"]
    if any(SCHEMES[each.key.scheme].has_context for each in fitting):
        causes.append("--context differs")
    elif assumed := {each.key.scheme for each in fitting if each.scheme_assumed}:
        causes += [f"this raw key needs --scheme {s}" for s in form.schemes if s not in assumed]
    return "; ".join(filter(None, [", or ".join(causes), form.doubt]))
