import pytest

from scathe.lab.compiler.cache import cached


@pytest.fixture
def made(tmp_path, monkeypatch):
    """Asks the cache for a file, and gives the number of times that it has had to be made."""
    monkeypatch.setenv("SCATHE_CACHE", str(tmp_path / "cache"))
    makings = []

    def ask():
        assert cached("kernel", lambda: makings.append(1) or b"code") == b"code"
        return len(makings)

    return ask


def test_a_file_is_made_once(made):
    assert [made(), made()] == [1, 1]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-6], lambda data: data[:12] + b"x" + data[13:]])
def test_a_damaged_file_is_made_again(made, tmp_path, damage):
    made()
    (path,) = tmp_path.rglob("*.gz")
    path.write_bytes(damage(path.read_bytes()))
    assert [made(), made()] == [2, 2]


def test_with_nowhere_to_write_it_is_made_each_time(made, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way", "utf-8")
    assert [made(), made()] == [1, 2]
