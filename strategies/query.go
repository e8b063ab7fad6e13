package strategies

import (
	"math/big"
	"time"

	"github.com/hexagram-cp/hexagram/model"
)

// A Query refines a question put to a [Session]. The zero Query asks about the
// whole model. A method ignores the fields that do not name it.
type Query struct {
	// Clues narrow variables for this query alone. All of them must hold.
	Clues []model.Clue
	// Hints suggest where to search first.
	Hints []Hint

	// Over, if not nil, makes Each and Count treat solutions that agree on these
	// variables as one.
	Over []model.Operand
	// Limit, if not 0, ends Each and Count after this many solutions.
	Limit uint64
	// Sorted makes Each visit solutions in increasing order. With Over, they are
	// ordered by those variables, in declaration order.
	Sorted bool

	// OnImprove, if not nil, is lent each solution that betters the objective
	// during Smallest and Any.
	OnImprove func(model.Solution)
}

// A Result answers a query. Beside an error it holds what was known by then: the
// best solution of an optimisation, or the solutions that Each had visited.
type Result struct {
	// Found reports whether there is a solution.
	Found bool
	// Solution is the answer of Smallest or Any, and is the caller's to keep.
	Solution model.Solution
	// Count is the answer of Count, or the number of solutions that Each visited.
	Count *big.Int
	// Limited reports that Count or Each reached the query's limit, or that visit
	// returned false. There may be more solutions.
	Limited bool
	// Stats says what the answer cost.
	Stats Stats
}

// Stats holds the cost of one query. Its Meter is zero unless the solver is a
// [MeteredSolver].
type Stats struct {
	Meter
	Compile time.Duration // the session's, the same for each of its queries
	Search  time.Duration
}
