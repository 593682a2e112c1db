"""The ASN.1 types of key files, as plain records. `from_der` gives None for any other bytes."""

from __future__ import annotations

from dataclasses import dataclass, field

from pyasn1.type import namedtype, univ
from pyasn1_modules import rfc5280, rfc7914, rfc8018

from .. import InvalidKey
from .._errors import clipped
from . import der
from .der import BIT_STRING, INTEGER, OCTET_STRING, SEQUENCE, Asn1

_CONTEXT_0 = 0xA0  # the tag of a certificate's version, and of attributes
_TIMES = {0x17, 0x18}

# DER leaves out the default hash function, but some writers state it.
_PBKDF2_PARAMETERS = univ.Sequence(
    componentType=namedtype.NamedTypes(
        *rfc8018.PBKDF2_params.componentType.namedTypes[:-1],
        namedtype.OptionalNamedType("prf", rfc5280.AlgorithmIdentifier()),
    )
)


@dataclass(frozen=True)
class Algorithm:
    oid: str
    parameters: bytes = b""  # in DER; their type depends on the OID

    @classmethod
    def of(cls, value: Asn1) -> Algorithm:
        parameters = value["parameters"]
        # Python refuses to print a huge integer. The longest arc in use, a UUID, has 128 bits.
        oid = ".".join("?" if arc >> 128 else str(arc) for arc in value["algorithm"])
        return cls(oid, parameters.asOctets() if parameters.isValue else b"")

    @classmethod
    def from_der(cls, data: bytes) -> Algorithm | None:
        value = der.decode(rfc5280.AlgorithmIdentifier(), data)
        return None if value is None else cls.of(value)

    def to_der(self) -> bytes:
        return der.join(der.encode(univ.ObjectIdentifier(self.oid)), self.parameters)

    @property
    def has_parameters(self) -> bool:
        return self.parameters not in (b"", der.NULL)

    def read_parameters(self, kind: Asn1) -> Asn1:
        value = der.decode(kind, self.parameters)
        if value is None:
            raise self.bad_parameters()
        return value

    def bad_parameters(self) -> InvalidKey:
        return InvalidKey(f"the key is damaged: algorithm {clipped(self.oid)} has bad parameters")


@dataclass(frozen=True)
class SubjectPublicKeyInfo:
    algorithm: Algorithm
    public_key: bytes
    whole_bytes: bool = True

    @classmethod
    def from_der(cls, data: bytes) -> SubjectPublicKeyInfo | None:
        value = der.decode(rfc5280.SubjectPublicKeyInfo(), data)
        if value is None:
            return None
        bits = value["subjectPublicKey"]
        return cls(Algorithm.of(value["algorithm"]), bits.asOctets(), len(bits) % 8 == 0)

    def to_der(self) -> bytes:
        return der.join(self.algorithm.to_der(), der.bit_string(self.public_key))


@dataclass(frozen=True)
class PrivateKeyInfo:
    algorithm: Algorithm
    private_key: bytes = field(repr=False)
    version: int = 0
    public_key: bytes | None = None

    @classmethod
    def from_der(cls, data: bytes) -> PrivateKeyInfo | None:
        fields = der.split(data)
        if der.tags(fields[:3]) != [INTEGER, SEQUENCE, OCTET_STRING]:
            return None
        if der.tags(fields[3:4]) == [_CONTEXT_0]:
            del fields[3]  # Attributes mean nothing here, and some writers leave them empty.
        value = der.decode(_rfc5958().OneAsymmetricKey(), der.join(*fields))
        if value is None:
            return None
        return cls(
            Algorithm.of(value["privateKeyAlgorithm"]),
            value["privateKey"].asOctets(),
            int(value["version"]),
            value["publicKey"].asOctets() if value["publicKey"].isValue else None,
        )

    def to_der(self) -> bytes:
        return der.join(
            _integer(self.version), self.algorithm.to_der(), der.octet_string(self.private_key)
        )


@dataclass(frozen=True)
class EncryptedPrivateKeyInfo:
    algorithm: Algorithm
    ciphertext: bytes

    @classmethod
    def from_der(cls, data: bytes) -> EncryptedPrivateKeyInfo | None:
        if der.tags(der.split(data)) != [SEQUENCE, OCTET_STRING]:
            return None
        value = der.decode(_rfc5958().EncryptedPrivateKeyInfo(), data)
        if value is None:
            return None
        return cls(Algorithm.of(value["encryptionAlgorithm"]), value["encryptedData"].asOctets())

    def to_der(self) -> bytes:
        return der.join(self.algorithm.to_der(), der.octet_string(self.ciphertext))


@dataclass(frozen=True)
class Pbes2Parameters:
    derivation: Algorithm
    cipher: Algorithm

    @classmethod
    def of(cls, algorithm: Algorithm) -> Pbes2Parameters:
        value = algorithm.read_parameters(rfc8018.PBES2_params())
        return cls(
            Algorithm.of(value["keyDerivationFunc"]), Algorithm.of(value["encryptionScheme"])
        )

    def to_der(self) -> bytes:
        return der.join(self.derivation.to_der(), self.cipher.to_der())


@dataclass(frozen=True)
class Pbkdf2Parameters:
    salt: bytes
    iterations: int
    prf: Algorithm

    @classmethod
    def of(cls, algorithm: Algorithm) -> Pbkdf2Parameters:
        value = algorithm.read_parameters(_PBKDF2_PARAMETERS)
        if value["salt"].getName() != "specified":
            raise algorithm.bad_parameters()
        stated = value["prf"]
        prf = Algorithm.of(stated) if stated.isValue else Algorithm(str(rfc8018.id_hmacWithSHA1))
        salt = value["salt"]["specified"].asOctets()
        return cls(salt, int(value["iterationCount"]), prf)

    def to_der(self) -> bytes:
        return der.join(der.octet_string(self.salt), _integer(self.iterations), self.prf.to_der())


@dataclass(frozen=True)
class ScryptParameters:
    salt: bytes
    n: int
    r: int
    p: int

    @classmethod
    def of(cls, algorithm: Algorithm) -> ScryptParameters:
        value = algorithm.read_parameters(rfc7914.Scrypt_params())
        names = ("costParameter", "blockSize", "parallelizationParameter")
        return cls(value["salt"].asOctets(), *(int(value[name]) for name in names))


@dataclass(frozen=True)
class Signed:
    """A certificate, request or revocation list, cut into fields that stay encoded.

    Some real Falcon certificates break RFC 5280 in fields that do not matter to their key.
    """

    fields: list[bytes]  # of the body, which is what is signed
    algorithm: bytes
    signature: bytes

    @classmethod
    def from_der(cls, data: bytes) -> Signed | None:
        parts = der.split(data)
        if der.tags(parts) != [SEQUENCE, SEQUENCE, BIT_STRING]:
            return None
        return cls(der.split(parts[0]), parts[1], parts[2])

    def to_der(self) -> bytes:
        return der.join(self.body(), self.algorithm, self.signature)

    def body(self) -> bytes:
        return der.join(*self.fields)

    @property
    def is_request(self) -> bool:
        return der.tags(self.fields) in (
            [INTEGER, SEQUENCE, SEQUENCE],
            [INTEGER, SEQUENCE, SEQUENCE, _CONTEXT_0],
        )

    @property
    def is_revocation_list(self) -> bool:
        """A certificate's times lie one level deeper."""
        return not _TIMES.isdisjoint(der.tags(self.fields))

    @property
    def algorithm_index(self) -> int:
        """Where a certificate or list repeats its algorithm: after any version and serial."""
        return der.tags(self.fields).index(SEQUENCE)

    @property
    def key_index(self) -> int:
        """Where a certificate or request has its SubjectPublicKeyInfo."""
        if self.is_request:
            return 2
        return 6 if der.tags(self.fields[:1]) == [_CONTEXT_0] else 5


@dataclass(frozen=True)
class BouncyCastlePublicKey:
    h: bytes

    @classmethod
    def from_der(cls, data: bytes) -> BouncyCastlePublicKey | None:
        fields = der.split(data)
        return cls(der.octets_of(fields[0]) or b"") if der.tags(fields) == [OCTET_STRING] else None

    def to_der(self) -> bytes:
        return der.join(der.octet_string(self.h))


@dataclass(frozen=True)
class BouncyCastlePrivateKey:
    polynomials: list[bytes] = field(repr=False)  # f, g and F
    public_key: BouncyCastlePublicKey | None

    @classmethod
    def from_der(cls, data: bytes) -> BouncyCastlePrivateKey | None:
        fields = der.split(data)
        if der.tags(fields[:4]) != [INTEGER, *3 * [OCTET_STRING]]:
            return None
        public = BouncyCastlePublicKey.from_der(b"".join(fields[4:]))
        if der.decode(univ.Integer(), fields[0]) is None or (fields[4:] and public is None):
            return None
        return cls([der.octets_of(each) or b"" for each in fields[1:4]], public)

    def to_der(self) -> bytes:
        public = self.public_key.to_der() if self.public_key else b""
        return der.join(_integer(0), *map(der.octet_string, self.polynomials), public)


def _rfc5958() -> Asn1:
    """It imports all of CMS, which would slow every command that reads only a public key."""
    from pyasn1_modules import rfc5958

    return rfc5958


def _integer(value: int) -> bytes:
    return der.encode(univ.Integer(value))
