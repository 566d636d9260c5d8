<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black">
<title>Zoë's boat</title>
<author>nonokit</author>
<copyright>© 2026</copyright>
<note>License: MIT</note>
<color name="white" char=".">ffffff</color>
<color name="black" char="X">000000</color>
<clues type="columns">
<line><count>1</count></line>
<line><count>2</count><count>1</count></line>
<line><count>3</count><count>1</count></line>
<line><count>1</count><count>1</count></line>
<line><count>1</count></line>
</clues>
<clues type="rows">
<line><count>1</count></line>
<line><count>2</count></line>
<line><count>5</count></line>
<line></line>
<line><count>3</count></line>
</clues>
<solution type="goal">
<image>
|..X..|
|.XX..|
|XXXXX|
|.....|
|.XXX.|
</image>
</solution>
<solution type="saved">
<image>
|??X??|
|?????|
|XXXXX|
|..???|
|?????|
</image>
</solution>
</puzzle>
</puzzleset>
