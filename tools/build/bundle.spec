# PyInstaller's recipe. `python -m tools.build` runs it, after drawing the icons.
import re
import shutil
import subprocess
import sys

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from game import __version__
from tools.build import NAME, OLDEST_MACOS, ROOT, TITLES, WORK
from tools.build.fonts import is_unused_font

FONTS = ["fontpkg_alegreya_sans", "fontpkg_cinzel", "manimgx_fonts"]
UNUSED_MODULES = """
    attr attrs numba numpy.f2py numpy.testing pkg_resources pydoc pytest readline scipy
    setuptools sqlite3 tkinter unittest yaml
    PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk
""".split()
# Every Linux desktop has the first two, and its graphics drivers fail with an older copy.
# Windows 10 has the others, and ignores any copy.
SYSTEM_LIBRARIES = re.compile(r"lib(stdc\+\+|gcc_s)\.so|ucrtbase\.dll|api-ms-win-")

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
        copy = shutil.copy(source, WORK)
        subprocess.run(["strip", "--strip-unneeded", copy], check=True)
        return name, copy, kind
    return name, source, kind


def version_resource():
    """What Windows shows in the file's properties, the Task Manager and the firewall's question."""
    from PyInstaller.utils.win32 import versioninfo as info

    number, utf16 = (*map(int, __version__.split(".")), 0), 1200
    titles = {0x0409: TITLES["en"], 0x0804: TITLES["zh"]}
    tables = []
    for language, title in titles.items():
        strings = {
            "ProductName": title,
            "FileDescription": title,
            "ProductVersion": __version__,
            "FileVersion": __version__,
            "OriginalFilename": f"{NAME}.exe",
        }
        rows = [info.StringStruct(*row) for row in strings.items()]
        tables.append(info.StringTable(f"{language:04X}{utf16:04X}", rows))
    offered = info.VarStruct("Translation", [code for each in titles for code in (each, utf16)])
    return info.VSVersionInfo(
        info.FixedFileInfo(number, number), [info.StringFileInfo(tables), info.VarFileInfo([offered])]
    )


windows = sys.platform == "win32"
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name=NAME,
    console=False,
    icon=str(WORK / "icon.ico") if windows else None,
    version=version_resource() if windows else None,
    upx=False,
)
folder = COLLECT(
    program,
    [lean(*entry) for entry in analysis.binaries if not SYSTEM_LIBRARIES.match(entry[0])],
    [entry for entry in analysis.datas if not is_unused_font(entry[0])],
    name=NAME,
    upx=False,
)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(WORK / "icon.png"),
        version=__version__,
        bundle_identifier="game.werewolf-village",
        info_plist={
            "CFBundleDisplayName": TITLES["en"],
            "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
            "NSHighResolutionCapable": True,
        },
    )
