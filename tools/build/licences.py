"""Gather the licence texts of what a bundle carries."""

import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

from tools.build import ROOT

NATIVE = Path(__file__).with_name("native")
# The wheels hold no texts for these. By the text in native/, how its libraries' names begin.
NATIVE_LIBRARIES = {
    "audio/flac": "FLAC",
    "audio/ogg-vorbis": "ogg|vorbis",
    "audio/opus": r"opus\b",
    "audio/opusfile": "opusfile",
    "audio/portmidi": "portmidi",
    "audio/wavpack": "wavpack",
    "audio/xmp": "xmp",
    "brotli": "brotli",
    "bzip2": "bz2",
    "expat": "expat",
    "ffi": "ffi",
    "freetype": "freetype",
    "harfbuzz": "harfbuzz",
    "lgpl-2.1": "asound|fluidsynth|mpg123|sndfile",
    "lzma": "lzma",
    "openssl": "ssl|crypto",
    "pictures/jpeg": "jpeg",
    "pictures/png": "png",
    "pictures/tiff": "tiff",
    "pictures/webp": "webp|sharpyuv",
    "sdl": r"SDL2\b",
    "sdl-image": "SDL2_image",
    "sdl-mixer": "SDL2_mixer",
    "sdl-ttf": "SDL2_ttf",
    "uuid": "uuid",
    "zlib": r"z\b|zlib",
    "zstd": "zstd",
}
# Python's text covers itself and Microsoft's runtime, numpy's its mathematics, Pillow's the rest.
_COVERED_ELSEWHERE = (
    "python|vcruntime|msvcp|ucrtbase|api-ms-|scipy_openblas|gfortran|quadmath|gcc_s"
    "|avif|lcms2|openjp2|Xau|xcb"
)
_LIBRARY = re.compile(r"lib.*\.so(\.\d+)*|.*\.(dll|dylib)", re.IGNORECASE)
_LICENCE = re.compile(r"(.*licen[cs]e|copying|lgpl)(\.txt|\.md)?", re.IGNORECASE)


def bundled_packages() -> set[str]:
    """The game's dependencies and theirs."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    # The font packages ask for fontpkg, but nothing imports it.
    return _with_dependencies(project["dependencies"]) - {"fontpkg"}


def _with_dependencies(requirements: Iterable[str]) -> set[str]:
    names = set()
    for each in map(Requirement, requirements):
        if not each.marker or each.marker.evaluate({"extra": ""}):
            names |= {each.name, *_with_dependencies(distribution(each.name).requires or ())}
    return names


def unlicensed(file_names: Iterable[str]) -> list[str]:
    """The native libraries among some files that no gathered text covers."""
    starts = "|".join([*NATIVE_LIBRARIES.values(), _COVERED_ELSEWHERE])
    known = re.compile(f"(lib)?({starts})", re.IGNORECASE)
    return sorted(
        {name for name in file_names if _LIBRARY.fullmatch(name) and not known.match(name)}
    )


def copy_licences(name: str, folder: Path) -> None:
    """Copy an installed package's licence texts, with its own account of itself."""
    package = distribution(name)
    texts = [
        file
        for file in package.files or ()
        if _LICENCE.fullmatch(file.name) or file.parts[1:2] == ("licenses",)
    ]
    if not texts:
        raise SystemExit(f"{name} has no licence text to ship.")
    for text in texts:
        # Flat names keep the paths short enough for Windows.
        copy = folder / name / "-".join(text.parts[1:][-2:])
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text.locate(), copy)
    sources = package.metadata.get_all("Project-URL") or package.metadata.get_all("Home-page") or []
    about = "\n".join([f"{name} {package.version}", *sources, ""])
    (folder / name / "ABOUT.txt").write_text(about, encoding="utf-8")


def gather_licences(bundle: Path) -> None:
    if missing := unlicensed(path.name for path in bundle.rglob("*")):
        raise SystemExit(f"Add a licence text to tools/build/native for: {', '.join(missing)}")
    folder = bundle / "licences"
    # PyInstaller's boot loader becomes part of the program.
    for name in (*bundled_packages(), "pyinstaller"):
        copy_licences(name, folder)
    shutil.copytree(NATIVE, folder / "native")
    # Python keeps its own beside the standard library, or on Windows beside python.exe.
    places = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    found = [place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").exists()]
    if not found:
        raise SystemExit("This Python has no LICENSE.txt to ship.")
    shutil.copyfile(found[0], folder / "Python.txt")
