import tomllib

import pytest
from packaging.requirements import Requirement

import play
from tools.build.licences import BUNDLED, copy_licences

PROJECT = tomllib.loads((play.ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.mark.parametrize("name", [Requirement(line).name for line in PROJECT["dependencies"]])
def test_a_bundle_carries_the_licence_of_each_dependency(name, tmp_path):
    assert name in BUNDLED
    copy_licences(name, tmp_path)
    assert sum(text.stat().st_size for text in (tmp_path / name).iterdir()) > 1000
