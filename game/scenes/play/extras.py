"""What a way of playing can add to the table."""

from game.scenes.scene import Scene, ScenePart
from game.table.layout import Layout
from game.ui.buttons import Button


class Extras(ScenePart):
    """This one adds nothing."""

    def make_room(self, layout: Layout) -> Layout:
        """The table's layout, less the place of whatever this draws."""
        return layout

    def tool(self) -> Button | None:
        """A button for the corner, where a game against an AI has its hint."""
        return None

    def menu(self, usual: list[Button]) -> list[Button]:
        """The menu's buttons. The last of the usual ones leaves the game."""
        return usual

    def help_costs(self) -> bool:
        """Whether a hint or a take-back would now cost the player a feat."""
        return False

    def end_screen(self) -> Scene | None:
        """Asked whenever the table is at rest: the screen that takes its place, if one is due."""
        return None
