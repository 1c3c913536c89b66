"""What each sound is made of, and how loud it is. The tunes are in D."""

from collections.abc import Callable

import numpy as np

from tools.sounds.measure import loudness
from tools.sounds.synth import (
    Wave,
    bell,
    clock,
    drum,
    fade,
    growl,
    hall,
    harp,
    metal,
    mix,
    noise,
    swish,
    voice,
    wood,
    wrap,
)

LOOP_SECONDS = 24


def _tune(notes: str, gap: float, seconds: float = 1.0) -> Wave:
    return mix(*[(gap * i, harp(note, seconds)) for i, note in enumerate(notes.split())])


def _card(seed: int = 0) -> Wave:
    return mix((0, swish(0.11, 700, 4000, seed)), (0.085, 0.35 * wood(190 + 9 * seed, 0.06)))


def _bird(seed: int) -> Wave:
    random = np.random.default_rng(seed)
    home = random.uniform(2300, 3300)
    calls = [voice(list(home * random.uniform(0.85, 1.25, 3)), 0.1, edge=0.04) for _ in range(2)]
    return mix(*[(0.13 * i, calls[random.integers(2)]) for i in range(random.integers(3, 7))])


def _owl() -> Wave:
    hoot = voice([370, 392, 365], 0.3, edge=0.08)
    return mix((0, hoot), (0.55, 0.8 * voice([375, 390, 370, 345], 0.7, 0.008, edge=0.08)))


def _howl() -> Wave:
    return voice([294, 440, 587, 590, 580, 560, 440, 350], 2.6, vibrato=0.006, edge=0.3)


def _wind(high: float, seed: int) -> Wave:
    turn = 2 * np.pi * clock(LOOP_SECONDS) / LOOP_SECONDS
    gusts = 1 + 0.3 * np.sin(2 * turn) + 0.2 * np.sin(5 * turn + seed)
    return noise(LOOP_SECONDS, 120, high, seed) * gusts


def _cricket(hertz: float, chirps: int) -> Wave:
    time = clock(LOOP_SECONDS)
    turn = 2 * np.pi * time / LOOP_SECONDS
    chirp = np.maximum(np.sin(chirps * turn) - 0.4, 0) * np.sin(2 * np.pi * 14 * time) ** 2
    rests = np.maximum(np.sin(3 * turn + chirps) + 0.5, 0)
    return np.asarray(np.sin(2 * np.pi * hertz * time) * chirp * rests, np.float64)


def _day() -> Wave:
    starts = (1.2, 4.9, 6.1, 10.8, 14.6, 15.9, 20.7)
    birds = mix(*[(at, _bird(i) / (1 + i % 3)) for i, at in enumerate(starts)])
    leaves = 0.012 * _wind(3000, seed=2)
    return 0.06 * _wind(600, seed=1) + leaves + 0.25 * wrap(hall(birds, 1.2, 0.6), LOOP_SECONDS)


def _night() -> Wave:
    owl = wrap(hall(mix((9, _owl())), 2, 0.9), LOOP_SECONDS)
    crickets = _cricket(3900, 41) + 0.6 * _cricket(4300, 53)
    return 0.06 * _wind(380, seed=3) + 0.035 * crickets + 0.14 * owl


def _heartbeat() -> Wave:
    return mix((0, drum(98, 0.22)), (0.17, 0.7 * drum(110, 0.22)))


def _drum_roll() -> Wave:
    return mix(*[(0.04 * i, (0.25 + i / 14) * drum(196 + i % 2 * 6, 0.09)) for i in range(12)])


def _knock() -> Wave:
    return mix((0, drum(110, 0.5)), (0, wood(240, 0.12) / 2))


def _snarl() -> Wave:
    return mix((0, growl([45, 80, 55, 30], 0.5)), (0, voice([165, 220, 147], 0.4, 0.05, 0.6) / 5))


def _alpha_wins() -> Wave:
    drums = mix((0, drum(73, 1.2)), (0.45, 0.7 * drum(73, 1.2)))
    return hall(
        mix((0, drums), (0, _tune("D3 A3 F4", 0.05, 2.5) / 2), (0.5, _howl() / 2)), 1.8, 0.6
    )


def _investigator_wins() -> Wave:
    peal = mix((0, bell("A5")), (0.25, bell("D5", 2.5)))
    rise, chord = _tune("D4 F#4 A4 D5 F#5", 0.12), _tune("D3 A3 F#4 D5", 0.03, 2.4)
    return hall(mix((0, rise), (0.5, peal), (0.75, 0.8 * chord)), 1.5, 0.4)


# Each sound's loudness in dB below full scale, and its recipe. The frequent ones are quietest.
EFFECTS: dict[str, tuple[float, Callable[[], Wave]]] = {
    "click": (-32, lambda: wood(820, 0.05)),
    "refused": (-27, lambda: mix((0, wood(260)), (0.11, 0.8 * wood(215, 0.13)))),
    "card": (-28, _card),
    "deal": (-26, lambda: mix(*[(0.075 * i, _card(i)) for i in range(9)])),
    "token": (-27, lambda: hall(mix((0, wood(610)), (0.06, 0.3 * wood(690, 0.07))), 0.2, 0.2)),
    "omen": (-23, lambda: hall(mix((0, swish(0.3, 200, 900)), (0.12, bell("Ab3", 1.3))))),
    "shield": (-24, lambda: hall(mix((0, wood(300) / 2), (0, metal("A4"))), 0.6)),
    "question": (-24, lambda: hall(_tune("A4 E5", 0.13, 0.7), 0.7)),
    "hush": (
        -28,
        lambda: hall(mix((0, _tune("E4 E4 E4", 0.15, 0.2)), (0, swish(0.5, 300, 900) / 5))),
    ),
    "yes": (-21, lambda: hall(mix((0, _tune("D4 Ab4 D5", 0.02, 0.9)), (0, drum(147, 0.4))), 0.8)),
    "no": (-23, lambda: hall(_tune("A4 D4", 0.11, 0.7), 0.7)),
    "clue": (-28, lambda: hall(mix((0, swish(0.22, 700, 3000)), (0.2, harp("A5", 0.4) / 3)), 0.4)),
    "drum_roll": (-24, lambda: hall(_drum_roll(), 0.4)),
    "prowl": (-23, lambda: hall(mix((0, _heartbeat()), (0.05, growl([24, 32, 40], 0.5) / 2)), 0.5)),
    "peace": (
        -25,
        lambda: hall(mix((0, swish(0.5, 250, 900) / 2), (0.15, _tune("D4 F#4 A4", 0.15, 1.2)))),
    ),
    "snarl": (-20, lambda: hall(_snarl(), 0.6)),
    "vote": (-23, lambda: hall(mix((0, wood(330, 0.16)), (0.2, wood(325, 0.2))), 0.6, 0.35)),
    "passed": (
        -22,
        lambda: hall(mix((0.12, _knock()), (0.12, _tune("D4 A4 D5", 0.04, 0.9) / 2)), 0.8),
    ),
    "failed": (
        -23,
        lambda: hall(mix((0.12, _knock() / 2), (0, _tune("Bb3 A3 Eb3", 0.13, 0.6))), 0.7),
    ),
    "kill": (-19, lambda: hall(mix((0, swish(0.16, 900, 4000)), (0.13, drum(82, 0.8))), 0.9)),
    "ghost": (-25, lambda: hall(voice([440, 587, 698, 659], 1.0, 0.014, 0.1), 1.3, 0.9)),
    "dawn": (-24, lambda: hall(mix((0, _tune("D4 A4 E5 F#5", 0.14)), (0.6, _bird(4) / 6)), 1.2)),
    "nightfall": (-24, lambda: hall(mix((0, _tune("A4 F4 D3", 0.2, 1.3)), (0.7, _owl() / 4)), 1.3)),
    "turn": (-21, lambda: hall(mix((0, bell("A4", 0.9)), (0.18, bell("D5", 1.2))), 0.7)),
    "alpha_wins": (-19, _alpha_wins),
    "investigator_wins": (-19, _investigator_wins),
}
AMBIENCE: dict[str, tuple[float, Callable[[], Wave]]] = {"day": (-36, _day), "night": (-36, _night)}
SOUNDS = EFFECTS | AMBIENCE


def render(name: str) -> Wave:
    """The finished sound, at its loudness."""
    level, recipe = SOUNDS[name]
    wave = recipe()
    if name in EFFECTS:
        audible = np.flatnonzero(np.abs(wave) > np.abs(wave).max() / 1000)
        wave = fade(np.pad(wave[: audible[-1]], (128, 512)), 0.001, 0.02)
    return wave * float(10 ** ((level - loudness(wave)) / 20))
