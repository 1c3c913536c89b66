"""The guided game and the other lessons, which are data in `assets/lessons`. No pygame."""

from game.lessons.script import Feedback, Lesson, LessonStep, load_lessons

__all__ = ["Feedback", "Lesson", "LessonStep", "load_lessons"]
