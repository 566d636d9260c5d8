"""From a picture of a puzzle to its clues and marks. docs/scanning.md follows the steps."""
