"""The key classes of the six parameter sets, and loading a file that names its set."""

from . import _native
from ._keys import Bytes, PrivateKey, PublicKey


class Sntrup653PublicKey(PublicKey):
    __slots__ = ()
    name = "sntrup653"


class Sntrup653PrivateKey(PrivateKey):
    __slots__ = ()
    name = "sntrup653"

    def public_key(self) -> Sntrup653PublicKey:
        return Sntrup653PublicKey._of(self._key.public_key())


class Sntrup761PublicKey(PublicKey):
    __slots__ = ()
    name = "sntrup761"


class Sntrup761PrivateKey(PrivateKey):
    __slots__ = ()
    name = "sntrup761"

    def public_key(self) -> Sntrup761PublicKey:
        return Sntrup761PublicKey._of(self._key.public_key())


class Sntrup857PublicKey(PublicKey):
    __slots__ = ()
    name = "sntrup857"


class Sntrup857PrivateKey(PrivateKey):
    __slots__ = ()
    name = "sntrup857"

    def public_key(self) -> Sntrup857PublicKey:
        return Sntrup857PublicKey._of(self._key.public_key())


class Sntrup953PublicKey(PublicKey):
    __slots__ = ()
    name = "sntrup953"


class Sntrup953PrivateKey(PrivateKey):
    __slots__ = ()
    name = "sntrup953"

    def public_key(self) -> Sntrup953PublicKey:
        return Sntrup953PublicKey._of(self._key.public_key())


class Sntrup1013PublicKey(PublicKey):
    __slots__ = ()
    name = "sntrup1013"


class Sntrup1013PrivateKey(PrivateKey):
    __slots__ = ()
    name = "sntrup1013"

    def public_key(self) -> Sntrup1013PublicKey:
        return Sntrup1013PublicKey._of(self._key.public_key())


class Sntrup1277PublicKey(PublicKey):
    __slots__ = ()
    name = "sntrup1277"


class Sntrup1277PrivateKey(PrivateKey):
    __slots__ = ()
    name = "sntrup1277"

    def public_key(self) -> Sntrup1277PublicKey:
        return Sntrup1277PublicKey._of(self._key.public_key())


_PUBLIC = {kind.name: kind for kind in PublicKey.__subclasses__()}
_PRIVATE = {kind.name: kind for kind in PrivateKey.__subclasses__()}


def load_pem_public_key(data: Bytes) -> PublicKey:
    """Reads a SubjectPublicKeyInfo of any set, from a PEM text that may hold other things too."""
    key = _native.PublicKey.from_pem(data)
    return _PUBLIC[key.name]._of(key)


def load_der_public_key(data: Bytes) -> PublicKey:
    """Reads a SubjectPublicKeyInfo of any set."""
    key = _native.PublicKey.from_der(data)
    return _PUBLIC[key.name]._of(key)


def load_pem_private_key(data: Bytes, password: Bytes | None = None) -> PrivateKey:
    """Reads a PKCS #8 key of any set, from a PEM text that may hold other things too."""
    key = _native.PrivateKey.from_pem(data, password)
    return _PRIVATE[key.name]._of(key)


def load_der_private_key(data: Bytes, password: Bytes | None = None) -> PrivateKey:
    """Reads a PKCS #8 key of any set."""
    key = _native.PrivateKey.from_der(data, password)
    return _PRIVATE[key.name]._of(key)
