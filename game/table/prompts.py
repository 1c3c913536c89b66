"""What the prompt says, and which buttons it offers, at each step of each decision."""

from dataclasses import dataclass, replace

from engine import Action, Card, Phase, Phrase, Seat, Spread, Verb
from engine.rules import outlook
from engine.rules.abilities import Ability, Effect, wording
from engine.rules.forecast import Forecast
from engine.rules.legality import idle
from engine.rules.questions import pending_question
from engine.rules.whatif import WhatIf
from game.session.choice import Choice
from game.table import prospects
from game.table.choosing import ClickResult, use
from game.table.narration import about_question, ghost_warning, manner
from game.table.view import View


@dataclass(frozen=True)
class PromptButton:
    """A button of the prompt. Its key names its label."""

    key: str
    step: ClickResult
    main: bool = False


@dataclass(frozen=True)
class Prompt:
    """One order, one hint, and the buttons."""

    order: Phrase
    hint: Phrase | None = None
    offers: tuple[PromptButton, ...] = ()
    warning: bool = False


def prompt_for(view: View, choice: Choice, pointed: Card | None = None) -> Prompt:
    """The prompt for whoever is to move. `pointed` is the card under the mouse."""
    table = view.table
    if choice.verb is Verb.PIPE and table.pipe_giver:
        first = Prompt(Phrase("order.pipe"), wording.hint(table.pipe_ability, table.pipe_giver))
        prompt = _step("pipe_second", choice.first) if choice.picks else first
        if table.pipe_ability.costs_action:
            prompt = replace(prompt, hint=first.hint)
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
    elif choice.verb is Verb.MOVE and choice.first:
        prompt = _chosen(view, choice.first)
    else:
        prompt = _step(f"{table.phase}_second" if choice.picks else table.phase, choice.first)
    if choice != Choice.fresh(view.table):
        prompt = replace(
            prompt, offers=(PromptButton("cancel", Choice.fresh(view.table)), *prompt.offers)
        )
    elif warning := ghost_warning(table, view.wolves):
        prompt = replace(prompt, hint=warning, warning=True)
    elif table.action_spent and table.phase in (Phase.OMEN, Phase.VOTE) and not pointed:
        prompt = replace(prompt, hint=Phrase(f"aid.no_action.{table.phase}"))
    return replace(prompt, order=Phrase("prompt.who", seat=table.to_move, order=prompt.order))


def _step(name: str, card: Card | None = None, *offers: PromptButton) -> Prompt:
    return Prompt(Phrase(f"order.{name}", card=card), Phrase(f"aid.{name}", card=card), offers)


def _chosen(view: View, card: Card) -> Prompt:
    if isinstance(why := use(view, card), Phrase):
        return Prompt(Phrase("order.move", card=card), Phrase("aid.move", why=why))
    return _step("action_second", card)


def _offer(view: View, verb: Verb, *, main: bool = False) -> PromptButton:
    return PromptButton(verb, view.game.objection(Action(verb)) or Action(verb), main)


def _confirm(view: View, choice: Choice, key: str) -> PromptButton:
    action = choice.action()
    return PromptButton(
        key, (view.game.objection(action) or action) if action else choice, main=True
    )


def _pipe(view: View) -> tuple[PromptButton, ...]:
    if view.table.pipe is not view.table.to_move:
        return ()
    able = any(action.verb is Verb.PIPE for action in view.legal)
    return (PromptButton("pipe", Choice(Verb.PIPE) if able else Phrase("refusal.no_swap")),)


def _kill(view: View, choice: Choice) -> Prompt:
    if choice.picks:
        return _deadly(view, choice, "kill")
    able = any(action.verb is Verb.KILL for action in view.legal)
    peace = _offer(view, Verb.PEACE, main=not able)
    step = "kill" if able else "no_kill"
    prompt = _step(step, None, *_pipe(view), peace)
    return replace(prompt, hint=Phrase("open_table.no_kill")) if view.shared else prompt


def _deadly(view: View, choice: Choice, deed: str) -> Prompt:
    """The confirmation of a kill or a shot. A wolf changes its words, and adds no step."""
    victim, action, wolves = choice.picks[-1], choice.action(), view.wolves
    martyr = choice.user if choice.ability and choice.ability.dies_too else None
    prompt = _step(f"confirm_{deed}", victim, _confirm(view, choice, deed))
    if martyr and martyr is not victim:
        prompt = replace(prompt, hint=Phrase("aid.confirm_martyr", user=martyr))
    own = next((card for card in (victim, martyr) if wolves and card in wolves), None)
    if wolves and own and action:
        winner = WhatIf(view.table, (wolves,)).played(action).winners.get(wolves)
        if winner is not Seat.ALPHA:
            key = "last_wolf" if winner else "own_wolf" if own is victim else "own_martyr"
            return replace(prompt, hint=Phrase(f"warning.{key}", card=own), warning=True)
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
        prompt = _step(
            "barred" if table.vote_barred else "vote", table.barred_by, *_pipe(view), skip
        )
        if table.quorum and not table.vote_barred:
            hint = Phrase("aid.vote_quorum", seat=table.badge, count=table.voters_needed)
            return replace(prompt, hint=hint)
        return prompt
    order = Phrase("order.voters", chosen=len(choice.picks) - 1, count=table.voters_needed)
    risk, dangerous = _vote_risk(view, choice.picks)
    return Prompt(order, risk, (_confirm(view, choice, "vote"),), dangerous)


def _vote_risk(view: View, picks: tuple[Card, ...]) -> tuple[Phrase, bool]:
    """In how many possible pairs a vote wins, can fail and loses; and whether to warn."""
    table, (target, *voters) = view.table, picks
    badge = None if table.quorum else table.badge
    if table.shielded(target):
        return Phrase("risk.shielded", card=target), True
    if not voters:
        return Phrase("aid.voters", card=target), False
    if not view.deduction:
        return Phrase("risk.veto" if badge is Seat.ALPHA else "risk.unknown"), False
    prospect = prospects.of_vote(view.public, picks)
    words = Phrase(f"risk.badge_{badge}", odds=prospect.words) if badge else prospect.words
    return words, Forecast.LOSES in prospect.results.values()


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
    question = pending_question(table)
    truth, topic = Verb.YES if wolves and question.truth(wolves) else Verb.NO, question.topic
    hint = Phrase(
        "aid.answer_free" if question.asked in wolves else "aid.answer_forced",
        truth=Phrase(f"button.{truth}_{topic}"),
        card=question.asked,
    )
    answers = (replace(_offer(view, verb), key=f"{verb}_{topic}") for verb in (Verb.NO, Verb.YES))
    return Prompt(about_question("order.answer", table), hint, tuple(answers))


def _ability(view: View, choice: Choice, ability: Ability) -> Prompt:
    user = choice.picks[0]
    if not choice.targets and idle(view.table, user):
        no_dead = ability.effect is Effect.REVIVE and not view.table.dead
        why = Phrase(
            "aid.idle", why=Phrase("idle.no_dead" if no_dead else f"idle.{ability.effect}")
        )
        anyway = _confirm(view, choice, "use_anyway")
        return Prompt(Phrase("order.idle"), why, (anyway,), warning=True)
    if not choice.targets:
        order = "swap_user" if choice.swaps_user else manner(ability)
        order += f".{ability.lines}" if choice.lines else ""
        return Prompt(Phrase(f"order.use.{order}", user=user), wording.hint(ability, user))
    if ability.kills:
        return _deadly(view, choice, "shoot")
    if ability.moves_omen:
        ways = (PromptButton(how, Action(Verb.USE, choice.picks, how), main=True) for how in Spread)
        return _step("spread", choice.first, *ways)
    return _step("swap_second" if ability.neighbours else "pipe_second", choice.first)
