"""The controls for a card's ability: a ready-made one, or a sentence made of menus."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from engine import Card, Deck, Phrase
from engine.rules.abilities import READY_MADE, Ability, Part, fitting, wording
from engine.rules.abilities.parts import CONDITIONS, Value
from engine.rules.abilities.ready_made import READINGS, ready_made_key
from game.look import art, palette, shapes
from game.look.metrics import Metrics
from game.look.text import Style, text_height, text_width
from game.scenes.workshop.editor import Editor
from game.ui.lists import Menu, Option
from game.ui.page import Page
from game.ui.scrolling import Scroll

_LINE = 45
_JOINT = Style(21, palette.QUIET)
_FULL_TEXT = Style(22, palette.INK, stress=palette.BLUE)


def ready_made_menu(metrics: Metrics, deck: Deck, editor: Editor) -> Menu:
    """Every ready-made ability, each under the name and face of the card that it was made for."""
    card, face = editor.card, deck[editor.card]
    options = []
    for origin, readings in READINGS.items():
        for reading, ability in readings.items():
            key = f"{origin}.{reading}"
            # Said without the deck's names, since the Seer's ability stays that whoever has it.
            name = Phrase(f"name.{origin}")
            if len(readings) > 1:
                name = Phrase(
                    "workshop.one_of_readings", card=name, reading=wording.ready_made_name(key)
                )
            label = Phrase("plain", text=name.say(metrics.language))
            line = wording.short_line(ability)
            tip = Phrase(
                "plain", text=metrics.say(wording.full_text(ability, card)).replace("*", "")
            )
            options.append(Option(key, label, line, tip, partial(art.head, origin)))

    def choose(key: str) -> None:
        editor.edit_face(lambda face: replace(face, ability=READY_MADE[key]))

    chosen = ready_made_key(face.ability)
    return Menu("ability", options, choose, chosen, None if chosen else Phrase("workshop.composed"))


def draw_sentence(page: Page, room: Rect, ability: Ability, editor: Editor) -> int:
    """Set the ability's parts like words in lines, and return the y under the last line."""
    # The longest sentence has no room to grow.
    with page.measured(page.metrics._replace(large_text=False)) as metrics:
        x, y = room.topleft
        menus = fitting.menus(ability)
        for part, following in zip(menus, [*list(menus)[1:], None], strict=True):
            menu = _part_menu(ability, part, menus[part], editor)
            joint = Phrase(f"workshop.joint.{_joint(ability, part, following)}")
            width, gap = menu.field_width(metrics), text_width(metrics, metrics.say(joint), _JOINT)
            if x + width + gap > room.right:
                x, y = room.left, y + metrics.px(_LINE)
            field = Rect(x, y, width, metrics.px(_LINE - 6))
            page.drop_down(menu, field)
            page.write(joint, _JOINT, Rect(field.right + metrics.px(5), y, gap + 2, field.height))
            x = field.right + gap + metrics.px(11)
        return y + metrics.px(_LINE + 3)


def _part_menu(ability: Ability, part: Part, values: tuple[Value, ...], editor: Editor) -> Menu:
    def choose(value: Value) -> None:
        editor.edit_face(
            lambda face: replace(face, ability=fitting.with_part(ability, part, value))
        )

    options = [Option(value, wording.value_name(part, value)) for value in values]
    # A condition that rules nothing out is no part of the card's text.
    faint = part in CONDITIONS[1:] and part not in ability.stated
    return Menu(("part", part), options, choose, ability[part], faint=faint)


def _joint(ability: Ability, part: Part, following: Part | None) -> str:
    """What stands between two parts: those after the conditions are sentences of their own."""
    if following is None or list(Part).index(following) > list(Part).index(CONDITIONS[-1]):
        return "stop"
    if part is Part.EFFECT:
        return "colon"
    return "about" if ability.asks and part is Part.TOPIC else "comma"


def draw_full_text(page: Page, room: Rect, ability: Ability, card: Card, scroll: Scroll) -> None:
    """The ability as a game will tell it."""
    metrics, text = page.metrics, wording.full_text(ability, card)
    page.surface.blit(shapes.box(room.size, metrics.px(8), shapes.PAPER), room)
    window = metrics.within(room, left=14, right=2, top=4, bottom=4)
    width = window.width - metrics.px(16)
    needed = text_height(metrics, metrics.say(text), _FULL_TEXT, width)
    with page.scrolled(scroll, window, max(needed, window.height)) as top:
        page.write(text, _FULL_TEXT, Rect(window.left, top, width, max(needed, window.height)))
