"""What the adapters of the SSH libraries share. Neither library has a public place for a key exchange."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import ModuleType

from ._native import SSH_NAMES


def with_sntrup(methods: Iterable[str]) -> list[str]:
    """An order of preference, with our two names after ML-KEM and before the rest."""
    others = [method for method in methods if method not in SSH_NAMES]
    ml_kem = [method for method in others if method.startswith("mlkem")]
    return [*ml_kem, *SSH_NAMES, *(method for method in others if method not in ml_kem)]


@contextmanager
def hooking(library: ModuleType, oldest: tuple[int, int], newest: str) -> Iterator[None]:
    """Turns any failure to hook into `library` into one error, which names the versions that work."""
    version = getattr(library, "__version__", "of an unknown version")
    try:
        if tuple(map(int, version.split(".")[:2])) < oldest:
            raise LookupError("it is too old")
        yield
    except Exception as cause:
        raise RuntimeError(
            f"cannot add sntrup to {library.__name__} {version}: {cause}. "
            f"Versions {oldest[0]}.{oldest[1]} to {newest} work."
        ) from cause


def require(holder: object, *hooks: str) -> None:
    """Raises AttributeError now, for what a connection would miss later."""
    for hook in hooks:
        getattr(holder, hook)


def require_offered(methods: Iterable[str]) -> None:
    """A hook that is still there may no longer be read, and that would leave connections classical."""
    if not set(SSH_NAMES).issubset(methods):
        raise LookupError("it does not offer a method that is added to its list")
