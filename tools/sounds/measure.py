"""Levels and spectra of a sound. Levels are in dB relative to full scale."""

from dataclasses import dataclass

import numpy as np
import pygame

from game.sound import sound_file
from tools.sounds.synth import RATE, Wave


@dataclass(frozen=True)
class Measures:
    seconds: float
    peak: float
    loudness: float
    centroid: float  # The spectrum's centre of power, in hertz.
    rumble: float  # The share of the power under 60 Hz, which small speakers cannot play.
    hiss: float  # The share of the power over 8 kHz, which is heard as harsh.


def decibels(amplitude: float) -> float:
    return float(20 * np.log10(amplitude))


def loudness(wave: Wave) -> float:
    """The RMS level of the loudest tenth of a second, about the span that the ear sums over."""
    window = RATE // 10
    energy = np.cumsum(np.pad(wave, window) ** 2)
    return decibels(np.sqrt((energy[window:] - energy[:-window]).max() / window))


def measure(wave: Wave) -> Measures:
    power = np.abs(np.fft.rfft(wave)) ** 2
    power /= power.sum()
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE)
    return Measures(
        seconds=len(wave) / RATE,
        peak=decibels(np.abs(wave).max()),
        loudness=loudness(wave),
        centroid=float((power * hertz).sum()),
        rumble=float(power[hertz < 60].sum()),
        hiss=float(power[hertz > 8000].sum()),
    )


def shipped(name: str) -> Wave:
    """A file of assets/sounds, as the game's own decoder hears it."""
    pygame.mixer.quit()
    pygame.mixer.init(RATE, size=-16, channels=1, allowedchanges=0)
    try:
        with sound_file(name).open("rb") as file:
            samples = np.frombuffer(pygame.mixer.Sound(file).get_raw(), np.int16)
    finally:
        pygame.mixer.quit()
    return samples.astype(np.float64) / 2**15
