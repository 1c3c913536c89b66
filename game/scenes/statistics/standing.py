"""What a game that has just ended did to the statistics."""

from datetime import datetime

from engine import Phrase
from game.scenes.statistics.rivals import score
from game.session.session import Session
from game.storage import Statistics
from game.storage.rating import rated_games
from game.storage.rivals import rivalries
from game.storage.statistics import to_count


def standing(statistics: Statistics, session: Session) -> Phrase | None:
    """The new rating or the new score, if the game counted toward one."""
    if ended := to_count(session, datetime.now().astimezone()):
        # Its save may still be on the way to the disk.
        statistics = statistics.counting({session.id: ended})
    if meeting := statistics.meetings.get(session.id):
        return score(rivalries(statistics)[meeting.people])
    for seat in session.people if session.rated else ():
        for game in rated_games(statistics, seat):
            if game.game_id == session.id:
                change = f"{game.change:+}"
                return Phrase("rating.now", seat=seat, rating=game.rating.points, change=change)
    return None
