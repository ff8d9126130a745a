import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("analysis", "django|search|webapp|benchmarks"),
        ("search", "django|analysis|webapp|benchmarks"),
        ("webapp", "benchmarks|tests"),
    ],
)
def test_imports_run_one_way(package, forbidden):
    importing = re.compile(rf"^\s*(?:from|import) (?:{forbidden})\b", re.M)
    assert [path for path in (ROOT / package).rglob("*.py") if importing.search(path.read_text(encoding="utf-8"))] == []
