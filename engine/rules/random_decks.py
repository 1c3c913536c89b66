"""Made-up decks, for tests and for teaching the AI to read any deck."""

from random import Random

from engine.pieces import Card, Colour
from engine.rules.abilities import READY_MADE, Ability, Part
from engine.rules.abilities.fitting import fitting_values, with_part
from engine.rules.abilities.parts import CONDITIONS
from engine.rules.deck import RULE_RANGES, Deck, Face, HouseRules, standard_deck
from engine.rules.grid import NAMED_REACHES, OFFSETS, Reach

_COLOURS = (frozenset([Colour.BLUE]), frozenset([Colour.GREEN]), frozenset(Colour))
# With every condition drawn evenly, most abilities would have nothing to act on.
_CONDITION_CHANCE = 0.4


def random_deck(random: Random) -> Deck:
    """Any ability on any card, any house rules, and some or all colours and reaches changed."""
    faces = standard_deck().faces
    colours = [face.colours for face in faces]
    if random.random() < 0.3:
        colours = random.choices(_COLOURS, (4, 4, 1), k=len(faces))
    elif random.random() < 0.8:
        colours[:-1] = random.sample(colours[:-1], len(faces) - 1)
    changed = random.choice((0.4, 1))
    reaches = [_reach(random) if random.random() < changed else face.reach for face in faces]
    abilities = [random_ability(random) for _ in Card]
    rules = {rule: random.choice(of) for rule, of in RULE_RANGES.items() if random.random() < 0.6}
    return Deck(tuple(map(Face, colours, reaches, abilities)), HouseRules(**rules))


def random_ability(random: Random) -> Ability:
    """A ready-made ability, or any that the parts can make."""
    if random.random() < 0.3:
        return random.choice(list(READY_MADE.values()))
    ability = Ability()
    for part in Part:
        wanted = part not in CONDITIONS or random.random() < _CONDITION_CHANCE
        if wanted and (values := fitting_values(ability, part))[1:]:
            ability = with_part(ability, part, random.choice(values))
    return ability


def _reach(random: Random) -> Reach:
    if random.random() < 0.6:
        return random.choice(list(NAMED_REACHES.values()))
    return frozenset(random.sample(sorted(OFFSETS), random.randint(2, 20)))
