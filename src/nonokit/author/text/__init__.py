"""Words as a picture: a pixel font, the ways to set it, and the choice of a fair one."""
