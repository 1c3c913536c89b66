"""Print the levels and spectra of assets/sounds; with --write, synthesise the files first."""

import argparse
import os

from game.sound import sound_file
from tools.sounds.measure import measure, shipped
from tools.sounds.score import SOUNDS, render
from tools.sounds.synth import RATE


def write_sounds() -> None:
    import soundfile

    for name in SOUNDS:
        soundfile.write(sound_file(name), render(name), RATE, compression_level=0.6)


def print_measures() -> None:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    print("| Sound | Seconds | Peak, dB | Loudness, dB | Centroid, Hz | < 60 Hz | > 8 kHz |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in SOUNDS:
        found = measure(shipped(name))
        print(
            f"| {name} | {found.seconds:.2f} | {found.peak:.1f} | {found.loudness:.1f} "
            f"| {found.centroid:.0f} | {found.rumble:.1%} | {found.hiss:.1%} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.sounds", description=__doc__)
    parser.add_argument("--write", action="store_true", help='needs pip install ".[build]"')
    if parser.parse_args().write:
        write_sounds()
    print_measures()


if __name__ == "__main__":
    main()
