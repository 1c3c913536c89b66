"""The screens. `game.scenes.scene.Scene` states their life cycle."""
