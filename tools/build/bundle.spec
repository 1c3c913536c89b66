# PyInstaller's recipe. `python -m tools.build` runs it, after drawing the icon.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from game import __version__
from tools.build import NAME

ROOT = Path(SPECPATH).parents[1]
ICON = str(ROOT / "build" / "icon.png")
FONTS = ["fontpkg_alegreya_sans", "fontpkg_cinzel"]
UNUSED_MODULES = """
    _hashlib _ssl attr attrs numba numpy.f2py numpy.testing PIL pkg_resources pydoc pytest readline
    scipy setuptools sqlite3 ssl tkinter unittest yaml
""".split()
UNUSED_FONTS = re.compile(r"NotoSans(JP|KR|Arabic|Hebrew|Georgian)")
# Every Linux desktop has these, and its graphics drivers fail with an older copy.
SYSTEM_LIBRARIES = re.compile(r"lib(stdc\+\+|gcc_s)\.so")

analysis = Analysis(
    [str(ROOT / "game" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[file for package in ["assets", "engine", *FONTS] for file in collect_data_files(package)],
    # Screens are imported by name, and data is found through its package.
    hiddenimports=[*(name for top in ["assets", "engine", "game"] for name in collect_submodules(top)), *FONTS],
    excludes=UNUSED_MODULES,
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name=NAME,
    console=False,
    icon=None if sys.platform == "linux" else ICON,
    upx=False,
)
folder = COLLECT(
    program,
    [entry for entry in analysis.binaries if not SYSTEM_LIBRARIES.match(entry[0])],
    [entry for entry in analysis.datas if not UNUSED_FONTS.search(entry[0])],
    name=NAME,
    upx=False,
)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="game.werewolf-village",
        info_plist={"CFBundleDisplayName": "Werewolf Village", "NSHighResolutionCapable": True},
    )
