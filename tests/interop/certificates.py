"""Exchange certificates, requests and revocation lists with Bouncy Castle, in both directions.

Usage: python tests/interop/certificates.py. It needs a JDK and Maven.
"""

import subprocess
import tempfile
from datetime import datetime, timedelta, timezone
from pathlib import Path

from bouncycastle import CURRENT, HERE, class_path
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding

import falcon
from falcon.x509 import sign, verify

START, END = (datetime.now(timezone.utc) + timedelta(hours=hours) for hours in (-1, 1))
ROOT, ISSUER, LEAF = (x509.Name.from_rfc4514_string(f"CN={n}") for n in ("Root", "Issuer", "Leaf"))


def certificate(subject, issuer):
    builder = x509.CertificateBuilder().subject_name(subject).issuer_name(issuer)
    builder = builder.add_extension(x509.BasicConstraints(subject != LEAF, None), critical=True)
    builder = builder.serial_number(x509.random_serial_number())
    return builder.not_valid_before(START).not_valid_after(END)


def revocation_list(issuer, *revoked):
    entry = x509.RevokedCertificateBuilder().revocation_date(START)
    entries = [entry.serial_number(each.serial_number).build() for each in revoked]
    return x509.CertificateRevocationListBuilder(issuer, START, END, [], entries)


def ours(upper, lower):
    root, issuer, leaf, forger = map(falcon.PrivateKey.generate, (upper, lower, upper, lower))
    curve = ec.generate_private_key(ec.SECP256R1()).public_key()
    issued = sign(certificate(LEAF, ISSUER), issuer, public_key=leaf.public_key())
    return {
        "root": sign(certificate(ROOT, ROOT), root),
        "issuer": sign(certificate(ISSUER, ROOT), root, public_key=issuer.public_key()),
        "leaf": issued,
        "classical-leaf": sign(certificate(LEAF, ISSUER).public_key(curve), issuer),
        "forged-leaf": sign(certificate(LEAF, ISSUER), forger, public_key=leaf.public_key()),
        "request": sign(x509.CertificateSigningRequestBuilder().subject_name(LEAF), leaf),
        "root-list": sign(revocation_list(ROOT), root),
        "empty-list": sign(revocation_list(ISSUER), issuer),
        "list": sign(revocation_list(ISSUER, issued), issuer),
    }


def exchange(upper, lower, folder):
    for name, signed in ours(upper, lower).items():
        (folder / f"ours.{name}").write_bytes(signed.public_bytes(Encoding.DER))

    java = ["java", "-cp", class_path(CURRENT), HERE / "BouncyCastleAuthority.java"]
    subprocess.run([*java, str(upper), str(lower)], cwd=folder, check=True, timeout=300)

    root = x509.load_der_x509_certificate((folder / "theirs.root").read_bytes())
    verify(root)
    verify(x509.load_der_x509_certificate((folder / "theirs.leaf").read_bytes()), root)
    verify(x509.load_der_x509_csr((folder / "theirs.request").read_bytes()))
    verify(x509.load_der_x509_crl((folder / "theirs.list").read_bytes()), root)
    leaf_key = falcon.load_public_key(folder / "theirs.leaf")
    assert leaf_key == falcon.load_public_key(folder / "theirs.request")
    assert (falcon.load_public_key(folder / "theirs.root").degree, leaf_key.degree) == (
        upper,
        lower,
    )


if __name__ == "__main__":
    for upper, lower in ((512, 1024), (1024, 512)):
        with tempfile.TemporaryDirectory() as folder:
            exchange(upper, lower, Path(folder))
        print(f"Bouncy Castle {CURRENT}, Falcon-{upper} root: certificates pass both ways")
