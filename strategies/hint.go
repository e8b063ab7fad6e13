package strategies

import "github.com/hexagram-cp/hexagram/model"

// A Hint suggests how to branch on some variables. The hints of a query apply
// one after another, and the solver deals with the remaining variables as it
// likes. A solver may ignore them.
type Hint struct {
	Vars       []model.Operand // with no constants or offsets; they may repeat
	VarOrder   VarOrder        // which of them comes next
	ValueOrder ValueOrder      // which of its values come first
}

// A VarOrder says which open variable of a [Hint] to branch on next. Ties go to
// the one listed first.
type VarOrder int

// The variable orders.
const (
	AsListed       VarOrder = iota // the first listed
	FewestValues                   // the smallest domain
	MostValues                     // the largest domain
	LowestMinimum                  // the least lower bound
	HighestMaximum                 // the greatest upper bound
	MostConflicts                  // the most failures so far, relative to its domain's size
)

// A ValueOrder says which values of the chosen variable to try first.
type ValueOrder int

// The value orders.
const (
	Ascending   ValueOrder = iota // the least value
	Descending                    // the greatest value
	LowerHalf                     // the lower half of the range
	UpperHalf                     // the upper half of the range
	MiddleValue                   // the median value
)
