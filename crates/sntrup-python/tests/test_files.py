import pytest
import sntrup
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    KeySerializationEncryption,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

KEY = sntrup.Sntrup761PrivateKey.generate()
PEM = KEY.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
DER = KEY.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption())
PUBLIC_PEM = KEY.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
FOREIGN = X25519PrivateKey.generate().private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())

each_encoding = pytest.mark.parametrize(
    ("encoding", "load_private", "load_public"),
    [
        (Encoding.PEM, sntrup.load_pem_private_key, sntrup.load_pem_public_key),
        (Encoding.DER, sntrup.load_der_private_key, sntrup.load_der_public_key),
    ],
)


@each_encoding
def test_files_are_those_of_rust(kind, stored, encoding, load_private, load_public):
    extension = "pem" if encoding == Encoding.PEM else "der"
    private, public = stored(f"key.{extension}"), stored(f"pub.{extension}")
    key = load_private(private, password=None)
    assert type(key) is kind
    assert key.private_bytes_raw() == stored("sk")
    assert key.private_bytes(encoding, PrivateFormat.PKCS8, NoEncryption()) == private
    assert type(load_public(public)) is type(key.public_key())
    assert load_public(public).public_bytes(encoding, PublicFormat.SubjectPublicKeyInfo) == public


def test_the_raw_format():
    assert KEY.private_bytes(Encoding.Raw, PrivateFormat.Raw, NoEncryption()) == KEY.private_bytes_raw()
    assert KEY.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw) == KEY.public_key().public_bytes_raw()


@each_encoding
def test_a_password_is_needed(encoding, load_private, load_public):
    locked = KEY.private_bytes(encoding, PrivateFormat.PKCS8, BestAvailableEncryption(b"open sesame"))
    assert load_private(locked, b"open sesame") == KEY
    with pytest.raises(ValueError, match="wrong passphrase"):
        load_private(locked, b"Open sesame")
    with pytest.raises(ValueError, match=r"needs (a passphrase|no password)"):
        load_private(locked)
    with pytest.raises(ValueError, match=r"no passphrase|not an encrypted"):
        load_private(KEY.private_bytes(encoding, PrivateFormat.PKCS8, NoEncryption()), b"open sesame")
    with pytest.raises(TypeError, match="bytes"):
        load_private(locked, "open sesame")


@pytest.mark.parametrize(
    "saved",
    [
        PEM.replace(b"\n", b"\r\n"),
        PEM.decode().encode("utf-8-sig"),
        PEM.decode().encode("utf-16"),
        "Clé du serveur\n".encode("latin-1") + PUBLIC_PEM + FOREIGN + PEM + b"The end",
    ],
    ids=["CRLF", "a byte-order mark", "UTF-16", "other text and keys"],
)
def test_pem_as_people_save_it(saved):
    assert sntrup.load_pem_private_key(saved) == KEY


@pytest.mark.parametrize(
    ("load", "data", "cause"),
    [
        (sntrup.load_pem_private_key, PUBLIC_PEM, "found a public key"),
        (sntrup.load_pem_private_key, PEM[:500], "cut short"),
        (sntrup.load_pem_private_key, DER, "no PEM block"),
        (sntrup.load_pem_private_key, FOREIGN, "1.3.101.110"),
        (sntrup.load_pem_public_key, PEM, "found a secret key"),
        (sntrup.load_der_private_key, DER[:500], "incomplete"),
        (sntrup.load_der_private_key, DER[:-1] + bytes([DER[-1] ^ 1]), "damaged"),
        (sntrup.load_der_public_key, PUBLIC_PEM, "not a public key in DER"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(load, data, cause):
    with pytest.raises(ValueError, match=cause):
        load(data)


def test_no_key_is_written_in_a_form_that_was_not_asked_for():
    for arguments in (
        (Encoding.Raw, PrivateFormat.Raw, BestAvailableEncryption(b"open sesame")),
        (Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption()),
        (Encoding.PEM, PrivateFormat.PKCS8, KeySerializationEncryption()),
    ):
        with pytest.raises(ValueError, match="expected"):
            KEY.private_bytes(*arguments)
    with pytest.raises(ValueError, match="expected"):
        KEY.public_key().public_bytes(Encoding.PEM, PublicFormat.Raw)
    with pytest.raises(TypeError, match="KeySerializationEncryption, found bytes"):
        KEY.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, b"open sesame")
    with pytest.raises(TypeError, match="Encoding, found str"):
        KEY.public_key().public_bytes("PEM", PublicFormat.SubjectPublicKeyInfo)
