import os
import shutil
import subprocess
from importlib.metadata import files

import pytest
from PIL import Image

from tools.build import NAME, ROOT
from tools.build.__main__ import needs_newer_macos
from tools.build.fonts import is_unused_font
from tools.build.installer import make_installer
from tools.build.licences import (
    NATIVE,
    NATIVE_LIBRARIES,
    bundled_packages,
    copy_licences,
    unlicensed,
)
from tools.build.pictures import draw_windows_icon
from tools.build.smoke import without_python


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
    windows += ["libexpat.dll"]
    macos = ["libz.1.3.1.zlib-ng.dylib", "libSDL2-2.0.0.dylib", "libsndfile.1.0.37.dylib"]
    assert unlicensed([*here, *windows, *macos, "libzip.so.4"]) == ["libzip.so.4"]
    assert all((NATIVE / f"{name}.txt").stat().st_size > 800 for name in NATIVE_LIBRARIES)


def test_a_bundle_keeps_the_fonts_for_our_text_and_for_players_names_and_no_others():
    fonts = {file.name for name in bundled_packages() for file in files(name)}
    kept = {name for name in fonts if not is_unused_font(name)}
    assert {"NotoSansSC-Bold.otf", "NotoSansKR-Regular.ttf", "NotoSansThai[wght].ttf"} <= kept
    assert {"AlegreyaSans-Medium.ttf", "FiraCode-Regular.ttf", "METADATA"} <= kept
    assert {"AlegreyaSans-Thin.ttf", "NotoSansJP-Bold.otf", "NotoSans[wght].ttf"} <= fonts - kept


def test_the_windows_icon_has_the_sizes_for_100_and_150_percent(tmp_path):
    draw_windows_icon(tmp_path / "icon.ico")
    with Image.open(tmp_path / "icon.ico") as icon:
        assert {(size, size) for size in (16, 24, 32, 48, 256)} <= icon.info["sizes"]


@pytest.mark.skipif(not shutil.which("makensis"), reason="needs NSIS")
def test_the_installer_compiles_with_no_warning_and_asks_for_no_administrator(tmp_path):
    (bundle := tmp_path / "我的 游戏").mkdir()
    (bundle / f"{NAME}.exe").write_bytes(b"MZ")
    make_installer(bundle, tmp_path / "made.exe", tmp_path)
    setup = (tmp_path / "made.exe").read_bytes()
    assert b'level="asInvoker"' in setup
    assert "狼人村落安装程序".encode("utf-16-le") in setup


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
