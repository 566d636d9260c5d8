Title: Zoë's boat
Author: nonokit
Copyright: © 2026
License: MIT
#d
  0:. #ffffff background
  1:# #000000 black
  r:r #d02020 colour2
  b:b #2040c0 colour3
: rows
2r 1b
1 2b
1r 1
: columns
1r 1r
1r 1
1b
2b 1
: end
