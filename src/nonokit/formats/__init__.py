"""Bytes to puzzles and back. Start at `reading` or `writers`.

files/      Bytes from a file, as text or a picture; and bytes to a file, whole or not at all
workbooks/  A spreadsheet's sheets, as text
kinds/      The named formats
typed/      Clues that are laid out in lines, in no named format
nested/     Clues and pictures among the values of JSON, source code or XML
arbiter/    Which of the candidate readings from those three is right
spelling/   What they share: numbers, blocks, colours and headings
"""
