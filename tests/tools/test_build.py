import os
import shutil
import subprocess
from importlib.metadata import files

import pytest

from tools.build import NAME, ROOT
from tools.build.__main__ import needs_newer_macos, without_python
from tools.build.licences import (
    NATIVE,
    NATIVE_LIBRARIES,
    bundled_packages,
    copy_licences,
    unlicensed,
)


def test_a_bundle_carries_the_licence_of_each_dependency_and_of_theirs(tmp_path):
    names = bundled_packages()
    assert {"numpy", "paho-mqtt", "cffi", "python-i18n"} <= names
    for name in names:
        copy_licences(name, tmp_path)
        assert sum(text.stat().st_size for text in (tmp_path / name).iterdir()) > 600, (
            name
        )  # 0BSD is short.


def test_every_native_library_has_its_licence_text():
    here = [file.name for name in bundled_packages() for file in files(name)]
    windows = ["SDL2_ttf.dll", "libopus-0.dll", "freetype.dll", "libssl-3.dll", "VCRUNTIME140.dll"]
    macos = ["libz.1.3.1.zlib-ng.dylib", "libSDL2-2.0.0.dylib", "libsndfile.1.0.37.dylib"]
    assert unlicensed([*here, *windows, *macos, "libzip.so.4"]) == ["libzip.so.4"]
    assert all((NATIVE / f"{name}.txt").stat().st_size > 800 for name in NATIVE_LIBRARIES)


def test_on_windows_the_smoke_test_keeps_what_pygame_reads_and_hides_our_python():
    system = {"SYSTEMROOT": r"C:\Windows", "WINDIR": r"C:\Windows", "TEMP": r"C:\Temp"}
    ours = {"PATH": r"C:\Python311;C:\Windows", "PYTHONPATH": ".", "VIRTUAL_ENV": ".venv"}
    assert without_python(system | ours) == system | {"PATH": r"C:\Windows\System32;C:\Windows"}


@pytest.mark.parametrize(
    ("tag", "refused"),
    [
        ("macosx_14_0_arm64", True),
        ("macosx_14_0_x86_64", True),
        ("macosx_11_0_arm64", False),
        ("macosx_10_15_universal2", False),
        ("win_amd64", False),
    ],
)
def test_a_wheel_for_new_macs_alone_is_not_bundled(tag, refused):
    assert needs_newer_macos(f"Wheel-Version: 1.0\nTag: cp311-cp311-{tag}\n") is refused


@pytest.mark.skipif(not shutil.which("gio"), reason="needs GLib's launcher")
def test_the_menu_entry_starts_the_program_from_any_folder(tmp_path):
    folder = tmp_path / """我的 "游戏" 100%f $HOME \\n 'x'"""
    folder.mkdir()
    script = shutil.copy(ROOT / "tools" / "build" / "add-to-menu.sh", folder)
    (folder / NAME).write_text('#!/bin/sh\necho "opened $1"\n')
    (folder / NAME).chmod(0o755)
    subprocess.run([script], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}, check=True)
    entry, record = tmp_path / "applications" / "werewolf-village.desktop", tmp_path / "a game.txt"
    assert (
        subprocess.check_output(["gio", "launch", entry, record], text=True) == f"opened {record}\n"
    )
