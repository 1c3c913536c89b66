"""The settings."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from engine import Phrase
from game.app import App
from game.scenes import routes, sheets
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.sound import SoundEffect
from game.storage import Settings
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_SAVE_AFTER = 0.5
_SPEEDS = {0.0: "off", 0.6: "slow", 1.0: "normal", 2.0: "fast"}


def _either(name: str) -> dict[Hashable, Phrase]:
    return {value: Phrase(f"settings.{name}.{str(value).lower()}") for value in (False, True)}


class SettingsScene(Scene):
    """Each choice takes effect at once."""

    overlay = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unsaved: dict[str, Any] = {}
        self._still = 0.0

    @property
    def _settings(self) -> Settings:
        return replace(self.app.settings, **self._unsaved)

    def _slide(self, **volume: float) -> None:
        """A volume is heard at once, but saved when its slider rests: saving holds up a frame."""
        self._unsaved, self._still = self._unsaved | volume, 0.0
        self.app.speaker.set_volumes(self._settings.effects_volume, self._settings.ambience_volume)
        if "effects_volume" in volume:
            self.app.play(SoundEffect.CLICK)

    def _save(self) -> None:
        if volumes := self._unsaved:
            self._unsaved = {}
            self.app.change(**volumes)

    def update(self, seconds: float) -> bool:
        self._still += seconds
        if self._still > _SAVE_AFTER:
            self._save()
        return False

    def leave(self) -> None:
        self._save()
        super().leave()

    def draw(self, page: Page) -> None:
        app, now = self.app, self._settings
        body = sheets.sheet(page, "button.settings", 960, 794)
        form = sheets.Form(page, body, pitch=64)
        form.choice("language", sheets.LANGUAGE_NAMES, app.language, app.change)
        form.choice("full_screen", _either("full_screen"), now.full_screen, app.change)
        form.choice("large_text", _either("large_text"), now.large_text, app.change)
        speeds: dict[Hashable, Phrase] = {
            speed: Phrase(f"settings.{name}") for speed, name in _SPEEDS.items()
        }
        form.choice("animation_speed", speeds, now.animation_speed, app.change)
        form.choice("reduced_motion", _either("reduced_motion"), now.reduced_motion, app.change)
        form.slider("effects_volume", now.effects_volume, self._slide)
        form.slider("ambience_volume", now.ambience_volume, self._slide)
        automatic = _either("automatic_notebook")
        form.choice("automatic_notebook", automatic, now.automatic_notebook, app.change)
        form.choice("warn_of_defeat", _either("warn_of_defeat"), now.warn_of_defeat, app.change)
        form.remark("settings.about_warning")
        keys = routes.help_button(app)
        sheets.footer(
            page, body, keys, Screen.WAYS.button(app), Button("done", self.back, tone=Tone.GOLD)
        )
