"""JSON Web Keys, and tokens through PyJWT."""

import base64
import contextlib
import hashlib
import json
import subprocess
import sys
import traceback

import jwt
import pytest
from sample_keys import sample_key

import falcon
from falcon import jose

from .by_hand import jwk
from .refusal import refused

CLAIMS = {"sub": "alice"}


@pytest.fixture(autouse=True)
def registered():
    jose.register()
    yield
    for name in ("Falcon-512", "Falcon-1024", "FN-DSA-512", "FN-DSA-1024"):
        with contextlib.suppress(KeyError):
            jwt.unregister_algorithm(name)


def unpack(text):
    return base64.urlsafe_b64decode(text + "==")


@pytest.mark.parametrize("degree", [512, 1024])
def test_jwk_and_thumbprint(keys, degree):
    key, public = keys[degree], keys[degree].public_key()
    assert (jose.to_jwk(key), jose.to_jwk(public)) == (jwk(key), jwk(public))
    assert jose.to_jwk(public, draft_names=True) == jwk(public, f"FN-DSA-{degree}")
    assert jose.from_jwk(jwk(key)).to_bytes() == key.to_bytes()
    assert jose.from_jwk({**jwk(public), "kid": "1", "key_ops": ["verify"]}) == public
    text = f'{{"alg":"Falcon-{degree}","kty":"AKP","pub":"{jwk(key)["pub"]}"}}'
    for each in (jwk(key), {"kid": "1", **jwk(public)}):
        assert unpack(jose.thumbprint(each)) == hashlib.sha256(text.encode()).digest()


@pytest.mark.parametrize("function", [jose.from_jwk, jose.thumbprint])
def test_bad_jwks(key, function):
    good = jwk(key)
    for change, cause in [
        ({"kty": "RSA"}, "an RSA key"),
        ({"kty": good["priv"]}, '"kty"'),
        ({"kty": []}, '"kty"'),
        ({"alg": good["priv"]}, '"alg"'),
        ({"alg": None}, '"alg"'),
        ({"alg": "Falcon-1024"}, "for Falcon-1024, but the key is Falcon-512"),
        ({"pub": None}, 'no string "pub"'),
        ({"pub": jwk(sample_key())["pub"]}, "does not belong"),
        ({"pub": good["priv"]}, "public key is truncated or of an unknown layout"),
        ({"priv": good["priv"][:44]}, "private key is truncated"),
        ({"priv": good["priv"] + "="}, "not base64url"),
        ({"priv": good["priv"] + "\xe9"}, "not base64url"),
    ]:
        refused(function, good | change, cause)
    with pytest.raises(TypeError, match="dictionary, not str"):
        function(json.dumps(good))


@pytest.mark.parametrize("degree", [512, 1024])
def test_tokens(keys, degree):
    key, public, name = keys[degree], keys[degree].public_key(), f"Falcon-{degree}"
    for signer in (key, key.to_pem(), public.to_pem() + key.to_pem(), jwk(key)):
        token = jwt.encode(CLAIMS, signer, name)
        signed, _, signature = token.rpartition(".")
        public.verify(unpack(signature), signed.encode(), format="compressed")
    for verifier in (public, key, public.to_pem().decode(), jwk(public)):
        assert jwt.decode(token, verifier, [name]) == CLAIMS
    forged = jwt.encode({"sub": "bob"}, key, name).rpartition(".")[0]
    for bad in (f"{forged}.{signature}", f"{signed}.", f"{signed}.AAAA"):
        with pytest.raises(jwt.InvalidSignatureError):
            jwt.decode(bad, public, [name])
    algorithm = jwt.get_algorithm_by_name(name)
    assert algorithm.to_jwk(public, as_dict=True) == jwk(public)
    assert algorithm.from_jwk(algorithm.to_jwk(public)) == public


def test_keys_that_do_not_fit(keys):
    token = jwt.encode(CLAIMS, keys[512], "Falcon-512")
    buff = sample_key(scheme="falcon-buff")
    for key, cause in [
        (keys[1024], "degree 1024"),
        (jwk(keys[1024]), "degree 1024"),
        (sample_key(64), "not 64"),
        (buff, "not falcon-buff"),
        (buff.to_pem(), "not falcon-buff"),
        (sample_key(scheme="fn-dsa-2026-07"), "not fn-dsa-2026-07"),
        (json.dumps(jwk(keys[512]))[:-3], "truncated"),
        (5, "not int"),
    ]:
        for use, data, names in (
            (jwt.encode, CLAIMS, "Falcon-512"),
            (jwt.decode, token, ["Falcon-512"]),
        ):
            with pytest.raises(jwt.InvalidKeyError, match=cause) as caught:
                use(data, key, names)
            assert len("".join(traceback.format_exception(caught.type, caught.value, None))) < 200
    with pytest.raises(jwt.InvalidKeyError, match="signing needs the private key"):
        jwt.encode(CLAIMS, keys[512].public_key(), "Falcon-512")
    for scheme in ("falcon-buff", "fn-dsa-2026-07"):
        refused(jose.to_jwk, sample_key(scheme=scheme), f"not {scheme}")


def test_draft_names_only_on_request(key):
    with pytest.raises(NotImplementedError):
        jwt.encode(CLAIMS, key, "FN-DSA-512")
    jose.register(draft_names=True)
    jose.register()
    for name in ("FN-DSA-512", "Falcon-512"):
        assert jwt.decode(jwt.encode(CLAIMS, key, name), key.public_key(), [name]) == CLAIMS


def test_a_name_that_another_package_holds():
    jwt.register_algorithm("FN-DSA-512", jwt.algorithms.NoneAlgorithm())
    with pytest.raises(ValueError, match="already"):
        jose.register(draft_names=True)


def test_only_register_needs_pyjwt():
    program = (
        "import sys; sys.modules['jwt'] = None; import falcon;"
        "print(falcon.jose.to_jwk(falcon.PrivateKey.generate().public_key())['alg']);"
        "falcon.jose.register()"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout.split() == ["Falcon-512"]
    assert "falcon-sign[jwt]" in result.stderr


def test_tokens_of_another_signer(vectors):
    jose.register(draft_names=True)
    entries = json.loads((vectors / "jose-cose.json").read_text())["tokens"]
    assert entries
    for entry in entries:
        key = jose.from_jwk(entry["jwk"])
        assert jose.to_jwk(key, draft_names=True) == entry["jwk"]
        assert jose.thumbprint(entry["jwk"]) == entry["jwk_thumbprint"]
        assert falcon.load_private_key(json.dumps(entry["jwk"])).to_bytes() == key.to_bytes()
        for token in (entry["jwt_compressed"], entry["jwt_padded"]):
            assert jwt.decode(token, key.public_key(), [entry["jwk"]["alg"]]) == entry["claims"]
