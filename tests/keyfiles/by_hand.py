"""Key files put together byte by byte, with none of the code under test."""

import base64

OIDS = {
    512: ["1.3.9999.3.11", "1.3.9999.3.1", "1.3.9999.3.6", "1.3.9999.3.16"],
    1024: ["1.3.9999.3.14", "1.3.9999.3.4", "1.3.9999.3.9", "1.3.9999.3.19"],
}
NULL = b"\x05\x00"


def tlv(tag, *parts):
    body = b"".join(parts)
    if len(body) < 128:
        return bytes([tag, len(body)]) + body
    length = len(body).to_bytes((len(body).bit_length() + 7) // 8, "big")
    return bytes([tag, 0x80 + len(length)]) + length + body


def sequence(*parts):
    return tlv(0x30, *parts)


def octets(data):
    return tlv(0x04, data)


def integer(value):
    return tlv(0x02, value.to_bytes(value.bit_length() // 8 + 1, "big", signed=True))


def algorithm(oid, *parameters):
    first, second, *rest = map(int, oid.split("."))
    body = b""
    for arc in (40 * first + second, *rest):
        high = [arc >> shift & 0x7F | 0x80 for shift in (21, 14, 7) if arc >> shift]
        body += bytes([*high, arc & 0x7F])
    return sequence(tlv(0x06, body), *parameters)


def spki(oid, content, *parameters):
    return sequence(algorithm(oid, *parameters), tlv(0x03, b"\0", content))


def pkcs8(oid, content, *optional_fields, version=0):
    return sequence(integer(version), algorithm(oid), octets(content), *optional_fields)


def certificate(public_key_info, *, version=2):
    signed_with, name = algorithm(OIDS[512][0]), sequence()
    validity = sequence(tlv(0x17, b"200101000000Z"), tlv(0x17, b"210101000000Z"))
    fields = [integer(7), signed_with, name, validity, name, public_key_info]
    if version:
        fields.insert(0, tlv(0xA0, integer(version)))
    return sequence(sequence(*fields), signed_with, tlv(0x03, b"\0", b"not a signature"))


def private_layouts(key, oid, public=None):
    """Each well-formed PKCS#8 form in use. *public* replaces the true public key."""
    sk, pk = key.to_bytes(), public or key.public_key().to_bytes()
    width = {512: 384, 1024: 640}[key.degree]
    polynomials = [
        octets(part) for part in (sk[1:][:width], sk[1 + width :][:width], sk[1 + 2 * width :])
    ]
    return {
        "oqs": pkcs8(oid, octets(sk + pk)),
        "bouncycastle": pkcs8(oid, sequence(integer(0), *polynomials, sequence(octets(pk[1:])))),
        "bouncycastle 1.72": pkcs8(
            oid, sequence(integer(1), *polynomials), tlv(0x81, b"\0", pk[1:]), version=1
        ),
        "oqs without public key": pkcs8(oid, octets(sk)),
        "bare": pkcs8(oid, sk, version=1),
    }


def pem(label, data, width=64):
    text = base64.b64encode(data).decode()
    lines = [text[start : start + width] for start in range(0, len(text), width)]
    return f"-----BEGIN {label}-----\n" + "\n".join(lines) + f"\n-----END {label}-----\n"


def request(public_key_info):
    body = sequence(integer(0), sequence(), public_key_info, tlv(0xA0))
    return sequence(body, algorithm(OIDS[512][0]), tlv(0x03, b"\0", b"not a signature"))


def ssh_line(name, *parts):
    blob = b"".join(len(part).to_bytes(4, "big") + part for part in (name.encode(), *parts))
    return f"{name} {base64.b64encode(blob).decode()} alice@example.org\n"


def jwk(key, name=None):
    """Private if the key is."""
    members = {"pub": key.public_key(), "priv": key} if hasattr(key, "sign") else {"pub": key}
    for member, value in members.items():
        members[member] = base64.urlsafe_b64encode(value.to_bytes()).rstrip(b"=").decode()
    return {"kty": "AKP", "alg": name or f"Falcon-{key.degree}", **members}
