"""scripts/adapters/python runs these tests on an installed package, and starts the sshd that they use."""

from pathlib import Path

import pytest
import sntrup

REPOSITORY = Path(__file__).parents[3]


@pytest.fixture(params=[653, 761, 857, 953, 1013, 1277])
def kind(request):
    """The class of one set's private keys."""
    return getattr(sntrup, f"Sntrup{request.param}PrivateKey")


@pytest.fixture
def stored(kind):
    """Reads that set's file from an earlier release. Its key has the seed of 32 sevens."""
    return lambda extension: (REPOSITORY / f"tests/released/files/{kind.name}.{extension}").read_bytes()


@pytest.fixture
def repository():
    return REPOSITORY
