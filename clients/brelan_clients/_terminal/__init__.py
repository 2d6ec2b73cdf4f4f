"""`brelan play`. A visit holds what the player is doing; the screen and the plain mode only show it."""
