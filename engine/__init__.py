"""The rules of Werewolf Village. The names listed here are the engine's public interface."""

from engine.formats.deckfile import load_deck, read_deck
from engine.formats.record import Record, load_record, read_record, write_record
from engine.pieces import PAIRS, Card, Colour, Pair, Seat, pair
from engine.problems import Illegal, Problem, Unreadable
from engine.rules.abilities import Ability
from engine.rules.actions import Action, Spread, Verb, read_action
from engine.rules.deck import Deck, Face, HouseRules, standard_deck
from engine.rules.events import Event, Happening
from engine.rules.grid import Line
from engine.rules.public import PublicGame
from engine.rules.referee import Game
from engine.rules.secret import Ending, Outcome
from engine.rules.table import Phase, Table
from engine.words import Phrase

__all__ = [
    "PAIRS",
    "Ability",
    "Action",
    "Card",
    "Colour",
    "Deck",
    "Ending",
    "Event",
    "Face",
    "Game",
    "Happening",
    "HouseRules",
    "Illegal",
    "Line",
    "Outcome",
    "Pair",
    "Phase",
    "Phrase",
    "Problem",
    "PublicGame",
    "Record",
    "Seat",
    "Spread",
    "Table",
    "Unreadable",
    "Verb",
    "load_deck",
    "load_record",
    "pair",
    "read_action",
    "read_deck",
    "read_record",
    "standard_deck",
    "write_record",
]
