"""What the prompt says, and which buttons it offers, at each step of each decision."""

from dataclasses import dataclass, replace

from engine import Action, Card, Phase, Phrase, Seat, Spread, Table, Verb
from engine.rules import outlook
from engine.rules.legality import idle
from engine.rules.secret import true_answer, who_is_asked
from game.session.choice import Choice
from game.table.choosing import ClickResult, is_complete
from game.table.narration import ghost_warning
from game.table.view import View


@dataclass(frozen=True)
class Offer:
    """A button of the prompt. Its key names its label."""

    key: str
    step: ClickResult
    main: bool = False


@dataclass(frozen=True)
class Prompt:
    """One order, one hint, and the buttons."""

    order: Phrase
    hint: Phrase | None = None
    offers: tuple[Offer, ...] = ()
    warning: bool = False


def prompt_for(view: View, choice: Choice, pointed: Card | None = None) -> Prompt:
    """The prompt for whoever is to move. `pointed` is the card under the mouse."""
    table = view.table
    if choice.verb is Verb.PIPE:
        prompt = _step("pipe_second" if choice.picks else "pipe", choice.first)
    elif choice.ability:
        prompt = _ability(view, choice, choice.ability)
    elif table.phase in (Phase.KILL, Phase.VOTE):
        prompt = (_kill if table.phase is Phase.KILL else _vote)(view, choice)
    elif table.phase in (Phase.VERDICT, Phase.APPEAL, Phase.ANSWER):
        prompt = _reply(view)
    elif table.phase is Phase.OMEN:
        prompt = replace(_step("omen"), hint=_omen_hint(view, pointed))
    elif table.phase is Phase.DRAFT:
        prompt = _step("draft", table.drawn)
        if view.wolves:
            prompt = replace(prompt, hint=Phrase("aid.draft_alpha", wolves=view.wolves))
    else:
        prompt = _step(f"{table.phase}_second" if choice.picks else table.phase, choice.first)
    if choice != Choice.fresh(view.table):
        prompt = replace(prompt, offers=(Offer("cancel", Choice.fresh(view.table)), *prompt.offers))
    elif warning := ghost_warning(table, view.wolves):
        prompt = replace(prompt, hint=warning, warning=True)
    return replace(prompt, order=Phrase("prompt.who", seat=table.to_move, order=prompt.order))


def _step(name: str, card: Card | None = None, *offers: Offer) -> Prompt:
    return Prompt(Phrase(f"order.{name}", card=card), Phrase(f"aid.{name}", card=card), offers)


def _offer(view: View, verb: Verb, *, main: bool = False) -> Offer:
    return Offer(verb, view.game.objection(Action(verb)) or Action(verb), main)


def _confirm(view: View, choice: Choice, key: str) -> Offer:
    action = choice.action()
    return Offer(key, (view.game.objection(action) or action) if action else choice, main=True)


def _pipe(table: Table) -> tuple[Offer, ...]:
    return (Offer("pipe", Choice(Verb.PIPE)),) if table.pipe is table.to_move else ()


def _kill(view: View, choice: Choice) -> Prompt:
    if choice.picks:
        return _deadly(view, choice, "kill")
    able = any(action.verb is Verb.KILL for action in view.legal)
    peace = _offer(view, Verb.PEACE, main=not able)
    return _step("kill" if able else "no_kill", None, *_pipe(view.table), peace)


def _deadly(view: View, choice: Choice, deed: str) -> Prompt:
    """The confirmation of a kill or a shot. A wolf changes its words, and adds no step."""
    victim = choice.picks[-1]
    prompt = _step(f"confirm_{deed}", victim, _confirm(view, choice, deed))
    if view.wolves and victim in view.wolves:
        last = view.table.dead.union([victim]).issuperset(view.wolves)
        warning = Phrase("warning.last_wolf" if last else "warning.own_wolf", card=victim)
        return replace(prompt, hint=warning, warning=True)
    return prompt


def _omen_hint(view: View, pointed: Card | None) -> Phrase:
    table = view.table
    if not (view.wolves and pointed and pointed in table.living):
        return Phrase("aid.omen")
    if pointed in view.wolves:
        return Phrase("aid.omen_wolf", card=pointed)
    reached = pointed in outlook.in_reach(table, view.wolves)
    return Phrase("aid.omen_reached" if reached else "aid.omen_unreached", card=pointed)


def _vote(view: View, choice: Choice) -> Prompt:
    table = view.table
    if not choice.picks:
        skip = _offer(view, Verb.NOVOTE, main=table.vote_barred)
        return _step("barred" if table.vote_barred else "vote", None, *_pipe(table), skip)
    target, *voters = choice.picks
    order = Phrase("order.voters", chosen=len(voters), count=table.voters_needed)
    risk, dangerous = vote_risk(view, target, voters)
    return Prompt(order, risk, (_confirm(view, choice, "vote"),), dangerous)


def vote_risk(view: View, target: Card, voters: list[Card]) -> tuple[Phrase, bool]:
    """In how many possible pairs a vote could fail or would lose; and whether to warn."""
    table = view.table
    if table.shielded(target):
        return Phrase("risk.shielded", card=target), True
    if not view.deduction:
        return Phrase("risk.veto" if table.badge is Seat.ALPHA else "risk.unknown"), False
    total, failing, _, losing = outlook.vote_odds(view.public, target, voters)
    key = f"risk.badge_{table.badge}" if table.badge else "risk.worlds"
    none = Phrase("risk.none")
    return Phrase(key, failing=failing or none, losing=losing or none, total=total), losing > 0


def _reply(view: View) -> Prompt:
    """A verdict, an appeal or an answer. The buttons are the same whether it is forced or not."""
    table, wolves = view.table, view.wolves or ()
    first, *rest = table.pending_cards
    if table.phase is Phase.APPEAL:
        offers = _offer(view, Verb.ACCEPT), _offer(view, Verb.OVERRULE, main=True)
        return _step("appeal", first, *offers)
    if table.phase is Phase.VERDICT:
        verbs = [Verb.VETO] * (table.badge is Seat.ALPHA) + [Verb.FAIL, Verb.PASS]
        free = any(voter in wolves for voter in rest)
        hint = Phrase("aid.verdict_free" if free else "illegal.must_pass")
        if first in wolves and not table.shielded(first):
            hint = Phrase("aid.verdict_wolf", hint=hint, card=first)
        return Prompt(
            Phrase("order.verdict", card=first), hint, tuple(_offer(view, v) for v in verbs)
        )
    truth = view.wolves and true_answer(table, view.wolves, table.pending_cards)
    asked = who_is_asked(table.pending_cards)
    hint = Phrase(
        "aid.answer_free" if asked in wolves else "aid.answer_forced",
        truth=Phrase(f"button.{'yes' if truth else 'no'}_{first}"),
        card=asked,
    )
    answers = (replace(_offer(view, verb), key=f"{verb}_{first}") for verb in (Verb.NO, Verb.YES))
    return Prompt(Phrase(f"order.answer_{first}", card=rest[0]), hint, tuple(answers))


def _ability(view: View, choice: Choice, card: Card) -> Prompt:
    if not choice.targets and idle(view.table, card):
        order, why = Phrase("order.idle", card=card), Phrase(f"idle.{card}")
        hint = Phrase("aid.idle", why=why)
        return Prompt(order, hint, (_confirm(view, choice, "use_anyway"),), warning=True)
    if card is Card.HUNTER and choice.targets:
        return _deadly(view, choice, "shoot")
    if card is Card.CULTIST and is_complete(view, choice):
        ways = (Offer(how, Action(Verb.USE, choice.picks, how), main=True) for how in Spread)
        return _step("spread", choice.targets[0], *ways)
    return _step(f"{card}_second" if choice.targets else card, choice.first)
