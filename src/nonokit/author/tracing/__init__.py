"""From pixels to cells. It needs only numpy, so that the editor runs it too."""
