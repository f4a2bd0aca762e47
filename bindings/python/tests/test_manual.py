"""The examples in the docstrings and the manual, and the types that come with the package."""

import doctest
import inspect
import re
import runpy
from importlib import resources
from pathlib import Path

import pytest

import tilestar
from tilestar import _batch, _policies, _single

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


@pytest.mark.parametrize("module", [tilestar, _batch, _policies, _single, tilestar.cube])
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


def test_the_curriculum_example_is_short_and_scores_each_stage(capsys):
    example = Path(__file__).parents[1] / "examples" / "curriculum.py"
    assert len(example.read_text("utf-8").splitlines()) < 60
    runpy.run_path(example, run_name="__main__")
    gaps = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()[1:]]
    assert len(gaps) == 4
    assert 0 <= gaps[0] < gaps[-1]
