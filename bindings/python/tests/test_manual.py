"""The examples in the docstrings and the manual, and the types that come with the package."""

import doctest
import inspect
import re
from importlib import resources
from pathlib import Path

import pytest

import tilestar
from tilestar import _batch, _single

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


@pytest.mark.parametrize("module", [tilestar, _batch, _single, tilestar.cube])
def test_the_docstrings_are_true(module):
    failed, attempted = doctest.testmod(module)
    assert failed == 0 < attempted


def test_the_manual_is_true():
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, {}, MANUAL.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert failed == 0 < attempted


def test_all_that_is_public_has_types_and_a_docstring():
    for name in ("py.typed", "_native.pyi"):
        assert resources.files(tilestar).joinpath(name).is_file()
    for module in (tilestar, tilestar.cube):
        assert all(inspect.getdoc(getattr(module, name)) for name in module.__all__)
