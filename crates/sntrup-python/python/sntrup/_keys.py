"""What the keys of every parameter set can do."""

from __future__ import annotations

import operator
from abc import abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, Self, TypeVar

from . import _native

# Importing cryptography takes longer than a hundred exchanges, so only the calls for key files do.
if TYPE_CHECKING:
    from cryptography.hazmat.primitives import serialization

Bytes = bytes | bytearray | memoryview
Native = TypeVar("Native", _native.PrivateKey, _native.PublicKey)

MAX_BATCH = 65536


class Key(Generic[Native]):
    """A key, which never changes, and so can be shared between threads."""

    __slots__ = ("_key",)
    _key: Native

    name: ClassVar[str] = ""
    """The parameter set, such as "sntrup761"."""

    def __init__(self) -> None:
        raise TypeError("a key comes from generate, or from a from_ or load_ function")

    @classmethod
    def _of(cls, native: Native) -> Self:
        key = object.__new__(cls)
        key._key = native
        return key

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("cannot pickle a key: pass its private_bytes_raw or public_bytes_raw")


class PublicKey(Key[_native.PublicKey]):
    """A public key of any parameter set."""

    __slots__ = ()

    @classmethod
    def from_public_bytes(cls, data: Bytes) -> Self:
        """Takes the result of `public_bytes_raw`. Any bytes of the right length are a key."""
        return cls._of(_native.PublicKey.from_bytes(cls.name, data))

    def encapsulate(self) -> tuple[bytes, bytes]:
        """Makes a shared secret of 32 bytes, and the ciphertext that carries it, in that order."""
        return self._key.encapsulate()

    def public_bytes_raw(self) -> bytes:
        """The key as the specification encodes it."""
        return self._key.to_bytes()

    def public_bytes(self, encoding: serialization.Encoding, format: serialization.PublicFormat) -> bytes:
        """The key as a SubjectPublicKeyInfo in PEM or DER, or raw."""
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        _expect(encoding, Encoding)
        _expect(format, PublicFormat)
        match encoding, format:
            case Encoding.PEM, PublicFormat.SubjectPublicKeyInfo:
                return self._key.to_pem()
            case Encoding.DER, PublicFormat.SubjectPublicKeyInfo:
                return self._key.to_der()
            case Encoding.Raw, PublicFormat.Raw:
                return self._key.to_bytes()
        raise ValueError("expected PEM or DER with SubjectPublicKeyInfo, or Raw with Raw")

    def __eq__(self, other: object) -> bool:
        return self.public_bytes_raw() == other.public_bytes_raw() if isinstance(other, PublicKey) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.public_bytes_raw())

    def __repr__(self) -> str:
        return f"<{self.name} public key {self.public_bytes_raw()[:8].hex()}...>"


class PrivateKey(Key[_native.PrivateKey]):
    """A private key of any parameter set. It compares in constant time, and is wiped when it is freed."""

    __slots__ = ()

    @classmethod
    def generate(cls) -> Self:
        """Makes a key from the operating system's randomness."""
        return cls._of(_native.PrivateKey.generate(cls.name))

    @classmethod
    def generate_batch(cls, count: int) -> list[Self]:
        """Makes up to 65,536 keys. From about 32, each costs a fraction of a lone one."""
        if not 0 <= operator.index(count) <= MAX_BATCH:
            raise ValueError(f"expected a count from 0 to {MAX_BATCH}")
        return [cls._of(key) for key in _native.PrivateKey.generate_batch(cls.name, count)]

    @classmethod
    def from_seed_bytes(cls, data: Bytes) -> Self:
        """Makes the key that belongs to 32 random bytes. The key does not keep them."""
        return cls._of(_native.PrivateKey.from_seed(cls.name, data))

    @classmethod
    def from_private_bytes(cls, data: Bytes) -> Self:
        """Takes the result of `private_bytes_raw`, and refuses a damaged key."""
        return cls._of(_native.PrivateKey.from_bytes(cls.name, data))

    @abstractmethod
    def public_key(self) -> PublicKey:
        """The matching public key."""

    def decapsulate(self, ciphertext: Bytes) -> bytes:
        """Recovers the shared secret. A forged ciphertext is no error, and gives one that its sender cannot know."""
        return self._key.decapsulate(ciphertext)

    def private_bytes_raw(self) -> bytes:
        """The whole key as the specification encodes it. This is no seed."""
        return self._key.to_bytes()

    def private_bytes(
        self,
        encoding: serialization.Encoding,
        format: serialization.PrivateFormat,
        encryption_algorithm: serialization.KeySerializationEncryption,
    ) -> bytes:
        """The key as PKCS #8 in PEM or DER, with or without a password, or raw."""
        from cryptography.hazmat.primitives import serialization
        from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat

        _expect(encoding, Encoding)
        _expect(format, PrivateFormat)
        _expect(encryption_algorithm, serialization.KeySerializationEncryption)
        match encryption_algorithm:
            case serialization.NoEncryption():
                password = None
            case serialization.BestAvailableEncryption():
                password = encryption_algorithm.password
            case _:
                raise ValueError("expected NoEncryption or BestAvailableEncryption")
        match encoding, format, password:
            case Encoding.PEM, PrivateFormat.PKCS8, _:
                return self._key.to_pem(password)
            case Encoding.DER, PrivateFormat.PKCS8, _:
                return self._key.to_der(password)
            case Encoding.Raw, PrivateFormat.Raw, None:
                return self._key.to_bytes()
        raise ValueError("expected PEM or DER with PKCS8, or Raw with Raw and NoEncryption")

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, PrivateKey) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.public_key())

    def __repr__(self) -> str:
        return f"<{self.name} private key>"


def _expect(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"expected cryptography's {kind.__name__}, found {type(value).__name__}")
