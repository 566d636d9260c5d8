"""The pictures that come with nonokit."""
