"""Spreadsheets' own files: `.xlsx`, `.ods` and `.xls`."""
