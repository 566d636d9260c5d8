"""The steps from a picture to a fair puzzle. `job` takes them in order."""
