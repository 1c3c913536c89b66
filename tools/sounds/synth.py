"""Instruments, modelled as ringing bodies and moving air. Times are seconds, pitches hertz."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
Wave = NDArray[np.float64]


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def pitch(note: str) -> float:
    """The frequency of a note such as "A4" or "F#3"."""
    scale = ("C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B")
    return float(440 * 2 ** ((scale.index(note[:-1]) - 9) / 12 + int(note[-1]) - 4))


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Add up waves, each from its own starting time."""
    starts = [(round(start * RATE), wave) for start, wave in parts]
    total = np.zeros(max(start + len(wave) for start, wave in starts))
    for start, wave in starts:
        total[start : start + len(wave)] += wave
    return total


def fade(wave: Wave, attack: float, release: float) -> Wave:
    """Open and close a wave smoothly, since an abrupt edge is heard as a click."""
    time = clock(len(wave) / RATE)
    edges = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    return wave * np.asarray(np.sin(edges * np.pi / 2) ** 2, np.float64)


def wrap(wave: Wave, seconds: float) -> Wave:
    """Fold what rings past the end back onto the start, so that a loop has no seam."""
    length = round(seconds * RATE)
    laps = np.pad(wave, (0, -len(wave) % length)).reshape(-1, length)
    return mix(*[(0, lap) for lap in laps])


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    """Noise of unit power between two soft band edges. It loops without a seam."""
    white = np.random.default_rng(seed).standard_normal(round(seconds * RATE))
    hertz = np.fft.rfftfreq(len(white), 1 / RATE)
    band = (hertz / low) ** 2 / (1 + (hertz / low) ** 2) / (1 + (hertz / high) ** 2) ** 1.5
    shaped = np.fft.irfft(np.fft.rfft(white) * band, len(white))
    return shaped / float(shaped.std())


def hall(wave: Wave, seconds: float = 1.0, wet: float = 0.3) -> Wave:
    """Add the echo of a room, which is noise that dies away."""
    echo = fade(
        noise(seconds, 150, 3500, seed=7) * np.exp(-7 * clock(seconds) / seconds), 0.02, 0.1
    )
    echo *= wet / np.linalg.norm(echo)
    echo[0] = 1
    length = len(wave) + len(echo)
    return np.fft.irfft(np.fft.rfft(wave, length) * np.fft.rfft(echo, length), length)


def _ring(hertz: float, seconds: float, modes: Sequence[tuple[float, float]]) -> Wave:
    """A struck body. A mode is a frequency ratio and a strength; the high ones die first."""
    time = clock(seconds)
    wave = np.zeros_like(time)
    for ratio, strength in modes:
        decay = np.exp(-5 * ratio**0.7 * time / seconds)
        wave += strength * np.sin(2 * np.pi * hertz * ratio * time) * decay
    return fade(wave, 0.002, seconds / 4)


def harp(note: str, seconds: float = 1.0) -> Wave:
    # A string plucked a fifth of the way along, and slightly stiff.
    modes = [(n * (1 + n * n / 9000), np.sin(n * np.pi / 5) / n**1.6) for n in range(1, 12)]
    return _ring(pitch(note), seconds, modes)


def bell(note: str, seconds: float = 1.5) -> Wave:
    modes = [(0.5, 0.3), (1, 0.6), (1.004, 0.3), (1.19, 0.2), (2, 0.35), (3.01, 0.15), (4.2, 0.08)]
    return _ring(pitch(note), seconds, modes) / 2


def metal(note: str, seconds: float = 0.7) -> Wave:
    modes = [(1, 0.6), (1.008, 0.4), (1.5, 0.3), (2.76, 0.3), (4.1, 0.15), (5.4, 0.1)]
    return _ring(pitch(note), seconds, modes) / 2


def wood(hertz: float, seconds: float = 0.1) -> Wave:
    body = _ring(hertz, seconds, [(1, 0.7), (1.58, 0.4), (2.57, 0.3), (4.1, 0.12)])
    return mix((0, body), (0, 0.2 * fade(noise(0.015, hertz, 3500), 0.001, 0.014)))


def drum(hertz: float, seconds: float = 0.6) -> Wave:
    # The higher modes are strong, so that small speakers carry it too.
    skin = _ring(hertz, seconds, [(1, 0.8), (1.59, 0.6), (2.14, 0.5), (2.92, 0.4), (3.6, 0.3)])
    return mix((0, skin / 2), (0, 0.15 * fade(noise(0.09, 120, 900), 0.002, 0.088)))


def swish(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    return 0.2 * fade(noise(seconds, low, high, seed), seconds * 0.45, seconds * 0.55)


def growl(contour: Sequence[float], seconds: float, seed: int = 0) -> Wave:
    """Breath through a throat that flutters at the rates of `contour`, in beats a second."""
    rate = np.interp(clock(seconds), np.linspace(0, seconds, len(contour)), contour)
    flutter = np.sin(np.pi * np.cumsum(rate) / RATE) ** 4
    throat = noise(seconds, 160, 520, seed) + 0.35 * noise(seconds, 700, 1900, seed + 1)
    return fade(0.3 * throat * flutter, seconds * 0.2, seconds * 0.45)


def voice(contour: Sequence[float], seconds: float, vibrato: float = 0, edge: float = 0.2) -> Wave:
    """A throat that glides through the pitches of `contour`; `edge` is how reedy it is."""
    time = clock(seconds)
    steps = np.interp(time, np.linspace(0, seconds, len(contour)), np.arange(len(contour)))
    eased = steps - np.sin(2 * np.pi * steps) / (2 * np.pi)
    hertz = np.interp(eased, np.arange(len(contour)), contour)
    phase = 2 * np.pi * np.cumsum(hertz * (1 + vibrato * np.sin(2 * np.pi * 5.2 * time))) / RATE
    tone = np.sum([edge**n * np.sin((n + 1) * phase) for n in range(4)], axis=0)
    breath = 1 + 0.12 * noise(seconds, 10, 120)
    return fade(0.5 * tone * breath, seconds * 0.25, seconds * 0.45)
