[Description]
Zoë's boat
nonokit
[License]
MIT
[Dimensions]
5
5
[Row clues]
1
2
5
0
3
[Column clues]
1
2,1
3,1
1,1
1
[Solution grid]
1 1 2 1 1
1 2 2 1 1
2 2 2 2 2
1 1 1 1 1
1 2 2 2 1
[Working grid]
0 0 2 0 0
0 0 0 0 0
2 2 2 2 2
1 1 0 0 0
0 0 0 0 0
