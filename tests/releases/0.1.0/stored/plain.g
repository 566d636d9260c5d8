Title: Zoë's boat
Author: nonokit
Copyright: © 2026
License: MIT
: rows
1
2
5

3
: columns
1
2 1
3 1
1 1
1
: end
