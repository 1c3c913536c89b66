"""The tutorial's lessons, which are data in `assets/lessons`. No pygame."""

from game.lessons.script import Answer, Lesson, LessonStep, load_lessons

__all__ = ["Answer", "Lesson", "LessonStep", "load_lessons"]
