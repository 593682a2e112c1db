"""Password-protected keys, against hand-made files and against OpenSSL."""

import hashlib
import shutil
import subprocess

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

import falcon
from falcon._keyfiles import encryption, loading, structures

from .by_hand import NULL, algorithm, integer, octets, pem, sequence

SALT, IV = b"salt" * 4, b"iv" * 8
AES_256 = "2.16.840.1.101.3.4.1.42"


def pbkdf2(iterations, salt=SALT, prf="1.2.840.113549.2.9"):
    parameters = sequence(octets(salt), integer(iterations), algorithm(prf, NULL))
    return algorithm("1.2.840.113549.1.5.12", parameters)


def scrypt(*costs, salt=SALT):
    return algorithm("1.3.6.1.4.1.11591.4.11", sequence(octets(salt), *map(integer, costs)))


def pbes2(derivation, ciphertext=bytes(320), cipher=AES_256, iv=IV):
    parameters = sequence(derivation, algorithm(cipher, octets(iv)))
    return sequence(algorithm("1.2.840.113549.1.5.13", parameters), octets(ciphertext))


def encrypted_by_hand(plaintext, password, iterations, salt=SALT, iv=IV):
    secret = hashlib.pbkdf2_hmac("sha256", password, salt, iterations)
    filling = 16 - len(plaintext) % 16
    encryptor = Cipher(algorithms.AES(secret), modes.CBC(iv)).encryptor()
    ciphertext = encryptor.update(plaintext + bytes([filling]) * filling)
    return pbes2(pbkdf2(iterations, salt), ciphertext, iv=iv)


def test_what_we_write(key):
    der = key.to_der(password="p\xe4ss")
    salt, iv = der[36:52], der[der.index(algorithm(AES_256)[2:]) + 13 :][:16]
    assert der == encrypted_by_hand(key.to_der(), "p\xe4ss".encode(), 600_000, salt, iv)


def test_salt_and_iv_are_fresh(key, cheap_passwords):
    first, second = (key.to_der(password="x") for _ in range(2))
    iv = first.index(algorithm(AES_256)[2:]) + 13
    assert first[36:52] != second[36:52]
    assert first[iv : iv + 16] != second[iv : iv + 16]


def test_reading(key):
    der = encrypted_by_hand(key.to_der(layout="bouncycastle"), "p\xe4ss".encode(), 3)
    for source in (der, pem("ENCRYPTED PRIVATE KEY", der)):
        for password in ("p\xe4ss", b"p\xc3\xa4ss", bytearray(b"p\xc3\xa4ss")):
            assert falcon.load_private_key(source, password).to_bytes() == key.to_bytes()


def test_missing_and_wrong_passwords(key):
    der = encrypted_by_hand(key.to_der(), b"right", 1)
    with pytest.raises(falcon.InvalidKey, match="needs a password"):
        falcon.load_private_key(der)
    for attempt in range(1000):  # about 1 in 256 gives valid padding
        with pytest.raises(falcon.InvalidKey, match="wrong password"):
            falcon.load_private_key(der, str(attempt))


def test_password_arguments(key):
    assert falcon.load_private_key(key.to_pem(), "not needed").to_bytes() == key.to_bytes()
    with pytest.raises(ValueError, match="password is empty"):
        key.to_pem(password="")
    with pytest.raises(TypeError, match="not int"):
        key.to_pem(password=1234)


@pytest.mark.parametrize(
    ("der", "cause"),
    [
        (pbes2(pbkdf2(10_000_001)), "iteration count"),
        (pbes2(pbkdf2(1 << 200)), "iteration count"),
        (pbes2(pbkdf2(0)), "bad parameters"),
        (pbes2(scrypt(1 << 21, 8, 1)), "scrypt cost"),
        (pbes2(scrypt(2, 1, 1 << 20)), "scrypt cost"),
        (pbes2(scrypt(2, 1, 8192, salt=bytes(1025))), "scrypt salt"),
        (pbes2(scrypt(1000, 8, 1)), "out of range"),
        (pbes2(scrypt(1 << 16, 1, 1)), "out of range"),
        (pbes2(pbkdf2(1), iv=b"short"), "IV"),
        (pbes2(pbkdf2(1, prf="1.2.3")), "hash function that is not supported"),
        (pbes2(pbkdf2(1), cipher="1.2.3"), "cipher that is not supported"),
        (pbes2(algorithm("1.2.3")), "derivation that is not supported"),
        (pbes2(algorithm("1.2.840.113549.1.5.12")), "bad parameters"),
        (sequence(algorithm("1.2.840.113549.1.5.3"), octets(IV)), "scheme that is not supported"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_parameters_are_checked_before_the_password_is_used(der, cause):
    with pytest.raises(falcon.InvalidKey, match=cause):
        falcon.load_private_key(der)


@pytest.mark.parametrize(
    "half", [pbkdf2(5_000_000), scrypt(1 << 19, 8, 1)], ids=["PBKDF2", "scrypt"]
)
def test_the_limits_hold_for_a_whole_file(half):
    def blocks(*derivations):
        return loading.read_blocks(
            "".join(pem("ENCRYPTED PRIVATE KEY", pbes2(each)) for each in derivations)
        )

    loading.check_cost(blocks(half, half))
    with pytest.raises(falcon.InvalidKey, match="together over the limit"):
        loading.check_cost(blocks(half, pbkdf2(1), half))


@pytest.mark.parametrize("stated", [b"", algorithm("1.2.840.113549.2.7", NULL)], ids=["no", "yes"])
def test_the_default_hash_function_may_be_stated(key, stated):
    derivation = algorithm("1.2.840.113549.1.5.12", sequence(octets(SALT), integer(2), stated))
    secret = hashlib.pbkdf2_hmac("sha1", b"x", SALT, 2, 32)
    encryptor = Cipher(algorithms.AES(secret), modes.CBC(IV)).encryptor()
    der = pbes2(derivation, encryptor.update(key.to_bytes() + b"\x0f" * 15))
    assert falcon.load_private_key(der, "x").to_bytes() == key.to_bytes()


# Stock OpenSSL encrypts only keys whose algorithm it knows, so these carry an Ed25519 key.
@pytest.fixture(scope="module")
def foreign_key():
    return ed25519.Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def openssl_pkcs8(data, *options):
    if shutil.which("openssl") is None:
        pytest.skip("openssl is not installed")
    command = ["openssl", "pkcs8", "-topk8", "-inform", "DER", "-outform", "DER", *options]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    "options",
    [
        "",
        "-scrypt",
        "-v2 des3",
        "-v2 aes-128-cbc -v2prf hmacWithSHA1",
        "-v2 aes-192-cbc -v2prf hmacWithSHA224",
        *(f"-v2 aes-256-cbc -v2prf hmacWithSHA{n}" for n in ("384", "512", "512-224", "512-256")),
    ],
)
def test_we_decrypt_what_openssl_encrypts(foreign_key, options):
    der = openssl_pkcs8(foreign_key, "-passout", "pass:secret", *options.split())
    info = structures.EncryptedPrivateKeyInfo.from_der(der)
    assert encryption.decrypt(info, b"secret") == foreign_key


def test_openssl_decrypts_what_we_encrypt(foreign_key, cheap_passwords):
    der = encryption.encrypt(foreign_key, b"secret")
    assert openssl_pkcs8(der, "-passin", "pass:secret", "-nocrypt") == foreign_key


def test_an_error_does_not_carry_the_password(key):
    with pytest.raises(ValueError, match="not valid Unicode") as caught:
        key.to_pem(password="hunter2\ud800")
    assert "hunter2" not in repr(caught.value)
    assert caught.value.__context__ is None
