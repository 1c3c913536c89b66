"""What a key means, whatever the keyboard's layout and whichever modifiers are down."""

import sys
from string import ascii_lowercase

import pygame
from pygame import Event

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
_SILENT = {
    *range(pygame.K_LCTRL, pygame.K_RGUI + 1),
    *(pygame.K_CAPSLOCK, pygame.K_NUMLOCK, pygame.K_MODE, pygame.K_PRINTSCREEN),
}
_KEYPAD = {getattr(pygame, f"K_KP_{digit}"): ord(digit) for digit in "123456789"} | {
    pygame.K_KP_PERIOD: pygame.K_PERIOD
}
_KEYPAD_UNLOCKED = {
    pygame.K_KP_1: pygame.K_END,
    pygame.K_KP_4: pygame.K_LEFT,
    pygame.K_KP_6: pygame.K_RIGHT,
    pygame.K_KP_7: pygame.K_HOME,
    pygame.K_KP_PERIOD: pygame.K_DELETE,
}
_DIGIT_PLACES = {getattr(pygame, f"KSCAN_{digit}"): ord(digit) for digit in "123456789"}
_AMERICAN_PLACES = {
    **{getattr(pygame, f"KSCAN_{letter.upper()}"): ord(letter) for letter in ascii_lowercase},
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
}


def for_the_system(event: Event) -> bool:
    """Whether this is a shortcut such as Cmd+H or Alt+Tab, or the start of one: SDL sends both."""
    return bool(event.mod & (_COMMAND | pygame.KMOD_ALT)) or event.key in _SILENT


def is_command(event: Event) -> bool:
    """Whether Ctrl or Cmd is down. Ctrl with Alt is AltGr, which types a letter."""
    return bool(event.mod & _COMMAND) and not event.mod & pygame.KMOD_ALT


def character(event: Event) -> int:
    """The digit or Latin letter that a key stands for."""
    key: int = event.key
    place = event.dict.get("scancode", 0)
    # A French keyboard has its digits and its full stop only with Shift, which SDL leaves out.
    if place in _DIGIT_PLACES:
        return _DIGIT_PLACES[place]
    if (key, place) == (pygame.K_SEMICOLON, pygame.KSCAN_COMMA):
        return pygame.K_PERIOD
    # A Russian or Greek one has no Latin letters, but has them printed in the American places.
    return _KEYPAD.get(key) or (_AMERICAN_PLACES.get(place, key) if key > ord("~") else key)


def editing(event: Event) -> int:
    """The key as a text field takes it: with Num Lock off, the number pad moves the cursor."""
    types_digits = event.mod & (pygame.KMOD_NUM | pygame.KMOD_SHIFT) or sys.platform == "darwin"
    key: int = event.key
    return key if types_digits else _KEYPAD_UNLOCKED.get(key, key)
