"""Files that this release wrote must load in every later one; any other gets one message."""

import json
import shutil
from base64 import b64decode, b64encode
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Problem, Seat
from engine.ai import Level
from engine.words import LANGUAGES
from game.storage import Progress, Settings, Storage
from game.storage.progress import PROGRESS
from game.storage.savefile import SAVE, _scramble, pack, unpack
from game.storage.settings import SETTINGS
from game.storage.statistics import STATISTICS
from tests.strategies import any_text

from .sessions import SAMPLES, contents, with_every_field_set

FORMATS = {
    "saves/game-0123456789abcdef.json": SAVE,
    "settings.json": SETTINGS,
    "progress.json": PROGRESS,
    "statistics.json": STATISTICS,
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text(max_size=3), inner),
    max_leaves=4,
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def loads_or_explains(form, data):
    try:
        value = form.decode(data, SAMPLES)
        if form is SAVE:
            value = pack(unpack(value, SAMPLES))
    except Problem as problem:
        return all(SAMPLES.name in problem.say(language) for language in LANGUAGES)
    return form.decode(form.encode(value), SAMPLES) == value


def with_one_value_replaced(tree, data):
    if not isinstance(tree, dict | list) or not tree or data.draw(st.integers(0, 3)) == 3:
        return data.draw(JSON)
    key = data.draw(st.sampled_from(list(tree) if isinstance(tree, dict) else range(len(tree))))
    tree[key] = with_one_value_replaced(tree[key], data)
    return tree


def test_the_samples_of_version_1_load(tmp_path):
    storage = Storage(shutil.copytree(SAMPLES, tmp_path / "data"))
    assert storage.problems() == []
    assert contents(storage.load(*storage.list_saves().unfinished)) == contents(
        with_every_field_set()
    )
    assert storage.settings == Settings(
        "zh",
        True,
        (1600, 900),
        0.25,
        0,
        2,
        True,
        True,
        ("小明", "Ann"),
        Level.EXPERT,
    )
    assert storage.progress() == Progress(frozenset({"voting"}), frozenset({"force-1"}))
    assert storage.statistics().tally(Seat.INVESTIGATOR, Level.HARD) == (1, 1)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_that_went_through_notepad_still_loads(name, encoding):
    data = (SAMPLES / name).read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    assert FORMATS[name].decode(data, SAMPLES) == FORMATS[name].read(SAMPLES / name)


@pytest.mark.parametrize("encoding", ["gbk", "cp1252", "utf-8-sig", "utf-16"])
def test_no_encoding_of_notepads_changes_a_stored_name(encoding):
    # In GBK, 小谢 has the bytes that Сл has in UTF-8.
    stored = Settings(names=("小谢", "Zoë🐺"))
    data = SETTINGS.encode(stored).decode().encode(encoding)
    assert SETTINGS.decode(data, SAMPLES) == stored


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("data", [b"[" * 60_000, b"9" * 60_000, b"\xff\xfe\0", b"null"], ids=len)
def test_nonsense_is_called_damaged(name, data):
    with pytest.raises(Problem, match="damaged"):
        FORMATS[name].decode(data, SAMPLES)


@pytest.mark.parametrize("name", FORMATS)
@seeded
@given(start=st.integers(0, 1500), cut=st.integers(0, 30), patch=st.binary(max_size=4))
def test_any_bytes_load_or_get_one_message(name, start, cut, patch):
    data = (SAMPLES / name).read_bytes()
    start %= len(data)
    assert loads_or_explains(FORMATS[name], data[:start] + patch + data[start + cut :])


@pytest.mark.parametrize("name", FORMATS)
@seeded
@given(data=st.data())
def test_any_json_loads_or_gets_one_message(name, data):
    fields = json.loads((SAMPLES / name).read_bytes())
    for name_of_envelope in ("format", "version", "checksum"):
        fields.pop(name_of_envelope, None)
    key = data.draw(st.sampled_from(list(fields)))
    fields[key] = with_one_value_replaced(fields[key], data)
    # Encoding it anew gives it a true checksum, so the harm reaches the reader behind that.
    assert loads_or_explains(FORMATS[name], FORMATS[name].encode(fields))


@seeded
@given(data=st.data())
def test_any_secrets_load_or_get_one_message(data):
    file = pack(with_every_field_set())
    secrets = json.loads(_scramble(b64decode(file.sealed), file.id))
    harmed = json.dumps(with_one_value_replaced(secrets, data)).encode()
    file = replace(file, sealed=b64encode(_scramble(harmed, file.id)).decode())
    assert loads_or_explains(SAVE, SAVE.encode(file))
