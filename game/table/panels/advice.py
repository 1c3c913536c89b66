"""The coach's notes: a hint, a review's remarks, and the chain of clues behind a puzzle."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from engine import Card, Deck, Phrase
from engine.coach import Hint, Remark, Tell
from engine.coach.chains import Deduction
from engine.coach.clues import Clue
from game.table.narration import describe, when
from game.table.panels.side import Aside, draw_note
from game.ui.buttons import Button, Tone

# More pairs than these are counted, and not named.
_MOST_NAMED = 3


class HintNote:
    """A hint in up to three steps: a nudge, the move with its reason, and the figures."""

    def __init__(
        self, hint: Hint, deck: Deck, on_reveal: Callable[[], None] = lambda: None
    ) -> None:
        self.hint, self._on_reveal = hint, on_reveal
        self.revealed = self._figures = False
        self._advice = describe(hint.action, deck)
        if not hint.reason.worth_a_nudge:
            self.reveal()

    def reveal(self) -> None:
        """Go on from the nudge to the move."""
        self.revealed, self._figures = True, False
        self._on_reveal()

    def aside(self, *buttons: Button) -> Aside:
        """`buttons` join it once the move is given."""
        hint, reason = self.hint, self.hint.reason
        if not self.revealed:
            text = reason.nudge
            if hint.clues:
                text = Phrase("note.clue", nudge=text, clue=hint.key_clue.spelled_out)
            show = Button("show_move", self.reveal, Phrase("note.show_move"), Tone.SUGGESTED)
            return note(reason.name, text, [show], reason.nudge_cards, hint.clues)
        why = Button("figures", self._turn, Phrase("note.back" if self._figures else "note.why"))
        words = lines(hint.figures) if self._figures else reason.words
        text = self._text(words)
        return note(reason.name, text, [why, *buttons], reason.named, hint.clues)

    def _text(self, words: Phrase) -> Phrase:
        return Phrase("note.move", advice=self._advice, reason=words)

    def _turn(self) -> None:
        self._figures = not self._figures


class RemarkNote(HintNote):
    """What the review makes of a decision: the better move, or else why this one was sound."""

    def __init__(self, remark: Remark, deck: Deck) -> None:
        super().__init__(remark.hint, deck)
        self.remark = remark
        self.reveal()

    def _text(self, words: Phrase) -> Phrase:
        if not self.remark.mistake:
            return super()._text(words)
        return Phrase("note.better", advice=self._advice, reason=words)


def tell_note(tell: Tell, deck: Deck, *buttons: Button) -> Aside:
    """Why a move made the AI suspect a wolf."""
    text = Phrase(
        "tell.text",
        advice=describe(tell.played, deck),
        link=tell.link,
        wolf=tell.wolf,
        by_habit=round(100 * tell.by_habit),
        by_logic=round(100 * tell.by_logic),
    )
    return note(Phrase("tell.title"), text, buttons, (tell.wolf,))


class ChainNote:
    """Steps through the clues that a puzzle rests on, with what each one adds."""

    def __init__(self, links: Sequence[Deduction]) -> None:
        self._links, self._at = links, 0

    def aside(self) -> Aside:
        so_far = self._links[: self._at + 1]
        link = so_far[-1]
        title = Phrase("chain.title", number=len(so_far), total=len(self._links))
        told = [Phrase("chain.clue", when=when(link.clue.turn), clue=link.clue.spelled_out)]
        if link.splits and not any(each.splits for each in so_far[:-1]):
            told.append(Phrase("chain.splits"))
        elif self._at:
            told.append(Phrase("chain.together"))
        text = lines([*told, *_conclusions(link)])
        return note(title, text, (), link.clue.cards, tuple(each.clue for each in so_far))

    def buttons(self) -> tuple[Button, ...]:
        """For the prompt's bar, where they stay put however long each step's text is."""
        more = self._at + 1 < len(self._links)
        return (
            Button("earlier_clue", self._back, Phrase("chain.earlier"), enabled=self._at > 0),
            Button("later_clue", self._on, Phrase("chain.later"), Tone.SUGGESTED, more),
        )

    def _back(self) -> None:
        self._at -= 1

    def _on(self) -> None:
        self._at += 1


def _conclusions(link: Deduction) -> list[Phrase]:
    if len(link.pairs) == 1:
        return [Phrase("chain.solved", cards=link.pairs[0])]
    found = [
        Phrase(f"chain.{kind}", cards=cards, count=len(cards))
        for kind, cards in (("wolf", link.wolves), ("innocent", link.innocents))
        if cards
    ]
    if len(link.pairs) > _MOST_NAMED:
        return [*found, Phrase("chain.pairs", count=len(link.pairs))]
    pairs = (Phrase("plain", text=pair) for pair in link.pairs)
    named = reduce(lambda one, other: Phrase("chain.or", one=one, other=other), pairs)
    return [*found[: len(link.wolves)], Phrase("chain.named", pairs=named)]


def lines(phrases: Iterable[Phrase]) -> Phrase:
    """One under the other."""
    return reduce(lambda first, then: Phrase("note.lines", first=first, then=then), phrases)


def note(
    title: Phrase,
    text: Phrase,
    buttons: Sequence[Button] = (),
    cards: tuple[Card, ...] = (),
    clues: tuple[Clue, ...] = (),
) -> Aside:
    """Words on paper, pointing at some cards and clues."""
    return Aside(lambda page, room: draw_note(page, room, title, text, *buttons), cards, clues)
