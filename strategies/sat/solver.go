package sat

import (
	"context"
	"sort"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/sat/internal/cdcl"
	"github.com/hexagram-cp/hexagram/strategies/sat/internal/cnf"
	"github.com/hexagram-cp/hexagram/strategies/sat/internal/encode"
)

// A solver answers requests about one encoding. Between requests the engine has
// no scope open.
type solver struct {
	*encode.Encoding
	engine *cdcl.Solver
	all    []int // the index of each variable

	// The witness is the solution found last.
	witness model.Solution
	ranks   []int // of its values

	clues []cnf.Lit // scratch space
}

var (
	_ strategies.SmallestSolver   = (*solver)(nil)
	_ strategies.ProjectingSolver = (*solver)(nil)
	_ strategies.MeteredSolver    = (*solver)(nil)
)

func newSolver(encoding *encode.Encoding, engine *cdcl.Solver) *solver {
	n := len(encoding.Vars)
	s := &solver{Encoding: encoding, engine: engine, all: make([]int, n), witness: make(model.Solution, n), ranks: make([]int, n)}
	for v := range s.all {
		s.all[v] = v
	}
	return s
}

func (s *solver) Meter() strategies.Meter {
	return strategies.Meter{
		Size: uint64(s.Formula.NumClauses), SizeUnit: "clauses",
		Work: s.engine.Calls(), WorkUnit: "SAT calls",
	}
}

// start opens a scope for the clues, and looks for a first witness.
func (s *solver) start(ctx context.Context, clues []model.Clue) (bool, error) {
	if s.Impossible {
		return false, strategies.Stopped(ctx)
	}
	s.clues = s.clues[:0]
	for _, c := range clues {
		s.clues = appendClue(s.clues, &s.Vars[c.Var.Index()], c.Domain)
	}
	s.engine.Push(s.clues...)
	return s.solve(ctx)
}

// appendClue appends literals that all hold exactly when x lies in d.
func appendClue(lits []cnf.Lit, x *encode.Integer, d model.Domain) []cnf.Lit {
	first, last := x.Floor(d.Min()-1)+1, x.Floor(d.Max())
	if first == last && d.Contains(x.Value(first)) {
		return append(lits, x.Is(first))
	}
	lits = append(lits, x.From(first), x.UpTo(last))
	for i := first; i <= last; i++ {
		if !d.Contains(x.Value(i)) {
			lits = append(lits, x.Is(i).Not())
		}
	}
	return lits
}

// solve reports whether the assumptions have a solution, and makes it the witness.
func (s *solver) solve(ctx context.Context) (bool, error) {
	return s.engine.Solve(ctx, func() {
		for v := range s.Vars {
			s.ranks[v] = s.floor(v)
			s.witness[v] = s.Vars[v].Value(s.ranks[v])
		}
	})
}

// agrees returns the literal for a variable having its value in the witness.
func (s *solver) agrees(variable int) cnf.Lit { return s.Vars[variable].Is(s.ranks[variable]) }

// floor returns the least rank that the engine's assignment leaves to a variable.
func (s *solver) floor(variable int) int {
	x := &s.Vars[variable]
	return sort.Search(x.Len()-1, func(i int) bool { return !s.engine.IsTrue(x.From(i + 1)) })
}

// least returns the literal for a variable being at its floor.
func (s *solver) least(variable int) cnf.Lit { return s.Vars[variable].UpTo(s.floor(variable)) }
