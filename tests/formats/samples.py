"""One puzzle in each format, typed out and not made by the writers."""

from nonokit import Puzzle

# #.##
# ....
# .##.
PUZZLE = Puzzle([[1, 2], [], [2]], [[1], [1], [1, 1], [1]])

_ONE = "<line><count>1</count></line>"

GOOD = {
    "json": '{"rows": [[1, 2], [], [2]], "columns": [[1], [1], [1, 1], [1]]}\n',
    "text": "Rows\n1 2\n-\n2\n\nColumns\n1\n1\n1 1\n1\n",
    "golf": "1.2\n0\n2\n-\n1\n1\n1.1\n1\n",
    "non": "WIDTH 4\nheight 3\n\nrows\n1,2\n0\n2\n\nColumns\n1\n1\n1,1\n1\n",
    "xml": (
        f'<?xml version="1.0"?>\n<puzzleset><puzzle>\n<clues type="columns">{_ONE}{_ONE}\n'
        f'<line><count>1</count><count>1</count></line>{_ONE}</clues>\n<clues type="rows">\n'
        "<line><count>1</count><count>2</count></line><line/><line><count>2</count></line>\n"
        "</clues></puzzle></puzzleset>\n"
    ),
    "nin": "4 3\n1 2\n0\n2\n1\n1\n1 1\n1\n",
    "mk": "3 4\n1 2\n0\n2\n#\n1\n1\n1 1\n1\n",
    "cwd": "3\n4\n1 2\n0\n2\n\n1\n1\n1 1\n1\n",
    "olsak": "Café\n: columns, wrongly\n1 2\n\n2\n:\n1\n1\n1 1\n1\n: end\n\nThanks.\n",
    "pattern": "4x3:1/1/1.1/1/1.2//2\n",
    "puzzlink": "https://puzz.link/p?nonogram/4/3/1g1g111g21h2\n",
    "dzn": (
        "% unary\nX = 4; Y = 3; maxlen = 4;\nrows = [|1,0,1,1 |0,-1,-1,-1 |1,1,-1,-1|];\n"
        "cols = [|1,-1,-1,-1 |1,-1,-1,-1 |1,0,1,-1 |1,-1,-1,-1|];\n"
    ),
    "gno": "[Dimensions]\n3\n4\n[Row clues]\n1, 2\n0\n\n2\n[COLUMNS]\n1\n1\n1,1\n1\n",
    "spoj": "1\n3 4\n1 2 0\n0\n2 0\n1 0\n1 0\n1 1 0\n1 0\n",
    "grid": "#.##\n....\n.##.\n",
    "pbm": "P1\n# a comment\n4 3\n1 0 1 1\n00000110\n",
}

DIALECTS = {
    "hints": '{\n"rowsHints": [[1, 2], [0], [2]],\n"columnsHints": [[1], [1], [1, 1], [1]]\n}',
    "ver and hor": '{"hor": [[1], [1], [1, 1], [1]], "ver": [[1, 2], [0], [2]]}',
    "an array": f"[\n{GOOD['json']}]",
    "bare keys": "{rows: [[1, 2,], [], [2],], // top down\n 'cols': [[1], [1], [1, 1], [1]], };",
    "JavaScript": "const p = {\n/* a */ row: [[1,2],[0],[2]],\n column: [[1],[1],[1,1],[1]]};",
    "Python": "# rows = [[9]]\nROWS = [  # a\n(1, 2), (), (2,)]\ncol_clues = [[1],[1],[1,1],[1]]\n",
    "statements": "row=[[1,2],[],[2]]; column=[[1],[1],[1,1],[1]];",
    "TypeScript": "let rows: number[][] = [[1,2],[],[2]];\nlet cols = [[1],[1],[1,1],[1]];",
    "C": "int rows[3][2] = {{1,2},{},{2}};\nint cols[][2] = {{1},{1},{1,1},{1}};",
    "padded": "#.##,,\n....,,\n.##.,,\n,,\n",
    "YAML": "rows:\n  - [1, 2]\n  - []\n  - [2]\ncolumns:\n  - [1]\n  - [1]\n  - [1, 1]\n  - [1]\n",
    "Simpson": "rows 3\ncolumns 4\n# a note\nrows\n1+2\n\n0\n2\ncolumns\n1\n1\n1/1\n1\n",
    "pbnsolve": "columns 4\n1\n1\n1,1\n1\nrows 3\n1,2\n\n2\n",
    "padded dzn": (
        "rows = 3; row_rule_len = 2; row_rules = array2d(1..rows, 1..2, [1,2,0,0,0,2]);\n"
        "cols = 4; col_rule_len = 2; col_rules = array2d(1..cols, 1..2, [0,1,0,1,1,1,0,1,]);"
    ),
    "a link to Pattern": "https://example.org/js/pattern.html#4x3:1%2F1%2F1.1%2F1%2F1.2%2F%2F2",
    "a Pattern save": "SAVEFILE:1:x\nGAME:7:Pattern\nPARAMS  :3:4x3\nDESC    :16:1/1/1.1/1/1.2//2",
    "pzprv3": "pzprv3/nonogram/3/4/. . . . 1 ./. . 1 1 1 1/1 c2 # + . ./. . . . . ./. 2 . . . ./",
    "digits": "1,0,1,1\n0,0,0,0\n0,1,1,0\n",
    "spaces": "X XX\n\n XX\n",
    "P4": b"P4\n# a comment\n4 3\n\xb0\x00\x60",
}

# #rr, in each format that holds colour.
COLORED = {
    "nonogram-db": "width 3\nheight 1\ncolor r #FF0000\nrows\n1,2r\ncolumns\n1\n1r\n1r\n",
    "Nonny": "width 3\nheight 1\ncolor red FF0000 #\nrows\n1 red 2\ncolumns\nblack 1\nred 1\nred 1",
    "olsak": "A name\n#d\n 0:  white\n 1:* black\n r:  red\n:\n1 2r\n:\n1\n1r\n1r\n",
    "xml": (
        '<puzzleset><puzzle><color name="red" char="r">f00</color>'
        "<solution><image>|Xrr|</image></solution></puzzle></puzzleset>"
    ),
    "json": (
        '{"palette": {"r": "#ff0000"}, "rows": [[1, [2, "r"]]],'
        ' "columns": [[1], [[1, "r"]], [[1, "r"]]], "goal": ["#rr"]}'
    ),
}
