<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black">
<title>Zoë's boat</title>
<author>nonokit</author>
<copyright>© 2026</copyright>
<note>License: MIT</note>
<color name="white" char=".">ffffff</color>
<color name="black" char="X">000000</color>
<color name="r" char="r">d02020</color>
<color name="b" char="b">2040c0</color>
<clues type="columns">
<line><count color="r">1</count><count color="r">1</count></line>
<line><count color="r">1</count><count>1</count></line>
<line><count color="b">1</count></line>
<line><count color="b">2</count><count>1</count></line>
</clues>
<clues type="rows">
<line><count color="r">2</count><count color="b">1</count></line>
<line><count>1</count><count color="b">2</count></line>
<line><count color="r">1</count><count>1</count></line>
</clues>
<solution type="goal">
<image>
|rr.b|
|.Xbb|
|r..X|
</image>
</solution>
<solution type="saved">
<image>
|r[.r]??|
|????|
|???X|
</image>
</solution>
</puzzle>
</puzzleset>
