import pytest
from project_copy import ROOT, copy_project


@pytest.fixture
def tree(tmp_path):
    """A copy of the files that git tracks, with no repository."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs git's list of the project's files")
    copy_project(tmp_path / "tree")
    return tmp_path / "tree"
