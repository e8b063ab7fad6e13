package cdcl

import (
	"context"
	"time"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"

	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/sat/internal/cnf"
)

const (
	// timeSlice is how long gini searches on the caller's goroutine.
	timeSlice = 10 * time.Millisecond
	// pollInterval is how often a longer search is asked for its answer.
	pollInterval = time.Millisecond
	// pollSteps is how many variables or clauses are loaded between looks at the context.
	pollSteps = 1024
	// forever is a deadline that never comes.
	forever = 100 * 365 * 24 * time.Hour
	// eagerVars limits the variables that gini is created with. It allocates
	// twice for each, and cannot be interrupted meanwhile.
	eagerVars = 1 << 16
)

// A verdict is gini's answer about its clauses and assumptions.
type verdict int

const (
	unsatisfiable verdict = -1
	undecided     verdict = 0
	satisfiable   verdict = 1
)

// A core is an instance of gini that holds one formula. No clause is added
// later, so nothing needs retracting and no model is erased.
type core struct{ g *gini.Gini }

// native returns gini's name for l. One variable in 2049 is left out of the
// formula: on opening a scope gini scans its variables for an unassigned one, and
// without these a deep stack of scopes would take quadratic time.
func native(l cnf.Lit) z.Lit { return z.Lit(l + l>>12<<1) }

// load gives f to a new core.
func load(ctx context.Context, f *cnf.Formula) (*core, error) {
	// gini doubles its capacity as needed and then branches on all of it, so
	// start from a size whose doublings end just above the need.
	vars := int(native(cnf.Lit(2 * f.NumVars)).Var())
	capacity := vars + 2
	for capacity > eagerVars {
		capacity = (capacity + 1) / 2
	}
	const wordsPerHint = 5 // the storage that gini allots per expected clause
	g := gini.NewVc(capacity, (f.NumLiterals()+2*f.NumClauses)/wordsPerHint+1)
	for v := range vars {
		if v%pollSteps == 0 && ctx.Err() != nil {
			return nil, strategies.Stopped(ctx)
		}
		g.Lit() // a variable in no clause gets a value only if it is declared
	}
	n := 0
	for clause := range f.Clauses() {
		if n++; n%pollSteps == 0 && ctx.Err() != nil {
			return nil, strategies.Stopped(ctx)
		}
		for _, l := range clause {
			g.Add(native(l))
		}
		g.Add(z.LitNull)
	}
	return &core{g}, nil
}

// open starts a scope that assumes lits, and returns what unit propagation
// makes of it. The enclosing scope must not have been found unsatisfiable.
func (c *core) open(lits []cnf.Lit) verdict {
	for _, l := range lits {
		c.g.Assume(native(l))
	}
	v, _ := c.g.Test(nil)
	return verdict(v)
}

// close ends a scope, and reports whether the enclosing one survives unit
// propagation with what was learnt.
func (c *core) close() bool { return verdict(c.g.Untest()) != unsatisfiable }

// isTrue reports whether l is assigned true.
func (c *core) isTrue(l cnf.Lit) bool { return c.g.Value(native(l)) }

// try searches the current scope for one time slice.
func (c *core) try() verdict { return verdict(c.g.Try(timeSlice)) }

// solve searches the current scope. It is undecided only if ctx has ended.
//
// Each slice starts from the top, so slices alone would never finish a formula
// that takes longer than one to assign. A search that outlasts its slice goes on
// in a goroutine, which has handed over its result when solve returns.
func (c *core) solve(ctx context.Context) verdict {
	if v := c.try(); v != undecided || ctx.Err() != nil {
		return v
	}
	// The deadline of Try sticks. A call that fails at once replaces it.
	c.g.Assume(native(cnf.False))
	c.g.Try(forever)

	search := c.g.GoSolve()
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return verdict(search.Stop())
		case <-poll.C:
			if v, done := search.Test(); done {
				return verdict(v)
			}
		}
	}
}
