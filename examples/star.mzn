% The magic star: place 1 to 12 so that each of the six lines adds up to 26.
%
%        1
%   2  3   4  5
%     6     7
%   8  9  10  11
%       12
include "globals.mzn";

array[1..6] of set of 1..12: lines =
  [{1, 3, 6, 8}, {1, 4, 7, 11}, {8, 9, 10, 11}, {2, 3, 4, 5}, {2, 6, 9, 12}, {5, 7, 10, 12}];
array[1..12] of var 1..12: cell;

constraint all_different(cell);
constraint forall(line in lines)(sum(i in line)(cell[i]) = 26);

solve satisfy;
