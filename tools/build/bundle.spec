# PyInstaller's recipe. `python -m tools.build` runs it, after drawing the icon.
import re
import shutil
import subprocess
import sys

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from game import __version__
from tools.build import NAME, OLDEST_MACOS, ROOT

ICON = str(ROOT / "build" / "icon.png")
FONTS = ["fontpkg_alegreya_sans", "fontpkg_cinzel", "manimgx_fonts"]
UNUSED_MODULES = """
    attr attrs numba numpy.f2py numpy.testing pkg_resources pydoc pytest readline scipy
    setuptools sqlite3 tkinter unittest yaml
    PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk
""".split()
UNUSED_FONTS = re.compile(r"NotoSans((JP|KR)-Bold|(Arabic|Hebrew|Georgian)-|(-Italic)?\[)")
# Every Linux desktop has these, and its graphics drivers fail with an older copy.
SYSTEM_LIBRARIES = re.compile(r"lib(stdc\+\+|gcc_s)\.so")

analysis = Analysis(
    [str(ROOT / "game" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[file for package in ["assets", "engine", *FONTS] for file in collect_data_files(package)],
    # Screens are imported by name, and data is found through its package. zeroconf is compiled.
    hiddenimports=[
        *(name for top in ["assets", "engine", "game", "zeroconf"] for name in collect_submodules(top)),
        *FONTS,
        "_cffi_backend",  # PyNaCl's compiled part imports it.
    ],
    excludes=UNUSED_MODULES,
)


def lean(name, source, kind):
    """Python's own binaries often carry 20 MB of debugging symbols. Stripping breaks numpy's."""
    if sys.platform == "linux" and re.search("libpython|lib-dynload", name):
        copy = shutil.copy(source, ROOT / "build")
        subprocess.run(["strip", "--strip-unneeded", copy], check=True)
        return name, copy, kind
    return name, source, kind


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
    [lean(*entry) for entry in analysis.binaries if not SYSTEM_LIBRARIES.match(entry[0])],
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
        info_plist={
            "CFBundleDisplayName": "Werewolf Village",
            "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
            "NSHighResolutionCapable": True,
        },
    )
