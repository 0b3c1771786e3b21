"""Streamlined NTRU Prime, the post-quantum key encapsulation known from OpenSSH.

>>> key = Sntrup761PrivateKey.generate()
>>> secret, ciphertext = key.public_key().encapsulate()
>>> key.decapsulate(ciphertext) == secret
True

Bad input raises ValueError or TypeError. For SSH, import `sntrup.paramiko` or `sntrup.asyncssh`.
"""

from . import _native
from ._keys import PrivateKey, PublicKey
from ._sets import (
    Sntrup653PrivateKey,
    Sntrup653PublicKey,
    Sntrup761PrivateKey,
    Sntrup761PublicKey,
    Sntrup857PrivateKey,
    Sntrup857PublicKey,
    Sntrup953PrivateKey,
    Sntrup953PublicKey,
    Sntrup1013PrivateKey,
    Sntrup1013PublicKey,
    Sntrup1277PrivateKey,
    Sntrup1277PublicKey,
    load_der_private_key,
    load_der_public_key,
    load_pem_private_key,
    load_pem_public_key,
)

__version__ = _native.VERSION
__all__ = [
    "PrivateKey",
    "PublicKey",
    "Sntrup653PrivateKey",
    "Sntrup653PublicKey",
    "Sntrup761PrivateKey",
    "Sntrup761PublicKey",
    "Sntrup857PrivateKey",
    "Sntrup857PublicKey",
    "Sntrup953PrivateKey",
    "Sntrup953PublicKey",
    "Sntrup1013PrivateKey",
    "Sntrup1013PublicKey",
    "Sntrup1277PrivateKey",
    "Sntrup1277PublicKey",
    "load_der_private_key",
    "load_der_public_key",
    "load_pem_private_key",
    "load_pem_public_key",
]
