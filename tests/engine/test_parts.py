"""Every ability that the parts can make: its menus, its notation and its words."""

import re
from dataclasses import replace
from random import Random

import pytest

from engine import Card, Game, Unreadable, read_deck, read_record, standard_deck, write_record
from engine.formats.abilitytext import read_ability, write_ability
from engine.formats.deckfile import shipped_deck, shipped_text
from engine.formats.deckwriter import write_deck
from engine.rules.abilities import READY_MADE, Ability, Effect, Part, Topic, wording
from engine.rules.abilities.fitting import menus, with_part
from engine.rules.abilities.parts import VALUES
from engine.words import LANGUAGES
from tests.engine.games import BOARD, every_ability, game

CLASSIC = shipped_text("classic")


def test_the_menus_reach_every_ready_made_ability_and_none_twice():
    assert len(set(every_ability())) == len(every_ability())
    assert set(READY_MADE.values()) < set(every_ability())
    assert len(set(READY_MADE.values())) == len(READY_MADE)


def test_whatever_a_menu_offers_can_be_taken_and_later_parts_stay_where_they_fit():
    for ability in Random(0).sample(every_ability(), 30):
        for part, values in menus(ability).items():
            assert ability[part] in values
            assert all(with_part(ability, part, value)[part] == value for value in values)
    omen = READY_MADE["girl.omen"]
    assert with_part(omen, Part.TOPIC, Topic.WOLF) == replace(omen, topic=Topic.WOLF)
    assert with_part(omen, Part.TOPIC, Topic.LINE).stated == [Part.TOPIC, Part.BARS_VOTE]


def test_every_ability_is_read_back_as_it_was_written():
    for ability in every_ability():
        assert read_ability(Card.GIRL, write_ability(Card.GIRL, ability)) == ability


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_abilities_have_the_same_text_and_none_names_another_card(language):
    others = "|".join(re.escape(f"<{card}>") for card in Card if card is not Card.GIRL)
    names, texts = tuple((card, f"<{card}>") for card in Card), set()
    for ability in every_ability():
        phrases = [wording.full_text(ability, Card.GIRL), wording.short_line(ability)]
        if ability.chooses or ability.effect is Effect.PIPE:
            phrases.append(wording.hint(ability, Card.GIRL))
        said = [phrase.say(language, names) for phrase in phrases]
        assert not re.search(others, " ".join(said))
        texts.add(said[0])
    assert len(texts) == len(every_ability())


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_menu_and_ready_made_ability_has_its_name(language):
    assert all(wording.ready_made_name(key).say(language) for key in READY_MADE)
    for part, values in VALUES.items():
        assert len({wording.value_name(part, value).say(language) for value in values}) == len(
            values
        )
        assert wording.part_name(part).say(language)


def test_lantern_s_cards_say_what_they_do_in_that_deck():
    lantern = shipped_deck("lantern")
    assert "Hunter" not in wording.full_text(lantern[Card.GUARD].ability, Card.GUARD).say("en")
    assert lantern[Card.PIPER].line.say("en") == "Pipe: swap, skip action"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("shield dies-too", '"Shield" has no option for "Dying too"'),
        ("take-badge omen", '"Take the Badge" has no option for "Omen"'),
        ("revive itself", "cannot revive itself"),
        ("kill itself in-reach", "never in its own reach"),
        ("kill omen no-omen", '"omen" and "no-omen" do not go together'),
        ("move-omen omen", "only go to a card that bears none"),
        ("ask", "one of these questions"),
        ("kill is-wolf", "one of these questions"),
        ("ask wolf-in-line adjacent", "can meet no conditions"),
        ("ask wolf-in-line named-answers", "cannot answer"),
        ("ask is-wolf rows-only", "Only a question about a line"),
        ("swap neighbours adjacent", "never adjacent to each other"),
        ("kill quickly", '"quickly" is no option'),
        ("hunter.loud", "hunter.tracker"),
        ("tracker", "Write one of these: any, near"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_card_and_the_reason(words, reason):
    text = CLASSIC.replace("[guard]", f'[guard]\nability = "{words}"\n')
    for read in (lambda: read_deck(text), lambda: game(guard=words)):
        with pytest.raises(Unreadable, match=f"Guard, .*{re.escape(reason)}") as caught:
            read()
        assert "守卫" in caught.value.say("zh")


def test_an_ability_is_read_as_people_type_it():
    typed = CLASSIC.replace("[guard]", "[guard]\n能力＝“Kill，IN-REACH  omen”\n")
    assert read_deck(typed)[Card.GUARD].ability == READY_MADE["hunter.reach"]
    assert read_ability(Card.SEER, "move-omen no-omen") == Ability(Effect.OMEN)


@pytest.mark.parametrize(
    "line",
    [
        *("card seer blue far hunter.tracker", "card seer blue far kill adjacent"),
        *("card seer blue far none", "rule deaths 5", "rule markers 1", "rule voters -1"),
        *("short seer Hello", "picture seer chief"),
    ],
)
def test_these_lines_make_a_record_version_3(line):
    text = write_record(read_record(f"werewolf-village 3; {line}; board {BOARD}").game)
    assert text.startswith("werewolf-village 3\n")
    assert f"\n{line}\n" in text
    with pytest.raises(Unreadable, match='must begin with "werewolf-village 3"'):
        read_record(f"werewolf-village 2; {line}; board {BOARD}")


def test_the_book_s_own_numbers_and_readings_need_no_later_version():
    position = game(deaths=4, voters="+0", seer="seer.classic", guard="shield")
    assert write_record(position).startswith("werewolf-village 1\nwolves")


@pytest.mark.parametrize(
    ("rule", "value", "reason"),
    [
        ("deaths", "7", "from 3 to 6"),
        ("markers", "0", "from 1 to 3"),
        ("voters", "1.0", "from -1 to 1"),
        ("voters", "true", "from -1 to 1"),
        ("wolves", "3", "deaths, markers, voters"),
    ],
)
def test_a_wrong_house_rule_is_refused_with_what_is_allowed(rule, value, reason):
    with pytest.raises(Unreadable, match=reason):
        read_deck(f"{CLASSIC}\n[rules]\n{rule} = {value}")
    with pytest.raises(Unreadable, match=f"line 1: .*{reason}"):
        read_record(f"werewolf-village 3; rule {rule} {value}; board {BOARD}")


def test_a_picture_of_one_s_own_stays_in_the_deck_file_and_out_of_records():
    deck = standard_deck()
    deck = deck.changed(Card.SEER, replace(deck[Card.SEER], picture="0a1b.png", short="看，*星*"))
    assert read_deck(write_deck(deck, CLASSIC)) == deck
    record = write_record(Game.shuffled(Random(0), deck))
    assert "0a1b" not in record
    assert read_record(record).game.table.deck == deck.shared() != deck
    assert read_record(record, own_pictures={Card.SEER: "0a1b.png"}).game.table.deck == deck


@pytest.mark.parametrize("picture", ["../me.png", "C:/me.png", "/me.png", "me.exe"])
def test_a_picture_is_never_a_path(picture):
    with pytest.raises(Unreadable, match="Seer, picture"):
        read_deck(CLASSIC.replace("[seer]", f'[seer]\npicture = "{picture}"\n'))
