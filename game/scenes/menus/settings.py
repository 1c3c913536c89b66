"""The settings."""

from collections.abc import Hashable

from engine import Phrase
from game.scenes import routes, sheets
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.sound import SoundEffect
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_SPEEDS = {0.0: "off", 0.6: "slow", 1.0: "normal", 2.0: "fast"}


def _either(name: str) -> dict[Hashable, Phrase]:
    return {value: Phrase(f"settings.{name}.{str(value).lower()}") for value in (False, True)}


class SettingsScene(Scene):
    """Each choice takes effect at once."""

    overlay = True

    def _try_effects(self, effects_volume: float) -> None:
        self.app.change(effects_volume=effects_volume)
        self.app.play(SoundEffect.CLICK)

    def draw(self, page: Page) -> None:
        app, now = self.app, self.app.settings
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
        form.slider("effects_volume", now.effects_volume, self._try_effects)
        form.slider("ambience_volume", now.ambience_volume, app.change)
        automatic = _either("automatic_notebook")
        form.choice("automatic_notebook", automatic, now.automatic_notebook, app.change)
        form.choice("warn_of_defeat", _either("warn_of_defeat"), now.warn_of_defeat, app.change)
        form.remark("settings.about_warning")
        keys = routes.help_button(app)
        sheets.footer(
            page, body, keys, Screen.WAYS.button(app), Button("done", self.back, tone=Tone.GOLD)
        )
